"""Estimates of the solution, each with a bound on its own error."""

import math
from dataclasses import dataclass

import numpy as np

from squarely.arithmetic.pairs import Numbers, Pair, rounded, zeros
from squarely.arithmetic.products import norm, product
from squarely.arrays import Floats
from squarely.solve.factors import Factors
from squarely.solve.problem import Problem


@dataclass(frozen=True, eq=False)
class Estimate:
    """In working units. `error` times a coefficient's unit error bounds its arithmetic error."""

    recipe: Pair  # a column: the residual as a combination of working columns
    effects: Floats
    residual_norm: float
    error: float
    residual_error: float
    improvable: bool


def first_estimate(problem: Problem, factors: Factors) -> Estimate:
    elimination, rounding = factors.elimination, problem.rounding
    recipe = elimination.recipes[:, -1:]
    effects = (elimination.shadows * np.sqrt(elimination.squares))[elimination.kept]
    residual_norm, size = math.sqrt(elimination.squares[-1]), _size(recipe, factors)
    error = rounding * size * (factors.condition + 1)
    # Here the residual's square is a difference of larger squares, which costs digits.
    residual_error = size * min(1, rounding * size / residual_norm) if residual_norm else size
    return Estimate(recipe, effects, residual_norm, error, residual_error, True)


def refine(problem: Problem, factors: Factors, estimate: Estimate) -> Estimate:
    """Whatever the columns can still explain of the residuals is error, so take it out."""
    recipe = estimate.recipe.T if problem.precise else estimate.recipe.high.T
    overlaps, square = zeros((1, len(estimate.recipe)), True), 0.0
    for block in problem.weighted_blocks():
        residuals = product(recipe, block)
        overlaps += product(residuals, block.T)
        square += float(np.square(rounded(residuals)).sum())
    explained = product(overlaps, factors.whitening)
    correction = product(explained, factors.whitening.T).T
    residual_norm = math.sqrt(max(square - norm(rounded(explained)) ** 2, 0))

    rounding = problem.rounding
    size, moved = _size(estimate.recipe, factors), _size(correction, factors)
    # A residual is a short sum, so in doubles it rounds less than a long inner product does.
    if not problem.precise:
        size /= 4
    floor = factors.condition * residual_norm + size
    return Estimate(
        recipe=estimate.recipe - correction,
        effects=estimate.effects + rounded(explained)[0],
        residual_norm=residual_norm,
        error=rounding * (floor + factors.condition * moved),
        residual_error=rounding * size,
        improvable=factors.condition * moved > floor,
    )


def _size(recipe: Numbers, factors: Factors) -> float:
    return norm(rounded(recipe)[:, 0] * factors.lengths)
