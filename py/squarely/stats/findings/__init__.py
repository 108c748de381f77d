"""Faults that a fit's residuals and design betray, in plain words, each with a remedy."""

import numpy as np

from squarely.stats.capabilities import HasDesignMatrix, HasJacobian, HasLeverage
from squarely.stats.findings.collinearity import collinearity
from squarely.stats.findings.curvature import curvature
from squarely.stats.findings.finding import Finding, Remedy
from squarely.stats.findings.influence import influential_row
from squarely.stats.findings.pattern import pattern
from squarely.stats.findings.spread import unequal_spread
from squarely.stats.fit import Fit

__all__ = ["Finding", "Remedy", "findings"]


@np.errstate(all="ignore")
def findings(fit: Fit) -> tuple[Finding, ...]:
    found = [collinearity(fit)] if isinstance(fit, HasDesignMatrix) else []
    # Residuals that are only rounding error, or too few, have no pattern worth a word.
    if isinstance(fit, HasLeverage) and fit.df_residual >= 3 and fit.adjusted_r_squared < 1:
        bend, misses = None, fit.residuals * fit.root_weights / fit.residual_norm
        # A missed curve would make the spread look unequal too, so it is taken out first.
        if isinstance(fit, HasDesignMatrix):
            bend, misses = curvature(fit)
        elif isinstance(fit, HasJacobian) and (missed := pattern(fit, misses)):
            return (missed,)
        found = [influential_row(fit), bend, unequal_spread(fit, misses), *found]
    return tuple(filter(None, found))
