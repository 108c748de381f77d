"""Least squares, start to finish.

1. Swap the design's columns for working columns that span the same fits (`basis`).
2. Add up their inner products, block by block (`factors`).
3. Make the columns orthogonal on that small matrix (`elimination`).
4. While the error matters, fit the residuals again and add the correction (`refinement`).
5. Convert to the coefficients that were asked for (`conversion`).

Small problems run in pairs of doubles. Large ones try plain doubles, and start again in pairs
if the error estimate is not good enough. If even then the working columns are nearly parallel,
`reduction` finds better ones.
"""

import math
from dataclasses import replace

import numpy as np

from squarely.arithmetic.products import norm
from squarely.arrays import Floats
from squarely.errors import InputError
from squarely.model.design import Frame, Monomial
from squarely.solve.conversion import convert
from squarely.solve.factors import Factors, factorise
from squarely.solve.problem import Problem
from squarely.solve.reduction import reduced
from squarely.solve.refinement import Estimate, first_estimate, refine
from squarely.solve.solution import Solution

ALWAYS_PRECISE_CELLS = 200_000
_MOST_PASSES = 8
_WELL_CONDITIONED = 1e6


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
    if problem.precise and _is_doubtful(problem, factors):
        problem, factors = _best_basis(problem, factors)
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


def _is_doubtful(problem: Problem, factors: Factors) -> bool:
    """Whether digits, or a whole term, may have been lost for want of centring."""
    basis = problem.basis
    dropped = np.flatnonzero(~factors.elimination.kept[:-1] & (factors.lengths[:-1] > 0))
    lost = any(basis.plan.parts[k] and not basis.vanishes(k) for k in dropped.tolist())
    return (lost or factors.condition > _WELL_CONDITIONED) and not basis.plan.fully_centred


def _best_basis(problem: Problem, factors: Factors) -> tuple[Problem, Factors]:
    """The one that keeps more columns or, of two that keep as many, the better conditioned."""
    candidates = [(problem, factors)]
    if basis := reduced(problem.basis, problem.frame):
        other = replace(problem, basis=basis)
        if found := factorise(other):
            candidates.append((other, found))
    return max(candidates, key=lambda pair: (pair[1].elimination.kept.sum(), -pair[1].condition))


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
