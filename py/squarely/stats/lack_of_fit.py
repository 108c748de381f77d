"""Whether the model misses the means of replicates by more than they scatter among themselves."""

import math
from dataclasses import dataclass

import numpy as np

from squarely.arithmetic.products import norm
from squarely.arrays import Floats, Indices
from squarely.errors import InputError
from squarely.stats.anova import FTest
from squarely.stats.distributions import f_tail
from squarely.stats.fit import Fit

_SIGNIFICANT = 0.05


@dataclass(frozen=True)
class LackOfFit(FTest):
    """Its denominator is the pure error: the scatter among rows that share their predictors."""

    df_pure_error: int
    pure_error_sum_of_squares: float

    @property
    def verdict(self) -> str:
        if self.p_value < _SIGNIFICANT:
            return "The model misses the replicates' means by more than their scatter explains."
        return "The replicates show no sign that the model has the wrong shape."


def lack_of_fit(fit: Fit) -> LackOfFit:
    groups, firsts = _replicates(fit)
    df, df_pure = len(firsts) - fit.rank, fit.n - len(firsts)
    same = f"the same {fit.predictors[0]}" if len(fit.predictors) == 1 else "the same predictors"
    if not df_pure:
        raise InputError(f"The lack-of-fit test needs replicates, but no two rows have {same}.")
    if df < 1:
        raise InputError(
            "The model has a parameter for each set of replicates, so no lack of fit can show."
        )
    roots = fit.root_weights
    weights = np.square(roots / roots.max())

    def means(values: Floats) -> Floats:
        return (np.bincount(groups, weights * values) / np.bincount(groups, weights))[groups]

    # Counted from one of their own, equal replicates differ by exactly nothing.
    offsets = fit.observed - fit.observed[firsts][groups]
    pure, lack = norm(roots * (offsets - means(offsets))), norm(roots * means(fit.residuals))
    if not pure:
        raise InputError(f"Rows with {same} agree exactly, so there is no scatter to test against.")
    root = lack / pure * math.sqrt(df_pure / df)
    f, square = root * root, lack * lack
    p = f_tail(f, df, df_pure)
    return LackOfFit("Lack of fit", df, square, square / df, f, p, df_pure, pure * pure)


def _replicates(fit: Fit) -> tuple[Indices, Indices]:
    """The number of each row's set of replicates, and one row of each set."""
    numbers = fit.sample.numbers
    keys = [
        np.nan_to_num(numbers[name], nan=np.finfo(float).max)
        for name in fit.predictors
        if name in numbers
    ]
    keys += [codes.astype(np.float64) for codes in fit.sample.frame.codes]
    # One column without ties spares the sort by all of them.
    if len(keys) > 1 and any((own[1:] != own[:-1]).all() for own in map(np.sort, keys)):
        return np.arange(fit.n), np.arange(fit.n)
    order = np.lexsort(keys) if keys else np.arange(fit.n)
    is_first = np.arange(fit.n) == 0
    for key in keys:
        is_first[1:] |= key[order[1:]] != key[order[:-1]]
    groups = np.empty(fit.n, dtype=np.intp)
    groups[order] = is_first.cumsum() - 1
    return groups, order[is_first]
