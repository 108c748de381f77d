"""How a fit's file writes its predictors, so that code can read those cells as the fit did."""

import datetime
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import product

import numpy as np

from squarely.data.reading.options import Convention, DateOrder
from squarely.stats.fit import Fit

Replacements = tuple[tuple[str, str], ...]

_MOST_REPLACEMENTS, _DATES_TRIED = 12, 500
_PLAIN = (Convention("number"), Convention("number", decimal="."))
_NAMED_MONTHS = ("%d %b %Y", "%d-%b-%Y", "%d-%b-%y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y", "%Y%m%d")
_CLOCKS = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")


@dataclass(frozen=True)
class Written:
    """`readings` has each text of the rows used, with its level or else its number."""

    convention: Convention
    readings: Mapping[str, str | float]


def written_predictors(fit: Fit) -> dict[str, Written]:
    # Imported here, as an equation that is only shown needs no reader.
    from squarely.data.reading.file_table import WrittenTable

    table = fit.sample.source
    if not isinstance(table, WrittenTable):
        return {}
    # Cutting the file up again is slow, and plain numbers need nothing from it.
    readings = {
        name: values
        for name, values in fit.sample.numbers.items()
        if name in fit.predictors
        and (table.is_remarked(name) or table.convention(name) not in _PLAIN)
    }
    for number, category in enumerate(fit.design.categories):
        readings[category.column] = fit.sample.cells(number)
    if not (places := [list(table).index(name) for name in readings]):
        return {}
    cells = np.concatenate([rows[:, places] for rows in table.written(20_000, fit.rows)])
    return {
        name: Written(
            table.convention(name),
            {
                text.strip(" \t"): reading
                for text, reading in zip(texts, readings[name].tolist(), strict=True)
                if reading is not None and reading == reading
            },
        )
        for name, texts in zip(readings, cells.T.tolist(), strict=True)
    }


def replacements(numbers: Mapping[str, float], decimal: str | None) -> tuple[Replacements, str]:
    """What turns cells such as "1,200 mg" into plain numbers, or else a cell that defies it."""
    odd = [text for text in numbers if _plain(text) != numbers[text] and re.search(r"\d", text)]
    marks = {mark for text in odd for mark in re.findall(r"(?![eE][-+]?\d)[^-+.,0-9]+|,", text)}
    meanings = {"−": "-", ",": "." if decimal == "," else ""}
    longest_first = sorted(marks, key=lambda mark: (-len(mark), mark))[:_MOST_REPLACEMENTS]
    pairs = tuple((mark, meanings.get(mark, "")) for mark in longest_first)
    for text in odd:
        bare = text
        for old, new in pairs:
            bare = bare.replace(old, new)
        if _plain(bare) != numbers[text]:
            return (), text
    return pairs, ""


def _plain(text: str) -> float | None:
    try:
        return float(text) if text.isascii() else None
    except ValueError:
        return None


def date_format(seconds: Mapping[str, float], order: DateOrder | None) -> str:
    """The strptime format that gives these moments, if one does. ISO dates need none."""
    texts = sorted(seconds, key=seconds.__getitem__)
    # A date that is not tried and does not fit stops the code. Only the ends can slip a century.
    tried = [*texts[:: len(texts) // _DATES_TRIED + 1], texts[-1]]
    for form in _formats(order):
        with suppress(ValueError):
            moments = (datetime.datetime.strptime(text + "Z", form + "%z") for text in tried)
            if all(m.timestamp() == seconds[t] for m, t in zip(moments, tried, strict=True)):
                return form
    return ""


def _formats(order: DateOrder | None) -> Iterator[str]:
    days = [*_NAMED_MONTHS]
    for mark, year in product("/.-", "Yy"):
        days.append(mark.join(f"%{part}" for part in (order or "ymd").replace("y", year)))
    return (day + clock for day, clock in product(days, _CLOCKS) if day != "%Y-%m-%d")
