"""The rows in sight, each with its cells and what became of it."""

from dataclasses import dataclass, field
from typing import Literal

from squarely.app.data.table.view import CellBlock, RowOrder
from squarely.app.scene import Scene

RowStatus = Literal["used", "excluded", "held_out", "filtered", "left_out", "empty"]


@dataclass(frozen=True)
class BlockRequest:
    block: CellBlock
    order: RowOrder = field(default_factory=RowOrder)


@dataclass(frozen=True)
class CellMark:
    """`column` is a place in the whole table."""

    column: int
    kind: Literal["edited", "unreadable"]
    message: str


@dataclass(frozen=True)
class TableRow:
    """`number` is the row's in figures, notes and `excluded`; `identity` outlasts insertions."""

    number: int
    identity: str
    label: str
    status: RowStatus
    reason: str
    cells: tuple[str, ...]
    marks: tuple[CellMark, ...]


@dataclass(frozen=True)
class TableRows:
    """`block` is the part of the one asked for that exists, among `row_count` rows on show."""

    block: CellBlock
    row_count: int
    rows: tuple[TableRow, ...]


@dataclass(frozen=True)
class CopiedCells:
    text: str


@dataclass(frozen=True)
class RowRequest:
    number: int
    order: RowOrder = field(default_factory=RowOrder)


@dataclass(frozen=True)
class FoundRow:
    """A row has no `place` while it is hidden, and an empty `label` if no column names the rows."""

    number: int
    label: str
    place: int | None


def data_rows(scene: Scene, request: BlockRequest) -> TableRows:
    raise NotImplementedError


def data_copy(scene: Scene, request: BlockRequest) -> CopiedCells:
    raise NotImplementedError


def data_row(scene: Scene, request: RowRequest) -> FoundRow:
    raise NotImplementedError
