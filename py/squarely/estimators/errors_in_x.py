"""A formula whose predictors have a ±."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Self

import numpy as np

from squarely.arrays import Floats, Mask
from squarely.errors import InputError
from squarely.estimators.linear import LinearFit
from squarely.estimators.moving_weights import MovingWeights
from squarely.estimators.parameters import MOST_PARAMETERS
from squarely.model.calculus import times
from squarely.model.design import Frame
from squarely.model.expression import Name, Node, Unknown, sum_of
from squarely.model.sample import Sample
from squarely.model.uncertainty import FIELD
from squarely.solve.nonlinear.function import Slot
from squarely.solve.nonlinear.problem import Bounds, lengths
from squarely.stats.capabilities import HasCovariance, HasLeverage

_MOST_CELLS = 20_000_000


class ErrorsInXFit(HasCovariance, HasLeverage):
    """A formula's fit, as a correction to the plain one along its orthonormal columns."""

    def __init__(self, sample: Sample) -> None:
        self._plain = plain = LinearFit(sample)
        count = plain.rank
        if not 0 < count <= MOST_PARAMETERS or count * sample.frame.n > _MOST_CELLS:
            raise InputError(
                f"With a ± on a predictor, a model may have 1 to {MOST_PARAMETERS} coefficients, "
                f"and {_MOST_CELLS:,} rows × coefficients.",
                field=FIELD,
            )
        unknowns, inputs = [Unknown(f"c{k}") for k in range(count)], list[Floats]()

        def combination(columns: Floats) -> Node:
            """Of the plain fit's values, and the orthonormal columns."""
            names = [Name(str(len(inputs) + k)) for k in range(count + 1)]
            inputs.extend(columns)
            return sum_of([names[0], *map(times, unknowns, names[1:])])

        curve = combination(self._columns(sample.frame))
        varying = [
            k for k, node in enumerate(self._plain.design.quantities) if sample.effects_on(node)
        ]
        slopes = {k: combination(self._slopes(sample.frame, k)) for k in varying}
        weights = MovingWeights(sample, curve, slopes, inputs, tuple(map(Slot, unknowns)))
        endless = np.full((1, count), math.inf)
        self.solution = weights.minimum(np.zeros(count), Bounds(-endless, endless))
        if not self.solution.settled:
            message = (
                "No best fit was found: the ± of the predictors are too large for their range."
            )
            raise InputError(message, field=FIELD)
        super().__init__(weights.sample_at(self.solution.theta))
        self._moving = weights

    def _columns(self, frame: Frame) -> Floats:
        blocks = [block for _, block in self._plain.orthonormal(frame)]
        columns = np.concatenate([np.empty((self._plain.rank, 0)), *blocks], axis=1)
        return np.vstack([self._plain.values(frame), columns])

    def _slopes(self, frame: Frame, quantity: int) -> Floats:
        """By central differences, which are exact for a line and a parabola."""
        x = frame.values[quantity]
        step = 1e-5 * (np.ptp(x) or np.abs(x).max() or 1) + 4 * np.spacing(np.abs(x).max())
        below, above = (
            self._columns(
                replace(frame, values=(*frame.values[:quantity], at, *frame.values[quantity + 1 :]))
            )
            for at in (x - step, x + step)
        )
        return np.asarray((above - below) / ((x + step) - (x - step)))

    def refit(self, sample: Sample) -> Self:
        return type(self)(sample)

    @property
    def names(self) -> list[str]:
        return self._plain.names

    @property
    def _to_coefficients(self) -> Floats:
        return self._plain.directions * self._plain.unit_errors[:, None]

    @property
    def coefficients(self) -> Floats:
        return self._plain.coefficients + self._to_coefficients @ self.solution.theta

    def expression(self, coefficients: Sequence[float]) -> Node:
        return self._plain.expression(coefficients)

    @np.errstate(all="ignore")
    def values(self, frame: Frame, *, for_drawing: bool = False) -> Floats:
        return np.asarray(np.append(1, self.solution.theta) @ self._columns(frame))

    def determined(self, frame: Frame) -> Mask:
        return self._plain.determined(frame)

    @property
    def unit_errors(self) -> Floats:
        return lengths(self._to_coefficients @ self.solution.root_covariance)

    @property
    def directions(self) -> Floats:
        return self._to_coefficients @ self.solution.root_covariance / self.unit_errors[:, None]

    @np.errstate(all="ignore")
    def unit_spreads(self, frame: Frame) -> Floats:
        return self.solution.spreads(self._columns(frame)[1:].T)

    @cached_property
    def leverage(self) -> Floats:
        return self._moving.leverage(self.solution)
