"""The panes that look closer at one fit: its tables, its effects and its diagnostic plots."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from squarely.app.coefficients import CoefficientRow, coefficient_rows
from squarely.app.data.cells import page_of
from squarely.app.data.effort import Patience, profiles_slowly
from squarely.app.data.model import fit_of
from squarely.app.data.scene import DataScene
from squarely.app.parameters import (
    ParameterValue,
    ProfileInterval,
    parameter_values,
    profile_intervals,
)
from squarely.app.scene import Scene
from squarely.figures.catalogue import offered
from squarely.figures.curve import Bands
from squarely.figures.diagnostics import largest
from squarely.figures.figure import Figure, Figure3D
from squarely.figures.options import PlotOptions
from squarely.stats.anova import FTest, anova
from squarely.stats.capabilities import HasJacobian, HasLeverage
from squarely.stats.fit import Fit
from squarely.stats.glossary import Statistics
from squarely.stats.tables import model_statistics

_EFFECTS_AT_ONCE = 6
_AGAINST_AT_ONCE = 2
_ROWS_LISTED = 5


@dataclass(frozen=True)
class DataCoefficients:
    rows: tuple[CoefficientRow, ...]
    level: float
    statistics: Statistics


@dataclass(frozen=True)
class DataParameters:
    """`intervals` that would take long are None until they are asked for."""

    values: tuple[ParameterValue, ...]
    intervals: tuple[ProfileInterval, ...] | None
    level: float
    statistics: Statistics


@dataclass(frozen=True)
class Anova:
    rows: tuple[FTest, ...]


@dataclass(frozen=True)
class PageRequest:
    page: int = 0


_FIRST_PAGE = PageRequest()


@dataclass(frozen=True)
class Effects:
    coefficients: tuple[Figure | Figure3D, ...]
    effects: tuple[Figure | Figure3D, ...]
    pages: int


@dataclass(frozen=True)
class InfluentialRow:
    row: int
    fitted: float | None
    residual: float | None
    studentised_residual: float | None
    leverage: float | None
    cooks_distance: float | None


@dataclass(frozen=True)
class Diagnostics:
    """`against` has the residuals against each predictor, a page at a time."""

    figures: tuple[Figure | Figure3D, ...]
    against: tuple[Figure | Figure3D, ...]
    pages: int
    rows: tuple[InfluentialRow, ...]


@np.errstate(all="ignore")
def data_coefficients(scene: Scene) -> DataCoefficients:
    fit, level = fit_of(scene.data), scene.data.show.level
    return DataCoefficients(coefficient_rows(fit, level), level, _statistics(fit))


@np.errstate(all="ignore")
def data_parameters(scene: Scene, request: Patience) -> DataParameters:
    fit, level = (
        fit_of(scene.data).requiring(HasJacobian, "profile intervals"),
        scene.data.show.level,
    )
    traced = request.however_long or not profiles_slowly(fit)
    intervals = profile_intervals(fit, level) if traced else None
    return DataParameters(parameter_values(fit), intervals, level, _statistics(fit))


def _statistics(fit: Fit) -> Statistics:
    found = model_statistics(fit, "details", "details if defined")
    return {
        key: value
        for key, value in found.items()
        if key.place == "details" or not math.isnan(value)
    }


def data_anova(scene: Scene) -> Anova:
    return Anova(anova(fit_of(scene.data)))


def plot_options_of(data: DataScene) -> PlotOptions:
    """For every figure but the main one."""
    return PlotOptions(Bands(level=data.show.level), settings=data.figure)


def data_effects(scene: Scene, request: PageRequest) -> Effects:
    return _effects(fit_of(scene.data), request.page, plot_options_of(scene.data))


@lru_cache(maxsize=1)
def _effects(fit: Fit, page: int, options: PlotOptions) -> Effects:
    effects, pages = page_of(list(offered(fit, "effects").values()), page, _EFFECTS_AT_ONCE)
    return Effects(
        tuple(entry.draw(fit, options) for entry in offered(fit, "coefficients").values()),
        tuple(entry.draw(fit, options) for entry in effects),
        pages,
    )


def data_diagnostics(scene: Scene, request: PageRequest = _FIRST_PAGE) -> Diagnostics:
    return _diagnostics(fit_of(scene.data), request.page, plot_options_of(scene.data))


@lru_cache(maxsize=1)
def _diagnostics(fit: Fit, page: int, options: PlotOptions) -> Diagnostics:
    figures = tuple(entry.draw(fit, options) for entry in offered(fit, "diagnostics").values())
    entries, pages = page_of([*offered(fit, "residuals_against").values()], page, _AGAINST_AT_ONCE)
    against = tuple(entry.draw(fit, options) for entry in entries)
    rows = _influential_rows(fit) if isinstance(fit, HasLeverage) else ()
    return Diagnostics(figures, against, pages, rows)


@np.errstate(all="ignore")
def _influential_rows(fit: HasLeverage) -> tuple[InfluentialRow, ...]:
    columns = fit.fitted, fit.residuals, fit.studentised_residuals, fit.leverage, fit.cooks_distance
    # A row of leverage 1 has no Cook's distance, yet none has more influence.
    influence = np.where(fit.leverage < 1, fit.cooks_distance, np.inf)
    return tuple(
        InfluentialRow(int(fit.rows[place]) + 1, *(float(values[place]) for values in columns))
        for place in largest(influence, _ROWS_LISTED)
    )
