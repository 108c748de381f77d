"""What a caller may ask of a fit's figures. Each figure heeds the options that bear on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from squarely.arrays import Column, Floats, Indices
from squarely.figures.curve import Bands
from squarely.figures.figure import Axis, Role
from squarely.figures.overrides import scaled, setting_for
from squarely.figures.settings import AxisSetting, FigureSettings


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
    """With `original`, a transformed response such as log(y) is drawn on the scale of y.

    `quantities` are lines to write under the equation. `figure` is the key of the one being drawn,
    which the catalogue fills in.
    """

    bands: Bands = field(default_factory=Bands)
    original: bool = False
    unfitted: Sequence[UnfittedRows] = ()
    marked: Sequence[MarkedPrediction] = ()
    settings: FigureSettings = field(default_factory=FigureSettings)
    quantities: tuple[str, ...] = ()
    figure: str = ""

    def setting(self, side: str, key: str) -> AxisSetting:
        return setting_for(self.settings, self.figure, side, key)

    def axis(self, side: str, default: Axis, fitted: Floats, *others: Floats) -> Axis:
        """The axis as the user wants it, for the fitted rows' values and any others."""
        return scaled(default, self.setting(side, default.key), fitted, *others)

    def axes(self, defaults: tuple[Axis, Axis], x: Floats, y: Floats) -> tuple[Axis, Axis]:
        return self.axis("x", defaults[0], x), self.axis("y", defaults[1], y)


DEFAULTS = PlotOptions()
