"""The ± of columns, carried through derived columns and transforms to first order.

Columns are measured independently of each other. So an expression's error is kept as one *effect*
for each measured column, and effects add as squares only at the end. That way a column that enters
twice, as I does in `V/I ~ I`, is counted rightly.
"""

import math
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np

from squarely.arrays import Column, Floats, Indices, Mask
from squarely.errors import InputError
from squarely.model.calculus import ZERO, derivative, times
from squarely.model.columns import Columns, as_numbers, time_units, typed
from squarely.model.evaluation import evaluate
from squarely.model.expression import (
    Call,
    Condition,
    Name,
    Node,
    Number,
    Scaled,
    Sum,
    Text,
    levels_in,
    numbers_in,
    walk,
)
from squarely.model.formula import parse_arithmetic
from squarely.model.headers import name_and_unit
from squarely.model.names import find_column, match_column
from squarely.model.tokens import quote_name
from squarely.model.units import column_units, differ_in_scale
from squarely.notes import named_rows

FIELD = "uncertainty"
NUMBER = r"[-+−]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+−]?\d+)?"
_PLAIN = re.compile(rf"±?\s*({NUMBER})\s*(%?)")
_NOT_CARRIED = ("median", "min", "max", "sd", "se")
_COUNTS = ("sqrt", "√", "√n", "sqrtn", "sqrt(n)", "counts", "poisson")

# By header: arithmetic on columns, or a value for each row.
Sources = Mapping[str, Node | Floats]


def read_uncertainties(given: Any, columns: Collection[str]) -> Sources:
    """From each column's name to a column, arithmetic, a number, "2%", "sqrt", or many numbers."""
    if not hasattr(given, "items"):
        raise InputError('Give uncertainty by column, as in {"T": 0.02}.', field=FIELD)
    sources = {}
    for name, amount in given.items():
        try:
            header = find_column(str(name), columns)
            sources[header] = _source(header, amount, columns)
        except InputError as error:
            message = f"The ± of {name}: {error.message[0].lower()}{error.message[1:]}"
            raise InputError(message, field=FIELD, span=error.span) from None
    return sources


def _source(header: str, amount: Any, columns: Collection[str]) -> Node | Floats:
    if not isinstance(amount, str):
        values = as_numbers(typed(amount, "It"), "It")
        return _number(float(values[0])) if np.ndim(amount) == 0 else values
    text = amount.strip()
    if text in columns:
        return Name(text)
    if plain := _PLAIN.fullmatch(text):
        number = _number(plain_number(plain[1]), plain[2])
        return times(number, Call("abs", (Name(header),))) if plain[2] else number
    if text.lower().replace(" ", "") in _COUNTS and not match_column(text, columns):
        return _root_of_count(Name(header))
    node = parse_arithmetic(amount, columns)
    for part in walk(node):
        if isinstance(part, Scaled | Text):
            raise InputError("It can use neither scale(...) nor text.", span=part.span)
    return node


def _root_of_count(count: Name) -> Node:
    """No counts at all would have no uncertainty, and so outweigh every other row."""
    return Call("sqrt", (Sum((count, Condition("==", (count, ZERO)))),))


def plain_number(text: str, comma_is_decimal: bool = False) -> float:
    """A `NUMBER`, with either decimal mark wherever it cannot separate thousands."""
    if not comma_is_decimal and re.fullmatch(r"[-+−]?[1-9]\d{0,2},\d{3}", text):
        choices = f"{text.replace(',', '.')} or {text.replace(',', '')}"
        raise InputError(f"{text} could mean two numbers. Type {choices}.")
    return float(text.replace(",", ".").replace("−", "-"))


def _number(value: float, percent: str = "") -> Number:
    if not 0 <= value < math.inf:
        raise InputError(f"It must be zero or more, not {value:g}{percent}.")
    return Number(value / 100 if percent else value)


@dataclass(frozen=True, eq=False)
class Uncertainties:
    """For each column of a model, the effect on it of each measured column's ±, row by row."""

    effects: Mapping[str, Mapping[str, Floats]]

    def take(self, places: Indices) -> "Uncertainties":
        effects = {c: {k: e[places] for k, e in own.items()} for c, own in self.effects.items()}
        return Uncertainties(effects)


def chained(
    node: Node, effects: Mapping[str, Mapping[str, Floats]], values: Callable[[Node], Floats]
) -> dict[str, Floats]:
    """The effects on an expression, by the chain rule. `values` evaluates any other."""
    found: dict[str, Floats] = {}
    for name in numbers_in(node):
        if effects.get(name) and (slope := derivative(node, Name(name))) != ZERO:
            slopes = values(slope)
            for measured, effect in effects[name].items():
                with np.errstate(all="ignore"):
                    found[measured] = found.get(measured, 0) + np.where(
                        effect == 0, 0, slopes * effect
                    )
    return found


