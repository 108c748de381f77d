"""An analysis moved to a table that was read anew: what still applies, and what does not."""

from collections.abc import Collection
from dataclasses import replace

from squarely.app.data.carried_equations import carried_equation, carried_pin
from squarely.app.data.model import analysis_of, sheet_of
from squarely.app.data.same_rows import rows_by_line, rows_by_value
from squarely.app.data.scene import DataScene, DataSource
from squarely.app.data.suggestion import suggested_formula
from squarely.data.reading.reader import Reading
from squarely.data.table import Table
from squarely.errors import InputError
from squarely.model.columns import Columns
from squarely.model.equation import parse_model
from squarely.model.expression import names_in
from squarely.model.formula import DataModel, Formula, without_column
from squarely.model.renaming import has_equals_sign
from squarely.model.variables import Factor, Variable
from squarely.model.weights import read_weighting
from squarely.notes import listed, named_rows


def is_same_table(old: DataSource, before: Reading | None, new: DataSource) -> bool:
    """Whether this is the same sheet of the same file, perhaps read another way."""
    if old.file.key != new.file.key:
        return False
    return before is None or new.options.sheet in (None, sheet_of(before, old))


def is_related(data: DataScene, before: Reading | None, table: Table) -> bool:
    """Whether a table can be a new version: it has the model's columns, or most of the old ones."""
    old = before.table if before else ()
    model = carried_pin(data.model, before.table, table, []) if before else data.model
    return bool(model and _parsed(model, table)) or 2 * sum(name in table for name in old) > len(
        old
    )


def carried_over(
    data: DataScene, before: Reading | None, source: DataSource, reading: Reading
) -> tuple[DataScene, list[str], list[str]]:
    """The analysis on `source`, a phrase for each setting that had to go, and notes on the rest."""
    assert data.source
    table, lost, notes = reading.table, list[str](), list[str]()
    same = is_same_table(data.source, before, source)
    # The file that a link came without has the columns that the link was made with.
    old = before.table if before else table if same else None
    model = _model(data.model, before.table if before else None, table, lost)
    if has_equals_sign(model.formula):
        equation = carried_equation(model, old, table, lost, notes)
        lost += [] if equation else [f"the equation {model.formula}"]
        model = equation or replace(model, formula=suggested_formula(table), parameters=())

    pins = {pin: carried_pin(pin, old, table, notes) for pin in data.pinned}
    pinned = tuple(new for new in pins.values() if new and _applies(new, table))
    lost += [f"the pinned model {pin.formula}" for pin, new in pins.items() if new not in pinned]

    rows: dict[int, int] = {}
    if before and same:
        rows = rows_by_line(data.excluded, before, reading)
    elif before:
        formula = _parsed(data.model, before.table)
        measured = names_in(formula.response) if formula else list(before.table)
        rows = rows_by_value(data.excluded, before.table, table, measured)
    if gone := [row for row in data.excluded if row not in rows]:
        lost.append(f"the exclusion of {named_rows(gone)}")

    typed = tuple(pair for pair in data.typed.predictors if pair[0] in table)
    if gone_typed := [name for name, text in data.typed.predictors if text and name not in table]:
        lost.append(f"the value typed for {listed(gone_typed)}")

    # Another header line renames columns for a moment, and their settings can wait for them.
    if not same:
        columns = source.options.columns
        lost += [f"the settings of column {own.name}" for own in columns if own.name not in table]
        columns = tuple(own for own in columns if own.name in table)
        source = replace(source, options=replace(source.options, columns=columns))

    data = replace(
        data,
        source=source,
        model=model,
        pinned=pinned,
        excluded=tuple(sorted(rows.values())),
        typed=replace(data.typed, predictors=typed),
    )
    if not same and not _second_applies(data, table):
        data = replace(data, second=None)
        lost.append("the second file")
    return data, lost, notes


def _model(model: DataModel, old: Table | None, table: Table, lost: list[str]) -> DataModel:
    if not _has_weights(model, table) and (old is None or _has_weights(model, old)):
        lost.append(f"the weights {model.weights}")
        model = replace(model, weights="")
    if has_equals_sign(model.formula):
        return model
    formula = _parsed(model, table)
    earlier = formula or (_parsed(model, old) if old else None)
    if earlier is None and old and any(name in table for name in old):
        # It was being typed, and still is.
        return model
    if formula is None and earlier:
        absent = [name for name in earlier.predictors if name not in table]
        for name in absent:
            earlier = without_column(earlier, name)
        shorter = replace(model, formula=str(earlier))
        if earlier.terms and (formula := _parsed(shorter, table)):
            lost.append(f"the terms with {listed(absent)}")
            model = shorter
    if formula is None:
        lost.append(f"the formula {model.formula}")
        return replace(model, formula=suggested_formula(table))
    stranded = _stranded(formula, table)
    lost += [f"the baseline “{factor.baseline}” of {factor.node.name}" for factor in stranded]

    def freed(variable: Variable) -> Variable:
        if isinstance(variable, Factor) and variable in stranded:
            return Factor(variable.node)
        return variable

    terms = tuple(tuple(map(freed, term)) for term in formula.terms)
    return replace(model, formula=str(replace(formula, terms=terms))) if stranded else model


def _stranded(formula: Formula, table: Table) -> list[Factor]:
    """The categories whose baseline is not among their levels."""
    variables = dict.fromkeys(variable for term in formula.terms for variable in term)
    return [
        variable
        for variable in variables
        if isinstance(variable, Factor)
        and variable.baseline is not None
        and variable.baseline not in Columns(table).levels(variable.node.name)[0]
    ]


def _applies(model: DataModel, table: Table) -> bool:
    formula = _parsed(model, table)
    return formula is not None and _has_weights(model, table) and not _stranded(formula, table)


def _second_applies(data: DataScene, table: Table) -> bool:
    formula = _parsed(data.model, table)
    try:
        second = analysis_of(data, with_second=True).second_table
    except InputError:
        # There is none, or it is yet to be supplied.
        return True
    return formula is None or all(name in second for name in formula.predictors)


def _parsed(model: DataModel, columns: Collection[str]) -> Formula | None:
    try:
        return parse_model(model.formula, columns)
    except InputError:
        return None


def _has_weights(model: DataModel, columns: Collection[str]) -> bool:
    try:
        read_weighting(model.weights.strip() or None, None, columns)
    except InputError:
        return False
    return True
