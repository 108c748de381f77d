"""Pasted unknowns as a file. Without a header, each line is a reading, perhaps after a name."""

import re
from collections.abc import Iterable, Mapping

from squarely.analysis import File
from squarely.data.reading.cells import shape_of
from squarely.data.reading.lines import join
from squarely.data.reading.numerals import numeral
from squarely.data.reading.options import ColumnOptions, ReadOptions
from squarely.data.reading.vocabulary import is_missing_value, is_no_result
from squarely.data.steps.stepped_table import SteppedTable
from squarely.errors import InputError
from squarely.model.headers import name_and_unit

_LINES_ABOVE_THE_DATA = 20


def pasted_file(text: str, table: SteppedTable, response: str) -> File:
    lines = [line for line in text.splitlines() if line.strip()]
    # A column that is in no file has set the reader no precedent.
    marks = {c.header: c.cells.convention.decimal for c in table.shown if c.origin != "file"}
    own = tuple(
        ColumnOptions(header, decimal=mark)
        for header, mark in marks.items()
        if mark and ("." if mark == "," else ",") not in text
    )
    if _header(lines, table):
        return File(text.encode(errors="replace"), ReadOptions(columns=own))
    rows = list(map(_fields, lines))
    if len(rows) == 1 and all(map(_is_number, rows[0])):
        rows = [[field] for field in rows[0]]
    entries = list(map(_entry, rows))
    if not any(entries) or _has_other_header(rows):
        example = f"sample, {name_and_unit(response)[0]}, dilution"
        raise InputError(f"Which number is the reading? Name the columns first, as in: {example}")
    # The bars keep a doubtful line from being read as one number.
    cells = [entry or ["", " | ".join(row)] for entry, row in zip(entries, rows, strict=True)]
    first = 0 if any(name for name, _ in cells) else 1
    # The file's conventions and codes for missing go by the name that it had there.
    title = response if response in marks else table.by_header[response].key
    header = ["name" if title.casefold() == "sample" else "sample", title]
    content = "\n".join(join(row[first:], "\t") for row in (header, *cells))
    options = ReadOptions(separator="\t", header_line=1, first_line=2, columns=own)
    return File(content.encode(errors="replace"), options)


def renamed_header(text: str, before: SteppedTable, headers: Mapping[str, str]) -> str:
    """With the columns' new names in its header. A unit stays: it is that of the pasted numbers."""
    lines = text.splitlines(keepends=True)
    names = {name_and_unit(old)[0]: name_and_unit(new)[0] for old, new in headers.items()}
    moved = {old.casefold(): new for old, new in names.items() if old != new}
    if not moved or (header := _header([line for line in lines if line.strip()], before)) is None:
        return text
    place = lines.index(header)
    lines[place] = _naming(names).sub(lambda name: moved.get(name[0].casefold(), name[0]), header)
    return "".join(lines)


def _naming(names: Iterable[str]) -> re.Pattern[str]:
    either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(rf"(?<![\w.])(?:{either})(?![\w.])", re.IGNORECASE)


def _has_other_header(rows: list[list[str]]) -> bool:
    """Whether the first line seems to name columns, several of which hold numbers."""
    first, *others = rows
    is_words = len(first) > 2 and not any(map(_is_reading, first))
    return is_words and any(len(r) == len(first) and sum(map(_is_number, r)) > 1 for r in others)


def _header(lines: list[str], table: SteppedTable) -> str | None:
    """The first line that names a column of the table, and holds no number besides."""
    lines = lines[:_LINES_ABOVE_THE_DATA]
    names = {name for header in table for name in (header, name_and_unit(header)[0])}
    names |= {column.key for column in table.shown if column.origin == "file"}
    named = _naming(names)
    width = min(len(_fields(lines[-1])), 2) if lines else 0
    for line in filter(named.search, lines):
        # A sample may be called as a column is, and lack its reading.
        fields = [field for field in _fields(named.sub("name", line)) if field]
        if not any(map(_is_reading, fields)) and (len(fields) >= width or "\t" not in line):
            return line
    return None


def _fields(line: str) -> list[str]:
    if re.search("[\t;]", line):
        return [field.strip() for field in re.split("[\t;]", line.strip(" ;").lstrip("\t"))]
    if _is_number(line.strip()) and not re.search(r"\d +\d", line):
        return [line.strip()]
    words = (word.removesuffix(",") for word in line.split())
    return [part for word in words for part in _between_commas(word)]


def _between_commas(word: str) -> list[str]:
    """A comma may also be a decimal mark."""
    head, comma, rest = word.partition(",")
    if not comma or _is_number(word):
        return [word]
    return [head, rest] if _is_number(rest) and not _is_number(head) else word.split(",")


def _entry(fields: list[str]) -> list[str] | None:
    """The name and the reading, unless another field might be the reading too."""
    while len(fields) > 2 and not fields[-1]:
        fields = fields[:-1]
    *name, reading = fields
    if len(name) == 1 and not reading and _is_number(name[0]):
        return ["", name[0]]
    # In "Well 3 0.512" the whole number is part of the name.
    has_decimals = not _is_number(reading) or re.search(r"[.,]\d", reading)
    is_clear = all(not _is_number(word) or (word.isdigit() and has_decimals) for word in name)
    # In "Pond, n.d., 1" the last number is not the reading.
    is_clear &= not any(map(is_no_result, name[1:]))
    return [" ".join(name), reading] if is_clear else None


def _is_reading(text: str) -> bool:
    return _is_number(text) or is_no_result(text) or is_missing_value(text)


def _is_number(text: str) -> bool:
    return numeral(shape_of(text)) is not None
