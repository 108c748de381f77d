"""The derivative of an expression by one of its parameters, as another expression."""

import math
from collections.abc import Callable, Collection

from squarely.model.expression import (
    Binary,
    Call,
    Condition,
    Negative,
    Node,
    Number,
    Scaled,
    Sum,
    Unknown,
    children,
    sum_of,
    unknowns_in,
    with_children,
)

ZERO, ONE, _TWO = Number(0.0), Number(1.0), Number(2.0)


def plus(*parts: Node) -> Node:
    return sum_of([part for part in parts if part != ZERO])


def minus(node: Node) -> Node:
    return node if node == ZERO else node.operand if isinstance(node, Negative) else Negative(node)


def times(left: Node, right: Node) -> Node:
    if ZERO in (left, right):
        return ZERO
    if isinstance(left, Negative):
        return minus(times(left.operand, right))
    if isinstance(right, Negative):
        return minus(times(left, right.operand))
    return right if left == ONE else left if right == ONE else Binary("*", left, right)


def over(left: Node, right: Node) -> Node:
    if isinstance(left, Negative):
        return minus(over(left.operand, right))
    return ZERO if left == ZERO else Binary("/", left, right)


def _call(function: str, argument: Node) -> Node:
    return Call(function, (argument,))


def _square(node: Node) -> Node:
    return Binary("^", node, _TWO)


# The chain rule: from a function's argument u and the derivative of u.
_RULES: dict[str, Callable[[Node, Node], Node]] = {
    "abs": lambda u, du: times(over(u, _call("abs", u)), du),
    "sqrt": lambda u, du: over(du, times(_TWO, _call("sqrt", u))),
    "exp": lambda u, du: times(_call("exp", u), du),
    "log": lambda u, du: over(du, u),
    "log2": lambda u, du: over(du, times(Number(math.log(2)), u)),
    "log10": lambda u, du: over(du, times(Number(math.log(10)), u)),
    "log1p": lambda u, du: over(du, plus(ONE, u)),
    "sin": lambda u, du: times(_call("cos", u), du),
    "cos": lambda u, du: minus(times(_call("sin", u), du)),
    "tan": lambda u, du: over(du, _square(_call("cos", u))),
    "asin": lambda u, du: over(du, _call("sqrt", plus(ONE, minus(_square(u))))),
    "acos": lambda u, du: minus(_RULES["asin"](u, du)),
    "atan": lambda u, du: over(du, plus(ONE, _square(u))),
    "sinh": lambda u, du: times(_call("cosh", u), du),
    "cosh": lambda u, du: times(_call("sinh", u), du),
    "tanh": lambda u, du: over(du, _square(_call("cosh", u))),
}


def derivative(node: Node, by: Node) -> Node:
    """By a parameter or a column. A condition is flat on both sides of its step."""
    if not children(node) or isinstance(node, Condition):
        return ONE if node == by else ZERO
    if isinstance(node, Scaled):
        return derivative(node.expanded, by)
    if isinstance(node, Call) and node.function == "log" and len(node.arguments) == 2:
        return derivative(Binary("/", *(_call("log", part) for part in node.arguments)), by)
    du, *rest = (derivative(child, by) for child in children(node))
    if all(part == ZERO for part in (du, *rest)):
        return ZERO
    match node:
        case Negative():
            return minus(du)
        case Sum():
            return plus(du, *rest)
        case Binary("*", u, v):
            return plus(times(du, v), times(u, rest[0]))
        case Binary("/", u, v):
            return over(plus(du, minus(times(node, rest[0]))), v)
        case Binary("^", u, v):
            lower = Number(v.value - 1) if isinstance(v, Number) else plus(v, minus(ONE))
            by_base = times(times(v, u if lower == ONE else Binary("^", u, lower)), du)
            return plus(by_base, times(times(node, _call("log", u)), rest[0]))
        case Call("mean" | "sum" as function, arguments):
            # Times zero, a value leaves only its gaps, which these pass over.
            pairs = zip((du, *rest), arguments, strict=True)
            return Call(function, tuple(Sum((d, Binary("*", ZERO, u))) for d, u in pairs))
        case Call("count"):
            return ZERO
        case Call(function, (u,)):
            return _RULES[function](u, du)
    raise TypeError(f"{node} has no derivative")


def linear_unknowns(node: Node) -> tuple[Unknown, ...]:
    """As many as can be found together by linear least squares, once the others are given."""
    found: list[Unknown] = []
    for unknown in unknowns_in(node):
        if _degree(node, [*found, unknown]) <= 1:
            found.append(unknown)
    return tuple(found)


def _degree(node: Node, unknowns: Collection[Unknown]) -> float:
    degrees = [_degree(child, unknowns) for child in children(node)]
    match node:
        case Unknown():
            return node in unknowns
        case Negative() | Sum():
            return max(degrees)
        case Binary("*"):
            return sum(degrees)
        case Binary("/") if not degrees[1]:
            return degrees[0]
    return math.inf if any(degrees) else 0


def at_zero(node: Node, unknowns: Collection[Unknown]) -> Node:
    """What is left when these linear parameters are 0."""
    parts = [at_zero(child, unknowns) for child in children(node)]
    match node:
        case Unknown() if node in unknowns:
            return ZERO
        case Negative():
            return minus(*parts)
        case Sum():
            return plus(*parts)
        case Binary("*" | "/" as operator):
            return times(*parts) if operator == "*" else over(*parts)
    return with_children(node, parts)
