"""Whether a higher power of some predictor would explain part of the residuals."""

from collections.abc import Iterator

import numpy as np

from squarely.arithmetic.products import norm
from squarely.arrays import Floats
from squarely.model.expression import is_condition
from squarely.model.formula import with_degree
from squarely.model.notation import LABEL
from squarely.stats.capabilities import HasDesignMatrix
from squarely.stats.distributions import t_tails
from squarely.stats.findings.finding import FALSE_ALARMS, Finding, Remedy

# With enough rows every bend is significant. One that explains less than this is not mentioned.
_LEAST_SHARE = 0.01
_LEAST_ROBUST_T = 2.5
# An S shape shows only in the power after next.
_RISES = (1, 2)
# Past this degree more powers are no longer good advice.
_HIGHEST_DEGREE = 5


# A quantity's number, and a power of it that the model lacks.
_Trial = tuple[int, int]


def curvature(fit: HasDesignMatrix) -> tuple[Finding | None, Floats]:
    """The finding, and the weighted residuals as they would be with its remedy."""
    degrees, misses = _degrees(fit), fit.residuals * fit.root_weights
    misses /= norm(misses)
    trials = [
        (quantity, degree + rise)
        for quantity, degree in degrees.items()
        for rise in _RISES
        if degree + rise <= _HIGHEST_DEGREE
    ]
    if not trials:
        return None, misses
    (shares, projections), df = _explained(fit, misses, trials), fit.df_residual - 1
    top = shares.max()
    chance = t_tails(np.sqrt(df * top / (1 - top)), df)
    if top < _LEAST_SHARE or chance > FALSE_ALARMS / len(trials):
        return None, misses
    # A higher power must do clearly better than a lower one to be preferred.
    best = int((shares / [power - degrees[quantity] for quantity, power in trials]).argmax())
    straightened = _straightened(fit, misses, trials[best], projections[best])
    if straightened is None:
        return None, misses
    quantity, power = trials[best]
    base = fit.design.quantities[quantity]
    name, formula = LABEL.write(base), with_degree(fit.formula, base, degrees[quantity], power)
    remedy = Remedy(f"Fit {name} to degree {power}", formula=str(formula))
    message = f"The residuals bend along {name}: the model misses a curve."
    return Finding("curvature", message, remedy), straightened


def _degrees(fit: HasDesignMatrix) -> dict[int, int]:
    """The highest power in which each quantity stands alone."""
    degrees: dict[int, int] = {}
    for monomial in fit.design.monomials:
        if len(monomial.powers) == 1 and not monomial.levels:
            ((quantity, power),) = monomial.powers
            if not is_condition(fit.design.quantities[quantity]):
                degrees[quantity] = max(power, degrees.get(quantity, 0))
    return degrees


def _explained(fit: HasDesignMatrix, misses: Floats, trials: list[_Trial]) -> tuple[Floats, Floats]:
    """The share of the residuals that each trial would explain, and its projection on the model.

    Only the part of a new column that lies outside the model counts, and its length follows from
    the projection, so nothing is refitted.
    """
    lengths, alignments = np.zeros((2, len(trials)))
    projections = np.zeros((len(trials), fit.rank))
    for rows, added, columns in _blocks(fit, trials):
        lengths += np.einsum("ij,ij->i", added, added)
        alignments += added @ misses[rows]
        projections += np.einsum("ik,jk->ij", added, columns)
    outside = lengths - np.square(projections).sum(axis=1)
    shares = np.where(outside > 1e-9 * lengths, alignments**2 / outside, 0)
    return shares.clip(max=1), projections


def _straightened(
    fit: HasDesignMatrix, misses: Floats, trial: _Trial, projection: Floats
) -> Floats | None:
    """The residuals with that power fitted too; None if an HC3 error puts it in doubt.

    Unequal spread, or one stray row, can pass for a curve in the classical test.
    """
    blocks = _blocks(fit, [trial])
    outside = np.concatenate([added[0] - projection @ columns for _, added, columns in blocks])
    outside /= norm(outside)
    effect = outside @ misses
    rest: Floats = misses - effect * outside
    slack = (1 - fit.leverage - outside**2).clip(min=1e-9)
    return rest if abs(effect) > _LEAST_ROBUST_T * norm(outside * rest / slack) else None


def _blocks(fit: HasDesignMatrix, trials: list[_Trial]) -> Iterator[tuple[slice, Floats, Floats]]:
    """Some rows at a time: the trial columns and the model's orthonormal ones, all weighted."""
    values, roots, intercept = fit.sample.frame.values, fit.root_weights, fit.formula.intercept
    ends = {quantity: (values[quantity].min(), values[quantity].max()) for quantity, _ in trials}
    shares = roots / roots.max()
    for rows, columns in fit.orthonormal():
        added = [_power(values[k][rows], ends[k], power, intercept) for k, power in trials]
        yield rows, np.stack(added) * shares[rows], columns * roots[rows]


def _power(x: Floats, ends: tuple[float, float], power: int, intercept: bool) -> Floats:
    """A polynomial of that degree, centred to keep its digits; through zero if the model is."""
    low, high = ends
    window = (x - (low / 2 + high / 2)) / (high / 2 - low / 2)
    column = window if intercept else x / max(-low, high)
    for _ in range(power - 1):
        column = column * window
    return column
