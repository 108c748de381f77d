"""Numbers as pairs of doubles: about 32 digits, the same on every platform.

A value is `high + low`, where `low` holds what rounding `high` lost. The rounding error of a sum
or a product of two doubles is itself a double, and a few more operations find it exactly
(Knuth's two-sum, Dekker's product).
"""

from typing import Any

import numpy as np

from squarely.arrays import Floats

_SPLITTER = 2.0**27 + 1


class Pair:
    """An array, or a single number, with numpy's broadcasting and indexing."""

    __slots__ = ("high", "low")
    # Makes numpy defer to us in `array * pair`.
    __array_ufunc__ = None

    def __init__(self, high: Any, low: Any) -> None:
        self.high = high
        self.low = low

    @staticmethod
    def of(value: "Numbers") -> "Pair":
        return value if isinstance(value, Pair) else Pair(value, np.zeros_like(value))

    def __len__(self) -> int:
        return len(self.high)

    def __getitem__(self, index: Any) -> "Pair":
        return Pair(self.high[index], self.low[index])

    def __setitem__(self, index: Any, value: "Numbers | float") -> None:
        paired = value if isinstance(value, Pair) else Pair(value, 0.0)
        self.high[index] = paired.high
        self.low[index] = paired.low

    @property
    def T(self) -> "Pair":
        return Pair(self.high.T, self.low.T)

    def __neg__(self) -> "Pair":
        return Pair(-self.high, -self.low)

    def __add__(self, other: "Numbers | float") -> "Pair":
        if not isinstance(other, Pair):
            total = exact_sum(self.high, other)
            return _tidy(total.high, total.low + self.low)
        total = exact_sum(self.high, other.high)
        return _tidy(total.high, total.low + (self.low + other.low))

    __radd__ = __add__

    def __sub__(self, other: "Numbers | float") -> "Pair":
        return self + -other

    def __rsub__(self, other: Floats | float) -> "Pair":
        return -self + other

    def __mul__(self, other: "Numbers | float") -> "Pair":
        if not isinstance(other, Pair):
            high, low = _exact_product(self.high, other)
            return _tidy(high, low + self.low * other)
        high, low = _exact_product(self.high, other.high)
        return _tidy(high, low + (self.high * other.low + self.low * other.high))

    __rmul__ = __mul__

    def __rtruediv__(self, other: Floats | float) -> "Pair":
        quotient = other / self.high
        return _tidy(quotient, (other - self * quotient).high / self.high)

    def scaled(self, factor: Floats | float) -> "Pair":
        """Times a power of two, or a mask: products that round nothing."""
        return Pair(self.high * factor, self.low * factor)

    def sqrt(self) -> "Pair":
        root = np.sqrt(self.high)
        return _tidy(root, (self - Pair(*_exact_product(root, root))).high / (2 * root))


# Code written with operators runs in either precision.
Numbers = Floats | Pair


def rounded(value: Numbers) -> Floats:
    high: Floats = value.high if isinstance(value, Pair) else value
    return high


def zeros(shape: tuple[int, ...], precise: bool) -> Numbers:
    return Pair(np.zeros(shape), np.zeros(shape)) if precise else np.zeros(shape)


def exact_sum(a: Any, b: Any) -> Pair:
    total = a + b
    part_of_b = total - a
    return Pair(total, (a - (total - part_of_b)) + (b - part_of_b))


def _exact_product(a: Any, b: Any) -> tuple[Any, Any]:
    product = a * b
    a1, a2 = _halves(a)
    b1, b2 = _halves(b)
    return product, ((a1 * b1 - product) + a1 * b2 + a2 * b1) + a2 * b2


def _halves(a: Any) -> tuple[Any, Any]:
    """Two parts of at most 26 bits each, so that their products are exact."""
    shifted = _SPLITTER * a
    upper = shifted - (shifted - a)
    return upper, a - upper


def _tidy(high: Any, low: Any) -> Pair:
    total = high + low
    return Pair(total, low - (total - high))
