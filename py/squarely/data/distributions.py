"""The distributions from which the generator draws x and noise.

Each is a centre plus a spread times a standard draw, so changing either moves the same points
instead of drawing new ones.
"""

import math
from dataclasses import dataclass
from numbers import Real
from typing import ClassVar

import numpy as np

from squarely.arrays import Floats
from squarely.data.draws import uniforms
from squarely.errors import InputError

_DEGREES_OF_FREEDOM = 3


@dataclass(frozen=True)
class Normal:
    """The bell curve with mean `centre` and standard deviation `spread`."""

    centre: float = 0.0
    spread: float = 1.0
    standard_variance: ClassVar[float] = 1.0

    def __post_init__(self) -> None:
        _check(self.centre, self.spread)

    def standard_draws(self, seed: int, stream: int, n: int) -> Floats:
        """Box and Muller's method."""
        uniform, cosine = _polar_draws(seed, stream, n)
        radius: Floats = np.sqrt(-2 * np.log(uniform))
        return radius * cosine


@dataclass(frozen=True)
class HeavyTailed(Normal):
    """Student's t with 3 degrees of freedom, scaled to standard deviation `spread`."""

    def standard_draws(self, seed: int, stream: int, n: int) -> Floats:
        """Bailey's method. It shares its angles with Normal, so each draw keeps its sign."""
        uniform, cosine = _polar_draws(seed, stream, n)
        stretch = np.expm1(-2 / _DEGREES_OF_FREEDOM * np.log(uniform))
        radius: Floats = np.sqrt((_DEGREES_OF_FREEDOM - 2) * stretch)
        return radius * cosine


@dataclass(frozen=True)
class Uniform:
    """Every value from `low` to `high` is equally likely."""

    low: float = 0.0
    high: float = 1.0
    standard_variance: ClassVar[float] = 1 / 3

    def __post_init__(self) -> None:
        _check(self.low, 0)
        _check(self.high, 0)
        if self.low > self.high:
            raise InputError("A uniform distribution's low end must not exceed its high end.")

    @property
    def centre(self) -> float:
        return self.low / 2 + self.high / 2

    @property
    def spread(self) -> float:
        """Half of the width."""
        return self.high / 2 - self.low / 2

    def standard_draws(self, seed: int, stream: int, n: int) -> Floats:
        """Draws between −1 and 1."""
        return 2 * uniforms(seed, stream, n) - 1


Distribution = Normal | HeavyTailed | Uniform


def _polar_draws(seed: int, stream: int, n: int) -> tuple[Floats, Floats]:
    pairs = uniforms(seed, stream, 2 * n)
    return pairs[0::2], np.cos(2 * np.pi * pairs[1::2])


def _check(centre: float, spread: float) -> None:
    if not all(isinstance(value, Real) and math.isfinite(value) for value in (centre, spread)):
        raise InputError("A distribution needs finite numbers.")
    if spread < 0:
        raise InputError("A distribution's spread cannot be negative.")
