"""Polynomials that are orthonormal over given points.

In such a basis each least-squares coefficient is one dot product, and raising the degree adds a
coefficient without changing the others. So one basis serves every degree and every response.
It is built by Arnoldi's method: multiply the last polynomial by x, take out what the earlier ones
already hold, and scale the rest to length 1.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from squarely.arrays import Floats

# A remainder this small is rounding error: the points cannot tell a higher degree apart.
_NOTHING_NEW = 1e-10


@dataclass(frozen=True)
class OrthonormalBasis:
    """Line j of `values` is the polynomial of degree j at the points, and of `steps` its recipe."""

    values: Floats
    steps: Floats
    centre: float
    scale: float

    @property
    def degree(self) -> int:
        return len(self.values) - 1

    def at(self, x: Floats) -> Floats:
        """Each polynomial at other points, one to a line."""
        mapped = (x - self.centre) / self.scale
        return self._rebuilt(np.ones(len(x)), lambda last: mapped * last)

    def powers(self) -> Floats:
        """Each polynomial's coefficients of 1, x, x² and so on, one to a line."""
        one = np.eye(self.degree + 1)[0]
        return self._rebuilt(one, lambda last: (np.roll(last, 1) - self.centre * last) / self.scale)

    def _rebuilt(self, one: Floats, times_x: Callable[[Floats], Floats]) -> Floats:
        lines = np.empty((self.degree + 1, len(one)))
        for j, step in enumerate(self.steps):
            start = times_x(lines[j - 1]) if j else one
            lines[j] = (start - step[:j] @ lines[:j]) / step[j]
        return lines


def orthonormal_basis(x: Floats, degree: int) -> OrthonormalBasis:
    """The basis up to this degree, or as far as the distinct values of x allow."""
    low, high = float(x.min()), float(x.max())
    centre, scale = low / 2 + high / 2, (high / 2 - low / 2) or 1.0
    mapped = (x - centre) / scale
    values, steps = np.empty((degree + 1, len(x))), np.zeros((degree + 1, degree + 1))
    for j in range(degree + 1):
        rest = mapped * values[j - 1] if j else np.ones(len(x))
        # Only the last two overlap in exact arithmetic. The second pass removes the rounding.
        for earlier in (slice(max(j - 2, 0), j), slice(j)):
            overlap = np.einsum("ji,i->j", values[earlier], rest)
            rest -= np.einsum("j,ji->i", overlap, values[earlier])
            steps[j, earlier] += overlap
        steps[j, j] = np.sqrt(rest @ rest)
        if steps[j, j] < _NOTHING_NEW:
            return OrthonormalBasis(values[:j], steps[:j, :j], centre, scale)
        values[j] = rest / steps[j, j]
    return OrthonormalBasis(values, steps, centre, scale)
