"""Whatever the caller holds (a table, a DataFrame, a dict of lists) as typed columns."""

import datetime
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from numbers import Integral, Number
from typing import Any, Protocol

import numpy as np

from squarely.arrays import Column, Floats, Indices
from squarely.errors import InputError
from squarely.model.frames import FrameColumns
from squarely.model.names import find_column

# Fits compute per-row results on demand, so they must not see later edits of the caller's arrays.
# Longer columns are not copied, to save memory; the fit checks them before it reads them again.
MOST_COPIED = 50_000
SECONDS = {"day": 86_400, "second": 1}
_TRUTHS = {"false": 0.0, "true": 1.0}

# The names of a category's levels, and each row's place among them; -1 where it is missing.
Levels = tuple[tuple[str, ...], Indices]


class Data(Protocol):
    """A mapping of names to columns, or any library's data frame."""

    def __getitem__(self, name: Any, /) -> Any: ...


class Columns(Mapping[str, Column]):
    """Converts a column when it is first used, so unused ones may hold anything."""

    def __init__(self, data: Data) -> None:
        self._data: Any = data if hasattr(data, "keys") else FrameColumns(data)
        self._keys = {str(key): key for key in list(self._data.keys())}
        self._converted: dict[str, Column] = {}

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)

    def __contains__(self, name: object) -> bool:
        return name in self._keys

    def __getitem__(self, name: str) -> Column:
        if name not in self._converted:
            self._converted[name] = typed(self._source(name), name)
        return self._converted[name]

    def _source(self, name: str) -> Any:
        return self._data[self._keys[find_column(name, self._keys)]]

    def cells(self, name: str) -> list[Any]:
        """Just as the caller holds them, whatever their kinds; None where missing."""
        return [None if _is_missing(cell) else cell for cell in _cells(self._source(name))]

    def _declared(self, name: str, attribute: str) -> Any:
        return getattr(getattr(self._source(name), "dtype", None), attribute, None)

    @property
    def file(self) -> Data | None:
        """The data, if they are a table that can give its cells as they were written."""
        return self._data if hasattr(type(self._data), "written") else None

    def is_category(self, name: str) -> bool:
        declared = self._declared(name, "name") == "category"
        return declared or self[name].dtype == object or self._is_boolean(name)

    def has_numeric_levels(self, name: str) -> bool:
        kind = self._from_file("as_categories", name).dtype.kind
        return kind == "f" and not self._is_boolean(name)

    def has_text_levels(self, name: str) -> bool:
        return self._from_file("as_categories", name).dtype == object

    def _from_file(self, method: str, name: str) -> Column:
        """A table from a file can go back to the text of its cells."""
        read = getattr(type(self._data), method, None)
        column = read(self._data, find_column(name, self._keys)) if read else self[name]
        return column if column.dtype == object else self[name]

    def _is_boolean(self, name: str) -> bool:
        if (kind := self._declared(name, "kind")) not in (None, "O"):
            return bool(kind == "b")
        column = self[name]
        if column.dtype.kind != "f" or (column > 1).any() or np.isnan(column).all():
            return False
        cells = _cells(self._source(name))
        return all(isinstance(cell, bool | np.bool_) or _is_missing(cell) for cell in cells)

    def levels(self, name: str, *, as_text: bool = False) -> Levels:
        """The column as a category, read from the caller's own values where doubles lose them."""
        source = self._source(name)
        column = self._from_file("as_text" if as_text else "as_categories", name)
        if self._declared(name, "name") == "category":
            levels, places = Columns({name: source.dtype.categories}).levels(name)
            present = places >= 0
            own_places = np.append(np.where(present, np.cumsum(present) - 1, -1), -1)
            codes = np.asarray(getattr(source, "cat", source).codes)
            return tuple(levels[k] for k in places[present]), own_places[codes]
        if self._is_boolean(name):
            return ("FALSE", "TRUE"), np.nan_to_num(column, nan=-1).astype(np.intp)
        if column.dtype.kind == "f" and (np.abs(column) >= 2**53).any():
            cells = [None if _is_missing(cell) else cell for cell in _cells(source)]
            if all(isinstance(cell, Integral | None) for cell in cells):
                levels, codes = _sorted_levels(cells)
                return levels, np.resize(codes, len(column))
        return as_levels(column)

    def epsilon(self, name: str) -> float:
        """The relative spacing of the numbers as the caller holds them."""
        size = self._declared(name, "itemsize") if self._declared(name, "kind") == "f" else 8
        return float(np.finfo(f"f{min(size or 8, 8)}").eps)

    def row_count(self, names: Iterable[str]) -> int:
        """The length that the named columns share, or the first column's if none is named.

        A lone value, as in {"x": [1, 2], "group": "a"}, is repeated to that length.
        """
        names = tuple(names) or tuple(self)[:1]
        lone = [name for name in names if np.isscalar(self._source(name))]
        lengths = {name: len(self[name]) for name in names if name not in lone}
        if len(set(lengths.values())) > 1:
            short, *_, long = sorted(lengths, key=lengths.__getitem__)
            raise InputError(
                f"The columns differ in length: {long} has {lengths[long]:,} values "
                f"and {short} has {lengths[short]:,}."
            )
        n = max(lengths.values(), default=1)
        self._converted |= {name: np.resize(self[name], n) for name in lone}
        return n


