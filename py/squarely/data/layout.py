"""Where the table lies among a file's lines: below titles and comments, above footnotes."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, pairwise

from squarely.data.cells import clean
from squarely.data.limits import check_columns
from squarely.data.lines import Lines, spread
from squarely.data.report import Log
from squarely.data.vocabulary import Kind, kind_of
from squarely.errors import InputError

_MOST_ABOVE = 5000
_MOST_BELOW = 200
_UNIT = re.compile(
    r"[(\[].*[)\]]|[-%‰$€£°]|°[CF]|deg ?[CF]?|(?:[kcmµμun]?(?:m|g|s|l|L|V|A|N|W|J|M|Pa|Hz|mol)"
    r"|K|h|min|sec|yr|days|years|pp[mb]|AU|a\.u\.|units?|USD|EUR)[23²³]?(?:/\w{1,4})*"
)


@dataclass(frozen=True)
class Row:
    index: int
    cells: list[str]
    kinds: list[Kind]
    is_comment: bool

    @property
    def filled(self) -> int:
        return len(self.kinds) - self.kinds.count("empty")


@dataclass(frozen=True)
class Profile:
    """A typical data row: its width, and which of its cells are numbers or dates, or filled."""

    width: int
    valued: list[int]
    filled: int

    def count(self, row: Row, *kinds: Kind) -> int:
        return sum(row.kinds[j] in kinds for j in self.valued if j < len(row.kinds))

    def is_data(self, row: Row) -> bool:
        """Whether the row is beyond doubt. Rows with gaps and stray words are data too."""
        if row.is_comment or len(row.cells) < self.width or any(row.cells[self.width + 1 :]):
            return False
        if not self.valued:
            return 2 * row.filled > self.filled
        values = self.count(row, "value")
        return 2 * row.filled > self.filled and values > 0 and not self.count(row, "word")

    def could_name(self, row: Row) -> bool:
        if len(row.cells) < self.width - 1 or 2 * row.filled < self.filled:
            return False
        words = row.kinds.count("word")
        if row.filled == 1 < self.filled:
            # A lone word is a title, unless it heads the values beside a column of labels.
            return self.filled == 2 and row.kinds[0] == "empty" and words == 1
        # R's header lacks a name for the labels, so its names lie one place to the left.
        return words > 0 and (len(row.cells) < self.width or self.count(row, "word") > 0)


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
    profile = _profile(lines, min(top, stop), stop)
    if options.header_line:
        header = next(_rows(lines, range(options.header_line - 1, stop)), None)
        if header is None or header.index != options.header_line - 1:
            raise InputError(f"Line {options.header_line} holds no names.", field="header_line")
        start = header.index + 1
    elif options.header_line == 0:
        rows = (row for row in _rows(lines, range(stop)) if not row.is_comment)
        header, start = None, next((r.index for r in rows if len(r.cells) == profile.width), 0)
    else:
        header, start = _find_header(lines, profile, stop)
        _report_header(lines, header, start, log)
    units: list[str] = []
    if options.first_line:
        start = max(options.first_line - 1, header.index + 1 if header else 0)
    elif header:
        units, start = _below_header(lines, profile, start, stop, log)
    if options.last_line is None:
        stop = _above_footnotes(lines, profile, start, stop, log)
    for row in _rows(lines, range(min(start, stop))):
        if header is None or row.index != header.index:
            log.skip(row.index + 1, lines.records[row.index], "above the data")
    for row in islice(_rows(lines, range(stop, len(lines.records))), _MOST_BELOW):
        log.skip(row.index + 1, lines.records[row.index], "below the data")
    return Layout(header.cells if header else [], units, profile.width, start, stop)


def _row(lines: Lines, record: str, index: int = 0) -> Row:
    fields = lines.fields(record)
    check_columns(len(fields))
    cells = [clean(field) for field in fields]
    kinds = [kind_of(cell) for cell in cells]
    # "#1" and "#N/A" may open a row of data.
    is_comment = lines.is_comment(record) and 2 * kinds.count("value") < max(1, len(kinds) - 1)
    return Row(index, cells, kinds, is_comment)


def _rows(lines: Lines, indices: range) -> Iterator[Row]:
    rows = (_row(lines, lines.records[i], i) for i in indices if lines.records[i])
    return (row for row in rows if row.filled)


def _profile(lines: Lines, start: int, stop: int) -> Profile:
    records = lines.records[start:stop]
    rows = [_row(lines, record) for record in dict.fromkeys(spread(records, 30) + records[-3:])]
    rows = [row for row in rows if row.filled and not row.is_comment]
    rows = rows or list(islice(_rows(lines, range(start, stop)), 40))
    if not rows:
        raise InputError("The file has no rows of data." if start else "The file is empty.")
    votes: Counter[int] = Counter()
    for row in rows:
        votes[len(row.cells)] += 1 + 50 * min(2, row.kinds.count("value"))
    width = max(votes, key=lambda width: (votes[width], width == len(rows[0].cells)))
    rows = [row for row in rows if len(row.cells) == width]
    # Titles and headers hold no values, and have no say in what a column holds.
    rows = [row for row in rows if "value" in row.kinds] or rows
    columns = [Counter(kinds) for kinds in zip(*(row.kinds for row in rows), strict=True)]
    valued = [j for j, kinds in enumerate(columns) if kinds["value"] > kinds["word"]]
    return Profile(width, valued, sum(2 * kinds["empty"] <= len(rows) for kinds in columns))


def _find_header(lines: Lines, profile: Profile, stop: int) -> tuple[Row | None, int]:
    """The row of names, if there is one, and the index at which the data may start."""
    above: list[Row] = []
    rows = _rows(lines, range(min(stop, _MOST_ABOVE)))
    for row in rows:
        if profile.is_data(row):
            first = row
            break
        above.append(row)
    else:
        opening = next((row for row in above if not row.is_comment), None)
        return (opening, opening.index + 1) if opening else (None, 0)
    if not profile.valued or _is_row_of_years(first):
        return first, first.index + 1
    header = _best_names(above, profile, lines)
    header = _header_after_details(lines, profile, first, header, stop) or header
    if header:
        return header, header.index + 1
    while above and len(above[-1].cells) == profile.width and _is_ragged_data(above[-1], profile):
        first = above.pop()
    return None, first.index


def _is_ragged_data(row: Row, profile: Profile) -> bool:
    return not row.is_comment and profile.count(row, "value", "absent") > 0


def _best_names(above: list[Row], profile: Profile, lines: Lines) -> Row | None:
    rows = [row for row in above if not row.is_comment]
    # The names lie just above the first values, however long the preamble.
    end = len(rows)
    while end and _is_ragged_data(rows[end - 1], profile):
        end -= 1
    candidates = [row for row in rows[max(0, end - 4) : end + 1] if profile.could_name(row)]
    if " " in lines.origin:
        if rows and rows[-1].cells[0].endswith(":") and len(rows[-1].cells) > profile.width:
            return _commented_names(above, profile, lines)
        # Cut at its spaces, any sentence is a row of words.
        candidates = [row for row in candidates if len(row.cells) <= profile.width]
    if not candidates:
        return _commented_names(above, profile, lines)
    candidates = [row for row in candidates if not _is_units(row)] or candidates

    def merit(row: Row) -> tuple[int, bool, int]:
        names = {c for c, kind in zip(row.cells, row.kinds, strict=True) if kind != "value"}
        labels = row.cells[0].endswith(":")
        return (
            min(len(names - {""}), profile.filled),
            not labels,
            -abs(len(row.cells) - profile.width),
        )

    best = candidates[0]
    for row in candidates[1:]:
        # Words right below the names describe them, but pairs of words above are export details.
        describes = profile.width > 2 and row.index == best.index + 1
        if merit(row) > merit(best) or (merit(row) == merit(best) and not describes):
            best = row
    # "0.5,n.d" or "3,about 7" on the first line is data with a stray word.
    is_data = any(
        "." in c and kind == "value" for c, kind in zip(best.cells, best.kinds, strict=True)
    )
    return None if is_data and best.kinds[0] == "value" else best


def _commented_names(above: list[Row], profile: Profile, lines: Lines) -> Row | None:
    """Names written as the last comment, "# x y", as numpy and gnuplot have them."""
    if not above:
        return None
    # "% fat" and "# of cars" are names.
    marker = r"^(?:[#%/]+|\w+:)\s*" if " " in lines.origin else r"^(?:#+(?! of )|//)\s*"
    record = re.sub(marker, "", lines.records[above[-1].index])
    if lines.origin == " ":
        record = "\t".join(record.split())
    row = _row(lines, record, above[-1].index)
    return row if len(row.cells) == profile.width and profile.could_name(row) else None


def _header_after_details(
    lines: Lines, profile: Profile, first: Row, header: Row | None, stop: int
) -> Row | None:
    """Export details such as "Samples,12" look like data, but the true header follows them."""
    rows = list(islice(_rows(lines, range(first.index, stop)), 30 if profile.width <= 4 else 3))
    for count, (before, row) in enumerate(pairwise(rows[:-1]), 1):
        if profile.could_name(row) and profile.count(row, "word") == len(profile.valued):
            set_apart = row.index > before.index + 1
            longer = stop - row.index > count
            is_new = header is None or (set_apart and row.cells != header.cells)
            return row if is_new and longer and len(set(row.cells)) == len(row.cells) else None
    return None


def _is_row_of_years(row: Row) -> bool:
    years = [int(cell) for cell in row.cells[1:] if re.fullmatch(r"(?:19|20)[0-9]{2}", cell)]
    if row.kinds[0] == "value" or len(years) < max(2, row.filled - 1):
        return False
    steps = {later - year for year, later in pairwise(years)}
    return steps in ({1}, {-1}, {5}, {10})


def _is_units(row: Row) -> bool:
    return 2 * sum(bool(_UNIT.fullmatch(cell)) for cell in row.cells) > row.filled


def _report_header(lines: Lines, header: Row | None, start: int, log: Log) -> None:
    index = header.index if header else start
    near = _rows(lines, range(max(0, index - 3), min(index + 3, len(lines.records))))
    others = {f"Line {row.index + 1}": row.index + 1 for row in near}
    if header:
        log.guess("header_line", f"Line {index + 1} holds the names.", {**others, "No header": 0})
    else:
        message = "The file has no header, so its columns are named V1, V2 and so on."
        log.guess("header_line", message, others, notable=True)


def _below_header(
    lines: Lines, profile: Profile, start: int, stop: int, log: Log
) -> tuple[list[str], int]:
    """Pass over rows of units and rules, which have words where the data have values."""
    units: list[str] = []
    first = start
    for row in islice(_rows(lines, range(start, stop)), 3):
        is_rule = all(re.fullmatch(r"[-=_:+ ]*", cell) for cell in row.cells)
        has_words = profile.count(row, "word") > 0 and not profile.count(row, "value")
        is_words = has_words and "value" not in row.kinds
        is_units = _is_units(row) and (has_words or any(c[:1] in "([" for c in row.cells if c))
        if not (is_rule or is_words or is_units):
            break
        if _is_units(row):
            units = [cell.strip("()[]-") for cell in row.cells]
        start = row.index + 1
    if start > first:
        message = f"Line {start} describes the columns, and is not read as data."
        log.guess("first_line", message, {"Read it as data": first + 1})
    return units, start


def _above_footnotes(lines: Lines, profile: Profile, start: int, stop: int, log: Log) -> int:
    end = stop
    for row in islice(_rows(lines, range(stop - 1, start, -1)), _MOST_BELOW):
        is_sparse = len(row.cells) != profile.width or row.filled == 1 < profile.filled
        has_values = profile.count(row, "value", "absent") > 0 if profile.valued else not is_sparse
        is_fence = row.cells[0].startswith("```")
        if not (row.is_comment or is_fence) and (has_values or not is_sparse):
            break
        end = row.index
    if end < stop:
        message = f"The data end before line {end + 1}; what follows is taken for footnotes."
        log.guess("last_line", message, {"Read to the end": stop})
    return end
