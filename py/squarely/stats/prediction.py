"""The fit at new rows: values, intervals and scores."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, cast

import numpy as np

from squarely.arithmetic.products import norm
from squarely.arrays import Floats, Mask
from squarely.data.table import Table
from squarely.errors import InputError
from squarely.model.columns import Columns, Data
from squarely.model.expression import Name, Node
from squarely.model.frames import is_frame
from squarely.model.names import match_column
from squarely.model.new_rows import NewRows, read_new_rows, read_numbers, read_test_rows
from squarely.notes import Note, listed, row_note
from squarely.stats.capabilities import HasCovariance, HasJacobian, HasLeverage
from squarely.stats.distributions import t_critical
from squarely.stats.fit import Fit
from squarely.stats.moments import centred, interval, mean_errors, ratio
from squarely.stats.scales import original_name, undo, undo_interval


@dataclass(frozen=True, eq=False)
class Prediction(Table):
    """One entry for each new row; nan, with a note, where there is no answer.

    As a table, it has the value, the four limits and `extrapolated`.
    """

    value: Floats
    confidence: Floats  # (m, 2): where the mean lies
    prediction: Floats  # (m, 2): where one new observation will lie
    extrapolated: Mask
    level: float
    scale: str  # the response that the numbers measure, such as "log(y)"
    notes: tuple[Note, ...]
    original: "Prediction | None" = None  # the same with the response's transform undone

    def __post_init__(self) -> None:
        limits = {
            f"{name}_{end}": getattr(self, name)[:, side]
            for name in ("confidence", "prediction")
            for side, end in enumerate(("low", "high"))
        }
        super().__init__(
            {"value": self.value, **limits, "extrapolated": self.extrapolated}, self.notes
        )


@dataclass(frozen=True, eq=False)
class Score:
    """Errors of prediction over the `n` rows that have both a prediction and a response.

    If that is fewer than were `offered`, `shortfall` says so and why, without row numbers.
    """

    n: int
    rmse: float
    mae: float
    r_squared: float
    observed: Floats  # this and the next have an entry for every row given
    predicted: Floats
    notes: tuple[Note, ...]
    offered: int
    shortfall: str | None


def as_rows(fit: Fit, new: Any) -> Data:
    """Bare values stand for the model's one predictor."""
    if is_frame(new) or isinstance(new, Mapping) or _is_row(fit, new):
        return cast(Data, new)
    if len(fit.predictors) != 1:
        needed = listed([repr(name) for name in fit.predictors])
        columns = f"the columns {needed}" if needed else "a row for each prediction"
        raise InputError(f"Give a table or a dict with {columns}.", field="new")
    return {fit.predictors[0]: new}


def _is_row(fit: Fit, new: Any) -> bool:
    """A pandas Series has keys whether it is a row or a column."""
    names = Columns(new) if hasattr(new, "keys") else ()
    is_row = any(match_column(name, names) for name in fit.predictors)
    name = str(getattr(new, "name", ""))
    if is_row and len(fit.predictors) == 1 and match_column(name, fit.predictors):
        message = f"This could be the row or the column {name!r}. Give a DataFrame or a list."
        raise InputError(message, field="new")
    return is_row


def predict(fit: Fit, rows: Data, level: float = 0.95) -> Prediction:
    columns = Columns(rows)
    multiple = t_critical(level, fit.df_tests)
    new = read_new_rows(fit.design, columns)
    value, notes = _values(fit, new)
    spreads = fit.unit_spreads(new.frame) if isinstance(fit, HasCovariance) else value * np.nan
    scatter, weight_notes = own_spreads(fit, columns, new.frame.n)
    extrapolated, range_notes = _extrapolation(fit, new, spreads, np.isfinite(value))
    result = Prediction(
        value=value,
        confidence=interval(value, spreads, multiple * fit.error_scale),
        prediction=interval(value, np.hypot(spreads, scatter), multiple * fit.error_scale),
        extrapolated=extrapolated,
        level=level,
        scale=fit.response,
        notes=(*notes, *range_notes, *weight_notes),
    )
    response = fit.formula.response
    if isinstance(response, Name):
        return result
    note = Note("scale", f"These numbers are on the scale of {fit.response}.")
    return replace(result, notes=(*result.notes, note), original=_original(result, response))


def predict_as_read(fit: Fit, rows: Data, level: float) -> Prediction:
    """With the reader's notes on the predictors first, if the rows came from a file."""
    found = predict(fit, rows, level)
    read = rows.notes_on(fit.predictors, fit.sample.text_columns) if isinstance(rows, Table) else []
    return replace(found, notes=(*read, *found.notes))


def _original(result: Prediction, response: Node) -> Prediction | None:
    if (name := original_name(response)) is None:
        return None
    message = f"Converted back from {result.scale}, the value is a median of {name}, not a mean."
    return replace(
        result,
        value=undo(response, result.value),
        confidence=undo_interval(response, result.value, result.confidence),
        prediction=undo_interval(response, result.value, result.prediction),
        scale=name,
        notes=(*result.notes, Note("scale", message)),
    )


