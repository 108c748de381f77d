"""With a ± in the predictors too: the minimum of Σ r²/(σy² + f′²σx²).

The σ of a row then depends on the parameters, through the slope f′. Fitting again with updated
weights would stop short of that minimum, so each residual over its σ is handed to the nonlinear
solver as one expression. Its derivatives give York's standard errors.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from squarely.arrays import Floats, read_only
from squarely.model.calculus import minus, over, plus, times
from squarely.model.design import Frame
from squarely.model.error_bars import check_positive
from squarely.model.expression import Binary, Call, Name, Node, Number
from squarely.model.sample import Sample
from squarely.model.uncertainty import combined
from squarely.solve.nonlinear.function import ModelFunction, Slot
from squarely.solve.nonlinear.minimum import Minimum, local_minimum
from squarely.solve.nonlinear.problem import Bounds, CurveProblem

# Slopes, in ranges of y for each range of x. Weightings within a factor of e^_ALIKE count as one.
_STEEPNESSES, _ALIKE = (0.1, 0.5, 2, 20), 1.0


def is_lower(found: Minimum, best: Minimum) -> bool:
    return found.settled and found.misfit < best.misfit * (1 - 1e-6)


class MovingWeights:
    """`curve`, and its `slopes` along the quantities that have a ±, name the `inputs` by number."""

    def __init__(
        self,
        sample: Sample,
        curve: Node,
        slopes: Mapping[int, Node],
        inputs: Sequence[Floats],
        slots: tuple[Slot, ...],
    ) -> None:
        self._sample, self._curve, self._inputs = sample, curve, list(inputs)
        design = sample.design
        on_y = sample.effects_on(design.formula.response)
        on_x = {k: sample.effects_on(design.quantities[k]) for k in slopes}
        self._varying, squares = list(slopes), []
        for measured in dict.fromkeys(name for each in (on_y, *on_x.values()) for name in each):
            parts = [
                times(slopes[k], self._named(own[measured]))
                for k, own in on_x.items()
                if measured in own
            ]
            parts += [minus(self._named(on_y[measured]))] if measured in on_y else []
            squares.append(Binary("^", plus(*parts), Number(2.0)))
        self._sigma = Call("sqrt", (plus(*squares),))
        self._misses = over(plus(curve, minus(self._named(sample.y))), self._sigma)
        self._function = ModelFunction(self._misses, slots)
        self._frame = Frame(sample.frame.n, tuple(self._inputs), sample.frame.codes)

    def _named(self, values: Floats) -> Name:
        self._inputs.append(values)
        return Name(str(len(self._inputs) - 1))

    def minimum(self, theta: Floats, bounds: Bounds, *, search: bool = True) -> Minimum:
        """The lowest of those downhill from `theta` and, with `search`, from other weightings."""
        # Added to both sides, y in its σ tells the solver how large rounding errors are.
        level = self._sample.y / self._sigmas(theta)
        tree = plus(self._misses, Name(str(len(self._inputs))))
        frame = replace(self._frame, values=(*self._inputs, level))
        problem = CurveProblem(ModelFunction(tree, self._function.slots), frame, level)
        best = local_minimum(problem, theta, bounds)
        if not search:
            return best
        y, curve = self._sample.y, ModelFunction(self._curve, self._function.slots)
        first, *others = self._weightings()
        trials = [(y, roots) for roots in others]
        if not best.settled:
            # A line that steepens without end may have its minimum beyond the vertical.
            trials.append((2 * y.mean() - y, first))
        for aim, roots in trials:
            start = local_minimum(CurveProblem(curve, self._frame, aim, roots), theta, bounds)
            found = local_minimum(problem, start.theta, bounds)
            best = found if is_lower(found, best) else best
        return best

    @np.errstate(all="ignore")
    def _weightings(self) -> list[Floats]:
        """The sample's 1/σ, and what they would be were the curve shallow, middling or steep.

        Where the bars differ from row to row, each trusts other rows, and the sum has more minima.
        """
        sample, design, values = self._sample, self._sample.design, self._sample.frame.values
        assert sample.weight_values is not None
        own = combined([0 * sample.y, *sample.effects_on(design.formula.response).values()])
        across = np.ptp(sample.y) * combined(
            effect / np.ptp(values[k])
            for k in self._varying
            for effect in sample.effects_on(design.quantities[k]).values()
        )
        found = [1 / sample.weight_values]
        for steepness in _STEEPNESSES:
            roots = 1 / np.hypot(own, steepness * across)
            is_new = all(np.ptp(np.log(roots / other)) > _ALIKE for other in found)
            if is_new and np.isfinite(roots).all():
                found.append(roots)
        return found

    def sample_at(self, theta: Floats) -> Sample:
        """With each row's σ as it is there. A new row has an exact x, and so only y's σ."""
        return replace(self._sample, weight_values=self._sigmas(theta))

    @np.errstate(all="ignore")
    def _sigmas(self, theta: Floats) -> Floats:
        sigmas = self._function.values(theta[None], self._frame, self._sigma).ravel()
        check_positive(self._sample, sigmas)
        return sigmas

    @np.errstate(all="ignore")
    def leverage(self, minimum: Minimum) -> Floats:
        problem = minimum.problem
        slopes = problem.function.jacobian(minimum.theta[None], problem.frame)[0]
        leverage = np.square(minimum.spreads(slopes[np.argsort(problem.function.order)].T))
        return read_only(np.where(leverage > 1 - 1e-9, 1, leverage))
