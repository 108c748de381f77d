"""A column of dates or times, in one order of day, month and year."""

import numpy as np

from squarely.arrays import Column, Floats
from squarely.data.reading.cells import Cells, Shape
from squarely.data.reading.dates import Spelling, spelling
from squarely.data.reading.options import DateOrder
from squarely.data.reading.report import Log, quoted

Spellings = list[tuple[Shape, Spelling]]

_ORDERS: dict[DateOrder, str] = {"dmy": "Day first", "mdy": "Month first", "ymd": "Year first"}


def spellings_in(cells: Cells, *, dates: bool) -> Spellings:
    found = ((shape, spelling(shape.pattern)) for shape in cells.shapes)
    return [(shape, form) for shape, form in found if form and form.is_date == dates]


def moment_values(cells: Cells, spellings: Spellings, order: DateOrder, *, dates: bool) -> Column:
    """A value for each distinct text."""
    values = np.full(len(cells.texts), "NaT", "M8[us]" if dates else "m8[us]")
    for shape, form in spellings:
        values[shape.members] = form.values(shape.texts, order)
    return values


def date_order(name: str, cells: Cells, spellings: Spellings, log: Log) -> DateOrder:
    """The one order in which the column's dates exist; where several do, the user must say."""
    if given := log.options.column(name).date_order:
        return given
    unsettled = [(shape, form) for shape, form in spellings if form.orders]
    if not unsettled:
        return "ymd"
    orders = [order for order in _ORDERS if all(order in form.orders for _, form in unsettled)]
    values = {order: moment_values(cells, unsettled, order, dates=True) for order in orders}
    failures = {order: int(cells.counts[np.isnat(values[order])].sum()) for order in orders}
    best = min(orders, key=failures.__getitem__)
    rivals = [
        order
        for order in orders
        if order != best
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
    log.guess("date_order", message, {_ORDERS[o]: o for o in orders if o != best}, name)
    return best


def from_serial_numbers(days: Floats) -> Column:
    """Spreadsheets count days from the end of 1899."""
    microseconds = np.round(np.where((days >= 0) & (days < 2.9e6), days, np.nan) * 86_400e3) * 1e3
    dates: Column = np.datetime64("1899-12-30", "us") + microseconds.astype("m8[us]")
    return dates


def _is_rival(values: Column, best: Column, cells: Cells) -> bool:
    """Whether this order gives other dates, and is as good or is the only one for many cells."""
    only_here = cells.counts[np.isnat(best) & ~np.isnat(values)].sum()
    only_best = cells.counts[np.isnat(values) & ~np.isnat(best)].sum()
    return bool(10 * only_here >= only_best) and not np.array_equal(values, best, equal_nan=True)


def _is_unheard_of(order: DateOrder, unsettled: Spellings) -> bool:
    """Nobody puts the month first between dots, or a short year first between dots or slashes."""
    marks = {form.mark for _, form in unsettled}
    return (order == "mdy" and marks == {"."}) or (order == "ymd" and "-" not in marks)
