"""Values that the user types for a fit's columns, and the boxes that they are typed in."""

from dataclasses import dataclass, replace

import numpy as np

from squarely.app.data.cells import shown_cells
from squarely.app.data.scene import TypedValues
from squarely.arrays import Column
from squarely.data.reading.file_table import WrittenTable
from squarely.data.reading.options import Convention
from squarely.data.reading.typed_values import typed_value
from squarely.data.table import ColumnType
from squarely.errors import InputError, blaming
from squarely.figures.predictor import Predictor, predictors_of
from squarely.model.columns import SECONDS
from squarely.stats.fit import Fit


@dataclass(frozen=True)
class InputBox:
    """`typical` stands in while nothing is typed. A category offers its `levels`."""

    column: str
    typical: str
    levels: tuple[str, ...] = ()
    problem: str | None = None


def typed_row(
    fit: Fit, table: WrittenTable, typed: TypedValues
) -> tuple[tuple[InputBox, ...], dict[str, Column] | None]:
    """A box for each predictor and column of weights; and their row, unless one has a mistake."""
    texts, weighting = dict(typed.predictors), fit.sample.weighting
    boxes = [_box(each, table.convention(each.name)) for each in predictors_of(fit)]
    weights = weighting.columns if weighting else ()
    boxes += [InputBox(name, "") for name in weights if name not in fit.predictors]
    row: dict[str, Column] = {}
    for place, box in enumerate(boxes):
        text = texts.get(box.column, "")
        text = (text if text in box.levels else "") if box.levels else text.strip()
        convention = table.convention(box.column)
        try:
            if box.levels and box.column not in fit.sample.numbers:
                row[box.column] = np.array([text or box.typical], dtype=object)
            elif text or box.typical:
                # Levels are listed in our own notation.
                notation = Convention(convention.type, decimal=".") if box.levels else convention
                row[box.column] = typed_value(text or box.typical, notation)
        except InputError as error:
            boxes[place] = replace(box, problem=error.message)
    return tuple(boxes), None if any(box.problem for box in boxes) else row


def typed_readings(typed: TypedValues, response: Convention) -> Column:
    """Spaces or semicolons part the readings, since a comma may be a decimal mark."""
    with blaming("measured"):
        words = (word.removesuffix(",") for word in typed.measured.replace(";", " ").split())
        values = [typed_value(word, response) for word in words]
        return np.concatenate(values) if values else np.empty(0)


def _box(predictor: Predictor, convention: Convention) -> InputBox:
    typical = float(predictor.typical[0])
    if predictor.levels:
        return InputBox(predictor.name, predictor.levels[int(typical)], predictor.levels)
    if predictor.time_unit:
        return InputBox(predictor.name, time_text(typical, convention.type, predictor.time_unit))
    # As few digits as keep it near the middle of the data.
    slack = float(np.fmax.reduce(predictor.values) / 100 - np.fmin.reduce(predictor.values) / 100)
    roundings = (float(f"{typical:.{digits}g}") for digits in range(1, 18))
    rounded = next(value for value in roundings if abs(value - typical) <= slack)
    text = repr(rounded).removesuffix(".0")
    return InputBox(predictor.name, text.replace(".", convention.decimal or "."))


def time_text(count: float, kind: ColumnType, unit: str) -> str:
    """To the nearest day or second; empty if no calendar reaches that far."""
    if not abs(count) * SECONDS[unit] < 1e12:
        return ""
    seconds = np.array([round(count) * SECONDS[unit]], dtype=np.int64)
    return shown_cells(seconds.astype("M8[s]" if kind == "date" else "m8[s]"))[0]
