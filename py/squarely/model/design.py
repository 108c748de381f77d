"""What each column of the design matrix means.

Every column is a monomial: a product of powers of numeric quantities and of indicators of
categories. The matrix itself is never stored. The solver builds it block by block from a `Frame`,
which lets it choose a better basis for the same columns and compute powers without rounding.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

import numpy as np

from squarely.arrays import Floats, Indices
from squarely.errors import InputError
from squarely.model.expression import (
    Binary,
    Level,
    Name,
    Node,
    Number,
    is_condition,
    names_in,
    negated,
    product_of,
    sum_of,
)
from squarely.model.formula import Formula, Term
from squarely.model.notation import ATOM, LABEL
from squarely.model.variables import MOST_COLUMNS, Factor, Plain, Poly, Variable

INTERCEPT = "(Intercept)"


@dataclass(frozen=True)
class Monomial:
    """Sorted pairs of (quantity, power) and of (category, level), by their numbers."""

    powers: tuple[tuple[int, int], ...] = ()
    levels: tuple[tuple[int, int], ...] = ()

    def times(self, other: "Monomial") -> "Monomial":
        powers = Counter(dict(self.powers)) + Counter(dict(other.powers))
        return Monomial(tuple(sorted(powers.items())), tuple(sorted({*self.levels, *other.levels})))

    def with_power(self, quantity: int, power: int) -> "Monomial":
        powers = dict(self.powers) | {quantity: power}
        return Monomial(tuple(sorted(pair for pair in powers.items() if pair[1])), self.levels)


@dataclass(frozen=True)
class Frame:
    """Some rows of data: the values of each quantity and the level numbers of each category.

    `epsilons` has the relative spacing of each quantity that came in less than double precision.
    """

    n: int
    values: tuple[Floats, ...]
    codes: tuple[Indices, ...] = ()
    epsilons: Mapping[int, float] = field(default_factory=dict)

    def take(self, rows: slice | Indices) -> "Frame":
        n = len(range(self.n)[rows]) if isinstance(rows, slice) else len(rows)
        values, codes = tuple(v[rows] for v in self.values), tuple(c[rows] for c in self.codes)
        return Frame(n, values, codes, self.epsilons)

    def column(self, monomial: Monomial) -> Floats:
        column = np.ones(self.n)
        with np.errstate(all="ignore"):
            for quantity, power in monomial.powers:
                column *= self.values[quantity] ** power
            for category, level in monomial.levels:
                column *= self.codes[category] == level
        return column


@dataclass(frozen=True)
class Category:
    column: str
    levels: tuple[str, ...]
    numeric: bool  # whether the levels are numbers, as in factor(cylinders)
    text: bool  # whether they are cells as written, which new rows must then be too
    only_compared: bool = False  # as in I(g == "a"): it has no columns, and takes new levels


@dataclass(frozen=True)
class DesignColumn:
    name: str
    monomial: Monomial
    term: int | None = None  # its place in the formula's terms; None for the intercept


@dataclass(frozen=True)
class Design:
    """All that is needed to treat new rows exactly as the fitted ones were treated."""

    formula: Formula
    columns: tuple[DesignColumn, ...]
    quantities: tuple[Node, ...]
    categories: tuple[Category, ...]
    time_units: Mapping[str, str]  # the same unit for every column of dates or durations
    dates: frozenset[str]  # those of them that are not durations
    response_levels: Mapping[str, Category] = field(default_factory=dict)  # that it compares

    @property
    def monomials(self) -> tuple[Monomial, ...]:
        return tuple(column.monomial for column in self.columns)

    def indicators(self, monomial: Monomial) -> list[Node]:
        pairs = ((self.categories[number], level) for number, level in monomial.levels)
        return [Level(category.column, category.levels[level]) for category, level in pairs]

    def combination(self, coefficients: Sequence[float]) -> Node:
        """The sum of the columns times these, without those that are nan."""
        terms = []
        for monomial, coefficient in zip(self.monomials, coefficients, strict=True):
            powers = (power_of(self.quantities[k], power) for k, power in monomial.powers)
            if not math.isnan(coefficient):
                terms.append(product_of([Number(coefficient), *powers, *self.indicators(monomial)]))
        return sum_of(terms)


def power_of(base: Node, degree: int) -> Node:
    return base if degree == 1 else Binary("^", base, Number(float(degree)))


def category_of(variable: Variable, text_columns: Sequence[str]) -> str | None:
    """The column whose categories the variable stands for, if it does."""
    if isinstance(variable, Poly) or not isinstance(variable.node, Name):
        return None
    name = variable.node.name
    return name if isinstance(variable, Factor) or name in text_columns else None


def powers_of(variable: Variable) -> Counter[Node]:
    """A numeric variable as a product of whole powers: `I(x^2 * z)` is x twice and z once."""
    powers = _split(variable.node)
    degree = variable.degree if isinstance(variable, Poly) else 1
    if powers.total() * degree >= MOST_COLUMNS:
        raise InputError(f"The highest power is {MOST_COLUMNS - 1}.", span=variable.node.span)
    return powers


def _split(node: Node) -> Counter[Node]:
    match node:
        case Binary("^", base, Number(power)) if power >= 1 and power.is_integer():
            return Counter({part: count * int(power) for part, count in _split(base).items()})
        case Binary("*", left, right) if names_in(left) and names_in(right):
            return _split(left) + _split(right)
    return Counter([node])


def _contrasts(formula: Formula, text_columns: Sequence[str]) -> Iterator[dict[Variable, bool]]:
    """For the categories and conditions of each term, R's choice to leave out the baseline."""
    has_constant = formula.intercept
    for place, term in enumerate(formula.terms):
        choices = {}
        for variable in term:
            is_logical = isinstance(variable, Plain) and is_condition(variable.node)
            if is_logical or category_of(variable, text_columns) is not None:
                choices[variable] = _margin_precedes(variable, term, formula.terms[:place])
                if choices[variable] and not has_constant:
                    choices[variable], has_constant = False, True
        yield choices


