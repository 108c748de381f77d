"""Numbers as people write them: grouped, signed in several ways, with a currency, unit or flag."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from squarely.arrays import Floats
from squarely.data.reading.options import DecimalMark

_LONGEST = 400
_CURRENCY = r"(?:[A-Z]{1,2}\$|[$€£¥₹₩₽₺₪฿₫₴₦]|(?:USD|EUR|GBP|CHF|JPY|SEK|NOK|DKK|kr\.?|Fr\.)(?= ))"
_NUMERAL = re.compile(
    rf"""'?(?P<sign>[-+]?)\ *(?P<currency>{_CURRENCY})?\ *(?P<open>\()?(?P<inner_sign>[-+]?)
    (?P<inner_currency>{_CURRENCY})?\ *
    (?P<number>(?P<digits>[.,]?[09](?:[09.,'\ ]*[09])?\.?)(?:[eE][-+]?[09]+|[dD][-+][09]+)?)
    (?P<last_sign>-?)\ ?
    (?P<unit>[%‰$€£¥₹₩₽₺₪℃℉]|°\ ?[CFK]?|[^\W\d_]{{1,8}}(?:/[^\W\d_]{{1,4}})?)?
    (?(open)\))
    (?P<flag>\ ?(?:[*†‡§ᵃᵇᶜᵈᵉᵖʳ]{{1,4}}|\([^\W\d_]{{1,20}}\.?\)
    |\[(?:[^\W\d_]{{1,20}}|[09]{{1,2}})\])|(?<=\ )[^\W\d_]{{3,20}}\.?)?""",
    re.VERBOSE,
)


def _digits(mark: str, group: str) -> re.Pattern[str]:
    grouped = rf"9[09]{{0,2}}([{group}' ])(?:[09]{{3}}\1)*[09]{{3}}"
    lakhs = rf"99?(?:[{group}]99)+[{group}]999" if mark == "." else "(?!)"
    return re.compile(rf"(?:{grouped}|{lakhs}|[09]*)(?:[{mark}][09]*)?")


_DIGITS: dict[DecimalMark, re.Pattern[str]] = {".": _digits(".", ","), ",": _digits(",", ".")}
_TO_PYTHON = {".": str.maketrans("dD", "ee", ",' "), ",": str.maketrans(",dD", ".ee", ".' ")}


@dataclass(frozen=True)
class Numeral:
    """How to read every text of one shape.

    `marks` lists the decimal marks under which `digits` is a number: none for a whole number,
    where it makes no difference, and both for "1,200" or "1.200".
    """

    span: slice
    digits: str
    marks: tuple[DecimalMark, ...]
    negative: bool
    unit: str
    flag: str

    def values(self, texts: Sequence[str], mark: DecimalMark) -> Floats:
        """`mark` decides only where the digits do not."""
        table = _TO_PYTHON[self.marks[0] if len(self.marks) == 1 else mark]
        numbers = "\0".join([text[self.span] for text in texts]).translate(table).split("\0")
        values = np.fromiter(map(float, numbers), np.float64, len(numbers))
        return -values if self.negative else values


@lru_cache(maxsize=1024)
def numeral(shape: str) -> Numeral | None:
    match = _NUMERAL.fullmatch(shape) if len(shape) <= _LONGEST else None
    if match is None:
        return None
    signs = match["sign"] + match["inner_sign"] + match["last_sign"] + (match["open"] or "")
    units = [unit for unit in match.group("currency", "inner_currency", "unit") if unit]
    digits = match["digits"]
    marks = tuple(mark for mark, pattern in _DIGITS.items() if pattern.fullmatch(digits))
    if len(signs) > 1 or len(units) > 1 or not marks:
        return None
    if "." not in digits and "," not in digits:
        marks = ()
    elif len(marks) == 2 and match["number"] != digits:
        # Nobody groups the digits before an exponent.
        marks = (".",) if "." in digits else (",",)
    span, flag = slice(*match.span("number")), (match["flag"] or "").strip()
    return Numeral(span, digits, marks, signs not in ("", "+"), "".join(units), flag)
