"""Least squares on a design matrix: the one place that reads the solver's results."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Self

import numpy as np

from squarely.arithmetic.products import norm
from squarely.arrays import Floats, Mask, read_only
from squarely.model.columns import MOST_COPIED, check_unchanged
from squarely.model.design import Frame, Monomial
from squarely.model.sample import Sample
from squarely.solve.least_squares import solve
from squarely.solve.solution import Solution
from squarely.stats.capabilities import HasDesignMatrix, Orthogonalisation


class LinearFit(HasDesignMatrix):
    def __init__(self, sample: Sample) -> None:
        super().__init__(sample)
        self.solution = _solved(sample, sample.design.monomials)
        self.residual_norm = self.solution.residual_norm

    def refit(self, sample: Sample) -> Self:
        return type(self)(sample)

    @property
    def coefficients(self) -> Floats:
        return self.solution.coefficients.copy()

    @property
    def rank(self) -> int:
        return self.solution.rank

    def values(self, frame: Frame, *, for_drawing: bool = False) -> Floats:
        return self.solution.values(frame, for_drawing=for_drawing)

    def determined(self, frame: Frame) -> Mask:
        return self.solution.determined(frame)

    @cached_property
    def residuals(self) -> Floats:
        residuals = self.solution.residuals()
        if self.n > MOST_COPIED:
            check_unchanged(norm(residuals * self.root_weights), self.residual_norm)
        return read_only(residuals)

    @property
    def unit_errors(self) -> Floats:
        return self.solution.unit_errors

    @property
    def directions(self) -> Floats:
        return self.solution.directions

    def unit_spreads(self, frame: Frame) -> Floats:
        return self.solution.unit_spreads(frame)

    @cached_property
    def leverage(self) -> Floats:
        leverage = np.square(self.solution.unit_spreads() * self.root_weights)
        if self.n > MOST_COPIED:
            check_unchanged(leverage.sum(), self.rank, self.solution.rounding)
        leverage[leverage > 1 - self.solution.rounding] = 1
        return read_only(leverage)

    @property
    def orthogonalisation(self) -> Orthogonalisation:
        found = self.solution
        precise = found.problem.precise
        return Orthogonalisation(
            found.sequence, found.effects, found.origin, found.rounding, precise
        )

    def orthonormal(self, frame: Frame | None = None) -> Iterator[tuple[slice, Floats]]:
        return self.solution.orthonormal(frame)

    def gain(self, start: int, stop: int) -> tuple[int, float]:
        solution, order = self.solution, self.solution.problem.basis.plan.order
        if all(max(order[:end], default=-1) < end for end in (start, stop)):
            added = (solution.sequence >= start) & (solution.sequence < stop)
            return int(added.sum()), norm(solution.effects[added])
        # The solver took these columns in another order, as it does for `x^2 + x`.
        small, large = (_solved(self.sample, self.design.monomials[:end]) for end in (start, stop))
        gain = (small.residuals() - large.residuals()) * self.root_weights
        return large.rank - small.rank, norm(gain)

    @property
    def sensitivities(self) -> Floats:
        return self.solution.sensitivities

    def working_condition(self) -> float:
        if not self.rank:
            return math.inf
        combinations = self.solution.orthonormal_combinations.high
        combinations = combinations[:, combinations.any(axis=0)]
        columns = np.linalg.inv(combinations / np.abs(combinations).max(axis=0))
        return float(np.linalg.cond(columns / np.linalg.norm(columns, axis=1)[:, None]) ** 2)

    def exact_coefficients(self) -> dict[Monomial, Fraction]:
        problem, residual = self.solution.problem, self.solution.residual_combination[0]
        amounts = [
            Fraction(a) + Fraction(b) for a, b in zip(residual.high, residual.low, strict=True)
        ]
        monomials = problem.basis.plan.monomials
        terms: dict[Monomial, Fraction] = defaultdict(Fraction)
        for i, j, mantissa, exponent in problem.basis.entries():
            terms[monomials[i]] -= (
                amounts[j] * mantissa * Fraction(2) ** (exponent - problem.y_exponent)
            )
        # Without y itself, what makes the residual makes minus the fit.
        del terms[monomials[-1]]
        return terms

    def newton_nodes(self) -> list[list[float]]:
        bases = self.solution.problem.basis.newton_bases[:-1]
        return [[math.ldexp(node, -basis.unit) for node in basis.nodes] for basis in bases]


def _solved(sample: Sample, monomials: Sequence[Monomial]) -> Solution:
    values = sample.weight_values
    weights, sigmas = (None, values) if sample.known_sigma else (values, None)
    return solve(tuple(monomials), sample.frame, sample.y, weights, sigmas)
