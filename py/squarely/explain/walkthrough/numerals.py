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
# Beyond this, digits may be the rounding that turns 0.1 into 0.10000000000001.
_SETTLED_DIGITS = 12
_PLAIN_POWERS = range(-4, 7)


def rounded(value: Value, digits: int = DIGITS) -> Shown:
    """To significant digits, keeping a whole part whole, and a short number as it was typed."""
    if isinstance(value, Fraction):
        return value
    typed = Decimal(f"{value + 0.0:.{max(digits, _SETTLED_DIGITS) - 1}e}").normalize()
    if len(typed.as_tuple().digits) <= max(digits, _TYPED_DIGITS):
        return typed
    if typed.adjusted() in _PLAIN_POWERS:
        digits = max(digits, typed.adjusted() + 1)
    return Decimal(f"{value:.{digits - 1}e}")


def aligned(values: Sequence[Value], digits: int = DIGITS) -> list[Shown]:
    """A column rounded at one decimal place, fine enough to tell its entries apart."""
    place = steady_place(values, digits)
    return [_legible(value, place) for value in values]


def _legible(value: Value, place: int) -> Shown:
    """Beside much larger entries, 1.77 is shown as 1.8 and not as 2."""
    shown = rounded_at(value, place)
    lone_digit = isinstance(shown, Decimal) and len(shown.as_tuple().digits) == 1
    return rounded_at(value, place - 1) if lone_digit and shown != rounded(value) else shown


def steady_place(values: Sequence[Value], digits: int = DIGITS) -> int:
    """The first rows keep their digits when a somewhat larger one comes into view."""
    place = last_place(values, digits)
    return place - (last_place(values[:3], digits) < place)


def last_place(values: Sequence[Value], digits: int = DIGITS) -> int:
    """The power of ten of the last digit that a column needs."""
    floats = [float(value) for value in values]
    top = Decimal(max(map(abs, floats))).adjusted()
    if spread := max(floats) / 2 - min(floats) / 2:
        digits = min(max(digits, top - Decimal(spread).adjusted() + digits - 2), MOST_DIGITS)
    place = top - digits + 1
    if top in _PLAIN_POWERS or place <= 3 < top < MOST_DIGITS:
        place = min(place, 0)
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
    redo: Callable[[int], Iterable[Shown]],
    results: Sequence[Shown],
    most: int = MOST_DIGITS,
    place: int | None = None,
) -> int | None:
    """The fewest digits at which the working, redone as shown, rounds to the results as shown.

    `place` is where the results were rounded, if not to significant digits.
    """

    def agrees(found: Shown, result: Shown) -> bool:
        if isinstance(result, Fraction):
            return True
        # A short result, such as 3, claims as many digits as any other.
        last = min(_exponent(result), result.adjusted() + 1 - DIGITS) if place is None else place
        return bool(2 * abs(found - result) < Decimal(1).scaleb(last))

    tried = range(DIGITS, most + 1)
    return next((digits for digits in tried if all(map(agrees, redo(digits), results))), None)


def dot(left: Iterable[Shown], right: Iterable[Shown]) -> Shown:
    return sum(a * b for a, b in zip(left, right, strict=True))


def numeral(number: Shown) -> Math:
    """A rounded or exact number, typeset. A float is rounded first."""
    if isinstance(number, float):
        return numeral(rounded(number)) if math.isfinite(number) else MathToken("mn", "∞")
    sign, size = "−" if number < 0 else "", abs(number)
    if not isinstance(size, Decimal):
        return MathToken("mn", f"{sign}{size}")
    if not size or size.adjusted() in _PLAIN_POWERS or (size > 1 and _exponent(size) <= 0):
        return MathToken("mn", f"{sign}{size:f}")
    mantissa = MathToken("mn", f"{sign}{size.scaleb(-size.adjusted()):f}")
    return group(mantissa, MathToken("mn", "×"), raised(MathToken("mn", "10"), size.adjusted()))


def stacked(number: Shown) -> Math:
    """A fraction with its bar level, where no bracket or neighbouring row has to make room."""
    if not _is_ratio(number):
        return numeral(number)
    fraction = MathLayout("mfrac", (numeral(abs(number.numerator)), numeral(number.denominator)))
    return group(operator("−"), fraction) if number < 0 else fraction


def answer(number: Shown, *, repeat: bool = True) -> tuple[Math, ...]:
    """The end of a line of working, from its sign on. A fraction is followed by its decimal."""
    if not _is_ratio(number):
        return operator("=" if isinstance(number, Fraction) else "≈"), numeral(number)
    decimal = rounded(float(number))
    ending = operator("=" if decimal == number else "≈"), numeral(decimal)
    return (operator("="), stacked(number), *ending) if repeat else ending


def factor(number: Shown) -> Math:
    """In brackets if it would be misread after an operator."""
    if number < 0 or _is_ratio(number):
        return group(operator("("), numeral(number), operator(")"))
    return numeral(number)


def squared(*inside: Math) -> Math:
    base, *rest = inside
    if not rest and isinstance(base, MathToken) and not {*"−/"} & {*base.text}:
        return raised(base, 2)
    return group(operator("("), *inside, raised(operator(")"), 2))


def _is_ratio(number: Shown) -> bool:
    return isinstance(number, Fraction) and number.denominator > 1


def _exponent(number: Decimal) -> int:
    return int(number.as_tuple().exponent)
