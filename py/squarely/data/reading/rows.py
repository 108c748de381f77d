"""Single rows, and the typical row of a file against which each can be judged."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from squarely.data.reading.cells import clean
from squarely.data.reading.limits import check_columns
from squarely.data.reading.lines import Lines, spread
from squarely.data.reading.vocabulary import Kind, kind_of
from squarely.errors import InputError

_UNIT = re.compile(
    r"[(\[].*[)\]]|[-%‰$€£°]|°[CF]|deg ?[CF]?|(?:[kcmµμun]?(?:m|g|s|l|L|V|A|N|W|J|M|Pa|Hz|mol)"
    r"|K|h|min|sec|yr|days|years|pp[mb]|AU|a\.u\.|units?|USD|EUR)[23²³]?(?:/\w{1,4})*"
)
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
    def is_units(self) -> bool:
        return 2 * sum(bool(_UNIT.fullmatch(cell)) for cell in self.cells) > self.filled


@dataclass(frozen=True)
class Profile:
    """A typical data row: its width, and which of its cells are numbers or dates, or filled."""

    width: int
    valued: list[int]
    filled: int

    def count(self, row: Row, *kinds: Kind) -> int:
        return sum(row.kinds[j] in kinds for j in self.valued if j < len(row.kinds))

    def is_data(self, row: Row) -> bool:
        """Whether the row is beyond doubt. Rows with gaps and stray words are data too."""
        if row.is_comment or len(row.cells) < self.width or any(row.cells[self.width + 1 :]):
            return False
        if row.is_rule or 2 * row.filled <= self.filled:
            return False
        return not self.valued or (self.count(row, "value") > 0 and not self.count(row, "word"))

    def could_name(self, row: Row) -> bool:
        if len(row.cells) < self.width - 1 or 2 * row.filled < self.filled:
            return False
        words = row.kinds.count("word")
        if row.filled == 1 < self.filled:
            # A lone word is a title, unless it heads the values beside a column of labels.
            return self.filled == 2 and row.kinds[0] == "empty" and words == 1
        # R's header lacks a name for the labels, so its names lie one place to the left.
        return words > 0 and (len(row.cells) < self.width or self.count(row, "word") > 0)


def read_row(lines: Lines, record: str, index: int = 0) -> Row:
    fields = lines.fields(record)
    check_columns(len(fields))
    cells = [clean(field) for field in fields]
    kinds = [kind_of(cell) for cell in cells]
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
    return Profile(width, valued, sum(2 * kinds["empty"] <= len(rows) for kinds in columns))
