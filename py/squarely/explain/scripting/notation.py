"""A plan's columns as code that reads the data frame `d`."""

from collections.abc import Iterator, Mapping

from squarely.explain.equations.code import Code
from squarely.explain.exports import as_text
from squarely.explain.scripting.conditioning import Conditioning
from squarely.explain.scripting.plan import ScriptData
from squarely.model.design import Design, Monomial
from squarely.model.expression import (
    Binary,
    Call,
    Level,
    Name,
    Negative,
    Node,
    Number,
    Sum,
    Unknown,
    product_of,
)
from squarely.model.notation import ATOM, Phrase


class ScriptNotation(Code):
    """Mixed in before a language. `field` says how that language picks a column of `d`."""

    times = " * "

    def __init__(
        self, data: ScriptData, design: Design, conditioning: Conditioning | None = None
    ) -> None:
        super().__init__(())
        self._data = data
        self._design = design
        self._rescalings = conditioning.rescalings if conditioning else {}

    def field(self, name: str) -> str:
        return f'd["{name}"]'

    def name(self, name: str) -> str:
        return self.field(self._data.numbers[name].name)

    def phrase(self, node: Node) -> Phrase:
        if isinstance(node, _Verbatim | Unknown):
            return node.name, ATOM
        return super().phrase(node)

    def across(self) -> str | None:
        """The one number that the fit can be drawn against."""
        first, *others = self._design.formula.predictors or [None]
        return None if others or self._design.categories else first

    def strings(self, texts: list[str]) -> str:
        return ", ".join(map(self.literal, texts))

    def limits(self, level: float) -> str:
        return self.strings([f"confidence_{100 * level:g}_{end}" for end in ("low", "high")])

    def rescaled(self) -> list[tuple[str, str]]:
        """The name and the code of each rescaled quantity."""
        return [
            (
                f"z{k + 1}",
                f"({self.write(r.node)} {'-+'[r.centre < 0]} {abs(r.centre)!r}) / {r.scale!r}",
            )
            for k, r in self._rescalings.items()
        ]

    def column(self, amounts: Mapping[Monomial, float]) -> str:
        parts: list[Node] = []
        for term, amount in amounts.items():
            factors = [*self._factors(term)]
            if abs(amount) != 1 or not factors:
                factors.insert(0, Number(abs(amount)))
            part = product_of(factors)
            parts.append(Negative(part) if amount < 0 else part)
        # As numbers, since truth values cannot be negated and add up to no more than true.
        return self.write(parts[0] if [*amounts.values()] == [1] else Sum((Number(0.0), *parts)))

    def _factors(self, term: Monomial) -> Iterator[Node]:
        for quantity, power in term.powers:
            rescaling, degree = self._rescalings.get(quantity), _Verbatim(str(power))
            base = _Verbatim(f"z{quantity + 1}") if rescaling else self._design.quantities[quantity]
            if power == 1:
                yield base
            elif rescaling and rescaling.chebyshev:
                yield Call("cos", (Binary("*", degree, Call("acos", (base,))),))
            else:
                yield Binary("^", base, degree)
        yield from (_Verbatim(self.test(node)) for node in self._design.indicators(term))

    def indicator(self, node: Level) -> str:
        if node.key in self._data.numbers:
            return f"({self.name(node.key)} == 1)"
        place = [category.column for category in self._design.categories].index(node.column)
        field = self.field(self._data.categories[place].name)
        return f"({field} == {self.literal(as_text(node.level))})"


class _Verbatim(Name):
    """Code of our own, as opposed to the name of one of the user's columns."""
