"""Downhill from many sets of parameters at once, by Levenberg–Marquardt with variable projection.

Only the nonlinear parameters take steps. After each, the linear ones are solved for exactly (Golub
and Pereyra). As they come first in the triangle, its lower corner is already the problem that they
leave to the others (Kaufman). Steps stay within a radius that grows with success (Moré).
"""

import numpy as np

from squarely.arrays import Floats, Indices, Mask
from squarely.solve.nonlinear.problem import (
    EPSILON,
    Bounds,
    CurveProblem,
    dependent,
    faded,
    lengths,
    pressing,
    without,
)

# The least damping whose step is short enough is chosen from these.
_DAMPINGS = np.concatenate([10.0 ** np.arange(-26, -6, 0.5), 10.0 ** np.arange(-6, 8, 0.25)])


class Descent:
    """A set is `done` when a full step could take no more than `tolerance` off its misfit².

    Or when good steps in a row each take less than `stall` off it, as they do on an endless slope.
    """

    def __init__(
        self,
        problem: CurveProblem,
        theta: Floats,
        bounds: Bounds,
        tolerance: float,
        stall: float = 0,
    ) -> None:
        self.problem, self.bounds, self.tolerance = problem, bounds, tolerance
        self.theta, _ = problem.project(bounds.clip(theta), bounds)
        self.triangle, self.misfit = problem.linearise(self.theta)
        self.done: Mask = np.asarray(~np.isfinite(self.triangle).all(axis=(1, 2)))
        self.misfit[self.done] = np.inf
        self.done |= not len(problem.function.nonlinear)
        self._scale = np.zeros((len(theta), len(problem.function.nonlinear)))
        self._radius = np.full(len(theta), np.nan)
        self._stall, self._stalls = stall, np.zeros(len(theta), dtype=np.intp)
        self._rounding = 4 * EPSILON * problem.size

    def run(self, steps: int) -> "Descent":
        for _ in range(steps):
            if self.done.all():
                break
            self.step()
        return self

    def keep(self, sets: Indices) -> None:
        self.theta, self.triangle = self.theta[sets], self.triangle[sets]
        self.misfit, self.done, self.bounds = (
            self.misfit[sets],
            self.done[sets],
            self.bounds.of(sets),
        )
        self._scale, self._radius = self._scale[sets], self._radius[sets]
        self._stalls = self._stalls[sets]

    def step(self) -> None:
        sets = np.flatnonzero(~self.done)
        corner, residuals, held = self._corner(sets)
        theta, misfit, nonlinear = (
            self.theta[sets],
            self.misfit[sets],
            self.problem.function.nonlinear,
        )
        # Each parameter is measured by its effect on the fit, so that units do not matter.
        scale = self._scale[sets] = np.maximum(self._scale[sets] / 2, lengths(corner))
        scale = np.where(scale > 0, scale, np.inf)
        radius = self._radius[sets]
        if np.isnan(radius).any():
            size = lengths(theta[:, nonlinear] * self._scale[sets]) / misfit
            radius = np.where(np.isnan(radius), np.maximum(size / 2, 0.1), radius)
        corner, residuals = corner / scale[:, None, :], residuals / misfit[:, None]
        move, length, promised, possible = _damped_steps(corner, residuals, radius)

        noise = self._rounding / misfit
        going = (possible > self.tolerance + noise * noise) & (promised > EPSILON)
        self.done[sets] = ~going
        if not going.any():
            return
        theta[:, nonlinear] += move * misfit[:, None] / scale
        sets, bounds = sets[going], self.bounds.of(sets[going])
        theta, _ = self.problem.project(bounds.clip(theta[going]), bounds)
        triangle, after = self.problem.linearise(theta)
        after[~np.isfinite(triangle).all(axis=(1, 2))] = np.inf
        lost = faded(self.triangle[sets], triangle)[:, -len(nonlinear) :] & ~held[going]
        after[lost.any(axis=1)] = np.inf

        shrinkage, length, radius = after / misfit[going], length[going], radius[going]
        success = (1 - shrinkage * shrinkage) / promised[going]
        radius = np.where(success > 0.75, np.maximum(radius, 3 * length), radius)
        radius = np.where(success < 0.25, length * np.where(success > 0, 0.5, 0.25), radius)
        better = success > 0
        self._radius[sets] = np.where(better, radius / shrinkage, radius)
        # A fit that is nearly exact is judged by the size of the data, not by what is left.
        gain = (1 - shrinkage * shrinkage) / (1 + (self.problem.spread / 100 / misfit[going]) ** 2)
        self._stalls[sets] = (self._stalls[sets] + better) * (gain < self._stall)
        self.done[sets] = self._stalls[sets] >= 2
        sets = sets[better]
        self.theta[sets], self.triangle[sets] = theta[better], triangle[better]
        self.misfit[sets] = after[better]

    def _corner(self, sets: Indices) -> tuple[Floats, Floats, Mask]:
        """A and r for the nonlinear parameters, and which are held: on a bound, or redundant."""
        function, triangle = self.problem.function, self.triangle[sets]
        first, order = len(function.linear), function.order
        held = np.zeros((len(sets), len(order)), dtype=bool)
        if self.bounds.bind:
            bounds = self.bounds.of(sets)
            limits = bounds.low[:, order], bounds.high[:, order]
            held = pressing(triangle, self.theta[sets][:, order], *limits)
            triangle = without(triangle, held)
        triangle = without(triangle, redundant := dependent(triangle))
        held = (held | redundant)[:, first:]
        return triangle[:, first:-1, first:-1] * ~held[:, None, :], triangle[:, first:-1, -1], held


def _damped_steps(
    matrices: Floats, residuals: Floats, radius: Floats
) -> tuple[Floats, Floats, Floats, Floats]:
    """Solves (AᵀA + λI)·step = Aᵀr by the SVD, which serves for every damping λ.

    With the step: its length, the share of ‖r‖² that it promises, and that of an undamped step.
    """
    left, values, right = np.linalg.svd(np.nan_to_num(matrices, posinf=0, neginf=0))
    along = (left * residuals[:, :, None]).sum(axis=1)
    steps = (values * along)[:, None, :] / ((values * values)[:, None, :] + _DAMPINGS[:, None])
    sizes = np.sqrt((steps * steps).sum(axis=2))
    choice = np.minimum((sizes > radius[:, None]).sum(axis=1), len(_DAMPINGS) - 1)
    each = np.arange(len(radius))
    step, size = steps[each, choice], sizes[each, choice]
    shortening = np.fmin(radius / size, 1)
    step *= shortening[:, None]
    fitted, fully = values * step, values * steps[:, 0]
    promised, possible = ((f * (2 * along - f)).sum(axis=1) for f in (fitted, fully))
    return (right * step[:, :, None]).sum(axis=1), size * shortening, promised, possible
