"""What a script must do to repeat a fit, in any language: which data, columns and rescaling."""

import math
from dataclasses import dataclass

import numpy as np

from squarely.arrays import Column, Floats
from squarely.explain.equation_languages import C
from squarely.model.design import Monomial
from squarely.model.expression import Node
from squarely.solve.products import norm
from squarely.stats.regression import Regression

# Past these, R drops terms or statsmodels loses digits.
_WORST_INFLATION = 1e3
_WIDEST_RANGE_OF_SIZES = 1e6


@dataclass(frozen=True)
class Field:
    """A column of the exported data: its `heading` in the file and its `name` in the script."""

    heading: str
    name: str
    values: Column


@dataclass(frozen=True)
class Rescaling:
    """The script fits powers of (`node` − `centre`) / `scale`, and then converts back."""

    quantity: int
    node: Node
    centre: float
    scale: float


@dataclass(frozen=True)
class Recipe:
    """`names` and `monomials` describe the terms that are fitted: all but the `redundant`."""

    numbers: dict[str, Field]
    categories: list[Field]
    weights: Field | None
    row: Field
    names: list[str]
    monomials: list[Monomial]
    redundant: list[str]
    rescalings: list[Rescaling]

    @property
    def fields(self) -> list[Field]:
        weights = [self.weights] if self.weights else []
        return [self.row, *self.numbers.values(), *self.categories, *weights]

    def powers(self, rescaling: Rescaling) -> list[int]:
        return [dict(term.powers).get(rescaling.quantity, 0) for term in self.monomials]

    def families(self) -> list[int]:
        """Converting back mixes only terms that differ in nothing but their rescaled powers."""
        numbers: dict[Monomial, int] = {}
        families = []
        for term in self.monomials:
            for rescaling in self.rescalings:
                term = term.with_power(rescaling.quantity, 0)
            families.append(numbers.setdefault(term, len(numbers) + 1))
        return families


def recipe_for(fit: Regression) -> Recipe:
    sample = fit.sample
    given: list[tuple[str, Column]] = [*sample.numbers.items()]
    for category, codes in zip(fit.design.categories, sample.frame.codes, strict=True):
        given.append((category.column, np.array(category.levels, dtype=object)[codes]))
    if sample.weighting and sample.weight_values is not None:
        given.append((sample.weighting.kind, sample.weight_values))
    *fields, row = _fields([*given, ("row", fit.rows + 1.0)])
    numbers = dict(zip(sample.numbers, fields, strict=False))
    kept = np.flatnonzero(~np.isnan(fit.coefficients)).tolist()
    names, monomials = fit.names, fit.design.monomials
    terms = [monomials[k] for k in kept]
    return Recipe(
        numbers=numbers,
        categories=fields[len(numbers) :][: len(fit.design.categories)],
        weights=fields[-1] if sample.weighting else None,
        row=row,
        names=[names[k] for k in kept],
        monomials=terms,
        redundant=[name for k, name in enumerate(names) if k not in kept],
        rescalings=_rescalings(fit, terms) if _is_hard(fit, kept) else [],
    )


def _fields(columns: list[tuple[str, Column]]) -> list[Field]:
    headings: list[str] = []
    for heading, _ in columns:
        while heading in headings:
            heading += "_"
        headings.append(heading)
    # C has the strictest idea of a name.
    plain = C(headings)
    return [
        Field(heading, plain.name(heading), values)
        for heading, (_, values) in zip(headings, columns, strict=True)
    ]


def _is_hard(fit: Regression, kept: list[int]) -> bool:
    monomials = fit.design.monomials
    with np.errstate(all="ignore"):
        columns = (fit.sample.frame.column(monomials[k]) * fit.root_weights for k in kept)
        sizes = np.array([norm(column) for column in columns])
        inflation = (fit.solution.unit_errors[kept] * sizes).max(initial=0)
        spread = sizes.max(initial=0) / sizes.min(initial=math.inf)
    return not (inflation < _WORST_INFLATION and spread < _WIDEST_RANGE_OF_SIZES)


def _rescalings(fit: Regression, terms: list[Monomial]) -> list[Rescaling]:
    present = set(terms)
    rescalings = []
    for quantity, node in enumerate(fit.design.quantities):
        powers = {term: dict(term.powers).get(quantity, 0) for term in terms}
        # Centring mixes in lower powers, so it would change a model that lacks any of them.
        can_centre = all(
            term.with_power(quantity, max(0, k - 1)) in present for term, k in powers.items()
        )
        centre, scale = _window(fit.sample.frame.values[quantity], can_centre)
        highest = max(powers.values())
        is_tame = highest == 1 and abs(centre) < 10 * scale and 0.01 < scale < 1000
        if highest and not is_tame:
            rescalings.append(Rescaling(quantity, node, centre, scale))
    return rescalings


def _window(values: Floats, can_centre: bool) -> tuple[float, float]:
    """A round centre and scale that bring the values near to −1 … 1."""
    low, high = float(values.min()), float(values.max())
    if not can_centre or low == high:
        return 0.0, float(f"{max(abs(low), abs(high)) or 1:.1e}")
    half = high / 2 - low / 2
    return round(low + half, 1 - math.floor(math.log10(half))), float(f"{half:.1e}")
