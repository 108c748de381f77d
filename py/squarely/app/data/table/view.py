"""The order in which rows are shown, and blocks of cells within it. Places count from 0."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from squarely.arrays import Indices
from squarely.data.steps.stepped_column import SteppedColumn
from squarely.data.steps.stepped_table import NamedColumn, SteppedTable
from squarely.data.table import is_missing
from squarely.errors import InputError


@dataclass(frozen=True)
class RowOrder:
    """For viewing only: sorted by the column with the key `sort`, and without filtered rows."""

    sort: str | None = None
    descending: bool = False
    hide_filtered: bool = False


@dataclass(frozen=True)
class CellBlock:
    """`rows` by `columns` cells, from the one at `row` and `column`."""

    row: int = 0
    column: int = 0
    rows: int = 1
    columns: int = 1

    def __post_init__(self) -> None:
        if min(self.row, self.column, self.rows, self.columns) < 0:
            raise InputError("There are no such cells.")

    def rows_of(self, table: SteppedTable, order: RowOrder) -> Indices:
        """The indices in the table of those of its rows that exist."""
        shown = shown_rows(table, order)
        return shown[min(self.row, len(shown)) : min(self.row + self.rows, len(shown))]

    def columns_of(self, table: SteppedTable) -> list[NamedColumn]:
        count = len(table.shown)
        return table.shown[min(self.column, count) : min(self.column + self.columns, count)]


@lru_cache(maxsize=2)
def shown_rows(table: SteppedTable, order: RowOrder) -> Indices:
    """Inserted rows are never hidden, or they would vanish while they are being typed."""
    column = table.by_key.get(order.sort or "")
    rows = _sorted(column.cells, order.descending) if column else np.arange(table.row_count)
    if not (order.hide_filtered and table.filter_text):
        return rows
    kept = table.passing | (table.layout.identities < 0).repeat(table.repeats)
    return np.compress(kept[rows], rows)


@lru_cache(maxsize=1)
def _sorted(column: SteppedColumn, descending: bool) -> Indices:
    """Equal values stay in the table's order, and gaps come last either way."""
    values = column.values
    if values.dtype == object:
        levels, codes = column.levels
        folded = [level.casefold() for level in levels]
        values = np.append(np.argsort(sorted(range(len(levels)), key=folded.__getitem__)), 0)[codes]
    elif values.dtype.kind != "f":
        values = values.view(np.int64)
    keys = np.where(is_missing(column.values), np.nan, -values if descending else values)
    return np.argsort(keys, kind="stable")
