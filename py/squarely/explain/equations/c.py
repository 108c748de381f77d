"""An equation as C."""

import re
from collections.abc import Sequence
from typing import ClassVar

from squarely.explain.equations.code import Code
from squarely.explain.equations.columns import (
    Content,
)
from squarely.explain.equations.forms import Form
from squarely.model.design import Category
from squarely.model.expression import (
    FUNCTIONS,
    Level,
    Node,
)
from squarely.model.notation import ATOM, Phrase


class C(Code):
    spellings: ClassVar = {"abs": "fabs({})"}
    operators: ClassVar = {"&": "&&", "|": "||"}
    _reserved = (
        "auto|bool|break|case|char|const|continue|default|do|double|else|enum|extern|false|float|"
        "for|goto|if|inline|int|long|register|restrict|return|short|signed|sizeof|static|struct|"
        "switch|true|typedef|union|unsigned|void|volatile|while|pow|fabs|strcmp|NULL|NAN|INFINITY|"
    ) + "|".join(FUNCTIONS)

    def accepts(self, name: str) -> bool:
        return name.isascii() and name.isidentifier() and not re.fullmatch(self._reserved, name)

    def program(self, form: Form, coefficients: Sequence[float], result: Content | None) -> str:
        counted = (name for name in self.columns if name in self._times)
        legend = [f"{self.name(name)} is in {self.contents[name].count}" for name in counted]
        legend += [f"the result is in {result.count}"] if result else []
        code = super().program(form, coefficients, result)
        return f"{code} /* {'; '.join(legend)} */" if legend else code

    def confused(self, category: Category) -> list[str]:
        return []

    def misread(self, content: Content) -> str:
        return ""

    def indicator(self, node: Level) -> str:
        column = node.column
        if self.categories[column].numeric or column in self._counted:
            return super().indicator(node)
        plain = (
            chr(b) if 32 <= b < 127 and b not in b'"\\?' else f"\\{b:03o}"
            for b in node.level.encode(errors="replace")
        )
        return f'(strcmp({self.name(column)}, "{"".join(plain)}") == 0)'

    def power(self, base: Node, exponent: Node) -> Phrase:
        return f"pow({self.write(base)}, {self.write(exponent)})", ATOM
