"""Functions across the values of one row, as in `mean(a, b, c)`. They pass over gaps."""

from collections.abc import Callable, Sequence

import numpy as np

from squarely.arrays import Floats


def _count(values: Floats) -> Floats:
    return np.asarray(len(values) - np.isnan(values).sum(axis=0, dtype=np.int16), np.float64)


def _sum(values: Floats) -> Floats:
    total = np.asarray(values.sum(axis=0))
    gaps = np.isnan(total)
    rest = values[..., gaps]
    total[gaps] = np.where(_count(rest) > 0, np.nansum(rest, axis=0), np.nan)
    return total


def _mean(values: Floats) -> Floats:
    return _sum(values) / _count(values)


def _sd(values: Floats) -> Floats:
    # Shifted, so that equal values have no spread at all.
    shifted = values - np.fmin.reduce(values)
    return np.sqrt(_sum((shifted - _mean(shifted)) ** 2) / (_count(values) - 1))


def _median(values: Floats) -> Floats:
    ordered, count = np.sort(values, axis=0), _count(values).astype(np.intp)[None]
    low, high = (np.take_along_axis(ordered, k, 0)[0] for k in ((count - 1) // 2, count // 2))
    return np.asarray(low / 2 + high / 2)


ROWWISE: dict[str, Callable[[Floats], Floats]] = {
    "mean": _mean,
    "median": _median,
    "sd": _sd,
    "se": lambda values: _sd(values) / np.sqrt(_count(values)),
    "sum": _sum,
    "min": np.fmin.reduce,
    "max": np.fmax.reduce,
    "count": _count,
}


def across(function: str, parts: Sequence[Floats]) -> Floats:
    return ROWWISE[function](np.stack(np.broadcast_arrays(*parts)))
