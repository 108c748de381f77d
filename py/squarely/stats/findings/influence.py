"""Whether one row both disagrees with the others and moves the fit."""

import numpy as np

from squarely.model.expression import is_condition
from squarely.stats.capabilities import HasLeverage
from squarely.stats.distributions import t_tails
from squarely.stats.findings.finding import FALSE_ALARMS, Finding, Remedy


def influential_row(fit: HasLeverage) -> Finding | None:
    leverage = fit.leverage
    # A level with one row is always fitted exactly, which is no fault of that row.
    if (
        leverage.max() == 1
        and not any(map(is_condition, fit.design.quantities))
        and not fit.design.categories
    ):
        row = int(fit.rows[leverage.argmax()]) + 1
        return _finding(row, "alone decides part of the fit, which follows it wherever it lies")
    pull = np.where(leverage < 1, leverage / (1 - leverage), 0)
    misses = np.abs(fit.studentised_residuals)
    if fit.sample.known_sigma:
        # If the given σ are all too small, that is no reason to blame one row.
        misses = misses / max(fit.residual_sd, 1)
    # DFFITS: by how many standard errors the row moves its own fitted value.
    shifts = np.fmax(misses * np.sqrt(pull), 0)
    place = int(shifts.argmax())
    # Rows that could do more harm get a second share of the allowance for false alarms. The shares
    # depend on the predictors alone, so the level of the test holds.
    allowance = FALSE_ALARMS * (1 / fit.n + pull[place] / pull.sum())
    if shifts[place] <= 1 or t_tails(misses[place], fit.df_tests - 1) > allowance:
        return None
    cooks = f"Cook's distance {fit.cooks_distance[place]:.3g}"
    return _finding(int(fit.rows[place]) + 1, f"is far from the rest and pulls the fit ({cooks})")


def _finding(row: int, fault: str) -> Finding:
    message = f"Row {row} {fault}. Check that it is right."
    return Finding("influential_row", message, Remedy(f"Exclude row {row}", row=row))
