"""Going backwards: the x at which a one-predictor fit gives a measured y.

The interval holds every nearby x whose prediction interval contains the measurement. For a line
that is Fieller's interval, and it is unbounded when the slope is not clearly different from zero.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from squarely.arrays import Floats
from squarely.errors import InputError, blaming
from squarely.model.columns import Columns, as_numbers, typed
from squarely.model.evaluation import evaluate
from squarely.model.expression import names_in
from squarely.model.new_rows import read_new_rows
from squarely.notes import Note, listed
from squarely.stats.distributions import t_critical
from squarely.stats.prediction import own_spreads
from squarely.stats.roots import crossings, search_grid
from squarely.stats.row_fit import RowFit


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


def is_reversible(fit: RowFit) -> bool:
    """Whether the model relates one numeric column to one other."""
    numeric = len(fit.predictors) == 1 and not fit.design.categories
    return numeric and len(names_in(fit.formula.response)) == 1


def check_reversible(fit: RowFit) -> None:
    if not is_reversible(fit):
        raise InputError("Going backwards needs a model with one numeric predictor.")


def calibrate(fit: RowFit, measured: ArrayLike, level: float, weight: float | None) -> Calibration:
    """`weight` is that of one reading: its precision, or its σ, as the fit was weighted."""
    check_reversible(fit)
    responses = names_in(fit.formula.response)
    if fit.rank < len(fit.names):
        raise InputError("Going backwards needs a fit without redundant terms.")
    if weight is not None and not 0 < weight < math.inf:
        raise InputError("The weight or σ of the reading must be above zero.", field="weight")
    with blaming("measured"):
        readings = as_numbers(typed(measured, "The measurement"), "The measurement")
        targets = evaluate(fit.formula.response, {responses[0]: readings})
        if not len(targets) or not np.isfinite(targets).all():
            raise InputError(f"Give a measured {responses[0]} for which {fit.response} is defined.")
    name, target = fit.predictors[0], float(targets.mean())
    multiple = t_critical(level, fit.df_tests) * fit.error_scale

    def miss(x: Floats) -> Floats:
        new = read_new_rows(fit.design, Columns({name: x}))
        return np.where(new.usable, fit.solution.values(new.frame) - target, np.nan)

    def scatter(x: Floats) -> tuple[Floats, list[Note]]:
        if weight is None:
            columns = Columns({responses[0]: np.full(len(x), readings.mean()), name: x})
            return own_spreads(fit, columns, len(x))
        return np.full(len(x), weight if fit.sample.known_sigma else weight**-0.5), []

    def excess(x: Floats) -> Floats:
        """Positive where the measurement is outside the prediction interval."""
        spreads = fit.solution.unit_spreads(read_new_rows(fit.design, Columns({name: x})).frame)
        reach: Floats = multiple * np.hypot(spreads, scatter(x)[0] / math.sqrt(len(targets)))
        return np.abs(miss(x)) - reach

    low, high = fit.ranges[name]
    grid = search_grid(fit.sample.numbers[name])
    with np.errstate(all="ignore"):
        found = crossings(miss, grid, 1e-13 * float(np.abs(fit.observed).max()))
        margin = 1e-12 * (high - low)
        inside = found[(found >= low - margin) & (found <= high + margin)]
        nearest = inside if len(inside) else [*found[found < low][-1:], *found[found > high][:1]]
        roots = tuple(
            Root(float(x), *_limits(excess, grid, float(x)), in_range=bool(len(inside)))
            for x in nearest
        )
    return Calibration(roots, (*_notes(roots, name, low, high), *scatter(np.array([low]))[1]))


def _limits(excess: Callable[[Floats], Floats], grid: Floats, x: float) -> tuple[float, float]:
    at_root = excess(np.array([x]))[0]
    if not at_root < 0:
        return (math.nan, math.nan) if math.isnan(at_root) else (x, x)
    edges = crossings(excess, np.insert(grid, np.searchsorted(grid, x), x), 0)
    below, above = edges[edges <= x], edges[edges >= x]
    return float(below.max(initial=-math.inf)), float(above.min(initial=math.inf))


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
