"""From the data rows to typed columns: plain numbers by the fast road, the rest cell by cell."""

import re
from collections import Counter
from collections.abc import Collection

import numpy as np

from squarely.arrays import Floats
from squarely.data.reading.body import Body, WidthRules
from squarely.data.reading.cells import Cells, cells_of
from squarely.data.reading.columns import (
    ParsedColumn,
    finish_numbers,
    guess_type,
    is_stray,
    parse_column,
)
from squarely.data.reading.layout import Layout
from squarely.data.reading.limits import check_rows
from squarely.data.reading.lines import Lines, spread
from squarely.data.reading.number_columns import DecimalEvidence, number_convention
from squarely.data.reading.options import DecimalMark
from squarely.data.reading.report import AmbiguityError, Log
from squarely.data.reading.suffixes import numerals_in
from squarely.data.reading.vocabulary import is_missing_value
from squarely.errors import InputError

_SAMPLE_CELLS = 600
_PLAIN = re.compile(r"[-+]?[09]*[.,]?[09]*(?:[eE][-+]?[09]+)?")


def parse_rows(
    lines: Lines, layout: Layout, names: list[str], log: Log
) -> tuple[dict[str, ParsedColumn], Body, DecimalEvidence]:
    records = lines.records[layout.start : layout.stop]
    line_numbers = np.arange(layout.start, layout.start + len(records)) + 1
    if not all(records):
        line_numbers = line_numbers[np.fromiter(map(bool, records), bool, len(records))]
        records = list(filter(None, records))
    check_rows(len(records))
    count = max(20, _SAMPLE_CELLS // len(names))
    sample = [lines.fields(record) for record in spread(records, count, 0, len(records))]
    regular = [row for row in sample if len(row) == len(names)]
    samples = [cells_of([row[j] for row in regular]) for j in range(len(names))]
    types = [guess_type(*pair, log.aside()) for pair in zip(names, samples, strict=True)]
    numeric = {j: samples[j] for j, kind in enumerate(types) if kind == "number"}
    evidence = DecimalEvidence.of(lines.origin, map(numerals_in, numeric.values()))

    rules = _rules(lines, sample, samples[-1], len(names), types[-1] == "text", log)
    body = Body(lines, rules, records, line_numbers, log)
    numbers = _plain_numbers(body, names, numeric, evidence)
    if not body.records:
        raise InputError("The file has a header but no rows of data.")
    columns = {}
    for j, values in numbers.items():
        convention = number_convention(names[j], numerals_in(samples[j]), "", evidence, log)
        codes = log.options.column(names[j]).missing
        strays = {row: text for row, text in body.words[j].items() if is_stray(text, codes)}
        columns[j] = finish_numbers(names[j], ParsedColumn(values, convention, strays), log)
    rest = [j for j in range(len(names)) if j not in numbers]
    for j, texts in zip(rest, body.texts(rest), strict=True):
        columns[j] = parse_column(names[j], texts, evidence, log)
    return {name: columns[j] for j, name in enumerate(names)}, body, evidence


def parse_without(
    rows: Collection[int], name: str, place: int, body: Body, evidence: DecimalEvidence
) -> ParsedColumn:
    """A column once more, now that these rows are known to have no say in its type."""
    log = body.log
    log.guesses[:] = [guess for guess in log.guesses if guess.column != name]
    (texts,) = body.texts([place])
    return parse_column(name, ["" if i in rows else t for i, t in enumerate(texts)], evidence, log)


def _rules(
    lines: Lines, sample: list[list[str]], last: Cells, width: int, ends_in_text: bool, log: Log
) -> WidthRules:
    pad = log.options.pad_short_rows
    short = sum(len(row) < width for row in sample)
    if pad is None:
        # Some programs drop empty cells at the end of a row. But where only numbers follow, a
        # lost cell in the middle would shift them unseen; and between spaces any gap is lost.
        is_habit = short > 1 and 4 * short > len(sample)
        ends_empty = last.texts == [""]
        pad = (ends_in_text or ends_empty or is_habit) and " " not in lines.origin
        if short and pad:
            message = "Rows with too few fields are taken to lack their last ones."
            log.guess("pad_short_rows", message, {"Leave them out": False}, notable=not ends_empty)
    return WidthRules(width, pad, trim_long="" not in last.texts or last.texts == [""])


def _plain_numbers(
    body: Body, names: list[str], samples: dict[int, Cells], evidence: DecimalEvidence
) -> dict[int, Floats]:
    marks = {j: _plain_mark(names[j], cells, evidence, body.log) for j, cells in samples.items()}
    votes = Counter(marks.values())
    mark: DecimalMark = "," if votes[","] > votes["."] and body.lines.separator != "," else "."
    columns = [j for j in marks if marks[j] in (mark, "")]
    gaps = {text for j in columns for text in samples[j].texts if is_missing_value(text)}
    numbers = body.plain_numbers(columns, mark, gaps | {""})
    # The sample of a column of whole numbers says nothing of a "1.200" further down.
    return {
        j: values
        for j, values in numbers.items()
        if not np.isinf(values).any() and (marks[j] or not (np.floor(values) < values).any())
    }


def _plain_mark(name: str, sample: Cells, evidence: DecimalEvidence, log: Log) -> str | None:
    """The decimal mark of a column that looks plain; "" for whole numbers; else None."""
    patterns = [shape.pattern for shape, _ in numerals_in(sample)]
    if not patterns or not all(map(_PLAIN.fullmatch, patterns)):
        return None
    written = {mark for mark in ".," if any(mark in pattern for pattern in patterns)}
    try:
        mark = number_convention(name, numerals_in(sample), "", evidence, log.aside()).decimal
    except AmbiguityError:
        return None
    # A mark that is not the file's usual one needs a closer look.
    return (
        ""
        if not written
        else mark
        if written == {mark} and evidence.usual in (mark, None)
        else None
    )
