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
TOTAL = re.compile(
    r"(?:.* )?(?:sub-? ?)?(?:totals?|totale|totaal|sum|summe|suma|somme|gesamt|insgesamt"
    r"|Σ|合计|合計)(?: .*|:)?",
    re.IGNORECASE,
)
STATISTIC = re.compile(
    r"(?:mean|average|avg|median|mittelwert|moyenne|sd|std|stdev|std\.? ?dev|standard deviation"
    r"|min|max|minimum|maximum|count|all|overall)[.:]?",
    re.IGNORECASE,
)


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


def kind_of(text: str) -> Kind:
    if not text:
        return "empty"
    if len(text) <= 64 and _is_value(shape_of(text)):
        return "value"
    return "absent" if is_missing_value(text) or is_no_result(text) else "word"


@lru_cache(maxsize=1024)
def _is_value(shape: str) -> bool:
    return numeral(shape) is not None or spelling(shape) is not None
