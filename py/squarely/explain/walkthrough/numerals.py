"""Numbers as the reader sees them.

A rounded number is a Decimal, which remembers its digits, so a line of working can be redone on
exactly what is shown. Fractions are exact and are never rounded.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from squarely.explain.walkthrough.document import Math, MathLayout, MathToken
from squarely.explain.walkthrough.notation import group, operator, raised

Value = float | Fraction
# A Decimal or a Fraction. The two never meet in one sum, which a union could not express.
Shown = Any

DIGITS = 4
MOST_DIGITS = 15
_TYPED_DIGITS = 6
_PLAIN_POWERS = range(-4, 7)


def rounded(value: Value, digits: int = DIGITS) -> Shown:
    """To significant digits, keeping a whole part whole, and a short number as it was typed."""
    if isinstance(value, Fraction):
        return value
    typed = Decimal(f"{value + 0.0:.{MOST_DIGITS - 1}e}").normalize()
    if len(typed.as_tuple().digits) <= max(digits, _TYPED_DIGITS):
        return typed
    if typed.adjusted() in _PLAIN_POWERS:
        digits = max(digits, typed.adjusted() + 1)
    return Decimal(f"{value:.{digits - 1}e}")


def aligned(values: Sequence[Value], digits: int = DIGITS) -> list[Shown]:
    """A column rounded at one decimal place, fine enough to tell its entries apart."""
    place = last_place(values, digits)
    return [rounded_at(value, place) for value in values]


def last_place(values: Sequence[Value], digits: int = DIGITS) -> int:
    """The power of ten of the last digit that a column needs."""
    floats = [float(value) for value in values]
    top = Decimal(max(map(abs, floats))).adjusted()
    if spread := max(floats) / 2 - min(floats) / 2:
        digits = min(max(digits, top - Decimal(spread).adjusted() + digits - 2), MOST_DIGITS)
    place = min(top - digits + 1, 0) if top in _PLAIN_POWERS else top - digits + 1
    typed = min(_exponent(rounded(value, MOST_DIGITS)) for value in floats)
    return min(typed, max(place, 0)) if typed >= min(place, top - _TYPED_DIGITS + 1) else place


def rounded_at(value: Value, place: int) -> Shown:
    """A number too small for the place keeps two digits, so that it never looks like zero."""
    if isinstance(value, Fraction) or not value:
        return rounded(value)
    exact = Decimal(value)
    if exact.adjusted() < place:
        return Decimal(f"{value:.1e}")
    return exact.quantize(Decimal(1).scaleb(max(place, exact.adjusted() - MOST_DIGITS)))


def enough_digits(
    redo: Callable[[int], Iterable[Shown]], results: Sequence[Shown], most: int = MOST_DIGITS
) -> int | None:
    """The fewest digits at which the working, redone as shown, rounds to the results as shown."""

    def agrees(found: Shown, result: Shown) -> bool:
        if isinstance(result, Fraction):
            return True
        # A short result, such as 3 or 0, claims more than its one digit.
        claimed = min(_exponent(result), result.adjusted() - 1 if result else 1 - DIGITS)
        return bool(2 * abs(found - result) < Decimal(1).scaleb(claimed))

    tried = range(DIGITS, most + 1)
    return next((digits for digits in tried if all(map(agrees, redo(digits), results))), None)


def dot(left: Iterable[Shown], right: Iterable[Shown]) -> Shown:
    return sum(a * b for a, b in zip(left, right, strict=True))


def numeral(number: Shown) -> Math:
    """A rounded or exact number, typeset. A float is rounded first."""
    if isinstance(number, float):
        return numeral(rounded(number)) if math.isfinite(number) else MathToken("mn", "∞")
    sign, size = "−" if number < 0 else "", abs(number)
    if isinstance(size, Fraction) and size.denominator > 1:
        parts = (MathToken("mn", str(size.numerator)), MathToken("mn", str(size.denominator)))
        return group(*[MathToken("mn", sign)] * bool(sign), MathLayout("mfrac", parts))
    if not isinstance(size, Decimal):
        return MathToken("mn", f"{sign}{size}")
    if not size or size.adjusted() in _PLAIN_POWERS or (size > 1 and _exponent(size) <= 0):
        return MathToken("mn", f"{sign}{size:f}")
    mantissa = MathToken("mn", f"{sign}{size.scaleb(-size.adjusted()):f}")
    return group(mantissa, MathToken("mn", "×"), raised(MathToken("mn", "10"), size.adjusted()))


def answer(number: Shown) -> tuple[Math, ...]:
    """A final result. A fraction is followed by its decimal."""
    if not isinstance(number, Fraction) or number.denominator == 1:
        return (numeral(number),)
    decimal = rounded(float(number))
    return numeral(number), operator("=" if decimal == number else "≈"), numeral(decimal)


def factor(number: Shown) -> Math:
    """In brackets if it would be misread after an operator."""
    return bracketed(numeral(number)) if number < 0 else numeral(number)


def squared(number: Shown) -> Math:
    base = numeral(number)
    return raised(base if isinstance(base, MathToken) and number >= 0 else bracketed(base), 2)


def bracketed(*inside: Math) -> Math:
    return group(operator("("), *inside, operator(")"))


def _exponent(number: Decimal) -> int:
    return int(number.as_tuple().exponent)
