"""Where to compute an equation's curve, so that lines between the points are true to it."""

from collections.abc import Callable

import numpy as np

from squarely.arrays import Floats, Mask

_MOST_ROUNDS, _MOST_POINTS, _MOST_PROBES = 24, 8000, 20_000
# As a share of the data's height: under a pixel.
_TOLERANCE = 1e-3
# Where a step is tested; it is split at the first. One test alone can hit an inflection.
_PROBES = np.array([[0.447], [0.79]])


@np.errstate(all="ignore")
def traced(
    curve: Callable[[Floats], Floats], grid: Floats, rows: Floats, view: tuple[float, float]
) -> tuple[Floats, Mask]:
    """The grid, made finer wherever the curve bends, and which of its points stand for poles.

    `rows` are the data's places, where a narrow peak may lie. Heights beyond `view` are not seen.
    """
    low, high = view
    tolerance = high * _TOLERANCE / 3 - low * _TOLERANCE / 3

    def seen(x: Floats) -> Floats:
        return curve(x).clip(low, high)

    x = np.unique(grid)
    y = seen(x)
    rows = rows[(x[0] < rows) & (rows < x[-1])][:: len(rows) // _MOST_PROBES + 1]
    misses = np.nan_to_num(np.abs(seen(rows) - np.interp(rows, x, y)))
    worst = np.argsort(-misses)[: _MOST_POINTS // 10]
    x = np.union1d(x, rows[worst[misses[worst] > 10 * tolerance]])
    y, rough = seen(x), np.arange(len(x) - 1)
    for _ in range(_MOST_ROUNDS):
        probes = x[rough] * (1 - _PROBES) + x[rough + 1] * _PROBES
        left, right, found = y[rough], y[rough + 1], seen(probes.ravel()).reshape(2, -1)
        inner, heights = probes[0], found[0]
        bends = (np.abs(found - left * (1 - _PROBES) - right * _PROBES) > tolerance).any(axis=0)
        bends |= np.isnan(left) != np.isnan(right)
        bends &= (x[rough] < inner) & (inner < x[rough + 1])
        if not bends.any() or len(x) + bends.sum() > _MOST_POINTS:
            break
        places = rough[bends] + 1
        x, y = np.insert(x, places, inner[bends]), np.insert(y, places, heights[bends])
        added = places + np.arange(len(places))
        rough = np.column_stack([added - 1, added]).ravel()
    # The curve leaves on one side and comes back on the other, and nothing was found between.
    (places,) = np.nonzero((np.minimum(y[:-1], y[1:]) == low) & (np.maximum(y[:-1], y[1:]) == high))
    poles = np.insert(np.zeros(len(x), dtype=bool), places + 1, True)
    return np.insert(x, places + 1, x[places] / 2 + x[places + 1] / 2), poles
