"""The last step: one new row of A, and its prediction."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from squarely.arrays import Column
from squarely.explain.walkthrough.document import Block
from squarely.explain.walkthrough.exact import Array, as_typed, common_denominator, exact_design
from squarely.explain.walkthrough.matrices import matrix, product, summed
from squarely.explain.walkthrough.notation import label, operator
from squarely.explain.walkthrough.numerals import (
    DIGITS,
    Shown,
    Value,
    answer,
    dot,
    enough_digits,
    numeral,
)
from squarely.explain.walkthrough.products import transposed_design
from squarely.explain.walkthrough.sheet import Sheet
from squarely.explain.walkthrough.working import LONGEST_DENOMINATOR
from squarely.model.columns import Columns
from squarely.model.expression import names_in
from squarely.model.new_rows import read_new_rows
from squarely.stats.capabilities import HasDesignMatrix
from squarely.stats.prediction import predict


@dataclass(frozen=True)
class Setting:
    """One predictor at the new point: a number, or one of some `levels`."""

    name: str
    value: float | str
    levels: tuple[str, ...] = ()


def new_point(fit: HasDesignMatrix, chosen: Mapping[str, float | str]) -> tuple[Setting, ...]:
    """What the reader has chosen, and elsewhere a plain value from within the data."""
    levels = {category.column: category.levels for category in fit.design.categories}
    numeric = names_in(*fit.design.quantities)
    settings = []
    for name in fit.predictors:
        value = chosen.get(name)
        if name not in numeric:
            value = value if value in levels[name] else _first_row(fit, name)
        elif not isinstance(value, float):
            # In a singular fit, only a point that repeats the data's relations has a prediction.
            free = fit.rank == len(fit.names) and name not in levels
            value = _round_value(fit, name) if free else _first_row(fit, name)
        settings.append(Setting(name, value or 0.0, () if name in numeric else levels[name]))
    return tuple(settings)


def as_data(point: tuple[Setting, ...]) -> dict[str, Column]:
    columns = {
        setting.name: np.array([setting.value], dtype=object if setting.levels else float)
        for setting in point
    }
    # A model with no predictors still needs to be told that there is one row.
    return columns or {"": np.zeros(1)}


def _first_row(fit: HasDesignMatrix, name: str) -> float | str:
    if name in names_in(*fit.design.quantities):
        return float(fit.sample.numbers[name][0])
    columns = [category.column for category in fit.design.categories]
    place = columns.index(name)
    return fit.design.categories[place].levels[int(fit.sample.frame.codes[place][0])]


def _round_value(fit: HasDesignMatrix, name: str) -> float:
    low, high = fit.ranges[name]
    values = fit.sample.numbers[name]
    if ((values == low) | (values == high)).all():
        return high
    place = Decimal(high / 10 - low / 10).adjusted()
    whole = (values == np.round(values)).all()
    return round(0.3 * low + 0.7 * high, -max(place, 0) if whole else -place)


def prediction(sheet: Sheet, point: tuple[Setting, ...]) -> Iterator[Block]:
    fit = sheet.working.fit
    predicted = predict(fit, as_data(point))
    yield sheet.say(
        r"""To predict at a new point, build its row $\a$ just as the rows of $A$ were built, and
        multiply by $\x̂$."""
    )
    if not np.isfinite(predicted.value[0]):
        reason = predicted.notes[0].message.rpartition(": ")[2]
        yield sheet.say("There is no prediction at this point: @reason", reason=reason)
        return
    row, coefficients, value = _new_row(sheet, point, float(predicted.value[0]))

    def redo(digits: int) -> list[Shown]:
        return [dot(*(sheet.by_column(v, digits).values() for v in (row, coefficients)))]

    # A prediction of 2010.37 among years should not be shown as 2010.
    shown = sheet.like_b(value)
    whole = None not in sheet.columns
    needed = enough_digits(redo, [shown]) if whole else None
    a, solution = (sheet.by_column(v, needed or DIGITS) for v in (row, coefficients))
    relation = operator("=" if row.dtype == object else "≈")
    new_row = matrix("a", (0,), sheet.columns, lambda _, j: numeral(a[j]))
    yield sheet.show(r"\a @is @new", new=new_row, **{"is": relation})
    yield sheet.show(
        r"ŷ = \a · \x̂ @is @terms @value",
        terms=summed(sheet.columns, lambda j: product(a[j], solution[j])),
        value=answer(shown),
        **{"is": relation},
    )
    if whole and not needed:
        yield sheet.aside(
            "These terms cancel so nearly that even 15 digits would not give this sum."
        )
    if (original := predicted.original) and np.isfinite(original.value[0]):
        yield sheet.say(
            "That predicts @y. Undoing the transform gives $@name ≈ @value$.",
            name=label(original.scale),
            value=numeral(float(original.value[0])),
        )
    if predicted.extrapolated[0]:
        yield sheet.say(
            """This point lies outside the data. The arithmetic works just the same, but nothing
            has tested the model there."""
        )


def _new_row(sheet: Sheet, point: tuple[Setting, ...], value: float) -> tuple[Array, Array, Value]:
    """The row, the coefficients and their product: in fractions if those stay short."""
    working, design = sheet.working, sheet.working.fit.design
    frame = read_new_rows(design, Columns(as_data(point))).frame
    if working.exact:
        row = exact_design(design, frame, as_typed)[0]
        if max(common_denominator(row), np.abs(row).max()) <= LONGEST_DENOMINATOR:
            return row, working.coefficients, row @ working.coefficients
    row = transposed_design(frame, design.monomials)[:, 0]
    return row, working.coefficients.astype(np.float64), value
