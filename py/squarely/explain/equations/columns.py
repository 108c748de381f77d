"""What a fit's columns hold, as far as another tool must know to read them as the fit did."""

import datetime
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from squarely.data.reading.options import Convention
from squarely.explain.equations.cells import Replacements, Written, date_format, replacements
from squarely.model.columns import SECONDS
from squarely.model.design import Category
from squarely.stats.fit import Fit

# "plain" numbers are used as they are, and a "code" is a number that the fit took as text.
# A "word" is matched in any letter case, and "text" in its own.
Kind = Literal["plain", "code", "word", "text", "date", "duration"]

NUMERAL = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?")
_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?")
_DURATION = re.compile(r"(?:(-?\d+) days?, )?(\d+):(\d\d):(\d\d(?:\.\d+)?)")
_UNKNOWN = Convention("text")


@dataclass(frozen=True)
class Content:
    """`keys` holds what each level is, once the column is converted as its `kind` says.

    The fields after `earliest` are known of a file's columns only.
    """

    kind: Kind
    keys: Mapping[str, str | float] = field(default_factory=dict)
    unit: str = "second"
    earliest: float = 0  # of the dates, in that unit
    convention: Convention = _UNKNOWN
    cells: Mapping[str, str | float] = field(default_factory=dict)  # with what the fit read
    replacements: Replacements = ()
    date_format: str = ""
    misread: str = ""  # a cell that the conversion does not turn into what the fit read

    @property
    def in_minutes(self) -> bool:
        """Whether 25:30 was minutes and seconds."""
        return self.convention.clock == "minutes"

    @property
    def is_time(self) -> bool:
        return self.kind in ("date", "duration")

    def meaning(self, cell: str) -> str:
        """What the fit read in the cell, written so that no tool can mistake it."""
        reading = self.cells[cell]
        if isinstance(reading, str) or not self.is_time:
            return str(reading).removesuffix(".0")
        span = datetime.timedelta(seconds=reading * SECONDS[self.unit])
        if self.kind == "duration":
            return "-" * (reading < 0) + str(abs(span))
        return str(datetime.datetime(1970, 1, 1) + span).removesuffix(" 00:00:00")

    @property
    def count(self) -> str:
        return f"{self.unit}s" + " since 1970-01-01" * (self.kind == "date")


def number_contents(fit: Fit) -> dict[str, Content]:
    """The columns that enter the formula as numbers."""
    contents = {}
    for name in fit.sample.numbers:
        if (unit := fit.design.time_units.get(name)) is None:
            contents[name] = Content("plain")
        elif name in fit.design.dates:
            contents[name] = Content("date", unit=unit, earliest=fit.ranges[name][0])
        else:
            contents[name] = Content("duration", unit=unit)
    return contents


def category_content(category: Category, gaps: Collection[str], number: Content | None) -> Content:
    """`gaps` are the texts that the tool takes as missing. `number` is the column's other use."""
    levels = category.levels
    if category.numeric:
        return Content("plain", {level: float(level) for level in levels})
    if times := _as_times(levels, number.unit if number else None):
        return times
    if number and {level.lower() for level in levels} == {"true", "false"}:
        return Content("plain", {level: float(level.lower() == "true") for level in levels})
    present = [level for level in levels if level not in gaps]
    if all(map(NUMERAL.fullmatch, present)) and not alike_as_numbers(present):
        return Content("code", {level: float(level) for level in present})
    # The reader joins "Male" and "male ", but a tool sees each cell as it was written.
    words = Content("word", {level: level.strip().lower() for level in levels})
    for content in (words, Content("text", {level: level.strip() for level in levels})):
        if len(set(content.keys.values())) == len(levels):
            return content
    return Content("plain", {level: level for level in levels})


def as_written(content: Content, written: Written) -> Content:
    """With what it takes to read the file's own cells, checked against the fit's readings."""
    convention, readings = written.convention, written.readings
    content = replace(content, convention=convention, cells=readings)
    counts = (content.keys.get(r, r) if isinstance(r, str) else r for r in readings.values())
    numbers = {text: n for text, n in zip(readings, counts, strict=True) if isinstance(n, float)}
    if content.kind in ("word", "text"):
        misread = (text for text, level in readings.items() if text.lower() != str(level).lower())
        return replace(content, misread=next(misread, ""))
    if content.kind == "date":
        seconds = {text: count * SECONDS[content.unit] for text, count in numbers.items()}
        return replace(content, date_format=date_format(seconds, convention.date_order))
    if content.kind == "plain":
        pairs, misread_cell = replacements(numbers, convention.decimal)
        return replace(content, replacements=pairs, misread=misread_cell)
    return content


def alike_as_numbers(levels: Collection[str]) -> list[str]:
    """The levels, such as 1.1 and 1.10, that are one number to the 15 digits of a spreadsheet."""
    groups: dict[str, list[str]] = {}
    for level in filter(NUMERAL.fullmatch, levels):
        groups.setdefault(f"{float(level) + 0:.15g}", []).append(level)
    return [level for group in groups.values() if len(group) > 1 for level in group]


def _as_times(levels: tuple[str, ...], unit: str | None) -> Content | None:
    kind: Kind = "date" if _DATE.fullmatch(levels[0]) else "duration"
    try:
        seconds = [*map(_seconds_since_1970 if kind == "date" else _seconds, levels)]
    except ValueError:
        return None
    if len(set(seconds)) < len(levels):
        return None
    unit = unit or ("second" if any(s % SECONDS["day"] for s in seconds) else "day")
    keys = {level: s / SECONDS[unit] for level, s in zip(levels, seconds, strict=True)}
    return Content(kind, keys, unit)


def _seconds_since_1970(level: str) -> float:
    if not _DATE.fullmatch(level):
        raise ValueError(level)
    return datetime.datetime.fromisoformat(level).replace(tzinfo=datetime.UTC).timestamp()


def _seconds(level: str) -> float:
    if not (parts := _DURATION.fullmatch(level)):
        raise ValueError(level)
    days, hours, minutes, seconds = map(float, parts.groups("0"))
    return ((24 * days + hours) * 60 + minutes) * 60 + seconds
