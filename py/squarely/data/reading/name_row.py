"""Which of the lines above the data holds the names."""

import re
from itertools import islice, pairwise

from squarely.data.reading.lines import Lines
from squarely.data.reading.report import Log
from squarely.data.reading.rows import Profile, Row, read_row, read_rows

_MOST_ABOVE = 5000
_DETAIL = re.compile(
    r"(?:operator|user|author|instrument|method|title|project|file|created|exported|report)\b.*|.*[:=]",
    re.IGNORECASE,
)
_NAME_WITH_UNIT = re.compile(r"\S+(?: [(\[][^()\[\]]*[)\]])?")
_LABELS = re.compile(
    r"(?:sample|name|id|label|group|subject|country|region|species|item|well)s?"
    r"(?:[ _]?(?:id|name))?",
    re.IGNORECASE,
)


def find_names(lines: Lines, profile: Profile, stop: int, log: Log) -> tuple[Row | None, int]:
    """The row of names, if there is one, and the index at which the data may start."""
    above: list[Row] = []
    rows = read_rows(lines, range(min(stop, _MOST_ABOVE)))
    for row in rows:
        if profile.is_data(row):
            first = row
            break
        above.append(row)
    else:
        opening = next((row for row in above if not row.is_comment), None)
        return (opening, opening.index + 1) if opening else (None, 0)
    if not profile.valued:
        return first, first.index + 1
    if log.numbering > 1 and above and above[-1].is_counted:
        return above[-1], above[-1].index + 1
    header, below = _best_names(above, profile, lines, log), next(rows, first)
    # Under "name,start,end", a row such as "Ann,2019,2020" is data.
    is_named = header in above[-1:] and len({*above[-1].cells} - {""}) >= first.filled
    if not is_named and (_is_row_of_years(first) or _is_lettered(first, below)):
        return first, first.index + 1
    header = _header_after_details(lines, profile, first, header, stop) or header
    if header is None and _has_numeric_names(first, below):
        header = first
    if header:
        return header, header.index + 1
    while above and len(above[-1].cells) == profile.width and _is_ragged_data(above[-1], profile):
        first = above.pop()
    return None, first.index


def _is_ragged_data(row: Row, profile: Profile) -> bool:
    return not row.is_comment and profile.count(row, "value", "absent") > 0


def _best_names(above: list[Row], profile: Profile, lines: Lines, log: Log) -> Row | None:
    rows = [row for row in above if not row.is_comment]
    if log.precedent:
        known = log.precedent.conventions.keys()
        named = max(reversed(rows), key=lambda row: len(known & row.cells), default=None)
        if named and known & named.cells and len(named.cells) == profile.width:
            return named
    # The names lie just above the first values, however long the preamble.
    end = len(rows)
    while end and _is_ragged_data(rows[end - 1], profile):
        end -= 1
    candidates = [row for row in rows[max(0, end - 4) : end + 1] if profile.could_name(row)]
    if " " in lines.origin:
        if rows and rows[-1].cells[0].endswith(":") and len(rows[-1].cells) > profile.width:
            return _loose_names(above, profile, lines)
        # Cut at its spaces, any sentence is a row of words.
        candidates = [row for row in candidates if len(row.cells) <= profile.width]
    if not candidates:
        if lines.origin == "," and rows and _is_short_header(rows[-1], profile):
            return rows[-1]
        return _loose_names(above, profile, lines)
    best = _among_headings(candidates, rows, profile, log)
    # "0.5,n.d" or "3,about 7" on the first line is data with a stray word.
    is_data = any(
        "." in c and kind == "value" for c, kind in zip(best.cells, best.kinds, strict=True)
    )
    return None if is_data and best.kinds[0] == "value" else best


