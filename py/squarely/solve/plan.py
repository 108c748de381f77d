"""Which powers may be centred, and how to build each working column from the one before.

A power xᵏ is replaced by a Newton polynomial only as far as the lower powers that this mixes in
are columns of the model too. So `y ~ x^2`, or an interaction without its main effects, stays the
model that was asked for.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

from squarely.model.design import Monomial


class _Part(NamedTuple):
    """x^plain times the Newton polynomial of this degree, for one quantity."""

    quantity: int
    plain: int
    degree: int


class Multiplier(NamedTuple):
    kind: str  # "level" of a category, "plain" x, or x less a "node"
    source: int
    number: int


class _Product(NamedTuple):
    """Row `target` is row `parent` times `multiplier`; None stands for 1."""

    target: int
    parent: int | None
    multiplier: Multiplier | None


@dataclass(frozen=True)
class Plan:
    """All that depends on the model alone. Everything is in solving order."""

    order: tuple[int, ...]  # the design column behind each working column
    monomials: tuple[Monomial, ...]
    parts: tuple[tuple[_Part, ...], ...]
    products: tuple[_Product, ...]

    @property
    def fully_centred(self) -> bool:
        """Whether every power before y's is a Newton polynomial, and holds for all the rows."""
        columns = zip(self.monomials[:-1], self.parts, strict=False)
        return not any(part.plain or each.levels for each, parts in columns for part in parts)

    @cached_property
    def expansions(self) -> list[list[tuple[int, tuple[int, ...]]]]:
        """For each column: the monomials that it holds, and their power in each Newton part."""
        first = _first_places(self.monomials)
        return [
            [
                (k if member == monomial else first[member], powers)
                for member, powers in _expanded(monomial, parts)
            ]
            for k, (monomial, parts) in enumerate(zip(self.monomials, self.parts, strict=True))
        ]


@lru_cache(maxsize=32)
def plan_columns(monomials: tuple[Monomial, ...]) -> Plan:
    first = _first_places(monomials)
    placed: dict[int, None] = {}

    def place(column: int) -> None:
        """Lower powers go first, however the formula lists them."""
        for quantity, power in monomials[column].powers:
            lower = first.get(monomials[column].with_power(quantity, power - 1))
            if lower is not None and lower not in placed:
                place(lower)
        placed[column] = None

    for column in range(len(monomials)):
        place(column)
    ordered = tuple(monomials[column] for column in placed)
    parts = tuple(
        _widest_parts(monomial, set(ordered[: k + 1])) for k, monomial in enumerate(ordered)
    )
    return Plan(tuple(placed), ordered, parts, _products(ordered, parts))


def _first_places(monomials: tuple[Monomial, ...]) -> dict[Monomial, int]:
    """A formula can hold a column twice, as `x + poly(x, 2)` does."""
    return {monomial: k for k, monomial in reversed(list(enumerate(monomials)))}


def _widest_parts(monomial: Monomial, present: set[Monomial]) -> tuple[_Part, ...]:
    parts = [_Part(quantity, power, 0) for quantity, power in monomial.powers]
    for k, (quantity, power) in enumerate(monomial.powers):
        for lower in reversed(range(power)):
            layer = (*parts[:k], _Part(quantity, lower, 0), *parts[k + 1 :])
            if not all(member in present for member, _ in _expanded(monomial, layer)):
                break
            parts[k] = _Part(quantity, lower, power - lower)
    return tuple(parts)


def _expanded(
    monomial: Monomial, parts: tuple[_Part, ...]
) -> Iterator[tuple[Monomial, tuple[int, ...]]]:
    for extra in product(*(range(part.degree + 1) for part in parts)):
        powers = ((part.quantity, part.plain + k) for part, k in zip(parts, extra, strict=True))
        yield Monomial(tuple(pair for pair in powers if pair[1]), monomial.levels), extra


def _products(
    monomials: tuple[Monomial, ...], parts: tuple[tuple[_Part, ...], ...]
) -> tuple[_Product, ...]:
    """Each column is an earlier one times one multiplier, with spare rows where there is none."""
    products: list[_Product] = []
    known: dict[tuple[int | None, Multiplier], int] = {}
    spare = len(monomials)
    for target, monomial in enumerate(monomials):
        multipliers = [Multiplier("level", *pair) for pair in monomial.levels]
        for quantity, plain, degree in parts[target]:
            multipliers += [Multiplier("plain", quantity, 0)] * plain
            multipliers += [Multiplier("node", quantity, k) for k in range(degree)]
        parent = None
        for multiplier in multipliers[:-1]:
            if (parent, multiplier) not in known:
                products.append(_Product(spare, parent, multiplier))
                known[parent, multiplier], spare = spare, spare + 1
            parent = known[parent, multiplier]
        products.append(_Product(target, parent, multipliers[-1] if multipliers else None))
        if multipliers:
            known[parent, multipliers[-1]] = target
    return tuple(products)
