"""An expression tree as mathematics, with bars for its quotients and raised powers."""

from functools import partial
from typing import Literal

from squarely.explain.equations.text import PlainText
from squarely.explain.walkthrough.compute.rounding import rounded
from squarely.explain.walkthrough.typeset.document import Math, MathLayout, MathToken
from squarely.explain.walkthrough.typeset.numerals import numeral
from squarely.explain.walkthrough.typeset.tex import group, label, operator, shortened
from squarely.model.expression import Binary, Call, Name, Negative, Node, Number, Sum, Unknown
from squarely.model.notation import ATOM, POWER, PRODUCT, SUM

_TEXT = PlainText()


def expression(node: Node, tightness: int = SUM, *, flat: bool = False) -> tuple[Math, ...]:
    """The terms of a sum stay apart, so that a line can break between them.

    What is `flat` has a slash for a bar, as brackets do not stretch and fractions would shrink.
    """
    parts, holds = _phrase(node, flat)
    return parts if holds >= tightness else (_bracketed(*_phrase(node, True)[0]),)


def _phrase(node: Node, flat: bool) -> tuple[tuple[Math, ...], int]:
    level, within = partial(expression, flat=flat), partial(expression, flat=True)
    match node:
        case Sum((first, *others)):
            parts = level(first)
            for term in others:
                sign, size = ("−", term.operand) if isinstance(term, Negative) else ("+", term)
                parts += (operator(sign), *level(size, PRODUCT))
            return parts, SUM
        case Negative(operand):
            return (group(operator("−"), *level(operand, PRODUCT)),), SUM
        case Number(value) if value < 0:
            return _phrase(Negative(Number(-value)), flat)
        case Number(value) if not _TEXT.write(node).isalpha():
            number = numeral(rounded(value, 7))
            return (number,), ATOM if isinstance(number, MathToken) else PRODUCT
        case Binary("*", left, right):
            return (group(*level(left, PRODUCT), operator("·"), *level(right, PRODUCT)),), PRODUCT
        case Binary("/", left, right) if flat:
            holds = SUM if isinstance(left, Negative) else PRODUCT
            return (group(*level(left, holds), operator("/"), *level(right, POWER)),), holds
        case Binary("/", left, right):
            return (_layout("mfrac", within(left), within(right)),), POWER
        case Binary(_, left, right):
            return (_layout("msup", within(left, ATOM), within(right)),), POWER
        case Call("sqrt", (argument,)):
            return (_layout("msqrt", within(argument)),), POWER
        case Call(function, (argument,)):
            return (group(MathToken("mtext", function), _bracketed(*within(argument))),), ATOM
        case Name(name) | Unknown(name, None):
            symbol = label(name)
            return (symbol,), ATOM if isinstance(symbol, MathToken) else POWER
    text, holds = _TEXT.phrase(node)
    return (MathToken("mtext", shortened(text, 60), "name"),), holds


def _bracketed(*parts: Math) -> Math:
    return group(operator("("), *parts, operator(")"))


def _layout(tag: Literal["mfrac", "msup", "msqrt"], *parts: tuple[Math, ...]) -> Math:
    return MathLayout(tag, tuple(group(*part) for part in parts))
