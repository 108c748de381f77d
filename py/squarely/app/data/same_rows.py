"""Finding rows again once their table has been read anew. Row numbers count from 1."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from squarely.arrays import Column
from squarely.data.reading.reader import Reading
from squarely.data.table import Table, column_type

# Odd, so that multiplying by it loses no bits.
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def rows_by_line(rows: Sequence[int], old: Reading, new: Reading) -> dict[int, int]:
    """In one file read two ways, a row is the line that it came from."""
    return _matched(rows, old.lines.astype(np.uint64), new.lines.astype(np.uint64))


def rows_by_value(
    rows: Sequence[int], old: Table, new: Table, measured: Sequence[str]
) -> dict[int, int]:
    """In two files, a row is its values, provided that the files are mostly the same rows.

    Two runs of one design agree in all but the `measured` columns, so those must be compared.
    """
    shared = [n for n in old if n in new and column_type(old[n]) == column_type(new[n])]
    if not rows or len(shared) < min(2, len(old)) or not set(measured) <= set(shared):
        return {}
    before, after = _fingerprints(old, shared), _fingerprints(new, shared)
    common = int(_places(before, np.sort(after))[1].astype(bool).sum())
    return _matched(rows, before, after) if 2 * common >= min(len(before), len(after)) else {}


def _matched(
    rows: Sequence[int], before: NDArray[np.uint64], after: NDArray[np.uint64]
) -> dict[int, int]:
    """Equal rows are told apart by their order, which is possible only if all are still there."""
    old_order, new_order = np.argsort(before, kind="stable"), np.argsort(after, kind="stable")
    asked = np.array([row - 1 for row in rows if 1 <= row <= len(before)], dtype=np.intp)
    old_start, old_count = _places(before[asked], before[old_order])
    new_start, new_count = _places(before[asked], after[new_order])
    places = new_start + np.argsort(old_order)[asked] - old_start
    found = old_count == new_count
    return dict(
        zip((asked[found] + 1).tolist(), (new_order[places[found]] + 1).tolist(), strict=True)
    )


def _places(
    values: NDArray[np.uint64], ordered: NDArray[np.uint64]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Where each value's run starts, and its length."""
    start = np.searchsorted(ordered, values)
    return start, np.searchsorted(ordered, values, side="right") - start


def _fingerprints(table: Table, names: list[str]) -> NDArray[np.uint64]:
    prints = np.zeros(table.row_count, dtype=np.uint64)
    for name in names:
        prints = (prints ^ _bits(table[name])) * _MIXER
        prints ^= prints >> np.uint64(32)
    return prints


def _bits(column: Column) -> NDArray[np.uint64]:
    if column.dtype == object:
        return np.fromiter(map(hash, column.tolist()), np.int64, len(column)).view(np.uint64)
    if column.dtype.kind in "mM":
        return column.astype(f"{column.dtype.kind}8[us]").view(np.uint64)
    return np.where(np.isnan(column), np.nan, column + 0.0).view(np.uint64)
