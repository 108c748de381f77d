"""An expression tree written back as text, with only the brackets that it needs."""

import math

from squarely.model.expression import (
    Binary,
    Call,
    Condition,
    Constant,
    Level,
    Name,
    Negative,
    Node,
    Number,
    Scaled,
    Sum,
    Text,
    Unknown,
    names_in,
    substituted,
)
from squarely.model.headers import name_and_unit
from squarely.model.tokens import quote, quote_name

OR, AND, COMPARISON, SUM, PRODUCT, POWER, ATOM = range(7)

# A piece of text, and how tightly it holds together.
Phrase = tuple[str, int]


class Notation:
    """The notation of labels. Other languages override the parts in which they differ."""

    minus = "-"
    times = " * "
    # Whether a column goes by the short name that was typed for it.
    abbreviates = False

    def write(self, node: Node, tightness: int = OR) -> str:
        text, holds = self.phrase(node)
        return text if holds >= tightness else self.bracket(text)

    def phrase(self, node: Node) -> Phrase:
        match node:
            case Constant():
                return self.constant(node)
            case Number(value) if value < 0:
                return self.phrase(Negative(Number(-value)))
            case Number(value):
                return self.number(value)
            case Name(name):
                return self.name((self.abbreviates and node.short) or name), ATOM
            case Unknown(name, by):
                return self.name(name) + (f"[{self.name(by)}]" if by else ""), ATOM
            case Negative(operand):
                return self.negative(operand), SUM
            case Sum((first, *others)):
                return " ".join([self.write(first, SUM), *map(self._signed, others)]), SUM
            case Binary("*", left, right):
                return self.product(left, right)
            case Binary("/", left, right):
                return self.quotient(left, right)
            case Binary(_, left, right):
                return self.power(left, right)
            case Call(function, (argument,)):
                return self.call(function, argument)
            case Call("log", (argument, base)):
                return self.logarithm(argument, base)
            case Call(function, arguments):
                return f"{function}({', '.join(map(self.write, arguments))})", ATOM
            case Scaled():
                return self.scaled(node)
            case Condition() | Level():
                return self.condition(node)
            case Text(text):
                return quote(text, '"'), ATOM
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

    def logarithm(self, argument: Node, base: Node) -> Phrase:
        return f"log({self.write(argument)}, {self.write(base)})", ATOM

    def constant(self, node: Constant) -> Phrase:
        return node.typed, ATOM

    def scaled(self, node: Scaled) -> Phrase:
        options = ", center = FALSE" * (not node.centres) + ", scale = FALSE" * (not node.divides)
        return f"scale({self.write(node.operand)}{options})", ATOM

    def condition(self, node: Condition | Level) -> Phrase:
        match node:
            case Level(column, level):
                return self.condition(Condition("==", (Name(column), Text(level))))
            case Condition("!", (Level(column, level),)):
                return self.condition(Condition("!=", (Name(column), Text(level))))
            case Condition("!", (operand,)):
                return "!" + self.write(operand, ATOM), COMPARISON
        holds = {"|": OR, "&": AND}.get(node.operator, COMPARISON)
        return f" {node.operator} ".join(self.write(o, holds + 1) for o in node.operands), holds


class _LabelNotation(Notation):
    abbreviates = True


class _FormulaNotation(_LabelNotation):
    def name(self, name: str) -> str:
        return quote_name(name)

    def phrase(self, node: Node) -> Phrase:
        """-x/tau is read as (-x)/tau, and goes back as it came."""
        if isinstance(node, Binary) and node.operator in "*/":
            left, holds = self.phrase(node.left)
            leads = holds == SUM and not isinstance(node.left, Sum)
            left = left if leads or holds >= PRODUCT else self.bracket(left)
            joint = self.times if node.operator == "*" else "/"
            return left + joint + self.write(node.right, POWER), SUM if leads else PRODUCT
        return super().phrase(node)


class _ResponseNotation(Notation):
    """A column by its header, but T^2 and not T (s)^2."""

    def phrase(self, node: Node) -> Phrase:
        return Notation().phrase(node if isinstance(node, Name) else without_units(node))


def without_units(node: Node) -> Node:
    """Columns that differ only in their units keep them."""
    names = {header: name_and_unit(header)[0] for header in names_in(node)}
    short = list(names.values())
    kept = {Name(h): Name(name if short.count(name) == 1 else h) for h, name in names.items()}
    return substituted(node, dict(kept.items()))


LABEL = _LabelNotation()
WITH_UNITS = _ResponseNotation()
FORMULA = _FormulaNotation()
