"""Working columns for models that centring alone leaves nearly parallel.

`y ~ x + x^3` lacks the x² that centring x³ would mix in, and `g + g:poly(x, 3)` has no column that
is the first group's own constant. Far from zero such columns can agree to more digits than
double-doubles hold. But their coordinates in each cell's Newton polynomials are known to any number
of digits. Gaussian elimination on those takes out of each column what the earlier ones share with
it, before any row is rounded, and leaves a combination of well-conditioned polynomials.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from functools import cached_property
from typing import TypeVar

import numpy as np

from squarely.arithmetic.double_double import DoubleDouble, Numbers, zeros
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
_Combination = dict[int, Decimal]
_Coordinates = dict[tuple[Cell, int], Decimal]


@dataclass(frozen=True)
class ReducedBasis(Basis):
    """The plan, the Newton bases and the last column, y, are those of the basis replaced."""

    cells: Mapping[Cell, CellBasis]
    elsewhere: CellBasis  # for new rows in a cell that the data lack
    combinations: Sequence[_Combination]
    empty: frozenset[int]  # the columns of which nothing is left on the data
    digits: int
    _known_coordinates: dict[Cell, DoubleDouble] = field(default_factory=dict)

    def block(self, frame: Frame, precise: bool) -> Numbers:
        block = DoubleDouble.of(zeros((len(self.combinations), frame.n), True))
        for cell, rows in cells_of(frame, self.elsewhere.categories):
            polynomials = self.cells.get(cell, self.elsewhere).basis.block(
                frame.take(rows), precise
            )
            coordinates = self._coordinates(cell)
            block[:, rows] = product(coordinates if precise else coordinates.high, polynomials)
        return block if precise else block.high

    def _coordinates(self, cell: Cell) -> DoubleDouble:
        """Row j has the coordinates of working column j in the cell."""
        if cell not in self._known_coordinates:
            own = self.cells.get(cell, self.elsewhere)
            shape = (len(self.combinations), len(own.basis.plan.order))
            coordinates = DoubleDouble.of(zeros(shape, True))
            with localcontext(Context(prec=self.digits)):
                inside = [own.coordinates(monomial, cell) for monomial in self.plan.monomials]
                for j, combination in enumerate(self.combinations):
                    total: dict[int, Decimal] = {}
                    for i, amount in combination.items():
                        _add(total, amount, inside[i])
                    for k, value in total.items():
                        high = float(value)
                        coordinates[j, k] = DoubleDouble(high, float(value - Decimal(high)))
            self._known_coordinates[cell] = coordinates
        return self._known_coordinates[cell]

    def entries(self) -> Iterator[tuple[int, int, int, int]]:
        for j, combination in enumerate(self.combinations):
            for i, amount in combination.items():
                if amount:
                    exponent = math.floor((amount.adjusted() - self.digits) * math.log2(10))
                    yield i, j, round(Fraction(amount) / Fraction(2) ** exponent), exponent

    def propagated(self, errors: Sequence[float]) -> Floats:
        worst = np.zeros(len(self.combinations))
        for cell, own in self.cells.items():
            shares = own.basis.propagated(errors)
            # The first polynomial to vanish was not scaled up, and neither was its error. In the
            # later ones, that error is multiplied by next to nothing.
            orders = np.array([own.basis.zero_order(k) for k in range(len(shares))])
            shares = np.where(orders, np.minimum(shares, max(errors)) * (orders == 1), shares)
            worst = np.maximum(worst, np.abs(self._coordinates(cell).high) @ shares)
        return worst

    def vanishes(self, column: int) -> bool:
        return column in self.empty or bool(self._within_input_error[column])

    @cached_property
    def _within_input_error(self) -> Mask:
        """Whether all that is left of a column could be the rounding of the inputs."""
        return self.input_errors() > 1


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
        combinations, empty = found
        last = len(combinations)
        combinations.append({i: m * Decimal(2) ** e for i, j, m, e in basis.entries() if j == last})
    return ReducedBasis(
        basis.plan, basis.newton_bases, cells, elsewhere, combinations, empty, 2 * cancelled
    )


def _eliminate(
    monomials: Sequence[Monomial],
    cells: Mapping[Cell, CellBasis],
    elsewhere: CellBasis,
    negligible: Decimal,
) -> tuple[list[_Combination], frozenset[int]] | None:
    """Column by column, each scaled so that its largest coordinate on the data, its pivot, is 1."""
    pivots: list[tuple[tuple[Cell, int], _Coordinates, _Combination]] = []
    combinations, empty, operations = [], set(), 0
    for j, monomial in enumerate(monomials):
        column = {
            (cell, k): amount
            for cell, own in cells.items()
            for k, amount in own.coordinates(monomial, cell).items()
        }
        size = _largest(column) or _largest(elsewhere.coordinates(monomial, monomial.levels))
        combination = {j: Decimal(1)}
        for pivot, earlier, earlier_combination in pivots:
            if multiple := -column.get(pivot, Decimal(0)):
                _add(column, multiple, earlier)
                _add(combination, multiple, earlier_combination)
                operations += len(earlier) + len(earlier_combination)
        if operations > _MOST_OPERATIONS:
            return None
        column = {key: amount for key, amount in column.items() if abs(amount) > negligible * size}
        on_data = [(cell, k) for cell, k in column if not cells[cell].basis.vanishes(k)]
        if on_data:
            pivot = max(on_data, key=lambda key: abs(column[key]))
            scale = column[pivot]
            combination = _divided(combination, scale)
            pivots.append((pivot, _divided(column, scale), combination))
        else:
            combination = _divided(combination, _largest(column) or size)
            empty.add(j)
        combinations.append(combination)
    return combinations, frozenset(empty)


def _add(total: dict[_Key, Decimal], multiple: Decimal, other: Mapping[_Key, Decimal]) -> None:
    for key, amount in other.items():
        total[key] = total.get(key, 0) + multiple * amount


def _divided(amounts: Mapping[_Key, Decimal], divisor: Decimal) -> dict[_Key, Decimal]:
    return {key: amount / divisor for key, amount in amounts.items()}


def _largest(amounts: Mapping[_Key, Decimal]) -> Decimal:
    return max(map(abs, amounts.values()), default=Decimal(0))
