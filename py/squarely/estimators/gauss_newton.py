"""Plain Gauss–Newton steps to an answer that is already known, for the walkthrough to show.

The solver's own way there is a race between hundreds of starts, which nobody could follow. So one
start is looked for from which the textbook's steps arrive, and each candidate is tried in full.
"""

import math
from collections.abc import Iterator

import numpy as np

from squarely.arrays import Floats, Mask
from squarely.estimators.landscape import Landscape
from squarely.model.settings import setting_for
from squarely.solve.nonlinear.minimum import Minimum
from squarely.stats.descents import Iterates

_MOST_STEPS, _MOST_HALVINGS = 80, 10
# Of rows × parameters, over all the evaluations that failed starts may take.
_MOST_WORK = 200_000_000
# Steps stop once they change less than the first share, and must then be within the second.
_STILL, _ARRIVED = 2e-7, 1e-5
# In strides. The first start that needs only a few steps is taken.
_ASIDE, _FEW_STEPS = (0.5, 0.2, 0.07, 0.02, 0.003, 0.0002), 9


def retrace(landscape: Landscape) -> Iterates:
    """If no start arrives, there is only the answer itself, and no step."""
    walker, fit = _Walker(landscape), landscape.fit
    choices = [moving for moving in _movable(landscape) if moving.any()]
    for moving in choices:
        arrivals = []
        for along, start, given in _starts(landscape, moving):
            if walked := walker.walk(start, moving):
                arrivals.append(Iterates(*walked, moving, along, walker.floors, given))
                shares = arrivals[-1].shares
                if given or (len(shares) <= _FEW_STEPS and min(shares) >= 0.5):
                    return arrivals[-1]
        if arrivals:
            # Where every start is slow, the nearest would show nothing but the last digits.
            fewest = min(len(each.shares) for each in arrivals)
            return next(each for each in arrivals if len(each.shares) <= 1.5 * fewest)
    moving = choices[0] if choices else np.zeros(len(fit.names), dtype=bool)
    lines = fit.coefficients[None], np.array([fit.rss])
    return Iterates(*lines, (), moving, landscape.most_telling(), walker.floors, False)


def _movable(landscape: Landscape) -> Iterator[Mask]:
    """All that the data determine within their bounds. Failing that, fewer and fewer."""
    best, free, linear = landscape.best, landscape.free, landscape.linear
    held = best.on_bound[free]
    while len(loose := np.flatnonzero(best.undetermined[free] & ~held)):
        held[loose[np.argsort(~linear[loose], kind="stable")[-1]]] = True
        best = landscape.at(best.theta, landscape.holding(held, best.theta[None]))
    if best.settled:
        yield ~held
    unsure = ~linear & ~held & np.isnan(landscape.fit.unit_errors)
    if unsure.any() and (~linear & ~held & ~unsure).any():
        yield ~held & ~unsure
    if (~linear & ~held).any() or not best.settled:
        yield ~held & linear


def _starts(landscape: Landscape, moving: Mask) -> Iterator[tuple[int, Floats, bool]]:
    """The user's own, and then ever nearer to the answer, with round numbers for the rest."""
    fit, best, free = landscape.fit, landscape.best, landscape.free
    settings = (setting_for(name.partition("[")[0], name, fit.settings) for name in fit.names)
    given = np.array([setting.start for setting in settings], dtype=np.float64)
    chosen, along = moving & ~np.isnan(given), landscape.most_telling(moving)
    effects = best.effects[free]

    def completed(theta: Floats, kept: Mask) -> Floats:
        theta[free[~moving]] = best.theta[free[~moving]]
        (theta,), (reached,) = landscape.refitted(kept | ~moving, theta[None])
        rise = math.sqrt(max(reached - fit.rss, 0)) or landscape.spread / 10
        for k in np.flatnonzero(moving & ~kept).tolist():
            theta[free[k]] = _round(theta[free[k]], rise / effects[k] / math.sqrt(moving.sum()))
        return best.bounds.clip(theta).ravel()

    if chosen.any():
        theta = best.theta.copy()
        theta[free[chosen]] = given[chosen]
        yield along, completed(theta, chosen), True
    value, (low, high) = fit.coefficients[along], fit.limits[along]
    stride = math.copysign(landscape.stride(along), value)
    for share in _ASIDE:
        shift = share * stride * (1 if low < value + share * stride < high else -1)
        start = _round(value + shift, abs(shift) / 2)
        if low < start < high:
            (theta,) = landscape.following(along, np.array([start]))
            yield along, completed(theta, np.arange(len(free)) == along), False


def _round(value: float, tolerance: float) -> float:
    """To the power of ten below `tolerance`, but to two digits at least."""
    if not (math.isfinite(value) and value and 0 < tolerance < math.inf):
        return value
    digits = math.floor(math.log10(abs(value))) - math.floor(math.log10(tolerance)) + 1
    return float(f"{value:.{min(max(digits, 2), 17)}g}")


class _Walker:
    def __init__(self, landscape: Landscape) -> None:
        self._landscape, self._work = landscape, 0
        noise = max(1e-11 * landscape.spread, 10 * landscape.best.rounding)
        self.floors: Floats = np.nan_to_num(
            noise / landscape.best.effects[landscape.free], posinf=0
        )

    def walk(self, start: Floats, moving: Mask) -> tuple[Floats, Floats, tuple[float, ...]] | None:
        """The coefficients, sums of squares and shares, if they end on the answer."""
        landscape, free = self._landscape, self._landscape.free
        if self._work > _MOST_WORK:
            return None
        points = [landscape.at(start, landscape.holding(~moving, start[None]))]
        shares: list[float] = []
        if points[0].misfit == np.inf or points[0].rank < moving.sum():
            return None
        while not self._within(points[-1].step[free], _STILL):
            taken = self._step(points[-1], moving)
            if not taken or len(shares) == _MOST_STEPS or self._work > _MOST_WORK:
                return None
            points.append(taken[0])
            shares.append(taken[1])
        coefficients = np.array([point.theta[free] for point in points])
        if not (shares and self._within(coefficients[-1] - landscape.fit.coefficients, _ARRIVED)):
            return None
        return coefficients, np.square([point.misfit for point in points]), tuple(shares)

    def _step(self, point: Minimum, moving: Mask) -> tuple[Minimum, float] | None:
        """The whole step, halved until it stays within the bounds and does not go uphill."""
        for share in (0.5**k for k in range(_MOST_HALVINGS + 1)):
            theta = point.theta + share * point.step
            if (point.bounds.clip(theta) == theta).all():
                self._work += point.problem.frame.n * len(theta)
                after = self._landscape.at(theta, point.bounds)
                if after.misfit <= point.misfit + point.rounding and after.rank == moving.sum():
                    return after, share
        return None

    def _within(self, change: Floats, share: float) -> bool:
        sizes = np.abs(self._landscape.fit.coefficients)
        return bool((np.abs(change) <= share * sizes + self.floors).all())
