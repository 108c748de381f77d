"""Working columns for models that centring alone leaves nearly parallel.

`y ~ x + x^3` lacks the x² that centring x³ would mix in, and `g + g:poly(x, 3)` has no column that
is the first group's own constant. Far from zero such columns can agree to more digits than pairs
of doubles hold. But their coordinates in each cell's Newton polynomials are known to any number of
digits. Gaussian elimination on those takes out of each column what the earlier ones share with it,
before any row is rounded, and leaves a mixture of well-conditioned polynomials.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from functools import cached_property
from typing import TypeVar

import numpy as np

from squarely.arithmetic.pairs import Numbers, Pair, zeros
from squarely.arithmetic.products import product
from squarely.arrays import Floats, Mask
from squarely.model.design import Frame, Monomial
from squarely.solve.basis import Basis
from squarely.solve.cells import Cell, CellBasis, cells_of, dividing_categories, divisors

# Past any of these the reduction would take more than a few seconds, and is not made.
_MOST_DEGREE, _MOST_DIVISORS, _MOST_COORDINATES, _MOST_OPERATIONS = 30, 600, 10_000, 3_000_000
# Doubles that differ do so within this many digits, so each degree can cancel no more.
_DIGITS_PER_DEGREE = 17

_Key = TypeVar("_Key")
# How much a working column holds of each monomial.
_Recipe = dict[int, Decimal]
_Coordinates = dict[tuple[Cell, int], Decimal]


@dataclass(frozen=True)
class ReducedBasis(Basis):
    """The plan, the axes and the last column, y, are those of the basis that this replaces."""

    cells: Mapping[Cell, CellBasis]
    elsewhere: CellBasis  # for new rows in a cell that the data lack
    recipes: Sequence[_Recipe]
    empty: frozenset[int]  # the columns of which nothing is left on the data
    digits: int
    _mixings: dict[Cell, Pair] = field(default_factory=dict)

    def block(self, frame: Frame, precise: bool) -> Numbers:
        block = Pair.of(zeros((len(self.recipes), frame.n), True))
        for cell, rows in cells_of(frame, self.elsewhere.categories):
            polynomials = self.cells.get(cell, self.elsewhere).basis.block(
                frame.take(rows), precise
            )
            mixing = self._mixing(cell)
            block[:, rows] = product(mixing if precise else mixing.high, polynomials)
        return block if precise else block.high

    def _mixing(self, cell: Cell) -> Pair:
        """Row j has the coordinates of working column j in the cell."""
        if cell not in self._mixings:
            own = self.cells.get(cell, self.elsewhere)
            mixing = Pair.of(zeros((len(self.recipes), len(own.basis.plan.order)), True))
            with localcontext(Context(prec=self.digits)):
                inside = [own.coordinates(monomial, cell) for monomial in self.plan.monomials]
                for j, recipe in enumerate(self.recipes):
                    total: dict[int, Decimal] = {}
                    for i, amount in recipe.items():
                        _add(total, amount, inside[i])
                    for k, value in total.items():
                        mixing[j, k] = Pair(float(value), float(value - Decimal(float(value))))
            self._mixings[cell] = mixing
        return self._mixings[cell]

    def entries(self) -> Iterator[tuple[int, int, int, int]]:
        for j, recipe in enumerate(self.recipes):
            for i, amount in recipe.items():
                if amount:
                    exponent = math.floor((amount.adjusted() - self.digits) * math.log2(10))
                    yield i, j, round(Fraction(amount) / Fraction(2) ** exponent), exponent

    def magnified(self, errors: Sequence[float]) -> Floats:
        worst = np.zeros(len(self.recipes))
        for cell, own in self.cells.items():
            shares = own.basis.magnified(errors)
            # The first polynomial to vanish was not scaled up, and neither was its error. In the
            # later ones, that error is multiplied by next to nothing.
            orders = np.array([own.basis.zero_order(k) for k in range(len(shares))])
            shares = np.where(orders, np.minimum(shares, max(errors)) * (orders == 1), shares)
            worst = np.maximum(worst, np.abs(self._mixing(cell).high) @ shares)
        return worst

    def vanishes(self, column: int) -> bool:
        return column in self.empty or bool(self._drowned[column])

    @cached_property
    def _drowned(self) -> Mask:
        """Whether all that is left of a column could be the rounding of the inputs."""
        return self.noises() > 1


def reduced(basis: Basis, frame: Frame) -> ReducedBasis | None:
    """None if it would take too long to find."""
    monomials = basis.plan.monomials
    degree = max(sum(power for _, power in monomial.powers) for monomial in monomials)
    widths = (math.prod(power + 1 for _, power in monomial.powers) for monomial in monomials)
    if degree > _MOST_DEGREE or max(widths) > _MOST_DIVISORS:
        return None
    categories = dividing_categories(monomials[:-1])
    complete = tuple(dict.fromkeys(d for each in monomials for d in divisors(each, categories)))
    rows = dict(cells_of(frame, categories))
    if len(complete) > _MOST_DIVISORS or len(complete) * len(rows) > _MOST_COORDINATES:
        return None

    def basis_on(part: Frame) -> CellBasis:
        return CellBasis(Basis.choose(complete, part, precise=True), categories)

    cells = {cell: basis_on(frame.take(inside)) for cell, inside in rows.items()}
    elsewhere = basis_on(frame) if categories else cells[()]
    # Half of the digits can cancel, and the rest still tell a remainder from a zero.
    cancelled = _DIGITS_PER_DEGREE * degree + 30
    with localcontext(Context(prec=2 * cancelled)):
        found = _eliminate(monomials[:-1], cells, elsewhere, Decimal(10) ** -cancelled)
        if found is None:
            return None
        recipes, empty = found
        last = len(recipes)
        recipes.append({i: m * Decimal(2) ** e for i, j, m, e in basis.entries() if j == last})
    return ReducedBasis(basis.plan, basis.axes, cells, elsewhere, recipes, empty, 2 * cancelled)


def _eliminate(
    monomials: Sequence[Monomial],
    cells: Mapping[Cell, CellBasis],
    elsewhere: CellBasis,
    negligible: Decimal,
) -> tuple[list[_Recipe], frozenset[int]] | None:
    """Column by column, each scaled so that its largest coordinate on the data, its pivot, is 1."""
    pivots: list[tuple[tuple[Cell, int], _Coordinates, _Recipe]] = []
    recipes, empty, operations = [], set(), 0
    for j, monomial in enumerate(monomials):
        column = {
            (cell, k): amount
            for cell, own in cells.items()
            for k, amount in own.coordinates(monomial, cell).items()
        }
        size = _largest(column) or _largest(elsewhere.coordinates(monomial, monomial.levels))
        recipe = {j: Decimal(1)}
        for pivot, earlier, earlier_recipe in pivots:
            if multiple := -column.get(pivot, Decimal(0)):
                _add(column, multiple, earlier)
                _add(recipe, multiple, earlier_recipe)
                operations += len(earlier) + len(earlier_recipe)
        if operations > _MOST_OPERATIONS:
            return None
        column = {key: amount for key, amount in column.items() if abs(amount) > negligible * size}
        on_data = [(cell, k) for cell, k in column if not cells[cell].basis.vanishes(k)]
        if on_data:
            pivot = max(on_data, key=lambda key: abs(column[key]))
            scale = column[pivot]
            recipe = _divided(recipe, scale)
            pivots.append((pivot, _divided(column, scale), recipe))
        else:
            recipe = _divided(recipe, _largest(column) or size)
            empty.add(j)
        recipes.append(recipe)
    return recipes, frozenset(empty)


def _add(total: dict[_Key, Decimal], multiple: Decimal, other: Mapping[_Key, Decimal]) -> None:
    for key, amount in other.items():
        total[key] = total.get(key, 0) + multiple * amount


def _divided(amounts: Mapping[_Key, Decimal], divisor: Decimal) -> dict[_Key, Decimal]:
    return {key: amount / divisor for key, amount in amounts.items()}


def _largest(amounts: Mapping[_Key, Decimal]) -> Decimal:
    return max(map(abs, amounts.values()), default=Decimal(0))
