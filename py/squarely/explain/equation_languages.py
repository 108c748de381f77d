"""How each language writes an equation. Users' names and levels always stay names and text."""

import json
import keyword
import math
import re
import unicodedata
from collections.abc import Sequence
from typing import ClassVar

from squarely.explain.equation_forms import Chebyshev, Indicator
from squarely.model.expression import FUNCTIONS, Binary, Call, Name, Node, Number
from squarely.model.notation import ATOM, POWER, PRODUCT, Notation, Phrase
from squarely.model.tokens import quote

_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Text(Notation):
    minus, times = "−", "·"

    def phrase(self, node: Node) -> Phrase:
        match node:
            case Indicator(_, category, level):
                return f"[{self.name(category.column)} = {self.words(level)}]", ATOM
            case Chebyshev(degree, variable):
                return f"T{self.lowered(degree)}({self.write(variable)})", ATOM
        return super().phrase(node)

    def subject(self, response: Node) -> str:
        return "ŷ" if response == Name("y") else self.write(response)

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
        brief = (
            len(base.name) == 1 if isinstance(base, Name) else not isinstance(base, Call | Number)
        )
        if isinstance(left, Number) and brief and self.phrase(left)[1] == ATOM:
            return self.write(left) + self.write(right, POWER), PRODUCT
        return super().product(left, right)

    def power(self, base: Node, exponent: Node) -> Phrase:
        if isinstance(exponent, Number) and exponent.value.is_integer() and exponent.value < 1e3:
            return self.write(base, ATOM) + str(int(exponent.value)).translate(_RAISED), POWER
        return super().power(base, exponent)


class Latex(Text):
    minus, times = "-", r" \cdot "
    _escapes: ClassVar = str.maketrans(
        {mark: "\\" + mark for mark in "#$%&_{}"}
        | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    )

    def subject(self, response: Node) -> str:
        return rf"\widehat{{{self.write(response)}}}"

    def name(self, name: str) -> str:
        if name == "π":
            return r"{\pi}"
        return name if re.fullmatch("[A-Za-z]", name) else self.words(name)

    def words(self, text: str) -> str:
        return rf"\text{{{' '.join(text.split()).translate(self._escapes)}}}"

    def lowered(self, number: int) -> str:
        return f"_{{{number}}}"

    def bracket(self, text: str) -> str:
        return rf"\left({text}\right)"

    def scientific(self, digits: str, exponent: int) -> str:
        return rf"{digits} \times 10^{{{exponent}}}"

    def quotient(self, left: Node, right: Node) -> Phrase:
        return rf"\frac{{{self.write(left)}}}{{{self.write(right)}}}", PRODUCT

    def power(self, base: Node, exponent: Node) -> Phrase:
        return f"{self.write(base, ATOM)}^{{{self.write(exponent)}}}", POWER

    def call(self, function: str, argument: Node) -> Phrase:
        if function == "sqrt":
            return rf"\sqrt{{{self.write(argument)}}}", ATOM
        return rf"\operatorname{{{function}}}{self.bracket(self.write(argument))}", ATOM


class Code(Notation):
    """`renamed` holds the columns whose names the language would not accept."""

    times = "*"
    prefix = ""
    digits = 17
    spellings: ClassVar[dict[str, str]] = {}

    def __init__(self, columns: Sequence[str]) -> None:
        self.renamed: dict[str, str] = {}
        taken = {column.casefold() for column in columns if self.accepts(column)}
        for column in columns:
            if not self.accepts(column):
                plain = unicodedata.normalize("NFKD", column).encode("ascii", "ignore").decode()
                name = "_".join(re.findall("[A-Za-z0-9]+", plain)) or "column"
                name = f"_{name}" if name[0].isdigit() else name
                while not self.accepts(name) or name.casefold() in taken:
                    name += "_"
                taken.add(name.casefold())
                self.renamed[column] = name

    def accepts(self, name: str) -> bool:
        return True

    def name(self, name: str) -> str:
        return self.renamed.get(name, name)

    def phrase(self, node: Node) -> Phrase:
        return (self.indicator(node), ATOM) if isinstance(node, Indicator) else super().phrase(node)

    def indicator(self, node: Indicator) -> str:
        level = node.level if node.category.numeric else self.literal(node.level)
        return f"({self.name(node.category.column)} == {level})"

    def literal(self, text: str) -> str:
        return json.dumps(text, ensure_ascii=False)

    def number(self, value: float) -> Phrase:
        # Always with a point: arithmetic on whole numbers would overflow or truncate.
        return repr(value), ATOM

    def call(self, function: str, argument: Node) -> Phrase:
        return self.spellings.get(function, function + "({})").format(self.write(argument)), ATOM


