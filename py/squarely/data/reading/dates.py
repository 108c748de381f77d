"""Dates and times as people write them. Each pattern is matched against a shape of text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from squarely.arrays import Column, Mask
from squarely.data.reading.options import Convention, DateOrder

_LONGEST = 64
_MONTH_NAMES = (
    "january januar jänner janvier enero gennaio januari janeiro",
    "february februar février febrero febbraio februari fevereiro",
    "march märz mrz mars marzo maart mrt março",
    "april avril abril aprile",
    "may mai mayo maggio mei maio",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre diciembre dicembre dezembro",
)
_MONTHS = {
    name[:length]: month
    for month, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, None)
    if name[:length] != "jui"
}
_NAME = r"(?P<name>[^\W\d_]{3,10})\.?"
_DAY = r"(?P<day>99?)(?:st|nd|rd|th|\.)?"
_YEAR = r"(?P<year>9999|99)"
_CLOCK = (
    r"(?P<hour>9{1,5})(?::(?P<minute>99)(?::(?P<second>99)(?:(?:[.,]|:(?=999))(?P<fraction>9+))?)?"
    r"|(?= ?[ap])) ?(?:(?P<half>[ap])\.? ?m\.?)?"
)
# Only seconds have a fraction.
_STOPWATCH = r"(?P<minute>9{1,3}):(?P<second>99)[.,](?P<fraction>9+)"
_ZONE = r" ?(?:Z|UTC|GMT)? ?(?:(?P<side>[-+])(?P<zone_hour>99?):?(?P<zone_minute>99)?)?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_DAYS = (
    r"(?P<year>9999)(?P<mark>[-/.])(?P<month>99?)(?P=mark)(?P<day>99?)",
    r"(?P<first>99?)(?P<mark>[-/.]) ?(?P<middle>99?)(?P=mark) ?(?P<last>9999|99)",
    rf"{_DAY}[-/ ]?{_NAME}[-/, ]*{_YEAR}",
    rf"{_NAME}[-/ ]{_DAY}[-/, ]+{_YEAR}",
    rf"(?P<year>9999)[-/ ]{_NAME}[-/ ]{_DAY}",
    r"(?P<year>9999)年(?P<month>99?)月(?P<day>99?)日",
    r"(?P<year>9999)(?P<month>99)(?P<day>99)",
)
_PERIODS = (
    r"(?P<year>9999)[-/M](?P<month>99)",
    r"(?P<month>99?)/(?P<year>9999)",
    rf"{_NAME}[-/, ]*(?P<year>9999)",
    rf"{_NAME}-(?P<year>99)",
    rf"(?P<year>9999)[-/ ]{_NAME}",
    r"(?P<year>9999)[- ]?Q(?P<quarter>9)",
    r"Q(?P<quarter>9)[- ](?P<year>9999)",
)
# Compiled when first used: most files hold no dates.
_DATES = (*(rf"{_WEEKDAY}{day}(?:(?:[T_]|,? +){_CLOCK}{_ZONE})?" for day in _DAYS), *_PERIODS)
# Two-digit years start where POSIX, R and Python start them.
FIRST_YEAR = 1969
_PLACES = {
    "dmy": ("last", "middle", "first"),
    "mdy": ("last", "first", "middle"),
    "ymd": ("first", "middle", "last"),
}

Integers = NDArray[np.int64]


@dataclass(frozen=True)
class Spelling:
    """How to read every text of one shape, as a date or else as a time of day."""

    match: re.Match[str]
    is_date: bool

    @property
    def orders(self) -> tuple[DateOrder, ...]:
        """The orders that "03/04/2024" and its like could be in; none where the shape tells."""
        if not self._text("first"):
            return ()
        short = len(self._text("first")) == len(self._text("last"))
        return ("dmy", "mdy", "ymd") if short else ("dmy", "mdy")

    @property
    def mark(self) -> str:
        return self._text("mark")

    @property
    def has_two_parts(self) -> bool:
        """Whether this is "25:30", which could be hours or minutes."""
        return not (self.is_date or self._text("second") or self._text("half"))

    @property
    def is_stopwatch(self) -> bool:
        return not (self.is_date or self._text("hour"))

    @property
    def has_short_year(self) -> bool:
        return len(self._text("year") or self._text("last")) == 2

    def values(self, texts: Sequence[str], convention: Convention) -> Column:
        """NaT stands for what no calendar or clock shows."""
        digits = np.array(texts).view(np.uint32).reshape(len(texts), -1)
        time, valid = self._time(digits)
        if not self.is_date:
            time //= 60 if self.has_two_parts and convention.clock == "minutes" else 1
            return np.where(
                valid, -time if self._text("sign") else time, np.timedelta64("NaT", "us")
            )
        names = _PLACES[convention.date_order or "dmy"] if self.orders else ("year", "month", "day")
        year = self._number(digits, names[0])
        if len(self._text(names[0])) <= 2:
            first = convention.first_year or FIRST_YEAR
            year = first + (year - first) % 100
        month = self._number(digits, names[1], _MONTHS.get(self._text("name").lower(), 0))
        if self._text("quarter"):
            month = 3 * self._number(digits, "quarter") - 2
        start = (12 * (year - 1970) + month - 1).astype("M8[M]")
        day = start.astype("M8[D]") + (self._number(digits, names[2], 1) - 1).astype("m8[D]")
        valid &= (month >= 1) & (month <= 12) & (day.astype("M8[M]") == start) & (year >= 1000)
        return np.where(valid, day + time, np.datetime64("NaT", "us"))

    def _time(self, digits: NDArray[np.uint32]) -> tuple[Column, Mask]:
        hour, minute, second = (self._number(digits, name) for name in ("hour", "minute", "second"))
        valid = ((minute < 60) | self.is_stopwatch) & (second <= 60)
        valid &= (hour <= 24) | (not self.is_date)
        if half := self._text("half").lower():
            valid &= hour <= 12
            hour = hour % 12 + 12 * (half == "p")
        zone = 60 * self._number(digits, "zone_hour") + self._number(digits, "zone_minute")
        minutes = 60 * hour + minute + (zone if self._text("side") == "-" else -zone)
        fraction = self._number(digits, "fraction") * 10 ** (6 - len(self._text("fraction")[:6]))
        return ((60 * minutes + second) * 10**6 + fraction).astype("m8[us]"), valid

    def _number(self, digits: NDArray[np.uint32], name: str, default: int = 0) -> Integers:
        if not self._text(name):
            return np.full(len(digits), default, np.int64)
        # Six digits at most: only fractions of a second have more.
        field = digits[:, slice(*self.match.span(name))][:, :6].astype(np.int64) - ord("0")
        number: Integers = field @ 10 ** np.arange(field.shape[1], dtype=np.int64)[::-1]
        return number

    def _text(self, name: str) -> str:
        return (self.match[name] or "") if name in self.match.re.groupindex else ""


def spelling(shape: str) -> Spelling | None:
    if len(shape) > _LONGEST or "99" not in shape:
        return None
    shape = shape.replace("0", "9")
    for pattern in (_CLOCK, _STOPWATCH) if ":" in shape else ():
        if match := re.fullmatch(f"(?P<sign>-?){pattern}", shape, re.IGNORECASE):
            return Spelling(match, is_date=False)
    for pattern in _DATES:
        match = re.fullmatch(pattern, shape, re.IGNORECASE)
        if match and match.groupdict().get("name", "may").lower() in _MONTHS:
            return Spelling(match, is_date=True)
    return None
