"""A least-squares problem as blocks of rows, so that memory does not grow with the data."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from squarely.arithmetic.double_double import DoubleDouble, Numbers
from squarely.arrays import Floats
from squarely.model.design import Frame, Monomial
from squarely.solve.basis import Basis


@dataclass(frozen=True, eq=False)
class LinearProblem:
    """y is the last quantity of `frame` and the last working column, centred like any other.

    Weights end here: each row is multiplied by its root, and a plain problem remains.
    """

    basis: Basis
    frame: Frame
    precise: bool
    root_weights: Numbers | None  # √weight · 2^root_exponent
    root_exponent: int

    @staticmethod
    def of(
        monomials: tuple[Monomial, ...],
        frame: Frame,
        y: Floats,
        weights: Floats | None,
        sigmas: Floats | None,
        precise: bool,
    ) -> "LinearProblem":
        response = Monomial(powers=((len(frame.values), 1),))
        frame = with_response(frame, y)
        basis = Basis.choose((*monomials, response), frame, precise)
        return LinearProblem(basis, frame, precise, *_root_weights(weights, sigmas, precise))

    def blocks(self, frame: Frame, precise: bool) -> Iterator[tuple[slice, Numbers]]:
        # Long enough to hide the cost of a numpy call, short enough to stay in the cache.
        length = max(512, min(4096, 2**18 // len(self.basis.plan.products)))
        if precise and frame is self.frame and frame.n <= length:
            yield slice(None), self._only_block
            return
        for start in range(0, frame.n, length):
            rows = slice(start, start + length)
            # New rows may hold gaps or wild values, which simply give nan.
            with np.errstate(all="ignore"):
                block = self.basis.block(frame.take(rows), precise)
            yield rows, block

    @cached_property
    def _only_block(self) -> Numbers:
        """A small problem keeps its columns, as the residuals will need them again."""
        return self.basis.block(self.frame, precise=True)

    def weighted_blocks(self) -> Iterator[Numbers]:
        for rows, block in self.blocks(self.frame, self.precise):
            if self.root_weights is not None:
                block *= self.root_weights[rows]
            yield block

    @property
    def y_exponent(self) -> int:
        """The working y is (y − y_origin)·2^y_exponent."""
        newton = self.basis.newton_bases[-1]
        return newton.unit + sum(newton.scales)

    @property
    def length_exponent(self) -> int:
        """Turns the length of a working vector into the units of √weight·y."""
        return -self.y_exponent - self.root_exponent

    @property
    def rounding(self) -> float:
        """The relative error of a long inner product."""
        return 2.0**-102 if self.precise else 2.0**-50

    @property
    def y_origin(self) -> float:
        newton = self.basis.newton_bases[-1]
        return math.ldexp(sum(newton.nodes), -newton.unit)


def with_response(frame: Frame, y: Floats) -> Frame:
    return Frame(frame.n, (*frame.values, y), frame.codes, frame.epsilons)


def _root_weights(
    weights: Floats | None, sigmas: Floats | None, precise: bool
) -> tuple[Numbers | None, int]:
    if weights is not None:
        exponent = -math.frexp(weights.max())[1] // 2
        scaled = np.ldexp(weights, 2 * exponent)
        return (DoubleDouble.of(scaled).sqrt() if precise else np.sqrt(scaled)), exponent
    if sigmas is not None:
        exponent = math.frexp(sigmas.min())[1]
        scaled = np.ldexp(sigmas, -exponent)
        return 1 / (DoubleDouble.of(scaled) if precise else scaled), exponent
    return None, 0