def quantities_of(formula: Formula, text_columns: Sequence[str]) -> tuple[Node, ...]:
    """What the columns are powers of. A condition that keeps its baseline brings its opposite."""
    found: list[Node] = []
    for term, contrasts in zip(formula.terms, _contrasts(formula, text_columns), strict=True):
        for variable in term:
            if category_of(variable, text_columns) is None:
                found += [] if contrasts.get(variable, True) else [negated(variable.node)]
                found += powers_of(variable)
    return tuple(dict.fromkeys(found))


def design_columns(
    formula: Formula,
    quantities: Sequence[Node],
    categories: Sequence[Category],
    text_columns: Sequence[str],
) -> tuple[DesignColumn, ...]:
    """The columns in R's order."""
    numbers = {node: k for k, node in enumerate(quantities)}
    places = {category.column: k for k, category in enumerate(categories)}
    columns = [DesignColumn(INTERCEPT, Monomial())] if formula.intercept else []
    for place, contrasts in enumerate(_contrasts(formula, text_columns)):
        choices = []
        for variable in formula.terms[place]:
            if variable not in contrasts:
                choices.append(list(_numeric_columns(variable, numbers)))
            elif (column := category_of(variable, text_columns)) is None:
                choices.append(list(_truth_columns(variable, numbers, contrasts[variable])))
            else:
                k = places[column]
                choices.append(
                    list(_level_columns(variable, k, categories[k], contrasts[variable]))
                )
        if len(columns) + math.prod(map(len, choices)) > MOST_COLUMNS:
            raise InputError(f"This model is too wide: the limit is {MOST_COLUMNS} columns.")
        # The first variable changes fastest.
        for *others, first in product(*reversed(choices)):
            name, monomial = first.name, first.monomial
            for other in reversed(others):
                name, monomial = f"{name}:{other.name}", monomial.times(other.monomial)
            columns.append(DesignColumn(name, monomial, place))
    if not columns:
        raise InputError("This model has no terms. Add a predictor, or keep the intercept.")
    return tuple(columns)


def _margin_precedes(variable: Variable, term: Term, earlier: Sequence[Term]) -> bool:
    rest = set(term) - {variable}
    return not rest or any(rest.issubset(other) for other in earlier)


def _numeric_columns(variable: Variable, numbers: Mapping[Node, int]) -> Iterator[DesignColumn]:
    powers = sorted((numbers[node], power) for node, power in powers_of(variable).items())
    if not isinstance(variable, Poly):
        yield DesignColumn(variable.written(LABEL), Monomial(tuple(powers)))
        return
    base = LABEL.write(variable.node, ATOM)
    for degree in range(1, variable.degree + 1):
        raised = tuple((quantity, power * degree) for quantity, power in powers)
        yield DesignColumn(f"{base}^{degree}" if degree > 1 else base, Monomial(raised))


def _truth_columns(
    variable: Variable, numbers: Mapping[Node, int], contrasts: bool
) -> Iterator[DesignColumn]:
    for level, node in [("FALSE", negated(variable.node)), ("TRUE", variable.node)][contrasts:]:
        yield DesignColumn(f"{variable.written(LABEL)}[{level}]", Monomial(((numbers[node], 1),)))


def _level_columns(
    variable: Variable, number: int, category: Category, contrasts: bool
) -> Iterator[DesignColumn]:
    order = list(range(len(category.levels)))
    if isinstance(variable, Factor) and variable.baseline is not None:
        # The level "10" is written "10mg" where a word among the doses makes them all text.
        start = re.compile(rf"{re.escape(variable.baseline)}(?<=\d) ?[^\W\d_]+")
        alike = [level for level in category.levels if start.fullmatch(level)]
        baseline = variable.baseline
        baseline = alike[0] if len(alike) == 1 and baseline not in category.levels else baseline
        if baseline not in category.levels:
            raise InputError(
                f"{category.column} has no level {variable.baseline!r} among the rows used.",
                span=variable.node.span,
            )
        order.insert(0, order.pop(category.levels.index(baseline)))
    for level in order[contrasts:]:
        name = f"{category.column}[{category.levels[level]}]"
        yield DesignColumn(name, Monomial(levels=((number, level),)))
