"""The textbook's two formulas, run in ordinary doubles, beside Squarely's solver."""

import math
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from squarely.arithmetic.products import norm
from squarely.arrays import Floats, Mask
from squarely.explain.walkthrough.compute import exact
from squarely.explain.walkthrough.compute.inner_products import (
    design_blocks,
    inner_products,
    inverse_factor,
)
from squarely.explain.walkthrough.compute.rounding import MOST_DIGITS
from squarely.stats.capabilities import HasDesignMatrix

INVERSE, PSEUDOINVERSE, OURS = "Textbook inverse", "Pseudoinverse", "Squarely"

_EPSILON = 2.0**-52
_NEGLIGIBLE = 1e-13
PLENTY_OF_DIGITS = 10
# Past these, exact arithmetic would keep the reader waiting.
_MOST_EXACT_PRODUCTS, _MOST_EXACT_COLUMNS = 4000, 10


@dataclass(frozen=True, eq=False)
class MethodResult:
    """`digits` counts those of each coefficient that agree with Squarely's.

    `gap` is the largest difference from Squarely's fitted values.
    """

    coefficients: Floats
    fitted: Floats
    digits: tuple[int, ...]
    exact_digits: int | None
    rss: float
    gap: float


@dataclass(frozen=True, eq=False)
class MethodComparison:
    """A method that gave no numbers has None. The condition numbers are those of AᵀWA."""

    fit: HasDesignMatrix
    results: dict[str, MethodResult | None]
    vanishing: Mask  # coefficients that are zero but for rounding
    overflowed: bool
    pseudoinverse_rank: int
    condition: float
    scaled_condition: float  # with each column of A scaled to length 1
    working_condition: float  # the same for the columns that the solver works with


@np.errstate(all="ignore")
def compare_methods(fit: HasDesignMatrix) -> MethodComparison:
    size = len(fit.names)
    products = inner_products(fit, range(size), fit.observed)
    gram, moments = products[:-1, :-1], products[:-1, -1]
    overflowed = not np.isfinite(products[:-1]).all()
    answers, rank = {}, 0
    if not overflowed:
        with suppress(np.linalg.LinAlgError):
            answers[INVERSE] = np.linalg.inv(gram) @ moments
        left, values, right = np.linalg.svd(gram)
        rank = int((values > size * _EPSILON * values[0]).sum())
        answers[PSEUDOINVERSE] = (right[:rank].T / values[:rank]) @ left[:, :rank].T @ moments
    ours, truth = np.nan_to_num(fit.coefficients), _exact_coefficients(fit)
    lengths = np.sqrt(gram.diagonal())
    # The coefficient that would make each column as long as b.
    scales = np.nan_to_num(math.sqrt(products[-1, -1]) / lengths, posinf=0)

    def judged(coefficients: Floats | None) -> MethodResult | None:
        if coefficients is None or not np.isfinite(coefficients).all():
            return None
        fitted = fit.fitted if coefficients is ours else _fitted(fit, coefficients)
        misses = norm((fit.observed - fitted) * fit.root_weights)
        return MethodResult(
            coefficients=coefficients,
            fitted=fitted,
            digits=_agreement(coefficients, ours, scales),
            exact_digits=None if truth is None else min(_agreement(coefficients, truth, scales)),
            rss=fit.rss if coefficients is ours else misses * misses,
            gap=float(np.abs(fitted - fit.fitted).max()),
        )

    answers[OURS] = ours
    return MethodComparison(
        fit=fit,
        results={name: judged(answers.get(name)) for name in (INVERSE, PSEUDOINVERSE, OURS)},
        vanishing=np.abs(ours) < _NEGLIGIBLE * scales,
        overflowed=overflowed,
        pseudoinverse_rank=rank,
        condition=_condition(fit, gram, np.ones(size)),
        scaled_condition=_condition(fit, gram, lengths),
        working_condition=fit.working_condition(),
    )


def _fitted(fit: HasDesignMatrix, coefficients: Floats) -> Floats:
    blocks = design_blocks(fit, range(len(coefficients)))
    return np.concatenate([np.einsum("j,ji->i", coefficients, lines) for _, lines in blocks])


def _exact_coefficients(fit: HasDesignMatrix) -> Floats | None:
    size = len(fit.names)
    if fit.rank < size or size > _MOST_EXACT_COLUMNS or fit.n * size**2 > _MOST_EXACT_PRODUCTS:
        return None
    # Each different σ brings a new denominator into every sum.
    if fit.sample.known_sigma and fit.n * size**2 > _MOST_EXACT_PRODUCTS / 20:
        return None
    design = exact.exact_design(fit.design, fit.sample.frame)
    weighted = design.T * exact.exact_weights(fit)
    solution = exact.solved(weighted @ design, weighted @ exact.fractions(fit.observed))
    return solution.astype(np.float64)


def _agreement(found: Floats, reference: Floats, scales: Floats) -> tuple[int, ...]:
    return tuple(map(shared_digits, found.tolist(), reference.tolist(), scales.tolist()))


def shared_digits(found: float, reference: float, scale: float = 0.0) -> int:
    """The most significant digits to which two numbers round alike.

    A reference that is nothing beside `scale` has no digits to match, so those of `scale` count.
    """
    if abs(reference) < _NEGLIGIBLE * scale:
        found, reference = scale + abs(found - reference), scale
    counts = range(MOST_DIGITS, 0, -1)
    return next((d for d in counts if f"{found + 0:.{d - 1}e}" == f"{reference + 0:.{d - 1}e}"), 0)


def _condition(fit: HasDesignMatrix, gram: Floats, lengths: Floats) -> float:
    """The norm of AᵀA times that of the solver's inverse. AᵀA alone shows nothing beyond 10¹⁶."""
    scaled, factor = gram / np.outer(lengths, lengths), inverse_factor(fit) * lengths[:, None]
    if fit.rank < len(gram) or not (np.isfinite(scaled).all() and np.isfinite(factor).all()):
        return math.inf
    largest, spread = np.linalg.norm(scaled, 2), np.linalg.norm(factor, 2)
    return float(largest * spread * spread) if gram.diagonal().all() else math.inf
