"""The values of an arithmetic expression."""

from collections.abc import Mapping
from functools import reduce

import numpy as np

from squarely.arrays import Floats
from squarely.errors import InputError
from squarely.model.expression import (
    FUNCTIONS,
    Binary,
    Call,
    Name,
    Negative,
    Node,
    Number,
    Sum,
    Text,
    children,
)

_OPERATORS = {"*": np.multiply, "/": np.divide, "^": np.power}


def arithmetic(node: Node) -> Node:
    """The node as plain arithmetic, without `I(...)`. Anything else in it is refused."""
    parts = [arithmetic(child) for child in children(node)]
    match node:
        case Number() | Name():
            return node
        case Negative():
            return Negative(parts[0], span=node.span)
        case Sum():
            return Sum(tuple(parts), span=node.span)
        case Binary(operator) if operator in _OPERATORS:
            return Binary(operator, *parts, span=node.span)
        case Call("I", (_,), ()):
            return parts[0]
        case Call(function, (_,), ()) if function in FUNCTIONS:
            return Call(function, (parts[0],), span=node.span)
        case Call(function) if function in FUNCTIONS or function == "I":
            hint = " For another base, use log10 or log2." if function == "log" else ""
            raise InputError(f"{function} takes one value.{hint}", span=node.span)
        case Call(function):
            raise InputError(f"{function}(...) can only be a term of its own.", span=node.span)
        case Text():
            raise InputError("Put a column's name in `backticks`, not quotes.", span=node.span)
    raise InputError("This is not arithmetic: use + - * / and ^.", span=node.span)


def evaluate(node: Node, columns: Mapping[str, Floats]) -> Floats:
    """Values of an `arithmetic` node: nan or inf where undefined, and 0-d for a constant."""
    with np.errstate(all="ignore"):
        return np.asarray(_values(node, columns), dtype=np.float64)


def _values(node: Node, columns: Mapping[str, Floats]) -> Floats:
    parts = (_values(child, columns) for child in children(node))
    match node:
        case Number(value):
            return np.asarray(value, dtype=np.float64)
        case Name(name):
            return columns[name]
        case Negative():
            return -next(parts)
        case Binary(operator):
            return _OPERATORS[operator](next(parts), next(parts))
        case Call(function):
            return FUNCTIONS[function](next(parts))
    return reduce(np.add, parts)
