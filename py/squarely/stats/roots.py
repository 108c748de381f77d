"""Where a curve crosses or touches zero, by scanning a grid and narrowing in."""

from collections.abc import Callable

import numpy as np

from squarely.arrays import Floats

Curve = Callable[[Floats], Floats]

_PARTS = np.linspace(0, 1, 65)
_ROUNDS = 10


def search_grid(x: Floats) -> Floats:
    """Fine across the data, then ever coarser far beyond them, and towards zero for log(x)."""
    low, high = x.min(), x.max()
    outward = 2.0 ** np.arange(-8, 40, 0.25)
    with np.errstate(all="ignore"):
        grid = np.concatenate(
            [
                np.linspace(low, high, 512),
                x[:: len(x) // 512 + 1],
                low - (high - low) * outward,
                high + (high - low) * outward,
                low / (1 + outward),
                [0.0],
            ]
        )
    return _distinct(grid[np.isfinite(grid)])


def crossings(curve: Curve, grid: Floats, tolerance: float) -> Floats:
    """Sorted roots. A turning point within `tolerance` of zero counts as one."""
    # Two roots can hide between neighbours, but not once the turn between them is on the grid.
    turns = _turning_points(curve, grid)
    grid = _distinct(np.concatenate([grid, turns]))
    values = curve(grid)
    if not np.nanmax(np.abs(values), initial=0):
        return np.empty(0)
    at_turns = np.searchsorted(grid, turns)
    values[at_turns[np.abs(values[at_turns]) <= tolerance]] = 0
    changes = np.flatnonzero(np.sign(values[:-1]) * np.sign(values[1:]) < 0)

    def first_change(found: Floats) -> tuple[Floats, Floats]:
        after = (np.sign(found[:, 1:]) != np.sign(found[:, :1])).argmax(axis=1)
        return _PARTS[after], _PARTS[after + 1]

    roots = _narrow(curve, grid[changes], grid[changes + 1], first_change)
    # The sign also changes across a pole, but there the curve grows instead of shrinking.
    genuine = np.abs(curve(roots)) <= np.maximum(
        np.abs(values[changes]), np.abs(values[changes + 1])
    )
    # Neighbouring zeros are one flat root.
    zero = np.concatenate([[False], values == 0, [False]])
    starts, ends = grid[zero[1:-1] & ~zero[:-2]], grid[zero[1:-1] & ~zero[2:]]
    return _distinct(np.concatenate([roots[genuine], starts + (ends - starts) / 2]))


def _turning_points(curve: Curve, grid: Floats) -> Floats:
    """Those at which the curve turns back without having crossed zero on the grid."""
    values = curve(grid)
    sizes, same_side = np.abs(values), np.sign(values[:-2]) == np.sign(values[2:])
    dips = np.flatnonzero(same_side & (sizes[1:-1] < sizes[:-2]) & (sizes[1:-1] <= sizes[2:]))
    sides = np.sign(values[dips])[:, None]

    def around_lowest(found: Floats) -> tuple[Floats, Floats]:
        lowest = (found * sides).argmin(axis=1).clip(1, len(_PARTS) - 2)
        return _PARTS[lowest - 1], _PARTS[lowest + 1]

    return _narrow(curve, grid[dips], grid[dips + 2], around_lowest)


def _narrow(
    curve: Curve, low: Floats, high: Floats, choose: Callable[[Floats], tuple[Floats, Floats]]
) -> Floats:
    """Cuts all brackets into many parts at once, since a call costs more than its points."""
    for _ in range(_ROUNDS if len(low) else 0):
        width = high - low
        points = low[:, None] + width[:, None] * _PARTS
        start, stop = choose(curve(points.ravel()).reshape(points.shape))
        low, high = low + width * start, low + width * stop
    return low + (high - low) / 2


def _distinct(values: Floats) -> Floats:
    return np.array(sorted(set(values.tolist())), dtype=np.float64)
