"""Gram–Schmidt, carried out on the small matrix of inner products instead of on the long columns.

Step k takes what is left of column k and subtracts its shadow from every later column. With y as
the last column, what is finally left of y is the residual, and the recipe that leaves it holds
the coefficients. This is Cholesky's factorisation, arranged to give the inverse factor directly.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from squarely.arithmetic.pairs import Numbers, Pair, rounded, zeros
from squarely.arrays import Floats, Mask


@dataclass(frozen=True, eq=False)
class Elimination:
    """Column k of `recipes` combines columns 0..k into one at right angles to those before it."""

    recipes: Pair
    squares: Floats  # the squared length of each such remainder
    shadows: Floats  # how many times each remainder goes into y
    kept: Mask  # False for y, and for a column that earlier ones already explain


def eliminate(gram: Numbers, is_redundant: Callable[[int, Floats, float], bool]) -> Elimination:
    """`is_redundant` judges a column by its number, its recipe and the length that is left."""
    size = len(gram)
    # Recipes grow above the diagonal while the inner products of the remainders shrink below it.
    table: Any = zeros((size, size), isinstance(gram, Pair)) + gram
    squares, shadows, kept = np.zeros(size), np.zeros(size), np.zeros(size, dtype=bool)
    for k in range(size):
        square, overlaps = table[k, k], table[k + 1 :, k]
        squares[k] = max(float(rounded(square)), 0)
        table[k, k:] = 0.0
        table[k, k] = 1.0
        if k == size - 1 or is_redundant(k, rounded(table)[: k + 1, k], math.sqrt(squares[k])):
            continue
        multiples = overlaps * (-1 / square)
        table[:, k + 1 :] += table[:, k : k + 1] * multiples
        shadows[k], kept[k] = -rounded(multiples)[-1], True
    return Elimination(Pair.of(table).scaled(np.tri(size).T), squares, shadows, kept)