def typed(values: Any, name: str) -> Column:
    """Floats, dates, durations, or objects that are text or None."""
    if _is_masked(values):
        values = values.tolist()
    try:
        column = np.atleast_1d(np.asarray(values))
    except ValueError:
        column = np.empty((0, 0))
    if column.ndim != 1 or column.dtype.kind in "cV":
        raise InputError(f"{name} must be one column of real numbers, text or dates.")
    if column.dtype.kind in "OUS":
        return _from_objects(_cells(values), name)
    if column.dtype.kind == "m":
        _check_duration(column, name)
    dtype = column.dtype if column.dtype.kind in "mM" else np.float64
    return column.astype(dtype, copy=len(column) <= MOST_COPIED)


def check_unchanged(found: float, expected: float, rounding: float = 0) -> None:
    """Long columns are shared with the caller, who may have written over them."""
    if not math.isclose(found, expected, rel_tol=1e-8 + rounding):
        raise InputError("The arrays have changed since they were fitted. Fit them again.")


def _is_masked(values: Any) -> bool:
    return hasattr(values, "mask") and hasattr(values, "filled")


def _cells(values: Any) -> list[Any]:
    """Asked for afresh, as numpy turns a list of text and nan into text alone."""
    objects = np.asarray(values.tolist() if _is_masked(values) else values, dtype=object)
    return list(np.atleast_1d(objects).tolist())


def _check_duration(durations: Any, name: str) -> None:
    if np.datetime_data(durations.dtype)[0] in ("Y", "M"):
        raise InputError(
            f"{name} counts months or years, which differ in length. Give it as plain numbers."
        )


def _from_objects(cells: list[Any], name: str) -> Column:
    if set(map(type, cells)) <= {str, type(None)} and any(cells):
        column = np.array(cells, dtype=object)
        column[column == ""] = None
        return column
    cells = [None if _is_missing(cell) else cell for cell in cells]
    present = [cell for cell in cells if cell is not None]
    # Before numbers, as numpy's durations pass for whole numbers.
    if present and all(isinstance(cell, datetime.timedelta | np.timedelta64) for cell in present):
        for cell in present:
            if isinstance(cell, np.timedelta64):
                _check_duration(cell, name)
        return np.array(cells, dtype="timedelta64[us]")
    try:
        if all(isinstance(cell, Number | np.bool_) for cell in present):
            return np.array(cells, dtype=np.float64)
    except (TypeError, OverflowError):
        raise InputError(f"{name} holds a number that is too large, or not real.") from None
    if all(isinstance(cell, datetime.date | np.datetime64) for cell in present):
        return np.array([_in_utc(cell) for cell in cells], dtype="datetime64[us]")
    # The bins of pandas' `cut` are named as they print.
    words = [str(c) for c in present if isinstance(c, str) or type(c).__name__ == "Interval"]
    if len(words) < len(present):
        if (truths := _as_truths(cells)) is not None:
            return truths
        example = f"text such as {words[0]!r}" if words else f"{type(present[0]).__name__} values"
        raise InputError(f"{name} holds {example} among other kinds. Use None for missing.")
    return np.array([cell and str(cell) for cell in cells], dtype=object)


