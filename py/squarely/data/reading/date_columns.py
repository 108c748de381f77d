"""A column of dates or times, in one convention: its order, its century and its clock."""

import re
from dataclasses import replace
from typing import get_args

import numpy as np

from squarely.arrays import Column, Floats
from squarely.data.reading.cells import Cells, Shape
from squarely.data.reading.dates import FIRST_YEAR, Spelling, spelling
from squarely.data.reading.options import Clock, Convention, DateOrder
from squarely.data.reading.report import Log, quoted

Spellings = list[tuple[Shape, Spelling]]

_ORDERS: dict[DateOrder, str] = {"dmy": "Day first", "mdy": "Month first", "ymd": "Year first"}
_CLOCKS: dict[Clock, str] = {"hours": "hours and minutes", "minutes": "minutes and seconds"}
_IN_MINUTES = re.compile(r"(?<![a-z:])(?:m+|min):s|\bmin(?:utes|/\w+)?[)\]]", re.IGNORECASE)
# A later year is less likely a forecast than a date of the last century.
_LAST_LIKELY_YEAR = 2040


def spellings_in(cells: Cells, *, dates: bool) -> Spellings:
    found = ((shape, spelling(shape.pattern)) for shape in cells.shapes)
    return [(shape, form) for shape, form in found if form and form.is_date == dates]


def moment_values(cells: Cells, spellings: Spellings, convention: Convention) -> Column:
    """A value for each distinct text."""
    values = np.full(len(cells.texts), "NaT", "M8[us]" if convention.type == "date" else "m8[us]")
    for shape, form in spellings:
        values[shape.members] = form.values(shape.texts, convention)
    return values


