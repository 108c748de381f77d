"""Cells that are typed into a table, read by the rules for a file's."""

import re
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

import numpy as np

from squarely.arrays import Column, Floats
from squarely.data.reading.cells import Cells
from squarely.data.reading.columns import guess_type, is_stray, parse_text, without_codes
from squarely.data.reading.date_columns import (
    date_convention,
    moment_values,
    spellings_in,
    time_convention,
)
from squarely.data.reading.letter_case import is_word
from squarely.data.reading.number_columns import DecimalEvidence, number_convention, proven_marks
from squarely.data.reading.options import Convention, DecimalMark
from squarely.data.reading.report import AmbiguityError, Log
from squarely.data.reading.suffixes import comparable_numerals, numerals_in
from squarely.data.reading.typed_values import numeral_values, typed_value
from squarely.data.reading.vocabulary import is_missing_value, is_no_result
from squarely.data.table import ColumnType
from squarely.errors import InputError

_MOST_LEVELS = 1000


def typed_convention(name: str, cells: Cells, usual: DecimalMark | None, log: Log) -> Convention:
    """For a column that is in no file. `usual` is the decimal mark of the table's other columns.

    Where a file would raise a question, the convention stays open and the cells concerned unread.
    """
    kind, options = _type(name, cells, log), log.options.column(name)
    try:
        if kind in ("date", "time"):
            find = date_convention if kind == "date" else time_convention
            return find(name, cells, spellings_in(cells, dates=kind == "date"), log)
        if kind == "text":
            return Convention(kind)
        numerals, unit = comparable_numerals(cells)
        has_commas = any("," in form.digits for _, form in numerals)
        proven = proven_marks(numerals)
        evidence = DecimalEvidence(";" if has_commas else ",", Counter([usual] if usual else []))
        # Beside "1.5", a typed "1,419" is more likely the other key than a thousand and more.
        quiet = log.aside() if proven or usual else log
        convention = number_convention(name, numerals, unit, evidence, quiet)
    except AmbiguityError as error:
        log.guess(str(error.field), error.question, {}, name, notable=True)
        log.guesses[-1] = replace(log.guesses[-1], choices=error.choices)
        return Convention(kind, unit if kind == "number" else "")
    other = "," if convention.decimal == "." else "."
    grouped = any(other in f.digits and f.marks == (convention.decimal,) for _, f in numerals)
    return replace(
        convention,
        grouped=grouped or (convention.grouped and bool(options.decimal)),
        as_fraction=unit == "%" and log.options.percent_as_fraction,
    )


def _type(name: str, cells: Cells, log: Log) -> ColumnType:
    """A slip in one of the first two cells must not turn a column of numbers into text."""
    kind = guess_type(name, cells, log.aside())
    if log.options.column(name).type:
        return kind
    numerals = comparable_numerals(cells)[0]
    if kind != "text":
        # A count of days is a spreadsheet's way with dates, not a person's.
        return kind if spellings_in(cells, dates=kind == "date") else "number"
    said = (
        s for s in cells.shapes if not (is_missing_value(s.pattern) or is_no_result(s.texts[0]))
    )
    words = sum(shape.count for shape in said if not re.fullmatch(r"[-+09.,]+", shape.pattern))
    return "number" if words <= sum(shape.count for shape, _ in numerals) else "text"


def typed_values(
    name: str, cells: Cells, convention: Convention, log: Log, levels: Collection[str] = ()
) -> tuple[Column, list[int]]:
    """A value for each cell, and the places of those that cannot be read.

    `levels` are the texts that the column has already, whose spelling the new ones follow.
    """
    if convention.type == "text":
        return _texts(name, cells, log, levels)
    codes = log.options.column(name).missing
    if convention.type == "number":
        values = without_codes(_numbers(cells, convention), codes)
        known = ~np.isnan(_numbers(cells, convention)) if codes else ~np.isnan(values)
    else:
        spellings = spellings_in(cells, dates=convention.type == "date")
        settled = [pair for pair in spellings if convention.date_order or not pair[1].orders]
        values = moment_values(cells, settled, convention)
        known = ~np.isnat(values)
    values[[text in codes for text in cells.texts]] = None
    strays = np.zeros(len(values), dtype=bool)
    strays[~known] = [is_stray(cells.texts[i], codes) for i in np.flatnonzero(~known).tolist()]
    return values[cells.codes], np.flatnonzero(strays[cells.codes]).tolist()


def why_unread(text: str, convention: Convention) -> str:
    if convention.type == "text":
        return "This is a spreadsheet's error."
    try:
        typed_value(text, convention)
    except InputError as error:
        return error.message
    return f"This is not a {convention.type} like the others in this column."


def _numbers(cells: Cells, convention: Convention) -> Floats:
    values = np.full(len(cells.texts), np.nan)
    for shape, form in numerals_in(cells):
        with suppress(InputError):
            values[shape.members] = numeral_values(shape.texts, form, convention)
    return np.where(np.isinf(values), np.nan, values)


def _texts(name: str, cells: Cells, log: Log, levels: Collection[str]) -> tuple[Column, list[int]]:
    parsed = parse_text(name, cells, log)
    values = parsed.values
    folds = not log.options.keep_case and len(levels) <= _MOST_LEVELS
    usual = {level.lower(): level for level in levels if is_word(level)} if folds else {}
    for place, code in enumerate(cells.codes.tolist() if levels else ()):
        if (text := cells.texts[code]) in levels:
            values[place] = text
        elif values[place] and is_word(text):
            values[place] = usual.get(text.lower(), values[place])
    return values, list(parsed.strays)


def usual_mark(columns: Collection[Cells]) -> DecimalMark | None:
    return DecimalEvidence.of(";", map(numerals_in, columns)).usual
