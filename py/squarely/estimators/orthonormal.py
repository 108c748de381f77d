"""The solver's orthonormal polynomials over given points, for fitting many responses at once.

In such a basis each least-squares coefficient is one dot product, and raising the degree adds a
coefficient without changing the others. So one basis serves every degree and every response.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from squarely.arrays import Floats
from squarely.model.design import Frame, Monomial
from squarely.solve.least_squares import solve
from squarely.solve.solution import Solution


@dataclass(frozen=True)
class OrthonormalBasis:
    """Line j of each array belongs to the polynomial of degree j."""

    solution: Solution

    @property
    def degree(self) -> int:
        return self.solution.rank - 1

    @cached_property
    def values(self) -> Floats:
        """At the points."""
        return self._on(None)

    def at(self, x: Floats) -> Floats:
        return self._on(Frame(len(x), (x,)))

    def powers(self) -> Floats:
        """The coefficients of 1, x, x² and so on."""
        solution = self.solution
        return (solution.directions.T * solution.unit_errors)[:, : solution.rank]

    def _on(self, frame: Frame | None) -> Floats:
        return np.concatenate([block for _, block in self.solution.orthonormal(frame)], axis=1)


def orthonormal_basis(x: Floats, degree: int) -> OrthonormalBasis:
    """The basis up to this degree, or as far as the distinct values of x allow."""
    powers = tuple(Monomial().with_power(0, power) for power in range(degree + 1))
    # Any response will do. A ragged one spares the solver the precision that an exact fit needs.
    return OrthonormalBasis(solve(powers, Frame(len(x), (x,)), np.resize([0.0, 1.0], len(x))))
