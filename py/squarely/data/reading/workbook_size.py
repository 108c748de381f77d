"""Refusing workbooks that are small as files but would exhaust memory once opened."""

import re
import zipfile
from collections.abc import Iterator

from squarely.data.reading.limits import MOST_SHEET_CELLS, MOST_WORKBOOK_BYTES
from squarely.errors import InputError

_CHUNK = 1 << 22
# Real sheets shrink to between a fifth and a fiftieth.
_MOST_INFLATION = 200
_LONG_TEXT = 100
_DIGITS, _LETTERS = b"0123456789", bytes(range(ord("A"), ord("Z") + 1))
# The place of a cell that has contents; empty cells with a format close themselves.
_PLACE = re.compile(rb"""r\s*=\s*["']([A-Za-z]{1,7}\d{1,10})["'][^<>]*+(?<!/)><(?!/)""")
_UNPLACED_CELL = re.compile(rb"<(?:\w+:)?c(?=[\s>/])(?![^<>]*\sr=)")
_ROW = re.compile(rb"""<(?:\w+:)?row(?=[\s>])(?:[^<>]*\sr=["'](\d{1,10}))?""")
_SHARED_TEXT = re.compile(rb"""t=["']s["'][^<>]*+>\s*<(?:\w+:)?v>(\d{1,10})""")


def check_workbook(archive: zipfile.ZipFile) -> None:
    parts = archive.infolist()
    if not any(part.filename.lower().endswith("workbook.xml") for part in parts):
        raise InputError("This archive is not an xlsx workbook. Save the table as xlsx or CSV.")
    size = sum(part.file_size for part in parts)
    packed = sum(part.compress_size for part in parts)
    if size > min(MOST_WORKBOOK_BYTES, max(20_000_000, _MOST_INFLATION * packed)):
        raise _inflates(size)
    long_texts: dict[bytes, int] = {}
    for part in parts:
        if part.filename.lower().endswith("sharedstrings.xml"):
            texts = re.split(rb"<(?:\w+:)?si\b", archive.read(part))[1:]
            long_texts = {b"%d" % i: len(t) for i, t in enumerate(texts) if len(t) > _LONG_TEXT}
    for part in parts:
        # Reading a part to its end also proves that it is no larger than it declares.
        size += _check_sheet(_chunks(archive, part), long_texts)
        if size > MOST_WORKBOOK_BYTES:
            raise _inflates(size)


def _check_sheet(chunks: Iterator[bytes], long_texts: dict[bytes, int]) -> int:
    """A sheet is held as a full rectangle, with a copy of a shared text in each cell that uses it.

    Returns the size of those copies.
    """
    height = width = copies = rows = 0
    for chunk in chunks:
        if places := _PLACE.findall(chunk):
            letters = set(b" ".join(places).translate(None, _DIGITS).split())
            numbers = set(b" ".join(places).upper().translate(None, _LETTERS).split())
            width = max(width, *map(_column_number, letters))
            height = max(height, *map(int, numbers))
        # Counting is quicker than searching, and nearly every cell opens in the same way.
        if chunk.count(b"c>") > len(places):
            pieces = _ROW.split(chunk)
            for number, cells in zip([None, *pieces[1::2]], pieces[::2], strict=True):
                rows = int(number) if number else rows + 1
                if unplaced := len(_UNPLACED_CELL.findall(cells)):
                    height, width = max(height, rows), max(width, unplaced)
        if long_texts:
            copies += sum(long_texts.get(index, 0) for index in _SHARED_TEXT.findall(chunk))
        if height * width > MOST_SHEET_CELLS:
            raise InputError(
                f"A sheet spans at least {height:,} rows by {width:,} columns, over the limit of "
                f"{MOST_SHEET_CELLS:,} cells. Delete cells far from the table, or save as CSV."
            )
    return copies


def _chunks(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> Iterator[bytes]:
    """Pieces of a part that end between rows."""
    rest = b""
    with archive.open(part) as stream:
        while chunk := stream.read(_CHUNK):
            head, mark, tail = (rest + chunk).rpartition(b"row>")
            if mark or len(tail) > _CHUNK:
                yield head + mark if mark else tail
            rest = tail if mark or len(tail) <= _CHUNK else b""
    yield rest


def _column_number(letters: bytes) -> int:
    return sum(26**place * (letter - 64) for place, letter in enumerate(letters.upper()[::-1]))


def _inflates(size: int) -> InputError:
    return InputError(
        f"The workbook inflates to {size / 1e6:,.0f} MB when opened, over the limit of "
        f"{MOST_WORKBOOK_BYTES // 10**6} MB or {_MOST_INFLATION} times its size. Save it as CSV."
    )
