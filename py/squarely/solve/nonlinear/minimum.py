"""One minimum: its last digits, and what the derivatives there say of each parameter."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from squarely.arrays import Floats, Mask
from squarely.solve.nonlinear.descent import Descent
from squarely.solve.nonlinear.problem import (
    MANY_ROWS,
    MOST_FADING,
    Bounds,
    CurveProblem,
    fading,
    lengths,
    pressing,
    solved,
)

# A combination of parameters with less than this share of their separate effects has none.
_NO_EFFECT = 1e-12
# A large problem gets fewer steps, to bound their work.
_FEWEST_STEPS, _MOST_STEPS, _MOST_WORK = 8, 200, 200_000_000
_VAST = 1e290


@dataclass(frozen=True, eq=False)
class Minimum:
    """`triangle` is that of the derivatives there.

    Where the misfit falls for ever, this is a point on the way, and `runaway` is 1 or -1 for each
    parameter that would go on rising or falling.
    """

    problem: CurveProblem
    bounds: Bounds
    theta: Floats
    triangle: Floats
    misfit: float
    runaway: Floats
    unfinished: bool = False

    @cached_property
    def _columns(self) -> Floats:
        return self.triangle[:-1, :-1][:, np.argsort(self.problem.function.order)]

    @cached_property
    def effects(self) -> Floats:
        """How far one unit of each parameter moves the fit."""
        return lengths(self._columns, axis=0)

    @cached_property
    @np.errstate(all="ignore")
    def rounding(self) -> float:
        return self.problem.rounding(self.theta, self.triangle)

    @cached_property
    @np.errstate(all="ignore")
    def step(self) -> Floats:
        """The Gauss–Newton step, which is nothing at a smooth minimum."""
        order, triangle = self.problem.function.order, self.triangle[None]
        held = np.zeros((1, len(order)), dtype=bool)
        if self.bounds.bind:
            limits = self.bounds.low[:, order], self.bounds.high[:, order]
            held = pressing(triangle, self.theta[None, order], *limits)
        step = np.empty(len(order))
        step[order] = solved(triangle, held)[0]
        return step

    @cached_property
    @np.errstate(all="ignore")
    def remainder(self) -> float:
        """How far that step would move the fit."""
        return float(lengths(self._columns @ self.step, axis=0))

    @property
    def settled(self) -> bool:
        return self.remainder <= 1e-6 * self.misfit + 4 * self.rounding < math.inf

    @property
    def at_the_edge(self) -> Mask:
        """The parameters that have come to the end of the range of numbers."""
        sizes = np.abs([self.theta, self.effects])
        return np.asarray(
            ((sizes > _VAST) | ((sizes > 0) & (sizes < 1 / _VAST))).any(axis=0) & (self.theta != 0)
        )

    @cached_property
    @np.errstate(all="ignore")
    def beyond_precision(self) -> Mask:
        """Those, and the linear ones whose vast terms cancel so that no digits are left."""
        vast = np.abs(self.theta) * self.effects > 1e5 * self.problem.size
        vast[self.problem.function.nonlinear] = False
        return self.at_the_edge | (vast & self._interchangeable if vast.any() else vast)

    @cached_property
    def on_bound(self) -> Mask:
        return np.asarray((self.theta <= self.bounds.low[0]) | (self.theta >= self.bounds.high[0]))

    @cached_property
    @np.errstate(all="ignore")
    def flat(self) -> Mask:
        """The parameters that have lost their effect, as τ has once a decay is over by row 2.

        A nudge that should move the fit a little then moves it by quite another amount.
        """
        problem, effects = self.problem, self.effects
        little = 1e-4 * self.misfit + 100 * self.rounding
        flat = ~(effects > 0)
        for k in problem.function.nonlinear.tolist():
            if not flat[k] and little > effects[k] * abs(self.theta[k]) / 10:
                pair = np.array([self.theta, self.theta])
                pair[1, k] += little / effects[k]
                before, after = problem.weighted(problem.function.values(pair, problem.frame))
                flat[k] = not 0.5 < lengths(after - before, axis=0) / little < 2
        return flat & ~self.on_bound

    @cached_property
    @np.errstate(all="ignore")
    def _axes(self) -> tuple[Floats, Floats, Floats]:
        """The SVD of the derivatives, scaled to length 1, without flat or bounded parameters."""
        scale = np.where(self.flat | self.on_bound, np.inf, self.effects)
        _, values, directions = np.linalg.svd(self._columns / scale)
        return scale, values, directions

    @property
    def rank(self) -> int:
        return int((self._axes[1] > _NO_EFFECT).sum())

    @property
    def _interchangeable(self) -> Mask:
        return lengths(self._axes[2][self.rank :], axis=0) > 1e-6

    @cached_property
    def undetermined(self) -> Mask:
        """The parameters that can change, alone or together, without changing the fit."""
        return np.asarray(self._interchangeable & ~self.on_bound & (self.runaway == 0))

    @property
    def doubtful(self) -> Mask:
        """Those for which a standard error would mislead."""
        return np.asarray(self.undetermined | self.on_bound | (self.runaway != 0) | self.is_lost)

    @property
    def is_lost(self) -> bool:
        """Whether the derivatives here say nothing of any parameter."""
        return self.unfinished or bool(self.beyond_precision.any())

    @cached_property
    @np.errstate(all="ignore")
    def root_covariance(self) -> Floats:
        """C, for which C·Cᵀ inverts AᵀA as far as the data determine it."""
        scale, values, directions = self._axes
        return np.asarray(directions[: self.rank].T / values[: self.rank] / scale[:, None])

    def spreads(self, slopes: Floats) -> Floats:
        """The length of slopes·C in each row, scaled first so that nothing overflows."""
        scale, values, directions = self._axes
        return lengths(slopes / scale @ (directions[: self.rank].T / values[: self.rank]))

    def determines(self, slopes: Floats) -> Mask:
        """Whether all equally good fits agree where the derivatives are (rows × parameters)."""
        scale, _, directions = self._axes
        scaled = slopes / scale
        agree = lengths(scaled @ directions[self.rank :].T) <= 1e-6 * lengths(scaled)
        # As for a level of which cross-validation has left no row.
        unseen = (self.effects == 0) & ~self.on_bound
        return np.asarray(agree & ~slopes[:, unseen].any(axis=1))


@np.errstate(all="ignore")
def local_minimum(problem: CurveProblem, theta: Floats, bounds: Bounds) -> Minimum:
    """The one that lies downhill from `theta`."""
    stages, done = [_polished(problem, theta, bounds)], True
    # Once the gains dry up, pressing on shows whether that is a slow valley, a kink or no end.
    most = _most_steps(problem)
    for tolerance, stall, steps in ((1e-12, 1e-6, most), (1e-14, 0, most // 2)):
        if _is_proper(stages[-1], stages[0]):
            break
        descent = Descent(problem, stages[-1].theta[None], bounds, tolerance, stall).run(steps)
        stages.append(_polished(problem, descent.theta[0], bounds))
        done = bool(descent.done[0])
    last = stages[-1]
    if _is_proper(last, stages[0]):
        return last
    # The earliest point that is as good has lost the fewest digits on its way out.
    enough = math.hypot(last.misfit, 1e-2 * last.misfit, 1e-4 * problem.spread)
    shown = next((stage for stage in stages if stage.misfit <= enough), last)
    moved, sizes = last.theta - shown.theta, np.abs(shown.theta)
    # A linear parameter that merely lies near zero is going nowhere.
    counts = shown.effects * sizes > shown.misfit
    counts[problem.function.nonlinear] = True
    if (away := counts & (np.abs(moved) > 0.1 * sizes) & ~last.on_bound).any():
        away &= ~_held_back(last, last.theta / shown.theta, away)
        # On its way the descent may have leapt to a mirror image, as −A·sin(−w·x) is.
        onwards = np.copysign(last.theta, shown.theta) - shown.theta
        headings = np.sign(np.where(shown.beyond_precision, shown.theta, onwards))
        return replace(shown, runaway=headings * away)
    if last.beyond_precision.any():
        outwards = np.where(np.abs(last.theta) < 1 / _VAST, -1, 1) * np.sign(last.theta)
        return replace(last, runaway=outwards * last.beyond_precision)
    return replace(last, unfinished=not done)


def _most_steps(problem: CurveProblem) -> int:
    return min(max(_MOST_WORK // problem.work, _FEWEST_STEPS), _MOST_STEPS)


def _held_back(last: Minimum, growth: Floats, moving: Mask) -> Mask:
    """Those that only follow another for a while, as a midpoint does while a curve steepens.

    Each has grown by the factor `growth`. Sent on as far again and more, it spoils the fit.
    """
    problem, held_back = last.problem, np.zeros(len(growth), dtype=bool)
    paces, steps = np.abs(np.log(growth)), min(_most_steps(problem), 25)
    nonlinear = [k for k in problem.function.nonlinear.tolist() if moving[k]]
    for k in nonlinear:
        if paces[k] < max(paces[nonlinear]) and paces[k] < math.log(10):
            low, high = last.bounds.low.copy(), last.bounds.high.copy()
            low[0, k] = high[0, k] = last.theta[k] * (4 if growth[k] > 1 else 1 / 4)
            (misfit,) = (
                Descent(problem, last.theta[None], Bounds(low, high), 1e-6).run(steps).misfit
            )
            held_back[k] = 1.01 * last.misfit + 1e-4 * problem.spread < misfit < math.inf
    return held_back


def _is_proper(found: Minimum, first: Minimum) -> bool:
    """Rounding error can also bring a descent to rest."""
    kept_rank = found is first or found.rank >= first.rank
    return found.settled and kept_rank and not found.beyond_precision.any()


def _stepped(found: Minimum) -> Minimum:
    """After a last step too short to change the derivatives, which saves a pass over the rows."""
    theta, triangle = found.bounds.clip(found.theta + found.step)[0], found.triangle.copy()
    triangle[:, -1] -= triangle[:, :-1] @ (theta - found.theta)[found.problem.function.order]
    misfit = float(lengths(triangle[:, -1], axis=0))
    return replace(found, theta=theta, triangle=triangle, misfit=misfit)


def _polished(problem: CurveProblem, theta: Floats, bounds: Bounds) -> Minimum:
    """After Gauss–Newton steps, for as long as they shrink.

    Near a minimum the misfit is too flat to judge a step by: it would stop at half the digits.
    """

    def at(theta: Floats) -> Minimum:
        (triangle,), (misfit,) = problem.linearise(theta[None])
        if not np.isfinite(triangle).all():
            triangle, misfit = np.eye(len(theta) + 1), math.inf
        return Minimum(problem, bounds, theta, triangle, float(misfit), np.zeros(len(theta)))

    found = at(theta)
    for _ in range(_most_steps(problem) // 2):
        if (np.abs(found.step) <= 1e-13 * np.abs(found.theta)).all():
            break
        after = at(bounds.clip(found.theta + found.step)[0])
        tolerated = found.misfit * (1 + 1e-13) + found.rounding
        if not (after.misfit <= tolerated and after.remainder < 0.98 * found.remainder):
            break
        if (fading(found.triangle[None], after.triangle[None]) > MOST_FADING).any():
            break
        found, shrinkage = after, after.remainder / found.remainder
        noise = found.misfit / math.sqrt(n := problem.frame.n)
        if n > MANY_ROWS and found.remainder < noise * min(0.05, 1e-4 / (shrinkage + 1e-9)):
            return _stepped(found)
    return found
