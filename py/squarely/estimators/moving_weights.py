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
from squarely.solve.nonlinear.function import ModelFunction, Slot
from squarely.solve.nonlinear.minimum import Minimum, local_minimum
from squarely.solve.nonlinear.problem import Bounds, CurveProblem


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
        self._sample, self._inputs = sample, list(inputs)
        design = sample.design
        on_y = sample.effects_on(design.formula.response)
        on_x = {k: sample.effects_on(design.quantities[k]) for k in slopes}
        squares = []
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

    def minimum(self, theta: Floats, bounds: Bounds) -> Minimum:
        """The one that lies downhill from the fit by the σ of y alone."""
        # Added to both sides, y in its σ tells the solver how large rounding errors are.
        level = self._sample.y / self._sigmas(theta)
        tree = plus(self._misses, Name(str(len(self._inputs))))
        frame = replace(self._frame, values=(*self._inputs, level))
        return local_minimum(
            CurveProblem(ModelFunction(tree, self._function.slots), frame, level), theta, bounds
        )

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
