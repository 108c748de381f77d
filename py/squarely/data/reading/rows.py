"""Single rows, and the typical row of a file against which each can be judged."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from squarely.data.reading.cells import clean
from squarely.data.reading.limits import check_columns
from squarely.data.reading.lines import Lines, spread
from squarely.data.reading.vocabulary import Kind, form_of, is_unit, kind_of
from squarely.errors import InputError

_BRACKETED = re.compile(r"[(\[].*[)\]]")
# Signs that units have and names do not, as in "mg/l", "°C" and "m²".
_UNIT_SIGN = re.compile(r"[^\W\d]{0,5}(?:/[^\W\d]|[°µμ²³%])\S{0,7}")
# Names of people and places differ in form, but are a few words without figures.
_NAME = re.compile(r"(?=..)[^\W\d_]+(?:[-' .]+[^\W\d_]+){0,3}")
# Dashes under the names, or the widths and types of USGS files, as in "15s" and "20d".
_RULE = re.compile(r"[-=_:+ \t]*|[0-9]+s(?:\t[0-9]+s)*(?:\t[0-9]+[dn])(?:\t[0-9]+[sdn])*")


@dataclass(frozen=True)
class Row:
    index: int
    cells: list[str]
    kinds: list[Kind]
    is_comment: bool

    @property
    def filled(self) -> int:
        return len(self.kinds) - self.kinds.count("empty")

    @property
    def is_rule(self) -> bool:
        return bool(_RULE.fullmatch("\t".join(self.cells)))

    @property
    def is_counted(self) -> bool:
        """pandas counts unnamed columns from 0 and a plate from 1, beside an empty corner."""
        corner, *rest = self.cells
        rest = list(filter(None, rest))
        start = 0 if rest[:1] == ["0"] else 1
        counts = list(map(str, range(start, start + max(len(rest), 2 + start))))
        return rest[: len(counts)] == counts and not any(map(str.isalnum, corner))

    @property
    def is_units(self) -> bool:
        units = [
            c
            for c in self.cells
            if is_unit(c) or _BRACKETED.fullmatch(c) or _UNIT_SIGN.fullmatch(c)
        ]
        return 2 * len(units) > self.filled

    @property
    def is_markup(self) -> bool:
        return all(cell[0] == "{" and cell[-1] == "}" for cell in self.cells if cell)

    def describes(self, names: "Row") -> bool:
        """Whether this row says more of the names above it: their units, or a sentence."""
        cells = list(filter(None, self.cells))
        units = sum(len(c) > 1 and bool(is_unit(c) or _UNIT_SIGN.fullmatch(c)) for c in cells)
        words = [len(" ".join(row.cells).split()) for row in (self, names)]
        return (
            self.is_units
            or (2 * units >= self.filled and max(map(len, cells)) < 12)
            or words[0] >= max(3 * self.filled, 2 * words[1])
        )


@dataclass(frozen=True)
class Profile:
    """A typical data row: its width, and which of its cells are numbers or dates, or filled."""

    width: int
    valued: list[int]
    filled: int
    # The texts of the other columns.
    labels: dict[int, set[str]]

    def count(self, row: Row, *kinds: Kind) -> int:
        return sum(row.kinds[j] in kinds for j in self.valued if j < len(row.kinds))

    def is_data(self, row: Row) -> bool:
        """Whether the row is beyond doubt. Rows with gaps and stray words are data too."""
        if row.is_comment or len(row.cells) < self.width or any(row.cells[self.width + 1 :]):
            return False
        if row.is_rule or 2 * row.filled <= self.filled:
            return False
        return not self.valued or (self.count(row, "value") > 0 and not self.count(row, "word"))

    def has_usual_label(self, row: Row) -> bool:
        """Whether a row without values is named as the others are, and so is no heading or note."""
        own = [
            (cell, self.labels[j]) for j, cell in enumerate(row.cells) if cell and j in self.labels
        ]
        return bool(own) and all(_is_like(cell, others) for cell, others in own)

    def could_name(self, row: Row) -> bool:
        if len(row.cells) < self.width - 1 or 2 * row.filled < self.filled:
            return False
        words = row.kinds.count("word")
        if row.filled == 1 < self.filled:
            # A lone word is a title, unless it heads the values beside a column of labels.
            return self.filled == 2 and row.kinds[0] == "empty" and words == 1
        # R's header lacks a name for the labels, so its names lie one place to the left.
        return words > 0 and (len(row.cells) < self.width or self.count(row, "word") > 0)


def _is_like(label: str, others: set[str]) -> bool:
    if form_of(label) in map(form_of, others):
        return True
    return bool(_NAME.fullmatch(label)) and any(map(_NAME.fullmatch, others))


def read_row(lines: Lines, record: str, index: int = 0) -> Row:
    fields = lines.fields(record)
    check_columns(len(fields))
    cells = [clean(field) for field in fields]
    kinds = [kind_of(cell, flags=lines.numbering > 1) for cell in cells]
    # "#1" and "#N/A" may open a row of data.
    is_comment = lines.is_comment(record) and 2 * kinds.count("value") < max(1, len(kinds) - 1)
    return Row(index, cells, kinds, is_comment)


def read_rows(lines: Lines, indices: range) -> Iterator[Row]:
    rows = (read_row(lines, lines.records[i], i) for i in indices if lines.records[i])
    return (row for row in rows if row.filled)


def profile_of(lines: Lines, start: int, stop: int) -> Profile:
    rows = [
        read_row(lines, record) for record in dict.fromkeys(spread(lines.records, 30, start, stop))
    ]
    rows = [row for row in rows if row.filled and not row.is_comment]
    rows = rows or list(islice(read_rows(lines, range(start, stop)), 40))
    if not rows:
        raise InputError("The file has no rows of data." if start else "The file is empty.")
    votes: Counter[int] = Counter()
    for row in rows:
        votes[len(row.cells)] += 1 + 50 * min(2, row.kinds.count("value"))
    width = max(votes, key=lambda width: (votes[width], width == len(rows[0].cells)))
    rows = [row for row in rows if len(row.cells) == width]
    # Titles and headers hold no values, and have no say in what a column holds.
    rows = [row for row in rows if "value" in row.kinds] or rows
    columns = [Counter(kinds) for kinds in zip(*(row.kinds for row in rows), strict=True)]
    valued = [j for j, kinds in enumerate(columns) if kinds["value"] > kinds["word"]]
    filled = sum(2 * kinds["empty"] <= len(rows) for kinds in columns)
    texts = set(range(width)) - set(valued)
    return Profile(width, valued, filled, {j: {row.cells[j] for row in rows} - {""} for j in texts})
