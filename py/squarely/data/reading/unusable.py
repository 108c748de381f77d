"""Rows that turn out, once they are read, not to belong to the table."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice

import numpy as np

from squarely.data.reading.body import Body
from squarely.data.reading.columns import ParsedColumn
from squarely.data.reading.report import Log, quoted
from squarely.data.reading.summaries import Summaries
from squarely.data.table import column_type
from squarely.notes import listed, named_rows

SUMMARY = "a total or other summary"

_COMMENTED_VALUE = re.compile(r"(?:#+|//) *[-+.]?[0-9]")


def unusable_rows(
    columns: Mapping[str, ParsedColumn], places: Mapping[str, int], body: Body, log: Log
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
    if log.options.keep_totals:
        return unusable
    found = Summaries({places[name]: columns[name] for name in columns}, body, unusable)
    sure, likely = found.sure, found.likely
    if log.options.skip_likely_totals:
        sure += likely
    elif likely:
        rows, are_many = [row + 1 for row in likely], len(likely) > 1
        texts = listed([quoted(body.records[row]) for row in likely])
        message = (
            f"Kept {named_rows(rows)} as data, though {'they' if are_many else 'it'} may be "
            f"{'totals or other summaries' if are_many else SUMMARY}: {texts}."
        )
        choice = {f"Leave {'them' if are_many else 'it'} out": True}
        log.guess("skip_likely_totals", message, choice, notable=True, rows=rows)
    if sure:
        message = "Rows of totals and other summaries are left out."
        log.guess("keep_totals", message, {"Keep them": True})
    return unusable | {row: (body.records[row], SUMMARY) for row in sure}


def _not_data(columns: Mapping[str, ParsedColumn]) -> Iterator[tuple[int, str]]:
    """Rows of the right width that are commented out, or that repeat the header."""
    for first in islice(columns.values(), 1):
        yield from ((row, "commented out") for row in _commented_out(first))
    valued = [name for name in columns if column_type(columns[name].values) != "text"]
    for row in columns[valued[0]].strays if valued else ():
        if all(columns[name].strays.get(row) == name for name in valued):
            yield row, "a repeat of the header"


def _commented_out(first: ParsedColumn) -> list[int]:
    if column_type(first.values) != "text":
        return [row for row, text in first.strays.items() if _COMMENTED_VALUE.match(text)]
    # "#1" and "#ff0000" are labels, but "#b" among "a" and "b" is not.
    texts = first.values.tolist()
    levels = set(texts)
    marked = {text for text in levels if text and text[0] == "#" and text[1:].strip() in levels}
    return [row for row, text in enumerate(texts) if text in marked] if marked else []
