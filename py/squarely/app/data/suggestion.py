"""A first model for a table that we know nothing about, so that it opens on a picture."""

import re
from collections.abc import Collection
from functools import partial

import numpy as np

from squarely.app.data.uncertain_columns import error_columns
from squarely.arrays import Column, Floats
from squarely.data.table import Table, column_type
from squarely.errors import InputError
from squarely.figures.axes import positions
from squarely.model.headers import short_names
from squarely.model.tokens import quote_name
from squarely.stats.moments import correlation

_ROWS_LOOKED_AT = 2000
_COLUMNS_LOOKED_AT = 100
# A column with fewer distinct values is more likely a code or a rating than a measurement.
_FEWEST_VALUES = 15
_MOST_LEVELS = 10
# In order of preference.
_RESPONSE_NAMES = ("response", "target", "outcome", "price", "sales", "yield", "signal", "y", "y1")
# "CustomerID", "patient_no" and "Kundennummer", but not "acid", "Week no" or "NO".
_ID = re.compile(
    r"(?i:(?!day|week|month|year|cycle|step))(?:(?:.*[a-z\d])?(?:ID|Id)(?:[\W_A-Z].*)?|.*[a-z](?:No|Nr|Code|Key)\.?|(?!.*NO$)"
    r"(?i:id[\W_].*|(?:.*[\W_])?(?:id|no|nr|code|key|zip|serial)\.?|.*(?:nummer|#)"
    r"|(?:customer|user|patient|subject|sample|student|order|record|case|account|serial|row)"
    r"[\W_]?(?:id|num(?:ber)?)|index|row ?(?:names?)?|(?:unnamed|column)\W*\d*))"
)
_STANDARDS = re.compile(r"([ck]on[cz](entration)?|dos(e|is))(?![a-z])", re.IGNORECASE)


def suggested_formula(table: Table) -> str:
    step = -(-table.row_count // _ROWS_LOOKED_AT)
    names = [name for name in table if column_type(table[name]) != "text"][:_COLUMNS_LOOKED_AT]
    measured = [name for name in names if not _is_id(name, table[name][::step])]
    # With nothing else to fit, the file must still open.
    names = measured if any(column_type(table[name]) == "number" for name in measured) else names
    bars = error_columns(table)
    if len(rest := [name for name in names if name not in bars]) >= 2:
        names = rest if any(column_type(table[name]) == "number" for name in rest) else names
    columns = {name: positions(table[name][::step]) for name in names}
    counts = {name: len(set(x[np.isfinite(x)].tolist())) for name, x in columns.items()}
    numbers = [name for name in names if column_type(table[name]) == "number"]
    if not numbers:
        raise InputError("The file has no column of numbers to fit.")

    for name in filter(_STANDARDS.match, numbers):
        # A concentration at a few set levels is a calibration, whatever the clock did meanwhile.
        if 2 <= counts[name] <= len(columns[name]) / 2 and len(numbers) > 1:
            signal = _partner(name, {other: columns[other] for other in numbers})[1]
            return pair_formula(table, str(signal), name)

    # Each of these doubts counts only while it leaves a response and a predictor.
    for doubtful in (
        {name for name in names if counts[name] < 2},
        {name for name in numbers if _is_counter(name, columns)},
        {name for name in names if counts[name] < min(_FEWEST_VALUES, max(counts.values()) / 3)},
    ):
        kept = {name: x for name, x in columns.items() if name not in doubtful}
        if len(kept) >= 2 and not kept.keys().isdisjoint(numbers):
            columns = kept
    response, predictor = _pair(columns, [name for name in numbers if name in columns])
    predictor = predictor or _first_category(table, step)
    return pair_formula(table, response, predictor)


def pair_formula(headers: Collection[str], response: str, predictor: str | None) -> str:
    names = short_names(headers)
    return f"{quote_name(names[response])} ~ {quote_name(names[predictor]) if predictor else 1}"


def _is_id(name: str, column: Column) -> bool:
    """Named as one, and whole numbers: an "index" of 1.33 is a measurement."""
    if column_type(column) != "number" or not _ID.fullmatch(name):
        return False
    return not (np.floor(column) < column).any()


def _is_counter(name: str, columns: dict[str, Floats]) -> bool:
    """Whole numbers that order the rows or are as long as codes, and that explain little."""
    x = columns[name][np.isfinite(columns[name])]
    if len(x) < 3 or (np.floor(x) < x).any() or len(set(x.tolist())) < len(x):
        return False
    is_count = (_rises(x) or _rises(-x)) and not 1500 <= x.min() <= 2100
    is_code = x.min() >= 1e4 and np.ptp(np.floor(np.log10(x))) == 0
    if not (is_count or is_code):
        return False
    others = {other: values for other, values in columns.items() if other != name}
    return _partner(name, columns)[0] < 0.5 * max(
        (_partner(k, others)[0] for k in [*others][:5]), default=0
    )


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


def _kinship(x: Floats, y: Floats) -> float:
    """The size of the correlation, and 0 where there is none."""
    return float(np.fmax(abs(correlation(x, y)[0]), 0))


def _first_category(table: Table, step: int) -> str | None:
    for name, column in table.items():
        cells = column[::step].tolist() if column_type(column) == "text" else []
        if 2 <= len(set(cells) - {None}) <= min(_MOST_LEVELS, len(cells) / 2):
            return name
    return None
