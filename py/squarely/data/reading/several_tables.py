"""A file that holds several tables, whose values must not run together."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice

import numpy as np

from squarely.data.reading.body import Body
from squarely.data.reading.columns import ParsedColumn
from squarely.data.reading.layout import Layout
from squarely.data.reading.lines import Lines
from squarely.data.reading.report import AmbiguityError, Choice, Log, quoted
from squarely.data.reading.rows import Row, read_rows

_MOST_SUSPECTS = 200
_MOST_OFFERED = 30


def check_single_table(
    columns: Mapping[str, ParsedColumn], body: Body, layout: Layout, log: Log
) -> None:
    lines = body.lines
    if log.options.last_line:
        return
    found = (_heading(lines, index, layout) for index in _suspects(columns, body))
    headers = sorted({row.index: row for row in found if row}.values(), key=lambda row: row.index)
    # A row of words in the midst of the data is a header only if it starts as another does.
    corners = Counter([*layout.header[:1], *(row.cells[0] for row in headers)])
    headers = [row for row in headers if corners[row.cells[0]] > 1 or _is_set_apart(lines, row)]
    if not headers or _are_page_breaks(lines, headers, layout):
        return
    ends = [_end_above(lines, header) for header in headers] + [layout.stop]
    choices = [Choice("Read the first table", replace(log.options, last_line=ends[0]))]
    for header, end in islice(zip(headers, ends[1:], strict=True), _MOST_OFFERED):
        title = " ".join((_title(lines, header) or header).cells)
        options = replace(log.options, header_line=header.index + 1, first_line=None, last_line=end)
        choices.append(Choice(f"Line {header.index + 1}: {quoted(title)}", options))
    choices.append(Choice("Read all as one", replace(log.options, last_line=layout.stop)))
    more = f", and {len(headers) - 1} more below it" if len(headers) > 1 else ""
    question = f"A second table seems to start on line {headers[0].index + 1}{more}."
    if log.numbering > 1:
        raise AmbiguityError(question, "last_line", (ends[0], layout.stop), tuple(choices))
    # A saved analysis must open, so the question becomes a note.
    log.guess("last_line", question, {choices[0].label: ends[0]}, notable=True)


def _suspects(columns: Mapping[str, ParsedColumn], body: Body) -> list[int]:
    """The lines at which the rows stop being regular. A clean file has none, and costs nothing."""
    numbers = body.line_numbers
    rows = [row for column in columns.values() for row in islice(column.strays, _MOST_SUSPECTS)]
    # The numbers of a plate's columns pass for values.
    plate = [
        c.values[:2000] for c in islice(columns.values(), 1, 4) if c.convention.type == "number"
    ]
    if len(plate) == 3:
        rows += np.flatnonzero((np.transpose(plate) == (1, 2, 3)).all(axis=1)).tolist()
    if numbers[-1] - numbers[0] >= len(numbers):
        steps = np.diff(numbers)
        rows += (np.flatnonzero(steps > steps.min())[:_MOST_SUSPECTS] + 1).tolist()
    return sorted({*(numbers[rows] - 1).tolist(), *(n - 1 for n in body.rejected)})[:_MOST_SUSPECTS]


def _heading(lines: Lines, index: int, layout: Layout) -> Row | None:
    """The row of names, at this line or below its title, that opens another table."""
    rows = list(islice(read_rows(lines, range(index, layout.stop)), 6))
    while len(rows) > 2 and (rows[0].filled == 1 < rows[1].filled or rows[1].is_counted):
        rows.pop(0)
    if len(rows) < 2 or rows[0].index <= layout.start + 1:
        return None
    header, *below = rows
    first = next((row for row in below[:2] if "value" in row.kinds), None)
    # A plate's rows have a label at one end or at both.
    if first is None or abs(first.filled - header.filled) > 1 + header.is_counted:
        return None
    names = [c for c, kind in zip(header.cells, first.kinds, strict=False) if c and kind == "value"]
    is_worded = "value" not in header.kinds and "absent" not in header.kinds
    return (
        header if header.is_counted or (is_worded and 0 < len(set(names)) == len(names)) else None
    )


def _row_above(lines: Lines, row: Row) -> Row | None:
    return next(read_rows(lines, range(row.index - 1, -1, -1)), None)


def _title(lines: Lines, header: Row) -> Row | None:
    above = _row_above(lines, header)
    if above is None or above.filled > 2:
        return None
    is_short = above.filled < header.filled and above.kinds[0] != "value"
    before = _row_above(lines, above)
    is_apart = before is None or before.index < above.index - 1
    return (
        above if is_short or (is_apart and ("word" in above.kinds or above.filled == 1)) else None
    )


def _is_set_apart(lines: Lines, header: Row) -> bool:
    above = _row_above(lines, header)
    return above is None or above.index < header.index - 1 or _title(lines, header) is not None


def _end_above(lines: Lines, header: Row) -> int:
    last = _row_above(lines, _title(lines, header) or header)
    return last.index + 1 if last else 1


def _are_page_breaks(lines: Lines, headers: list[Row], layout: Layout) -> bool:
    """The same names again, with no title of their own, above rows that do not start afresh."""
    names = list(filter(None, layout.header))
    if any([*filter(None, h.cells)] != names or h.is_counted or _title(lines, h) for h in headers):
        return False
    starts = [layout.start, *(header.index + 1 for header in headers)]
    labels = {next(read_rows(lines, range(start, layout.stop))).cells[0] for start in starts}
    return len(labels) > 1 or len(headers) == 1 or not _is_set_apart(lines, headers[0])
