"""A value that is typed for a column, read as the file's own cells are."""

import re

import numpy as np

from squarely.arrays import Column, Floats
from squarely.data.reading.cells import cells_of
from squarely.data.reading.date_columns import moment_values, spellings_in
from squarely.data.reading.numerals import Numeral, numeral
from squarely.data.reading.options import Convention
from squarely.errors import InputError


def typed_value(text: str, convention: Convention) -> Column:
    if convention.type not in ("date", "time"):
        return np.array([typed_number(text, convention)])
    is_date = convention.type == "date"
    cells = cells_of([f"{text}-01" if is_date and re.fullmatch("[0-9]{4}", text) else text])
    spellings = spellings_in(cells, dates=is_date)
    if not spellings or (spellings[0][1].orders and not convention.date_order):
        example = "date with the year first, as in 2030-12-31" if is_date else "time, as in 14:30"
        raise InputError(f"Type a {example}.")
    values = moment_values(cells, spellings, convention)
    if np.isnat(values[0]):
        raise InputError(f"There is no such {convention.type}.")
    return values


def typed_number(text: str, convention: Convention) -> float:
    """Either decimal mark is welcome wherever it cannot separate thousands."""
    (shape,) = cells_of([text]).shapes
    return float(numeral_values(shape.texts, numeral(shape.pattern), convention)[0])


def numeral_values(texts: list[str], form: Numeral | None, convention: Convention) -> Floats:
    """Of typed texts that have one shape."""
    if form is None or form.flag or form.unit not in ("", convention.unit):
        raise InputError("Type a number, such as 2.5.")
    mark = convention.decimal or "."
    if len(form.marks) == 2 and mark not in form.digits and not convention.grouped:
        text, other = texts[0], "," if mark == "." else "."
        choices = f"{text.replace(other, mark)} or {text.replace(other, '')}"
        raise InputError(f"{text} could mean two numbers. Type {choices}.")
    values = form.values(texts, mark)
    return values / 100 if form.unit and convention.as_fraction else values
