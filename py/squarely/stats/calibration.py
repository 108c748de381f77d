"""Going backwards: the x at which a one-predictor fit gives a measured y.

The interval holds every nearby x whose prediction interval contains the measurement. For a line
that is Fieller's interval, and it is unbounded when the slope is not clearly different from zero.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from squarely.arithmetic.products import norm
from squarely.arrays import Floats
from squarely.errors import InputError, blaming
from squarely.model.columns import Columns, as_numbers, typed
from squarely.model.evaluation import evaluate
from squarely.model.expression import (
    Binary,
    Node,
    Number,
    Sum,
    is_condition,
    levels_in,
    names_in,
    walk,
)
from squarely.model.new_rows import read_new_rows
from squarely.notes import Note, listed
from squarely.stats.capabilities import HasCovariance, HasJacobian
from squarely.stats.distributions import f_tail, t_critical
from squarely.stats.fit import Fit
from squarely.stats.moments import centred, ratio
from squarely.stats.prediction import own_spreads
from squarely.stats.roots import Curve, closing_in, crossings, domain_edges, search_grid

# Readings are refused if one sample would scatter so widely less often than this. Less evidence
# will do for readings that span a good share of the calibrated range.
_FALSE_ALARMS, _FALSE_ALARMS_IF_WIDE, _WIDE = 0.001, 0.05, 0.25
_WORTH_A_NOTE = 0.01
# At a pole, the curve is at least this many times the size of the data.
_VAST = 1e6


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


def is_reversible(fit: Fit) -> bool:
    """Whether the model relates one numeric column to one other."""
    numeric = len(fit.predictors) == 1 and not fit.design.categories
    response = fit.formula.response
    measured = len(names_in(response)) == 1 and not levels_in(response)
    return isinstance(fit, HasCovariance) and numeric and measured


def check_reversible(fit: Fit) -> None:
    if not is_reversible(fit):
        raise InputError("Going backwards needs a model with one numeric predictor.")


def calibrate(fit: Fit, measured: ArrayLike, level: float, weight: float | None) -> Calibration:
    """`weight` is that of one reading: its precision, or its σ, as the fit was weighted."""
    fit = fit.requiring(HasCovariance, "intervals to go backwards by")
    check_reversible(fit)
    responses = names_in(fit.formula.response)
    if fit.rank < len(fit.names):
        raise InputError("Going backwards needs a fit without redundant terms.")
    if weight is not None and not 0 < weight < math.inf:
        raise InputError("The weight or σ of the reading must be above zero.", field="weight")
    with blaming("measured"):
        unit = fit.design.time_units.get(responses[0])
        readings = as_numbers(typed(measured, "The measurement"), "The measurement", unit)
        targets = evaluate(fit.formula.response, {responses[0]: readings})
        if not len(targets) or not np.isfinite(targets).all():
            raise InputError(f"Give a measured {responses[0]} for which {fit.response} is defined.")
    name, target = fit.predictors[0], float(targets.mean())
    multiple = t_critical(level, fit.df_tests) * fit.error_scale

    def miss(x: Floats) -> Floats:
        new = read_new_rows(fit.design, Columns({name: x}))
        values = fit.values(new.frame, for_drawing=True)
        return np.where(new.usable, values - target, np.nan)

    def scatter(x: Floats) -> tuple[Floats, list[Note]]:
        if weight is None:
            columns = Columns({responses[0]: np.full(len(x), readings.mean()), name: x})
            return own_spreads(fit, columns, len(x))
        return np.full(len(x), weight if fit.sample.known_sigma else weight**-0.5), []

    def excess(x: Floats) -> Floats:
        """Positive where the measurement is outside the prediction interval."""
        spreads = fit.unit_spreads(read_new_rows(fit.design, Columns({name: x})).frame)
        reach: Floats = multiple * np.hypot(spreads, scatter(x)[0] / math.sqrt(len(targets)))
        return np.abs(miss(x)) - reach

    low, high = fit.ranges[name]
    with np.errstate(all="ignore"):
        grid, edges, poles, jumps = _search_space(fit)
        size = float(np.abs(fit.observed).max())
        tolerance, margin = 1e-13 * size, 1e-12 * (high - low)
        found = crossings(miss, grid, tolerance)
        if len(jumps) and len(found):
            # The curve can leap over the value without taking it.
            at_jump = np.isclose(found[:, None], jumps, rtol=1e-14, atol=margin).any(axis=1)
            found = found[~at_jump | (np.abs(miss(found)) <= tolerance)]
        if isinstance(fit, HasJacobian):
            # Past a pole lies another branch, as the negative x that Vm*x/(K + x) has above Vm.
            breaks = np.append(edges, poles[~(np.abs(miss(poles)) < _VAST * size)])
            first = breaks[breaks <= low].max(initial=-math.inf)
            last = breaks[breaks >= high].min(initial=math.inf)
            found = found[(found >= first - margin) & (found <= last + margin)]
        inside = found[(found >= low - margin) & (found <= high + margin)]
        beyond = np.concatenate([found[found < low][-1:], found[found > high][:1]])
        nearest = inside if len(inside) else beyond
        spreads, weight_notes = scatter(nearest if len(nearest) else np.array([low, high]))
        spread = None if weight_notes else float(spreads.max())
        scatter_notes = _judge_readings(fit, readings, targets, spread)
        limits = _limits(excess, grid, edges, nearest)
        roots = tuple(Root(*numbers, in_range=bool(len(inside))) for numbers in limits)
    return Calibration(roots, (*_notes(roots, name, low, high), *scatter_notes, *weight_notes))


def _search_space(fit: Fit) -> tuple[Floats, Floats, Floats, Floats]:
    """The grid of x to scan, the edges of domains, possible poles, and where conditions change."""
    (name,), quantities = fit.predictors, fit.design.quantities
    if isinstance(fit, HasJacobian):
        quantities = (fit.expression(fit.coefficients.tolist()),)

    def curve(node: Node) -> Curve:
        return lambda x: evaluate(node, {name: x})

    grid, (low, high) = search_grid(fit.sample.numbers[name]), fit.ranges[name]
    parts = [part for node in quantities for part in walk(node) if isinstance(part, Binary)]
    divisors = [part.right for part in parts if part.operator == "/"]
    divisors += [part.left for part in parts if part.operator == "^"]
    poles = np.concatenate([[], *(crossings(curve(d), grid, 0) for d in divisors if names_in(d))])
    edges = np.concatenate([[], *(domain_edges(curve(node), grid) for node in quantities)])
    tests = (part for node in quantities for part in walk(node) if is_condition(part))
    steps = (curve(Sum((test, Number(-0.5)))) for test in tests if names_in(test))
    jumps = np.concatenate([[], *(crossings(step, grid, 0) for step in steps)])
    return closing_in(grid, np.append(edges, jumps), poles, high - low), edges, poles, jumps


def _judge_readings(
    fit: Fit, readings: Floats, targets: Floats, spread: float | None
) -> list[Note]:
    """An F test of the readings' variance against the fit's. `spread` is theirs when σ is 1."""
    df = len(targets) - 1
    if not df:
        return []
    wide = np.ptp(targets) > _WIDE * np.ptp(fit.observed)
    if spread is None or not 0 < spread < math.inf:
        spread = float(1 / fit.root_weights.min())
    if fit.sample.known_sigma or fit.adjusted_r_squared < 1:
        excess = ratio(norm(centred(targets)) / math.sqrt(df), fit.error_scale * spread)
        p = f_tail(excess * excess, df, fit.df_tests)
    else:
        # An exact fit has no scatter to judge by.
        p = 0 if wide else 1
    these = f"These {len(readings):,} readings, from {readings.min():g} to {readings.max():g},"
    if p < (_FALSE_ALARMS_IF_WIDE if wide else _FALSE_ALARMS):
        raise InputError(
            f"{these} differ too much to be of one sample, so they are not averaged. "
            "Enter the readings of one sample at a time.",
            field="measured",
        )
    message = f"{these} scatter more than the fitted points. Check that they are of one sample."
    return [Note("scattered_readings", message)] if p < _WORTH_A_NOTE else []


def _limits(
    excess: Curve, grid: Floats, edges: Floats, roots: Floats
) -> Iterator[tuple[float, float, float]]:
    """Each root with its limits: where the excess turns positive, or else the curve ends."""
    if not len(roots):
        return
    ends = np.concatenate([crossings(excess, np.sort(np.append(grid, roots)), 0), edges])
    for x, at_root in zip(roots.tolist(), excess(roots).tolist(), strict=True):
        if at_root < 0:
            # A root at the very edge of the domain is its own limit on that side alone.
            open_sides = ~np.isnan(excess(np.nextafter(x, [-np.inf, np.inf]))) if x in edges else 1
            below, above = np.where(open_sides, [-math.inf, math.inf], x)
            yield (
                x,
                float(ends[ends < x].max(initial=below)),
                float(ends[ends > x].min(initial=above)),
            )
        else:
            limit = math.nan if math.isnan(at_root) else x
            yield x, limit, limit


def _notes(roots: tuple[Root, ...], name: str, low: float, high: float) -> Iterator[Note]:
    if not roots:
        yield Note("no_root", f"The fitted curve never reaches this value, so no {name} gives it.")
    elif not roots[0].in_range:
        yield Note(
            "out_of_range",
            f"The answer lies outside the fitted range of {name}, {low:.10g} to {high:.10g}, "
            "where the curve has not been checked.",
        )
    if len(roots) > 1:
        places = listed([f"{root.x:.10g}" for root in roots])
        yield Note("several_roots", f"The curve gives this value at {places}: it cannot say which.")
    if any(math.isinf(root.low) or math.isinf(root.high) for root in roots):
        yield Note("unbounded", "The curve is too flat for the noise to close the interval.")
