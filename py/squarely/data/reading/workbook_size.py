"""Refusing workbooks that are small as files but would exhaust memory once opened."""

import io
import re
import struct
import zipfile
from collections.abc import Iterator

from squarely.data.reading.limits import MOST_SHEET_CELLS, MOST_WORKBOOK_BYTES
from squarely.errors import InputError

# The first and last (row, column) of merged cells, from 0.
Merge = tuple[tuple[int, int], tuple[int, int]]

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
_ODS_TAG = re.compile(
    rb"<(?:table:(table|table-row|(?:covered-)?table-cell)|text:s)([\s/][^<>]*+|)>"
)
_ODS_COUNT = re.compile(rb"""(rows-repeated|columns-repeated|\w+-spanned|:c)\s*=\s*["']\+?(\d+)""")
# The records of the old binary format that matter here.
_SHEET_START, _STRINGS, _CONTINUED, _SHARED_CELL, _CELL_RUN = 0x809, 0xFC, 0x3C, 0xFD, 0xBD
_CELLS = {0x6, 0xD6, 0x203, 0x204, 0x205, 0x27E, _SHARED_CELL, _CELL_RUN}


def check_xlsx(archive: zipfile.ZipFile) -> None:
    parts = archive.infolist()
    if not any(part.filename.lower().endswith("workbook.xml") for part in parts):
        raise InputError("This archive is no workbook that can be read. Save it as xlsx or CSV.")
    size = _inflated_size(archive)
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
        _check_span(height, width)
    return copies


def check_ods(archive: zipfile.ZipFile) -> list[list[Merge]]:
    """One tag may stand for any number of rows, cells or spaces. Gives each sheet's merges."""
    size = _inflated_size(archive)
    merges: list[list[Merge]] = []
    earlier = height = width = row = rows = column = copies = 0
    for chunk in _chunks(archive, archive.getinfo("content.xml")):
        for tag in _ODS_TAG.finditer(chunk):
            kind, attributes = tag.groups()
            counts = {name: int(n[:12]) for name, n in _ODS_COUNT.findall(attributes)}
            if kind == b"table":
                merges.append([])
                earlier, height, width, row, rows = earlier + height * width, 0, 0, 0, 0
            elif kind == b"table-row":
                row, rows, column = row + rows, counts.get(b"rows-repeated", 1), 0
            elif kind is None:
                size += copies * counts.get(b":c", 1)
            else:
                columns = counts.get(b"columns-repeated", 1)
                column, copies = column + columns, rows * columns
                if b"value" in attributes:
                    height, width = row + rows, max(width, column)
                    _check_span(height, width, earlier)
                if copies > 1 and b"string" in attributes:
                    end = (
                        tag.end() if attributes.endswith(b"/") else chunk.find(b"cell>", tag.end())
                    )
                    size += copies * (end - tag.start())
                if merges and b"rows-spanned" in counts:
                    last = (
                        row + counts[b"rows-spanned"] - 1,
                        column - 2 + counts.get(b"columns-spanned", 1),
                    )
                    merges[-1].append(((row, column - 1), last))
            if size > MOST_WORKBOOK_BYTES:
                raise _inflates(size)
    if not merges:
        raise InputError("This document has no sheet of cells.")
    return merges


def check_xls(content: bytes) -> None:
    import olefile  # type: ignore[import-untyped]

    with olefile.OleFileIO(io.BytesIO(content)) as container:
        name = next(filter(container.exists, ("Workbook", "Book")), None)
        if name is None:
            raise InputError("This is no workbook, or has a password. Save it as xlsx or CSV.")
        stream: bytes = container.openstream(name).read()
    strings: list[bytes] = []
    lengths: list[int] = []
    earlier = height = width = size = at = previous = 0
    while at + 4 <= len(stream):
        kind, length = struct.unpack_from("<HH", stream, at)
        if kind in _CELLS:
            row, column = struct.unpack_from("<HH", stream, at + 4)
            column += (length - 12) // 6 if kind == _CELL_RUN else 0
            height, width = max(height, row + 1), max(width, column + 1)
            _check_span(height, width, earlier)
            if kind == _SHARED_CELL:
                size += sum(
                    lengths[(index := struct.unpack_from("<I", stream, at + 10)[0]) : index + 1]
                )
        elif kind == _STRINGS or (kind == _CONTINUED and previous == _STRINGS):
            strings.append(stream[at + 4 : at + 4 + length])
        elif kind == _SHEET_START:
            earlier, height, width = earlier + height * width, 0, 0
            lengths = lengths or list(_string_lengths(strings))
        previous, at = previous if kind == _CONTINUED else kind, at + 4 + length
    if size > MOST_WORKBOOK_BYTES:
        raise _inflates(size)


def _string_lengths(records: list[bytes]) -> Iterator[int]:
    """A string may run on into the next record, which says anew how wide its letters are."""
    at, letters, extra, wide = 8, 0, 0, 0
    for record in records:
        if letters:
            at, wide = 1, record[0] & 1
        while at < len(record):
            if not letters and not extra:
                letters, flags = struct.unpack_from("<HB", record, at)
                yield letters
                fields = struct.Struct("<" + "H" * (flags >> 3 & 1) + "I" * (flags >> 2 & 1))
                counts = list(fields.unpack_from(record, at + 3))
                extra = sum(counts) + (3 * counts[0] if flags & 8 else 0)
                at, wide = at + 3 + fields.size, flags & 1
            taken = min(letters, (len(record) - at) >> wide)
            at, letters = at + (taken << wide), letters - taken
            if letters:
                break
            skipped = min(extra, len(record) - at)
            at, extra = at + skipped, extra - skipped
        at = 0


def _inflated_size(archive: zipfile.ZipFile) -> int:
    size = sum(part.file_size for part in archive.infolist())
    packed = sum(part.compress_size for part in archive.infolist())
    if size > min(MOST_WORKBOOK_BYTES, max(20_000_000, _MOST_INFLATION * packed)):
        raise _inflates(size)
    return size


def _check_span(height: int, width: int, earlier: int = 0) -> None:
    """`earlier` counts the cells of other sheets, in formats whose sheets are all held at once."""
    if earlier + height * width > MOST_SHEET_CELLS:
        raise InputError(
            f"A sheet spans at least {height:,} rows by {width:,} columns, which takes the "
            f"workbook over the limit of {MOST_SHEET_CELLS:,} cells. "
            "Delete cells far from the table, or save as CSV."
        )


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
