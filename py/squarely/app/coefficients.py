"""A regression's coefficient table, as the page shows it in any view."""

from dataclasses import dataclass, fields

import numpy as np

from squarely.stats.fit import Fit
from squarely.stats.tables import term_table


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


def coefficient_rows(fit: Fit, level: float = 0.95) -> tuple[CoefficientRow, ...]:
    terms, absent = term_table(fit, level), np.full(len(fit.names), np.nan)
    numbers = np.column_stack(
        [terms.get(field.name, absent) for field in fields(CoefficientRow)[1:]]
    )
    rows = zip(fit.names, numbers.tolist(), strict=True)
    return tuple(CoefficientRow(name, *row) for name, row in rows)
