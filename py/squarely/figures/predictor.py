"""One predictor of a fit as a horizontal axis, and the fit drawn along it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from squarely.arrays import Column, Floats, Indices
from squarely.figures.axes import axis, category_axis
from squarely.figures.figure import Axis, AxisKind, Band, Line, Mark, Points, Segments
from squarely.model.columns import SECONDS, Columns
from squarely.model.new_rows import read_levels, read_numbers
from squarely.stats.fit import Fit
from squarely.stats.prediction import predict

_CURVE_POINTS = 201
_JITTER = 0.4
_GOLDEN_RATIO = (5**0.5 - 1) / 2


@dataclass(frozen=True, eq=False)
class Predictor:
    """`values` are those of the fitted rows: numbers as the model counts them, or level numbers.

    They are nan in a row that a condition could do without.
    """

    name: str
    values: Floats
    levels: tuple[str, ...] = ()
    time_unit: str | None = None
    kind: AxisKind = "number"

    def places(self, values: Floats) -> Floats:
        return values * SECONDS[self.time_unit] if self.time_unit else values

    def scattered(self, values: Floats, rows: Indices) -> Floats:
        """Places for points. Those of one level are spread sideways, the same way every time."""
        if self.levels:
            return values + _JITTER * (rows * _GOLDEN_RATIO % 1 - 0.5)
        return self.places(values)

    def axis(self, *others: Floats) -> Axis:
        if self.levels:
            return category_axis(self.name, self.levels)
        places = [*map(self.places, (self.values, *others))]
        # A clock would show 36 hours as 12:00.
        if self.kind == "time" and any(((p < 0) | (p >= SECONDS["day"])).any() for p in places):
            return axis(f"{self.name} (seconds)", *places)
        return axis(self.name, *places, kind=self.kind)

    def grid(self, values: Floats) -> Floats:
        """Even steps, and some of the values themselves, so that a curve bends where data crowd."""
        if self.levels:
            return np.arange(float(len(self.levels)))
        values = values[np.isfinite(values)]
        shares = np.linspace(0, 1, _CURVE_POINTS)
        even = values.min() * (1 - shares) + values.max() * shares
        return np.sort(np.concatenate([even, values[:: -(-len(values) // _CURVE_POINTS)]]))

    def column(self, values: Floats) -> Column:
        """The values as a column to predict from."""
        return (
            np.array(self.levels, dtype=object)[values.astype(np.intp)] if self.levels else values
        )

    def read(self, regression: Fit, data: Mapping[str, Column]) -> Floats:
        """Its values in other rows; nan where missing, or for a level that was not fitted."""
        if not self.levels:
            return read_numbers(regression.design, Columns(data), (self.name,))[self.name]
        (category,) = (c for c in regression.design.categories if c.column == self.name)
        *_, codes = read_levels(category, Columns(data))
        return np.where(codes < 0, np.nan, codes)

    @property
    def typical(self) -> Floats:
        """The commonest level or the mean, as an array of one value."""
        values = self.values[~np.isnan(self.values)]
        if self.levels:
            return np.array([float(np.bincount(values.astype(np.intp)).argmax())])
        return np.array([(values / len(values)).sum().clip(values.min(), values.max())])


def predictors_of(regression: Fit) -> list[Predictor]:
    design, sample = regression.design, regression.sample
    grouped = {
        category.column: Predictor(
            category.column, np.where(codes < 0, np.nan, codes), category.levels
        )
        for category, codes in zip(design.categories, sample.frame.codes, strict=True)
    }

    def counted(name: str) -> Predictor:
        unit = design.time_units.get(name)
        kind: AxisKind = "date" if name in design.dates else "time" if unit else "number"
        return Predictor(name, sample.numbers[name], (), unit, kind)

    return [grouped.get(name) or counted(name) for name in regression.predictors]


def can_vary(regression: Fit) -> bool:
    """Whether each predictor can be drawn along an axis: none is both a number and a category."""
    numbers = regression.sample.numbers
    return all(category.column not in numbers for category in regression.design.categories)


@dataclass(frozen=True)
class Bands:
    confidence: bool = True
    prediction: bool = True
    level: float = 0.95


@dataclass(frozen=True, eq=False)
class Trace:
    """The fit along a predictor: its line or means, and the intervals that go beneath the data."""

    values: Floats
    line: Line | Points
    intervals: list[Band | Segments]

    @property
    def extent(self) -> list[Floats]:
        limits = [(m.low, m.high) if isinstance(m, Band) else (m.y1, m.y2) for m in self.intervals]
        return [self.values, *(limit for pair in limits for limit in pair)]

    def grouped(self, group: int) -> "Trace":
        """In a category's colour. The points give the legend its names, so the line needs none."""
        intervals = [replace(mark, group=group) for mark in self.intervals]
        return Trace(self.values, replace(self.line, group=group, label=""), intervals)


def trace(
    regression: Fit,
    along: Predictor,
    grid: Floats,
    held: Mapping[str, Column],
    bands: Bands,
    *,
    original: bool = False,
) -> Trace:
    """`held` has one value for each other predictor. `original` undoes the response's transform."""
    data = {name: value.repeat(len(grid)) for name, value in held.items()}
    data[along.name] = along.column(grid)
    predicted, values = predict(regression, data, bands.level), regression.curve(data)
    if original and predicted.original:
        predicted = predicted.original
        values = predicted.value
    x, percent = along.places(grid), f"{100 * bands.level:g}%"
    # A new row's scatter depends on its weight, which the plot may have no way to know.
    known = all(note.kind not in ("unit_weight", "no_sigma") for note in predicted.notes)
    intervals: list[Band | Segments] = []
    if bands.prediction and known and not along.levels:
        low, high = predicted.prediction.T
        intervals.append(Band(x, low, high, role="prediction", label=f"{percent} prediction"))
    if bands.confidence:
        (low, high), label = predicted.confidence.T, f"{percent} confidence"
        intervals.append(
            Segments(x, low, x, high, role="fit", label=label)
            if along.levels
            else Band(x, low, high, role="fit", label=label)
        )
    line = Points if along.levels else Line
    return Trace(values, line(x, values, role="fit", label="Fit"), intervals)


def layered(traces: list[Trace], points: list[Mark]) -> tuple[Mark, ...]:
    """Bands go under the data; lines, means and their error bars go over them."""
    intervals = [mark for each in traces for mark in each.intervals]
    return (
        *(mark for mark in intervals if isinstance(mark, Band)),
        *points,
        *(mark for mark in intervals if isinstance(mark, Segments)),
        *(each.line for each in traces),
    )


def response_axis(label: str, observed: list[Floats], traces: list[Trace]) -> Axis:
    """Holds all the data, and as much of the fit and its bands as does not squash them."""
    low, high = axis(label, *observed).domain
    room = high / 4 - low / 4
    drawn = (values for each in traces for values in each.extent)
    return axis(label, *observed, *(values.clip(low - room, high + room) for values in drawn))
