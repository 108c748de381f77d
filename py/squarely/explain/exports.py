"""Results as CSV text. Numbers keep every digit, and no text can run as a spreadsheet formula."""

import re
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from squarely.arrays import Column, Floats, Indices
from squarely.data.reading.lines import join
from squarely.data.table import Table
from squarely.model.columns import Columns, Data
from squarely.model.evaluation import evaluate
from squarely.model.expression import Name, names_in
from squarely.model.names import match_column
from squarely.model.new_rows import read_numbers
from squarely.notes import Note
from squarely.stats.prediction import Prediction
from squarely.stats.regression import Regression

NamedColumn = tuple[str, Column | Sequence[str]]

_BLOCK = 20_000
_FORMULA_STARTS = tuple("=+-@＝＋－＠")
_PLAIN_NUMBER = re.compile(r"-[0-9]+(?:\.[0-9]+)?")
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
    "overflow": "too large a number",
}


def coefficients_csv(fit: Regression, level: float = 0.95) -> str:
    return _marked(
        csv_text(
            [
                ("term", fit.names),
                ("estimate", fit.coefficients),
                ("standard_error", fit.standard_errors),
                ("t_value", fit.t_values),
                ("p_value", fit.p_values),
                *_limits("confidence", fit.confidence_intervals(level), level),
                ("robust_standard_error", fit.robust_standard_errors),
                ("vif", fit.vif),
            ]
        )
    )


def rows_csv(fit: Regression, table: Table, reasons: Mapping[int, str] | None = None) -> str:
    """Every row of `table`. `reasons` tells, by row number, why the caller kept rows from the fit.

    Such rows still get the model's value and their distance from it.
    """
    count = table.row_count

    def spread(values: Floats, others: Floats | None = None) -> Floats:
        full = np.full(count, np.nan) if others is None else others.copy()
        full[fit.rows] = values
        return full

    unread = table.notes_on(fit.sample.columns)
    status = _remarks([*fit.sample.notes, *unread], count, "left out: ")
    for row, reason in (reasons or {}).items():
        status[row - 1] = reason
    status[status == ""] = "not used"
    status[fit.rows] = "used"
    observed = _response(fit, Columns(table))
    predicted = fit.predict(table).value if fit.n < count else observed
    results: list[NamedColumn] = [
        ("status", status),
        *([] if isinstance(fit.formula.response, Name) else [(fit.response, observed)]),
        ("fitted", spread(fit.fitted, predicted)),
        ("residual", spread(fit.residuals, _difference(observed, predicted))),
        ("standardised_residual", spread(fit.standardised_residuals)),
        ("studentised_residual", spread(fit.studentised_residuals)),
        ("leverage", spread(fit.leverage)),
        ("cooks_distance", spread(fit.cooks_distance)),
    ]
    return _beside(table, results, np.arange(count))


def predictions_csv(
    fit: Regression, new: Data, level: float = 0.95, rows: Indices | None = None
) -> str:
    """The rows of `new` with their predictions, and their errors if they hold the response.

    With `rows`, only the rows at those indices are listed, under their own numbers.
    """
    columns = Columns(new)
    if rows is not None:
        columns = Columns({name: column[rows] for name, column in columns.items()})
    prediction = fit.predict(columns, level)
    count = len(prediction.value)
    results = _predicted(prediction, f"{prediction.scale} " if prediction.original else "")
    if all(match_column(name, columns) for name in names_in(fit.formula.response)):
        results.append(("error", _difference(_response(fit, columns), prediction.value)))
    if prediction.original:
        results += _predicted(prediction.original, f"{prediction.original.scale} ")
    results.append(("note", _remarks(prediction.notes, count)))
    return _beside(columns, results, np.arange(count) if rows is None else rows)


def csv_text(columns: Sequence[NamedColumn]) -> str:
    parts = [",".join(cell_texts([name for name, _ in columns]))]
    for start in range(0, len(columns[0][1]), _BLOCK):
        cells = [cell_texts(values[start : start + _BLOCK]) for _, values in columns]
        parts.append("\n".join(map(",".join, zip(*cells, strict=True))))
    return "\n".join([*parts, ""])


