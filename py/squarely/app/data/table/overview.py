"""A first look at the rows that pass the filters: summaries, correlations and scatterplots."""

from dataclasses import dataclass

from squarely.app.scene import Scene
from squarely.arrays import Floats
from squarely.data.table import ColumnType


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
    raise NotImplementedError
