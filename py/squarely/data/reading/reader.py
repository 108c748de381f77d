"""The one reader of files, for the page, the library and the command line."""

import os
import re
from collections import defaultdict
from pathlib import Path
from typing import IO, Any

import numpy as np

from squarely.arrays import Column
from squarely.data.reading.cells import shape_of
from squarely.data.reading.columns import Parsed
from squarely.data.reading.header import distinct_names, header_fields
from squarely.data.reading.keywords import options_from_keywords
from squarely.data.reading.layout import find_layout
from squarely.data.reading.limits import MOST_BYTES, check_bytes
from squarely.data.reading.lines import Lines, text_lines
from squarely.data.reading.numerals import numeral
from squarely.data.reading.options import ReadOptions
from squarely.data.reading.parsing import parse_rows
from squarely.data.reading.report import ColumnReport, Guess, LeftOut, Log, Reading, quoted
from squarely.data.reading.unusable import check_single_table, unusable_rows
from squarely.data.table import Table, column_type, is_missing
from squarely.errors import InputError
from squarely.notes import Note, listed, named_rows

Source = str | os.PathLike[str] | bytes | IO[bytes] | IO[str]

_MARKUP = re.compile(
    rb'\s{0,99}(?:<(?:!doctype|html|table|\?xml)|[\[\s]{0,99}\{\s*")', re.IGNORECASE
)
_REASONS = {
    "number": "not a number",
    "date": "not a date",
    "time": "not a time",
    "text": "a spreadsheet error",
}


def read_table(source: Source, **options: Any) -> Table:
    """Read a text table or an xlsx workbook, from a path, bytes or an open file.

    The options are the fields of `ReadOptions`, with `columns` given by name, as in
    `columns={"zip": {"type": "text"}}`. What was guessed or left out is in `table.notes`.
    """
    settings = options_from_keywords(options)
    table = read(content_of(source), settings).table
    # Only here: in a scene, settings outlive a change of sheet or header.
    for column in settings.columns:
        if column.name not in table:
            known = listed([*map(quoted, table)])
            raise InputError(f"There is no column {column.name!r}, only {known}.", field="columns")
    return table


def content_of(source: Source) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if hasattr(source, "read"):
        content: bytes | str = source.read(MOST_BYTES + 1)
        return content.encode(errors="replace") if isinstance(content, str) else content
    if not isinstance(source, str | os.PathLike) or {"\n", "\0"} & set(str(source)):
        raise InputError("A table is read from a path or from bytes; for text, use text.encode().")
    try:
        path = Path(os.path.expanduser(source))
        check_bytes(path.stat().st_size)
        with path.open("rb") as stream:
            return stream.read() if path.is_file() else content_of(stream)
    except OSError as error:
        raise InputError(f"Cannot open {source}: {str(error.strerror).lower()}.") from error


def read(content: bytes, options: ReadOptions) -> Reading:
    """The table, with all that was guessed and left out on the way."""
    check_bytes(len(content))
    log = Log(options)
    lines, sheets = _lines(content, log)
    layout = find_layout(lines, log)
    header = header_fields(lines, layout, log)
    names = distinct_names(header, log)
    columns, body = parse_rows(lines, layout, names, log)
    for name, given in zip(names, header, strict=True):
        if not given and not columns[name].strays and is_missing(columns[name].values).all():
            del columns[name]
    check_single_table(columns, body, log)
    unusable = unusable_rows(columns, body, log)
    count = len(body.records)
    # Totals below the data need no place among the rows.
    while count - 1 in unusable and int(body.line_numbers[count - 1]) not in body.rejected:
        count -= 1
    if not columns or len(unusable) == len(body.records):
        reason = f": line {body.line_numbers[0]} has {unusable[0][1]}" if body.rejected else ""
        raise InputError(f"The file has no usable rows{reason}.")

    units = dict(zip(names, layout.units, strict=False))
    values, reports = {}, []
    for row, (text, reason) in unusable.items():
        log.skip(int(body.line_numbers[row]), text, reason, row + 1 if row < count else None)
    for name, column in columns.items():
        kind = column_type(column.values)
        values[name] = _blanked(column.values, list(unusable))[:count]
        strays = [
            LeftOut(int(body.line_numbers[row]), row + 1, name, text, _reason(column, text))
            for row, text in column.strays.items()
            if row not in unusable
        ]
        log.left_out.extend(strays)
        missing = int(np.count_nonzero(is_missing(values[name])))
        if sheets and missing == count and not strays:
            message = f"{quoted(name)} is empty. If it holds formulas, open and save the workbook."
            log.guess("type", message, {}, name, notable=True)
        unit = column.unit or units.get(name, "")
        reports.append(ColumnReport(name, kind, unit, missing, len(strays)))
    guesses = tuple(dict.fromkeys(log.guesses))
    left_out = tuple(sorted(log.left_out, key=lambda item: item.line))
    table = Table(values, _notes(guesses, left_out))
    return Reading(table, tuple(reports), guesses, left_out, body.line_numbers[:count], sheets)


def _lines(content: bytes, log: Log) -> tuple[Lines, tuple[str, ...]]:
    if not content:
        raise InputError("The file is empty.")
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("This is an old or password-protected workbook. Save it as xlsx or CSV.")
    if _MARKUP.match(content):
        raise InputError("This is JSON, XML or a web page, not a table. Save it as CSV or xlsx.")
    if content.startswith(b"PK\x03\x04"):
        from squarely.data.reading.workbook import sheet_lines

        return sheet_lines(content, log)
    return text_lines(content, log), ()


def _reason(column: Parsed, stray: str) -> str:
    if column.unit and numeral(shape_of(stray)):
        return f"not in the column's unit, {quoted(column.unit)}"
    return _REASONS[column_type(column.values)]


def _blanked(values: Column, rows: list[int]) -> Column:
    # None becomes nan among numbers, and NaT among dates.
    values[rows] = None
    return values


def _notes(guesses: tuple[Guess, ...], left_out: tuple[LeftOut, ...]) -> list[Note]:
    notes = [
        Note("guess", guess.message, terms=(guess.column,) if guess.column else ())
        for guess in guesses
        if guess.notable
    ]
    groups: defaultdict[tuple[str | None, str], list[LeftOut]] = defaultdict(list)
    for item in left_out:
        if item.reason not in ("above the data", "a comment"):
            groups[item.column, item.reason].append(item)
    for (column, reason), items in groups.items():
        rows = tuple(item.row for item in items if item.row)
        distinct = [quoted(text) for text in dict.fromkeys(item.text for item in items[:99])]
        texts = listed(distinct)
        if column:
            cause = f"{'each of ' * (len(distinct) > 1)}{texts} is {reason}"
            message = f"{quoted(column)} has no value in {named_rows(rows)}: {cause}."
            notes.append(Note("unreadable_cells", message, rows, (column,)))
        else:
            where = f"line{'s' * (len(items) > 1)} {listed([item.line for item in items])}"
            notes.append(Note("skipped_lines", f"Left out {where} ({reason}): {texts}.", rows))
    return notes
