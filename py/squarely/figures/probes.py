"""Answers marked on a fitted curve: a prediction, or the x found for a measured y."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from squarely.arrays import Column, Floats
from squarely.figures.figure import Axis, Mark, Points, Segments
from squarely.figures.predictor import Predictor
from squarely.stats.fit import Fit
from squarely.stats.prediction import predict

# The plot grows to take in a probe, but by no more than this many widths of the data.
_FARTHEST = 2


@dataclass(frozen=True, eq=False)
class Probe:
    """One row of predictors. It is drawn with `limits` on x, or else its prediction interval."""

    row: Mapping[str, Column]
    limits: tuple[float, float] | None = None


@dataclass(frozen=True, eq=False)
class PlacedProbe:
    """Values as the model counts them: the point, and the two ends of its interval."""

    x: Floats
    y: Floats
    x_ends: Floats
    y_ends: Floats

    def marks(self, along: Predictor, x_axis: Axis) -> tuple[Mark, ...]:
        (x1, x2), (y1, y2) = along.places(self.x_ends).clip(*x_axis.domain), self.y_ends
        return (
            Segments(x1, y1, x2, y2, role="flagged"),
            Points(along.places(self.x), self.y, role="flagged", label="Answer"),
        )


def place_probes(
    regression: Fit, along: Predictor, probes: Sequence[Probe], level: float, original: bool
) -> list[PlacedProbe]:
    low, high = along.values.min(), along.values.max()
    room, placed = _FARTHEST * (high - low), []
    for probe in probes:
        x, predicted = along.read(regression, probe.row), predict(regression, probe.row, level)
        predicted = (original and predicted.original) or predicted
        y = predicted.value
        if low - room <= x[0] <= high + room:
            ends = (
                (np.array(probe.limits)[:, None], np.stack([y, y]))
                if probe.limits
                else (np.stack([x, x]), predicted.prediction.T)
            )
            placed.append(PlacedProbe(x, y, *ends))
    return placed
