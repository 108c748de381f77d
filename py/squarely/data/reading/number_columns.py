"""A column of numbers: which mark is the decimal one, and which unit its cells share."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from squarely.arrays import Floats
from squarely.data.reading.cells import Cells, Shape
from squarely.data.reading.numerals import Numeral, numeral
from squarely.data.reading.options import DecimalMark
from squarely.data.reading.report import Log, quoted

Numerals = list[tuple[Shape, Numeral]]

_MARK_NAMES = {".": "point", ",": "comma"}
# Beside "5%" or "1.2k", a bare number could be on either scale.
_SCALES = frozenset(("%", "‰", "k", "m", "b", "t", "mn", "bn", "mio", "mrd", "million", "billion"))


@dataclass(frozen=True)
class Habits:
    """What the whole file says of its decimal mark: its separator, and the marks beyond doubt."""

    separator: str
    marks: frozenset[DecimalMark]


def numerals_in(cells: Cells) -> Numerals:
    return [(shape, form) for shape in cells.shapes if (form := numeral(shape.pattern))]


def proven_marks(numerals: Iterable[tuple[Shape, Numeral]]) -> Counter[DecimalMark]:
    """How many cells can be read with only one decimal mark, as "0,435" and "1.5" can."""
    marks: Counter[DecimalMark] = Counter()
    for shape, form in numerals:
        if len(form.marks) == 1:
            marks[form.marks[0]] += shape.count
    return marks


def with_shared_unit(numerals: Numerals) -> tuple[Numerals, str]:
    """The numbers that are in the column's unit. "2 g" is not, in a column of "5 mg"."""
    units: Counter[str] = Counter()
    for shape, form in numerals:
        units[form.unit] += 0 if shape.pattern == "0" else shape.count
    bare = units.pop("", 0)
    unit, count = units.most_common(1)[0] if units else ("", 0)
    is_sign = not unit.isalpha() and unit not in "%‰"
    if count < 0.9 * units.total() or (count <= bare and not is_sign):
        unit = ""
    allowed = (unit,) if unit.lower() in _SCALES else ("", unit)
    return [
        (shape, form) for shape, form in numerals if form.unit in allowed or shape.pattern == "0"
    ], unit


def decimal_mark(name: str, numerals: Numerals, habits: Habits, log: Log) -> DecimalMark:
    """The mark for cells like "1,200", from the column if it tells, or else from the file."""
    if given := log.options.column(name).decimal:
        return given
    proven = proven_marks(numerals)
    doubtful = [(shape, form) for shape, form in numerals if len(form.marks) == 2]
    if not doubtful:
        if proven[","]:
            log.guess("decimal", f"In {quoted(name)}, a comma is the decimal mark.", {}, name)
        return "," if proven[","] > proven["."] else "."
    shape, form = max(doubtful, key=lambda pair: ("," in pair[1].digits, pair[0].count))
    written: DecimalMark = "," if "," in form.digits else "."
    example = shape.texts[0]
    readings = {mark: f"{form.values([example], mark)[0]:g}" for mark in form.marks}
    labels = {f"{example} means {value}": mark for mark, value in readings.items()}
    found = next(iter(proven)) if len(proven) == 1 else None
    if len(proven) == 2 and written == "." and proven["."] > proven[","]:
        found = "."
    elif not proven:
        found = _usual_mark(written, numerals, habits)
    if found is None:
        question = (
            f"In {quoted(name)}, {quoted(example)} could be {readings['.']} or {readings[',']}: "
            f"is the decimal mark a point or a comma?"
        )
        raise log.ambiguity("decimal", question, labels, name)
    if found == "," or written == "," or not (proven or habits.marks or habits.separator == ","):
        role = "is the decimal mark" if found == written else "separates thousands"
        message = (
            f"In {quoted(name)}, the {_MARK_NAMES[written]} {role}: "
            f"{quoted(example)} is read as {readings[found]}."
        )
        others = {label: mark for label, mark in labels.items() if mark != found}
        notable = found != written or not (proven or habits.marks)
        log.guess("decimal", message, others, name, notable=notable)
    return found


def number_values(cells: Cells, numerals: Numerals, mark: DecimalMark) -> Floats:
    """A value for each distinct text."""
    values = np.full(len(cells.texts), np.nan)
    for shape, form in numerals:
        values[shape.members] = form.values(shape.texts, mark)
    return np.where(np.isinf(values), np.nan, values)


def _usual_mark(written: DecimalMark, numerals: Numerals, habits: Habits) -> DecimalMark | None:
    """None where the file gives no ground for either reading."""
    if all(form.unit[-1:] in ("$", "£", "¥") for _, form in numerals) and "," not in habits.marks:
        return "."
    # "950" beside "1.200" suggests thousands, as does a price to three places.
    like_thousands = any(
        form.unit == "€" or (not form.marks and len(form.digits) == 3) for _, form in numerals
    ) and any(text.endswith("0") for s, form in numerals if form.marks for text in s.texts[:200])
    if len(habits.marks) == 1:
        (usual,) = habits.marks
        # A file that is at odds with its own separator may hold columns from two sources.
        at_odds = (habits.separator, usual) in ((",", ","), (";", "."), ("", "."))
        return usual if usual == written or not at_odds else None
    if habits.separator == ",":
        return "." if written == "." or not habits.marks else None
    if habits.marks or like_thousands:
        return None
    # Semicolons are there to make room for the decimal comma.
    return written if (written == ",") == (habits.separator == ";") else None
