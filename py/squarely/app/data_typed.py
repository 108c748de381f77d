"""Answers for values that the user types: forwards to the response, and backwards to x."""

import re
from dataclasses import dataclass

import numpy as np

from squarely.app.data_cells import shown_cells
from squarely.app.data_model import data_regression, data_table
from squarely.app.data_predictions import PredictedValue, predicted_values
from squarely.app.scene import Scene
from squarely.arrays import Column
from squarely.data.table import ColumnType, column_type
from squarely.errors import InputError, blaming
from squarely.figures.predictor import Predictor, predictors_of
from squarely.model.columns import SECONDS
from squarely.model.expression import names_in
from squarely.stats.calibration import Root
from squarely.stats.regression import Regression

_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?", re.IGNORECASE | re.ASCII)
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
_DATE = re.compile(r"\d{4}(-\d\d(-\d\d([T ]\d\d:\d\d(:\d\d(\.\d{1,6})?)?)?)?)?", re.ASCII)
_CLOCK = re.compile(r"(\d{1,6}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?", re.ASCII)


@dataclass(frozen=True)
class InputBox:
    """`typical` stands in while nothing is typed. A category offers its `levels`."""

    column: str
    typical: str
    levels: tuple[str, ...] = ()
    problem: str | None = None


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

    x: float
    low: float | None
    high: float | None
    texts: tuple[str, ...] | None


@dataclass(frozen=True)
class Backwards:
    predictor: str
    response: str
    readings: int
    roots: tuple[FoundRoot, ...]
    notes: tuple[str, ...]


def data_prediction(scene: Scene) -> TypedPrediction:
    data = scene.data
    fit, table, typed = data_regression(data), data_table(data), dict(data.typed.predictors)
    boxes = [_box(each, column_type(table[each.name])) for each in predictors_of(fit)]
    weighting = fit.sample.weighting
    boxes += [
        InputBox(k, "") for k in (weighting.columns if weighting else ()) if k not in fit.predictors
    ]
    row: dict[str, Column] = {}
    for place, box in enumerate(boxes):
        text = typed.get(box.column, "")
        try:
            if box.levels and box.column not in fit.sample.numbers:
                row[box.column] = np.array([text if text in box.levels else box.typical], object)
            elif text.strip() or box.typical:
                row[box.column] = _value(
                    text.strip() or box.typical, column_type(table[box.column])
                )
        except InputError as error:
            boxes[place] = InputBox(box.column, box.typical, box.levels, error.message)
    if any(box.problem for box in boxes):
        return TypedPrediction(tuple(boxes), (), (), _reversible(fit))
    prediction = fit.predict(row, data.show.level)
    notes = (prediction.original or prediction).notes
    # There is only the one row, so its number is no help.
    texts = [re.sub(r" (in|for) row 1:", ":", note.message) for note in notes]
    scales = [prediction, *filter(None, [prediction.original])]
    values = tuple(predicted_values(scale)[0] for scale in scales)
    return TypedPrediction(tuple(boxes), values, tuple(texts), _reversible(fit))


def data_backwards(scene: Scene) -> Backwards:
    data = scene.data
    fit, table = data_regression(data), data_table(data)
    if not _reversible(fit):
        raise InputError("Going backwards needs a model with one numeric predictor.")
    (predictor,), (response,) = fit.predictors, names_in(fit.formula.response)
    with blaming("measured"):
        readings = [_number(word) for word in re.findall(r"[^\s;]*[^\s;,]", data.typed.measured)]
    if not readings:
        return Backwards(predictor, response, 0, (), ())
    # A column of weights has a box among the predictors, which serves for the reading too.
    own = set(fit.sample.weighting.own_column if fit.sample.weighting else ()) - {predictor}
    given = (text.strip() for column, text in data.typed.predictors if column in own)
    weight = next(map(_number, filter(None, given)), None)
    result = fit.calibrate(readings, data.show.level, weight=weight)
    unit, kind = fit.design.time_units.get(predictor), column_type(table[predictor])
    roots = tuple(_found(root, kind, unit) for root in result.roots)
    return Backwards(predictor, response, len(readings), roots, tuple(map(str, result.notes)))


def _reversible(fit: Regression) -> bool:
    numeric = len(fit.predictors) == 1 and not fit.design.categories
    return numeric and len(names_in(fit.formula.response)) == 1


def _box(predictor: Predictor, kind: ColumnType) -> InputBox:
    typical = float(predictor.typical[0])
    if predictor.levels:
        return InputBox(predictor.name, predictor.levels[int(typical)], predictor.levels)
    if predictor.time_unit:
        return InputBox(predictor.name, _time_text(typical, kind, predictor.time_unit))
    # As few digits as keep it near the middle of the data.
    slack = float(predictor.values.max() / 100 - predictor.values.min() / 100)
    roundings = (float(f"{typical:.{digits}g}") for digits in range(1, 18))
    rounded = next(value for value in roundings if abs(value - typical) <= slack)
    return InputBox(predictor.name, repr(rounded).removesuffix(".0"))


def _found(root: Root, kind: ColumnType, unit: str | None) -> FoundRoot:
    numbers = root.x, root.low, root.high
    return FoundRoot(*numbers, tuple(_time_text(x, kind, unit) for x in numbers) if unit else None)


def _time_text(count: float, kind: ColumnType, unit: str) -> str:
    """To the nearest day or second; empty if no calendar reaches that far."""
    if not abs(count) * SECONDS[unit] < 1e12:
        return ""
    seconds = np.array([round(count) * SECONDS[unit]], dtype=np.int64)
    return shown_cells(seconds.astype("M8[s]" if kind == "date" else "m8[s]"))[0]


def _value(text: str, kind: ColumnType) -> Column:
    if kind == "date":
        try:
            if _DATE.fullmatch(text):
                return np.array([text], dtype="datetime64[us]")
        except ValueError:
            raise InputError("There is no such date.") from None
        raise InputError("Type a date with the year first, as in 2030-12-31.")
    if kind == "time":
        if not (clock := _CLOCK.fullmatch(text)):
            raise InputError("Type a time, as in 14:30.")
        hours, minutes, seconds = map(float, clock.groups("0"))
        return np.array([3600 * hours + 60 * minutes + seconds])
    return np.array([_number(text)])


def _number(text: str) -> float:
    """A decimal comma is welcome wherever it cannot be a thousands separator."""
    text = text.replace("−", "-")
    if _THOUSANDS.fullmatch(text):
        choices = f"{text.replace(',', '.')} or {text.replace(',', '')}"
        raise InputError(f"{text} could mean two numbers. Type {choices}.")
    if not _NUMBER.fullmatch(text):
        raise InputError("Type a number, such as 2.5.")
    return float(text.replace(",", "."))
