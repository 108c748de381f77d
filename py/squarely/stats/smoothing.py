"""A smooth trend through a cloud of points, to guide the eye in residual plots."""

import numpy as np

from squarely.arrays import Floats, Indices

_BINS = 200
_STEPS = 41
# Each local line is fitted to this share of the points, as in R's lowess.
_SPAN = 2 / 3
_FEWEST_POINTS = 8


def smooth_trend(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Local lines with tricube weights. Binning first keeps the work proportional to the rows."""
    usable = np.isfinite(x) & np.isfinite(y)
    x, y = x[usable], y[usable]
    if len(x) < _FEWEST_POINTS or x.min() == x.max():
        return x[:0], y[:0]
    low, high = x.min(), x.max()
    shares = (x / 2 - low / 2) / (high / 2 - low / 2)
    bins = (shares * _BINS).astype(np.intp)
    counts = np.bincount(bins)
    filled = counts > 0
    counts = counts[filled]
    centres = np.bincount(bins, shares)[filled] / counts
    means = np.bincount(bins, y / len(y))[filled] * (len(y) / counts)

    steps = np.linspace(0, 1, _STEPS)
    offsets = centres - steps[:, None]
    weights = counts * (1 - (np.abs(offsets) / _reaches(offsets, counts)).clip(max=1) ** 3) ** 3
    weights /= weights.sum(axis=1, keepdims=True)
    middle = (weights * offsets).sum(axis=1, keepdims=True)
    # The small addition flattens a local line that rests on a single bin.
    variance = (weights * (offsets - middle) ** 2).sum(axis=1, keepdims=True) + 1e-4
    trend = (weights * (1 - middle * (offsets - middle) / variance)) @ means
    return low * (1 - steps) + high * steps, trend


def _reaches(offsets: Floats, counts: Indices) -> Floats:
    """How far from each step one must go to take in the span, and a little more."""
    distances = np.abs(offsets)
    order = distances.argsort(axis=1)
    enough = (counts[order].cumsum(axis=1) >= _SPAN * counts.sum()).argmax(axis=1)
    steps = np.arange(len(offsets))
    reaches: Floats = distances[steps, order[steps, enough]][:, None] + 1 / _STEPS
    return reaches