class Python(Code):
    spellings: ClassVar = {name: f"np.{ufunc.__name__}({{}})" for name, ufunc in FUNCTIONS.items()}

    def accepts(self, name: str) -> bool:
        return name.isidentifier() and not keyword.iskeyword(name) and name != "np"

    def power(self, base: Node, exponent: Node) -> Phrase:
        return f"{self.write(base, ATOM)}**{self.write(exponent, ATOM)}", POWER


class R(Code):
    _reserved = (
        r"if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN|NA(_\w+_)?"
    )

    def name(self, name: str) -> str:
        bare = re.fullmatch(r"[A-Za-z][A-Za-z0-9._]*", name) and not re.fullmatch(
            self._reserved, name
        )
        return name if bare else quote(name, "`")

    def number(self, value: float) -> Phrase:
        return repr(value).removesuffix(".0"), ATOM


class C(Code):
    spellings: ClassVar = {"abs": "fabs({})"}
    _reserved = (
        "auto|bool|break|case|char|const|continue|default|do|double|else|enum|extern|false|float|"
        "for|goto|if|inline|int|long|register|restrict|return|short|signed|sizeof|static|struct|"
        "switch|true|typedef|union|unsigned|void|volatile|while|pow|fabs|strcmp|"
    ) + "|".join(FUNCTIONS)

    def accepts(self, name: str) -> bool:
        return name.isascii() and name.isidentifier() and not re.fullmatch(self._reserved, name)

    def indicator(self, node: Indicator) -> str:
        if node.category.numeric:
            return super().indicator(node)
        plain = (
            chr(b) if 32 <= b < 127 and b not in b'"\\?' else f"\\{b:03o}"
            for b in node.level.encode(errors="replace")
        )
        return f'(strcmp({self.name(node.category.column)}, "{"".join(plain)}") == 0)'

    def power(self, base: Node, exponent: Node) -> Phrase:
        return f"pow({self.write(base)}, {self.write(exponent)})", ATOM


class Excel(Code):
    prefix = "="
    # Excel drops any further digits of a typed number.
    digits = 15
    spellings: ClassVar = {name: f"{name.upper()}({{}})" for name in FUNCTIONS} | {
        "log": "LN({})",
        "log2": "LOG({}, 2)",
        "log1p": "LN(1 + ({}))",
    }
    # Such a name would silently mean a cell, a row or a column.
    _reserved = r"[A-Z]{1,3}[0-9]+|R[0-9]*(C[0-9]*)?|C[0-9]*|TRUE|FALSE"

    def accepts(self, name: str) -> bool:
        return name.isidentifier() and not re.fullmatch(self._reserved, name, re.IGNORECASE)

    def number(self, value: float) -> Phrase:
        return f"{value:.{self.digits}G}", ATOM

    def indicator(self, node: Indicator) -> str:
        column = self.name(node.category.column)
        if node.category.numeric:
            return f"({column}={node.level})"
        level = '"' + node.level.replace('"', '""') + '"'
        # Its = ignores letter case.
        alike = sum(other.casefold() == node.level.casefold() for other in node.category.levels)
        return f"EXACT({column}, {level})" if alike > 1 else f"({column}={level})"

    def negative(self, operand: Node) -> str:
        """Excel reads -x^2 as (-x)^2."""
        first = operand
        while isinstance(first, Binary) and first.operator != "^":
            first = first.left
        return "-" + self.write(operand, ATOM if isinstance(first, Binary) else PRODUCT)


DISPLAYS: dict[str, Text] = {"text": Text(), "latex": Latex()}
CODES: dict[str, type[Code]] = {"python": Python, "r": R, "c": C, "excel": Excel}
