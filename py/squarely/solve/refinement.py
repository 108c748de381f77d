"""Iterative refinement: approximations to the solution, each with a bound on its own error."""

import math
from dataclasses import dataclass

import numpy as np

from squarely.arithmetic.double_double import DoubleDouble, Numbers, rounded, zeros
from squarely.arithmetic.products import norm, product
from squarely.arrays import Floats
from squarely.solve.cholesky import Cholesky
from squarely.solve.problem import LinearProblem


@dataclass(frozen=True, eq=False)
class Iterate:
    """In working units. `error` times a coefficient's unit error bounds its arithmetic error."""

    combination: DoubleDouble  # a column: the residual as a combination of working columns
    effects: Floats
    residual_norm: float
    error: float
    residual_error: float
    improvable: bool


def first_iterate(problem: LinearProblem, cholesky: Cholesky) -> Iterate:
    ldl, rounding = cholesky.ldl, problem.rounding
    combination = ldl.u_inverse[:, -1:]
    effects = (ldl.projections * np.sqrt(ldl.pivots))[ldl.kept]
    residual_norm, size = math.sqrt(ldl.pivots[-1]), _size(combination, cholesky)
    error = rounding * size * (cholesky.condition + 1)
    # Here the residual's square is a difference of larger squares, which costs digits.
    residual_error = size * min(1, rounding * size / residual_norm) if residual_norm else size
    return Iterate(combination, effects, residual_norm, error, residual_error, True)


def refine(problem: LinearProblem, cholesky: Cholesky, iterate: Iterate) -> Iterate:
    """Whatever the columns can still explain of the residuals is error, so take it out."""
    combination = iterate.combination.T if problem.precise else iterate.combination.high.T
    inner_products, square = zeros((1, len(iterate.combination)), True), 0.0
    for block in problem.weighted_blocks():
        residuals = product(combination, block)
        inner_products += product(residuals, block.T)
        square += float(np.square(rounded(residuals)).sum())
    effects = product(inner_products, cholesky.r_inverse)
    correction = product(effects, cholesky.r_inverse.T).T
    residual_norm = math.sqrt(max(square - norm(rounded(effects)) ** 2, 0))

    rounding = problem.rounding
    size, step = _size(iterate.combination, cholesky), _size(correction, cholesky)
    # A residual is a short sum, so in doubles it rounds less than a long inner product does.
    if not problem.precise:
        size /= 4
    floor = cholesky.condition * residual_norm + size
    return Iterate(
        combination=iterate.combination - correction,
        effects=iterate.effects + rounded(effects)[0],
        residual_norm=residual_norm,
        error=rounding * (floor + cholesky.condition * step),
        residual_error=rounding * size,
        improvable=cholesky.condition * step > floor,
    )


def _size(combination: Numbers, cholesky: Cholesky) -> float:
    return norm(rounded(combination)[:, 0] * cholesky.lengths)
