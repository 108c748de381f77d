"""The panes that look closer at one fit: its tables, its effects and its diagnostic plots."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from squarely.app.coefficients import CoefficientRow, coefficient_rows
from squarely.app.data.cells import page_of
from squarely.app.data.model import data_regression
from squarely.app.scene import Scene
from squarely.figures.diagnostics import diagnostic_figures, largest
from squarely.figures.effects import coefficient_figure, effect_figure
from squarely.figures.figure import Figure
from squarely.stats.anova import FTest
from squarely.stats.regression import Regression

_EFFECTS_AT_ONCE = 6
_ROWS_LISTED = 5
_MODEL_STATISTICS = (
    "df_residual",
    "residual_sd",
    "adjusted_r_squared",
    "f_statistic",
    "f_p_value",
    "log_likelihood",
    "aic",
    "bic",
)


@dataclass(frozen=True)
class DataCoefficients:
    """The statistics are keyed as in the glossary."""

    rows: tuple[CoefficientRow, ...]
    level: float
    statistics: dict[str, float | None]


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
    fit = data_regression(scene.data)
    names = [*_MODEL_STATISTICS]
    if fit.sample.known_sigma:
        names = ["chi_squared", "chi_squared_p_value", *names]
    if np.isfinite(fit.correlation):
        names.append("correlation")
    level, statistics = scene.data.show.level, {name: getattr(fit, name) for name in names}
    return DataCoefficients(coefficient_rows(fit, level), level, statistics)


def data_anova(scene: Scene) -> Anova:
    return Anova(data_regression(scene.data).anova())


def data_effects(scene: Scene, request: PageRequest) -> Effects:
    return _effects(data_regression(scene.data), request.page, scene.data.show.level)


@lru_cache(maxsize=1)
@np.errstate(all="ignore")
def _effects(fit: Regression, page: int, level: float) -> Effects:
    columns, pages = page_of(fit.predictors, page, _EFFECTS_AT_ONCE)
    effects = tuple(effect_figure(fit, column, level) for column in columns)
    return Effects(coefficient_figure(fit, level), effects, pages)


def data_diagnostics(scene: Scene) -> Diagnostics:
    return _diagnostics(data_regression(scene.data))


@lru_cache(maxsize=1)
@np.errstate(all="ignore")
def _diagnostics(fit: Regression) -> Diagnostics:
    columns = fit.fitted, fit.residuals, fit.studentised_residuals, fit.leverage, fit.cooks_distance
    # A row of leverage 1 has no Cook's distance, yet none has more influence.
    influence = np.where(fit.leverage < 1, fit.cooks_distance, np.inf)
    rows = tuple(
        InfluentialRow(int(fit.rows[place]) + 1, *(float(values[place]) for values in columns))
        for place in largest(influence, _ROWS_LISTED)
    )
    return Diagnostics(diagnostic_figures(fit), rows)
