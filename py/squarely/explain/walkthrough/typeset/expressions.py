"""An expression tree as mathematics, with bars for its quotients and raised powers."""

from typing import Literal

from squarely.explain.equations.text import PlainText
from squarely.explain.walkthrough.compute.rounding import rounded
from squarely.explain.walkthrough.typeset.document import Math, MathLayout, MathToken
from squarely.explain.walkthrough.typeset.numerals import numeral
from squarely.explain.walkthrough.typeset.tex import group, label, operator, shortened
from squarely.model.expression import Binary, Call, Name, Negative, Node, Number, Sum, Unknown
from squarely.model.notation import ATOM, POWER, PRODUCT, SUM

_TEXT = PlainText()


def expression(node: Node, tightness: int = SUM) -> tuple[Math, ...]:
    """The terms of a sum stay apart, so that a line can break between them."""
    parts, holds = _phrase(node)
    return parts if holds >= tightness else (_bracketed(*parts),)


def _phrase(node: Node) -> tuple[tuple[Math, ...], int]:
    match node:
        case Sum((first, *others)):
            return (*expression(first), *(part for term in others for part in _signed(term))), SUM
        case Negative(operand):
            return (group(operator("−"), *expression(operand, PRODUCT)),), SUM
        case Number(value) if value < 0:
            return _phrase(Negative(Number(-value)))
        case Number(value) if not _TEXT.write(node).isalpha():
            number = numeral(rounded(value, 7))
            return (number,), ATOM if isinstance(number, MathToken) else PRODUCT
        case Binary("*", left, right):
            factors = *expression(left, PRODUCT), operator("·"), *expression(right, PRODUCT)
            return (group(*factors),), PRODUCT
        case Binary("/", left, right):
            return (_layout("mfrac", expression(left), expression(right)),), POWER
        case Binary(_, left, right):
            return (_layout("msup", expression(left, ATOM), expression(right)),), POWER
        case Call("sqrt", (argument,)):
            return (_layout("msqrt", expression(argument)),), POWER
        case Call(function, (argument,)):
            return (group(MathToken("mtext", function), _bracketed(*expression(argument))),), ATOM
        case Name(name) | Unknown(name, None):
            symbol = label(name)
            return (symbol,), ATOM if isinstance(symbol, MathToken) else POWER
    text, holds = _TEXT.phrase(node)
    return (MathToken("mtext", shortened(text, 60), "name"),), holds


def _signed(term: Node) -> tuple[Math, ...]:
    if isinstance(term, Negative):
        return operator("−"), *expression(term.operand, PRODUCT)
    return operator("+"), *expression(term, PRODUCT)


def _bracketed(*parts: Math) -> Math:
    return group(operator("("), *parts, operator(")"))


def _layout(tag: Literal["mfrac", "msup", "msqrt"], *parts: tuple[Math, ...]) -> Math:
    return MathLayout(tag, tuple(group(*part) for part in parts))
