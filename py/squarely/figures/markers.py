"""Predictions marked on a fitted curve: of y at a given x, or of x for a measured y."""

from dataclasses import dataclass

import numpy as np

from squarely.arrays import Floats
from squarely.figures.figure import Axis, Mark, Points, Segments
from squarely.figures.options import PlotOptions
from squarely.figures.predictor import Predictor
from squarely.stats.fit import Fit
from squarely.stats.prediction import predict

# The plot grows to take in a marker, but by no more than this many widths of the data.
_FARTHEST = 2


@dataclass(frozen=True, eq=False)
class Marker:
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


def markers(fit: Fit, along: Predictor, options: PlotOptions) -> list[Marker]:
    low, high = along.values.min(), along.values.max()
    room, placed = _FARTHEST * (high - low), []
    for marked in options.marked:
        x, predicted = along.read(fit, marked.row), predict(fit, marked.row, options.bands.level)
        predicted = (options.original and predicted.original) or predicted
        y = predicted.value
        if low - room <= x[0] <= high + room:
            ends = (
                (np.array(marked.limits)[:, None], np.stack([y, y]))
                if marked.limits
                else (np.stack([x, x]), predicted.prediction.T)
            )
            placed.append(Marker(x, y, *ends))
    return placed
