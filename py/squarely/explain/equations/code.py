"""An equation as code, to run on the user's columns as that language reads them.

Users' names and levels always stay names and text.
"""

import json
import math
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from squarely.errors import InputError
from squarely.explain.equations.cells import Written
from squarely.explain.equations.columns import (
    NUMERAL,
    Content,
    alike_as_numbers,
    as_written,
    category_content,
)
from squarely.explain.equations.forms import Form
from squarely.model.design import Category
from squarely.model.expression import (
    Binary,
    Call,
    Condition,
    Constant,
    Level,
    Node,
    Number,
    Scaled,
    is_condition,
)
from squarely.model.notation import ATOM, PRODUCT, Notation, Phrase
from squarely.notes import listed


class Code(Notation):
    """`renamed` holds the columns whose names the language would not accept."""

    times = "*"
    digits = 17
    title = ""
    deepest = math.inf  # brackets within brackets
    gaps: frozenset[str] = frozenset()  # cells that the language's reader takes as missing
    spellings: ClassVar[dict[str, str]] = {}
    operators: ClassVar[dict[str, str]] = {}
    negation = "(!{})"

    def __init__(
        self,
        columns: Sequence[str],
        categories: Sequence[Category] = (),
        numbers: Mapping[str, Content] | None = None,
        written: Mapping[str, Written] | None = None,
    ) -> None:
        self.columns, self.categories = columns, {c.column: c for c in categories}
        self.contents = {name: c for name, c in (numbers or {}).items() if name in columns}
        self._counted = set(self.contents)
        self._times = {name: content for name, content in self.contents.items() if content.is_time}
        for category in categories:
            counted = self.contents.get(category.column)
            self.contents[category.column] = category_content(category, self.gaps, counted)
        for name, cells in (written or {}).items():
            self.contents[name] = as_written(self.contents[name], cells)
        self.renamed: dict[str, str] = {}
        kept = {self.identity(name): name for name in reversed(columns) if self.accepts(name)}
        taken = {name.casefold() for name in kept}
        for column in columns:
            if kept.get(self.identity(column)) != column:
                plain = unicodedata.normalize("NFKD", column).encode("ascii", "ignore").decode()
                name = "_".join(re.findall("[A-Za-z0-9]+", plain))[:200] or "column"
                if self.accepts(spelled := unicodedata.normalize("NFKC", column)):
                    name = spelled
                name = f"_{name}" if name[0].isdigit() else name
                while not self.accepts(name) or name.casefold() in taken:
                    name += "_"
                taken.add(name.casefold())
                self.renamed[column] = name

    def accepts(self, name: str) -> bool:
        return True

    def identity(self, name: str) -> str:
        return name

    def program(self, form: Form, coefficients: Sequence[float], result: Content | None) -> str:
        """The whole equation. `result` is set if the response is a date or a duration."""
        return self.within_depth(self.write(form.tree(coefficients)))

    def within_depth(self, code: str) -> str:
        depth = 0
        for mark in re.findall(r'"(?:\\.|[^"\\])*"|[()]', code):
            depth += (mark == "(") - (mark == ")")
            if depth > self.deepest:
                raise InputError(
                    f"This equation nests more brackets than {self.title} allows. "
                    "Lower the degree, or export it for Python."
                )
        return code

    def remarks(self) -> Iterator[str]:
        yield from (f"{new} stands for {old}." for old, new in self.renamed.items())

    def dates(self) -> Iterator[tuple[str, str]]:
        """Each column of dates, with a text that the code can read."""
        for name, content in self.contents.items():
            if content.kind == "date":
                yield name, next(iter(content.cells)) if content.date_format else "2030-12-31"

    def cautions(self) -> Iterator[str]:
        """Where the tool's usual reading of the file loses what the equation needs."""
        for category in self.categories.values():
            if lost := self.confused(category):
                yield (
                    f"Read {category.column} as text: otherwise {self.title} cannot tell "
                    f"{listed(lost)} apart."
                )
        for name, content in self.contents.items():
            if cell := self.misread(content):
                yield (
                    f'{self.title} may read "{cell}" in {name} otherwise than the fit did. '
                    f"Give it {content.meaning(cell)} in such a cell."
                )

    def misread(self, content: Content) -> str:
        return content.misread

    def confused(self, category: Category) -> list[str]:
        missing = [level for level in category.levels if level in self.gaps]
        present = [level for level in category.levels if level not in self.gaps]
        numbers = alike_as_numbers(present) if all(map(NUMERAL.fullmatch, present)) else []
        return numbers + missing * (len(missing) > 1)

    def name(self, name: str) -> str:
        return self.renamed.get(name, name)

    def condition(self, node: Condition | Level) -> Phrase:
        """As a number, since not every language adds, negates and compares truth values as such."""
        return self.product(Number(1.0), node)

    def product(self, left: Node, right: Node) -> Phrase:
        if is_condition(right):
            return self.write(left, PRODUCT) + self.times + self.test(right), PRODUCT
        return super().product(left, right)

    def test(self, node: Node) -> str:
        """As a truth value, which needs no more brackets."""
        match node:
            case Level():
                return self.indicator(node)
            case Condition("!", (operand,)):
                return self.negation.format(self.test(operand))
            case Condition("&" | "|" as operator, operands):
                return self.connected(operator, [self.test(operand) for operand in operands])
            case Condition(operator, (left, right)):
                sides = self.compared(left, right), self.compared(right, left)
                return self.bracket(f" {self.operators.get(operator, operator)} ".join(sides))
        return self.test(Condition("!=", (node, Number(0.0))))

    def connected(self, operator: str, tests: list[str]) -> str:
        return self.bracket(f" {self.operators.get(operator, operator)} ".join(tests))

    def compared(self, node: Node, other: Node) -> str:
        return self.write(node)

    def constant(self, node: Constant) -> Phrase:
        return self.phrase(Number(node.value))

    def scaled(self, node: Scaled) -> Phrase:
        return self.phrase(node.expanded)

    def logarithm(self, argument: Node, base: Node) -> Phrase:
        if base in (Number(2), Number(10)):
            return self.call("log2" if base == Number(2) else "log10", argument)
        return self.phrase(Binary("/", Call("log", (argument,)), Call("log", (base,))))

    def indicator(self, node: Level) -> str:
        return f"({self.name(node.column)} == {self.key(node)})"

    def key(self, node: Level) -> str:
        if self.categories[node.column].numeric:
            return node.level
        key = self.contents[node.column].keys.get(node.level, "")
        return self.literal(key) if isinstance(key, str) else repr(key).removesuffix(".0")

    def literal(self, text: str) -> str:
        return json.dumps(text, ensure_ascii=False)

    def number(self, value: float) -> Phrase:
        # Always with a point: arithmetic on whole numbers would overflow or truncate.
        return repr(value), ATOM

    def call(self, function: str, argument: Node) -> Phrase:
        return self.spellings.get(function, function + "({})").format(self.write(argument)), ATOM