def _among_headings(candidates: list[Row], rows: list[Row], profile: Profile, log: Log) -> Row:
    """The names, among rows of words: a title lies above them, and a description below."""

    def merit(row: Row) -> tuple[int, bool, int]:
        names = {c for c, kind in zip(row.cells, row.kinds, strict=True) if kind != "value"}
        is_detail = row.filled == 2 and bool(_DETAIL.fullmatch(row.cells[0]))
        return (
            min(len(names - {""}), profile.filled),
            not is_detail,
            -abs(len(row.cells) - profile.width),
        )

    def width(row: Row) -> int:
        return min(row.filled - row.kinds.count("value"), profile.filled)

    if log.numbering == 1:
        # The formulas of such scenes hold the names that this rule chose.
        best, *later = [row for row in candidates if not row.is_units] or candidates
        for row in later:
            is_alone = profile.width > 2 or all(o.filled < 2 for o in rows if o.index < best.index)
            describes = is_alone and row.index == best.index + 1
            if merit(row) > merit(best) or (merit(row) == merit(best) and not describes):
                best = row
        return best

    described = False
    while len(candidates) > 1:
        *rest, upper, lower = candidates
        is_below = (
            lower.index == upper.index + 1 and width(upper) >= width(lower) and merit(upper)[1]
        )
        # Names such as "m" and "V" pass for units, but their own units settle it.
        if is_below and lower.describes(upper) and not (lower.is_units and described):
            described = True
        elif not lower.is_markup:
            break
        candidates = [*rest, upper]

    def rank(row: Row) -> tuple[int, bool, tuple[int, bool, int]]:
        return width(row), described or not row.is_units, merit(row)

    top = max(map(rank, candidates))
    *others, best = [row for row in candidates if rank(row) == top]
    if described and profile.width == 2:
        return best
    # Words right below the names describe them, but a run of pairs is export details.
    rival = None
    while others and others[-1].index == best.index - 1:
        rival = others.pop()
        if profile.width == 2 and any(o.filled > 1 for o in rows if o.index < rival.index):
            break
        best, rival = rival, best
    if rival and profile.width == 2 and not profile.has_usual_label(rival):
        message = (
            f"Line {best.index + 1} is taken for the names, though line {rival.index + 1} could be."
        )
        other = {f"The names are on line {rival.index + 1}": rival.index + 1}
        log.guess("header_line", message, other, notable=True)
    return best


def _is_short_header(row: Row, profile: Profile) -> bool:
    """Unquoted decimal commas make rows up to twice as wide as their names."""
    return 1 < row.kinds.count("word") == len(row.cells) >= profile.width / 2


def _loose_names(above: list[Row], profile: Profile, lines: Lines) -> Row | None:
    """Names that are not cut as the data are: a last comment, "# x y", or "Time (s) Mass (g)"."""
    if not above:
        return None
    # "% fat" and "# of cars" are names.
    marker = r"^(?:[#%/]+|\w+:)\s*" if " " in lines.origin else r"^(?:#+(?! of )|//)\s*"
    record = re.sub(marker, "", lines.records[above[-1].index])
    row = read_row(lines, record, above[-1].index)
    if " " in lines.origin and (lines.origin == " " or len(row.cells) < profile.width):
        words = record.split()
        if len(words) > profile.width:
            words = _NAME_WITH_UNIT.findall(" ".join(words))
        row = read_row(lines, "\t".join(words), row.index)
    # R prints its names one space apart, and none above the labels of the rows.
    is_printed = lines.origin == "  " and not above[-1].is_comment and 0 not in profile.valued
    fits = len(row.cells) in (profile.width, profile.width - is_printed)
    return row if fits and profile.could_name(row) else None


def _header_after_details(
    lines: Lines, profile: Profile, first: Row, header: Row | None, stop: int
) -> Row | None:
    """Export details such as "Samples,12" look like data, but the true header follows them."""
    rows = list(islice(read_rows(lines, range(first.index, stop)), 30 if profile.width <= 4 else 3))
    for count, (before, row) in enumerate(pairwise(rows[:-1]), 1):
        if profile.could_name(row) and profile.count(row, "word") == len(profile.valued):
            set_apart = row.index > before.index + 1
            longer = stop - row.index > count
            is_new = header is None or (
                set_apart and row.cells != header.cells and 0 not in profile.valued
            )
            return row if is_new and longer and len(set(row.cells)) == len(row.cells) else None
    return None


def _has_numeric_names(row: Row, below: Row) -> bool:
    """Names such as wavelengths pass for values, but the cell before them gives them away."""
    is_labelled = bool(_LABELS.fullmatch(row.cells[0])) and row.cells[0] != below.cells[0]
    return len(row.cells) > 2 and (is_labelled or row.is_counted)


def _is_lettered(row: Row, below: Row) -> bool:
    """Names such as "24h" and "1st" pass for values, until the plain numbers below are seen."""
    pairs = [(a, b) for a, b in zip(row.cells, below.cells, strict=False) if b[-1:].isdecimal()]
    return 2 * sum(a[:1].isdecimal() and a[-1:].isalpha() for a, _ in pairs) > max(2, len(pairs))


def _is_row_of_years(row: Row) -> bool:
    years = [int(cell) for cell in row.cells[1:] if re.fullmatch(r"(?:19|20)[0-9]{2}", cell)]
    if row.kinds[0] == "value" or len(years) < max(2, row.kinds.count("value")):
        return False
    steps = {later - year for year, later in pairwise(years)}
    return steps in ({1}, {-1}, {5}, {10})
