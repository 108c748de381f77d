"""Rows that turn out, once they are read, not to belong to the table."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice

import numpy as np

from squarely.data.reading.body import Body
from squarely.data.reading.columns import Parsed
from squarely.data.reading.report import Log
from squarely.data.reading.totals import summary_rows
from squarely.data.reading.vocabulary import kind_of
from squarely.data.table import column_type

_COMMENTED_VALUE = re.compile(r"(?:#+|//) *[-+.]?[0-9]")


def check_single_table(columns: Mapping[str, Parsed], body: Body, log: Log) -> None:
    """New names below a blank line start another table, whose values must not join this one."""
    valued = [name for name in columns if column_type(columns[name].values) != "text"]
    if not valued or log.options.last_line:
        return
    lines = body.line_numbers
    for row in columns[valued[0]].strays:
        words = [columns[name].strays.get(row, "") for name in valued]
        if row < 2 or row == len(lines) - 1 or words == valued or len(set(words)) < len(words):
            continue
        # A title may stand between the blank line and the names.
        ends = [int(lines[k - 1]) for k in (row - 1, row) if lines[k] > lines[k - 1] + 1]
        if ends and all(kind_of(word) == "word" for word in words):
            question = f"A second table seems to start on line {lines[row]}."
            choices = {"Read the first table": ends[0], "Read both as one": int(lines[-1])}
            raise log.ambiguity("last_line", question, choices)


def unusable_rows(
    columns: Mapping[str, Parsed], body: Body, log: Log
) -> dict[int, tuple[str, str]]:
    """The text of each row that is left out whole, and the reason, by row index."""
    rows = np.searchsorted(body.line_numbers, list(body.rejected)).tolist()
    unusable = dict(zip(rows, body.rejected.values(), strict=True))
    if not body.rules.pad_short and any(
        len(body.lines.fields(text)) < body.rules.width for text, _ in unusable.values()
    ):
        message = "Rows with too few fields are left out, as their values may have shifted."
        log.guess("pad_short_rows", message, {"They lack only their last fields": True})
    unusable |= {row: (body.records[row], reason) for row, reason in _not_data(columns)}
    if not log.options.keep_totals and (totals := summary_rows(columns, len(body.records))):
        unusable |= {row: (body.records[row], "a total or other summary") for row in totals}
        message = "Rows of totals and other summaries are left out."
        log.guess("keep_totals", message, {"Keep them": True})
    return unusable


def _not_data(columns: Mapping[str, Parsed]) -> Iterator[tuple[int, str]]:
    """Rows of the right width that are commented out, or that repeat the header."""
    for first in islice(columns.values(), 1):
        yield from ((row, "commented out") for row in _commented_out(first))
    valued = [name for name in columns if column_type(columns[name].values) != "text"]
    for row in columns[valued[0]].strays if valued else ():
        if all(columns[name].strays.get(row) == name for name in valued):
            yield row, "a repeat of the header"


def _commented_out(first: Parsed) -> list[int]:
    if column_type(first.values) != "text":
        return [row for row, text in first.strays.items() if _COMMENTED_VALUE.match(text)]
    # "#1" and "#ff0000" are labels, but "#b" among "a" and "b" is not.
    texts = first.values.tolist()
    levels = set(texts)
    marked = {text for text in levels if text and text[0] == "#" and text[1:].strip() in levels}
    return [row for row, text in enumerate(texts) if text in marked] if marked else []
