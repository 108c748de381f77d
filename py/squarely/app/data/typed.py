"""Answers for values that the user types: forwards to the response, and backwards to x."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from squarely.app.data.entries import InputBox, time_text, typed_readings, typed_row
from squarely.app.data.model import analysis_of
from squarely.app.data.predictions import PredictedValue, notes_to_show, predicted_values
from squarely.app.data.scene import TypedValues
from squarely.app.scene import Scene
from squarely.data.reading.file_table import WrittenTable
from squarely.data.table import ColumnType, column_type
from squarely.errors import InputError
from squarely.figures.options import MarkedPrediction
from squarely.model.expression import names_in
from squarely.stats.calibration import Calibration, calibrate
from squarely.stats.fit import Fit
from squarely.stats.inversion import check_reversible, is_reversible
from squarely.stats.prediction import predict


@dataclass(frozen=True)
class TypedPrediction:
    """`values` has the response as fitted and then, if it is transformed, as it was."""

    boxes: tuple[InputBox, ...]
    values: tuple[PredictedValue, ...]
    notes: tuple[str, ...]
    reversible: bool


@dataclass(frozen=True)
class FoundRoot:
    """Dates and times come as `texts` too: x and its two limits. None is no limit."""

    x: float | None
    low: float | None
    high: float | None
    texts: tuple[str, ...] | None


@dataclass(frozen=True)
class InversePrediction:
    predictor: str
    response: str
    readings: int
    roots: tuple[FoundRoot, ...]
    notes: tuple[str, ...]


def data_prediction(scene: Scene) -> TypedPrediction:
    data = scene.data
    analysis = analysis_of(data)
    fit = analysis.fit
    boxes, row = typed_row(fit, analysis.table, data.typed)
    if row is None:
        return TypedPrediction(boxes, (), (), is_reversible(fit))
    prediction = predict(fit, row, data.show.level)
    scales = [prediction, *filter(None, [prediction.original])]
    values = tuple(predicted_values(scale)[0] for scale in scales)
    # There is only the one row, so its number is no help.
    notes = notes_to_show(scales[-1])
    texts = tuple(re.sub(r" (in|for) row 1:", ":", note.message) for note in notes)
    return TypedPrediction(boxes, values, texts, is_reversible(fit))


def data_inverse_prediction(scene: Scene) -> InversePrediction:
    data = scene.data
    analysis = analysis_of(data)
    fit, table = analysis.fit, analysis.table
    check_reversible(fit)
    (predictor,), (response,) = fit.predictors, names_in(fit.formula.response)
    result = _calibration(fit, table, data.typed, data.show.level)
    unit, kind = fit.design.time_units.get(predictor), column_type(table[predictor])
    roots = tuple(found_root((root.x, root.low, root.high), kind, unit) for root in result.roots)
    readings = len(typed_readings(data.typed, table.convention(response)))
    return InversePrediction(predictor, response, readings, roots, tuple(map(str, result.notes)))


def marked_predictions(
    fit: Fit, table: WrittenTable, typed: TypedValues, level: float
) -> list[MarkedPrediction]:
    """The answers, to be marked on the curve. Mistakes are reported beside their boxes."""
    _, row = typed_row(fit, table, typed)
    asked = any(text and name in fit.predictors for name, text in typed.predictors)
    marked = [MarkedPrediction(row)] if row and asked else []
    with suppress(InputError):
        for root in _calibration(fit, table, typed, level).roots:
            at_root = {fit.predictors[0]: np.array([root.x])}
            marked.append(MarkedPrediction(at_root, (root.low, root.high)))
    return marked


def _calibration(fit: Fit, table: WrittenTable, typed: TypedValues, level: float) -> Calibration:
    response = table.convention(names_in(fit.formula.response)[0])
    if not len(readings := typed_readings(typed, response)):
        return Calibration((), ())
    # A column of weights has a box among the predictors, which serves for the reading too.
    row, weighting = typed_row(fit, table, typed)[1] or {}, fit.sample.weighting
    own = row.keys() & set(weighting.own_column if weighting else ()) - set(fit.predictors)
    return calibrate(fit, readings, level, float(row[own.pop()][0]) if own else None)


def found_root(numbers: Sequence[float], kind: ColumnType, unit: str | None) -> FoundRoot:
    """From x and its two limits."""
    x, low, high = numbers
    return FoundRoot(
        x, low, high, tuple(time_text(n, kind, unit) for n in numbers) if unit else None
    )
