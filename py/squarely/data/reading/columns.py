"""From a column's text to its type and values."""

import re
from dataclasses import dataclass, replace

import numpy as np

from squarely.arrays import Column, Floats, Indices, Mask
from squarely.data.reading.cells import Cells, cells_of, shape_of
from squarely.data.reading.date_columns import (
    are_moments,
    date_convention,
    from_serial_numbers,
    moment_values,
    spellings_in,
    time_convention,
)
from squarely.data.reading.letter_case import usual_spellings
from squarely.data.reading.number_columns import (
    DecimalEvidence,
    may_be_lists,
    number_convention,
    number_values,
    report_odd_marks,
)
from squarely.data.reading.numerals import numeral
from squarely.data.reading.options import Convention
from squarely.data.reading.report import Log, quoted
from squarely.data.reading.suffixes import (
    Numerals,
    comparable_numerals,
    numerals_in,
    report_suffixes,
)
from squarely.data.reading.vocabulary import (
    is_missing_text,
    is_missing_value,
    is_no_result,
    is_scale,
    is_spreadsheet_error,
    kind_of,
)
from squarely.data.table import ColumnType

# "Sales to date" are no dates.
_DATE_NAME = re.compile(
    r"(?i:(?<![ _-]to[ _-]))"
    r"(?:(?<![a-z])(?i:date(?:time)?|fecha|yyyymmdd)(?![a-z])|Date\b|(?i:datum))"
)
_TRUTHS = {"true": 1.0, "yes": 1.0, "false": 0.0, "no": 0.0}
_REGIONS = frozenset(("EU", "EMEA", "APAC", "LATAM", "ASIA"))
_LIKELY_CODES = (-9.99, -99.0, -99.9, -99.99, -999.0, -999.9, -999.25, -9999.0, -99999.0)


@dataclass(frozen=True)
class ParsedColumn:
    """`strays` holds the text, by row index, of cells that are neither values nor missing."""

    values: Column
    convention: Convention
    strays: dict[int, str]


