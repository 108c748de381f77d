"""An expression meets its data: `scale` learns its mean and SD, and a text finds its cells."""

import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

import numpy as np

from squarely.arithmetic.products import norm
from squarely.arrays import Floats, Mask
from squarely.errors import InputError
from squarely.model.columns import Columns, Levels, as_dates, as_numbers
from squarely.model.evaluation import evaluate
from squarely.model.expression import (
    Condition,
    Constant,
    Level,
    Name,
    Node,
    Scaled,
    Text,
    children,
    levels_in,
    numbers_in,
    walk,
    with_children,
)
from squarely.model.notation import LABEL
from squarely.model.tokens import quote
from squarely.notes import listed


class Binder:
    """`units` are those of the dates and durations, and `scale` learns from the `training` rows."""

    def __init__(self, columns: Columns, units: Mapping[str, str], training: Mask) -> None:
        self._columns, self._units, self._training = columns, units, training
        self._levels: dict[str, Levels] = {}

    def levels(self, name: str) -> Levels:
        if name not in self._levels:
            self._levels[name] = self._columns.levels(name)
        return self._levels[name]

    def bound(self, node: Node) -> Node:
        match node:
            case Condition(operator, (Name() as column, Text() as text)):
                return self._comparison(operator, column, text)
        node = with_children(node, [self.bound(child) for child in children(node)])
        return self._trained(node) if isinstance(node, Scaled) else node

    def numbers(self, *nodes: Node) -> dict[str, Floats]:
        """The columns that bound nodes read as numbers."""
        numbers = {}
        for name in numbers_in(*nodes):
            try:
                numbers[name] = as_numbers(self._columns[name], name, self._units.get(name))
            except InputError as error:
                use = next(part for node in nodes for part in walk(node) if part == Name(name))
                raise InputError(error.message, span=use.span) from None
        return numbers

    def indicators(self, *nodes: Node) -> dict[str, Floats]:
        tests = levels_in(*nodes)
        return indicators(tests, {test.column: self.levels(test.column) for test in tests})

    def _comparison(self, operator: str, column: Name, text: Text) -> Node:
        name = column.name
        if self._columns[name].dtype.kind == "M":
            with suppress(InputError):
                date = as_dates(np.array([text.text], dtype=object), name)
                if math.isfinite(count := float(as_numbers(date, name, self._units[name])[0])):
                    return Condition(operator, (column, Constant(count, quote(text.text, '"'))))
            raise InputError(f'Compare {name} with a date such as "2030-12-31".', span=text.span)
        if operator not in ("==", "!="):
            message = (
                "Text has no order: compare it with == or !=, or write a number without quotes."
            )
            raise InputError(message, span=text.span)
        levels, _ = self.levels(name)
        if text.text not in levels:
            known = listed([repr(level) for level in levels]) or "none"
            raise InputError(f"{name} has no level {text.text!r}. It has {known}.", span=text.span)
        test = Level(name, text.text)
        return test if operator == "==" else Condition("!", (test,))

    def _trained(self, node: Scaled) -> Scaled:
        """As in R, a row counts even if it has a gap in another column."""
        operand = node.operand
        values = evaluate(operand, self.numbers(operand) | self.indicators(operand))
        values = values[self._training & np.isfinite(values)]
        if len(values) < 2 or values.min() == values.max():
            message = f"{LABEL.write(operand)} does not vary, so it cannot be scaled."
            raise InputError(message, span=node.span)
        mean = float((values / len(values)).sum())
        centre = mean + float(((values - mean) / len(values)).sum()) if node.centres else 0.0
        spread = norm((values - centre) / math.sqrt(len(values) - 1)) if node.divides else 1.0
        return replace(node, centre=centre, spread=spread)


def indicators(tests: Iterable[Level], coded: Mapping[str, Levels]) -> dict[str, Floats]:
    """By its key, each test's 1 or 0 in every row; nan where the cell is missing."""
    found = {}
    for test in tests:
        levels, codes = coded[test.column]
        found[test.key] = np.array([*(level == test.level for level in levels), np.nan])[codes]
    return found
