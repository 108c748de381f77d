"""An expression tree written back as text, with only the brackets that it needs."""

import math

from squarely.model.expression import Binary, Call, Name, Negative, Node, Number, Sum
from squarely.model.tokens import quote_name

SUM, PRODUCT, POWER, ATOM = range(4)

# A piece of text, and how tightly it holds together.
Phrase = tuple[str, int]


class Notation:
    """The notation of labels. Other languages override the parts in which they differ."""

    minus = "-"
    times = " * "

    def write(self, node: Node, tightness: int = SUM) -> str:
        text, holds = self.phrase(node)
        return text if holds >= tightness else self.bracket(text)

    def phrase(self, node: Node) -> Phrase:
        match node:
            case Number(value) if value < 0:
                return self.phrase(Negative(Number(-value)))
            case Number(value):
                return self.number(value)
            case Name(name):
                return self.name(name), ATOM
            case Negative(operand):
                return self.negative(operand), SUM
            case Sum((first, *others)):
                return " ".join([self.write(first), *map(self._signed, others)]), SUM
            case Binary("*", left, right):
                return self.product(left, right)
            case Binary("/", left, right):
                return self.quotient(left, right)
            case Binary(_, left, right):
                return self.power(left, right)
            case Call(function, (argument,)):
                return self.call(function, argument)
        raise TypeError(f"{node} cannot be written")

    def _signed(self, node: Node) -> str:
        if isinstance(node, Negative):
            return f"{self.minus} {self.write(node.operand, PRODUCT)}"
        return f"+ {self.write(node, PRODUCT)}"

    def bracket(self, text: str) -> str:
        return f"({text})"

    def number(self, value: float) -> Phrase:
        return "pi" if value == math.pi else repr(value).removesuffix(".0"), ATOM

    def name(self, name: str) -> str:
        return name

    def negative(self, operand: Node) -> str:
        return self.minus + self.write(operand, PRODUCT)

    def product(self, left: Node, right: Node) -> Phrase:
        return self.write(left, PRODUCT) + self.times + self.write(right, POWER), PRODUCT

    def quotient(self, left: Node, right: Node) -> Phrase:
        return f"{self.write(left, PRODUCT)}/{self.write(right, POWER)}", PRODUCT

    def power(self, base: Node, exponent: Node) -> Phrase:
        return f"{self.write(base, ATOM)}^{self.write(exponent, ATOM)}", POWER

    def call(self, function: str, argument: Node) -> Phrase:
        return f"{function}({self.write(argument)})", ATOM


class _FormulaNotation(Notation):
    def name(self, name: str) -> str:
        return quote_name(name)


LABEL = Notation()
FORMULA = _FormulaNotation()
