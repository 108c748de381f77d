"""A column of numbers: which mark is the decimal one."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from squarely.arrays import Floats
from squarely.data.reading.cells import Cells
from squarely.data.reading.options import Convention, DecimalMark
from squarely.data.reading.report import Log, quoted
from squarely.data.reading.suffixes import Numerals
from squarely.notes import named_rows

_MARK_NAMES = {".": "point", ",": "comma"}


@dataclass(frozen=True)
class DecimalEvidence:
    """What a file says of its decimal mark: its separator, and how many columns prove each."""

    separator: str
    marks: Counter[DecimalMark]

    @classmethod
    def of(cls, separator: str, columns: Iterable[Numerals]) -> "DecimalEvidence":
        return cls(separator, Counter(mark for column in columns for mark in proven_marks(column)))

    @property
    def usual(self) -> DecimalMark | None:
        if self.marks["."] and (self.separator == "," or self.marks["."] >= self.marks[","]):
            return "."
        return "," if self.marks else None


def proven_marks(numerals: Numerals) -> Counter[DecimalMark]:
    """How many cells can be read with only one decimal mark, as "0,435" and "1.5" can."""
    marks: Counter[DecimalMark] = Counter()
    for shape, form in numerals:
        if len(form.marks) == 1:
            marks[form.marks[0]] += shape.count
    return marks


def may_be_lists(numerals: Numerals, evidence: DecimalEvidence) -> bool:
    """Whether "1,3" could be two ticked answers, as no other column has decimal commas."""
    is_alone = evidence.separator == "," and evidence.marks[","] < 2
    if not (evidence.usual == "." or is_alone) or set(proven_marks(numerals)) != {","}:
        return False
    pair = re.compile(r"\d+|([1-9]\d?),(?!\1$)[1-9]\d?")
    return all(pair.fullmatch(text) for shape, _ in numerals for text in shape.texts)


def number_convention(
    name: str, numerals: Numerals, unit: str, evidence: DecimalEvidence, log: Log
) -> Convention:
    mark = log.options.column(name).decimal or _decimal_mark(name, numerals, evidence, log)
    other = "," if mark == "." else "."
    grouped = any(other in form.digits and mark in form.marks for _, form in numerals)
    return Convention("number", unit, mark, grouped)


def number_values(cells: Cells, numerals: Numerals, mark: DecimalMark | None) -> Floats:
    """A value for each distinct text."""
    values = np.full(len(cells.texts), np.nan)
    for shape, form in numerals:
        values[shape.members] = form.values(shape.texts, mark or ".")
    return np.where(np.isinf(values), np.nan, values)


def report_odd_marks(
    name: str, cells: Cells, numerals: Numerals, evidence: DecimalEvidence, log: Log
) -> None:
    """Name the rows whose decimal mark is not that of the column, or of the file."""
    proven = proven_marks(numerals)
    usual = max(proven, key=proven.__getitem__) if len(proven) == 2 else evidence.usual
    odd = [
        shape for shape, form in numerals if usual and form.marks not in ((), (usual,), (".", ","))
    ]
    if odd and not log.options.column(name).decimal:
        rows = cells.rows_of(odd)
        mark = _MARK_NAMES["," if usual == "." else "."]
        message = (
            f"In {quoted(name)}, the {mark} of {quoted(odd[0].texts[0])} is read as a decimal "
            f"mark in {named_rows(rows)}, though it is not the usual one here."
        )
        log.guess("type", message, {"Read it as text": "text"}, name, notable=True, rows=rows)


def _decimal_mark(
    name: str, numerals: Numerals, evidence: DecimalEvidence, log: Log
) -> DecimalMark | None:
    """The mark for cells like "1,200", from the column if it tells, or else from the file."""
    proven = proven_marks(numerals)
    doubtful = [(shape, form) for shape, form in numerals if len(form.marks) == 2]
    if not doubtful:
        if proven[","]:
            log.guess("decimal", f"In {quoted(name)}, a comma is the decimal mark.", {}, name)
        return max(proven, key=proven.__getitem__, default=evidence.usual)
    shape, form = max(doubtful, key=lambda pair: ("," in pair[1].digits, pair[0].count))
    written: DecimalMark = "," if "," in form.digits else "."
    example = shape.texts[0]
    readings = {mark: f"{form.values([example], mark)[0]:g}" for mark in form.marks}
    labels = {f"{example} means {value}": mark for mark, value in readings.items()}
    found = next(iter(proven)) if len(proven) == 1 else None
    like = log.like(name)
    if len(proven) == 2 and written == "." and proven["."] > proven[","]:
        found = "."
    elif not proven and log.precedent and like and like.decimal:
        semicolons = evidence.separator == ";" != log.precedent.separator and written == ","
        own = set(evidence.marks) or ({","} if semicolons else set())
        found = like.decimal if like.decimal in own or not own else None
    elif not proven:
        found = _customary_mark(written, numerals, evidence)
    if found is None:
        question = (
            f"In {quoted(name)}, {quoted(example)} could be {readings['.']} or {readings[',']}: "
            f"is the decimal mark a point or a comma?"
        )
        raise log.ambiguity("decimal", question, labels, name)
    settled = bool(proven or evidence.marks or (like and like.decimal))
    differs = bool(like and like.decimal not in (None, found))
    if differs or "," in (found, written) or not (settled or evidence.separator == ","):
        role = "is the decimal mark" if found == written else "separates thousands"
        message = (
            f"In {quoted(name)}, the {_MARK_NAMES[written]} {role}: "
            f"{quoted(example)} is read as {readings[found]}."
        )
        others = {label: mark for label, mark in labels.items() if mark != found}
        notable = differs or found != written or not settled
        log.guess("decimal", message, others, name, notable=notable)
    return found


def _customary_mark(
    written: DecimalMark, numerals: Numerals, evidence: DecimalEvidence
) -> DecimalMark | None:
    """None where the file gives no ground for either reading."""
    if all(form.unit[-1:] in ("$", "£", "¥") for _, form in numerals) and "," not in evidence.marks:
        return "."
    # "950" beside "1.200" suggests thousands, as does a price to three places.
    like_thousands = any(
        form.unit == "€" or (not form.marks and len(form.digits) == 3) for _, form in numerals
    ) and any(text.endswith("0") for s, form in numerals if form.marks for text in s.texts[:200])
    if len(evidence.marks) == 1:
        (usual,) = evidence.marks
        # A file that is at odds with its own separator may hold columns from two sources.
        at_odds = (evidence.separator, usual) in ((",", ","), (";", "."), ("", "."))
        return usual if usual == written or not at_odds else None
    if evidence.separator == ",":
        return "." if written == "." or not evidence.marks else None
    if evidence.marks or like_thousands:
        return None
    # Semicolons are there to make room for the decimal comma.
    return written if (written == ",") == (evidence.separator == ";") else None
