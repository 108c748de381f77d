"""The digits that each number of an expression needs, found by trying them on the data."""

import math
from collections.abc import Collection

import numpy as np

from squarely.explain.equations.forms import ExpressionForm
from squarely.model.expression import Node
from squarely.stats.fit import Fit

FEWEST_DIGITS, READABLE_DIGITS, ALL_DIGITS = 4, 7, 15
_ROWS_TRIED = 2000


def rounded(value: float, digits: int) -> float:
    shortened = float(f"{value:.{min(digits, 17)}g}")
    return shortened if math.isfinite(shortened) else value


@np.errstate(all="ignore")
def miss_of(fit: Fit, tree: Node) -> float:
    miss = float(np.abs(fit.sample.evaluate(tree) - fit.fitted).max())
    return miss if math.isfinite(miss) else math.inf


@np.errstate(all="ignore")
def readable_numbers(
    fit: Fit, form: ExpressionForm, typed: Collection[int], tolerance: float
) -> tuple[list[float], int, float]:
    """The coefficients, the most digits in any, and their miss if it passes the tolerance.

    Those at the places `typed` were fixed by hand, and stay as they are unless they are long.
    """
    values = form.coefficients
    sample = fit.sample.take(np.arange(0, fit.n, fit.n // _ROWS_TRIED + 1))
    exact = sample.evaluate(form.expression(values))

    def serves(place: int, value: float) -> bool:
        tree = form.expression([*values[:place], value, *values[place + 1 :]])
        return bool(np.abs(sample.evaluate(tree) - exact).max() <= tolerance / len(values))

    def digits_needed(place: int, value: float) -> int:
        if place in typed and rounded(value, READABLE_DIGITS + 3) == value:
            return READABLE_DIGITS + 3
        # What exact data leave of a zero.
        if serves(place, 0) and serves(place, value * 1e7) and not serves(place, value * 1e30):
            return 0
        tried = range(FEWEST_DIGITS, ALL_DIGITS)
        return next((d for d in tried if serves(place, rounded(value, d))), ALL_DIGITS)

    digits = [digits_needed(place, value) for place, value in enumerate(values)]
    # Rows that were not tried may ask for more.
    for least in (0, *range(FEWEST_DIGITS + 1, ALL_DIGITS + 1)):
        digits = [max(count, least) for count in digits]
        shown = [
            rounded(v, count) if count else 0.0 for v, count in zip(values, digits, strict=True)
        ]
        if (miss := miss_of(fit, form.tree(shown))) <= tolerance:
            return shown, max(digits), 0
    return shown, ALL_DIGITS, miss