def _as_truths(cells: list[Any]) -> Floats | None:
    """Ones and zeros, if every cell says true or false, as a word or as a number."""
    truths = np.full(len(cells), np.nan)
    for row, cell in enumerate(cells):
        if cell is not None:
            truth = _TRUTHS.get(cell.strip().lower()) if isinstance(cell, str) else cell
            if not isinstance(truth, Number | np.bool_) or truth not in (0, 1):
                return None
            truths[row] = truth
    return truths


def _is_missing(cell: Any) -> bool:
    # pandas' NA equals nothing and has no truth value, so it is known by its type's name.
    return cell is None or type(cell).__name__ == "NAType" or bool(np.any(cell != cell))


def _in_utc(moment: Any) -> Any:
    if getattr(moment, "tzinfo", None) is None:
        return moment
    return moment.astimezone(datetime.UTC).replace(tzinfo=None)


def time_units(columns: Columns, names: Iterable[str]) -> dict[str, str]:
    """One unit for all dates and durations, so that they can be added and subtracted.

    It is the day if all are whole dates, and else the second.
    """
    times = {name: columns[name] for name in names if columns[name].dtype.kind in "mM"}
    whole = (t.dtype.kind == "M" and not (t > t.astype("M8[D]")).any() for t in times.values())
    return dict.fromkeys(times, "day" if all(whole) else "second")


def as_numbers(column: Column, name: str, unit: str | None = None) -> Floats:
    """Dates count `unit`s since 1970, and TRUE counts 1. Missing values are nan."""
    if column.dtype == object:
        if (truths := _as_truths(column.tolist())) is not None:
            return truths
        example = next((cell for cell in column if cell is not None), "")
        raise InputError(f"{name} holds text, such as {example!r}, where numbers are needed.")
    if column.dtype.kind not in "mM":
        return column
    if unit is None:
        raise InputError(f"{name} holds dates or times, where plain numbers are needed.")
    elapsed = column - np.datetime64("1970-01-01") if column.dtype.kind == "M" else column
    return np.asarray(elapsed / np.timedelta64(SECONDS[unit], "s"), dtype=np.float64)


def as_dates(column: Column, name: str) -> Column:
    # numpy would take 20301231 for a year, and a duration for a date in 1970.
    if column.dtype == object and not any(re.match(r"\s*\d{5}", c or "") for c in column.tolist()):
        with suppress(ValueError, OverflowError):
            return column.astype("datetime64[us]")
    raise InputError(f"{name} needs dates, written as in 2030-12-31.")


def as_levels(column: Column) -> Levels:
    if column.dtype == object:
        return _sorted_levels(column.tolist())
    present = np.isfinite(column)
    ordered = np.sort(column[present])
    values = np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])
    codes = np.where(present, np.searchsorted(values, column), -1)
    if column.dtype.kind == "M":
        return tuple(np.datetime_as_string(values, unit="auto").tolist()), codes
    # Adding zero turns -0.0 into 0.0. Nanoseconds would print as a bare count.
    values = values + 0 if column.dtype.kind == "f" else values.astype("m8[us]")
    return tuple(str(value).removesuffix(".0") for value in values.tolist()), codes


def _sorted_levels(cells: list[Any]) -> Levels:
    levels = sorted(set(cells) - {None, ""})
    places = {None: -1, "": -1} | {level: k for k, level in enumerate(levels)}
    return tuple(map(str, levels)), np.fromiter(map(places.__getitem__, cells), np.intp, len(cells))
