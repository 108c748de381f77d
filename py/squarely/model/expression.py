"""The tree that typed curves and formulas are read into, and the functions that it may call."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np

from squarely.arrays import Floats

Span = tuple[int, int]

FUNCTIONS: dict[str, Callable[[Floats], Floats]] = {
    "abs": np.abs,
    "sqrt": np.sqrt,
    "exp": np.exp,
    "log": np.log,
    "log2": np.log2,
    "log10": np.log10,
    "log1p": np.log1p,
    "sin": np.sin,
    "cos": np.cos,
    "tan": np.tan,
    "asin": np.arcsin,
    "acos": np.arccos,
    "atan": np.arctan,
    "sinh": np.sinh,
    "cosh": np.cosh,
    "tanh": np.tanh,
}


@dataclass(frozen=True)
class Node:
    """Nodes are equal when they say the same thing, wherever they were typed."""

    span: Span | None = field(default=None, compare=False, repr=False, kw_only=True)


@dataclass(frozen=True)
class Number(Node):
    value: float


@dataclass(frozen=True)
class Name(Node):
    name: str


@dataclass(frozen=True)
class Text(Node):
    text: str


@dataclass(frozen=True)
class Everything(Node):
    """The `.` of a formula: all the other columns."""


@dataclass(frozen=True)
class Negative(Node):
    operand: Node


@dataclass(frozen=True)
class Sum(Node):
    """Flat, so that a formula of 500 terms is not 500 levels deep."""

    parts: tuple[Node, ...]


@dataclass(frozen=True)
class Binary(Node):
    operator: str  # one of * / ^ :
    left: Node
    right: Node


@dataclass(frozen=True)
class Call(Node):
    function: str
    arguments: tuple[Node, ...]
    options: tuple[tuple[str, Node], ...] = ()


def children(node: Node) -> tuple[Node, ...]:
    match node:
        case Negative(operand):
            return (operand,)
        case Sum(parts):
            return parts
        case Binary(_, left, right):
            return (left, right)
        case Call(_, arguments):
            return arguments
    return ()


def walk(node: Node) -> Iterator[Node]:
    yield node
    for child in children(node):
        yield from walk(child)


def names_in(*nodes: Node) -> tuple[str, ...]:
    """The columns that the nodes read, in order of first use."""
    found = (part.name for node in nodes for part in walk(node) if isinstance(part, Name))
    return tuple(dict.fromkeys(found))
