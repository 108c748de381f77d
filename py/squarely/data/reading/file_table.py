"""A table that came from a file, and so can give each cell as it was written."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from squarely.arrays import Column, Indices
from squarely.data.reading.cells import cells_of
from squarely.data.reading.columns import is_stray, parse_text
from squarely.data.reading.lines import Lines
from squarely.data.reading.options import Convention, ReadOptions
from squarely.data.reading.report import Log, Precedent
from squarely.data.reading.vocabulary import is_spreadsheet_error, kind_of
from squarely.data.table import Table, column_type, is_missing
from squarely.model.columns import Levels, as_levels
from squarely.notes import Note


@dataclass(frozen=True)
class Origin:
    """A file and how it was read. `lines` cuts it up again: its text is far bulkier than it is."""

    lines: Callable[[], Lines]
    options: ReadOptions
    precedent: Precedent
    places: Mapping[str, int]
    unusable_lines: Sequence[int]
    remarked: frozenset[str]
    units: Mapping[str, str] = field(default_factory=dict)


class WrittenTable(Table):
    """A table that knows how its cells were written."""

    def convention(self, name: str) -> Convention:
        raise NotImplementedError

    def is_remarked(self, name: str) -> bool:
        """Whether the reader had something to say about the column."""
        raise NotImplementedError

    def written(self, size: int, rows: Indices | None = None) -> Iterator[Column]:
        """The text of every cell of these rows or of all, `size` rows at a time."""
        raise NotImplementedError


class FileTable(WrittenTable):
    """`lines` holds the line of the file, or row of the sheet, that each row came from."""

    def __init__(
        self, columns: Mapping[str, Column], notes: Sequence[Note], origin: Origin, lines: Indices
    ) -> None:
        super().__init__(columns, notes)
        self.origin, self.lines = origin, lines
        self._texts: dict[str, Column] = {}
        self._categories: dict[str, Column] = {}
        self._levels: dict[str, Levels] = {}

    def take(self, rows: Indices) -> "FileTable":
        return FileTable(super().take(rows), (), self.origin, self.lines[rows])

    def convention(self, name: str) -> Convention:
        return self.origin.precedent.conventions[name]

    def is_remarked(self, name: str) -> bool:
        return name in self.origin.remarked

    def unit(self, name: str) -> str:
        return self.origin.units.get(name, "")

    def written(self, size: int, rows: Indices | None = None) -> Iterator[Column]:
        lines, places = self.origin.lines(), list(self.origin.places.values())
        numbers = self.lines if rows is None else self.lines[rows]
        for start in range(0, len(numbers), size):
            records = [lines.records[line - 1] for line in numbers[start : start + size].tolist()]
            yield lines.grid(records, places[-1] + 1)[:, places]

    def as_text(self, name: str) -> Column:
        if column_type(self[name]) == "text":
            return self[name]
        if name not in self._texts:
            place = list(self).index(name)
            cells = cells_of([text for rows in self.written(20_000) for text in rows[:, place]])
            texts = parse_text(name, cells, Log(self.origin.options)).values[: self.row_count]
            gaps = is_missing(self[name])
            codes = {
                text
                for text in set(texts[gaps].tolist())
                if text and not self._says_more(name, text)
            }
            texts[gaps & np.array([text in codes for text in texts.tolist()], dtype=bool)] = None
            texts[np.isin(self.lines, self.origin.unusable_lines)] = None
            self._texts[name] = texts
        return self._texts[name]

    def as_categories(self, name: str) -> Column:
        values = self[name]
        if column_type(values) == "text":
            return values
        is_plain = column_type(values) == "number" and not self.is_remarked(name)
        # Plain whole numbers have lost nothing, which saves reading the file again.
        if is_plain and ((np.floor(values) == values) & (abs(values) < 2**53)).all():
            return values
        if name not in self._categories:
            texts = self.as_text(name)
            has_value = ~is_missing(values)
            is_lost = (~has_value & ~is_missing(texts)).any()
            if column_type(values) == "number":
                unit = self.convention(name).unit
                spellings = {_spelling(text, unit) for text in set(texts[has_value].tolist())}
                is_lost |= len(spellings) > len(set(values[has_value].tolist()))
            self._categories[name] = texts if is_lost else values
        return self._categories[name]

    def levels(self, name: str) -> Levels:
        if name not in self._levels:
            self._levels[name] = as_levels(self.as_categories(name))
        return self._levels[name]

    def _says_more(self, name: str, text: str) -> bool:
        """Whether a cell without a value names a category, as "control" does and "-" does not."""
        if kind_of(text) == "value" and self.origin.options.column(name).missing:
            return text[-1].isalpha()
        is_word = is_stray(text, ()) and not is_spreadsheet_error(text)
        return is_word or text.lower() in ("none", "nil")


def _spelling(text: str | None, unit: str) -> str:
    """The same for "1", "01", "1.0" and "1 mg", but not for "1.1" and "1.10", nor "3a" and "3b"."""
    bare = (text or "").replace(unit, "").replace(" ", "")
    return re.sub(r"^[+0]+(?=\d)|[.,]0{1,2}$", "", bare)
