"""What the controls need to know: the file's columns, and which of them the formula picks."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from squarely.app.data.model import data_source, reading_of, sheet_of
from squarely.app.data.picks import ColumnPick, Picks, picks_of
from squarely.app.scene import Scene
from squarely.data.table import ColumnType, Table, column_type
from squarely.errors import InputError
from squarely.model.columns import Columns
from squarely.model.formula import parse_formula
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
    """There are no `picks` while the formula cannot be read."""

    row_count: int
    sheets: tuple[str, ...]
    sheet: str | None
    columns: tuple[ColumnChoice, ...]
    picks: Picks | None


def data_columns(scene: Scene) -> DataColumns:
    source, model = data_source(scene.data), scene.data.model
    reading = reading_of(source)
    table, picks = reading.table, None
    with suppress(InputError):
        # As in the fit, `.` leaves out a column of weights.
        weights = [name for name in table if model.weights.strip() in (name, quote_name(name))]
        picks = picks_of(parse_formula(model.formula, table, reserved=weights))
    grouped = {pick.column for pick in picks.predictors if _groups(pick, table)} if picks else ()
    columns = tuple(
        ColumnChoice(
            name,
            quote_name(name),
            column_type(column),
            _levels(table, name) if name in grouped else (),
        )
        for name, column in table.items()
    )
    return DataColumns(table.row_count, reading.sheets, sheet_of(reading, source), columns, picks)


def _groups(pick: ColumnPick, table: Table) -> bool:
    return pick.shape == "factor" or column_type(table[pick.column]) == "text"


def _levels(table: Table, name: str) -> tuple[str, ...]:
    known = _levels_in(table)
    if name not in known:
        known[name] = Columns(table).levels(name)[0][:MOST_COLUMNS]
    return known[name]


@lru_cache(maxsize=1)
def _levels_in(table: Table) -> dict[str, tuple[str, ...]]:
    """Kept for one table only, so that no earlier table is held in memory."""
    return {}
