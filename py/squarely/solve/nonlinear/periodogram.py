"""The frequencies that stand out in unevenly spaced data."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from squarely.arrays import Floats, Indices

_OVERSAMPLING, _PEAKS = 4, 6
_BEYOND, _CHEAP_CYCLES, MOST_CYCLES = 4, 500, 20_000


def nyquist(x: Floats, groups: Sequence[Indices] = ()) -> float:
    """The angular frequency of half a cycle to the usual gap. Faster ones mimic slower ones."""
    gaps = np.diff(x[np.lexsort((x, *groups))] if groups else np.sort(x))
    gaps = np.sort(gaps[gaps > 0])
    return math.pi / float(gaps[len(gaps) // 2]) if len(gaps) else math.inf


def strongest_frequencies(x: Floats, y: Floats, highest: float) -> Floats:
    """The angular frequencies of the tallest peaks of |Σ y·exp(iωx)|, tallest first.

    `highest` is the Nyquist frequency.
    """
    x = x - x.mean()
    span = float(np.ptp(x))
    if not 0 < span < math.inf:
        return np.ones(1)
    y = y - y.mean()
    y = y - x / span * (x / span @ y) / np.square(x / span).sum()
    step = 2 * math.pi / (_OVERSAMPLING * span)
    # Rows at uneven steps can show an oscillation that is faster than they are.
    turns = (x - x[0]) * highest / math.pi
    if np.abs(turns - np.round(turns)).mean() > 0.1:
        highest = max(highest, min(_BEYOND * highest, _OVERSAMPLING * _CHEAP_CYCLES * step))
    count = int(min(highest / step, _OVERSAMPLING * MOST_CYCLES)) + 2
    # exp(i(a + b)x) = exp(iax)·exp(ibx), so √count of each make all the sums one matrix product.
    side = math.isqrt(count) + 1
    coarse, fine = (_powers(np.exp(1j * stride * step * x), side) for stride in (side, 1))
    heights = np.abs((coarse * y) @ fine.T).ravel()[: count + 1]
    before, middle, after = heights[:-2], heights[1:-1], heights[2:]
    peaks = np.flatnonzero((middle >= before) & (middle > after))
    peaks = peaks[np.argsort(-middle[peaks], kind="stable")[:_PEAKS]]
    if not len(peaks):
        return np.array([step])
    # The top of the parabola through each peak and its neighbours.
    shift = (after - before)[peaks] / (2 * (2 * middle - before - after)[peaks])
    return np.asarray((peaks + 1 + shift) * step)


def _powers(bases: NDArray[np.complex128], count: int) -> NDArray[np.complex128]:
    factors = np.repeat(bases[None], count, axis=0)
    factors[0] = 1
    return np.asarray(np.cumprod(factors, axis=0))
