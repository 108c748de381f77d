"""Tails of the F, t, χ² and normal distributions, all from one incomplete beta function.

Tails are computed directly, never as 1 − cdf, so that a tiny p-value keeps its digits.
"""

import math
from functools import lru_cache
from numbers import Real

import numpy as np

from squarely.arrays import Floats
from squarely.errors import InputError

# With this many degrees of freedom, t is normal and F is χ²/df to the last digit.
_ENDLESS = 1e22


def f_tail(statistic: float, numerator_df: float, denominator_df: float) -> float:
    """P(F > statistic)."""
    return _root_f_tail(math.sqrt(max(statistic, 0)), numerator_df, denominator_df)


def t_tails(statistic: float, df: float) -> float:
    """P(|T| > |statistic|). An infinite `df` gives the normal distribution."""
    return _root_f_tail(abs(statistic), 1, df)


def chi_squared_tail(statistic: float, df: float) -> float:
    return f_tail(statistic / df, df, math.inf) if df else math.nan


@lru_cache(maxsize=256)
def t_critical(level: float, df: float) -> float:
    """The t for which P(|T| < t) is `level`."""
    if not (isinstance(level, Real) and 0 < level < 1):
        raise InputError("The level must lie between 0 and 1, as in 0.95.", field="level")
    if df <= 0:
        return math.nan
    df, t = min(df, _ENDLESS), 2.0
    # Newton's method on logarithms, in which the tail is concave.
    for _ in range(100):
        tails = t_tails(t, df)
        slope = 2 * math.exp(_log_front(df / 2, 0.5, t / math.sqrt(df))) / tails
        step = (math.log(tails) - math.log1p(-level)) / slope
        t *= math.exp(min(step, 1))
        if abs(step) < 1e-9:
            break
    return t


def normal_scores(n: int) -> Floats:
    """Where n sorted normal values are expected, at the plotting positions of R's qqnorm."""
    # Imported late: only Q–Q plots need it.
    from statistics import NormalDist

    offset = 3 / 8 if n <= 10 else 1 / 2
    shares = (np.arange(1, n + 1) - offset) / (n + 1 - 2 * offset)
    return np.fromiter(map(NormalDist().inv_cdf, shares.tolist()), np.float64, n)


def _root_f_tail(root: float, numerator_df: float, denominator_df: float) -> float:
    """Takes √F, as t² overflows long before the tail of t underflows."""
    if math.isnan(root) or numerator_df <= 0 or denominator_df <= 0:
        return math.nan
    a, b = min(denominator_df, _ENDLESS) / 2, numerator_df / 2
    ratio = root * math.sqrt(b / a)
    if ratio in (0, math.inf):
        return float(ratio == 0)
    x = 1 / (1 + ratio * ratio)
    y = 1 - x if x < 0.5 else ratio * ratio * x
    front = _log_front(a, b, ratio)
    if y > (b + 1) / (a + b + 2):
        return math.exp(front - math.log(_continued_fraction(a, b, x, y)))
    return 1 - math.exp(front) / _continued_fraction(b, a, y, x)


def _log_front(a: float, b: float, ratio: float) -> float:
    """log(xᵃ·yᵇ / B(a, b)), where x + y = 1 and y/x = ratio²."""
    odds = 2 * math.log(ratio)
    shared = math.log1p(math.exp(-abs(odds)))
    log_x, log_y = -shared - max(odds, 0), -shared + min(odds, 0)
    return a * log_x + b * log_y + _log_rise(max(a, b), min(a, b)) - math.lgamma(min(a, b))


def _log_rise(start: float, rise: float) -> float:
    """log Γ(start + rise) − log Γ(start), by Stirling's series where the two would cancel."""
    end = start + rise
    if start < 100:
        return math.lgamma(end) - math.lgamma(start)
    series = (1 / end - 1 / start) / 12 - (end**-3 - start**-3) / 360 + (end**-5 - start**-5) / 1260
    return (start - 0.5) * math.log1p(rise / start) + rise * (math.log(end) - 1) + series


def _continued_fraction(a: float, b: float, x: float, y: float) -> float:
    """DiDonato and Morris's fraction, which uses y so that x may be very near 1; Lentz's method."""
    gap = a * y - b * x + 1
    value = upper = a * gap / (a + 1)
    lower = 0.0
    for m in range(1, 100_000):
        middle = a + 2 * m - 1
        shared = m * (b - m) * x / middle
        numerator = (a + m - 1) * (a + b + m - 1) * shared * x / middle
        denominator = m + shared + (a + m) * (gap + m * (1 + y)) / (middle + 2)
        lower = 1 / (denominator + numerator * lower)
        upper = denominator + numerator / upper
        value *= upper * lower
        if abs(upper * lower - 1) < 4e-16:
            break
    return value
