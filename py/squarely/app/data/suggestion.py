"""A first model for a table that we know nothing about, so that it opens on a picture."""

import re
from functools import partial

import numpy as np

from squarely.arrays import Floats
from squarely.data.table import Table, column_type
from squarely.errors import InputError
from squarely.figures.axes import positions
from squarely.model.tokens import quote_name
from squarely.solve.products import norm
from squarely.stats.row_fit import centred

_ROWS_LOOKED_AT = 2000
_COLUMNS_LOOKED_AT = 100
# A column with fewer distinct values is more likely a code or a rating than a measurement.
_FEWEST_VALUES = 15
_MOST_LEVELS = 10
# In order of preference.
_RESPONSE_NAMES = ("response", "target", "outcome", "price", "sales", "yield", "signal", "y", "y1")
_ROW_LABEL = re.compile(r"(.*[ _])?id|index|row ?(names?)?|#|(unnamed|column)\W*\d*", re.IGNORECASE)
_STANDARDS = re.compile(r"([ck]on[cz](entration)?|dos(e|is))(?![a-z])", re.IGNORECASE)


def suggested_formula(table: Table) -> str:
    step = -(-table.row_count // _ROWS_LOOKED_AT)
    names = [name for name in table if column_type(table[name]) != "text"][:_COLUMNS_LOOKED_AT]
    columns = {name: positions(table[name][::step]) for name in names}
    counts = {name: len(set(x[np.isfinite(x)].tolist())) for name, x in columns.items()}
    numbers = [name for name in names if column_type(table[name]) == "number"]
    if not numbers:
        raise InputError("The file has no column of numbers to fit.")

    measured = {name: columns[name] for name in numbers if not _ROW_LABEL.fullmatch(name)}
    for name in filter(_STANDARDS.match, measured):
        # A concentration at a few set levels is a calibration, whatever the clock did meanwhile.
        if 2 <= counts[name] <= len(columns[name]) / 2 and len(measured) > 1:
            signal = _partner(name, measured)[1]
            return f"{quote_name(str(signal))} ~ {quote_name(name)}"

    # Each of these doubts counts only while it leaves a response and a predictor.
    for doubtful in (
        {name for name in names if counts[name] < 2},
        {name for name in names if _ROW_LABEL.fullmatch(name) and _rises(columns[name])},
        {name for name in names if counts[name] < min(_FEWEST_VALUES, max(counts.values()) / 3)},
    ):
        rest = {name: x for name, x in columns.items() if name not in doubtful}
        if len(rest) >= 2 and not rest.keys().isdisjoint(numbers):
            columns = rest
    response, predictor = _pair(columns, [name for name in numbers if name in columns])
    if predictor is None or _ROW_LABEL.fullmatch(predictor):
        predictor = _first_category(table, step) or predictor
    return f"{quote_name(response)} ~ {quote_name(predictor) if predictor else 1}"


def _pair(columns: dict[str, Floats], numbers: list[str]) -> tuple[str, str | None]:
    names = list(columns)
    partner = partial(_partner, columns=columns)
    folded = {name.casefold(): name for name in numbers}
    response = next((folded[word] for word in _RESPONSE_NAMES if word in folded), None)
    if response:
        return response, partner(response)[1]
    # A date, or a number that only ever rises, orders a series of whatever comes next.
    for place, name in enumerate(names):
        later = [other for other in names[place + 1 :] if other in numbers]
        if later and (name not in numbers or _rises(columns[name])):
            return later[0], name
    # By custom the response stands last or first.
    response = max((numbers[-1], numbers[0]), key=lambda name: round(partner(name)[0], 9))
    return response, partner(response)[1]


def _partner(name: str, columns: dict[str, Floats]) -> tuple[float, str | None]:
    others = [(_kinship(columns[name], x), other) for other, x in columns.items() if other != name]
    return max(others, key=lambda pair: pair[0], default=(0.0, None))


def _rises(x: Floats) -> bool:
    x = x[np.isfinite(x)]
    return bool((x[1:] > x[:-1]).all())


@np.errstate(all="ignore")
def _kinship(x: Floats, y: Floats) -> float:
    """The size of the correlation, and 0 where there is none."""
    both = np.isfinite(x) & np.isfinite(y)
    if not both.any():
        return 0.0
    x, y = centred(x[both]), centred(y[both])
    return float(np.fmax(abs((x / norm(x)) @ (y / norm(y))), 0))


def _first_category(table: Table, step: int) -> str | None:
    for name, column in table.items():
        cells = column[::step].tolist() if column_type(column) == "text" else []
        if 2 <= len(set(cells) - {None}) <= min(_MOST_LEVELS, len(cells) / 2):
            return name
    return None
