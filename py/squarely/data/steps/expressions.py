"""Expressions on a table's columns, for derived columns and typed conditions."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from squarely.arrays import Column, Floats
from squarely.data.reading.options import Convention
from squarely.data.reading.typed_values import typed_value
from squarely.data.steps.stepped_column import SteppedColumn
from squarely.data.table import column_type
from squarely.errors import InputError
from squarely.model.binding import Binder
from squarely.model.columns import Columns, Levels, as_numbers, time_units
from squarely.model.evaluation import arithmetic, evaluate
from squarely.model.expression import (
    COMPARISONS,
    Condition,
    Name,
    Node,
    Number,
    Text,
    children,
    is_condition,
    names_in,
    with_children,
)
from squarely.model.formula import column_parser
from squarely.model.rowwise import ROWWISE
from squarely.model.tokens import tokenize

Inputs = Mapping[str, SteppedColumn]

_EXAMPLES = {"date": "1980-01-01", "time": "14:30"}


@dataclass(frozen=True)
class BoundExpression:
    """With what it learnt from its table, such as the mean for `scale`, to use on other rows."""

    node: Node
    time_units: Mapping[str, str]

    @property
    def time_unit(self) -> str | None:
        """What its dates and times count, unless it only compares them."""
        return None if is_condition(self.node) else next(iter(self.time_units.values()), None)

    def values(self, inputs: Inputs, count: int) -> Floats:
        """nan where there is no finite value."""
        binder = _ColumnBinder(inputs, self.time_units, count)
        values = evaluate(self.node, binder.numbers(self.node) | binder.indicators(self.node))
        return np.where(np.isinf(values), np.nan, np.broadcast_to(values, count))


def parse_expression(text: str, headers: Collection[str]) -> Node:
    if not text.strip():
        raise InputError("Type an expression, such as x/10 or mean(a, b, c).")
    parser = column_parser(tokenize(text), headers, (*ROWWISE, "scale", "I"))
    return arithmetic(parser.until("end"))


def bound(node: Node, inputs: Inputs, count: int) -> BoundExpression:
    units = time_units(_TypedColumns(inputs), names_in(node))
    return BoundExpression(_ColumnBinder(inputs, units, count).bound(_timed(node, inputs)), units)


def _timed(node: Node, inputs: Inputs) -> Node:
    """Dates and times are counted from 1970 and from midnight, which no typed limit means."""
    if isinstance(node, Condition) and node.operator in COMPARISONS:
        # Without quotes, 2024-03-01 is a subtraction.
        for side, limit in (node.operands, node.operands[::-1]):
            if isinstance(side, Name) and not (isinstance(limit, Text) or names_in(limit)):
                kind = column_type(inputs[side.name].values)
                if example := _EXAMPLES.get(kind):
                    advice = f'Compare it with one in quotes, such as "{example}".'
                    raise InputError(f"{side.name} holds {kind}s. {advice}", span=node.span)
    match node:
        case Condition(operator, (Name(name) as column, Text(text) as limit)) if (
            column_type(inputs[name].values) == "time"
        ):
            try:
                time = typed_value(text, Convention("time", clock=inputs[name].convention.clock))
            except InputError as error:
                raise InputError(error.message, span=limit.span) from None
            return Condition(operator, (column, Number(float(as_numbers(time, name, "second")[0]))))
    return with_children(node, [_timed(child, inputs) for child in children(node)])


class _ColumnBinder(Binder):
    """Levels are slow to find, and a column keeps them while others are edited."""

    def __init__(self, inputs: Inputs, units: Mapping[str, str], count: int) -> None:
        super().__init__(_TypedColumns(inputs), units, np.ones(count, dtype=bool))
        self._inputs = inputs

    def levels(self, name: str) -> Levels:
        return self._inputs[name].levels


class _TypedColumns(Columns):
    """Their types are settled, so no cell need be looked at."""

    def __init__(self, inputs: Inputs) -> None:
        self._values = {name: column.values for name, column in inputs.items()}
        super().__init__(self._values)

    def __getitem__(self, name: str) -> Column:
        return self._values[name]
