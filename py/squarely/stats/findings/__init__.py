"""Faults that a fit's residuals and design betray, in plain words, each with a remedy."""

import numpy as np

from squarely.stats.capabilities import HasDesignMatrix
from squarely.stats.findings.collinearity import collinearity
from squarely.stats.findings.curvature import curvature
from squarely.stats.findings.finding import Finding, Remedy
from squarely.stats.findings.influence import influential_row
from squarely.stats.findings.spread import unequal_spread
from squarely.stats.fit import Fit

__all__ = ["Finding", "Remedy", "findings"]


@np.errstate(all="ignore")
def findings(fit: Fit) -> tuple[Finding, ...]:
    if not isinstance(fit, HasDesignMatrix):
        return ()
    found = [collinearity(fit)]
    # Residuals that are only rounding error, or too few, have no pattern worth a word.
    if fit.df_residual >= 3 and fit.adjusted_r_squared < 1:
        # A missed curve would make the spread look unequal too, so it is taken out first.
        bend, straightened = curvature(fit)
        found = [influential_row(fit), bend, unequal_spread(fit, straightened), *found]
    return tuple(filter(None, found))
