"""A regression's coefficient table, as the page shows it in any view."""

from dataclasses import dataclass

import numpy as np

from squarely.stats.regression import Regression


@dataclass(frozen=True)
class CoefficientRow:
    """`low` and `high` are the ends of the confidence interval."""

    name: str
    estimate: float | None
    standard_error: float | None
    robust_standard_error: float | None
    t_value: float | None
    p_value: float | None
    low: float | None
    high: float | None
    vif: float | None


def coefficient_rows(regression: Regression, level: float = 0.95) -> tuple[CoefficientRow, ...]:
    numbers = np.column_stack(
        [
            regression.coefficients,
            regression.standard_errors,
            regression.robust_standard_errors,
            regression.t_values,
            regression.p_values,
            regression.confidence_intervals(level),
            regression.vif,
        ]
    )
    rows = zip(regression.names, numbers.tolist(), strict=True)
    return tuple(CoefficientRow(name, *row) for name, row in rows)
