"""The numbers of the derivation: exact fractions where they stay short, and doubles otherwise.

Results come from the solver and not from the formulas being taught, which can lose every digit.
"""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from squarely.errors import InputError
from squarely.explain.walkthrough.compute import exact
from squarely.explain.walkthrough.compute.elision import Selection, indices, select
from squarely.explain.walkthrough.compute.exact import Array, as_typed
from squarely.explain.walkthrough.compute.inner_products import (
    inner_products,
    inverse_factor,
    without_noise,
)
from squarely.explain.walkthrough.compute.pseudoinverse import (
    Redundancy,
    redundant_columns,
    rounded_redundancy,
)
from squarely.explain.walkthrough.compute.rounding import Value
from squarely.stats.capabilities import HasDesignMatrix

MOST_WHOLE_ROWS = 8
LONGEST_DENOMINATOR = 10_000
_MOST_WHOLE_COLUMNS = 5
_MOST_EXACT_ROWS = 12
_ROUNDING = 2.0**-48


@dataclass(frozen=True, eq=False)
class Derivation:
    """Products are weighted. `gram` and `moments` are filled in only for the `columns` shown.

    A redundant column has a coefficient of zero, and `inverse` is then that of the others.
    """

    fit: HasDesignMatrix
    columns: Selection
    exact_design: Array | None
    b: Array
    weights: Array | None
    gram: Array
    moments: Array
    inverse: Array
    redundancy: Redundancy | None
    coefficients: Array
    p: Array
    e: Array
    mean: Value
    rss: Value
    tss: Value
    r_squared: Value
    squared_errors: Value  # this and the next are unweighted sums
    absolute_errors: Value
    largest_cosine: float  # between e and a column shown: 0 but for rounding

    @property
    def exact(self) -> bool:
        return self.exact_design is not None

    @property
    def perfect(self) -> bool:
        """Whether all that the fit misses is the rounding of b."""
        return bool(np.abs(self.e).max() <= _ROUNDING * np.abs(self.b).max())

    def design(self, places: list[int]) -> Array:
        if self.exact_design is None:
            return self.fit.design_matrix(np.array(places))
        return self.exact_design[places]


@np.errstate(all="ignore")
def derive(fit: HasDesignMatrix) -> Derivation:
    columns = select(len(fit.names), _MOST_WHOLE_COLUMNS, 3)
    return _in_fractions(fit, columns) or _in_doubles(fit, columns)


def _in_fractions(fit: HasDesignMatrix, columns: Selection) -> Derivation | None:
    if fit.n > _MOST_EXACT_ROWS or None in columns or not fit.rank:
        return None
    design = exact.exact_design(fit.design, fit.sample.frame, as_typed)
    b, weights = exact.fractions(fit.observed, as_typed), exact.exact_weights(fit, as_typed)
    given = np.column_stack([design, b])
    if exact.common_denominator(given) > 1 or exact.common_denominator(weights) > 100:
        return None
    gram, moments = design.T * weights @ design, design.T * weights @ b
    kept, dropped = sorted(fit.orthogonalisation.sequence.tolist()), redundant_columns(fit)
    inverse = gram * 0
    inverse[np.ix_(kept, kept)] = exact.inverse(gram[np.ix_(kept, kept)])
    coefficients, redundancy = inverse @ moments, None
    shown_inverse = exact.pseudoinverse(gram, kept) if dropped else inverse
    if dropped:
        multiples = inverse @ gram[:, dropped[0]]
        redundancy = Redundancy(dropped[0], multiples, shown_inverse, shown_inverse @ moments)
    sizes = (exact.common_denominator(shown_inverse), np.abs(given).max(), weights.max())
    if max(sizes) > LONGEST_DENOMINATOR:
        return None
    p = design @ coefficients
    e, mean = b - p, weights @ b / weights.sum() if fit.formula.intercept else Fraction(0)
    rss, tss = weights @ e**2, weights @ (b - mean) ** 2
    return Derivation(
        fit=fit,
        columns=columns,
        exact_design=design,
        b=b,
        weights=weights if fit.sample.weighting else None,
        gram=gram,
        moments=moments,
        inverse=inverse,
        redundancy=redundancy,
        coefficients=coefficients,
        p=p,
        e=e,
        mean=mean,
        rss=rss,
        tss=tss,
        r_squared=1 - rss / tss if tss else math.nan,
        squared_errors=e @ e,
        absolute_errors=np.abs(e).sum(),
        largest_cosine=0.0,
    )


def _in_doubles(fit: HasDesignMatrix, columns: Selection) -> Derivation:
    shown, size, b, e = indices(columns), len(fit.names), fit.observed, fit.residuals
    products = inner_products(fit, shown, b, e)
    lengths, factor = np.sqrt(products.diagonal()), inverse_factor(fit)
    errors = np.linalg.norm(factor, axis=1)
    _check_range(fit, products.diagonal(), errors**2)
    cosines = np.nan_to_num(products[:-2, -1] / lengths[:-2] / lengths[-1])
    products = without_noise(products, _ROUNDING * np.outer(lengths, lengths))
    gram, moments = np.zeros((size, size)), np.zeros(size)
    gram[np.ix_(shown, shown)], moments[shown] = products[:-2, :-2], products[:-2, -2]
    coefficients = np.nan_to_num(fit.coefficients)
    shares = coefficients[shown] * lengths[:-2]
    coefficients[shown] *= np.abs(shares) > _ROUNDING * lengths[-2]
    weights = np.square(fit.root_weights) if fit.sample.weighting else None
    mean = b[0] + np.average(b - b[0], weights=weights) if fit.formula.intercept else 0.0
    return Derivation(
        fit=fit,
        columns=columns,
        exact_design=None,
        b=b,
        weights=weights,
        gram=gram,
        moments=moments,
        inverse=without_noise(factor @ factor.T, _ROUNDING * np.outer(errors, errors)),
        redundancy=rounded_redundancy(fit, coefficients) if fit.rank < size else None,
        coefficients=coefficients,
        p=without_noise(fit.fitted, _ROUNDING * np.abs(b)),
        e=e,
        mean=float(mean),
        rss=fit.rss,
        tss=fit.tss,
        r_squared=fit.r_squared,
        squared_errors=fit.rmse**2 * fit.n,
        absolute_errors=fit.mae * fit.n,
        largest_cosine=float(np.abs(cosines).max()),
    )


def _check_range(fit: HasDesignMatrix, squares: Array, variances: Array) -> None:
    """Squares that overflow or vanish would be shown as numbers that are not true."""
    sizes = (np.abs(fit.observed).max(), fit.residual_norm, fit.rmse)
    positive = [
        *variances[fit.orthogonalisation.sequence],
        *(size * size for size in sizes if size),
    ]
    if not math.isnan(fit.r_squared):
        positive.append(fit.tss)
    if not (np.isfinite(squares).all() and all(1e-300 < size < 1e300 for size in positive)):
        raise InputError(
            "The textbook steps square these numbers, which takes them beyond a computer's range "
            "(about 1e±308). The fit itself is sound. To see the steps, change the units or lower "
            "the degree."
        )
