"""Going backwards for one unknown: the x at which a one-predictor fit gives its readings."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from squarely.arithmetic.products import norm
from squarely.arrays import Floats
from squarely.errors import InputError, blaming
from squarely.model.columns import Columns, as_numbers, typed
from squarely.notes import Note, listed
from squarely.stats.distributions import f_tail
from squarely.stats.fit import Fit
from squarely.stats.inversion import Inverse
from squarely.stats.moments import centred, ratio
from squarely.stats.prediction import own_spreads

# Readings are refused if one sample would scatter so widely less often than this. Less evidence
# will do for readings that span a good share of the calibrated range.
_FALSE_ALARMS, _FALSE_ALARMS_IF_WIDE, _WIDE = 0.001, 0.05, 0.25
_WORTH_A_NOTE = 0.01


@dataclass(frozen=True)
class Root:
    x: float
    low: float  # -inf or inf where the data set no limit; nan where there is no interval
    high: float
    in_range: bool


@dataclass(frozen=True)
class Calibration:
    """The roots within the fitted range of x or, if it holds none, the nearest on each side."""

    roots: tuple[Root, ...]
    notes: tuple[Note, ...]


@np.errstate(all="ignore")
def calibrate(fit: Fit, measured: ArrayLike, level: float, weight: float | None) -> Calibration:
    """`weight` is that of one reading: its precision, or its σ, as the fit was weighted."""
    inverse = Inverse(fit)
    name, response, low, high = inverse.predictor, inverse.response, inverse.low, inverse.high
    if weight is not None and not 0 < weight < math.inf:
        raise InputError("The weight or σ of the reading must be above zero.", field="weight")
    with blaming("measured"):
        unit = fit.design.time_units.get(response)
        readings = as_numbers(typed(measured, "The measurement"), "The measurement", unit)
        targets = inverse.targets(readings)
        if not len(targets) or not np.isfinite(targets).all():
            raise InputError(f"Give a measured {response} for which {fit.response} is defined.")

    def scatter(x: Floats) -> tuple[Floats, list[Note]]:
        if weight is None:
            columns = Columns({response: np.full(len(x), readings.mean()), name: x})
            return own_spreads(fit, columns, len(x))
        return np.full(len(x), weight if fit.sample.known_sigma else weight**-0.5), []

    target, root_count = targets.mean(keepdims=True), math.sqrt(len(targets))
    found = inverse.roots(target)[1]
    spreads, weight_notes = scatter(found if len(found) else np.array([low, high]))
    spread = math.nan if weight_notes else float(spreads.max())
    scatter_notes = _judge_readings(fit, readings, targets, spread)
    limits = inverse.limits(
        found, target.repeat(len(found)), lambda x, _: scatter(x)[0] / root_count, level
    )
    parts = found.tolist(), *limits.T.tolist(), inverse.in_range(found).tolist()
    roots = tuple(map(Root, *parts))
    notes = _notes(roots, name, None if name in fit.design.time_units else (low, high))
    return Calibration(roots, (*notes, *scatter_notes, *weight_notes))


def agreement(
    fit: Fit, count: int, sd: float, span: float, spread: float
) -> Literal["agree", "scattered", "disagree"]:
    """An F test of the readings' variance against the fit's.

    `span` is their range over that of the fitted responses, and `spread` their SD when σ is 1.
    """
    if not 0 < spread < math.inf:
        spread = float(1 / fit.root_weights.min())
    if fit.sample.known_sigma or fit.adjusted_r_squared < 1:
        excess = ratio(sd, fit.error_scale * spread)
        p = f_tail(excess * excess, count - 1, fit.df_tests) if excess > 1 else 1
    else:
        # An exact fit has no scatter to judge by.
        p = 0 if span > _WIDE else 1
    if p < (_FALSE_ALARMS_IF_WIDE if span > _WIDE else _FALSE_ALARMS):
        return "disagree"
    return "scattered" if p < _WORTH_A_NOTE else "agree"


def _judge_readings(fit: Fit, readings: Floats, targets: Floats, spread: float) -> list[Note]:
    if (count := len(targets)) < 2:
        return []
    sd, span = norm(centred(targets)) / math.sqrt(count - 1), np.ptp(targets) / np.ptp(fit.observed)
    verdict = agreement(fit, count, sd, float(span), spread)
    these = f"These {count:,} readings, from {readings.min():g} to {readings.max():g},"
    if verdict == "disagree":
        raise InputError(
            f"{these} differ too much to be of one sample, so they are not averaged. "
            "Enter the readings of one sample at a time.",
            field="measured",
        )
    message = f"{these} scatter more than the fitted points. Check that they are of one sample."
    return [Note("scattered_readings", message)] if verdict == "scattered" else []


def _notes(roots: tuple[Root, ...], name: str, ends: tuple[float, float] | None) -> Iterator[Note]:
    """Dates and times come without `ends`: as counts of days or seconds, they would say nothing."""
    span = f" {ends[0]:.10g} to {ends[1]:.10g}," if ends else ""
    if not roots:
        yield Note("no_root", f"The fitted curve never reaches this value, so no {name} gives it.")
    elif not roots[0].in_range:
        yield Note(
            "out_of_range",
            f"The answer lies outside the fitted range of {name},{span} "
            "where the curve has not been checked.",
        )
    if len(roots) > 1:
        places = listed([f"{root.x:.10g}" for root in roots]) if ends else "several times"
        yield Note("several_roots", f"The curve gives this value at {places}: it cannot say which.")
    if any(math.isinf(root.low) or math.isinf(root.high) for root in roots):
        yield Note("unbounded", "The curve is too flat for the noise to close the interval.")
