"""The point at which the last step predicts, and its row of A."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from squarely.arrays import Column
from squarely.explain.walkthrough.compute.derivation import LONGEST_DENOMINATOR, Derivation
from squarely.explain.walkthrough.compute.exact import (
    Array,
    as_typed,
    common_denominator,
    exact_design,
)
from squarely.explain.walkthrough.compute.inner_products import transposed_design
from squarely.explain.walkthrough.compute.rounding import Value
from squarely.model.columns import Columns
from squarely.model.expression import numbers_in
from squarely.model.new_rows import read_new_rows
from squarely.stats.capabilities import HasDesignMatrix


@dataclass(frozen=True)
class Setting:
    """One predictor at the new point: a number, or one of some `levels`."""

    name: str
    value: float | str
    levels: tuple[str, ...] = ()


def new_point(fit: HasDesignMatrix, chosen: Mapping[str, float | str]) -> tuple[Setting, ...]:
    """What the reader has chosen, and elsewhere a plain value from within the data."""
    levels = {category.column: category.levels for category in fit.design.categories}
    numeric = numbers_in(*fit.design.quantities)
    settings = []
    for name in fit.predictors:
        value = chosen.get(name)
        if name not in numeric:
            value = value if value in levels[name] else _first_row(fit, name)
        elif not isinstance(value, float):
            # In a singular fit, only a point that repeats the data's relations has a prediction.
            free = fit.rank == len(fit.names) and name not in levels
            value = _round_value(fit, name) if free else _first_row(fit, name)
        settings.append(Setting(name, value or 0.0, () if name in numeric else levels[name]))
    return tuple(settings)


def as_data(point: tuple[Setting, ...]) -> dict[str, Column]:
    columns = {
        setting.name: np.array([setting.value], dtype=object if setting.levels else float)
        for setting in point
    }
    # A model with no predictors still needs to be told that there is one row.
    return columns or {"": np.zeros(1)}


def _first_row(fit: HasDesignMatrix, name: str) -> float | str:
    if name in numbers_in(*fit.design.quantities):
        return float(np.nan_to_num(fit.sample.numbers[name][0], nan=fit.ranges[name][0]))
    columns = [category.column for category in fit.design.categories]
    place = columns.index(name)
    return fit.design.categories[place].levels[int(fit.sample.frame.codes[place][0])]


def _round_value(fit: HasDesignMatrix, name: str) -> float:
    low, high = fit.ranges[name]
    values = fit.sample.numbers[name]
    if ((values == low) | (values == high)).all():
        return high
    place = Decimal(high / 10 - low / 10).adjusted()
    whole = (values == np.round(values)).all()
    return round(0.3 * low + 0.7 * high, -max(place, 0) if whole else -place)


def design_row(
    derivation: Derivation, point: tuple[Setting, ...], value: float
) -> tuple[Array, Array, Value]:
    """The row, the coefficients and their product: in fractions if those stay short."""
    design = derivation.fit.design
    frame = read_new_rows(design, Columns(as_data(point))).frame
    if derivation.exact:
        row = exact_design(design, frame, as_typed)[0]
        if max(common_denominator(row), np.abs(row).max()) <= LONGEST_DENOMINATOR:
            return row, derivation.coefficients, row @ derivation.coefficients
    row = transposed_design(frame, design.monomials)[:, 0]
    return row, derivation.coefficients.astype(np.float64), value
