"""What the controls need to know: the file's columns, and which of them the formula picks."""

from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from squarely.app.data.model import data_source, reading_of, sheet_of, table_of
from squarely.app.data.outline import EquationOutline, outline_of
from squarely.app.data.picks import ColumnPick, Picks, picks_of
from squarely.app.data.uncertain_columns import UncertainColumn, bar_columns, uncertain_columns
from squarely.app.scene import Scene
from squarely.data.steps.stepped_table import SteppedTable
from squarely.data.table import ColumnType, Table, column_type
from squarely.errors import InputError
from squarely.model.equation import parse_model
from squarely.model.headers import short_names
from squarely.model.renaming import has_equals_sign
from squarely.model.tokens import quote_name
from squarely.model.variables import MOST_COLUMNS


@dataclass(frozen=True)
class ColumnChoice:
    """`written` is the name as a formula needs it. Only a picked category lists its `levels`."""

    name: str
    written: str
    type: ColumnType
    levels: tuple[str, ...]


@dataclass(frozen=True)
class DataColumns:
    """There are no `picks`, and no `equation`, while the model cannot be read."""

    row_count: int
    sheets: tuple[str, ...]
    sheet: str | None
    columns: tuple[ColumnChoice, ...]
    picks: Picks | None
    is_equation: bool
    equation: EquationOutline | None
    uncertain: tuple[UncertainColumn, ...]


def data_columns(scene: Scene) -> DataColumns:
    source, model = data_source(scene.data), scene.data.model
    reading = reading_of(source)
    table, picks = table_of(scene.data), None
    names, is_equation = short_names(table), False
    uncertain: tuple[UncertainColumn, ...] = ()
    with suppress(InputError):
        is_equation = has_equals_sign(model.formula)
        picks = picks_of(parse_model(model.formula, table, reserved=bar_columns(model, table)))
    grouped = {pick.column for pick in picks.predictors if _groups(pick, table)} if picks else ()
    columns = tuple(
        ColumnChoice(
            name,
            quote_name(names[name]),
            column_type(column),
            _levels(table, name) if name in grouped else (),
        )
        for name, column in table.items()
    )
    equation = outline_of(model, table, lambda name: _levels(table, name))
    sheet = sheet_of(reading, source)
    with suppress(InputError):
        uncertain = uncertain_columns(
            model, table, (p.column for p in picks.predictors) if picks else ()
        )
    return DataColumns(
        table.row_count, reading.sheets, sheet, columns, picks, is_equation, equation, uncertain
    )


def _groups(pick: ColumnPick, table: Table) -> bool:
    return pick.shape == "factor" or column_type(table[pick.column]) == "text"


def _levels(table: SteppedTable, name: str) -> tuple[str, ...]:
    """A baseline must be among the rows that pass the filters."""
    levels, codes = table.by_header[name].cells.levels
    occurs = np.bincount(codes[table.passing] + 1, minlength=len(levels) + 1)[1:]
    return tuple(levels[k] for k in np.flatnonzero(occurs)[:MOST_COLUMNS].tolist())