def combined(effects: Iterable[Floats]) -> Floats:
    return np.abs(reduce(np.hypot, effects))


class Propagation:
    """The effects on a table's columns, in all its rows. Only the `used` rows can be at fault."""

    def __init__(self, sources: Sources, columns: Columns, units: Mapping[str, str], used: Mask):
        self._sources, self._columns, self._units, self._used = sources, columns, units, used
        self._derivations: Mapping[str, Node] = getattr(columns.file, "derivations", {})
        self._hidden: Mapping[str, Column] = getattr(columns.file, "hidden", {})
        self._effects: dict[str, dict[str, Floats]] = {}

    def effects(self, name: str) -> dict[str, Floats]:
        """A derived column's own ± goes before those of the columns that it is made from."""
        if name not in self._effects:
            if name in self._sources:
                self._effects[name] = {name: self._own(name)}
            elif name in self._derivations:
                self._effects[name] = self._derived(name, self._derivations[name])
        return self._effects.get(name, {})

    def _values(self, node: Node, owner: str = "") -> Floats:
        """Durations in the ± of a time, their `owner`, are counted in its unit."""
        numbers = {name: self._numbers(name, owner) for name in numbers_in(node)}
        return evaluate(node, numbers) + np.zeros(len(self._used))

    def _numbers(self, name: str, owner: str) -> Floats:
        column = self._columns[name] if name in self._columns else self._hidden[name]
        unit = self._units.get(name) or self._units.get(owner)
        return as_numbers(
            column, name, unit or time_units(Columns({name: column}), [name]).get(name)
        )

    def _check_units(self, name: str, source: str) -> None:
        theirs, own = map(column_units(self._columns.file), (source, name))
        if differ_in_scale(theirs, own):
            short, whole = (quote_name(name_and_unit(header)[0]) for header in (source, name))
            advice = f"Multiply {short} by the factor that turns it into {own}."
            if theirs == "%":
                advice = f"For a share of each value, write {short}*abs({whole})/100."
            raise InputError(f"{source} is in another unit. {advice}")

    def _own(self, name: str) -> Floats:
        source = self._sources[name]
        try:
            if isinstance(source, Name):
                self._check_units(name, source.name)
            values = self._values(source, name) if isinstance(source, Node) else source
        except InputError as error:
            raise InputError(f"The ± of {name}: {error.message}", field=FIELD) from None
        if len(values) != len(self._used):
            message = (
                f"There are {len(self._used):,} rows but {len(values):,} values of ± for {name}."
            )
            raise InputError(message, field=FIELD)
        if (wrong := self._used & ((values < 0) | np.isinf(values))).any():
            rows = tuple((np.flatnonzero(wrong) + 1).tolist())
            raise InputError(
                f"The ± of {name} must be zero or more, but row {rows[0]} has "
                f"{values[rows[0] - 1]:g}. Correct it, or leave out {named_rows(rows)}.",
                field=FIELD,
                rows=rows,
            )
        own = self._values(Name(name))
        is_count = isinstance(source, Node) and source == _root_of_count(Name(name))
        if is_count and (rows := tuple((np.flatnonzero(self._used & (own < 0)) + 1).tolist())):
            raise InputError(
                f"{name} is below zero in {named_rows(rows)}, so it is no count. Give √N to the "
                "counts as they were before anything was subtracted.",
                field=FIELD,
                rows=rows,
            )
        # A gap in a mean of replicates adds nothing to its error.
        return np.where(np.isnan(own), 0, values)

    def _derived(self, name: str, node: Node) -> dict[str, Floats]:
        effects = {column: self.effects(column) for column in numbers_in(node)}
        # A stack's ± is that of its columns too, and in some rows they hold the same reading.
        named = (
            getattr(self._columns.file, "by_header", {}) if self._hidden.keys() & effects else {}
        )
        is_stacked = any(named[k].origin == "stacked" for k in self._sources if k in named)
        if not (is_stacked or any(effects.values())):
            return {}
        rough = (p for p in walk(node) if isinstance(p, Call) and p.function in _NOT_CARRIED)
        if is_stacked or levels_in(node) or any(effects[column] for column in numbers_in(*rough)):
            message = f"A ± cannot be carried into {name}. Give {name} a ± of its own."
            raise InputError(message, field=FIELD)
        return chained(node, effects, self._values)
