"""A fit along one predictor, with its bands. Every view draws its curves through this."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from squarely.arrays import Column, Floats
from squarely.figures.axes import axis
from squarely.figures.figure import Axis, Band, Line, Mark, Points, Segments
from squarely.figures.predictor import Predictor
from squarely.figures.tracing import traced
from squarely.stats.capabilities import HasCovariance, HasJacobian
from squarely.stats.fit import Fit
from squarely.stats.prediction import Prediction, predict


@dataclass(frozen=True)
class Bands:
    confidence: bool = True
    prediction: bool = True
    level: float = 0.95


@dataclass(frozen=True, eq=False)
class FittedCurve:
    """The fit along a predictor: its line or means, and the intervals that go beneath the data."""

    values: Floats
    line: Line | Points
    intervals: list[Band | Segments]

    @property
    def extent(self) -> list[Floats]:
        limits = [(m.low, m.high) if isinstance(m, Band) else (m.y1, m.y2) for m in self.intervals]
        return [self.values, *(limit for pair in limits for limit in pair)]

    def grouped(self, group: int) -> "FittedCurve":
        """In a category's colour. The points give the legend its names, so the line needs none."""
        intervals = [replace(mark, group=group) for mark in self.intervals]
        return FittedCurve(self.values, replace(self.line, group=group, label=""), intervals)


def fitted_curve(
    fit: Fit,
    along: Predictor,
    grid: Floats,
    held: Mapping[str, Column],
    bands: Bands,
    *,
    original: bool = False,
) -> FittedCurve:
    """`held` has one value for each other predictor. `original` undoes the response's transform."""

    def rows_at(grid: Floats) -> dict[str, Column]:
        others = {name: value.repeat(len(grid)) for name, value in held.items()}
        return others | {along.name: along.column(grid)}

    poles = None
    # A polynomial cannot hide a peak or a pole between the points of a plain grid.
    if isinstance(fit, HasJacobian) and not along.levels:
        low, high = axis("", fit.observed).domain
        view = low - (high - low), high + (high - low)
        grid, poles = traced(lambda x: fit.curve(rows_at(x)), grid, along.values, view)
    x = along.places(grid)
    data = rows_at(grid if poles is None else np.where(poles, np.nan, grid))
    values = fit.curve(data)
    banded = (bands.confidence or bands.prediction) and isinstance(fit, HasCovariance)
    intervals: list[Band | Segments] = []
    # A prediction costs more than the curve alone, which is all that a slider usually moves.
    if banded or original:
        predicted = predict(fit, data, bands.level)
        if original and predicted.original:
            predicted = predicted.original
            values = predicted.value
        if banded:
            intervals += _intervals(predicted, x, bands, of_levels=bool(along.levels))
    line = Points if along.levels else Line
    return FittedCurve(values, line(x, values, role="fit", label="Fit"), intervals)


def _intervals(
    predicted: Prediction, x: Floats, bands: Bands, *, of_levels: bool
) -> Iterator[Band | Segments]:
    percent = f"{100 * bands.level:g}%"
    # A new row's scatter depends on its weight, which the plot may have no way to know.
    known = all(note.kind not in ("unit_weight", "no_sigma") for note in predicted.notes)
    if bands.prediction and known and not of_levels:
        low, high = predicted.prediction.T
        yield Band(x, low, high, role="prediction", label=f"{percent} prediction")
    if bands.confidence:
        (low, high), label = predicted.confidence.T, f"{percent} confidence"
        if of_levels:
            yield Segments(x, low, x, high, role="fit", label=label)
        else:
            yield Band(x, low, high, role="fit", label=label)


def layered(curves: list[FittedCurve], points: list[Mark]) -> tuple[Mark, ...]:
    """Bands go under the data; lines, means and their error bars go over them."""
    intervals = [mark for each in curves for mark in each.intervals]
    return (
        *(mark for mark in intervals if isinstance(mark, Band)),
        *points,
        *(mark for mark in intervals if isinstance(mark, Segments)),
        *(each.line for each in curves),
    )


def response_axis(response: str, observed: list[Floats], curves: list[FittedCurve]) -> Axis:
    """Holds all the data, and as much of the fit and its bands as does not squash them."""
    low, high = axis(response, *observed).domain
    room = high / 4 - low / 4
    drawn = (values.clip(low - room, high + room) for each in curves for values in each.extent)
    return axis(response, *observed, *drawn, key=f"response:{response}")
