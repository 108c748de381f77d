"""Pasted text as a block of cells."""

import csv
import io
import re

from squarely.data.reading.cells import clean
from squarely.data.reading.vocabulary import is_unit, kind_of
from squarely.errors import InputError
from squarely.model.headers import header_of

_MOST_CHARACTERS = 5_000_000
_LINES_LOOKED_AT = 200
# The apostrophe with which a copied cell is kept from running in a spreadsheet.
_GUARD = re.compile(r"(^|[;\n])'(?=[ \"']*[-=+@＝＋－＠])")

Grid = list[list[str]]


def pasted_cells(text: str) -> Grid:
    """Spreadsheets part cells with tabs. Other text is cut only where that gives values."""
    if len(text) > _MOST_CHARACTERS:
        raise InputError("This is too much to paste into cells. Load it as a file.")
    text = re.sub(r"\r\n?", "\n", text.replace("\0", "")).removesuffix("\n")
    lines = [line.strip() for line in text.split("\n", _LINES_LOOKED_AT)[:_LINES_LOOKED_AT]]
    separator = "\t" if "\t" in text else _separator([line for line in lines if line])
    rows = (
        [line.split() for line in text.split("\n")] if separator == " " else _cut(text, separator)
    )
    return [[_GUARD.sub(r"\1", clean(cell)) for cell in row] or [""] for row in rows] or [[""]]


def _cut(text: str, separator: str) -> Grid:
    try:
        return list(csv.reader(io.StringIO(text + "\n"), delimiter=separator, strict=True))
    except csv.Error:
        # A quote that is not a spreadsheet's belongs to its cell.
        return [line.split(separator) for line in text.split("\n")]


def _separator(lines: list[str]) -> str:
    # "1,5" and "1 000" are one number each.
    if all(kind_of(line) != "word" for line in lines):
        return "\t"
    for separator in ";, ":
        rows = (
            [line.split() for line in lines]
            if separator == " "
            else _cut("\n".join(lines), separator)
        )
        is_even = len({len(row) for row in rows}) == 1 and len(rows[0]) > 1
        kinds = [kind_of(clean(cell)) for row in rows[1:] or rows for cell in row]
        # "Sample 1" is one label, and a list of them one column.
        least = 0.6 if separator == " " or len(rows) == 1 else 0.2
        if is_even and kinds.count("value") > least * (len(kinds) - kinds.count("empty")):
            return separator
    return "\t"


def split_headers(grid: Grid) -> tuple[list[str], Grid]:
    """The headers, if the first row is words above values, with any row of units; and the rest."""
    first, *rest = grid
    kinds = {kind_of(cell) for cell in first}
    has_values = any(kind_of(cell) == "value" for row in rest[:_LINES_LOOKED_AT] for cell in row)
    if "value" in kinds or "word" not in kinds or not (has_values or (len(first) > 1 and not rest)):
        return [], grid
    units = [cell.strip("()[]") for cell in rest[0]] if len(rest) > 1 else []
    cells = [cell for cell in rest[0] if cell] if units else []
    if cells and all(
        is_unit(cell) or (cell[0] in "([" and kind_of(cell) == "word") for cell in cells
    ):
        units += [""] * len(first)
        return [
            header_of(n, u.strip("-")) if n else "" for n, u in zip(first, units, strict=False)
        ], rest[1:]
    return first, rest
