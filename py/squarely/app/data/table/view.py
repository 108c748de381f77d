"""The order in which rows are shown, and blocks of cells within it. Places count from 0."""

from dataclasses import dataclass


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
