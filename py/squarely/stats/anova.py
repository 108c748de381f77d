"""F tests: of each term in turn, and of one model within another."""

import math
from dataclasses import dataclass

import numpy as np

from squarely.arithmetic.products import norm
from squarely.errors import InputError
from squarely.model.formula import term_text
from squarely.stats.capabilities import HasDesignMatrix, HasJacobian
from squarely.stats.distributions import f_tail
from squarely.stats.fit import Fit
from squarely.stats.moments import ratio
from squarely.stats.nesting import contains
from squarely.stats.original_scale import column_behind


@dataclass(frozen=True)
class FTest:
    """What `df` more coefficients explain, against the noise of the full model."""

    term: str
    df: int
    sum_of_squares: float
    mean_square: float
    f_statistic: float
    p_value: float


def _test(term: str, df: int, explained: float, full: Fit) -> FTest:
    root, square = ratio(explained, full.error_scale), explained * explained
    f = root * root / df
    return FTest(term, df, square, square / df, f, f_tail(f, df, full.df_tests))


def anova(fit: Fit) -> tuple[FTest, ...]:
    """Sequential, as in R: each term after those before it. The last row holds the residuals."""
    fit, table = fit.requiring(HasDesignMatrix, "analysis of variance"), []
    before = int(fit.formula.intercept)
    for place, term in enumerate(fit.formula.terms):
        width = sum(column.term is None or column.term <= place for column in fit.design.columns)
        df, explained = fit.gain(before, width)
        if df:
            table.append(_test(term_text(term), df, explained, fit))
        before = width
    mean_square = fit.residual_sd * fit.residual_sd
    return (*table, FTest("Residuals", fit.df_residual, fit.rss, mean_square, math.nan, math.nan))


def why_not_comparable(one: Fit, other: Fit, *, converted: bool = False) -> str | None:
    """Why AIC and errors of the two fits cannot be set side by side, if they cannot.

    If they may be `converted`, y and log(y) count as one response.
    """
    if not np.array_equal(one.rows, other.rows):
        return f"The models use different rows ({one.n:,} and {other.n:,})."
    shared = (
        converted and column_behind(one) is not None and column_behind(one) == column_behind(other)
    )
    if not (shared or np.array_equal(one.observed, other.observed)):
        return f"The models have different responses ({one.response} and {other.response})."
    same_kind = one.sample.known_sigma == other.sample.known_sigma
    if not (same_kind and np.array_equal(one.root_weights, other.root_weights)):
        return "The models have different weights."
    return None


def nested_f_test(one: Fit, other: Fit) -> FTest:
    """Whether the larger of two models fits better than chance would allow.

    For equations this is the extra-sum-of-squares test, whose p is approximate.
    """
    for fit in (one, other):
        if not isinstance(fit, HasJacobian):
            fit.requiring(HasDesignMatrix, "nested F test")
    small, large = sorted((one, other), key=lambda fit: fit.rank)
    if reason := why_not_comparable(small, large):
        raise InputError(reason)
    if small.rank == large.rank or not contains(large, small):
        raise InputError("Neither model is a special case of the other, so there is no F test.")
    # Its rank counts a parameter that cannot move, so too few degrees of freedom would be charged.
    if any(note.kind == "on_bound" for note in small.cautions):
        raise InputError("The smaller model sits on a bound. Fix that parameter for an F test.")
    return _test(str(large.formula), large.rank - small.rank, _gain(small, large), large)


def _gain(small: Fit, large: Fit) -> float:
    """The root of the fall in the sum of squares."""
    if isinstance(large, HasDesignMatrix):
        # The difference of the fits is at right angles to the residuals, and loses no digits.
        return norm((small.residuals - large.residuals) * large.root_weights)
    before, after = small.residual_norm, large.residual_norm
    if after > before * (1 + 1e-9) + 1e-12 * large.total_norm:
        raise InputError("The larger model fits worse, so it is not at its best minimum.")
    return math.sqrt(max(before - after, 0)) * math.sqrt(before + after)
