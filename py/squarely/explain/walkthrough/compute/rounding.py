"""Numbers rounded to the digits that the reader sees.

A rounded number is a Decimal, which remembers its digits, so a line of working can be redone on
exactly what is shown. Fractions are exact and are never rounded.
"""

from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

Value = float | Fraction
# A Decimal or a Fraction. The two never meet in one sum, which a union could not express.
Shown = Any

DIGITS = 4
MOST_DIGITS = 15
_TYPED_DIGITS = 6
# Beyond this, digits may be the rounding that turns 0.1 into 0.10000000000001.
_SETTLED_DIGITS = 12
PLAIN_POWERS = range(-4, 7)


def rounded(value: Value, digits: int = DIGITS) -> Shown:
    """To significant digits, keeping a whole part whole, and a short number as it was typed."""
    if isinstance(value, Fraction):
        return value
    typed = Decimal(f"{value + 0.0:.{max(digits, _SETTLED_DIGITS) - 1}e}").normalize()
    if len(typed.as_tuple().digits) <= max(digits, _TYPED_DIGITS):
        return typed
    if typed.adjusted() in PLAIN_POWERS:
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
    if top in PLAIN_POWERS or place <= 3 < top < MOST_DIGITS:
        place = min(place, 0)
    typed = min(last_digit(rounded(value, MOST_DIGITS)) for value in floats)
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
        last = min(last_digit(result), result.adjusted() + 1 - DIGITS) if place is None else place
        return bool(2 * abs(found - result) < Decimal(1).scaleb(last))

    tried = range(DIGITS, most + 1)
    return next((digits for digits in tried if all(map(agrees, redo(digits), results))), None)


def dot(left: Iterable[Shown], right: Iterable[Shown]) -> Shown:
    return sum(a * b for a, b in zip(left, right, strict=True))


def last_digit(number: Decimal) -> int:
    """Its power of ten."""
    return int(number.as_tuple().exponent)
