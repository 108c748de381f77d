"""One predictor of a fit as a horizontal axis."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from squarely.arrays import Column, Floats, Indices
from squarely.figures.axes import axis, category_axis, spaced
from squarely.figures.figure import Axis, AxisKind
from squarely.figures.labels import key_of, label_of, name_of
from squarely.model.columns import SECONDS, Columns
from squarely.model.evaluation import evaluate
from squarely.model.expression import Name, Node
from squarely.model.new_rows import read_levels, read_numbers
from squarely.stats.capabilities import HasJacobian
from squarely.stats.fit import Fit

_JITTER = 0.4
_GOLDEN_RATIO = (5**0.5 - 1) / 2


@dataclass(frozen=True, eq=False)
class Predictor:
    """`values` are those of the fitted rows: numbers as the model counts them, or level numbers.

    They are nan in a row that a condition could do without. Its places on the axis are those of
    its `transform`, if it has one.
    """

    name: str
    values: Floats
    levels: tuple[str, ...] = ()
    time_unit: str | None = None
    kind: AxisKind = "number"
    label: str = ""
    transform: Node | None = None

    @property
    def node(self) -> Node:
        return self.transform or Name(self.name)

    def places(self, values: Floats) -> Floats:
        if self.transform:
            return evaluate(self.transform, {self.name: values})
        return values * SECONDS[self.time_unit] if self.time_unit else values

    def scattered(self, values: Floats, rows: Indices) -> Floats:
        """Places for points. Those of one level are spread sideways, the same way every time."""
        if self.levels:
            return values + _JITTER * (rows * _GOLDEN_RATIO % 1 - 0.5)
        return self.places(values)

    def axis(self, *others: Floats) -> Axis:
        """Holds the fitted rows, and any other places."""
        key = key_of("column", self.node)
        if self.levels:
            return category_axis(self.label, self.levels, key)
        places = [self.places(self.values), *others]
        # A clock would show 36 hours as 12:00.
        if self.kind == "time" and any(((p < 0) | (p >= SECONDS["day"])).any() for p in places):
            return axis(f"{self.label} (seconds)", *places, key=key)
        if self.kind == "log" and any((p <= 0).any() for p in places):
            return axis(self.label, *places, key=key)
        return axis(self.label, *places, kind=self.kind, key=key)

    def grid(self, values: Floats, view: Axis | None = None) -> Floats:
        """Even steps, and some of the values themselves, so that a curve bends where data crowd."""
        if self.levels:
            return np.arange(float(len(self.levels)))
        values = values[np.isfinite(values)]
        low, high = values.min(), values.max()
        if self.transform:
            return self._transformed_grid(values)
        if view and view.ranged:
            start, end = np.array(view.domain) / self.places(np.ones(1))
            if start < high and low < end:
                low, high = max(low, start), min(high, end)
                values = values[(low <= values) & (values <= high)]
        elif view and view.kind == "log":
            low = values.min(where=values > 0, initial=high)
        even = spaced(view, low, high)
        return np.sort(np.concatenate([even, values[:: len(values) // len(even) + 1]]))

    def _transformed_grid(self, values: Floats) -> Floats:
        """In the order of its places, which stay within those of the values."""
        values = values[np.isfinite(self.places(values))]
        own, low, high = self.places(values), values.min(), values.max()
        steps = [spaced(None, low, high), values[[own.argmin(), own.argmax()]]]
        grid = np.concatenate([*steps, np.geomspace(low, high, 100) if low > 0 else []])
        places = self.places(grid)
        within = (own.min() <= places) & (places <= own.max())
        ordered: Floats = grid[within][places[within].argsort()]
        return ordered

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


def predictors_of(fit: Fit) -> list[Predictor]:
    design, sample = fit.design, fit.sample
    grouped = {
        category.column: Predictor(
            category.column,
            np.where(codes < 0, np.nan, codes),
            category.levels,
            label=label_of(fit, Name(category.column)),
        )
        for category, codes in zip(design.categories, sample.frame.codes, strict=True)
    }

    def counted(name: str) -> Predictor:
        unit = design.time_units.get(name)
        kind: AxisKind = "date" if name in design.dates else "time" if unit else "number"
        if not unit and isinstance(fit, HasJacobian) and _spans_decades(sample.numbers[name]):
            kind = "log"
        label = name_of(Name(name)) if unit else label_of(fit, Name(name))
        return Predictor(name, sample.numbers[name], (), unit, kind, label)

    return [grouped.get(name) or counted(name) for name in fit.predictors]


def _spans_decades(values: Floats) -> bool:
    """As serial dilutions do. On a plain axis, most would crowd at one end."""
    low, high = values.min(), values.max()
    return bool(0 < low < high / 300 and 2 * np.count_nonzero(values < high / 25) >= len(values))


def can_vary(fit: Fit) -> bool:
    """Whether each predictor can be drawn along an axis: none is both a number and a category."""
    numbers = fit.sample.numbers
    return all(category.column not in numbers for category in fit.design.categories)
