"""The data frames of polars, Arrow and others, as columns that numpy can take."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

import numpy as np

from squarely.errors import InputError


@dataclass(frozen=True)
class OrderedLevels:
    """A category that has its own order, with the attributes by which pandas shows one."""

    cells: list[str | None]
    levels: list[str]

    @property
    def dtype(self) -> SimpleNamespace:
        return SimpleNamespace(name="category", categories=self.levels)

    @property
    def codes(self) -> list[int]:
        places = {level: place for place, level in enumerate(self.levels)}
        return [-1 if cell is None else places[cell] for cell in self.cells]

    def __array__(self, dtype: object = None, copy: object = None) -> Any:
        return np.array(self.cells, dtype=object)


def is_frame(data: object) -> bool:
    return hasattr(type(data), "columns") or hasattr(type(data), "schema")


class FrameColumns(Mapping[str, Any]):
    def __init__(self, data: Any) -> None:
        refusal = InputError("The data must be a table, a DataFrame or a dict of columns.")
        if not is_frame(data):
            raise refusal
        import narwhals

        try:
            self._frame: Any = narwhals.from_native(data, eager_only=True)
        except TypeError as error:
            raise InputError(f"{refusal.message} Collect a lazy frame first.") from error
        self._columns: dict[str, Any] = {}

    def __iter__(self) -> Iterator[str]:
        yield from self._frame.columns

    def __len__(self) -> int:
        return len(self._frame.columns)

    def __getitem__(self, name: str) -> Any:
        if name not in self._columns:
            self._columns[name] = _converted(self._frame[name])
        return self._columns[name]


def _converted(series: Any) -> Any:
    kind = series.dtype
    if levels := getattr(kind, "categories", None):
        return OrderedLevels(series.to_list(), list(levels))
    # Beside a gap, numpy would turn truth values and long whole numbers into doubles.
    is_native = kind.is_float() or (
        not series.null_count() and (kind.is_integer() or kind.is_boolean())
    )
    return series.to_numpy() if is_native else series.to_list()
