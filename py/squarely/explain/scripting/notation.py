"""A recipe's columns as code that reads the data frame `d`."""

from functools import reduce

from squarely.explain.equation_languages import Code
from squarely.explain.exports import as_text
from squarely.explain.scripting.recipe import Recipe
from squarely.model.design import Design, Monomial
from squarely.model.expression import Binary, Name, Node, Number
from squarely.model.notation import ATOM, Phrase


class ScriptNotation(Code):
    """Mixed in before a language. `field` says how that language picks a column of `d`."""

    times = " * "

    def __init__(self, recipe: Recipe, design: Design) -> None:
        super().__init__(())
        self._recipe = recipe
        self._design = design

    def field(self, name: str) -> str:
        return f'd["{name}"]'

    def name(self, name: str) -> str:
        return self.field(self._recipe.numbers[name].name)

    def phrase(self, node: Node) -> Phrase:
        return (node.name, ATOM) if isinstance(node, _Verbatim) else super().phrase(node)

    def strings(self, texts: list[str]) -> str:
        return ", ".join(map(self.literal, texts))

    def rescaled(self) -> list[tuple[str, str]]:
        """The name and the code of each rescaled quantity."""
        return [
            (
                f"z{k}",
                f"({self.write(r.node)} {'-+'[r.centre < 0]} {abs(r.centre)!r}) / {r.scale!r}",
            )
            for k, r in enumerate(self._recipe.rescalings, 1)
        ]

    def column(self, term: Monomial) -> str:
        rescaled = {r.quantity: f"z{k}" for k, r in enumerate(self._recipe.rescalings, 1)}
        factors: list[Node] = []
        for quantity, power in term.powers:
            base = self._design.quantities[quantity]
            base = _Verbatim(rescaled[quantity]) if quantity in rescaled else base
            factors.append(Binary("^", base, _Verbatim(str(power))) if power > 1 else base)
        for category, level in term.levels:
            text = self.literal(as_text(self._design.categories[category].levels[level]))
            field = self.field(self._recipe.categories[category].name)
            factors.append(_Verbatim(f"({field} == {text})"))
        first, *others = factors or [Number(1.0)]
        return self.write(reduce(lambda left, right: Binary("*", left, right), others, first))


class _Verbatim(Name):
    """Code of our own, as opposed to the name of one of the user's columns."""
