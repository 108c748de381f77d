"""Whatever the caller holds (a table, a DataFrame, a dict of lists) as typed columns."""

import datetime
from collections.abc import Iterable, Iterator, Mapping
from numbers import Number
from typing import Any, Protocol

import numpy as np

from squarely.arrays import Column, Floats, Indices
from squarely.errors import InputError
from squarely.model.names import find_column

# Fits compute per-row results on demand, so they must not see later edits of the caller's arrays.
# Longer columns are not copied, to save memory; the fit checks them before it reads them again.
MOST_COPIED = 50_000
SECONDS = {"day": 86_400, "second": 1}


class Data(Protocol):
    def keys(self) -> Iterable[Any]: ...
    def __getitem__(self, name: Any, /) -> Any: ...


class Columns(Mapping[str, Column]):
    """Converts a column when it is first used, so unused ones may hold anything."""

    def __init__(self, data: Data) -> None:
        if not hasattr(data, "keys"):
            raise InputError("The data must be a table, a DataFrame or a dict of columns.")
        self._data = data
        self._keys = {str(key): key for key in list(data.keys())}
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

    def is_category(self, name: str) -> bool:
        declared = str(getattr(getattr(self._source(name), "dtype", None), "name", ""))
        return declared == "category" or self[name].dtype == object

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
    if hasattr(values, "mask") and hasattr(values, "filled"):
        values = values.tolist()
    try:
        column = np.atleast_1d(np.asarray(values))
    except ValueError:
        column = np.empty((0, 0))
    if column.ndim != 1 or column.dtype.kind in "cV":
        raise InputError(f"{name} must be one column of real numbers, text or dates.")
    if column.dtype.kind in "OUS":
        # Asked for afresh, as numpy turns a list of text and nan into text alone.
        return _from_objects(np.atleast_1d(np.asarray(values, dtype=object)).tolist(), name)
    dtype = column.dtype if column.dtype.kind in "mM" else np.float64
    return column.astype(dtype, copy=len(column) <= MOST_COPIED)


def _from_objects(cells: list[Any], name: str) -> Column:
    if set(map(type, cells)) <= {str, type(None)} and any(cells):
        column = np.array(cells, dtype=object)
        column[column == ""] = None
        return column
    cells = [None if _is_missing(cell) else cell for cell in cells]
    present = [cell for cell in cells if cell is not None]
    try:
        if all(isinstance(cell, Number | np.bool_) for cell in present):
            return np.array(cells, dtype=np.float64)
    except (TypeError, OverflowError):
        raise InputError(f"{name} holds a number that is too large, or not real.") from None
    if all(isinstance(cell, datetime.date | np.datetime64) for cell in present):
        return np.array([_in_utc(cell) for cell in cells], dtype="datetime64[us]")
    if all(isinstance(cell, datetime.timedelta) for cell in present):
        return np.array(cells, dtype="timedelta64[us]")
    words = [cell for cell in present if isinstance(cell, str)]
    if len(words) < len(present):
        example = f"text such as {words[0]!r}" if words else f"{type(present[0]).__name__} values"
        raise InputError(f"{name} holds {example} among other kinds. Use None for missing.")
    return np.array([cell and str(cell) for cell in cells], dtype=object)


def _is_missing(cell: Any) -> bool:
    # pandas' NA equals nothing and has no truth value, so it is known by its type's name.
    return cell is None or type(cell).__name__ == "NAType" or bool(np.any(cell != cell))


def _in_utc(moment: Any) -> Any:
    if getattr(moment, "tzinfo", None) is None:
        return moment
    return moment.astimezone(datetime.UTC).replace(tzinfo=None)


def time_unit(column: Column) -> str:
    """Days for dates and seconds for anything finer, as in R."""
    dates = column.dtype.kind == "M" and not (column > column.astype("datetime64[D]")).any()
    return "day" if dates else "second"


def as_numbers(column: Column, name: str, unit: str | None = None) -> Floats:
    """Dates count `unit`s since 1970. Missing values are nan."""
    if column.dtype == object:
        example = next((cell for cell in column if cell is not None), "")
        raise InputError(f"{name} holds text, such as {example!r}, where numbers are needed.")
    if column.dtype.kind not in "mM":
        return column
    if unit is None:
        raise InputError(f"{name} holds dates or times, where plain numbers are needed.")
    elapsed = column - np.datetime64("1970-01-01") if column.dtype.kind == "M" else column
    return np.asarray(elapsed / np.timedelta64(SECONDS[unit], "s"), dtype=np.float64)


def as_levels(column: Column) -> tuple[tuple[str, ...], Indices]:
    """The sorted levels, and each row's place among them; -1 where it is missing."""
    if column.dtype == object:
        cells = column.tolist()
        levels = sorted(set(cells) - {None, ""})
        places = {None: -1, "": -1} | {level: k for k, level in enumerate(levels)}
        return tuple(levels), np.fromiter(map(places.__getitem__, cells), np.intp, len(cells))
    present = np.isfinite(column)
    ordered = np.sort(column[present])
    values = np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])
    codes = np.where(present, np.searchsorted(values, column), -1)
    if column.dtype.kind == "M":
        return tuple(np.datetime_as_string(values, unit="auto").tolist()), codes
    # Adding zero turns -0.0 into 0.0.
    return tuple(str(value).removesuffix(".0") for value in (values + 0).tolist()), codes
