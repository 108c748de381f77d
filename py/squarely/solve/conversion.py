"""From combinations of working columns back to the design's own columns and units."""

import numpy as np

from squarely.arithmetic.double_double import DoubleDouble, zeros
from squarely.arithmetic.products import norm, power_of_two, product
from squarely.arrays import Floats, Indices
from squarely.solve.cholesky import Cholesky
from squarely.solve.problem import LinearProblem
from squarely.solve.refinement import Iterate
from squarely.solve.solution import Solution


def convert(
    problem: LinearProblem,
    cholesky: Cholesky,
    iterate: Iterate,
    matrix: DoubleDouble,
    exponents: Indices,
) -> Solution:
    """`matrix` and `exponents` are the basis's `change_of_basis`."""
    kept = cholesky.ldl.kept
    rank, dropped = int(kept.sum()), np.flatnonzero(~kept[:-1])
    null_vectors = cholesky.ldl.u_inverse[:, dropped].T
    unit = float(power_of_two(cholesky.lengths[-1:])[0])
    stacked = DoubleDouble.of(zeros((len(kept), len(kept)), True))
    stacked[:rank] = cholesky.r_inverse.T
    stacked[rank:-1] = null_vectors
    stacked[-1:] = iterate.combination.T.scaled(1 / unit)
    table = DoubleDouble.of(product(stacked, matrix.T))
    # A kept working column may contain a redundant design column: trade it for the others.
    for place, column in reversed(list(enumerate(dropped, rank))):
        if matrix.high[column, kept].any():
            table -= table[:, column : column + 1] * (table[place] * (1 / table[place, column]))

    covariance_root = table.high[:rank].T
    largest = np.abs(covariance_root).max(axis=1, initial=0)
    errors = largest * np.sqrt(np.square(covariance_root / largest[:, None]).sum(axis=1))
    coefficients = -table.high[-1] * unit
    residual_norm = iterate.residual_norm
    if problem.precise:
        # Anything smaller than its own arithmetic error is a zero that rounding has disturbed.
        coefficients[np.abs(coefficients) <= errors * iterate.error] = 0
        if residual_norm <= iterate.residual_error or rank == problem.frame.n:
            residual_norm = 0

    order = np.array(problem.basis.plan.order)

    def in_design_order(values: Floats) -> Floats:
        placed = np.full((len(order) - 1, *values.shape[1:]), np.nan)
        placed[order[kept]] = values[kept]
        return placed

    in_y = exponents - problem.y_exponent
    sensitivity = _sensitivity(cholesky, iterate)
    return Solution(
        problem=problem,
        coefficients=in_design_order(_scaled(coefficients, in_y)),
        unit_errors=in_design_order(_scaled(errors, exponents + problem.root_exponent)),
        directions=in_design_order(covariance_root / errors[:, None]),
        sensitivities=in_design_order(np.ldexp(errors * sensitivity, in_y)),
        sequence=order[kept],
        effects=np.ldexp(iterate.effects, problem.length_exponent),
        residual_norm=float(np.ldexp(residual_norm, problem.length_exponent)),
        condition=cholesky.condition,
        residual_combination=iterate.combination.T,
        orthonormal_combinations=cholesky.r_inverse.T,
        null_vectors=null_vectors,
        null_tolerances=cholesky.tolerances[dropped],
    )


def _scaled(values: Floats, exponents: Indices) -> Floats:
    """nan where underflow would lose digits, or pass a tiny number off as zero."""
    scaled = np.ldexp(values, exponents)
    return np.where((values != 0) & (np.abs(scaled) < 1e-310), np.nan, scaled)


def _sensitivity(cholesky: Cholesky, iterate: Iterate) -> float:
    """The first-order effect of rounding every input, per unit error; 0 for a tame problem."""
    errors = 2.0**-53 * cholesky.amplifications * cholesky.lengths
    perturbation = norm(cholesky.r_inverse.high * errors[:, None])
    if max(perturbation, 2.0**-53 * cholesky.amplifications[-1]) < 1e-9:
        return 0.0
    return norm(iterate.combination.high[:, 0] * errors) + perturbation * iterate.residual_norm
