"""Where a curve crosses or touches zero, by scanning a grid and narrowing in."""

import math
from collections.abc import Callable

import numpy as np

from squarely.arrays import Floats, Indices

Curve = Callable[[Floats], Floats]

# A call of the curve costs about as much as this many of its points.
_POINTS_PER_CALL = 1024
_BITS = 60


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


def domain_edges(curve: Curve, grid: Floats) -> Floats:
    """The last points at which the curve is defined, as 0 is for √x."""
    undefined = np.isnan(curve(grid))
    changes = np.flatnonzero(undefined[:-1] != undefined[1:])
    inside, outside = grid[changes + undefined[changes]], grid[changes + ~undefined[changes]]

    def last_defined(found: Floats) -> tuple[Indices, Indices]:
        first = np.isnan(found).argmax(axis=1)
        return first - 1, first

    return _narrow(curve, inside, outside, last_defined)[0]


def closing_in(grid: Floats, edges: Floats, poles: Floats, width: float) -> Floats:
    """The grid with points ever nearer to each of these, where a curve changes fastest."""
    places = np.concatenate([edges, poles])[:, None]
    # Some room is left around a pole, in which `crossings` can tell it from a root.
    offsets = np.maximum(width * 2.0 ** -np.arange(0, 120, 2), 2.0**-44 * np.abs(places))
    beside = [np.nextafter(edges, -np.inf), edges, np.nextafter(edges, np.inf)]
    points = np.concatenate([grid, *(places - offsets), *(places + offsets), *beside])
    return _distinct(points[np.isfinite(points)])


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

    def first_change(found: Floats) -> tuple[Indices, Indices]:
        after = (np.sign(found[:, 1:]) != np.sign(found[:, :1])).argmax(axis=1)
        return after, after + 1

    low, high = _narrow(curve, grid[changes], grid[changes + 1], first_change)
    roots = low + (high - low) / 2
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

    def around_lowest(found: Floats) -> tuple[Indices, Indices]:
        lowest = (found * sides).argmin(axis=1).clip(1, found.shape[1] - 2)
        return lowest - 1, lowest + 1

    low, high = _narrow(curve, grid[dips], grid[dips + 2], around_lowest)
    return low + (high - low) / 2


def _narrow(
    curve: Curve, start: Floats, stop: Floats, choose: Callable[[Floats], tuple[Indices, Indices]]
) -> tuple[Floats, Floats]:
    """Cuts all brackets into parts at once. `choose` gives the places of each one's new ends."""
    if not len(start):
        return start, stop
    parts = min(max(_POINTS_PER_CALL // len(start), 8), 64)
    shares, each = np.linspace(0, 1, parts + 1), np.arange(len(start))
    for _ in range(math.ceil(_BITS / math.log2(parts))):
        points = start[:, None] + (stop - start)[:, None] * shares
        points[:, -1] = stop
        first, last = choose(curve(points.ravel()).reshape(points.shape))
        start, stop = points[each, first], points[each, last]
    return start, stop


def _distinct(values: Floats) -> Floats:
    return np.array(sorted(set(values.tolist())), dtype=np.float64)
