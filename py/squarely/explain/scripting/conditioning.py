"""Columns that span the same fits as a model's terms, and cost R and statsmodels no digits.

Each term is written exactly in centred and scaled values, with every category's first level
as 1 less the others. Elimination in fractions then takes out whatever the terms have in common.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import product

from squarely.arrays import Floats
from squarely.errors import InputError
from squarely.model.design import Design, Frame, Monomial
from squarely.model.expression import Node

_HIGHEST_POWER, _HIGHEST_DEGREE = 6, 40


@dataclass(frozen=True)
class Rescaling:
    """z = (`node` − `centre`) / `scale` lies in −1 … 1. Its degrees are powers or Chebyshev's."""

    node: Node
    centre: float
    scale: float
    chebyshev: bool


@dataclass(frozen=True)
class Conditioning:
    """`columns` are sums of monomials in the z's. Term i has Σ `back[i][j]` × coefficient j."""

    rescalings: dict[int, Rescaling]
    columns: list[dict[Monomial, float]]
    back: list[dict[int, float]]


def condition(design: Design, frame: Frame, terms: Sequence[Monomial]) -> Conditioning:
    degrees: dict[int, int] = {}
    for quantity, power in sorted(pair for term in terms for pair in term.powers):
        degrees[quantity] = power
    if max(degrees.values(), default=0) > _HIGHEST_DEGREE:
        raise InputError(f"A script can repeat a fit up to degree {_HIGHEST_DEGREE}.")
    rescalings = {
        q: Rescaling(design.quantities[q], *_window(frame.values[q]), degree > _HIGHEST_POWER)
        for q, degree in degrees.items()
    }
    powers = {q: _powers_in_z(rescalings[q], degree) for q, degree in degrees.items()}
    # Beside its monomials, each column records how much of each term, by number, went into it.
    columns: list[dict[Monomial | int, Fraction]] = [
        {**_expanded(term, powers, design), k: Fraction(1)} for k, term in enumerate(terms)
    ]
    for column in columns:
        pivot = max((k for k in column if isinstance(k, Monomial)), key=lambda k: abs(column[k]))
        size = column[pivot]
        column |= {key: amount / size for key, amount in column.items()}
        for other in columns:
            if other is not column and (multiple := other.get(pivot)):
                for key, amount in column.items():
                    other[key] = other.get(key, 0) - multiple * amount
                    if not other[key]:
                        del other[key]
    try:
        return Conditioning(
            rescalings,
            [{k: float(a) for k, a in c.items() if isinstance(k, Monomial)} for c in columns],
            [{j: float(c[i]) for j, c in enumerate(columns) if i in c} for i in range(len(terms))],
        )
    except OverflowError:
        raise InputError("This model's coefficients are too large for a script.") from None


def _window(values: Floats) -> tuple[float, float]:
    """A round centre and scale."""
    low, high = float(values.min()), float(values.max())
    half = high / 2 - low / 2 or abs(low) or 1.0
    centre = round(low / 2 + high / 2, 2 - math.floor(math.log10(half)))
    return centre, float(f"{1.006 * max(high - centre, centre - low, half):.2e}")


def _powers_in_z(rescaling: Rescaling, degree: int) -> list[dict[int, Fraction]]:
    """1, x, x², … by degree in z, from x = centre + scale·z and 2z·Tₖ = Tₖ₊₁ + Tₖ₋₁."""
    centre, scale = Fraction(rescaling.centre), Fraction(rescaling.scale)
    found = [{0: Fraction(1)}]
    for _ in range(degree):
        raised: dict[int, Fraction] = defaultdict(Fraction)
        for k, amount in found[-1].items():
            raised[k] += centre * amount
            neighbours = (k + 1, abs(k - 1)) if rescaling.chebyshev else (k + 1,)
            for neighbour in neighbours:
                raised[neighbour] += scale * amount / len(neighbours)
        found.append({k: amount for k, amount in raised.items() if amount})
    return found


def _expanded(
    term: Monomial, powers: dict[int, list[dict[int, Fraction]]], design: Design
) -> dict[Monomial | int, Fraction]:
    factors = [
        [(Monomial().with_power(q, k), amount) for k, amount in powers[q][power].items()]
        for q, power in term.powers
    ]
    for category, level in term.levels:
        others = range(1, len(design.categories[category].levels))
        rest = [(Monomial(levels=((category, k),)), Fraction(-1)) for k in others]
        own = Monomial(levels=((category, level),)) if level else Monomial()
        factors.append([(own, Fraction(1)), *([] if level else rest)])
    return {
        reduce(Monomial.times, (part for part, _ in parts), Monomial()): math.prod(
            (amount for _, amount in parts), start=Fraction(1)
        )
        for parts in product(*factors)
    }