def as_text(text: str) -> str:
    """With an apostrophe before anything that a spreadsheet could take for a formula."""
    if _PLAIN_NUMBER.fullmatch(text):
        return text
    # Where the list separator is ";" or a tab, a spreadsheet starts a new cell inside our text.
    first, *rest = text.replace("\r", "\n").replace("\t", " ").split(";")
    guarded = (
        f"'{part}" if part.lstrip(" \n\"'").startswith(_FORMULA_STARTS) else part
        for part in (first, *rest)
    )
    return ";".join(guarded)


def cell_texts(values: Column | Sequence[str]) -> list[str]:
    """Each value as a cell of a CSV file; empty where it is missing."""
    if not isinstance(values, np.ndarray) or values.dtype == object:
        safe = {text: join([as_text(text or "")], ",") for text in set(values)}
        return [safe[text] for text in values]
    if values.dtype.kind == "M":
        texts = [text.replace("T", " ") for text in _moments(values)]
    elif values.dtype.kind == "m":
        texts = [_clock(seconds) for seconds in (values / np.timedelta64(1, "s")).tolist()]
    else:
        texts = _numbers(values)
    for row in np.flatnonzero(np.isnan(values)).tolist():
        texts[row] = ""
    return texts


def _numbers(values: Floats) -> list[str]:
    """The shortest text that gives each number back. It is slow to find, and data repeat."""
    numbers = values.tolist()
    if 2 * len(distinct := set(numbers)) > len(numbers):
        return (",".join(map(repr, numbers)) + ",").replace(".0,", ",").split(",")[:-1]
    texts = {number: repr(number).removesuffix(".0") for number in distinct}
    return list(map(texts.__getitem__, numbers))


def _moments(values: Column) -> list[str]:
    for unit in ("D", "s"):
        if not (values > values.astype(f"M8[{unit}]")).any():
            values = values.astype(f"M8[{unit}]")
            break
    return list(np.datetime_as_string(values).tolist())


def _clock(seconds: float) -> str:
    minutes, rest = divmod(abs(seconds), 60)
    clock = f"{minutes // 60:02.0f}:{minutes % 60:02.0f}:{rest:09.6f}".rstrip("0").rstrip(".")
    return f"'-{clock}" if seconds < 0 else clock


def _beside(data: Mapping[str, Column], results: list[NamedColumn], rows: Indices) -> str:
    """The user's columns keep their names; ours give way."""

    def unused(name: str) -> str:
        return unused(f"{name}_") if name in data else name

    numbers = (unused("row"), rows + 1.0)
    own = [(name, column) for name, column in data.items() if len(column) == len(rows)]
    return _marked(csv_text([numbers, *own, *((unused(name), v) for name, v in results)]))


def _marked(text: str) -> str:
    """Excel reads a file as UTF-8 only if it starts with a byte-order mark."""
    return text if text.isascii() else "\ufeff" + text


def _predicted(prediction: Prediction, prefix: str) -> list[NamedColumn]:
    return [
        (f"{prefix}predicted", prediction.value),
        *_limits(f"{prefix}confidence", prediction.confidence, prediction.level),
        *_limits(f"{prefix}prediction", prediction.prediction, prediction.level),
    ]


def _limits(name: str, limits: Floats, level: float) -> list[NamedColumn]:
    percent = f"{100 * level:g}"
    return [(f"{name}_{percent}_low", limits[:, 0]), (f"{name}_{percent}_high", limits[:, 1])]


def _response(fit: Regression, columns: Columns) -> Floats:
    node = fit.formula.response
    return evaluate(node, read_numbers(fit.design, columns, names_in(node)))


def _difference(observed: Floats, predicted: Floats) -> Floats:
    with np.errstate(all="ignore"):
        return observed - predicted


def _remarks(notes: Iterable[Note], count: int, lead: str = "") -> Column:
    """A few words for each row that a note names; later notes win."""
    remarks = np.full(count, "", dtype=object)
    for note in notes:
        if note.rows and note.kind in _REASONS:
            where = f" ({note.terms[0]})" if len(note.terms) == 1 else ""
            remarks[np.array(note.rows) - 1] = lead + _REASONS[note.kind] + where
    return remarks
