"""Results as plain values for JSON, under the names of their attributes."""

import math
from contextlib import suppress
from dataclasses import fields, is_dataclass

import numpy as np

from squarely.errors import InputError
from squarely.stats.capabilities import HasCovariance, HasJacobian
from squarely.stats.constraints import bounds, fixed_values, interval_ends
from squarely.stats.fit import Fit
from squarely.stats.glossary import Statistic
from squarely.stats.lack_of_fit import lack_of_fit
from squarely.stats.remarks import notes_on
from squarely.stats.tables import model_statistics, offered, row_table, term_table


def fit_record(fit: Fit, level: float) -> dict[str, object]:
    """The three tables, with only the rows that were used."""
    record: dict[str, object] = {
        "formula": str(fit.formula),
        "level": level,
        "response": fit.response,
    }
    terms, rows = term_table(fit, level), row_table(fit).take(fit.rows)
    results: dict[str, object] = {"names": fit.names, "rows": fit.rows, "notes": notes_on(fit)}
    results |= {key.attribute: value for key, value in model_statistics(fit).items()}
    for key in offered(fit, "term", "row"):
        if key is Statistic.confidence_interval:
            results[key.attribute] = np.column_stack([terms["low"], terms["high"]])
        else:
            results[key.attribute] = (terms if key.place == "term" else rows)[key]
    if isinstance(fit, HasCovariance):
        results["covariance"] = fit.covariance
    with suppress(InputError):
        record["lack_of_fit"] = plain(lack_of_fit(fit))
    if isinstance(fit, HasJacobian):
        record |= {
            "interval_method": "profile",
            # In the limits, an open end and an undefined one are both null.
            "interval_ends": interval_ends(fit, level),
            "fixed": fixed_values(fit),
            "bounds": {name: plain(ends) for name, ends in bounds(fit).items()},
        }
    return record | {name: plain(value) for name, value in results.items()}


def plain(value: object) -> object:
    """JSON has no nan or infinity, so they become null."""
    if isinstance(value, np.ndarray):
        return np.where(np.isfinite(value), value, np.array(None)).tolist()
    if isinstance(value, np.generic):
        return plain(value.item())
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    return value
