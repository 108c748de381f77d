"""Predictions for many rows, those held out or those of a second file, with their score."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np

from squarely.app.data.cells import page_of, shown_cells
from squarely.app.data.model import (
    Partition,
    data_partition,
    data_regression,
    second_reading,
    second_table,
)
from squarely.app.data.remarks import ReadingRemark, reading_remarks
from squarely.app.data.scene import DataScene
from squarely.app.scene import Scene
from squarely.arrays import Indices
from squarely.data.table import Table
from squarely.errors import InputError
from squarely.model.names import find_column
from squarely.notes import Note
from squarely.stats.prediction import Prediction, Score, score_values
from squarely.stats.regression import Regression
from squarely.stats.scales import undo

NewRowsKind = Literal["held_out", "second"]

_ROWS_AT_ONCE = 10
_PREDICTORS_SHOWN = 4


@dataclass(frozen=True)
class PredictedValue:
    """`scale` is the response that the numbers measure, such as "log(y)"."""

    scale: str
    value: float | None
    confidence: tuple[float | None, float | None]
    prediction: tuple[float | None, float | None]
    extrapolated: bool


@dataclass(frozen=True)
class PredictedRow:
    row: int
    cells: tuple[str, ...]
    observed: float | None
    predicted: PredictedValue


@dataclass(frozen=True)
class PredictionsRequest:
    rows: NewRowsKind = "second"
    page: int = 0


@dataclass(frozen=True)
class Predictions:
    """`columns` name each row's `cells`. The score is empty if no row has the response."""

    scale: str
    columns: tuple[str, ...]
    rows: tuple[PredictedRow, ...]
    pages: int
    score: dict[str, float | None]
    notes: tuple[str, ...]
    remarks: tuple[ReadingRemark, ...]


def new_rows(scene: DataScene, kind: NewRowsKind) -> tuple[Table, Indices]:
    """The file that holds the rows, and their indices in it."""
    if kind == "second":
        table = second_table(scene)
        return table, np.arange(table.row_count)
    partition = data_partition(scene)
    if not len(partition.test):
        raise InputError("No rows are held out.")
    return partition.table, partition.test


def predicted_values(prediction: Prediction, places: range = range(1)) -> list[PredictedValue]:
    return [
        PredictedValue(
            prediction.scale,
            float(prediction.value[k]),
            tuple(prediction.confidence[k].tolist()),
            tuple(prediction.prediction[k].tolist()),
            bool(prediction.extrapolated[k]),
        )
        for k in places
    ]


def telling_notes(prediction: Prediction) -> list[Note]:
    """Without the note that only names the fitted scale, as the page labels each value with it."""
    naming = next((note for note in prediction.notes if note.kind == "scale"), None)
    return [note for note in prediction.notes if note is not naming]


def data_predictions(scene: Scene, request: PredictionsRequest) -> Predictions:
    data = scene.data
    fit, (table, rows) = data_regression(data), new_rows(data, request.rows)
    key = data_partition(data) if request.rows == "held_out" else table
    prediction, score = _predict(fit, key, data.show.level, data.show.original_scale)
    places, pages = page_of(range(len(rows)), request.page, _ROWS_AT_ONCE)
    shown = range(places[0], places[-1] + 1)
    columns = fit.predictors[:_PREDICTORS_SHOWN]
    names = {name: find_column(name, table) for name in columns}
    cells = [
        shown_cells(
            (table.as_text(own) if name in fit.sample.text_columns else table[own])[rows[places]]
        )
        for name, own in names.items()
    ]
    listed = tuple(
        PredictedRow(
            int(rows[place]) + 1,
            tuple(column[place - shown.start] for column in cells),
            float(score.observed[place]) if score else None,
            predicted,
        )
        for place, predicted in zip(shown, predicted_values(prediction, shown), strict=True)
    )
    notes = [*telling_notes(prediction), *(score.notes if score else ())]
    remarks: tuple[ReadingRemark, ...] = ()
    if request.rows == "second" and data.second:
        remarks = reading_remarks(second_reading(data, data.second), fit)
    else:
        # These notes would count the held-out rows from 1; the table marks such rows itself.
        notes = [note for note in notes if not note.rows]
    texts = (score.shortfall if score else None, *map(str, notes))
    statistics = _statistics(score) if score else {}
    shown_notes = tuple(dict.fromkeys(filter(None, texts)))
    return Predictions(prediction.scale, columns, listed, pages, statistics, shown_notes, remarks)


@lru_cache(maxsize=2)
def _predict(
    fit: Regression, rows: Partition | Table, level: float, original: bool
) -> tuple[Prediction, Score | None]:
    new = rows if isinstance(rows, Table) else rows.table.take(rows.test)
    prediction, score = fit.predict(new, level), None
    with suppress(InputError):
        score = fit.score(new)
    if original and prediction.original:
        prediction = prediction.original
        if score:
            observed = undo(fit.formula.response, score.observed)
            score = score_values(observed, prediction.value, score.notes)
    return prediction, score


def _statistics(score: Score) -> dict[str, float | None]:
    return {
        "test_n": score.n,
        "test_rmse": score.rmse,
        "test_mae": score.mae,
        "test_r_squared": score.r_squared,
    }
