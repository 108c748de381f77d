"""Which rows pass a filter, and the filter in words."""

import re
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from squarely.arrays import Column, Mask
from squarely.data.reading.options import Convention
from squarely.data.reading.typed_values import typed_value
from squarely.data.steps.expressions import Inputs, bound
from squarely.data.steps.stepped_column import SteppedColumn
from squarely.data.steps.steps import RowFilter
from squarely.data.table import is_missing
from squarely.errors import InputError
from squarely.model.expression import Condition, Name, Node
from squarely.model.tokens import quote
from squarely.notes import listed, printable


@dataclass(frozen=True, eq=False)
class AppliedFilter:
    """One that has a `problem`, or is yet to be filled in, has nothing that `passes`."""

    text: str
    passes: Mask | None = None
    problem: InputError | None = None


def filter_text(rule: RowFilter, name: str, column: SteppedColumn) -> str:
    if rule.levels is not None:
        is_text = column.convention.type != "number"
        levels = [(quote(k, '"') if is_text else k) if k else "missing" for k in rule.levels]
        return printable(f"{name} is {listed(levels, 'or') or 'nothing'}")
    low, high = (end.strip() for end in rule.range or ("", ""))
    ends = (f"{name} {sign} {end}" for sign, end in ((">=", low), ("<=", high)) if end)
    return printable(" and ".join(ends))


def passing_levels(column: SteppedColumn, levels: tuple[str, ...]) -> Mask:
    """Levels are written in our own notation, whatever the file's."""
    values = column.values
    if values.dtype == object:
        (known, codes), kept = column.levels, set(levels)
        return np.array([level in kept for level in (*known, "")])[codes]
    wanted = [values[:0]]
    for level in filter(None, levels):
        with suppress(InputError):
            wanted.append(typed_value(level, Convention(column.convention.type, decimal=".")))
    return np.isin(values, np.concatenate(wanted)) | (is_missing(values) & ("" in levels))


def passing_range(column: SteppedColumn, ends: tuple[str, str]) -> Mask | None:
    values, convention = column.values, column.convention
    low, high = (end.strip() for end in ends)
    if not (low or high):
        return None
    if values.dtype == object:
        raise InputError("This column holds text, which has no range. Tick its levels.")
    passes = ~is_missing(values)
    least = typed_value(low, convention) if low else None
    greatest = _end_of(high, typed_value(high, convention)) if high else None
    if least is not None and greatest is not None and least > greatest:
        raise InputError(f"The range is empty: {low} is above {high}.")
    if least is not None:
        passes &= values >= least
    if greatest is not None:
        passes &= values <= greatest
    return passes


def _end_of(text: str, value: Column) -> Column:
    """Up to a day, a month or a year is up to its last moment."""
    if value.dtype.kind != "M" or ":" in text:
        return value
    numbers = len(re.findall(r"[0-9]+|[^\W\d_]+", text))
    unit = "Y" if len(text) == 4 else "M" if numbers == 2 else "D"
    following = value.astype(f"M8[{unit}]") + np.ones(1, f"m8[{unit}]")
    end: Column = following.astype("M8[us]") - np.timedelta64(1, "us")
    return end


def passing_condition(node: Node, inputs: Inputs, count: int) -> Mask:
    """As in R's `subset`, a row fails if a gap leaves the answer open."""
    refusal = InputError("A filter is a condition, such as x > 3.", span=node.span)
    if not isinstance(node, Condition | Name):
        raise refusal
    values = bound(node, inputs, count).values(inputs, count)
    if isinstance(node, Name) and not np.isin(values[~np.isnan(values)], (0, 1)).all():
        raise refusal
    passes: Mask = values == 1
    return passes
