"""Predictions for many rows, those held out or those of a second file, with their score."""

from contextlib import suppress
from dataclasses import dataclass, replace

from squarely.analysis import Analysis, NewRowsKind
from squarely.app.data.cells import page_of, shown_cells
from squarely.app.data.model import analysis_of
from squarely.app.data.remarks import ReadingRemark, reading_remarks
from squarely.app.scene import Scene
from squarely.errors import InputError
from squarely.model.expression import names_in
from squarely.model.names import find_column, match_column
from squarely.notes import Note, listed
from squarely.stats.glossary import Statistic, Statistics
from squarely.stats.inversion import is_reversible
from squarely.stats.prediction import Prediction, Score, score_values
from squarely.stats.scales import undo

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
    score: Statistics
    notes: tuple[str, ...]
    remarks: tuple[ReadingRemark, ...]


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


def notes_to_show(prediction: Prediction) -> list[Note]:
    """Without the note that only names the fitted scale, as the page labels each value with it."""
    naming = next((note for note in prediction.notes if note.kind == "scale"), None)
    return [note for note in prediction.notes if note is not naming]


def _check_usable(analysis: Analysis) -> None:
    """A file of unknowns whose readings have another name must not be asked for their x alone."""
    fit, table = analysis.fit, analysis.second_table
    if is_reversible(fit):
        x, y = fit.predictors[0], names_in(fit.formula.response)[0]
        if not (match_column(x, table) or match_column(y, table)):
            raise InputError(
                f"This file needs a column {x!r} to predict from, or {y!r} with the readings of "
                f"unknowns. It has {listed(list(table))}.",
            )


def data_predictions(scene: Scene, request: PredictionsRequest) -> Predictions:
    data, kind = scene.data, request.rows
    analysis = analysis_of(data, with_second=kind == "second")
    if kind == "second":
        _check_usable(analysis)
    fit, unseen = analysis.fit, analysis.unseen(kind)
    prediction, score = analysis.prediction(kind, data.show.level), None
    with suppress(InputError):
        score = analysis.score(kind)
    if data.show.original_scale and prediction.original:
        prediction = prediction.original
        if score:
            observed = undo(fit.formula.response, score.observed)
            score = replace(
                score_values(observed, prediction.value, score.notes), shortfall=score.shortfall
            )
    places, pages = page_of(range(len(unseen.indices)), request.page, _ROWS_AT_ONCE)
    shown, table = range(places[0], places[-1] + 1), unseen.table
    columns = fit.predictors[:_PREDICTORS_SHOWN]
    names = {name: find_column(name, table) for name in columns}
    cells = [
        shown_cells((table.as_text(own) if name in fit.sample.text_columns else table[own])[shown])
        for name, own in names.items()
    ]
    rows = tuple(
        PredictedRow(
            int(unseen.indices[place]) + 1,
            tuple(column[place - shown.start] for column in cells),
            float(score.observed[place]) if score else None,
            predicted,
        )
        for place, predicted in zip(shown, predicted_values(prediction, shown), strict=True)
    )
    notes = [*notes_to_show(prediction), *(score.notes if score else ())]
    remarks = reading_remarks(analysis.second_table, fit) if kind == "second" else ()
    # The table itself marks the held-out rows that have no value.
    notes = [n for n in notes if n not in table.notes and (kind == "second" or not n.rows)]
    texts = dict.fromkeys(filter(None, (score.shortfall if score else None, *map(str, notes))))
    statistics = _statistics(score) if score else {}
    return Predictions(prediction.scale, columns, rows, pages, statistics, tuple(texts), remarks)


def _statistics(score: Score) -> Statistics:
    return {
        Statistic.test_n: score.n,
        Statistic.test_rmse: score.rmse,
        Statistic.test_mae: score.mae,
        Statistic.test_r_squared: score.r_squared,
    }