def guess_type(name: str, cells: Cells, log: Log) -> ColumnType:
    """Numbers, dates or times if most cells are; words like "<LOD" have no vote."""
    options = log.options.column(name)
    if given := options.type or (like.type if (like := log.like(name)) else None):
        return given
    # A glance is enough to tell names, which have too many shapes to go through.
    if len(cells.texts) > 1000:
        texts = [cells.texts[i] for i in cells.codes[:: len(cells.codes) // 200 | 1]]
        glance = ["value" if numeral(shape_of(text[:64])) else kind_of(text) for text in texts]
        if glance.count("word") > 100 + 4 * glance.count("value"):
            return "text"
    numerals, unit = comparable_numerals(cells)
    if is_scale(unit):
        numerals = [(shape, form) for shape, form in numerals_in(cells) if form.unit in ("", unit)]
    voters = sum(
        shape.count
        for shape in cells.shapes
        if not (is_missing_value(shape.pattern) or is_no_result(shape.texts[0]))
        and not set(shape.texts) <= set(options.missing)
    )
    # With no number among them, "<50" and ">=50" are classes, not failed measurements.
    initials = {shape.pattern[:1] for shape in cells.shapes}
    if not voters and initials & {"<", "≤"} and initials & {">", "≥"}:
        return "text"
    if not voters or 2 * sum(shape.count for shape, _ in numerals) > voters:
        patterns = {shape.pattern for shape, _ in numerals}
        if patterns == {"99999999"} and _DATE_NAME.search(name) and are_moments(cells, dates=True):
            return "date"
        if _DATE_NAME.search(name) and _are_serial_numbers(numerals):
            message = f"The numbers in {quoted(name)} are read as a spreadsheet's dates."
            log.guess("type", message, {"Read them as numbers": "number"}, name, notable=True)
            return "date"
        if all(map(str.isdecimal, patterns)) and any(p[:2] == "09" for p in patterns):
            message = f"{quoted(name)} has leading zeros, as codes do, so it is read as text."
            log.guess("type", message, {"Read it as numbers": "number"}, name, notable=True)
            return "text"
        return "number"
    if are_moments(cells, dates=True, voters=voters):
        return "date"
    return "time" if are_moments(cells, dates=False, voters=voters) else "text"


def parse_column(name: str, texts: list[str], evidence: DecimalEvidence, log: Log) -> ParsedColumn:
    cells, options = cells_of(texts), log.options.column(name)
    if options.missing:
        # Such cells have no say in the column's unit, marks or flags.
        cells = replace(
            cells, texts=["" if text in options.missing else text for text in cells.texts]
        )
    kind = guess_type(name, cells, log)
    is_guessed = kind == "number" and not (options.type or options.decimal or log.like(name))
    if is_guessed and may_be_lists(numerals_in(cells), evidence):
        example = next(text for text in cells.texts if "," in text)
        if evidence.usual == ".":
            message = (
                f"{quoted(name)} is read as text: the file's decimals have points, "
                f"so {quoted(example)} may be a list."
            )
            log.guess("decimal", message, {"The comma is a decimal mark": ","}, name, notable=True)
            kind = "text"
        elif any(map(str.isdecimal, cells.texts)):
            message = f"In {quoted(name)}, {quoted(example)} is read as a decimal, not as a list."
            log.guess("type", message, {"Read it as text": "text"}, name, notable=True)
    if kind == "text":
        return parse_text(name, cells, log)
    if kind == "number":
        values, convention = _numbers(name, cells, evidence, log)
    else:
        values, convention = _moments(name, cells, evidence, log, dates=kind == "date")
    strays = np.isnan(values)
    for i in np.flatnonzero(strays).tolist():
        strays[i] = is_stray(cells.texts[i], ())
    parsed = ParsedColumn(values[cells.codes], convention, _by_row(cells, strays))
    if kind == "time" and _passes_midnight(parsed.values):
        message = f"Times in {quoted(name)} seem to pass midnight, where they start again from 0."
        log.guess("type", message, {}, name, notable=True)
    return finish_numbers(name, parsed, log) if kind == "number" else parsed


def is_stray(text: str, codes: tuple[str, ...]) -> bool:
    """Whether text that is no value is worth showing, as it does not simply say "missing"."""
    return not is_missing_value(text) and text not in codes


def without_codes(values: Floats, missing: tuple[str, ...]) -> Floats:
    """Codes for missing match by value. The array is changed in place."""
    if missing:
        codes = cells_of(missing)
        plain = [
            (shape, form) for shape, form in numerals_in(codes) if not (form.unit or form.flag)
        ]
        values[np.isin(values, number_values(codes, plain, "."))] = np.nan
    return values


def finish_numbers(name: str, parsed: ParsedColumn, log: Log) -> ParsedColumn:
    """Apply the codes for missing, and report on units and likely codes."""
    options = log.options.column(name)
    values = without_codes(parsed.values, options.missing)
    lowest = float(np.fmin.reduce(values))
    if lowest in _LIKELY_CODES and not ((values > lowest) & (values < lowest / 2)).any():
        message = f"{quoted(name)} contains {lowest:g}, which often stands for a missing value."
        choice = {f"Treat {lowest:g} as missing": (*options.missing, f"{lowest:g}")}
        log.guess("missing", message, choice, name, notable=True)
    unit, like = parsed.convention.unit, log.like(name)
    if like and is_scale(like.unit) and not unit:
        message = (
            f"Unlike in the first file, the numbers in {quoted(name)} have no {quoted(like.unit)}."
        )
        log.guess("type", message, {}, name, notable=True)
    if unit == "%":
        as_fraction = log.options.percent_as_fraction
        message = f"Percentages are read so that 5% is {0.05 if as_fraction else 5}."
        other = {f"5% is {5 if as_fraction else 0.05}": not as_fraction}
        log.guess("percent_as_fraction", message, other, notable=not as_fraction)
        if as_fraction:
            return ParsedColumn(
                values / 100, replace(parsed.convention, as_fraction=True), parsed.strays
            )
    elif unit:
        message = f"{quoted(name)} is read as numbers, without the {quoted(unit)}."
        log.guess("type", message, {"Read it as text": "text"}, name)
    return parsed


def _numbers(
    name: str, cells: Cells, evidence: DecimalEvidence, log: Log
) -> tuple[Floats, Convention]:
    like = log.like(name)
    numerals, unit = comparable_numerals(cells, like)
    convention = number_convention(name, numerals, unit, evidence, log)
    if not numerals:
        return np.array([_TRUTHS.get(text.lower(), np.nan) for text in cells.texts]), convention
    report_suffixes(name, cells, numerals, unit, log)
    report_odd_marks(name, cells, numerals, evidence, log)
    return number_values(cells, numerals, convention.decimal), convention


def _moments(
    name: str, cells: Cells, evidence: DecimalEvidence, log: Log, *, dates: bool
) -> tuple[Column, Convention]:
    spellings = spellings_in(cells, dates=dates)
    # Unless the user says so, "2030" beside a first file's dates is no count of days.
    counted = log.options.column(name).type or _are_serial_numbers(numerals_in(cells))
    if dates and not spellings and counted:
        return from_serial_numbers(_numbers(name, cells, evidence, log)[0]), Convention("date")
    convention = (date_convention if dates else time_convention)(name, cells, spellings, log)
    return moment_values(cells, spellings, convention), convention


def _passes_midnight(times: Column) -> bool:
    """Whether times run forwards, as in a log, but for falls of more than half a day."""
    hours = np.diff(times[~np.isnat(times)]) / np.timedelta64(1, "h")
    return bool((hours < 0).any() and (hours[hours < 0] < -12).all())


def _are_serial_numbers(numerals: Numerals) -> bool:
    """Days since 1899, between the years 1954 and 2064."""
    texts = [text for shape, _ in numerals for text in shape.texts]
    return bool(texts) and all(
        re.fullmatch(r"[2-5]\d{4}(?:[.,]\d{4,}|[.,]\d\d?)?", t) for t in texts
    )


def parse_text(name: str, cells: Cells, log: Log) -> ParsedColumn:
    options = log.options.column(name)
    texts = cells.texts
    absent = set(filter(is_missing_text, texts)) - set(options.not_missing) | {"", *options.missing}
    if "NA" in absent and "NA" not in options.missing and _REGIONS.intersection(texts):
        absent.remove("NA")
        message = f'In {quoted(name)}, "NA" stands among regions, so it is read as one.'
        log.guess("missing", message, {"It means missing": (*options.missing, "NA")}, name)
    elif codes := sorted(absent - {"", *options.missing}):
        message = f"In {quoted(name)}, {' and '.join(map(quoted, codes))} is read as missing."
        choice = {"It is a category": (*options.not_missing, *codes)}
        log.guess("not_missing", message, choice, name)
    errors = set(filter(is_spreadsheet_error, texts))
    absent |= errors
    meanings = usual_spellings(name, cells, absent, log) | dict.fromkeys(absent)
    values = np.array([meanings.get(text, text) for text in texts], dtype=object)
    strays = _by_row(cells, np.array([text in errors for text in texts])) if errors else {}
    return ParsedColumn(values[cells.codes], Convention("text"), strays)


def _by_row(cells: Cells, chosen: Mask) -> dict[int, str]:
    rows: Indices = np.flatnonzero(chosen[cells.codes])
    texts = [cells.texts[code] for code in cells.codes[rows].tolist()]
    return dict(zip(rows.tolist(), texts, strict=True))
