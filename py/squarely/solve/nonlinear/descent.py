"""Downhill from many sets of parameters at once, by Levenberg–Marquardt with variable projection.

Only the nonlinear parameters take steps. After each, the linear ones are solved for exactly (Golub
and Pereyra). As they come first in the triangle, its lower corner is already the problem that they
leave to the others (Kaufman). Steps stay within a radius that grows with success (Moré).
"""

from typing import NamedTuple

import numpy as np

from squarely.arrays import Floats, Indices, Mask
from squarely.solve.nonlinear.problem import (
    EPSILON,
    MOST_FADING,
    Bounds,
    CurveProblem,
    dependent,
    fading,
    lengths,
    pressing,
    without,
)

# The least damping whose step is short enough is chosen from these.
_DAMPINGS = np.concatenate([10.0 ** np.arange(-26, -6, 0.5), 10.0 ** np.arange(-6, 8, 0.25)])


class _Trial(NamedTuple):
    """Steps of some sets. `length` is in misfits, and `promised` a share of the misfit²."""

    sets: Indices
    theta: Floats
    length: Floats
    promised: Floats
    held: Mask


class Descent:
    """A set is `done` when a full step could take no more than `tolerance` off its misfit².

    Or when a step takes less than `stall` off it while a parameter loses its effect, which is how
    an endless slope looks.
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
        self._stall = stall
        self._rounding = 4 * EPSILON * problem.size

    def run(self, steps: int) -> "Descent":
        for _ in range(steps):
            if self.done.all():
                break
            self.step()
        return self

    def keep(self, sets: Indices) -> None:
        self.theta, self.triangle = self.theta[sets], self.triangle[sets]
        self.misfit, self.done = self.misfit[sets], self.done[sets]
        self._scale, self._radius = self._scale[sets], self._radius[sets]
        self.bounds = self.bounds.of(sets)

    def step(self) -> None:
        if trial := self._proposed(np.flatnonzero(~self.done)):
            self._judge(trial)

    def _proposed(self, sets: Indices) -> _Trial | None:
        """The best step within the radius, were the curve linear in its parameters."""
        theta, misfit = self.theta[sets], self.misfit[sets]
        nonlinear = self.problem.function.nonlinear
        corner, residuals, held = self._corner(sets)
        # Each parameter is measured by its effect on the fit, so that units do not matter.
        scale = self._scale[sets] = np.maximum(self._scale[sets] / 2, lengths(corner))
        if np.isnan(self._radius[sets]).any():
            size = lengths(theta[:, nonlinear] * scale) / misfit
            self._radius[sets] = np.maximum(size / 2, 0.1)
        scale = np.where(scale > 0, scale, np.inf)
        move, length, promised, possible = _damped_steps(
            corner / scale[:, None, :], residuals / misfit[:, None], self._radius[sets]
        )
        theta[:, nonlinear] += move * misfit[:, None] / scale
        noise = self._rounding / misfit
        going = (possible > self.tolerance + noise * noise) & (promised > EPSILON)
        self.done[sets] = ~going
        if not going.any():
            return None
        return _Trial(sets[going], theta[going], length[going], promised[going], held[going])

    def _judge(self, trial: _Trial) -> None:
        """A step is taken if it lowers the misfit. The radius follows how well it kept its word."""
        problem, sets, bounds = self.problem, trial.sets, self.bounds.of(trial.sets)
        theta, _ = problem.project(bounds.clip(trial.theta), bounds)
        triangle, misfit = problem.linearise(theta)
        factors = fading(self.triangle[sets], triangle)[:, len(problem.function.linear) :]
        faded = np.where(trial.held, 1, factors).max(axis=1)
        misfit[~np.isfinite(triangle).all(axis=(1, 2)) | (faded > MOST_FADING)] = np.inf

        shrinkage = misfit / self.misfit[sets]
        gain = 1 - shrinkage * shrinkage
        success, radius = gain / trial.promised, self._radius[sets]
        radius = np.where(success > 0.75, np.maximum(radius, 3 * trial.length), radius)
        radius = np.where(success < 0.25, trial.length * np.where(gain > 0, 0.5, 0.25), radius)
        self._radius[sets] = np.where(gain > 0, radius / shrinkage, radius)

        # A fit that is nearly exact is judged by the size of the data, not by what is left.
        least = self._stall * (1 + (problem.spread / 100 / self.misfit[sets]) ** 2)
        self.done[sets] = stalled = (gain > 0) & (gain < least) & (faded > 1.5)
        taken = (gain > 0) & ~stalled
        sets = sets[taken]
        self.theta[sets], self.triangle[sets] = theta[taken], triangle[taken]
        self.misfit[sets] = misfit[taken]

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
