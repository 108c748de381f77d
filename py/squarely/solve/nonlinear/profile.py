"""Profile intervals: how far a parameter can be moved, with the others free to follow it.

Each end is a walk outwards from the minimum, whose strides come from the rise of the misfit so far.
All the walks take their steps together.
"""

import math
from dataclasses import dataclass

import numpy as np

from squarely.arrays import Floats, Indices
from squarely.solve.nonlinear.descent import Descent
from squarely.solve.nonlinear.minimum import Minimum
from squarely.solve.nonlinear.problem import Bounds, lengths

_MOST_ROUNDS, _MOST_STEPS = 60, 25
# Of all the walks together.
_MOST_WORK = 5_000_000_000
# In natural logarithms: a long stride, and how far out a level profile counts as endless.
_STRIDE, _FAR, _FAR_IF_DOUBTFUL = 3.0, 6.0, 45.0


@dataclass(eq=False)
class _Walk:
    """`height` is the root of the rise in misfit² at `distance`; the interval ends where it is 1.

    A parameter that cannot be zero moves by factors. Another moves by `unit`s, and far out by
    factors too. So a few strides reach any size.
    """

    place: int
    side: int
    origin: float
    unit: float | None
    bound: float
    far: float
    theta: Floats
    drift: Floats  # of all the parameters, for each unit of distance
    stride: float
    distance: float = 0.0
    height: float = 0.0
    overshot: float = 0.0  # the last distance at which the height was above 1
    limit: float | None = None

    def value(self, distance: float) -> float:
        if self.unit is None:
            value = self.origin * np.exp(distance * self.side * np.sign(self.origin))
        else:
            value = self.origin + self.side * self.unit * np.sinh(distance)
        return float(min(value, self.bound) if self.side > 0 else max(value, self.bound))

    def advance(self, height: float, theta: Floats) -> None:
        """With what was found one stride on."""
        step, gain, needed = self.stride, height - self.height, 1 - self.height
        secant = step * needed / gain if gain > 0 else math.inf
        if abs(height - 1) < 1e-4:
            self.limit = self.value(self.distance + secant)
        elif height > 1:
            self.overshot, self.stride = self.distance + step, max(secant, step / 8)
            if step < 1e-5 * self.distance:
                self.limit = self.value(self.distance)
        else:
            self.drift, self.theta = (theta - self.theta) / step, theta
            self.distance, self.height = self.distance + step, height
            self.stride = min(secant - step, 3 * step, max(_STRIDE, self.distance * (gain > 0.01)))
            is_level = self.distance > self.far and step >= 1 and gain < 1e-3 * needed
            if is_level or self.value(self.distance) == self.value(math.inf):
                self.limit = self.value(math.inf)

    @property
    def end(self) -> float:
        """Out of rounds, it has met a cliff or nothing at all."""
        if self.limit is not None:
            return self.limit
        if not self.distance:
            return math.nan
        return self.value(self.distance if self.overshot > self.distance * 0.99 else math.inf)


