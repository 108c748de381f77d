"""A first look at the rows that pass the filters: summaries, correlations and scatterplots."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

import numpy as np

from squarely.app.data.cells import page_of
from squarely.app.data.model import table_of
from squarely.app.data.suggestion import pair_formula
from squarely.app.data.table.profiles import extremes, profile, spread_out
from squarely.app.scene import Scene
from squarely.arithmetic.products import norm
from squarely.arrays import Floats
from squarely.data.draws import shuffled
from squarely.data.steps.stepped_table import NamedColumn, SteppedTable
from squarely.data.table import ColumnType
from squarely.figures.axes import positions
from squarely.model.renaming import columns_named
from squarely.stats.moments import centred, correlation

_SUMMARIES_AT_ONCE = 30
_MOST_COLUMNS, _CHOSEN_COLUMNS = 8, 6
_MOST_DRAWN = 500


@dataclass(frozen=True)
class OverviewRequest:
    """`page` is that of the summaries. With no `keys`, the matrix chooses its own columns."""

    page: int = 0
    keys: tuple[str, ...] = ()


@dataclass(frozen=True)
class ColumnSummary:
    """Only numbers have the statistics. `remark` gives the levels of text, or a span of time."""

    key: str
    header: str
    type: ColumnType
    count: int
    missing: int
    mean: float | None = None
    sd: float | None = None
    least: float | None = None
    median: float | None = None
    greatest: float | None = None
    remark: str = ""


@dataclass(frozen=True)
class MatrixColumn:
    """`places` run from 0 to 1 between `low` and `high`, for the same rows in every column."""

    key: str
    header: str
    low: str
    high: str
    bars: tuple[int, ...]
    places: Floats


@dataclass(frozen=True)
class MatrixPair:
    """`x` and `y` index the matrix's columns. `r` is Pearson's, on all `count` complete pairs."""

    x: int
    y: int
    r: float | None
    count: int
    formula: str


@dataclass(frozen=True)
class Overview:
    """The matrix draws `drawn` of the rows, and at most `most_columns` columns."""

    row_count: int
    summaries: tuple[ColumnSummary, ...]
    pages: int
    matrix: tuple[MatrixColumn, ...]
    pairs: tuple[MatrixPair, ...]
    drawn: int
    most_columns: int


def data_overview(scene: Scene, request: OverviewRequest) -> Overview:
    table = table_of(scene.data)
    keys = request.keys or _chosen(table, scene.data.model.formula)
    return _overview(table, request.page, keys)


def _chosen(table: SteppedTable, formula: str) -> tuple[str, ...]:
    """The first columns that can be drawn. The model's are among them, wherever they stand."""
    drawable = [column for column in table.shown if column.cells.values.dtype != object]
    named = set(columns_named(formula, table)[:2])
    chosen = sorted(drawable, key=lambda column: column.header not in named)[:_CHOSEN_COLUMNS]
    return tuple(column.key for column in drawable if column in chosen)


@lru_cache(maxsize=1)
@np.errstate(all="ignore")
def _overview(table: SteppedTable, page: int, keys: tuple[str, ...]) -> Overview:
    rows = np.flatnonzero(table.passing)
    summarised, pages = page_of(table.shown, page, _SUMMARIES_AT_ONCE)
    wanted = (column for column in table.shown if column.key in keys)
    columns = [c for c in wanted if c.cells.values.dtype != object and len(rows)][:_MOST_COLUMNS]
    numbers = [positions(column.cells.values[rows]) for column in columns]
    drawn = np.sort(shuffled(1, len(rows))[:_MOST_DRAWN]) if len(rows) else rows
    matrix = tuple(
        MatrixColumn(
            column.key,
            column.header,
            low,
            high,
            profile(table, column.cells)[1],
            spread_out(values)[drawn],
        )
        for column, values in zip(columns, numbers, strict=True)
        for low, high in [extremes(column.cells.values[rows])]
    )
    pairs = []
    for one, other in combinations(range(len(columns)), 2):
        r, count = correlation(numbers[one], numbers[other])
        for x, y in ((one, other), (other, one)):
            formula = pair_formula(table, columns[y].header, columns[x].header)
            pairs.append(MatrixPair(x, y, r, count, formula))
    summaries = tuple(_summary(table, column) for column in summarised)
    return Overview(len(rows), summaries, pages, matrix, tuple(pairs), len(drawn), _MOST_COLUMNS)


def _summary(table: SteppedTable, column: NamedColumn) -> ColumnSummary:
    missing, _, description = profile(table, column.cells)
    count, kind = int(np.count_nonzero(table.passing)) - missing, column.cells.convention.type
    if kind != "number" or not count:
        return ColumnSummary(column.key, column.header, kind, count, missing, remark=description)
    values = column.cells.values[table.passing & ~np.isnan(column.cells.values)]
    middle = np.partition(values, [(count - 1) // 2, count // 2])
    deviations = centred(values)
    return ColumnSummary(
        column.key,
        column.header,
        kind,
        count,
        missing,
        mean=float((values / count).sum() if deviations.any() else values[0]),
        sd=norm(deviations / (count - 1) ** 0.5) if count > 1 else None,
        least=float(values.min()),
        median=float(middle[(count - 1) // 2] / 2 + middle[count // 2] / 2),
        greatest=float(values.max()),
    )