def _values(fit: Fit, new: NewRows) -> tuple[Floats, list[Note]]:
    values = fit.values(new.frame)
    huge = new.usable & ~np.isfinite(values)
    free = new.usable & ~huge & ~fit.determined(new.frame)
    values[~new.usable | huge | free] = np.nan
    reason = "the fit has redundant terms, and equally good fits disagree there"
    failure = "overflow", huge, "No prediction for", "the number is too large"
    if isinstance(fit, HasJacobian):
        reason = "equally good values of the parameters disagree there"
        failure = (
            "incomputable",
            huge,
            "No prediction for",
            "the equation has no finite value there",
        )
    return values, [
        *new.notes,
        *row_note("undetermined", free, "No prediction for", reason),
        *row_note(*failure),
    ]


def own_spreads(fit: Fit, columns: Columns, n: int) -> tuple[Floats, list[Note]]:
    """The scatter of one new observation when σ is 1."""
    weighting = fit.sample.weighting
    if weighting is None:
        return np.ones(n), []
    names = [match_column(name, columns) for name in weighting.columns]
    if names and all(names):
        values = weighting.values(read_numbers(fit.design, columns, weighting.columns), n)
        values = np.where(values > 0, values, np.nan)
        return (values if fit.sample.known_sigma else values**-0.5), []
    if not fit.sample.known_sigma:
        message = "The prediction interval is for a new observation of weight 1."
        return np.ones(n), [Note("unit_weight", message)]
    sigmas = 1 / fit.root_weights
    if isinstance(weighting.source, np.ndarray) and len(weighting.source) == 1:
        sigmas = weighting.source
    elif fit.sample.has_uncertain_predictors:
        # The rows' σ hold the ± of their predictors, which a new row does not have.
        sigmas = np.full(1, np.nan)
    if np.ptp(sigmas) <= 1e-12 * sigmas[0]:
        return np.full(n, sigmas[0]), []
    message = "There is no prediction interval, as the σ of the new rows is not given."
    return np.full(n, np.nan), [Note("no_sigma", message)]


def _extrapolation(
    fit: Fit, new: NewRows, spreads: Floats, answered: Mask
) -> tuple[Mask, list[Note]]:
    outside = np.zeros(len(spreads), dtype=bool)
    names = []
    for name, values in new.numbers.items():
        low, high = fit.ranges[name]
        beyond = answered & ((values < low) | (values > high))
        if beyond.any():
            outside |= beyond
            names.append(name)
    reason = f"outside the fitted range of {listed(names)}"
    notes = row_note("extrapolation", outside, "Extrapolating in", reason, tuple(names))
    if len(new.numbers) < 2 or not isinstance(fit, HasLeverage):
        return outside, notes
    # Each value can be ordinary while their combination is not.
    farthest = (np.sqrt(fit.leverage) / fit.root_weights).max()
    unusual = answered & ~outside & (spreads > farthest * (1 + 1e-6))
    reason = "this combination of values lies beyond every fitted row"
    return outside | unusual, notes + row_note("extrapolation", unusual, "Extrapolating in", reason)


def score_rows(fit: Fit, rows: Data) -> Score:
    observed, new = read_test_rows(fit.design, Columns(rows))
    predicted, notes = _values(fit, new)
    unknown = np.isfinite(predicted) & ~np.isfinite(observed)
    notes += row_note("missing", unknown, "No score for", f"{fit.response} is missing or undefined")
    result = score_values(observed, predicted, tuple(notes))
    if not result.n:
        raise InputError(" ".join(["There are no rows to score.", *map(str, notes)]))
    return result


def score_values(observed: Floats, predicted: Floats, notes: tuple[Note, ...] = ()) -> Score:
    both = np.isfinite(observed) & np.isfinite(predicted)
    with np.errstate(all="ignore"):
        errors = (observed - predicted)[both]
        total = norm(centred(observed[both])) if len(errors) else 0
    unexplained = ratio(norm(errors), total) if total else math.nan
    r_squared = 1 - unexplained * unexplained
    n, offered = len(errors), len(observed)
    shortfall = f"Scored {n:,} of {offered:,} rows{_reasons(notes)}." if n < offered else None
    return Score(n, *mean_errors(errors), r_squared, observed, predicted, notes, offered, shortfall)


def _reasons(notes: tuple[Note, ...]) -> str:
    """Those of the notes on rows, commonest first. A row counts under the first that names it."""
    counts: dict[str, int] = {}
    counted: set[int] = set()
    for note in sorted(notes, key=lambda note: -len(note.rows)):
        if rows := set(note.rows) - counted:
            counts[note.message.partition(": ")[2].removesuffix(".")] = len(rows)
            counted |= rows
    if len(counts) < 2:
        return "".join(f": {reason}" for reason in counts)
    return ": " + "; ".join(f"in {count:,}, {reason}" for reason, count in counts.items())
