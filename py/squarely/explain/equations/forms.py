"""The forms of a fit's equation: its own expression, and for a polynomial some that lose less to
rounding.

Forms are converted in exact fractions, since the conversion is where the digits would be lost.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeVar

from squarely.model.design import Category, Design, Monomial, power_of
from squarely.model.expression import (
    Binary,
    Name,
    Negative,
    Node,
    Number,
    Sum,
    children,
    product_of,
    signed,
    sum_of,
    with_children,
)

FormName = Literal["plain", "centred", "chebyshev", "nested"]
_Amount = TypeVar("_Amount", float, Fraction)


@dataclass(frozen=True)
class Lookup(Node):
    """An amount for each of some levels, and 0 for the rest."""

    category: Category
    amounts: tuple[tuple[str, float], ...]


@dataclass(frozen=True)
class Chebyshev(Node):
    degree: int
    variable: Name


@dataclass(frozen=True)
class PolynomialBasis:
    """How one quantity enters: as powers of (x − centre), Chebyshev terms, or Newton products."""

    quantity: Node
    low: float
    high: float
    centre: float = 0
    half_width: float = 0  # set for Chebyshev terms
    nodes: tuple[float, ...] = ()  # set for Newton products
    symbol: str = "u"

    def shifted(self, centre: float) -> Node:
        return Sum((self.quantity, signed(-centre))) if centre else self.quantity

    def factor(self, degree: int) -> Node:
        if self.half_width:
            return Chebyshev(degree, Name(self.symbol))
        return power_of(self.shifted(self.centre), degree)

    def log_size(self, degree: int) -> float:
        """log₁₀ of the largest that the factor gets within the data."""
        reach = max(abs(self.low - self.centre), abs(self.high - self.centre))
        return 0 if self.half_width or not reach else degree * math.log10(reach)

    def polynomials(self, degree: int) -> list[list[Fraction]]:
        """The coefficients of 1, x, x², … in each factor up to `degree`."""
        found, zero = [[Fraction(1)]], Fraction(0)
        for k in range(degree):
            centre = Fraction(self.nodes[k] if self.nodes else self.centre)
            pairs = zip([zero, *found[k]], [*found[k], zero], strict=True)
            raised = [a - centre * b for a, b in pairs]
            if self.half_width:
                scale = (2 if k else 1) / Fraction(self.half_width)
                before = [*(found[k - 1] if k else ()), zero, zero]
                raised = [scale * a - b for a, b in zip(raised, before, strict=True)]
            found.append(raised)
        return found


@dataclass(frozen=True)
class ExpressionForm:
    """Any fit, as it states itself."""

    expression: Callable[[Sequence[float]], Node]
    coefficients: list[float]
    name: FormName = "plain"

    def tree(self, coefficients: Sequence[float]) -> Node:
        return signs_first(self.expression(coefficients))

    lookup_tree = tree


@dataclass(frozen=True)
class PolynomialForm:
    """In `terms`, a monomial's powers are the degrees of the bases' factors."""

    name: FormName
    design: Design
    bases: tuple[PolynomialBasis, ...]
    terms: Mapping[Monomial, float]

    @property
    def coefficients(self) -> list[float]:
        return list(self.terms.values())

    def tree(self, coefficients: Sequence[float]) -> Node:
        """The equation with these, perhaps rounded, coefficients."""
        terms = {key: c for key, c in zip(self.terms, coefficients, strict=True) if c}
        nested = next((k for k, basis in enumerate(self.bases) if basis.nodes), None)
        if nested is None:
            parts = [_term(c, list(self._factors(monomial))) for monomial, c in terms.items()]
        else:
            parts = list(self._nested_parts(terms, nested))
        return sum_of(parts)

    def lookup_tree(self, coefficients: Sequence[float]) -> Node:
        """The same, with the terms that differ only in a level gathered into one `Lookup`."""
        if any(basis.nodes for basis in self.bases):
            return self.tree(coefficients)
        categories, parts = self.design.categories, []
        groups: dict[tuple[Monomial, int], list[tuple[str, float]]] = defaultdict(list)
        for monomial, c in zip(self.terms, coefficients, strict=True):
            if c and monomial.levels:
                number, level = max(monomial.levels, key=lambda at: len(categories[at[0]].levels))
                others = tuple(pair for pair in monomial.levels if pair[0] != number)
                group = groups[Monomial(monomial.powers, others), number]
                group.append((categories[number].levels[level], c))
            elif c:
                parts.append(_term(c, list(self._factors(monomial))))
        for (rest, number), group in groups.items():
            parts.append(
                product_of([Lookup(categories[number], tuple(group)), *self._factors(rest)])
            )
        return sum_of(parts)

    def _factors(self, monomial: Monomial) -> Iterator[Node]:
        for quantity, degree in monomial.powers:
            yield self.bases[quantity].factor(degree)
        yield from self.design.indicators(monomial)

    def _nested_parts(self, terms: Mapping[Monomial, float], quantity: int) -> Iterator[Node]:
        basis = self.bases[quantity]
        for rest, series in _series(terms, quantity).items():
            node = signed(series[-1])
            for k in reversed(range(len(series) - 1)):
                node = Sum((signed(series[k]), Binary("*", basis.shifted(basis.nodes[k]), node)))
            yield product_of([node, *self._factors(rest)])


Form = ExpressionForm | PolynomialForm


def signs_first(node: Node) -> Node:
    """So that a + (-2)·x reads a - 2x, and x - 0 reads x. No value changes by a bit."""
    match node := with_children(node, [signs_first(child) for child in children(node)]):
        case Number(value) if type(node) is Number:
            return signed(value + 0.0)
        case Binary("*" | "/" as operator, Negative(left), right):
            return signs_first(Negative(Binary(operator, left, right)))
        case Binary("*" | "/" as operator, left, Negative(right)):
            return Negative(Binary(operator, left, right))
        case Negative(Negative(operand)):
            return operand
        case Negative(Number(0)):
            return Number(0.0)
        case Sum(parts):
            return sum_of([part for part in parts if not _is_zero(part)])
    return node


def _is_zero(node: Node) -> bool:
    match node:
        case Negative(first) | Binary("*", first, _):
            return _is_zero(first)
    return node == Number(0.0)


def _term(coefficient: float, factors: list[Node]) -> Node:
    term = product_of([Number(abs(coefficient)), *factors])
    return Negative(term) if coefficient < 0 else term


def _series(terms: Mapping[Monomial, _Amount], quantity: int) -> dict[Monomial, list[_Amount]]:
    """For each product of the other factors, the coefficients by degree in this quantity."""
    groups: dict[Monomial, dict[int, _Amount]] = defaultdict(dict)
    for monomial, amount in terms.items():
        groups[monomial.with_power(quantity, 0)][dict(monomial.powers).get(quantity, 0)] = amount
    return {
        rest: [group.get(k, 0 * group[max(group)]) for k in range(max(group) + 1)]
        for rest, group in groups.items()
    }


def rewritten(
    terms: Mapping[Monomial, Fraction], bases: Sequence[PolynomialBasis], design: Design
) -> dict[Monomial, float]:
    """The same polynomial in the bases' factors, by long division from the highest degree down."""
    for quantity, basis in enumerate(bases):
        groups = _series(terms, quantity)
        factors = basis.polynomials(max(map(len, groups.values()), default=1) - 1)
        converted: dict[Monomial, Fraction] = {}
        for rest, series in groups.items():
            for k in reversed(range(len(series))):
                series[k] /= factors[k][k]
                for lower in range(k):
                    series[lower] -= series[k] * factors[k][lower]
            converted |= {rest.with_power(quantity, k): amount for k, amount in enumerate(series)}
        terms = converted
    for number, category in enumerate(design.categories):
        terms = _from_first_level(terms, number, len(category.levels))
    return {monomial: float(amount) for monomial, amount in terms.items()}


def _from_first_level(
    terms: Mapping[Monomial, Fraction], category: int, count: int
) -> dict[Monomial, Fraction]:
    """Centring `g:x` gives each level a constant that would cancel against the intercept."""
    merged = dict(terms)
    for rest in terms:
        if category not in dict(rest.levels):
            first, *others = (rest.times(Monomial(levels=((category, k),))) for k in range(count))
            if amount := merged.pop(first, None):
                merged[rest] += amount
                merged |= {other: merged.get(other, 0) - amount for other in others}
    return merged
