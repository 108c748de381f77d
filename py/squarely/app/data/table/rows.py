"""The rows in sight, each with its cells and what became of it."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from squarely.app.data.cells import shortened
from squarely.app.data.model import analysis_of, table_of
from squarely.app.data.table.labels import row_labels
from squarely.app.data.table.status import RowStatus, statuses
from squarely.app.data.table.view import CellBlock, RowOrder, shown_rows
from squarely.app.scene import Scene
from squarely.arrays import Indices
from squarely.data.reading.typed_cells import why_unread
from squarely.data.steps.stepped_table import NamedColumn, SteppedTable
from squarely.data.table import is_missing
from squarely.errors import InputError
from squarely.explain.exports import as_text
from squarely.model.expression import names_in

_MOST_SHOWN = 20_000
_MOST_COPIED = 1_000_000


@dataclass(frozen=True)
class BlockRequest:
    block: CellBlock = field(default_factory=CellBlock)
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
    number: int = 1
    order: RowOrder = field(default_factory=RowOrder)


@dataclass(frozen=True)
class FoundRow:
    """A row has no `place` while it is hidden, and an empty `label` if no column names the rows."""

    number: int
    label: str
    place: int | None


def data_rows(scene: Scene, request: BlockRequest) -> TableRows:
    analysis, block = analysis_of(scene.data), request.block
    table = analysis.table
    rows, columns = _within(table, request, _MOST_SHOWN, "shown")
    texts = [column.cells.shown(rows) for column in columns]
    marks: dict[int, list[CellMark]] = {row: [] for row in rows.tolist()}
    for place, column in enumerate(columns, block.column):
        for row, kind, message in _marks(table, column, rows):
            marks[row].append(CellMark(place, kind, message))
    identities = table.layout.identities[rows // table.repeats].tolist()
    described = zip(marks, row_labels(table, rows), statuses(analysis, rows), strict=True)
    shown = (
        TableRow(
            row + 1,
            f"{identities[k]}:{row % table.repeats}",
            label,
            *status,
            tuple(column[k] for column in texts),
            tuple(marks[row]),
        )
        for k, (row, label, status) in enumerate(described)
    )
    found = CellBlock(block.row, block.column, len(rows), len(columns))
    return TableRows(found, len(shown_rows(table, request.order)), tuple(shown))


def data_copy(scene: Scene, request: BlockRequest) -> CopiedCells:
    rows, columns = _within(table_of(scene.data), request, _MOST_COPIED, "copied")
    text = io.StringIO()
    cells = (map(as_text, column.cells.shown(rows)) for column in columns)
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(zip(*cells, strict=True))
    return CopiedCells(text.getvalue().removesuffix("\n"))


def data_row(scene: Scene, request: RowRequest) -> FoundRow:
    table, number = table_of(scene.data), request.number
    if not 1 <= number <= table.row_count:
        return FoundRow(number, "", None)
    places = np.flatnonzero(shown_rows(table, request.order) == number - 1).tolist()
    return FoundRow(number, row_labels(table, np.array([number - 1]))[0], next(iter(places), None))


def _within(
    table: SteppedTable, request: BlockRequest, most: int, done: str
) -> tuple[Indices, list[NamedColumn]]:
    rows, columns = request.block.rows_of(table, request.order), request.block.columns_of(table)
    if len(rows) * max(len(columns), 1) > most:
        raise InputError(f"At most {most:,} cells can be {done} at once. Download the table.")
    return rows, columns


def _marks(
    table: SteppedTable, column: NamedColumn, rows: Indices
) -> Iterator[tuple[int, Literal["edited", "unreadable"], str]]:
    cells = column.cells
    if column.bound:
        inputs = [table.by_header[name].cells.values for name in names_in(column.bound.node)]
        gaps = [~table.filled[rows], *(is_missing(values[rows]) for values in inputs)]
        for row in rows[np.isnan(cells.values[rows]) & ~np.logical_or.reduce(gaps)].tolist():
            yield row, "unreadable", f"{column.expression} cannot be computed here."
    originals = table.originals(column, [row for row in rows.tolist() if row in cells.typed])
    for row in rows.tolist() if cells.typed or cells.unreadable else ():
        if row in cells.unreadable:
            text, reason = cells.unreadable[row]
            advice = why_unread(text, cells.convention) if row in cells.typed else ""
            yield row, "unreadable", advice or f"This is {reason}."
        elif row in originals:
            was = originals[row]
            yield row, "edited", f"Edited: the file has {shortened(was) or 'no value'}."
