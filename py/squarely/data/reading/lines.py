"""A text file as records, one to a line, and the separator that cuts them into fields."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np

from squarely.arrays import Column
from squarely.data.reading.cells import clean
from squarely.data.reading.decoding import decoded_lines
from squarely.data.reading.options import Numbering
from squarely.data.reading.report import Log
from squarely.data.reading.vocabulary import kind_of
from squarely.errors import InputError

# In order of preference: a comma or a space is the likeliest to be part of a value.
_SEPARATORS = {
    "Tabs": "\t",
    "Semicolons": ";",
    "Bars": "|",
    "Commas": ",",
    "Spaces": " ",
    "Two or more spaces": "  ",
}
_SPACED_FIELD = {
    " ": re.compile(r'"(?:[^"]|"")*"(?!\S)|[^ \t]+'),
    "  ": re.compile(r"[^ \t]+(?: [^ \t]+)*"),
}
_UNCUT = re.compile(r"[,;|][0-9]|[0-9][,;|]\S")
_MOST_LINES_IN_A_CELL = 200
_LONGEST_SAMPLED = 2000


@dataclass(frozen=True)
class Lines:
    """`records[i]` starts on line i + 1. The further lines of a record are left empty.

    `separator` is the one in the records. Sheets and space-aligned text are rewritten with tabs,
    and `origin` tells them apart: it is the file's own separator, or "" for a sheet.
    """

    records: list[str]
    separator: str
    origin: str
    has_quotes: bool
    numbering: Numbering

    def fields(self, record: str) -> list[str]:
        return split(record, self.separator)

    def load(
        self, records: list[str], kind: np.dtype[Any], columns: Sequence[int] | None = None
    ) -> Column:
        """Many records at once. Raises ValueError unless they are regular."""
        options: dict[str, Any] = {"delimiter": self.separator, "quotechar": '"', "comments": None}
        return np.loadtxt(records, kind, usecols=columns, ndmin=2, **options)

    def has_padded_quotes(self, records: list[str]) -> bool:
        """numpy takes a quote after a space for part of the text."""
        if not self.has_quotes or ' "' not in (text := "\n".join(records)):
            return False
        return bool(re.search(rf'(?:^|{re.escape(self.separator)}) +"', text, re.MULTILINE))

    def grid(self, records: list[str], width: int) -> Column:
        """The fields of any records, `width` to a row. The last takes those that are too many."""
        with suppress(ValueError):
            cells = self.load(records, np.dtype(object))
            if cells.shape == (len(records), width) and not self.has_padded_quotes(records):
                return cells
        rows = (fields + [""] * width for fields in map(self.fields, records))
        mark = self.separator
        return np.array(
            [[*r[: width - 1], mark.join(r[width - 1 :]).rstrip(mark + " ")] for r in rows], object
        )

    def is_comment(self, record: str) -> bool:
        return record.startswith(("#", "//", "%")) and not record.startswith(self.separator, 1)


def split(record: str, separator: str) -> list[str]:
    if separator in _SPACED_FIELD:
        return _SPACED_FIELD[separator].findall(record)
    if '"' not in record:
        return record.split(separator)
    try:
        return next(csv.reader([record], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        limit = csv.field_size_limit()
        raise InputError(f"A cell is longer than the limit of {limit:,} characters.") from error


def join(fields: list[str], separator: str) -> str:
    return separator.join(
        '"' + text.replace('"', '""') + '"'
        if '"' in text or separator in text or "\n" in text
        else text
        for text in fields
    )


def spread(records: list[str], count: int, start: int, stop: int) -> list[str]:
    """About `count` records from all over `records[start:stop]`, with its first and last few."""
    places = range(len(records))[start:stop]
    # An odd step does not lock on to rows that alternate.
    chosen = sorted({*places[:3], *places[:: len(places) // count | 1], *places[-3:]})
    return [records[place] for place in chosen if records[place].strip()]


def text_lines(content: bytes, log: Log) -> Lines:
    # Instruments that run on DOS end their files with Ctrl-Z.
    records, quoted_until = decoded_lines(content.removesuffix(b"\x1a"), log)
    records = _unwrapped(records) if quoted_until else records
    origin = _separator(records, log)
    if origin in _SPACED_FIELD:
        simple = origin == " " and not quoted_until and content.isascii()
        fields = str.split if simple else _SPACED_FIELD[origin].findall
        records = [line if line[:1] == "#" else "\t".join(fields(line)) for line in records]
    lines = Lines(
        records,
        "\t" if origin in _SPACED_FIELD else origin,
        origin,
        quoted_until > 0,
        log.numbering,
    )
    _join_quoted_lines(lines, quoted_until, log)
    return lines


def _unwrapped(records: list[str]) -> list[str]:
    """A spreadsheet that expected another separator saves each whole line as one quoted cell."""
    whole = re.compile(r'"(?:[^"]|"")*[,;](?:[^"]|"")*"')
    sample = spread(records, 16, 0, len(records))
    if not all(len(line) < _LONGEST_SAMPLED and whole.fullmatch(line) for line in sample):
        return records
    return [line[1:-1].replace('""', '"') if line[:1] == '"' else line for line in records]


def _separator(records: list[str], log: Log) -> str:
    declared = re.fullmatch(r'"?sep=([,;|:\t ~^])"?[,;\s]*', records[0]) if records else None
    if declared:
        records[0] = ""
    if separator := log.options.separator or (declared and declared[1]):
        return separator
    first = (log.options.header_line or log.options.first_line or 1) - 1
    last = log.options.last_line or len(records)
    sample = [
        line[:_LONGEST_SAMPLED]
        for line in dict.fromkeys(spread(records, 16, first, last))
        if line.strip() and not line.startswith("#")
    ]
    # Hand-aligned numbers have tabs on some lines and spaces on others.
    tabbed = {len(line.split("\t")) for line in sample if "\t" in line}
    spaced = {len(line.split()) for line in sample if "\t" not in line and _is_spaced_values(line)}
    if tabbed & spaced and all(len(line.split()) in spaced for line in sample if "\t" in line):
        sample = [line.replace("\t", " ") for line in sample]
    opening = [line[:_LONGEST_SAMPLED] for line in records[first : min(first + 80, last)]]
    name = max(_SEPARATORS, key=lambda name: _merit(sample, _SEPARATORS[name]))
    if " " in _SEPARATORS[name]:
        written = (n for n, mark in _SEPARATORS.items() if _is_in_every_line(opening, mark))
        name = next(written, name)
    if _merit(sample, _SEPARATORS[name]) <= _merit_as_one_column(sample):
        log.guess("separator", "The file has one column.", _SEPARATORS)
        return "\t"
    log.guess("separator", f"Fields are separated by {name.lower()}.", _SEPARATORS)
    return _SEPARATORS[name]


def _is_in_every_line(lines: list[str], separator: str) -> bool:
    """Whether it cuts the names, if there are any, and most lines below them alike, into values."""
    lines = [line for line in lines if line.strip() and not line.startswith("#")]
    if " " in separator or not lines:
        return False
    rows = [[kind_of(clean(cell)) for cell in split(line, separator)] for line in lines]
    runs = [list(run) for _, run in groupby(range(len(rows)), lambda i: len(rows[i]))]
    run = max(runs, key=lambda run: sum("value" in rows[i] for i in run) * (len(rows[run[0]]) > 1))
    body = [i for i in run if "value" in rows[i]]
    is_named = "value" not in rows[run[0]] and 2 * len(run) > len(rows) - run[0]
    if len(rows[run[0]]) < 2 or not body or not (is_named or len(run) == len(rows)):
        return False
    # "1,5 2,5" has decimal commas.
    return not all(_is_spaced_values(lines[i]) and "word" in rows[i] for i in body)


def _is_spaced_values(line: str) -> bool:
    words = line.split()
    return len(words) > 1 and all(kind_of(word) == "value" for word in words)


def _merit(sample: list[str], separator: str) -> float:
    """A true separator gives rows of one width, and leaves little text that is not a value."""
    rows = [row for line in sample if separator in line and len(row := split(line, separator)) > 1]
    if not rows:
        return 0.0
    agreeing = max(Counter(map(len, rows)).values())
    cells = [clean(cell) for row in rows for cell in row[:12]]
    in_values = sum(len(cell) for cell in cells if kind_of(cell) != "word")
    share = in_values / max(1, sum(map(len, cells)))
    if " " in separator:
        # A piece such as "EST,12" shows that the spaces lie within the fields.
        uncut = sum(kind_of(cell) == "word" and bool(_UNCUT.search(cell)) for cell in cells)
        share *= 2 * uncut < len(rows)
    # In rounding, separators that cut alike come out equal, and the preferred one wins.
    return round((len(rows) + agreeing) / 2 * (0.5 + share) * (0.8 if " " in separator else 1), 6)


def _merit_as_one_column(sample: list[str]) -> float:
    """One name above "0,5" and "1,25" is a column of decimals, not two of whole numbers."""
    texts = [clean(line).strip('"') for line in sample]
    words = [text for text in texts if kind_of(text) == "word"]
    if any(re.search("[,;\t|]", text) for text in words or texts):
        return 0.0
    if words == texts:
        return 1.5 * len(texts) * (" " not in "".join(texts[:1]))
    # "1 200" and "5 mg" are two fields, unless they stand under a single word.
    spaced = not words or any(" " in text for text in words)
    values = sum(text not in words and not (spaced and " " in text) for text in texts)
    return 1.5 * (values + 1) if values else 0.0


def _join_quoted_lines(lines: Lines, until: int, log: Log) -> None:
    """Put a cell's line breaks back inside its record."""
    records = lines.records
    mark = re.escape(lines.separator)
    inside = r'(?:[^"]++|"")*+'
    field = rf'(?: *"{inside}" *|(?! *")[^{mark}]*+){mark}'
    opens = re.compile(rf'(?:{field})*+ *"{inside}')
    continues = re.compile(rf'{inside}(?:" *{mark}{opens.pattern})?')
    closes = re.compile(rf'{inside}" *(?:{mark}.*)?')
    searched = 0
    for start in [i for i in range(until) if records[i].count('"') % 2]:
        if not opens.fullmatch(records[start]):
            continue
        end = max(start + 1, searched)
        last = min(len(records), start + _MOST_LINES_IN_A_CELL)
        while end < last and continues.fullmatch(records[end]):
            end += 1
        searched = end
        is_closed = end < last and closes.fullmatch(records[end])
        if is_closed and _is_one_record(lines, start, end, log):
            records[start : end + 1] = ["\n".join(records[start : end + 1])] + [""] * (end - start)
        else:
            # A stray quote is part of the text, and must not swallow later rows.
            records[start] = join(records[start].split(lines.separator), lines.separator)


def _is_one_record(lines: Lines, start: int, end: int, log: Log) -> bool:
    """Not where most of the lines are whole rows, with values in the same places."""
    rows = [record.split(lines.separator) for record in lines.records[start : end + 1] if record]
    values = Counter(
        (len(row), place)
        for row in rows
        for place, cell in enumerate(row)
        if kind_of(clean(cell).strip('"')) == "value"
    )
    if not any(2 * n > len(rows) for (width, _), n in values.items() if width == len(rows[0]) > 1):
        return True
    joined = log.options.join_quoted_rows
    if joined is None:
        joined = log.numbering == 1
        ways = ("separate rows", "one row")
        message = (
            f"Quotes enclose lines {start + 1} to {end + 1}, which are read as {ways[joined]}."
        )
        other = {f"They are {ways[not joined]}": not joined}
        # The choice holds for the whole file, so the first such place stands for all.
        if not log.guesses or log.guesses[-1].option != "join_quoted_rows":
            log.guess("join_quoted_rows", message, other, notable=True)
    return joined
