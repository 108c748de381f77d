"""The panes that look closer at one fit: its tables, its effects and its diagnostic plots."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from squarely.app.coefficients import CoefficientRow, coefficient_rows
from squarely.app.data.cells import page_of
from squarely.app.data.model import fit_of
from squarely.app.scene import Scene
from squarely.figures.diagnostics import diagnostic_figures, largest
from squarely.figures.effects import coefficient_figure, effect_figure
from squarely.figures.figure import Figure
from squarely.stats.anova import FTest, anova
from squarely.stats.capabilities import HasDesignMatrix
from squarely.stats.glossary import Statistics
from squarely.stats.tables import model_statistics

_EFFECTS_AT_ONCE = 6
_ROWS_LISTED = 5


@dataclass(frozen=True)
class DataCoefficients:
    rows: tuple[CoefficientRow, ...]
    level: float
    statistics: Statistics


@dataclass(frozen=True)
class Anova:
    rows: tuple[FTest, ...]


@dataclass(frozen=True)
class PageRequest:
    page: int = 0


@dataclass(frozen=True)
class Effects:
    coefficients: Figure
    effects: tuple[Figure, ...]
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
    figures: tuple[Figure, ...]
    rows: tuple[InfluentialRow, ...]


@np.errstate(all="ignore")
def data_coefficients(scene: Scene) -> DataCoefficients:
    fit = fit_of(scene.data)
    found = model_statistics(fit, "details", "details if defined")
    statistics: Statistics = {
        key: value
        for key, value in found.items()
        if key.place == "details" or not math.isnan(value)
    }
    level = scene.data.show.level
    return DataCoefficients(coefficient_rows(fit, level), level, statistics)


def data_anova(scene: Scene) -> Anova:
    return Anova(anova(fit_of(scene.data)))


def data_effects(scene: Scene, request: PageRequest) -> Effects:
    fit = fit_of(scene.data).requiring(HasDesignMatrix, "effects to draw")
    return _effects(fit, request.page, scene.data.show.level)


@lru_cache(maxsize=1)
@np.errstate(all="ignore")
def _effects(fit: HasDesignMatrix, page: int, level: float) -> Effects:
    columns, pages = page_of(fit.predictors, page, _EFFECTS_AT_ONCE)
    effects = tuple(effect_figure(fit, column, level) for column in columns)
    return Effects(coefficient_figure(fit, level), effects, pages)


def data_diagnostics(scene: Scene) -> Diagnostics:
    return _diagnostics(fit_of(scene.data).requiring(HasDesignMatrix, "diagnostics"))


@lru_cache(maxsize=1)
@np.errstate(all="ignore")
def _diagnostics(fit: HasDesignMatrix) -> Diagnostics:
    columns = fit.fitted, fit.residuals, fit.studentised_residuals, fit.leverage, fit.cooks_distance
    # A row of leverage 1 has no Cook's distance, yet none has more influence.
    influence = np.where(fit.leverage < 1, fit.cooks_distance, np.inf)
    rows = tuple(
        InfluentialRow(int(fit.rows[place]) + 1, *(float(values[place]) for values in columns))
        for place in largest(influence, _ROWS_LISTED)
    )
    return Diagnostics(diagnostic_figures(fit), rows)
