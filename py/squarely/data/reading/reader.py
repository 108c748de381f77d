"""The one reader of files, for the page, the library and the command line."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any

import numpy as np

from squarely.arrays import Column, Indices
from squarely.data.reading.cells import shape_of
from squarely.data.reading.columns import ParsedColumn
from squarely.data.reading.file_table import FileTable, Origin
from squarely.data.reading.header import distinct_names, header_fields
from squarely.data.reading.keywords import check_named_columns, options_from_keywords
from squarely.data.reading.layout import find_layout
from squarely.data.reading.limits import MOST_BYTES, check_bytes
from squarely.data.reading.lines import Lines, text_lines
from squarely.data.reading.numerals import numeral
from squarely.data.reading.options import Numbering, ReadOptions
from squarely.data.reading.parsing import parse_rows, parse_without
from squarely.data.reading.report import (
    Choice,
    ColumnReport,
    Decision,
    LeftOut,
    Log,
    Precedent,
    quoted,
)
from squarely.data.reading.several_tables import check_single_table
from squarely.data.reading.unusable import SUMMARY, unusable_rows
from squarely.data.reading.vocabulary import kind_of
from squarely.data.table import Table, column_type, is_missing
from squarely.errors import InputError
from squarely.notes import Note, listed, named_rows

Source = str | os.PathLike[str] | bytes | IO[bytes] | IO[str]

_MARKUP = re.compile(
    rb'\s{0,99}(?:<(?:!doctype|html|table|\?xml)|[\[\s]{0,99}\{\s*")', re.IGNORECASE
)
UNREADABLE = {
    "number": "not a number",
    "date": "not a date",
    "time": "not a time",
    "text": "a spreadsheet error",
}


@dataclass(frozen=True, eq=False)
class Reading:
    """`choices` holds, for a note of the table, the other ways to read what it concerns."""

    table: FileTable
    columns: tuple[ColumnReport, ...]
    guesses: tuple[Decision, ...]
    left_out: tuple[LeftOut, ...]
    sheets: tuple[str, ...]
    choices: Mapping[Note, tuple[Choice, ...]]

    @property
    def lines(self) -> Indices:
        """The line of the file, or row of the sheet, that each table row came from."""
        return self.table.lines


def read_table(source: Source, *, like: Table | None = None, **options: Any) -> Table:
    """Read a text table or a workbook, from a path, bytes or an open file.

    The options are the fields of `ReadOptions`, with `columns` given by name, as in
    `columns={"zip": {"type": "text"}}`. What was guessed or left out is in `table.notes`.
    A file of rows to predict is read `like` the table that was fitted.
    """
    settings = options_from_keywords(options)
    if not isinstance(like, FileTable | None):
        raise InputError("like must be a table that read_table gave.", field="like")
    table = read(content_of(source), settings, like).table
    check_named_columns(settings, table)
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


def read(
    content: bytes, options: ReadOptions, like: FileTable | None = None, numbering: Numbering = 2
) -> Reading:
    """The table, with all that was guessed and left out on the way."""
    check_bytes(len(content))
    if like is not None:
        options = options.following(like.origin.options)
    log = Log(options, like.origin.precedent if like is not None else None, numbering)
    lines, sheets = _lines(content, log)
    layout = find_layout(lines, log)
    header = header_fields(lines, layout, log)
    names = distinct_names(header, log)
    columns, body, evidence = parse_rows(lines, layout, names, log)
    for name, given in zip(names, header, strict=True):
        if not given and not columns[name].strays and is_missing(columns[name].values).all():
            del columns[name]
    places = {name: place for place, name in enumerate(names) if name in columns}
    check_single_table(columns, body, layout, log)
    unusable = unusable_rows(columns, places, body, log)
    if not columns or len(unusable) == len(body.records):
        reason = f": line {body.line_numbers[0]} has {unusable[0][1]}" if body.rejected else ""
        raise InputError(f"The file has no usable rows{reason}.")
    first = next(row for row in range(len(body.records)) if row not in unusable)
    for name, column in columns.items() if unusable else ():
        # The labels of summaries may have outvoted the values above them.
        if column.convention.type == "text" and kind_of(column.values[first] or "") == "value":
            columns[name] = parse_without(unusable, name, places[name], body, evidence)
    count = len(body.records)
    # Totals below the data need no place among the rows, unless each row is to get an answer.
    while (
        like is None and count - 1 in unusable and body.line_numbers[count - 1] not in body.rejected
    ):
        count -= 1

    units = dict(zip(names, layout.units, strict=False))
    values, reports = {}, []
    for row, (text, reason) in unusable.items():
        log.skip(int(body.line_numbers[row]), text, reason, row + 1 if row < count else None)
    for name, column in columns.items():
        kind = column.convention.type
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
        unit = "" if column.convention.as_fraction else column.convention.unit
        reports.append(ColumnReport(name, kind, unit or units.get(name, ""), missing, len(strays)))
    guesses = tuple(dict.fromkeys(log.guesses))
    left_out = tuple(sorted(log.left_out, key=lambda item: item.line))
    choices = dict(_notes(guesses, left_out))
    origin = Origin(
        partial(_written_lines, content, log.aside()),
        options,
        Precedent(lines.origin, {name: column.convention for name, column in columns.items()}),
        places,
        body.line_numbers[list(unusable)].tolist(),
        frozenset(name for note in choices for name in note.terms),
        {report.name: report.unit for report in reports},
    )
    table = FileTable(values, tuple(choices), origin, body.line_numbers[:count])
    return Reading(table, tuple(reports), guesses, left_out, sheets, choices)


def no_file(options: ReadOptions) -> Reading:
    """What a table that is typed in starts from."""
    origin = Origin(
        partial(Lines, [], ",", ",", False, 2), options, Precedent(",", {}), {}, (), frozenset()
    )
    return Reading(FileTable({}, (), origin, np.arange(0)), (), (), (), (), {})


def _lines(content: bytes, log: Log, *, as_shown: bool = False) -> tuple[Lines, tuple[str, ...]]:
    if not content:
        raise InputError("The file is empty.")
    if _MARKUP.match(content):
        raise InputError("This is JSON, XML or a web page, not a table. Save it as CSV or xlsx.")
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from squarely.data.reading.workbook import sheet_lines

        return sheet_lines(content, log, as_shown)
    return text_lines(content, log), ()


def _written_lines(content: bytes, log: Log) -> Lines:
    return _lines(content, log.aside(), as_shown=True)[0]


def _reason(column: ParsedColumn, stray: str) -> str:
    if (unit := column.convention.unit) and numeral(shape_of(stray)):
        return f"not in the column's unit, {quoted(unit)}"
    return UNREADABLE[column_type(column.values)]


def _blanked(values: Column, rows: list[int]) -> Column:
    # None becomes nan among numbers, and NaT among dates.
    values[rows] = None
    return values


def unreadable_note(column: str, rows: tuple[int, ...], texts: list[str], reason: str) -> Note:
    distinct = [quoted(text) for text in dict.fromkeys(texts)]
    cause = f"{'each of ' * (len(distinct) > 1)}{listed(distinct)} is {reason}"
    message = f"{quoted(column)} has no value in {named_rows(rows)}: {cause}."
    return Note("unreadable_cells", message, rows, (column,))


def _notes(
    guesses: tuple[Decision, ...], left_out: tuple[LeftOut, ...]
) -> Iterator[tuple[Note, tuple[Choice, ...]]]:
    for guess in guesses:
        if guess.notable:
            terms = (guess.column,) if guess.column else ()
            # Another sheet is other data, and no other reading.
            choices = () if guess.option == "sheet" else guess.choices
            yield Note("guess", guess.message, guess.rows, terms), choices
    groups: defaultdict[tuple[str | None, str], list[LeftOut]] = defaultdict(list)
    for item in left_out:
        if item.reason not in ("above the data", "a comment"):
            groups[item.column, item.reason].append(item)
    for (column, reason), items in groups.items():
        rows = tuple(item.row for item in items if item.row)
        if column:
            yield unreadable_note(column, rows, [item.text for item in items[:99]], reason), ()
        else:
            where = f"line{'s' * (len(items) > 1)} {listed([item.line for item in items])}"
            keeping = (
                g.choices for g in guesses if g.option == "keep_totals" and reason == SUMMARY
            )
            texts = listed([*map(quoted, dict.fromkeys(item.text for item in items[:99]))])
            message = f"Left out {where} ({reason}): {texts}."
            yield Note("skipped_lines", message, rows), next(keeping, ())
