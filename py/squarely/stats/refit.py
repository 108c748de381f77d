"""Solving a sample, or a part of its rows or columns."""

from collections.abc import Sequence

from squarely.model.design import Monomial
from squarely.model.sample import Sample
from squarely.solve.least_squares import solve
from squarely.solve.solution import Solution


def solve_sample(sample: Sample, monomials: Sequence[Monomial] | None = None) -> Solution:
    values = sample.weight_values
    weights, sigmas = (None, values) if sample.known_sigma else (values, None)
    columns = sample.design.monomials if monomials is None else tuple(monomials)
    return solve(columns, sample.frame, sample.y, weights, sigmas)
