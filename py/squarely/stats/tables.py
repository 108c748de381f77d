"""A fit's results as three tables: of the model, of each term and of each row.

The glossary says what each holds. A fit leaves out the statistics that it has no capability for.
"""

from collections.abc import Iterable, Mapping

import numpy as np

from squarely.arrays import Column, Floats
from squarely.data.table import Table
from squarely.notes import Note
from squarely.stats.fit import Fit
from squarely.stats.glossary import Place, Statistic

_OF_THE_MODEL: tuple[Place, ...] = ("headline", "details", "details if defined", "model")
_REASONS = {
    "missing": "a value is missing",
    "infinite": "a value is infinite",
    "undefined": "a transform cannot be computed",
    "zero_weight": "the weight is zero",
    "unreadable_cells": "a cell cannot be read",
    "skipped_lines": "the line is not a row of data",
    "extrapolation": "extrapolated",
    "new_level": "a category that the fit has not seen",
    "undetermined": "not determined by the data",
    "incomputable": "the equation has no finite value",
    "overflow": "too large a number",
}


def offered(fit: Fit, *places: Place) -> list[Statistic]:
    return [key for key in Statistic if key.place in places and hasattr(type(fit), key.attribute)]


def model_statistics(fit: Fit, *places: Place) -> dict[Statistic, float]:
    """Those of some places, or all."""
    with np.errstate(all="ignore"):
        return {key: getattr(fit, key.attribute) for key in offered(fit, *places or _OF_THE_MODEL)}


def term_table(fit: Fit, level: float = 0.95, *, leaving_out: Iterable[Statistic] = ()) -> Table:
    """The confidence interval takes two columns, `low` and `high`."""
    columns: dict[str, Column] = {"term": np.array(fit.names, dtype=object)}
    for key in offered(fit, "term"):
        if key is Statistic.confidence_interval:
            columns["low"], columns["high"] = getattr(fit, key.attribute)(level).T
        elif key not in leaving_out:
            columns[key.value] = getattr(fit, key.attribute)
    return Table(columns)


def row_table(fit: Fit, reasons: Mapping[int, str] | None = None) -> Table:
    """Every row, with its `status`. `reasons` says why rows were withheld, by their numbers."""
    count = fit.sample.row_count
    # Of two notes on a row, the reader's comes first and says more.
    status = row_remarks(reversed(fit.sample.notes), count, "left out: ")
    for row, reason in (reasons or {}).items():
        status[row - 1] = reason
    status[status == ""] = "not used"
    status[fit.rows] = "used"

    def spread(values: Floats) -> Floats:
        full = np.full(count, np.nan)
        full[fit.rows] = values
        return full

    results = {key.value: spread(getattr(fit, key.attribute)) for key in offered(fit, "row")}
    return Table({"row": np.arange(1, count + 1), "status": status, **results})


def row_remarks(notes: Iterable[Note], count: int, lead: str = "") -> Column:
    """A few words for each row that a note names; later notes win."""
    remarks = np.full(count, "", dtype=object)
    for note in notes:
        if note.rows and note.kind in _REASONS:
            where = f" ({note.terms[0]})" if len(note.terms) == 1 else ""
            remarks[np.array(note.rows) - 1] = lead + _REASONS[note.kind] + where
    return remarks
