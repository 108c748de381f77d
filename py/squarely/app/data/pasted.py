"""Pasted unknowns as a file. Without a header, each line is a reading, perhaps after a name."""

import re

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
    if _has_header(lines[:_LINES_ABOVE_THE_DATA], table):
        return File(text.encode(errors="replace"), ReadOptions(columns=own))
    rows = list(map(_fields, lines))
    if len(rows) == 1 and all(map(_is_number, rows[0])):
        rows = [[field] for field in rows[0]]
    entries = list(map(_entry, rows))
    if not any(entries):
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


def _has_header(lines: list[str], table: SteppedTable) -> bool:
    """Whether some line names a column of the table, and holds no number besides."""
    names = {name for header in table for name in (header, name_and_unit(header)[0])}
    names |= {column.key for column in table.shown if column.origin == "file"}
    either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    named = re.compile(rf"(?<![\w.])(?:{either})(?![\w.])", re.IGNORECASE)
    width = min(len(_fields(lines[-1])), 2) if lines else 0
    for line in filter(named.search, lines):
        # A sample may be called as a column is, and lack its reading.
        fields = [field for field in _fields(named.sub("name", line)) if field]
        is_data = any(_is_number(f) or is_no_result(f) or is_missing_value(f) for f in fields)
        if not is_data and (len(fields) >= width or "\t" not in line):
            return True
    return False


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
    return [" ".join(name), reading] if is_clear else None


def _is_number(text: str) -> bool:
    return numeral(shape_of(text)) is not None
