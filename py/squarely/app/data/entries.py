"""Values that the user types for a fit's columns, and the boxes that they are typed in."""

import re
from dataclasses import dataclass, replace

import numpy as np

from squarely.app.data.cells import shown_cells
from squarely.app.data.scene import TypedValues
from squarely.arrays import Column
from squarely.data.table import ColumnType, Table, column_type
from squarely.errors import InputError, blaming
from squarely.figures.predictor import Predictor, predictors_of
from squarely.model.columns import SECONDS
from squarely.stats.regression import Regression

_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?", re.IGNORECASE | re.ASCII)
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


def typed_row(
    fit: Regression, table: Table, typed: TypedValues
) -> tuple[tuple[InputBox, ...], dict[str, Column] | None]:
    """A box for each predictor and column of weights; and their row, unless one has a mistake."""
    texts, weighting = dict(typed.predictors), fit.sample.weighting
    boxes = [_box(each, column_type(table[each.name])) for each in predictors_of(fit)]
    weights = weighting.columns if weighting else ()
    boxes += [InputBox(name, "") for name in weights if name not in fit.predictors]
    row: dict[str, Column] = {}
    for place, box in enumerate(boxes):
        text = texts.get(box.column, "")
        text = (text if text in box.levels else "") if box.levels else text.strip()
        try:
            if box.levels and box.column not in fit.sample.numbers:
                row[box.column] = np.array([text or box.typical], dtype=object)
            elif text or box.typical:
                row[box.column] = _value(text or box.typical, column_type(table[box.column]))
        except InputError as error:
            boxes[place] = replace(box, problem=error.message)
    return tuple(boxes), None if any(box.problem for box in boxes) else row


def typed_readings(typed: TypedValues) -> list[float]:
    """Spaces or semicolons part the readings, since a comma may be a decimal mark."""
    with blaming("measured"):
        words = (word.removesuffix(",") for word in typed.measured.replace(";", " ").split())
        return [_number(word) for word in words]


def _box(predictor: Predictor, kind: ColumnType) -> InputBox:
    typical = float(predictor.typical[0])
    if predictor.levels:
        return InputBox(predictor.name, predictor.levels[int(typical)], predictor.levels)
    if predictor.time_unit:
        return InputBox(predictor.name, time_text(typical, kind, predictor.time_unit))
    # As few digits as keep it near the middle of the data.
    slack = float(predictor.values.max() / 100 - predictor.values.min() / 100)
    roundings = (float(f"{typical:.{digits}g}") for digits in range(1, 18))
    rounded = next(value for value in roundings if abs(value - typical) <= slack)
    return InputBox(predictor.name, repr(rounded).removesuffix(".0"))


def time_text(count: float, kind: ColumnType, unit: str) -> str:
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
