"""An equation's sum of squares along one parameter, with the others refitted at each value."""

from dataclasses import replace

import numpy as np

from squarely.arithmetic.products import norm
from squarely.arrays import Floats, Indices, Mask
from squarely.estimators.nonlinear import NonlinearFit
from squarely.solve.nonlinear.descent import Descent
from squarely.solve.nonlinear.minimum import Minimum
from squarely.solve.nonlinear.problem import Bounds, CurveProblem
from squarely.solve.nonlinear.sampling import sampled
from squarely.solve.nonlinear.structure import structure_of
from squarely.stats.capabilities import HasJacobian
from squarely.stats.descents import Downhill, Trace

_MOST_ROWS = 1000
# Of values × rows × parameters², which the time of a profile follows.
_MOST_WORK = 20_000_000
_FEWEST_VALUES, _MOST_VALUES = 15, 161
# In strides: far enough to show a few of a frequency's valleys on either side.
_REACH = 8


class Landscape:
    """Coefficients go by their place in the fit. `theta` has the fixed levels too.

    Large data are surveyed on a `part` of the rows, scaled to the same least sum of squares.
    """

    def __init__(self, fit: HasJacobian) -> None:
        assert isinstance(fit, NonlinearFit)
        self.fit, self.best = fit, fit.solution
        whole, bounds = self.best.problem, self.best.bounds
        self.free: Indices = np.flatnonzero(bounds.low[0] < bounds.high[0])
        self.part = sampled(whole, whole.y - whole.y.mean(), _MOST_ROWS, 0)
        structure, slots = structure_of(whole.function), whole.function.slots
        self._phases = np.array([slot.unknown.name in structure.phases for slot in slots])
        # Zero is nothing special to these, so their size is no measure of a long way.
        self._positions = self._phases | [slot.unknown.name in structure.centres for slot in slots]
        least = 0.0 if self.part is whole else float(self._misfits(self.best.theta[None])[0])
        self._scale = self.best.misfit / least if least else 1.0

    @property
    def linear(self) -> Mask:
        return np.array([k in self.best.problem.function.linear for k in self.free.tolist()])

    def most_telling(self, among: Mask | None = None) -> int:
        """The coefficient along which there is most to see. A phase only goes round and round."""
        scores = 2 * self.linear + self._phases[self.free]
        return int((scores if among is None else np.where(among, scores, 4)).argmin())

    def at(self, theta: Floats, bounds: Bounds, problem: CurveProblem | None = None) -> Minimum:
        """The linear problem at any point. Its misfit is infinite where it cannot be computed."""
        problem = problem or self.best.problem
        triangle, misfit = problem.linearise(theta[None])
        if not np.isfinite(triangle).all():
            return replace(self.best, theta=theta, misfit=np.inf)
        return replace(
            self.best, bounds=bounds, theta=theta, triangle=triangle[0], misfit=float(misfit[0])
        )

    def holding(self, held: Mask, theta: Floats) -> Bounds:
        """Bounds that keep the `held` coefficients as they are in each set."""
        pinned = np.zeros(theta.shape[1], dtype=bool)
        pinned[self.free] = held
        bounds = self.best.bounds
        return Bounds(np.where(pinned, theta, bounds.low), np.where(pinned, theta, bounds.high))

    def following(self, place: int, values: Floats) -> Floats:
        """Sets with one coefficient at each value. A phase follows, or it would slip by turns."""
        root, slot = self.best.root_covariance, self.free[place]
        drift = np.nan_to_num(root @ root[slot] / (root[slot] @ root[slot]), posinf=0, neginf=0)
        shifts = np.outer(values - self.best.theta[slot], drift * self._phases)
        return self._moved(self.best.theta + shifts, place, values)

    def refitted(self, held: Mask, theta: Floats) -> tuple[Floats, Floats]:
        """Each set with all but the `held` coefficients taken downhill, and its sum of squares."""
        descent = Descent(self.part, theta, self.holding(held, theta), 1e-5).run(12)
        return descent.theta, np.square(descent.misfit * self._scale)

    def stride(self, place: int) -> float:
        """How far a coefficient must move, with the others following, to make another curve."""
        size = abs(float(self.fit.coefficients[place]))
        stride = float(self.fit.unit_errors[place]) * self.spread
        stride = stride if 0 < stride < np.inf else size or 1.0
        if self._positions[self.free[place]] or self.linear[place]:
            return stride
        doubt = 0.0 if self.keeps_sign(place) else float(self.fit.standard_errors[place])
        size = doubt if doubt > size else size
        return size if 1e-9 * stride < size < stride else stride

    @property
    def spread(self) -> float:
        """The size of what there is to fit."""
        return self.fit.total_norm or norm(self.fit.observed * self.fit.root_weights) or 1.0

    def keeps_sign(self, place: int) -> bool:
        """Whether the curve loses its form at 0, as it does for a width, a rate or a frequency."""
        theta, bounds = self.best.theta.copy(), self.best.bounds
        if self.linear[place] or not theta[self.free[place]]:
            return False
        theta[self.free[place]] = 0
        there = self.at(theta, Bounds(bounds.low - np.inf, bounds.high + np.inf), self.part)
        return there.misfit == np.inf or there.rank < self.best.rank

    def span(self, place: int) -> tuple[float, float]:
        """Enough of a coefficient's range to show the other valleys, if there are any."""
        value, reach = float(self.fit.coefficients[place]), _REACH * self.stride(place)
        if not self.keeps_sign(place):
            return value - reach, value + reach
        inner, outer = (
            max(abs(value) - reach, abs(value) / 20),
            abs(value) + min(reach, 3 * abs(value)),
        )
        return (inner, outer) if value > 0 else (-outer, -inner)

    def profile(self, place: int, low: float, high: float) -> Trace:
        count = _MOST_WORK // (self.part.frame.n * len(self.free) ** 2)
        values = np.linspace(low, high, min(max(count, _FEWEST_VALUES), _MOST_VALUES))
        values = np.sort(np.append(values, self.fit.coefficients[place]))
        values = values.clip(*self.fit.limits[place])
        held = np.arange(len(self.free)) == place
        theta, sums = self.refitted(held, self.following(place, values))
        # A refit can itself get stuck, so each tries its neighbours' answers too.
        for shift in (1, -1) if (~self.linear & ~held).any() else ():
            other, found = self.refitted(held, self._moved(np.roll(theta, shift, 0), place, values))
            theta, sums = np.where((found < sums)[:, None], other, theta), np.fmin(found, sums)
        return Trace(values, np.where(np.isfinite(sums), sums, np.nan))

    def trace(self, place: int, coefficients: Floats) -> Trace:
        """Any sets of coefficients, on the scale of the profile."""
        theta = np.tile(self.best.theta, (len(coefficients), 1))
        theta[:, self.free] = coefficients
        return Trace(coefficients[:, place], np.square(self._misfits(theta) * self._scale))

    def descend(self, place: int, start: float) -> Downhill | None:
        """The solver's own way down from one start, unless the equation is undefined there."""
        held, bounds = np.arange(len(self.free)) == place, self.best.bounds
        theta, sums = self.refitted(held, self.following(place, np.array([start])))
        if not np.isfinite(sums[0]):
            return None
        descent = Descent(self.part, theta, bounds, 1e-6, 1e-6)
        visited = [descent.theta[0].copy()]
        for _ in range(100):
            if not descent.done[0] and (descent.run(1).theta[0] != visited[-1]).any():
                visited.append(descent.theta[0].copy())
        fit = NonlinearFit(self.fit.sample, self.fit.settings, visited[-1])
        if not np.isfinite((end := fit.solution).misfit):
            return None
        path = self.trace(place, np.array([*visited, end.theta])[:, self.free])
        proper = end.settled and end.rank >= self.best.rank and not end.runaway.any()
        return Downhill(path, fit, proper)

    def _moved(self, theta: Floats, place: int, values: Floats) -> Floats:
        moved = theta + np.zeros((len(values), 1))
        moved[:, self.free[place]] = values
        return moved

    def _misfits(self, theta: Floats) -> Floats:
        return self.part.linearise(theta)[1]
