"""Whether a higher power of some predictor would explain part of the residuals."""

import numpy as np

from squarely.arrays import Floats
from squarely.model.editing import with_degree
from squarely.model.notation import LABEL
from squarely.solve.products import norm
from squarely.stats.distributions import t_tails
from squarely.stats.findings.finding import FALSE_ALARMS, Finding, Remedy
from squarely.stats.regression import Regression

# With enough rows every bend is significant. One that explains less than this is not mentioned.
_LEAST_SHARE = 0.01
# An S shape shows only in the power after next.
_RISES = (1, 2)
# Past this degree more powers are no longer good advice.
_HIGHEST_DEGREE = 5


def curvature(fit: Regression) -> Finding | None:
    degrees = _degrees(fit)
    trials = [
        (quantity, degree + rise)
        for quantity, degree in degrees.items()
        for rise in _RISES
        if degree + rise <= _HIGHEST_DEGREE
    ]
    if not trials:
        return None
    shares, df = _explained_shares(fit, trials), fit.df_residual - 1
    # A higher power must do clearly better than a lower one to be preferred.
    best = int((shares / [power - degrees[quantity] for quantity, power in trials]).argmax())
    top = shares.max()
    if top < _LEAST_SHARE or t_tails(np.sqrt(df * top / (1 - top)), df) > FALSE_ALARMS / len(
        trials
    ):
        return None
    quantity, power = trials[best]
    base = fit.design.quantities[quantity]
    name = LABEL.write(base)
    formula = with_degree(fit.formula, base, degrees[quantity], power)
    remedy = Remedy(f"Fit {name} to degree {power}", formula=str(formula))
    return Finding("curvature", f"The data curve along {name} in a way the model misses.", remedy)


def _degrees(fit: Regression) -> dict[int, int]:
    """The highest power in which each quantity stands alone."""
    degrees: dict[int, int] = {}
    for monomial in fit.design.monomials:
        if len(monomial.powers) == 1 and not monomial.levels:
            ((quantity, power),) = monomial.powers
            degrees[quantity] = max(power, degrees.get(quantity, 0))
    return degrees


def _explained_shares(fit: Regression, trials: list[tuple[int, int]]) -> Floats:
    """The share of the residual sum of squares that each (quantity, power) would take away.

    Only the part of a new column that lies outside the model counts, and its length follows from
    the column's projection, so nothing is refitted.
    """
    values, roots = fit.sample.frame.values, fit.root_weights
    ends = {quantity: (values[quantity].min(), values[quantity].max()) for quantity, _ in trials}
    misses, unit = fit.residuals * roots, roots.max()
    misses /= norm(misses)
    lengths, alignments = np.zeros((2, len(trials)))
    projections = np.zeros((len(trials), fit.rank))
    for rows, columns in fit.solution.orthonormal():
        added = np.stack(
            [_power(values[k][rows], ends[k], power, fit.formula.intercept) for k, power in trials]
        )
        added *= roots[rows] / unit
        lengths += np.einsum("ij,ij->i", added, added)
        alignments += added @ misses[rows]
        projections += np.einsum("ik,jk->ij", added * roots[rows], columns)
    outside = lengths - np.square(projections).sum(axis=1)
    shares = np.where(outside > 1e-9 * lengths, alignments**2 / outside, 0)
    return shares.clip(max=1)


def _power(x: Floats, ends: tuple[float, float], power: int, intercept: bool) -> Floats:
    """A polynomial of that degree, centred to keep its digits; through zero if the model is."""
    low, high = ends
    window = (x - (low / 2 + high / 2)) / (high / 2 - low / 2)
    column = window if intercept else x / max(-low, high)
    for _ in range(power - 1):
        column = column * window
    return column
