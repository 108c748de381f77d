"""What is written beside the numbers of a column: its unit, another unit, or a flag.

A unit says what a number means, so "2 g" has no value among milligrams. A flag, as in "13.1*" or
"6.2 p", only remarks on a number that stands as it is.
"""

from collections import Counter
from dataclasses import replace

import numpy as np

from squarely.data.reading.cells import Cells, Shape
from squarely.data.reading.numerals import Numeral, numeral
from squarely.data.reading.options import Convention
from squarely.data.reading.report import Log, quoted
from squarely.data.reading.vocabulary import is_scale, is_unit
from squarely.notes import listed, named_rows

Numerals = list[tuple[Shape, Numeral]]

_MOST_CODES = 100


def numerals_in(cells: Cells) -> Numerals:
    return [(shape, form) for shape in cells.shapes if (form := numeral(shape.pattern))]


def comparable_numerals(cells: Cells, like: Convention | None = None) -> tuple[Numerals, str]:
    """The numbers that are in the column's unit, and that unit."""
    numerals = numerals_in(cells)
    unit = _shared_unit(numerals)
    # "b" is both billions and a break in a series.
    flags = _flags(numerals) if unit in ("", "b") else set()
    numerals = [
        (shape, replace(form, unit="", flag=form.unit) if form.unit in flags else form)
        for shape, form in numerals
        if not form.flag[:1].isalpha() or form.flag in flags or form.unit
    ]
    unit = "" if unit in flags else unit
    if like and unit and unit.lower() != like.unit.lower() and (like.unit or is_scale(unit)):
        unit = like.unit
    allowed = (unit,) if is_scale(unit) else ("", unit)
    return [pair for pair in numerals if pair[1].unit in allowed or pair[0].pattern == "0"], unit


def report_suffixes(name: str, cells: Cells, numerals: Numerals, unit: str, log: Log) -> None:
    """Name the rows whose numbers may not mean what the others do."""
    bare = [shape for shape, form in numerals if not form.unit and shape.pattern != "0"]
    if unit and bare:
        rows = cells.rows_of(bare)
        message = (
            f"In {quoted(name)}, the {quoted(unit)} is missing from {named_rows(rows)}. "
            "The numbers there are read as if they had it."
        )
        log.guess("type", message, {"Read it as text": "text"}, name, notable=True, rows=rows)
    if flagged := [(shape, form) for shape, form in numerals if form.flag]:
        rows = cells.rows_of([shape for shape, _ in flagged])
        flags = listed([*dict.fromkeys(quoted(form.flag) for _, form in flagged)], "or")
        message = (
            f"In {quoted(name)}, {flags} follows the number in {named_rows(rows)}. "
            "It is taken for a flag, and the number is kept."
        )
        texts = [cells.texts[i] for shape, _ in flagged for i in shape.members[:_MOST_CODES]]
        codes = (*log.options.column(name).missing, *texts)
        choice = {"Leave flagged numbers out": codes} if len(texts) < _MOST_CODES else {}
        log.guess("missing", message, choice, name, notable=True, rows=rows)


def _shared_unit(numerals: Numerals) -> str:
    units: Counter[str] = Counter()
    for shape, form in numerals:
        units[form.unit] += 0 if shape.pattern == "0" else shape.count
    bare = units.pop("", 0)
    unit, count = units.most_common(1)[0] if units else ("", 0)
    is_sign = not (unit.isalpha() or unit.isdigit()) and unit not in "%‰"
    return "" if count < 0.9 * units.total() or (count <= bare and not is_sign) else unit


def _flags(numerals: Numerals) -> set[str]:
    """Words that name no unit, on numbers of the size of those without a word."""
    words: dict[str, Numerals] = {}
    for shape, form in numerals:
        word = form.unit or (form.flag if form.flag[:1].isalpha() else "")
        # "12b" is a code.
        if shape.pattern != "0" and (not word or form.marks or " " in shape.pattern):
            words.setdefault(word, []).append((shape, form))
    bare = words.pop("", [])
    letters = {word for word in words if len(word) < 4 and word.islower() and word not in "km"}
    flags = {
        word
        for word in words
        if word in ("b", *"¹²³⁴⁵⁶⁷⁸⁹")
        or (word.rstrip(".").isalpha() and not (is_unit(word) or is_scale(word)))
    }
    # Among "a", "b" and "e", "g" is one more letter.
    flags |= {word for word in letters if len(word) == 1 and flags & letters}
    if not flags or not bare:
        # Tables of means give every one the letters of its group.
        lettered = flags == letters == set(words) and all(form.marks for _, form in numerals)
        return flags if lettered and len(flags) > 1 else set()
    sizes = _sizes(bare)
    return {w for w in flags if sizes[0] <= 10 * np.mean(_sizes(words[w])) <= 100 * sizes[1]}


def _sizes(numerals: Numerals) -> tuple[float, float]:
    sizes = abs(np.concatenate([form.values(shape.texts, ".") for shape, form in numerals]))
    return min(sizes.min(), 1e300), min(sizes.max(), 1e300)
