"""Undoing a transform of the response, such as log(y)."""

from collections.abc import Callable

import numpy as np

from squarely.arrays import Floats
from squarely.model.evaluation import evaluate
from squarely.model.expression import (
    Binary,
    Call,
    Name,
    Negative,
    Node,
    Scaled,
    Sum,
    children,
    names_in,
)

_Inverse = Callable[[Floats], Floats]

_INVERSES: dict[str, _Inverse] = {
    "log": np.exp,
    "log2": np.exp2,
    "log10": lambda values: 10.0**values,
    "log1p": np.expm1,
    "exp": lambda values: np.log(np.maximum(values, 0)),
    "sqrt": lambda values: np.maximum(values, 0) ** 2,
}


def _steps(node: Node) -> list[_Inverse] | None:
    """The inverse of each operation, from the outside in; None if one has no inverse."""
    if isinstance(node, Name):
        return []
    varying = [child for child in children(node) if names_in(child)]
    if len(varying) != 1:
        return None
    fixed = sum(float(evaluate(child, {})) for child in children(node) if not names_in(child))
    step: _Inverse | None = None
    match node:
        case Scaled():
            return _steps(node.expanded)
        case Call("log", (argument, _)):
            # A base below 1 reverses the order, which the intervals allow for.
            step = (lambda values: fixed**values) if argument is varying[0] else None
        case Call(function):
            step = _INVERSES.get(function)
        case Negative():
            step = np.negative
        case Sum():
            step = lambda values: values - fixed  # noqa: E731
        case Binary(operator, left):
            step = _binary_inverse(operator, fixed, on_left=left is varying[0])
    inner = _steps(varying[0])
    return None if step is None or inner is None else [step, *inner]


def _binary_inverse(operator: str, fixed: float, on_left: bool) -> _Inverse | None:
    match operator, on_left:
        case "*", _:
            return lambda values: values / fixed
        case "/", True:
            return lambda values: values * fixed
        case "/", False:
            return lambda values: fixed / values
        case "^", True if 0 < fixed < 1:
            return lambda values: np.maximum(values, 0) ** (1 / fixed)
        case "^", True if fixed == -1:
            return np.reciprocal
    return None


def original_name(response: Node) -> str | None:
    """The column behind a transformed response, if the transform can be undone."""
    return names_in(response)[0] if _steps(response) else None


def undo(response: Node, values: Floats) -> Floats:
    with np.errstate(all="ignore"):
        for step in _steps(response) or ():
            values = step(values)
    return values


def undo_interval(response: Node, centres: Floats, limits: Floats) -> Floats:
    """Limits on the original scale, in order; nan where they straddle a pole, as 1/y can."""
    ends, middle = np.sort(undo(response, limits), axis=1), undo(response, centres)
    ends[(middle < ends[:, 0]) | (middle > ends[:, 1])] = np.nan
    return ends
