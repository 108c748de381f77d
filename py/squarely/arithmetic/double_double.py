"""Double-double arithmetic: about 32 digits, the same on every platform.

A value is `high + low`, where `low` holds what rounding `high` lost. The rounding error of a sum
or a product of two doubles is itself a double, and a few more operations find it exactly
(Knuth's two-sum, Dekker's product).
"""

from typing import Any

import numpy as np

from squarely.arrays import Floats

_SPLITTER = 2.0**27 + 1


class DoubleDouble:
    """An array, or a single number, with numpy's broadcasting and indexing."""

    __slots__ = ("high", "low")
    # Makes numpy defer to us in `array * double_double`.
    __array_ufunc__ = None

    def __init__(self, high: Any, low: Any) -> None:
        self.high = high
        self.low = low

    @staticmethod
    def of(value: "Numbers") -> "DoubleDouble":
        return (
            value if isinstance(value, DoubleDouble) else DoubleDouble(value, np.zeros_like(value))
        )

    def __len__(self) -> int:
        return len(self.high)

    def __getitem__(self, index: Any) -> "DoubleDouble":
        return DoubleDouble(self.high[index], self.low[index])

    def __setitem__(self, index: Any, value: "Numbers | float") -> None:
        both = value if isinstance(value, DoubleDouble) else DoubleDouble(value, 0.0)
        self.high[index] = both.high
        self.low[index] = both.low

    @property
    def T(self) -> "DoubleDouble":
        return DoubleDouble(self.high.T, self.low.T)

    def __neg__(self) -> "DoubleDouble":
        return DoubleDouble(-self.high, -self.low)

    def __add__(self, other: "Numbers | float") -> "DoubleDouble":
        if not isinstance(other, DoubleDouble):
            total = two_sum(self.high, other)
            return _fast_two_sum(total.high, total.low + self.low)
        total = two_sum(self.high, other.high)
        return _fast_two_sum(total.high, total.low + (self.low + other.low))

    __radd__ = __add__

    def __sub__(self, other: "Numbers | float") -> "DoubleDouble":
        return self + -other

    def __rsub__(self, other: Floats | float) -> "DoubleDouble":
        return -self + other

    def __mul__(self, other: "Numbers | float") -> "DoubleDouble":
        if not isinstance(other, DoubleDouble):
            high, low = _two_product(self.high, other)
            return _fast_two_sum(high, low + self.low * other)
        high, low = _two_product(self.high, other.high)
        return _fast_two_sum(high, low + (self.high * other.low + self.low * other.high))

    __rmul__ = __mul__

    def __rtruediv__(self, other: Floats | float) -> "DoubleDouble":
        quotient = other / self.high
        return _fast_two_sum(quotient, (other - self * quotient).high / self.high)

    def scaled(self, factor: Floats | float) -> "DoubleDouble":
        """Times a power of two, or a mask: products that round nothing."""
        return DoubleDouble(self.high * factor, self.low * factor)

    def sqrt(self) -> "DoubleDouble":
        root = np.sqrt(self.high)
        return _fast_two_sum(
            root, (self - DoubleDouble(*_two_product(root, root))).high / (2 * root)
        )


# Code written with operators runs in either precision.
Numbers = Floats | DoubleDouble


def rounded(value: Numbers) -> Floats:
    high: Floats = value.high if isinstance(value, DoubleDouble) else value
    return high


def zeros(shape: tuple[int, ...], precise: bool) -> Numbers:
    return DoubleDouble(np.zeros(shape), np.zeros(shape)) if precise else np.zeros(shape)


def two_sum(a: Any, b: Any) -> DoubleDouble:
    total = a + b
    part_of_b = total - a
    return DoubleDouble(total, (a - (total - part_of_b)) + (b - part_of_b))


def _two_product(a: Any, b: Any) -> tuple[Any, Any]:
    product = a * b
    a1, a2 = _split(a)
    b1, b2 = _split(b)
    return product, ((a1 * b1 - product) + a1 * b2 + a2 * b1) + a2 * b2


def _split(a: Any) -> tuple[Any, Any]:
    """Veltkamp's split: two parts of at most 26 bits each, so that their products are exact."""
    shifted = _SPLITTER * a
    upper = shifted - (shifted - a)
    return upper, a - upper


def _fast_two_sum(high: Any, low: Any) -> DoubleDouble:
    total = high + low
    return DoubleDouble(total, low - (total - high))