class _Profile:
    """Refits with one parameter held, until its allowance of work is `spent`."""

    def __init__(self, minimum: Minimum, reach: float) -> None:
        self.minimum, self.reach, self._work = minimum, reach, 0
        vague = minimum.doubtful | (lengths(minimum.root_covariance) * reach > abs(minimum.theta))
        # A parameter that is led to where it has no effect never comes back by itself.
        self._starts_twice = bool(vague[minimum.problem.function.nonlinear].any())

    @property
    def spent(self) -> bool:
        return self._work > _MOST_WORK

    def at(self, places: list[int], values: list[float], guesses: Floats) -> tuple[Floats, Floats]:
        """For each parameter at its value: the height, and the best that all of them can do."""
        minimum, reach, misfit = self.minimum, self.reach, self.minimum.misfit
        each, tries = np.arange(len(places)), 1 + self._starts_twice
        low, high = (e.repeat(len(each), axis=0) for e in (minimum.bounds.low, minimum.bounds.high))
        low[each, places] = high[each, places] = values
        if self._starts_twice:
            guesses = np.vstack([guesses, np.tile(minimum.theta, (len(each), 1))])
        bounds = Bounds(np.tile(low, (tries, 1)), np.tile(high, (tries, 1)))
        tolerance = 1e-7 * min(reach / misfit if misfit else 1, 1) ** 2
        self._work += len(guesses) * minimum.problem.work
        if self.spent:
            return np.full(len(each), np.nan), guesses[each]
        found = Descent(minimum.problem, guesses, bounds, tolerance)
        for _ in range(_MOST_STEPS):
            self._work += int((~found.done).sum()) * minimum.problem.work
            if found.done.all() or self.spent:
                break
            found.step()
        best = each + len(each) * found.misfit.reshape(tries, -1).argmin(axis=0)
        least = found.misfit[best]
        rise = np.maximum(least - misfit, 0) / reach * ((least + misfit) / reach)
        return np.sqrt(rise), found.theta[best]


@np.errstate(all="ignore")
def profile_limits(minimum: Minimum, places: Indices, reach: float) -> Floats:
    """For each of those parameters, the two values at which the misfit² has risen by `reach`².

    An end that the misfit does not stop is infinite, a bound, or zero. One that would take too
    long to find is nan.
    """
    profile = _Profile(minimum, reach)
    walks = _walks(profile, places)
    for _ in range(_MOST_ROUNDS):
        if not (going := [walk for walk in walks if walk.limit is None]):
            break
        values = [walk.value(walk.distance + walk.stride) for walk in going]
        guesses = np.array([walk.theta + walk.drift * walk.stride for walk in going])
        heights, found = profile.at([walk.place for walk in going], values, guesses)
        for walk, height, theta in zip(going, heights.tolist(), found, strict=True):
            if profile.spent:
                walk.limit = math.nan
            else:
                walk.advance(height, theta)
    return np.array([walk.end + 0.0 for walk in walks]).reshape(-1, 2)


def _walks(profile: _Profile, places: Indices) -> list[_Walk]:
    minimum, reach = profile.minimum, profile.reach
    theta, root, bounds = minimum.theta, minimum.root_covariance, minimum.bounds
    errors, sizes = lengths(root), np.abs(theta)
    widths = np.where(minimum.doubtful, sizes / 2, errors * reach)
    widths = np.where(widths > 0, widths, np.nan_to_num(reach / minimum.effects, posinf=1))
    by_factors = sizes > 4 * widths
    if unclear := [k for k in places.tolist() if theta[k] and not by_factors[k]]:
        starts = np.tile(theta, (len(unclear), 1))
        by_factors[unclear] = profile.at(unclear, [0] * len(unclear), starts)[0] > 1
    walks = []
    for k in places.tolist():
        unit = sizes[k] if by_factors[k] else min(widths[k], 4 * sizes[k] or math.inf)
        # The others first follow as the linear approximation says.
        following = root @ (root[k] / errors[k]) / errors[k]
        following[minimum.doubtful | minimum.doubtful[k]] = 0
        for side, bound in ((-1, bounds.low[0, k]), (1, bounds.high[0, k])):
            walk = _Walk(
                k,
                side,
                theta[k],
                None if by_factors[k] else unit,
                bound,
                _FAR_IF_DOUBTFUL if minimum.doubtful[k] else _FAR,
                theta,
                following * side * unit,
                min(widths[k] / unit if by_factors[k] else math.asinh(widths[k] / unit), 0.7),
            )
            if theta[k] == bound or (minimum.undetermined[k] and not minimum.flat[k]):
                walk.limit = bound
            elif minimum.runaway[k] == side:
                walk.limit = walk.value(math.inf)
            elif minimum.is_lost:
                walk.limit = math.nan
            walks.append(walk)
    return walks
