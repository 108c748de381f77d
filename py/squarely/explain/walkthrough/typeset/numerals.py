"""Single numbers, typeset: decimals, powers of ten and fractions."""

import math
from decimal import Decimal
from fractions import Fraction

from squarely.explain.walkthrough.compute.rounding import PLAIN_POWERS, Shown, last_digit, rounded
from squarely.explain.walkthrough.typeset.document import Math, MathLayout, MathToken
from squarely.explain.walkthrough.typeset.tex import group, operator, raised


def numeral(number: Shown) -> Math:
    """A rounded or exact number, typeset. A float is rounded first."""
    if isinstance(number, float):
        return numeral(rounded(number)) if math.isfinite(number) else MathToken("mn", "∞")
    sign, size = "−" if number < 0 else "", abs(number)
    if not isinstance(size, Decimal):
        return MathToken("mn", f"{sign}{size}")
    if not size or size.adjusted() in PLAIN_POWERS or (size > 1 and last_digit(size) <= 0):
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
