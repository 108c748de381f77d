"""The rows in cells, one for each combination of the categories that have curves of their own.

Within a cell the model is one polynomial. So each design column can be written there in the cell's
own Newton polynomials, of every degree up to the model's, whether or not the model has them all.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import product

import numpy as np

from squarely.arrays import Indices
from squarely.model.design import Frame, Monomial
from squarely.solve.basis import Basis
from squarely.solve.newton import NewtonBasis

# A cell's (category, level) pairs.
Cell = tuple[tuple[int, int], ...]


def dividing_categories(monomials: tuple[Monomial, ...]) -> tuple[int, ...]:
    """Those that multiply a quantity, and those whose levels add up to a curve's constant."""
    curved = {category for each in monomials if each.powers for category, _ in each.levels}
    flat = [{category for category, _ in each.levels} for each in monomials if not each.powers]
    # Without an intercept, the first of these terms has every level. `g:h` adds up to g.
    whole = [] if Monomial() in monomials else flat[:1]
    return tuple(sorted(curved.union(*whole, *(term for term in flat if term & curved))))


def cells_of(frame: Frame, categories: tuple[int, ...]) -> Iterator[tuple[Cell, Indices]]:
    """Each cell that occurs, with its rows."""
    if not categories:
        yield (), np.arange(frame.n)
        return
    codes = np.stack([frame.codes[category] for category in categories])
    order = np.lexsort(codes)
    for rows in np.split(order, np.flatnonzero(np.diff(codes[:, order]).any(axis=0)) + 1):
        yield tuple(zip(categories, codes[:, rows[0]].tolist(), strict=True)), rows


def divisors(monomial: Monomial, categories: tuple[int, ...]) -> Iterator[Monomial]:
    """What the monomial is within a cell, with every choice of powers up to its own."""
    levels = tuple(pair for pair in monomial.levels if pair[0] not in categories)
    for powers in product(*([(q, k) for k in range(top + 1)] for q, top in monomial.powers)):
        yield Monomial(tuple(pair for pair in powers if pair[1]), levels)


@dataclass(frozen=True)
class CellBasis:
    """The `basis` has every divisor of the model's monomials, so it is centred throughout."""

    basis: Basis
    categories: tuple[int, ...]

    def coordinates(self, monomial: Monomial, cell: Cell) -> dict[int, Decimal]:
        """How much the monomial holds of each column of the basis."""
        if any(pair[0] in self.categories and pair not in cell for pair in monomial.levels):
            return {}
        coordinates = {}
        for divisor in divisors(monomial, self.categories):
            degrees = dict(divisor.powers)
            amounts = (self._powers[q][power][degrees.get(q, 0)] for q, power in monomial.powers)
            coordinates[self._places[divisor]] = math.prod(amounts, start=Decimal(1))
        return coordinates

    @cached_property
    def _places(self) -> dict[Monomial, int]:
        return {monomial: k for k, monomial in enumerate(self.basis.plan.monomials)}

    @cached_property
    def _powers(self) -> list[list[list[Decimal]]]:
        return [_powers_in(newton) for newton in self.basis.newton_bases]


def _powers_in(newton: NewtonBasis) -> list[list[Decimal]]:
    """1, x, x², … in the Newton polynomials, since t·Nₖ = nodeₖ·Nₖ + Nₖ₊₁ / 2^scaleₖ."""
    nodes = [Decimal(node) * Decimal(2) ** -newton.unit for node in newton.nodes]
    steps = [Decimal(2) ** -(scale + newton.unit) for scale in newton.scales]
    powers, zero = [[Decimal(1)]], Decimal(0)
    for _ in nodes:
        same = [amount * node for amount, node in zip(powers[-1], nodes, strict=False)]
        raised = [amount * step for amount, step in zip(powers[-1], steps, strict=False)]
        powers.append([a + b for a, b in zip([*same, zero], [zero, *raised], strict=True)])
    return powers
