"""Whether an equation's residuals follow one another along a predictor."""

import math

import numpy as np

from squarely.arrays import Floats
from squarely.stats.distributions import t_tails
from squarely.stats.findings.finding import FALSE_ALARMS, Finding, Remedy
from squarely.stats.fit import Fit

# With enough rows every pattern is significant. A weaker one than this is not mentioned.
_LEAST_CORRELATION = 0.15


def pattern(fit: Fit, misses: Floats) -> Finding | None:
    """Durbin and Watson's test, one-sided, of `misses` of length 1 in the order of each column."""
    sample = fit.sample
    columns = [name for name in fit.predictors if name in sample.numbers]
    for name in columns:
        ordered = misses[np.lexsort((sample.numbers[name], *sample.frame.codes))]
        correlation = 1 - float(np.square(np.diff(ordered)).sum()) / 2
        chance = t_tails(correlation * math.sqrt(fit.n + 2), math.inf) / 2
        if correlation > _LEAST_CORRELATION and chance < FALSE_ALARMS / len(columns):
            message = (
                f"The residuals run above and below the curve in stretches along {name}: the "
                "equation misses part of the shape, and the errors may be too small."
            )
            return Finding("curvature", message, Remedy("See the residuals"))
    return None
