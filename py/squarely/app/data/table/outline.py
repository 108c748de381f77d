"""The table as a whole: its columns, its filters, and how many rows are in use."""

from dataclasses import dataclass
from typing import Literal

from squarely.app.rpc import Problem
from squarely.app.scene import Scene
from squarely.data.table import ColumnType


@dataclass(frozen=True)
class TableColumn:
    """`written` is the name as a formula needs it. `problem` is that of the `expression`."""

    key: str
    header: str
    name: str
    unit: str
    written: str
    type: ColumnType
    origin: Literal["file", "typed", "derived", "stacked", "label"]
    editable: bool
    expression: str | None
    problem: Problem | None


@dataclass(frozen=True)
class ShownFilter:
    text: str
    problem: Problem | None


@dataclass(frozen=True)
class TableOutline:
    """`filters` go with the scene's, and `matching` rows pass them.

    `in_use` counts the rows of the fit, or without one those that would be offered to it; `usage`
    says so in words. `stacked` has the headers of the columns that are stacked.
    """

    row_count: int
    matching: int
    in_use: int
    usage: str
    columns: tuple[TableColumn, ...]
    filters: tuple[ShownFilter, ...]
    stacked: tuple[str, ...]
    edited_cells: int


def data_table(scene: Scene) -> TableOutline:
    raise NotImplementedError
