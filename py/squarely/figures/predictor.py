"""One predictor of a fit as a horizontal axis."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from squarely.arrays import Column, Floats, Indices
from squarely.data.table import Table
from squarely.figures.axes import axis, category_axis
from squarely.figures.figure import Axis, AxisKind
from squarely.model.columns import SECONDS, Columns
from squarely.model.new_rows import read_levels, read_numbers
from squarely.stats.capabilities import HasJacobian
from squarely.stats.fit import Fit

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
    label: str = ""

    def places(self, values: Floats) -> Floats:
        return values * SECONDS[self.time_unit] if self.time_unit else values

    def scattered(self, values: Floats, rows: Indices) -> Floats:
        """Places for points. Those of one level are spread sideways, the same way every time."""
        if self.levels:
            return values + _JITTER * (rows * _GOLDEN_RATIO % 1 - 0.5)
        return self.places(values)

    def axis(self, *others: Floats) -> Axis:
        key, label = f"column:{self.name}", self.label or self.name
        if self.levels:
            return category_axis(self.name, self.levels, key)
        places = [*map(self.places, (self.values, *others))]
        # A clock would show 36 hours as 12:00.
        if self.kind == "time" and any(((p < 0) | (p >= SECONDS["day"])).any() for p in places):
            return axis(f"{self.name} (seconds)", *places, key=key)
        if self.kind == "log":
            if any((p <= 0).any() for p in places):
                return axis(label, *places, key=key)
            key = f"log:{key}"
        return axis(label, *places, kind=self.kind, key=key)

    def grid(self, values: Floats) -> Floats:
        """Even steps, and some of the values themselves, so that a curve bends where data crowd."""
        if self.levels:
            return np.arange(float(len(self.levels)))
        values = values[np.isfinite(values)]
        shares = np.linspace(0, 1, _CURVE_POINTS)
        even = values.min() * (1 - shares) + values.max() * shares
        if self.kind == "log" and values.min() > 0:
            even = np.geomspace(values.min(), values.max(), _CURVE_POINTS)
        return np.sort(np.concatenate([even, values[:: -(-len(values) // _CURVE_POINTS)]]))

    def column(self, values: Floats) -> Column:
        """The values as a column to predict from."""
        return (
            np.array(self.levels, dtype=object)[values.astype(np.intp)] if self.levels else values
        )

    def read(self, fit: Fit, data: Mapping[str, Column]) -> Floats:
        """Its values in other rows; nan where missing, or for a level that was not fitted."""
        if not self.levels:
            return read_numbers(fit.design, Columns(data), (self.name,))[self.name]
        (category,) = (c for c in fit.design.categories if c.column == self.name)
        *_, codes = read_levels(category, Columns(data))
        return np.where(codes < 0, np.nan, codes)

    @property
    def typical(self) -> Floats:
        """The commonest level or the mean, as an array of one value."""
        values = self.values[~np.isnan(self.values)]
        if self.levels:
            return np.array([float(np.bincount(values.astype(np.intp)).argmax())])
        return np.array([(values / len(values)).sum().clip(values.min(), values.max())])


def column_label(fit: Fit, name: str) -> str:
    table = fit.sample.source
    return table.label(name) if isinstance(table, Table) else name


def predictors_of(fit: Fit) -> list[Predictor]:
    design, sample = fit.design, fit.sample
    grouped = {
        category.column: Predictor(
            category.column, np.where(codes < 0, np.nan, codes), category.levels
        )
        for category, codes in zip(design.categories, sample.frame.codes, strict=True)
    }

    def counted(name: str) -> Predictor:
        unit = design.time_units.get(name)
        kind: AxisKind = "date" if name in design.dates else "time" if unit else "number"
        if not unit and isinstance(fit, HasJacobian) and _spans_decades(sample.numbers[name]):
            kind = "log"
        return Predictor(name, sample.numbers[name], (), unit, kind, column_label(fit, name))

    return [grouped.get(name) or counted(name) for name in fit.predictors]


def _spans_decades(values: Floats) -> bool:
    """As serial dilutions do. On a plain axis, most would crowd at one end."""
    low, high = values.min(), values.max()
    return bool(0 < low < high / 300 and 2 * np.count_nonzero(values < high / 25) >= len(values))


def can_vary(fit: Fit) -> bool:
    """Whether each predictor can be drawn along an axis: none is both a number and a category."""
    numbers = fit.sample.numbers
    return all(category.column not in numbers for category in fit.design.categories)
