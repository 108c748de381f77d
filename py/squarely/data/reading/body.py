"""The data rows, cut into columns by numpy's reader.

Rows are taken a block at a time. A block of plain numbers is converted in one call. Any other
is first made regular: every row as wide as the header, with its gaps spelled "nan".
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from squarely.arrays import Floats, Indices
from squarely.data.reading.cells import clean, shape_of
from squarely.data.reading.lines import Lines, join
from squarely.data.reading.numerals import numeral
from squarely.data.reading.options import DecimalMark
from squarely.data.reading.report import Log
from squarely.data.reading.vocabulary import kind_of

_BLOCK_CELLS = 20_000
_CELLS_HELD_AS_TEXT = 4_000_000


@dataclass(frozen=True)
class WidthRules:
    """What becomes of a row of another width than the header."""

    width: int
    pad_short: bool
    # Empty fields at the end are harmless only where a shift could not have made them.
    trim_long: bool


@dataclass
class Body:
    """`records` are the rows that are not blank; `line_numbers` tells where each came from."""

    lines: Lines
    rules: WidthRules
    records: list[str]
    line_numbers: Indices
    log: Log
    # The text of each row that cannot be used, and the reason, by line.
    rejected: dict[int, tuple[str, str]] = field(default_factory=dict)
    # The words among plain numbers, by column and row index.
    words: defaultdict[int, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))

    def plain_numbers(
        self, columns: Sequence[int], mark: DecimalMark, gaps: Collection[str]
    ) -> dict[int, Floats]:
        """Those of `columns` that hold plain numbers, `gaps` and words. Makes all rows regular."""
        numbers = {j: np.empty(len(self.records)) for j in columns}
        records, self.records = self.records, []
        kept = [self.line_numbers[:0]]
        step = max(16, _BLOCK_CELLS // self.rules.width)
        for start in range(0, len(records), step):
            block = records[start : start + step]
            line_numbers = self.line_numbers[start : start + step]
            found = self._as_they_stand(block, numbers, mark)
            if found is None:
                block, line_numbers = self._regular(block, line_numbers)
                found = self._with_gaps(block, [*numbers], mark, gaps) if block else numbers
            numbers = {j: numbers[j] for j in found}
            if block:
                for j, values in found.items():
                    numbers[j][len(self.records) : len(self.records) + len(block)] = values
            self.records += block
            kept.append(line_numbers)
        self.line_numbers = np.concatenate(kept)
        return {j: values[: len(self.records)] for j, values in numbers.items()}

    def texts(self, columns: Sequence[int]) -> Iterator[list[str]]:
        """The text of each of `columns`, a few at a time, as it is far bulkier than the file."""
        step = max(1, _CELLS_HELD_AS_TEXT // len(self.records))
        for start in range(0, len(columns), step):
            cells = self.lines.load(self.records, np.dtype(object), columns[start : start + step])
            yield from (column.tolist() for column in cells.T)

    def _as_they_stand(
        self, block: list[str], columns: Collection[int], mark: DecimalMark
    ) -> dict[int, Floats] | None:
        if not columns or self.lines.has_padded_quotes(block):
            return None
        if mark == ",":
            block = _with_points("\0".join(block)).split("\0")
        width = self.rules.width
        kinds = [(str(j), "f8" if j in columns else "U1") for j in range(width)]
        try:
            if len(columns) < width:
                cells = self.lines.load(block, np.dtype(kinds))[:, 0]
                return {j: cells[str(j)] for j in columns} if len(cells) == len(block) else None
            cells = self.lines.load(block, np.dtype(float))
        except ValueError:
            return None
        return dict(enumerate(cells.T)) if cells.shape == (len(block), width) else None

    def _with_gaps(
        self, block: list[str], columns: list[int], mark: DecimalMark, gaps: Collection[str]
    ) -> dict[int, Floats]:
        if not columns:
            return {}
        # With a separator at both ends of every row, each cell lies between two.
        edge = self.lines.separator
        text = edge + f"{edge}\0{edge}".join(block) + edge
        for gap in gaps:
            # Twice, as neighbouring gaps share a separator.
            cell, filled = edge + gap + edge, f"{edge}nan{edge}"
            text = text.replace(cell, filled).replace(cell, filled)
        rows = (_with_points(text) if mark == "," else text).split("\0")
        places = [j + 1 for j in columns]
        try:
            return dict(zip(columns, self.lines.load(rows, np.dtype(float), places).T, strict=True))
        except ValueError:
            texts = self.lines.load(rows, np.dtype(object), places).T.tolist()
        found = {j: self._with_words(block, j, c) for j, c in zip(columns, texts, strict=True)}
        return {j: values for j, values in found.items() if values is not None}

    def _with_words(self, block: list[str], column: int, texts: list[str]) -> Floats | None:
        """Numbers with a stray word here and there; None if any is spelled in another way."""
        # Python would take "1_2" for twelve.
        if "_" in "".join(texts):
            return None
        values: list[float] = []
        numbers = map(float, texts)
        while len(values) < len(texts):
            try:
                values.extend(numbers)
            except ValueError:
                text = clean(self.lines.fields(block[len(values)])[column])
                if kind_of(text) == "value" or numeral(shape_of(text)):
                    return None
                self.words[column][len(self.records) + len(values)] = text
                values.append(np.nan)
        return np.array(values)

    def _regular(self, block: list[str], line_numbers: Indices) -> tuple[list[str], Indices]:
        if self._is_regular(block):
            return block, line_numbers
        repaired = map(self._repaired, block, line_numbers.tolist())
        kept = {i: record for i, record in enumerate(repaired) if record is not None}
        return list(kept.values()), line_numbers[list(kept)]

    def _is_regular(self, block: list[str]) -> bool:
        try:
            initials = self.lines.load(block, np.dtype("U1")).view(np.uint32)
        except ValueError:
            return False
        has_blank_row = (initials <= ord(" ")).all(axis=1).any()
        fits = initials.shape == (len(block), self.rules.width)
        return fits and not has_blank_row and not self.lines.has_padded_quotes(block)

    def _repaired(self, record: str, line: int) -> str | None:
        """The record at the right width; None if it is not a row at all."""
        width = self.rules.width
        fields = self.lines.fields(record)
        if not any(map(clean, fields)):
            return None
        if len(fields) != width and self.lines.is_comment(record):
            self.log.skip(line, record, "a comment")
            return None
        trimmed = self.rules.trim_long and not any(map(clean, fields[width:]))
        if len(fields) != width and not (self.rules.pad_short if len(fields) < width else trimmed):
            count = f"{len(fields)} field{'s' * (len(fields) > 1)}"
            self.rejected[line] = (record, f"{count}, where the table has {width}")
            fields = []
        elif len(fields) == width and '"' not in record:
            return record
        return join((fields + [""] * width)[:width], self.lines.separator) or '""'


def _with_points(text: str) -> str:
    """Decimal commas as points. A point that was there already must not pass for one."""
    return text.replace(".", "!").replace(",", ".")
