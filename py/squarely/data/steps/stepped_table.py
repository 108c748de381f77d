"""The table that the steps give."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from squarely.arrays import Column, Indices, Mask
from squarely.data.reading.file_table import WrittenTable
from squarely.data.reading.options import Convention
from squarely.data.reading.reader import Reading, unreadable_note
from squarely.data.reading.report import Choice, quoted
from squarely.data.steps.expressions import BoundExpression
from squarely.data.steps.filters import AppliedFilter
from squarely.data.steps.identities import RowLayout
from squarely.data.steps.stepped_column import SteppedColumn
from squarely.data.steps.steps import Steps
from squarely.data.table import Table
from squarely.errors import InputError
from squarely.model.expression import Node, names_in
from squarely.model.headers import name_and_unit
from squarely.notes import Note, listed

ColumnOrigin = Literal["file", "typed", "derived", "stacked", "label"]


@dataclass(frozen=True, eq=False)
class NamedColumn:
    """A column that is `stacked` into another is out of sight, but expressions can still use it.

    `in_file` is the file's own column, in the rows of the layout.
    """

    key: str
    header: str
    origin: ColumnOrigin
    cells: SteppedColumn
    in_file: SteppedColumn | None = None
    stacked: bool = False
    expression: str | None = None
    bound: BoundExpression | None = None
    problem: InputError | None = None

    @property
    def unit(self) -> str:
        return name_and_unit(self.header)[1] or self.cells.unit

    @property
    def file_unit(self) -> str:
        """The one that the file gives, whatever the column is called now."""
        return name_and_unit(self.key)[1] or self.in_file.unit if self.in_file else ""

    @property
    def derivation(self) -> str:
        unit = self.bound and self.bound.time_unit
        counting = f", with dates and times in {unit}s" if unit else ""
        return f"{self.header} is derived: {self.expression}{counting}."

    @property
    def is_editable(self) -> bool:
        return self.origin not in ("derived", "label")


class SteppedTable(WrittenTable):
    """Each row of the `layout` stands `repeats` times, once for each stacked column.

    Filters remove no row, and so renumber none: they only say which are `passing`. Inserted rows
    are not `filled` until something is typed in them.
    """

    def __init__(
        self,
        reading: Reading,
        steps: Steps,
        layout: RowLayout,
        columns: Sequence[NamedColumn],
        filled: Mask,
        filters: Sequence[AppliedFilter] = (),
    ) -> None:
        self.reading, self.steps, self.layout, self.filters = reading, steps, layout, filters
        self.filled = filled
        self.repeats = len(steps.stack.keys) if steps.stack else 1
        self.by_key = {column.key: column for column in columns}
        self.by_header = {column.header: column for column in columns}
        self.shown = [column for column in columns if not column.stacked]
        self.unusable = {
            c.header: f"{c.header} cannot be derived. {c.problem.message}"
            for c in columns
            if c.problem
        }
        self.choices = dict(self._reading_notes())
        values = {column.header: column.cells.values for column in self.shown}
        super().__init__(values, (*self._step_notes(), *self.choices))

    @cached_property
    def passing(self) -> Mask:
        masks = [each.passes for each in self.filters if each.passes is not None]
        passing: Mask = np.logical_and.reduce([self.filled, *masks]) if masks else self.filled
        return passing

    @property
    def filter_text(self) -> str:
        texts = [each.text for each in self.filters if each.passes is not None]
        if len(texts) > 1:
            texts = [f"({text})" if " or " in text or "|" in text else text for text in texts]
        return " and ".join(texts)

    @property
    def derivations(self) -> dict[str, Node]:
        return {header: c.bound.node for header, c in self.by_header.items() if c.bound}

    @property
    def hidden(self) -> dict[str, Column]:
        """The stacked columns, which those may still use."""
        return {header: c.cells.values for header, c in self.by_header.items() if c.stacked}

    def check(self, headers: Iterable[str]) -> None:
        """Refuses columns that could not be derived or, in a second file, have another unit."""
        for header in headers:
            if header in self.unusable:
                raise InputError(self.unusable[header])

    def behind(self, headers: Iterable[str]) -> list[NamedColumn]:
        """These columns, and all that they are derived from."""
        found, derivations = list(dict.fromkeys(headers)), self.derivations
        for header in found:
            if header in derivations:
                found += [name for name in names_in(derivations[header]) if name not in found]
        return [self.by_header[header] for header in found]

    def holder(self, column: NamedColumn, row: int) -> str:
        """The key of the column that holds this cell before stacking."""
        stack = self.steps.stack
        return (
            stack.keys[row % self.repeats] if stack and column.key == stack.values else column.key
        )

    def identity(self, row: int) -> int:
        return int(self.layout.identities[row // self.repeats])

    def originals(self, column: NamedColumn, rows: Sequence[int]) -> dict[int, str]:
        """What the file has in these cells, for those that are in the file."""
        found: dict[int, str] = {}
        turns = self.repeats if column.origin == "stacked" else 1
        for turn in {row % turns for row in rows}:
            if theirs := self.by_key[self.holder(column, turn)].in_file:
                own = [row for row in rows if row % turns == turn and row < self.row_count]
                own = [row for row in own if self.identity(row) > 0]
                found |= zip(own, theirs.shown(np.array(own, np.intp) // self.repeats), strict=True)
        return found

    def convention(self, name: str) -> Convention:
        return self.by_header[name].cells.convention

    def is_remarked(self, name: str) -> bool:
        cells = self.by_header[name].cells
        return bool(cells.guesses or cells.unreadable or cells.typed)

    def unit(self, name: str) -> str:
        return self.by_header[name].cells.unit

    def as_text(self, name: str) -> Column:
        return self.by_header[name].cells.as_text()

    def as_categories(self, name: str) -> Column:
        return self.by_header[name].cells.as_categories()

    def take(self, rows: Indices) -> "Table":
        return _Selection(self, rows)

    def written(self, size: int, rows: Indices | None = None) -> Iterator[Column]:
        rows = np.arange(self.row_count) if rows is None else rows
        file, identities = self.reading.table, self.layout.identities[rows // self.repeats]
        places = {key: place for place, key in enumerate(file)}
        blocks = file.written(size, np.maximum(identities - 1, 0)) if places else iter(())
        for start in range(0, len(rows), size):
            part, theirs = rows[start : start + size], next(blocks, np.empty((0, 0)))
            block = np.full((len(part), len(self.shown)), "", dtype=object)
            for place, column in enumerate(self.shown):
                ours = np.isin(part, list(column.cells.typed))
                ours |= identities[start : start + size] < 0
                turns = self.repeats if column.origin == "stacked" else 1
                for turn in range(turns):
                    alike = part % turns == turn
                    if (key := self.holder(column, turn)) in places:
                        block[alike, place] = theirs[alike, places[key]]
                    else:
                        ours |= alike
                block[ours, place] = column.cells.shown(part[ours])
            yield block

    @cached_property
    def skipped(self) -> Mapping[int, tuple[str, str]]:
        """By row from 0, the text of lines that are no data, and why, until one is typed in."""
        lines = [item for item in self.reading.left_out if item.row and not item.column]
        places = self.layout.places_of([item.row or 0 for item in lines]) if lines else ()
        return {
            row: (item.text, item.reason)
            for item, place in zip(lines, map(int, places), strict=True)
            for row in range(place * self.repeats, (place + 1) * self.repeats)
            if place >= 0 and not any(row in column.cells.typed for column in self.shown)
        }

    def _reading_notes(self) -> Iterator[tuple[Note, tuple[Choice, ...]]]:
        """What the reader said, under today's names and row numbers, and of typed cells too."""
        theirs = self.reading.choices
        yield from ((n, c) for n, c in theirs.items() if not n.terms and n.kind == "guess")
        stacked = [column for column in self.by_key.values() if column.stacked]
        for column in self.shown:
            for guess in column.cells.guesses:
                own = next((each for each in stacked if each.key == guess.column), column)
                message = guess.message.replace(quoted(own.key), quoted(own.header), 1)
                yield Note("guess", message, guess.rows, (column.header,)), guess.choices
            if column.origin == "typed" and column.cells.unit not in ("", column.unit):
                message = f"The cells of {column.header} say {column.cells.unit}."
                yield Note("guess", f"{message} Nothing converts them.", (), (column.header,)), ()
        for column in self.shown:
            yield from ((note, ()) for note in _unread(column))
        for note, choices in theirs.items():
            if note.kind == "skipped_lines":
                places = self.layout.places_of(note.rows) if note.rows else np.arange(0)
                spread = np.add.outer(places * self.repeats, range(self.repeats)).ravel().tolist()
                rows = tuple(row + 1 for row in spread if row in self.skipped)
                if rows or not note.rows:
                    yield replace(note, rows=rows), choices

    def _step_notes(self) -> Iterator[Note]:
        if text := self.filter_text:
            counts = (np.count_nonzero(mask) for mask in (self.passing, self.filled))
            yield Note("filter", "Filter: {} ({:,} of {:,} rows).".format(text, *counts))
        file_rows, added = self.layout.file_rows, len(self.layout.inserted)
        if file_rows and (deleted := file_rows + added - len(self.layout)):
            yield Note("step", f"Rows of the file that were deleted: {deleted:,}.")
        if file_rows and added:
            yield Note("step", f"Rows that were added by hand: {added:,}.")
        for column in self.shown:
            terms = (column.header,)
            if column.expression is not None:
                yield Note("step", column.derivation, (), terms)
            if column.origin == "stacked":
                headers = [each.header for each in self.by_key.values() if each.stacked]
                yield Note("step", f"{column.header} stacks {listed(headers)}.", (), terms)
        if file_rows and (count := self.steps.typed_count):
            yield Note("step", f"Cells that were typed by hand: {count:,}.")


def _unread(column: NamedColumn) -> Iterator[Note]:
    cells = column.cells
    for reason, rows in cells.faults.items():
        texts = [cells.unreadable[row - 1][0] for row in rows[:99]]
        yield unreadable_note(column.header, rows, texts, reason)


class _Selection(WrittenTable):
    def __init__(self, whole: SteppedTable, rows: Indices) -> None:
        super().__init__({name: column[rows] for name, column in whole.items()})
        self._whole, self._rows = whole, rows

    def take(self, rows: Indices) -> Table:
        return _Selection(self._whole, self._rows[rows])

    def convention(self, name: str) -> Convention:
        return self._whole.convention(name)

    def is_remarked(self, name: str) -> bool:
        return self._whole.is_remarked(name)

    def written(self, size: int, rows: Indices | None = None) -> Iterator[Column]:
        return self._whole.written(size, self._rows if rows is None else self._rows[rows])

    def as_text(self, name: str) -> Column:
        return self._whole.as_text(name)[self._rows]

    def as_categories(self, name: str) -> Column:
        return self._whole.as_categories(name)[self._rows]
