"""What each column holds: a small histogram for its header, and the choices for its filter."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from squarely.app.data.cells import shortened
from squarely.app.data.model import table_of
from squarely.app.data.table.view import CellBlock
from squarely.app.scene import Scene
from squarely.arrays import Column, Floats, Mask
from squarely.data.steps.stepped_column import SteppedColumn
from squarely.data.steps.stepped_table import SteppedTable
from squarely.data.table import is_missing
from squarely.data.value_texts import value_texts
from squarely.errors import InputError
from squarely.figures.axes import positions
from squarely.notes import listed

_BARS = 12
_MOST_PROFILES = 200
_MOST_LEVELS = 200

_Profile = tuple[int, tuple[int, ...], str]


@dataclass(frozen=True)
class ProfileRequest:
    column: int = 0
    columns: int = 50


@dataclass(frozen=True)
class ColumnProfile:
    """Of the rows that pass the filters. `bars` count equal bins, or the commonest levels."""

    key: str
    missing: int
    bars: tuple[int, ...]
    description: str


@dataclass(frozen=True)
class ColumnProfiles:
    columns: tuple[ColumnProfile, ...]


@dataclass(frozen=True)
class LevelRequest:
    key: str
    search: str = ""


@dataclass(frozen=True)
class LevelCount:
    level: str
    count: int


@dataclass(frozen=True)
class FilterChoices:
    """Of all rows. `more` levels are not listed. Text has no `range`."""

    levels: tuple[LevelCount, ...]
    more: int
    range: tuple[str, str] | None


def data_profiles(scene: Scene, request: ProfileRequest) -> ColumnProfiles:
    table = table_of(scene.data)
    block = CellBlock(0, request.column, 0, min(request.columns, _MOST_PROFILES))
    columns = block.columns_of(table)
    return ColumnProfiles(tuple(ColumnProfile(c.key, *profile(table, c.cells)) for c in columns))


# An edit leaves the other columns as they were.
_known: WeakKeyDictionary[SteppedColumn, tuple[Mask, _Profile]] = WeakKeyDictionary()


def profile(table: SteppedTable, column: SteppedColumn) -> _Profile:
    """The number of gaps, the bars, and a description."""
    if column not in _known or not np.array_equal(_known[column][0], table.passing):
        _known[column] = table.passing, _profile(column, table.passing)
    return _known[column][1]


def _profile(column: SteppedColumn, rows: Mask) -> _Profile:
    if column.values.dtype == object:
        levels, codes = column.levels
        counts = np.bincount(codes[rows] + 1, minlength=len(levels) + 1)
        order = np.argsort(-counts[1:], kind="stable")[: np.count_nonzero(counts[1:])]
        commonest = [f"{shortened(levels[k])} ({counts[k + 1]:,})" for k in order[:3].tolist()]
        more = [f"{len(order) - 3:,} more"] if len(order) > 3 else []
        bars = tuple(counts[order[:_BARS] + 1].tolist())
        return int(counts[0]), bars, listed([*commonest, *more]) or "No values"
    values = column.values[rows]
    present = values[~np.isnan(values)]
    if not len(present):
        return len(values), (), "No values"
    low, high = extremes(present)
    description = f"From {low} to {high}" if low != high else f"Always {low}"
    return len(values) - len(present), _histogram(positions(present)), description


def extremes(values: Column) -> list[str]:
    """The least and the greatest, to six digits."""
    ends = np.array([np.fmin.reduce(values), np.fmax.reduce(values)])
    if ends.dtype.kind == "f" and len({f"{end:.6g}" for end in ends}) == 2:
        ends = np.array([end if end.is_integer() else float(f"{end:.6g}") for end in ends.tolist()])
    return value_texts(ends)


def spread_out(values: Floats) -> Floats:
    """From 0 at the least to 1 at the greatest, without overflow."""
    low, high = np.fmin.reduce(values) / 2, np.fmax.reduce(values) / 2
    places: Floats = (values / 2 - low) / (high - low) if high > low else values * 0 + 0.5
    return places


def _histogram(values: Floats) -> tuple[int, ...]:
    """A few whole numbers get a bar each, as equal bins would take one or two by turns."""
    low, high = float(values.min()), float(values.max())
    if high - low < 2 * _BARS and (np.floor(values) == values).all():
        return tuple(np.bincount((values - low).astype(np.intp)).tolist())
    bins = np.minimum(spread_out(values) * _BARS, _BARS - 1).astype(np.intp)
    return tuple(np.bincount(bins, minlength=_BARS).tolist())


def data_filter_choices(scene: Scene, request: LevelRequest) -> FilterChoices:
    table = table_of(scene.data)
    if request.key not in table.by_key:
        raise InputError("This column is not in the table any more.")
    column, search = table.by_key[request.key].cells.as_shown, request.search.strip().casefold()
    values, ends = column.values, None
    if values.dtype == object:
        levels, codes = column.levels
        counts = np.bincount(codes + 1, minlength=len(levels) + 1)[1:]
        unlisted = 0
    else:
        distinct, counts = np.unique(values[~np.isnan(values)], return_counts=True)
        if len(distinct):
            low, high = SteppedColumn(distinct, column.convention).shown(np.array([0, -1]))
            ends = low, high
        # Measurements are filtered by their range, and each would be slow to write out.
        listing = distinct[: 10_000 if search else _MOST_LEVELS]
        levels, unlisted = tuple(value_texts(listing)), len(distinct) - len(listing)
    found = [k for k, level in enumerate(levels) if search in level.casefold()]
    choices = [LevelCount(levels[k], int(counts[k])) for k in found[:_MOST_LEVELS]]
    more = len(found) - len(choices) + unlisted
    if (gaps := int(np.count_nonzero(is_missing(values) & table.filled))) and not search:
        choices.append(LevelCount("", gaps))
    return FilterChoices(tuple(choices), more, ends)
