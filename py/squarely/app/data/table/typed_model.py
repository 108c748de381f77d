"""The model of a typed table, which follows the columns until the user chooses one."""

from dataclasses import replace

from squarely.app.data.suggestion import pair_formula
from squarely.data.steps.stepped_table import NamedColumn, SteppedTable
from squarely.data.table import is_missing
from squarely.model.formula import DataModel
from squarely.model.renaming import columns_named


def first_formula(table: SteppedTable) -> str:
    """The second column of numbers against the first, as people lay out their measurements."""
    columns = [column for column in table.shown if column.is_editable]
    # Sorting is stable: numbers come first, then empty columns, then text.
    chosen = sorted(columns, key=lambda c: 0 if _is_measured(c) else 2 if _is_text(c) else 1)[:2]
    chosen.sort(
        key=lambda c: (not _is_text(c), c.cells.convention.type == "number", columns.index(c))
    )
    if not chosen:
        return ""
    return pair_formula(table, chosen[-1].header, chosen[0].header if len(chosen) > 1 else None)


def followed_model(
    old: DataModel, new: DataModel, before: SteppedTable, after: SteppedTable
) -> DataModel:
    """Once it has two columns of numbers, it keeps them, whatever is inserted beside them."""
    if old.formula.strip() and old.formula != first_formula(before):
        return new
    pairs = (
        [t.by_header[name] for name in columns_named(m.formula, t)]
        for m, t in ((old, before), (new, after))
    )
    if all(len(pair) == 2 and all(map(_is_measured, pair)) for pair in pairs):
        return new
    return replace(new, formula=first_formula(after))


def _is_text(column: NamedColumn) -> bool:
    return column.cells.convention.type == "text"


def _is_measured(column: NamedColumn) -> bool:
    return not (_is_text(column) or is_missing(column.cells.values).all())
