"""Pasted text as a block of cells."""

import csv
import io
import re

from squarely.app.data.cells import shortened
from squarely.data.reading.cells import clean
from squarely.data.reading.vocabulary import is_unit, kind_of
from squarely.errors import InputError
from squarely.model.headers import header_of, name_and_unit
from squarely.notes import listed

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
    rows = _cut(text, separator)
    return [[_GUARD.sub(r"\1", clean(cell)) for cell in row] or [""] for row in rows] or [[""]]


def _cut(text: str, separator: str) -> Grid:
    if separator.startswith(" "):
        return [re.split(rf"\s{{{len(separator)},}}", line.strip()) for line in text.split("\n")]
    try:
        return list(csv.reader(io.StringIO(text + "\n"), delimiter=separator, strict=True))
    except csv.Error:
        # A quote that is not a spreadsheet's belongs to its cell.
        return [line.split(separator) for line in text.split("\n")]


def _separator(lines: list[str]) -> str:
    # "1,5" and "1 000" are one number each.
    if all(kind_of(line) != "word" for line in lines):
        return "\t"
    shares = {}
    for separator in (";", ",", "  ", " "):
        rows = _cut("\n".join(lines), separator)
        is_even = len({len(row) for row in rows}) == 1 and len(rows[0]) > 1
        kinds = [kind_of(clean(cell)) for row in rows[1:] or rows for cell in row]
        # "Sample 1" is one label, and a list of them one column.
        least = 0.6 if separator == " " or len(rows) == 1 else 0.2
        share = kinds.count("value") / max(len(kinds) - kinds.count("empty"), 1)
        if is_even and share > least:
            shares[separator] = share
    # Cut at its commas, "1,5 2,5" would leave "5 2". Of equals, the first is taken.
    return ";" if ";" in shares else max(shares, key=shares.__getitem__, default="\t")


def split_headers(grid: Grid, notes: list[str]) -> tuple[list[str], Grid]:
    """The headers, with any row of units, and the rest. Titles above headers are left out."""
    start = next((k for k, row in enumerate(grid) if sum(map(bool, row)) > 1), 0)
    titles = [cell for row in grid[:start] for cell in row if cell]
    if start and all(kind_of(title) == "word" for title in titles):
        headers, rest = _headed(grid[start:])
        if headers and rest:
            if titles:
                notes.append(f"Left out above the header: {listed([*map(shortened, titles)])}.")
            return headers, rest
    return _headed(grid)


def _headed(grid: Grid) -> tuple[list[str], Grid]:
    """The first row is a header if it is words above values."""
    first, *rest = grid
    kinds = [kind_of(cell) for cell in first]
    # A name among names, beside a gap, starts a row of data.
    has_values = any(
        (kind, kind_of(cell)) == ("word", "value")
        for row in rest[:_LINES_LOOKED_AT]
        for kind, cell in zip(kinds, row, strict=False)
    )
    if "value" in kinds or "word" not in kinds or not (has_values or (len(first) > 1 and not rest)):
        return [], grid
    units = [cell.strip("()[]") for cell in rest[0]] if len(rest) > 1 else []
    cells = [cell for cell in rest[0] if cell] if units else []
    if cells and all(
        is_unit(cell) or (cell[0] in "([" and kind_of(cell) == "word") for cell in cells
    ):
        units += [""] * len(first)
        pairs = zip(first, units, strict=False)
        headers = [
            header_of(n, u.strip("-")) if n and not name_and_unit(n)[1] else n for n, u in pairs
        ]
        return headers, rest[1:]
    return first, rest
