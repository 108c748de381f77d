"""A typed curve multiplied out into powers of x, where it is a polynomial."""

from functools import reduce

import numpy as np

from squarely.arrays import Floats
from squarely.model.evaluation import evaluate
from squarely.model.expression import Binary, Name, Negative, Node, Sum, children

_MOST_DEGREE = 100


def power_coefficients(node: Node) -> Floats | None:
    """Coefficients from the constant up, or None if the curve is not written as a polynomial."""
    parts = [part for part in map(power_coefficients, children(node)) if part is not None]
    if len(parts) < len(children(node)):
        return None
    if isinstance(node, Name):
        return np.array([0.0, 1.0])
    if all(len(part) == 1 for part in parts):
        return evaluate(node, {"x": np.ones(1)}).reshape(1)
    with np.errstate(all="ignore"):
        match node:
            case Negative():
                return -parts[0]
            case Sum():
                length = max(map(len, parts))
                return reduce(
                    np.add, (np.append(part, [0.0] * (length - len(part))) for part in parts)
                )
            case Binary("*"):
                return _product(parts)
            case Binary("/") if len(parts[1]) == 1:
                return parts[0] / parts[1]
            case Binary("^") if len(parts[1]) == 1 and parts[1][0] in range(_MOST_DEGREE + 1):
                return _product([parts[0]] * int(parts[1][0]))
    return None


def _product(factors: list[Floats]) -> Floats | None:
    if sum(len(factor) - 1 for factor in factors) > _MOST_DEGREE:
        return None
    return reduce(np.convolve, factors, np.ones(1))
