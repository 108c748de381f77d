"""The values of an arithmetic expression."""

from collections.abc import Callable, Mapping
from functools import reduce

import numpy as np

from squarely.arrays import Floats
from squarely.errors import InputError
from squarely.model.expression import (
    COMPARISONS,
    FUNCTIONS,
    Binary,
    Call,
    Condition,
    Level,
    Name,
    Negative,
    Node,
    Number,
    Scaled,
    Sum,
    Text,
    Unknown,
    children,
    names_in,
    unknowns_in,
    with_children,
)
from squarely.model.rowwise import ROWWISE, across

_OPERATORS = {"*": np.multiply, "/": np.divide, "^": np.power}
_TESTS = {"<": np.less, "<=": np.less_equal, ">": np.greater, ">=": np.greater_equal}
_TESTS |= {"==": np.equal, "!=": np.not_equal}
_TRUTHS = {"TRUE": True, "T": True, "True": True, "FALSE": False, "F": False, "False": False}


def arithmetic(node: Node) -> Node:
    """The node as arithmetic and conditions, without `I(...)`. Anything else in it is refused."""
    match node:
        case Condition(operator, (Name(), Text())) if operator in COMPARISONS:
            return node
        case Condition(operator, (Text() as text, Name() as name)) if operator in COMPARISONS:
            mirrored = operator.translate(str.maketrans("<>", "><"))
            return Condition(mirrored, (name, text), span=node.span)
        case Condition(_, operands) if any(isinstance(part, Text) for part in operands):
            raise InputError('Compare text with a column, as in g == "a".', span=node.span)
    parts = [arithmetic(child) for child in children(node)]
    match node:
        case Number() | Name() | Unknown():
            return node
        case Negative() | Sum() | Condition() | Binary("*" | "/" | "^"):
            return with_children(node, parts)
        case Call("I", (_,), ()):
            return parts[0]
        case Call(function, (_,), ()) if function in FUNCTIONS:
            return with_children(node, parts)
        case Call("log", (_, _), ()):
            return _logarithm(node, *parts)
        case Call("log", (_,), (("base", base),)):
            return _logarithm(node, parts[0], arithmetic(base))
        case Call("log"):
            raise InputError("log takes a value and perhaps a base: log(x, 2).", span=node.span)
        case Call(function, (_, _, *_), ()) if function in ROWWISE:
            return with_children(node, parts)
        case Call(function) if function in ROWWISE:
            message = f"{function} works across a row, on two or more values: {function}(a, b, c)."
            raise InputError(message, span=node.span)
        case Call("scale"):
            return _scaled(node, parts)
        case Call(function) if function in FUNCTIONS or function == "I":
            hint = " To compare, write ==." if node.options else ""
            raise InputError(f"{function} takes one value.{hint}", span=node.span)
        case Call("Treatment"):
            raise InputError('Treatment goes inside C: C(g, Treatment("b")).', span=node.span)
        case Call(function):
            raise InputError(f"{function}(...) can only be a term of its own.", span=node.span)
        case Text():
            raise InputError("Put a column's name in `backticks`, not quotes.", span=node.span)
    raise InputError("This is not arithmetic: use + - * / and ^.", span=node.span)


def _logarithm(call: Call, argument: Node, base: Node) -> Node:
    if not (names_in(base) or unknowns_in(base)) and not (
        0 < (value := float(evaluate(base, {}))) < np.inf and value != 1
    ):
        raise InputError("The base of a logarithm must be above 0, and not 1.", span=base.span)
    return Call("log", (argument, base), span=call.span)


def _scaled(call: Call, parts: list[Node]) -> Node:
    options = {"center": Name("T"), "scale": Name("T")} | dict(call.options)
    flags = [_TRUTHS.get(o.name) if isinstance(o, Name) else None for o in options.values()]
    match parts, flags:
        case [operand], [bool(centres), bool(divides)] if names_in(operand):
            return Scaled(operand, centres, divides, span=call.span)
    message = "scale takes a column, and perhaps center = FALSE or scale = FALSE."
    raise InputError(message, span=call.span)


def evaluate(node: Node, columns: Mapping[str, Floats]) -> Floats:
    """Values of an `arithmetic` node: nan or inf where undefined, and 0-d for a constant."""
    with np.errstate(all="ignore"):
        return np.asarray(_values(node, columns), dtype=np.float64)


def _values(node: Node, columns: Mapping[str, Floats]) -> Floats:
    match node:
        case Number(value):
            return np.asarray(value, dtype=np.float64)
        case Name(name) | Unknown(name):
            return columns[name]
        case Level():
            return columns[node.key]
        case Scaled():
            return _values(node.expanded, columns)
        case Sum(parts):
            return reduce(np.add, (_values(part, columns) for part in parts))
    return operation(node)(*(_values(child, columns) for child in children(node)))


def operation(node: Node) -> Callable[..., Floats]:
    """What gives a node's values from those of its children."""
    match node:
        case Negative():
            return np.negative
        case Binary(operator):
            return _OPERATORS[operator]
        case Condition(operator):
            return lambda *parts: _truth(operator, list(parts))
        case Call(function) if function in ROWWISE:
            return lambda *parts: across(function, parts)
        case Call("log", (_, _)):
            return _log
        case Call(function):
            return FUNCTIONS[function]
    return lambda *parts: reduce(np.add, parts)


def _log(values: Floats, base: Floats) -> Floats:
    """Exact at the powers of 2 and of 10, as in R."""
    log = np.log10 if (base == 10).all() else np.log2
    return np.where(base > 0, log(values) / log(base), np.nan)


def _truth(operator: str, parts: list[Floats]) -> Floats:
    """R's logic: a gap leaves the answer open, unless another side of & or | settles it."""
    undecided = reduce(np.logical_or, map(np.isnan, parts))
    if operator == "&":
        holds = reduce(np.logical_and, (part != 0 for part in parts))
        undecided = undecided & holds
    elif operator == "|":
        holds = reduce(np.logical_or, (np.abs(part) > 0 for part in parts))
        undecided = undecided & ~holds
    else:
        holds = parts[0] == 0 if operator == "!" else _TESTS[operator](*parts)
    return np.where(undecided, np.nan, holds)
