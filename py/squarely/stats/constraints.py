"""What holds an equation's parameters: the values fixed by hand, and the bounds."""

import math
from collections.abc import Iterator, Mapping
from typing import Literal

from squarely.model.equation import EquationFormula
from squarely.model.expression import Level, Node, Unknown, product_of, sum_of
from squarely.model.settings import setting_for
from squarely.stats.capabilities import HasJacobian

EndKind = Literal["data", "open", "bound"]
End = EndKind | Literal["undefined"]


def equation_of(fit: HasJacobian) -> EquationFormula:
    assert isinstance(fit.formula, EquationFormula)
    return fit.formula


def labelled(fit: HasJacobian) -> dict[Unknown, dict[str, Level | None]]:
    """For each name in the equation, its parameters, fixed or not, with their levels."""
    levels = {category.column: category.levels for category in fit.design.categories}
    return {
        u: {f"{u.name}[{k}]": Level(u.by, k) for k in levels[u.by]} if u.by else {u.name: None}
        for u in equation_of(fit).unknowns
    }


def by_level(labels: Mapping[str, Level | None], values: Mapping[str, Node]) -> Node:
    """The value that holds in each row."""
    return sum_of([product_of([values[k], *filter(None, [level])]) for k, level in labels.items()])


def fixed_values(fit: HasJacobian) -> dict[str, float]:
    free = set(fit.names)
    return {
        label: float(setting_for(unknown.name, label, fit.settings).ends()[0])
        for unknown, labels in labelled(fit).items()
        for label in labels
        if label not in free
    }


def all_values(fit: HasJacobian) -> dict[str, float]:
    return dict(zip(fit.names, fit.coefficients.tolist(), strict=True)) | fixed_values(fit)


def bounds(fit: HasJacobian) -> dict[str, tuple[float, float]]:
    """Of the free parameters that have any."""
    pairs = zip(fit.names, fit.limits.tolist(), strict=True)
    return {name: (low, high) for name, (low, high) in pairs if low > -math.inf or high < math.inf}


def constraints(fit: HasJacobian) -> Iterator[str]:
    yield from (f"{name} is fixed at {value:.12g}" for name, value in fixed_values(fit).items())
    for name, (low, high) in bounds(fit).items():
        if math.isinf(low) or math.isinf(high):
            yield f"{name} ≤ {high:.12g}" if math.isinf(low) else f"{name} ≥ {low:.12g}"
        else:
            yield f"{low:.12g} ≤ {name} ≤ {high:.12g}"


def interval_ends(fit: HasJacobian, level: float) -> list[list[End]]:
    """What each end of each profile interval is. One that nothing stops is infinite, or zero."""

    def kind(end: float, bound: float, estimate: float) -> End:
        if math.isnan(end):
            return "undefined"
        if end == bound and math.isfinite(end):
            return "bound"
        return "open" if math.isinf(end) or end == 0 != estimate else "data"

    rows = zip(fit.confidence_intervals(level), fit.limits, fit.coefficients, strict=True)
    return [[kind(ends[k], limits[k], value) for k in (0, 1)] for ends, limits, value in rows]


def end_remarks(ends: list[End]) -> list[str]:
    if ends == ["open", "open"]:
        return ["the data set no limit either way"]
    words = {"open": "the data set no {} limit", "bound": "the interval stops at the {} bound"}
    sides = zip(ends, ("lower", "upper"), strict=True)
    return [words[end].format(side) for end, side in sides if end in words]
