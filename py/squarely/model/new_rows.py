"""New rows, treated exactly as the fitted ones were."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from squarely.arrays import Floats, Indices, Mask
from squarely.errors import InputError
from squarely.model.binding import indicators
from squarely.model.columns import Columns, Levels, as_dates, as_numbers
from squarely.model.design import Category, Design, Frame
from squarely.model.evaluation import evaluate
from squarely.model.expression import levels_in, names_in, needed_in, numbers_in
from squarely.model.names import find_column
from squarely.notes import Note, listed, row_note


@dataclass(frozen=True, eq=False)
class NewRows:
    frame: Frame
    numbers: Mapping[str, Floats]
    usable: Mask
    notes: tuple[Note, ...]


def read_test_rows(design: Design, columns: Columns) -> tuple[Floats, NewRows]:
    """The response, transformed as the formula says, and the rest of each row."""
    new = read_new_rows(design, columns, also=names_in(design.formula.response))
    return read_response(design, columns), new


def read_response(design: Design, columns: Columns) -> Floats:
    response = design.formula.response
    tests = levels_in(response)
    coded = {test.column: _spelt(design.response_levels[test.column], columns) for test in tests}
    numbers = read_numbers(design, columns, numbers_in(response))
    return evaluate(response, numbers | indicators(tests, coded))


def read_new_rows(design: Design, columns: Columns, also: tuple[str, ...] = ()) -> NewRows:
    n = columns.row_count([*design.formula.predictors, *also])
    _check_distinct(dict.fromkeys([*design.formula.predictors, *also]), columns)
    numbers = read_numbers(design, columns, numbers_in(*design.quantities))
    tests, needed = levels_in(*design.quantities), needed_in(*design.quantities)
    compared = {test.column for test in tests}
    coded = {c.column: _spelt(c, columns) for c in design.categories if c.column in compared}
    inputs = numbers | indicators(tests, coded)
    values = tuple(evaluate(node, inputs) for node in design.quantities)
    complete = np.ones(n, dtype=bool)
    for column in (*(numbers[name] for name in numbers if name in needed), *values):
        complete &= np.isfinite(column)
    usable = np.ones(n, dtype=bool)
    notes: list[Note] = []
    codes = []
    for category in design.categories:
        levels, places, fitted = read_levels(category, columns)
        codes.append(fitted)
        if category.only_compared:
            continue
        complete &= places >= 0
        usable &= codes[-1] >= 0
        unknown = (places >= 0) & (codes[-1] < 0)
        strangers = listed([repr(levels[k]) for k in sorted(set(places[unknown].tolist()))])
        reason = f"the fit has not seen {strangers} in {category.column}"
        notes += row_note("new_level", unknown, "No prediction for", reason, (category.column,))
    notes += row_note("missing", ~complete, "No prediction for", "a value is missing or undefined")
    return NewRows(Frame(n, values, tuple(codes)), numbers, usable & complete, tuple(notes))


def _check_distinct(names: Iterable[str], columns: Columns) -> None:
    """A column "score" cannot stand for both "score (before)" and "score (after)"."""
    meant: dict[str, str] = {}
    for name in names:
        if (other := meant.setdefault(own := find_column(name, columns), name)) != name:
            raise InputError(f"{own!r} could be {other} or {name}. Give each its own column.")


def read_levels(category: Category, columns: Columns) -> tuple[tuple[str, ...], Indices, Indices]:
    """The new rows' own levels, each row's place among them, and its place among the fitted."""
    levels, places = columns.levels(category.column, as_text=category.text)
    return levels, places, _recode(category, levels)[places]


def _spelt(category: Category, columns: Columns) -> Levels:
    """The new rows' levels, spelt as the fitted ones where they match."""
    levels, places = columns.levels(category.column, as_text=category.text)
    pairs = zip(levels, _recode(category, levels).tolist(), strict=False)
    return tuple(level if k < 0 else category.levels[k] for level, k in pairs), places


def read_numbers(design: Design, columns: Columns, names: tuple[str, ...]) -> dict[str, Floats]:
    """A column that held dates may now be given as ISO text, or as a count of its unit."""
    numbers = {}
    for name in names:
        column, unit = columns[name], design.time_units.get(name)
        if name in design.dates and column.dtype.kind in "Om":
            column = as_dates(column, name)
        elif unit and name not in design.dates and column.dtype.kind in "OM":
            raise InputError(f"{name} needs durations, or numbers of {unit}s.")
        numbers[name] = as_numbers(column, name, unit)
    return numbers


def _recode(category: Category, levels: tuple[str, ...]) -> Indices:
    """The fitted number of each level, or -1. A last entry of -1 serves the missing values."""
    known = {level: k for k, level in enumerate(category.levels)}
    folded = {_gist(level): k for level, k in known.items()}
    # Other rows may spell a level in another way, unless spelling is what sets the levels apart.
    alike = folded if len(folded) == len(known) else {}
    numbers = (known.get(level, alike.get(_gist(level), -1)) for level in levels)
    return np.array([*numbers, -1], dtype=np.intp)


def _gist(level: str) -> str:
    """The same for "Male" and "male ", for "TRUE" and "1", and for numbers written in two ways."""
    text = level.strip().casefold()
    # From 1e16 up, a double prints with an exponent and a whole number without.
    if re.fullmatch(r"-?[1-9](\.[0-9]+)?e\+(1[6-9]|[2-9][0-9])", text):
        return f"{float(text):.0f}"
    # pandas prints one bin as (0, 5] or as (0.0, 5.0], by the company that it is in.
    if re.fullmatch(r"[(\[]\S+, \S+[)\]]", text):
        return re.sub(r"\.0(?=[,)\]])", "", text)
    number = re.fullmatch(r"0*([0-9]+)(?:\.0+)?", text)
    return number[1] if number else {"true": "1", "false": "0"}.get(text, text)
