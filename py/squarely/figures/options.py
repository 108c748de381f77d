"""What a caller may ask of a fit's figures. Each figure heeds the options that bear on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from squarely.arrays import Column, Indices
from squarely.figures.curve import Bands
from squarely.figures.figure import Role


@dataclass(frozen=True, eq=False)
class UnfittedRows:
    """Rows that are shown though they were not fitted: their indices, and their data alone.

    Rows of a `foreign` file cannot be hovered or chosen, as their numbers mean other rows here.
    """

    role: Role
    label: str
    rows: Indices
    data: Mapping[str, Column]
    foreign: bool = False


@dataclass(frozen=True, eq=False)
class MarkedPrediction:
    """One row of predictors. It is drawn with `limits` on x, or else its prediction interval."""

    row: Mapping[str, Column]
    limits: tuple[float, float] | None = None


@dataclass(frozen=True)
class PlotOptions:
    """With `original`, a transformed response such as log(y) is drawn on the scale of y."""

    bands: Bands = field(default_factory=Bands)
    original: bool = False
    unfitted: Sequence[UnfittedRows] = ()
    marked: Sequence[MarkedPrediction] = ()


DEFAULTS = PlotOptions()
