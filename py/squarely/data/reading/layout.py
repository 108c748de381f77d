"""Where the table lies among a file's lines: below titles and comments, above footnotes."""

from dataclasses import dataclass
from itertools import islice

from squarely.data.reading.lines import Lines
from squarely.data.reading.name_row import find_names
from squarely.data.reading.report import Log
from squarely.data.reading.rows import Profile, Row, profile_of, read_rows
from squarely.errors import InputError

_MOST_BELOW = 200


@dataclass(frozen=True)
class Layout:
    """The data are `records[start:stop]`. `header` is empty where the file has none."""

    header: list[str]
    units: list[str]
    width: int
    start: int
    stop: int


def find_layout(lines: Lines, log: Log) -> Layout:
    options = log.options
    stop = min(options.last_line or len(lines.records), len(lines.records))
    top = options.first_line - 1 if options.first_line else options.header_line or 0
    profile = profile_of(lines, min(top, stop), stop)
    if options.header_line:
        header = next(read_rows(lines, range(options.header_line - 1, stop)), None)
        if header is None or header.index != options.header_line - 1:
            raise InputError(f"Line {options.header_line} holds no names.", field="header_line")
        start = header.index + 1
    elif options.header_line == 0:
        rows = (row for row in read_rows(lines, range(stop)) if not row.is_comment)
        header, start = None, next((r.index for r in rows if len(r.cells) == profile.width), 0)
    else:
        header, start = find_names(lines, profile, stop, log)
        _report_header(lines, header, start, log)
    units: list[str] = []
    if options.first_line:
        start = max(options.first_line - 1, header.index + 1 if header else 0)
    elif header:
        units, start = _below_header(lines, profile, header, stop, log)
    if options.last_line is None:
        stop = _above_footnotes(lines, profile, start, stop, log)
    for row in read_rows(lines, range(min(start, stop))):
        if header is None or row.index != header.index:
            reason = "values above the table" if profile.is_data(row) else "above the data"
            log.skip(row.index + 1, lines.records[row.index], reason)
    for row in islice(read_rows(lines, range(stop, len(lines.records))), _MOST_BELOW):
        log.skip(row.index + 1, lines.records[row.index].rstrip(lines.separator), "below the data")
    return Layout(header.cells if header else [], units, profile.width, start, stop)


def _report_header(lines: Lines, header: Row | None, start: int, log: Log) -> None:
    index = header.index if header else start
    near = read_rows(lines, range(max(0, index - 3), min(index + 3, len(lines.records))))
    others = {f"Line {row.index + 1}": row.index + 1 for row in near}
    if header:
        log.guess("header_line", f"Line {index + 1} holds the names.", {**others, "No header": 0})
    else:
        message = "The file has no header, so its columns are named V1, V2 and so on."
        log.guess("header_line", message, others, notable=True)


def _below_header(
    lines: Lines, profile: Profile, header: Row, stop: int, log: Log
) -> tuple[list[str], int]:
    """Pass over rows of units and rules, which have words where the data have values."""
    units: list[str] = []
    first = start = header.index + 1
    for row in islice(read_rows(lines, range(start, stop)), 3):
        has_words = profile.count(row, "word") > 0 and not profile.count(row, "value")
        # "Ann,absent" is data, but no row has words for every one of several values.
        is_words = has_words and profile.count(row, "word") >= min(2, row.filled)
        is_units = row.is_units and (has_words or any(c[:1] in "([" for c in row.cells if c))
        words = {row.cells[j] for j in profile.valued if j < len(row.cells)}
        # "North,tbd,tbd" is a row whose values are still to come.
        is_pending = profile.has_usual_label(row) or len(words) == 1 < len(profile.valued)
        if (
            log.numbering > 1
            and (is_pending or log.precedent)
            and not (row.describes(header) or row.is_markup)
        ):
            is_words = False
        if not (row.is_rule or is_words or is_units):
            break
        if row.is_units:
            units = [cell.strip("()[]-") for cell in row.cells]
        start = row.index + 1
    if start > first:
        message = f"Line {start} describes the columns, and is not read as data."
        log.guess("first_line", message, {"Read it as data": first + 1})
    return units, start


def _above_footnotes(lines: Lines, profile: Profile, start: int, stop: int, log: Log) -> int:
    end, adjoining = stop, []
    for row in islice(read_rows(lines, range(stop - 1, start, -1)), _MOST_BELOW):
        is_sparse = len(row.cells) != profile.width or row.filled == 1 < profile.filled
        has_values = profile.count(row, "value", "absent") > 0 if profile.valued else not is_sparse
        is_fence = row.cells[0].startswith("```")
        if not (row.is_comment or is_fence) and (has_values or not is_sparse):
            break
        # "Essen," right below the data is a row without its values.
        is_row = profile.has_usual_label(row) or (log.precedent and len(row.cells) == profile.width)
        if log.numbering > 1 and is_row and not row.is_comment:
            adjoining.append(row)
        end = row.index
    for row in reversed(adjoining):
        if row.index != end or not lines.records[end - 1].strip(lines.separator + " "):
            break
        end = next((r.index for r in read_rows(lines, range(end + 1, stop))), stop)
    if end < stop:
        message = f"The data end before line {end + 1}; what follows is taken for footnotes."
        log.guess("last_line", message, {"Read to the end": stop})
    return end
