"""From recipes in working columns back to the design's own columns and units."""

import numpy as np

from squarely.arithmetic.pairs import Pair, zeros
from squarely.arithmetic.products import norm, power_of_two, product
from squarely.arrays import Floats, Indices
from squarely.solve.factors import Factors
from squarely.solve.problem import Problem
from squarely.solve.refinement import Estimate
from squarely.solve.solution import Solution


def convert(
    problem: Problem, factors: Factors, estimate: Estimate, matrix: Pair, exponents: Indices
) -> Solution:
    """`matrix` and `exponents` are the basis's conversion."""
    kept = factors.elimination.kept
    rank, dropped = int(kept.sum()), np.flatnonzero(~kept[:-1])
    redundancies = factors.elimination.recipes[:, dropped].T
    unit = float(power_of_two(factors.lengths[-1:])[0])
    stacked = Pair.of(zeros((len(kept), len(kept)), True))
    stacked[:rank] = factors.whitening.T
    stacked[rank:-1] = redundancies
    stacked[-1:] = estimate.recipe.T.scaled(1 / unit)
    table = Pair.of(product(stacked, matrix.T))
    # A kept working column may contain a redundant design column: trade it for the others.
    for place, column in reversed(list(enumerate(dropped, rank))):
        if matrix.high[column, kept].any():
            table -= table[:, column : column + 1] * (table[place] * (1 / table[place, column]))

    spreads = table.high[:rank].T
    largest = np.abs(spreads).max(axis=1, initial=0)
    errors = largest * np.sqrt(np.square(spreads / largest[:, None]).sum(axis=1))
    coefficients = -table.high[-1] * unit
    residual_norm = estimate.residual_norm
    if problem.precise:
        # Anything smaller than its own arithmetic error is a zero that rounding has disturbed.
        coefficients[np.abs(coefficients) <= errors * estimate.error] = 0
        if residual_norm <= estimate.residual_error or rank == problem.frame.n:
            residual_norm = 0

    order = np.array(problem.basis.plan.order)

    def in_design_order(values: Floats) -> Floats:
        placed = np.full((len(order) - 1, *values.shape[1:]), np.nan)
        placed[order[kept]] = values[kept]
        return placed

    in_y = exponents - problem.y_exponent
    sensitivity = _sensitivity(factors, estimate)
    return Solution(
        problem=problem,
        coefficients=in_design_order(_scaled(coefficients, in_y)),
        unit_errors=in_design_order(_scaled(errors, exponents + problem.root_exponent)),
        directions=in_design_order(spreads / errors[:, None]),
        sensitivities=in_design_order(np.ldexp(errors * sensitivity, in_y)),
        sequence=order[kept],
        effects=np.ldexp(estimate.effects, problem.length_exponent),
        residual_norm=float(np.ldexp(residual_norm, problem.length_exponent)),
        condition=factors.condition,
        residual_recipe=estimate.recipe.T,
        orthonormal_recipes=factors.whitening.T,
        redundancies=redundancies,
        redundancy_tolerances=factors.tolerances[dropped],
    )


def _scaled(values: Floats, exponents: Indices) -> Floats:
    """nan where underflow would lose digits, or pass a tiny number off as zero."""
    scaled = np.ldexp(values, exponents)
    return np.where((values != 0) & (np.abs(scaled) < 1e-310), np.nan, scaled)


def _sensitivity(factors: Factors, estimate: Estimate) -> float:
    """The first-order effect of rounding every input, per unit error; 0 for a tame problem."""
    noises = 2.0**-53 * factors.blurs * factors.lengths
    tilt = norm(factors.whitening.high * noises[:, None])
    if max(tilt, 2.0**-53 * factors.blurs[-1]) < 1e-9:
        return 0.0
    return norm(estimate.recipe.high[:, 0] * noises) + tilt * estimate.residual_norm
