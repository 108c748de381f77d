"""Linear algebra on arrays of fractions, in which nothing is rounded."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from squarely.arrays import Floats
from squarely.model.design import Design, Frame
from squarely.stats.capabilities import HasDesignMatrix

# Floats, or Fractions held as objects. numpy's arithmetic reads the same on both.
Array = NDArray[Any]


def fractions(values: Floats, read: Callable[[float], Fraction] = Fraction) -> Array:
    return np.array([read(value) for value in values.tolist()], dtype=object)


def as_typed(value: float) -> Fraction:
    """0.1 as one tenth, and not as the double nearest to it."""
    return Fraction(repr(value))


def exact_design(
    design: Design, frame: Frame, read: Callable[[float], Fraction] = Fraction
) -> Array:
    ones = fractions(np.ones(frame.n))
    quantities = [fractions(values, read) for values in frame.values]
    columns = [
        math.prod(
            (quantities[quantity] ** power for quantity, power in monomial.powers), start=ones
        )
        * math.prod(frame.codes[category] == level for category, level in monomial.levels)
        for monomial in design.monomials
    ]
    return np.stack(columns, axis=1)


def exact_weights(fit: HasDesignMatrix, read: Callable[[float], Fraction] = Fraction) -> Array:
    given = fit.sample.weight_values
    weights = fractions(np.ones(fit.n) if given is None else given, read)
    return 1 / weights**2 if fit.sample.known_sigma else weights


def solved(square: Array, right: Array) -> Array:
    """Gauss–Jordan elimination. `square` is positive definite, so no pivot is zero."""
    table = np.column_stack([square, right])
    for k in range(len(square)):
        pivot_row = table[k] / table[k, k]
        table -= np.outer(table[:, k], pivot_row)
        table[k] = pivot_row
    return table[:, len(square) :].reshape(right.shape)


def inverse(square: Array) -> Array:
    return solved(square, np.eye(len(square), dtype=object))


def pseudoinverse(square: Array, kept: list[int]) -> Array:
    """Invert within the span of the `kept` columns, and send the rest of space to zero."""
    basis = square[:, kept]
    return np.asarray(basis @ solved(basis.T @ square @ basis, basis.T))


def common_denominator(values: Array) -> int:
    return math.lcm(*(Fraction(value).denominator for value in values.flat))
