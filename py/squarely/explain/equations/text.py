"""An equation as plain text, for people to read."""

import math
import re

from squarely.explain.equations.forms import Chebyshev, Indicator
from squarely.model.expression import Binary, Call, Name, Node, Number
from squarely.model.notation import ATOM, POWER, PRODUCT, Notation, Phrase

_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
# A name such as µg/L or m² needs brackets before it takes a power.
_ARITHMETIC = re.compile("[-+*/^<>=≤≥±²³¹⁰⁴-⁹]")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class PlainText(Notation):
    """`renamed` holds the names that had to be replaced, as they are met."""

    minus, times = "−", "·"

    def __init__(self) -> None:
        self.renamed: dict[str, str] = {}

    def phrase(self, node: Node) -> Phrase:
        match node:
            case Indicator(_, category, level):
                return f"[{self.name(category.column)} = {self.level(level)}]", ATOM
            case Name(name) if _ARITHMETIC.search(name):
                return self.name(name), POWER
            case Chebyshev(degree, variable):
                return f"T{self.lowered(degree)}({self.write(variable)})", ATOM
        return super().phrase(node)

    def subject(self, response: Node) -> str:
        return "ŷ" if response == Name("y") else self.write(response)

    def statement(self, equation: str, clauses: list[str]) -> str:
        if not clauses:
            return equation
        return equation + self.words(", where ") + self.words(" and ").join(clauses)

    def level(self, level: str) -> str:
        return level

    def words(self, text: str) -> str:
        return text

    def lowered(self, number: int) -> str:
        return str(number).translate(_LOWERED)

    def number(self, value: float) -> Phrase:
        if value == math.pi:
            return self.name("π"), ATOM
        digits, _, exponent = repr(value).removesuffix(".0").partition("e")
        if not exponent:
            return digits, ATOM
        return self.scientific(digits, int(exponent)), PRODUCT

    def scientific(self, digits: str, exponent: int) -> str:
        return f"{digits}×10{str(exponent).translate(_RAISED)}"

    def product(self, left: Node, right: Node) -> Phrase:
        if left == Number(1):
            return self.phrase(right)
        base = right.left if isinstance(right, Binary) and right.operator == "^" else right
        if isinstance(base, Name):
            brief = len(base.name) == 1 and base.name.isalpha()
        else:
            brief = not isinstance(base, Call | Number)
        if isinstance(left, Number) and brief and self.phrase(left)[1] == ATOM:
            return self.write(left) + self.write(right, POWER), PRODUCT
        return super().product(left, right)

    def power(self, base: Node, exponent: Node) -> Phrase:
        if isinstance(exponent, Number) and exponent.value.is_integer() and exponent.value < 1e3:
            return self.write(base, ATOM) + str(int(exponent.value)).translate(_RAISED), POWER
        return super().power(base, exponent)
