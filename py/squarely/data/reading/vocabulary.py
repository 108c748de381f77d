"""Words that stand in cells in place of values, and what a lone cell looks like."""

import re
from functools import lru_cache
from typing import Literal

from squarely.data.reading.cells import shape_of
from squarely.data.reading.dates import spelling
from squarely.data.reading.numerals import numeral

Kind = Literal["empty", "absent", "value", "word"]

# Missing in any column. "None" and "-" are not here, as they are often real categories.
_MISSING = frozenset(
    ("", "NA", "N/A", "n/a", "#N/A", "#NV", "<NA>", "NaN", "nan", "NaT", "NULL", "null", "\\N", "?")
)
_MISSING_VALUE = frozenset(
    [code.lower() for code in _MISSING] + ["none", "nil", "missing", "n.a.", ".", "..", "...", "…"]
)
_FILLER = re.compile(r"[-–—−]+|\*+|:")
_SPREADSHEET_ERROR = re.compile(r"#(?:[A-Z/0]+!|NAME\?|#{2,})")
_NO_RESULT = re.compile(
    r"[<>≤≥]=? ?(?:[\d.,]+|[a-z]{2,4})|n[./]? ?[dq]\.?|b[dq]l|b?l?lo[dq]|[-+]?(?:inf(?:inity)?|∞)"
    r"|not detected|trace|err(?:or)?|over(?:flow)?|ovrflw|(?:over|under|out of) ?range",
    re.IGNORECASE,
)
_UNIT = re.compile(
    r"[-%‰$€£°℃℉]|° ?[CFK]|deg ?[CF]?|(?:[GMkdcmµμunp]?(?:m|g|s|l|L|V|A|N|W|J|M|Pa|Hz|mol|Ω|bar|Wh)"
    r"|[Kht]|hrs?|mins?|secs?|yrs?|(?:second|minute|hour|day|week|month|year|count|unit|lb)s?"
    r"|oz|ft|in|mi|psi|rpm|cps|pp[mb]|AU|a\.u\.|USD|EUR|BCE?)[23²³]?(?:/\w{1,4})*"
)
# Beside "5%" or "1.2k", a bare number could be on either scale.
_SCALE = re.compile(r"[%‰kmbt]|mn|bn|mio|mrd|tsd|thousand|[mb]illion", re.IGNORECASE)


def is_missing_text(text: str) -> bool:
    return text in _MISSING


def is_missing_value(text: str) -> bool:
    """Whether this says "no value" among numbers or dates."""
    return text.lower() in _MISSING_VALUE or bool(_FILLER.fullmatch(text))


def is_spreadsheet_error(text: str) -> bool:
    return text.startswith("#") and bool(_SPREADSHEET_ERROR.fullmatch(text))


def is_no_result(text: str) -> bool:
    """Whether this says that a measurement failed, as "<LOD" and "#DIV/0!" do."""
    return is_spreadsheet_error(text) or bool(_NO_RESULT.fullmatch(text))


def is_unit(text: str) -> bool:
    return bool(_UNIT.fullmatch(text))


def is_scale(text: str) -> bool:
    return bool(_SCALE.fullmatch(text))


def form_of(label: str) -> str:
    """What labels of one sort share: "S9" for "S1" and "T27", "Sw" for "Oslo" and "Rome"."""
    kinds = (
        "9"
        if c.isdigit()
        else "S"
        if c.isupper()
        else "w"
        if c.islower()
        else "字"
        if c.isalpha()
        else c
        for c in label[:40]
    )
    return re.sub(r"(9)9+|(ww|SS|字字)(?:(?<=w)w|(?<=S)S|(?<=字)字)+", r"\1\2", "".join(kinds))


def kind_of(text: str, *, flags: bool = True) -> Kind:
    if not text:
        return "empty"
    if len(text) <= 64 and _is_value(shape_of(text), flags):
        return "value"
    return "absent" if is_missing_value(text) or is_no_result(text) else "word"


@lru_cache(maxsize=1024)
def _is_value(shape: str, flags: bool) -> bool:
    if (number := numeral(shape)) is None:
        return spelling(shape) is not None
    # "2019 Population" and "2020 (est)" are more likely names than numbers with a flag.
    return not number.flag or (flags and (bool(number.marks) or len(number.flag) < 4))