def are_moments(cells: Cells, *, dates: bool, voters: int | None = None) -> bool:
    """Whether most `voters`, or all that is spelled like a date, exists in some order."""
    spellings = spellings_in(cells, dates=dates)
    spelled = sum(shape.count for shape, _ in spellings)
    needed = spelled if voters is None else max(voters // 2 + 1, 0.75 * spelled)
    if spelled < needed or _are_seasons(spellings):
        return False
    orders = (Convention("date" if dates else "time", date_order=o) for o in get_args(DateOrder))
    readings = [moment_values(cells, spellings, convention) for convention in orders]
    return bool(cells.counts[~np.isnat(readings).all(axis=0)].sum() >= needed)


def date_convention(name: str, cells: Cells, spellings: Spellings, log: Log) -> Convention:
    if any(re.fullmatch(r"\D+-99", shape.pattern) for shape, _ in spellings):
        message = f'In {quoted(name)}, dates such as "Jan-24" are read as a month and a year.'
        log.guess("type", message, {"Read them as text": "text"}, name, notable=True)
    convention = Convention("date", date_order=_date_order(name, cells, spellings, log))
    return replace(convention, first_year=_first_year(name, cells, spellings, convention, log))


def time_convention(name: str, cells: Cells, spellings: Spellings, log: Log) -> Convention:
    short = [(shape, form) for shape, form in spellings if form.has_two_parts]
    like = log.like(name)
    clock = log.options.column(name).clock or (like.clock if like else None)
    if short and not clock:
        clock = _likely_clock(name, cells, short, [p for p in spellings if not p[1].has_two_parts])
        message = (
            f"Times in {quoted(name)}, such as {quoted(short[0][0].texts[0])}, "
            f"are read as {_CLOCKS[clock]}."
        )
        others = {f"They are {label}": other for other, label in _CLOCKS.items() if other != clock}
        log.guess("clock", message, others, name, notable=True)
    elif not clock and any(form.is_stopwatch for _, form in spellings):
        clock = "minutes"
    return Convention("time", clock=clock)


def from_serial_numbers(days: Floats) -> Column:
    """Spreadsheets count days from the end of 1899."""
    microseconds = np.round(np.where((days >= 0) & (days < 2.9e6), days, np.nan) * 86_400e3) * 1e3
    dates: Column = np.datetime64("1899-12-30", "us") + microseconds.astype("m8[us]")
    return dates


def _are_seasons(spellings: Spellings) -> bool:
    """In "2001-02" and "2002-03", the second part is always the next year."""
    pairs = [re.fullmatch(r"\d\d(\d\d)[-/](\d\d)", t) for s, _ in spellings for t in s.texts[:99]]
    return len(pairs) > 1 and all(p and (int(p[2]) - int(p[1])) % 100 == 1 for p in pairs)


def _likely_clock(name: str, cells: Cells, short: Spellings, full: Spellings) -> Clock:
    """The reading that puts "25:30" nearest to the times that name all their parts."""
    if _IN_MINUTES.search(name) or any(form.is_stopwatch for _, form in full):
        return "minutes"
    if not full or any(shape.pattern[-1].isalpha() for shape, _ in full):
        return "hours"

    def typical(spellings: Spellings) -> float:
        hours = moment_values(cells, spellings, Convention("time")) / np.timedelta64(1, "h")
        hours = np.sort(abs(hours[np.isfinite(hours)]))
        return float(hours[len(hours) // 2]) if len(hours) else 0.0

    # Short of the halfway factor of √60, since a stopwatch drops the hours of its lower times.
    return "minutes" if typical(short) > 3 * typical(full) else "hours"


def _first_year(
    name: str, cells: Cells, spellings: Spellings, convention: Convention, log: Log
) -> int | None:
    """The start of the hundred years in which the column's years make one run."""
    like = log.like(name)
    if given := log.options.column(name).first_year or (like.first_year if like else None):
        return given

    def years(short: bool, first: int) -> list[int]:
        chosen = [(shape, form) for shape, form in spellings if form.has_short_year == short]
        dates = moment_values(cells, chosen, replace(convention, first_year=first))
        return sorted(set((dates[~np.isnat(dates)].astype("M8[Y]").astype(int) + 1970).tolist()))

    full, short = years(False, FIRST_YEAR), years(True, FIRST_YEAR)
    if full or not short:
        return max(1000, min(9900, (full[0] + full[-1]) // 2 - 50)) if full else None
    # The years lie on a circle, which is cut at its widest gap if the pivot puts some far ahead.
    gaps = np.diff([*short, short[0] + 100])
    is_wider = gaps.max() > gaps[-1] and short[-1] > _LAST_LIKELY_YEAR
    cut = int(gaps.argmax()) if is_wider else -1
    start, gap = short[cut + 1] - 100 * (cut >= 0), int(gaps[cut])
    first, last = start - gap // 2, start + 100 - gap
    if start < FIRST_YEAR or last > _LAST_LIKELY_YEAR:
        message = f"The two-digit years in {quoted(name)} are read as {start} to {last}."
        shift = 100 if start < FIRST_YEAR else -100
        other = {f"They are {start + shift} to {last + shift}": first + shift}
        log.guess("first_year", message, other, name, notable=True)
    return first


def _date_order(name: str, cells: Cells, spellings: Spellings, log: Log) -> DateOrder | None:
    """The one order in which the column's dates exist; where several do, the user must say."""
    like = log.like(name)
    earlier = like.date_order if like else None
    unsettled = [(shape, form) for shape, form in spellings if form.orders]
    if (given := log.options.column(name).date_order) or not unsettled:
        return given or earlier
    orders = [order for order in _ORDERS if all(order in form.orders for _, form in unsettled)]
    values = {o: moment_values(cells, unsettled, Convention("date", date_order=o)) for o in orders}
    failures = {order: int(cells.counts[np.isnat(values[order])].sum()) for order in orders}
    best = min(orders, key=lambda order: (failures[order], order != earlier))
    rivals = [
        order
        for order in orders
        if order != best != earlier
        and _is_rival(values[order], values[best], cells)
        and not _is_unheard_of(order, unsettled)
    ]
    example = unsettled[0][0].texts[0]
    if rivals:
        differing = np.flatnonzero(values[rivals[0]].view(np.int64) != values[best].view(np.int64))
        question = (
            f"The dates in {quoted(name)}, such as {quoted(cells.texts[differing[0]])}, "
            "do not show which part is the day."
        )
        choices = {_ORDERS[order]: order for order in (best, *rivals)}
        raise log.ambiguity("date_order", question, choices, name)
    message = (
        f"Dates in {quoted(name)}, such as {quoted(example)}, are read {_ORDERS[best].lower()}."
    )
    others = {_ORDERS[order]: order for order in orders if order != best}
    log.guess("date_order", message, others, name, notable=earlier not in (None, best))
    return best


def _is_rival(values: Column, best: Column, cells: Cells) -> bool:
    """Whether this order gives other dates, and is as good or is the only one for many cells."""
    only_here = cells.counts[np.isnat(best) & ~np.isnat(values)].sum()
    only_best = cells.counts[np.isnat(values) & ~np.isnat(best)].sum()
    return bool(10 * only_here >= only_best) and not np.array_equal(values, best, equal_nan=True)


def _is_unheard_of(order: DateOrder, unsettled: Spellings) -> bool:
    """Nobody puts the month first between dots, or a short year first between dots or slashes."""
    marks = {form.mark for _, form in unsettled}
    return (order == "mdy" and marks == {"."}) or (order == "ymd" and "-" not in marks)
