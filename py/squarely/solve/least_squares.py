"""Least squares, start to finish.

1. Swap the design's columns for working columns that span the same fits (`basis`).
2. Add up their inner products, block by block (`factors`).
3. Make the columns orthogonal on that small matrix (`elimination`).
4. While the error matters, fit the residuals again and add the correction (`refinement`).
5. Convert to the coefficients that were asked for (`conversion`).

Small problems run in pairs of doubles. Large ones try plain doubles, and start again in pairs
if the error estimate is not good enough.
"""

import math

import numpy as np

from squarely.arrays import Floats
from squarely.errors import InputError
from squarely.model.design import Frame, Monomial
from squarely.solve.conversion import convert
from squarely.solve.factors import factorise
from squarely.solve.problem import Problem
from squarely.solve.products import norm
from squarely.solve.refinement import Estimate, first_estimate, refine
from squarely.solve.solution import Solution

ALWAYS_PRECISE_CELLS = 200_000
_MOST_PASSES = 8


def solve(
    monomials: tuple[Monomial, ...],
    frame: Frame,
    y: Floats,
    weights: Floats | None = None,
    sigmas: Floats | None = None,
) -> Solution:
    # Overflow is found by looking at the results.
    with np.errstate(all="ignore"):
        if frame.n * len(monomials) > ALWAYS_PRECISE_CELLS:
            quick = Problem.of(monomials, frame, y, weights, sigmas, precise=False)
            if solution := _attempt(quick, sigmas is not None):
                return solution
        precise = Problem.of(monomials, frame, y, weights, sigmas, precise=True)
        if solution := _attempt(precise, sigmas is not None):
            return solution
    raise InputError(
        "A result is too large or too small for a computer's numbers (about 1e±308). "
        "Change the units of the columns, or lower the degree."
    )


def _attempt(problem: Problem, known_sigma: bool) -> Solution | None:
    factors = factorise(problem)
    if factors is None:
        return None
    conversion = problem.basis.conversion()
    estimate = first_estimate(problem, factors)
    for _ in range(_MOST_PASSES):
        solution = convert(problem, factors, estimate, *conversion)
        accurate = _is_accurate(solution, estimate, known_sigma)
        if accurate or not estimate.improvable:
            break
        estimate = refine(problem, factors, estimate)
    kept = solution.sequence
    results = [
        *solution.coefficients[kept],
        *solution.unit_errors[kept],
        norm(solution.effects),
        solution.residual_norm,
    ]
    in_range = np.isfinite(results).all()
    return solution if in_range and (accurate or problem.precise) else None


def _is_accurate(solution: Solution, estimate: Estimate, known_sigma: bool) -> bool:
    problem, kept = solution.problem, solution.sequence
    error = np.ldexp(estimate.error, problem.length_exponent)
    sizes = np.abs(solution.coefficients[kept]) / solution.unit_errors[kept]
    if problem.precise:
        allowed, residual_share = 1e-16 * sizes, 1e-16
    else:
        sigma = solution.residual_norm / math.sqrt(max(problem.frame.n - len(kept), 1))
        allowed = np.maximum(1e-13 * sizes, 1e-9 * (min(sigma, 1) if known_sigma else sigma))
        residual_share = 4e-12
    settled = estimate.residual_error <= residual_share * estimate.residual_norm
    return settled and bool((error <= allowed).all())
