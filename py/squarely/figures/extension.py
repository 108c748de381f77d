"""A fitted line carried on beyond its data: to either intercept, or to the edges of the plot."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from squarely.arrays import Column, Floats
from squarely.errors import InputError
from squarely.figures.axes import spaced
from squarely.figures.figure import Axis, Line, Mark, Points
from squarely.figures.predictor import Predictor
from squarely.figures.settings import Extension
from squarely.figures.tracing import traced
from squarely.stats.fit import Fit
from squarely.stats.scales import undo

# How far from the data an intercept is looked for, in widths of the data.
_REACHES = np.geomspace(1e-4, 1e4, 1000)
_NARROWINGS = 8
_MOST_HEIGHTS = 10


@dataclass(frozen=True, eq=False)
class Extrapolation:
    """`height` is the fit at any place on the x axis, and `span` that of its own data."""

    height: Callable[[Floats], Floats]
    span: tuple[float, float]
    group: int | None

    def intercept(self, extend: Extension) -> tuple[float, float]:
        if extend == "x_intercept":
            return self._root(), 0.0
        if not np.isfinite(y := self.height(np.zeros(1))[0]):
            raise InputError("The fit has no value at zero, so it has no y intercept.")
        return 0.0, float(y)

    def at_edges(self, x: Axis, observed: Floats) -> Floats:
        """For the y axis to hold, as far as that does not flatten the data."""
        room = _MOST_HEIGHTS * np.ptp(observed)
        return self.height(np.array(x.domain)).clip(observed.min() - room, observed.max() + room)

    def lines(self, to: tuple[float, float], x: Axis, y: Axis) -> list[Line]:
        """From the data out to these places, as far as that is in view."""
        lines, room = [], y.domain[1] - y.domain[0]
        view = y.domain[0] - room, y.domain[1] + room
        for start, end in ((to[0], self.span[0]), (self.span[1], to[1])):
            start, end = max(start, x.domain[0]), min(end, x.domain[1])
            if start < end:
                places, poles = traced(self.height, spaced(x, start, end), np.zeros(0), view)
                heights = np.where(poles, np.nan, self.height(places))
                label = "Extrapolated" if self.group is None else ""
                lines.append(Line(places, heights, role="extended", group=self.group, label=label))
        return lines

    def _root(self) -> float:
        """The crossing of zero that is nearest to the data."""
        low, high = self.span
        steps = _REACHES * (high - low)
        x = np.concatenate([low - steps[::-1], np.linspace(low, high, 200), high + steps])
        y = self.height(x)
        # A curve that only fades to zero, as a decay does when it underflows, never crosses.
        x, y = x[y != 0], y[y != 0]
        (crossings,) = np.nonzero(np.sign(y[:-1]) * np.sign(y[1:]) < 0)
        for k in sorted(crossings, key=lambda k: abs(x[k] - low / 2 - high / 2)):
            near = x[k : k + 2]
            for _ in range(_NARROWINGS):
                near = np.linspace(near[0], near[1], 65)
                after = 1 + int(np.argmax(np.sign(self.height(near[1:])) != np.sign(y[k])))
                near = near[after - 1 : after + 1]
            # The sign changes across a pole too.
            if np.abs(self.height(near)).max() <= 1e-6 * np.abs(y[k : k + 2]).max():
                return float(near[1])
        raise InputError("The fit does not cross zero, so it has no x intercept.")


def extrapolation(
    fit: Fit,
    along: Predictor,
    values: Floats,
    held: Mapping[str, Column],
    group: int | None,
    *,
    original: bool,
) -> Extrapolation:
    """Of the curve that is drawn over these `values` of the predictor."""

    def curve(x: Floats) -> Floats:
        others = {name: value.repeat(len(x)) for name, value in held.items()}
        return fit.curve(others | {along.name: x})

    # Against a transform the fit is straight, even where no x could give that place, as at 1/x = 0.
    everywhere = along.places(along.values)
    ends = [everywhere.argmin(), everywhere.argmax()]
    (left, right), (first, last) = everywhere[ends], curve(along.values[ends])

    def height(places: Floats) -> Floats:
        if along.transform:
            heights = first + (places - left) / (right - left) * (last - first)
        else:
            heights = curve(places / along.places(np.ones(1)))
        return undo(fit.formula.response, heights) if original else heights

    own = along.places(values)
    return Extrapolation(height, (float(np.nanmin(own)), float(np.nanmax(own))), group)


def intercepts(
    curves: list[Extrapolation], extend: Extension, along: Predictor, logs: tuple[bool, bool]
) -> Floats:
    """(2 × curves): where each meets the axis. Without such a place, an `InputError` says why."""
    if not curves or extend == "edges":
        return np.zeros((2, 0))
    if extend == "y_intercept" and along.kind == "date":
        raise InputError("Dates have no zero, so the line has no y intercept.")
    found = np.array([curve.intercept(extend) for curve in curves]).T
    if any(is_log and (values <= 0).any() for is_log, values in zip(logs, found, strict=True)):
        raise InputError("The intercept has no place on a log axis, which never reaches zero.")
    return found


def extended(
    curves: list[Extrapolation], extend: Extension, ends: Floats, x: Axis, y: Axis
) -> list[Mark]:
    if extend == "edges":
        return [line for curve in curves for line in curve.lines(x.domain, x, y)]
    marks: list[Mark] = []
    for curve, (at, height) in zip(curves, ends.T, strict=False):
        marks += curve.lines((at, at), x, y)
        marks.append(Points(np.array([at]), np.array([height]), role="extended", group=curve.group))
    return marks
