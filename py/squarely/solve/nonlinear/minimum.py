"""From an equation and its rows to the lowest minimum, with no starting values.

1. `search` finds the best few minima on a sample of the rows: `guesses` reads the scales from the
   equation, and `descent` takes them all downhill together.
2. `symmetry` rewrites each as a person would.
3. Here they descend on all the rows, and Gauss–Newton steps give the last digits.
4. The derivatives at the minimum say how well each parameter is determined; `profile` says more.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from squarely.arrays import Floats, Mask
from squarely.solve.nonlinear.descent import Descent
from squarely.solve.nonlinear.problem import (
    Bounds,
    CurveProblem,
    lengths,
    pressing,
    solved,
)
from squarely.solve.nonlinear.search import Search, sampled
from squarely.solve.nonlinear.symmetry import plainest

_SEARCHED_ROWS = 2000
# A combination of parameters with less than this share of their separate effects has none.
_NO_EFFECT = 1e-11
# Two minima fit about as well if their χ² differ by less than this, which is 1.96².
_AS_GOOD = 3.84


class NoMinimum(Exception):
    """No parameters were found for which the equation can be computed at every row."""


@dataclass(frozen=True, eq=False)
class Minimum:
    """`triangle` is that of the derivatives there. It is `settled` if no step would move it."""

    problem: CurveProblem
    bounds: Bounds
    theta: Floats
    triangle: Floats
    misfit: float

    @cached_property
    def on_bound(self) -> Mask:
        return np.asarray((self.theta <= self.bounds.low[0]) | (self.theta >= self.bounds.high[0]))

    @cached_property
    def _axes(self) -> tuple[Floats, Floats, Floats]:
        """The SVD of the derivatives by the parameters within their bounds, scaled to length 1."""
        columns = self.triangle[:-1, :-1][:, np.argsort(self.problem.function.order)]
        scale = lengths(columns, axis=0)
        scale = np.where((scale > 0) & ~self.on_bound, scale, np.inf)
        _, values, directions = np.linalg.svd(columns / scale)
        return scale, values, directions

    @property
    def rank(self) -> int:
        return int((self._axes[1] > _NO_EFFECT).sum())

    @cached_property
    def undetermined(self) -> Mask:
        return (lengths(self._axes[2][self.rank :], axis=0) > 1e-6) & ~self.on_bound

    @cached_property
    def root_covariance(self) -> Floats:
        """C, for which C·Cᵀ inverts AᵀA as far as the data determine it."""
        scale, values, directions = self._axes
        return np.asarray(directions[: self.rank].T / values[: self.rank] / scale[:, None])

    def determines(self, slopes: Floats) -> Mask:
        """Whether all equally good fits agree where the derivatives are (rows × parameters)."""
        scale, _, directions = self._axes
        scaled = slopes / scale
        return np.asarray(lengths(scaled @ directions[self.rank :].T) <= 1e-6 * lengths(scaled))

    @cached_property
    def step(self) -> Floats:
        """The Gauss–Newton step, which is nothing at a true minimum."""
        order, triangle = self.problem.function.order, self.triangle[None]
        held = np.zeros((1, len(order)), dtype=bool)
        if self.bounds.bind:
            limits = self.bounds.low[:, order], self.bounds.high[:, order]
            held = pressing(triangle, self.theta[None, order], *limits)
        step = np.empty(len(order))
        step[order] = solved(triangle, held)[0]
        return step

    @cached_property
    def remainder(self) -> float:
        """How far that step would move the fit."""
        return float(
            lengths(self.triangle[:, :-1] @ self.step[self.problem.function.order], axis=0)
        )

    @cached_property
    def rounding(self) -> float:
        return self.problem.rounding(self.theta, self.triangle)

    @property
    def settled(self) -> bool:
        return self.remainder <= 1e-6 * self.misfit + 4 * self.rounding


@dataclass(frozen=True, eq=False)
class Outcome:
    """A `rival` is another minimum that fits about as well. `from_start` is a worse one."""

    best: Minimum
    rival: Minimum | None = None
    from_start: Minimum | None = None


@np.errstate(all="ignore")
def lowest_minimum(
    problem: CurveProblem, bounds: Bounds, start: Floats, known_sigma: bool
) -> Outcome:
    """`start` is nan where no starting value is given."""
    nowhere = np.full(len(start), np.nan)
    fixed = np.where(bounds.low[0] == bounds.high[0], bounds.low[0], nowhere)
    part = sampled(problem, problem.y - problem.y.mean(), _SEARCHED_ROWS, 0)
    # In one order, so that the order of the file's rows makes no difference.
    part = part.take(np.lexsort((part.y, *part.frame.values, *part.frame.codes)))
    search = Search(part, bounds, problem)
    found = search.run(fixed)
    if not math.isfinite(found.score[0]) and np.isnan(start).all():
        raise NoMinimum

    def finished(theta: Floats, kept: Mask) -> Minimum:
        theta = Descent(part, theta[None], bounds).run(300).theta[0]
        return local_minimum(problem, plainest(part, theta, bounds, kept), bounds)

    def margin(misfit: float, n: int) -> float:
        """The misfit that is about as good."""
        noise = 1 if known_sigma else misfit / math.sqrt(max(n - len(start), 1))
        return math.hypot(misfit, math.sqrt(_AS_GOOD) * noise)

    near = found.score <= max(margin(found.score[0], part.frame.n), found.score[0] * 1.01)
    minima = [
        finished(theta, ~np.isnan(nowhere))
        for theta in found.theta[near & np.isfinite(found.score)][:2]
    ]
    minima.sort(
        key=lambda minimum: search.scored(minimum.theta[None], np.array([minimum.misfit]))[0]
    )
    from_start = None
    given = ~np.isnan(start)
    given[problem.function.linear] = False
    if given.any():
        own = search.run(np.where(given, start, fixed))
        if math.isfinite(own.score[0]):
            from_start = finished(own.theta[0], given)
            if (
                not minima
                or from_start.misfit
                <= margin(minima[0].misfit, problem.frame.n) + 8 * from_start.rounding
            ):
                minima, from_start = [from_start, *minima], None
    if not minima or not math.isfinite(minima[0].misfit):
        raise NoMinimum
    best, *others = minima
    limit = margin(best.misfit, problem.frame.n)
    rivals = (other for other in others if other.misfit <= limit and _apart(best, other))
    return Outcome(best, next(rivals, None), from_start)


def _apart(best: Minimum, other: Minimum) -> bool:
    """Whether `other` is a valley of its own, and not the same curve under other values."""
    same = abs(other.misfit - best.misfit) <= 1e-6 * best.misfit + 8 * best.rounding
    return other.settled and not same and not other.undetermined.any()


@np.errstate(all="ignore")
def local_minimum(problem: CurveProblem, theta: Floats, bounds: Bounds) -> Minimum:
    """The one that lies downhill from `theta`."""
    minimum = _polished(_at(problem, theta, bounds))
    if not minimum.settled:
        descent = Descent(problem, minimum.theta[None], bounds, 1e-14).run(200)
        minimum = _polished(_at(problem, descent.theta[0], bounds))
    return minimum


def _at(problem: CurveProblem, theta: Floats, bounds: Bounds) -> Minimum:
    triangle, misfit = problem.linearise(theta[None])
    if not np.isfinite(triangle).all():
        return Minimum(problem, bounds, theta, np.eye(len(theta) + 1), math.inf)
    return Minimum(problem, bounds, theta, triangle[0], float(misfit[0]))


def _polished(minimum: Minimum) -> Minimum:
    """Gauss–Newton steps, for as long as they shrink.

    Near a minimum the misfit is too flat to judge a step by: it would stop at half the digits.
    """
    for _ in range(100):
        if (np.abs(minimum.step) <= 1e-13 * np.abs(minimum.theta)).all():
            break
        theta = minimum.bounds.clip(minimum.theta + minimum.step)[0]
        after = _at(minimum.problem, theta, minimum.bounds)
        tolerated = minimum.misfit * (1 + 1e-13) + minimum.rounding
        if not (after.misfit <= tolerated and after.remainder < minimum.remainder):
            break
        minimum = after
    return minimum
