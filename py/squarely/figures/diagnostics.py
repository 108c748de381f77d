"""Plots that check a fit's assumptions: R's four, and the residuals against each predictor."""

from dataclasses import replace

import numpy as np

from squarely.arrays import Floats, Indices
from squarely.figures.axes import axis, spaced
from squarely.figures.curve import over_lines
from squarely.figures.figure import Axis, Figure, Labels, Line, Mark, Rule
from squarely.figures.labels import key_of, label_of, name_of, residual_label
from squarely.figures.options import PlotOptions
from squarely.figures.predictor import predictors_of
from squarely.figures.scatter import MOST_POINTS, scatter
from squarely.stats.capabilities import HasLeverage
from squarely.stats.distributions import normal_scores
from squarely.stats.fit import Fit
from squarely.stats.smoothing import smooth_trend

_LABELLED = 3
_DRAWN_SINGLY = 50
# Between fewer places, a smooth trend would invent bends.
_FEWEST_FOR_TREND = 15
_COOKS_CONTOURS = (0.5, 1.0)
_NORMAL_QUARTILE = 0.6744897501960817
_ZERO = Rule("y", 0.0, role="guide")


def residuals_figure(fit: Fit, options: PlotOptions) -> Figure:
    fitted, residuals = fit.fitted, fit.residuals
    description = (
        f"Residuals run from {residuals.min():.3g} to {residuals.max():.3g}. "
        "A bend in their trend means that the model misses a curve."
    )
    axes = options.axes((_fitted_axis(fit), _residual_axis(fit)), fitted, residuals)
    points = _rows(fit, fitted, residuals, axes, residuals)
    return Figure("", description, *axes, (_ZERO, *over_lines(points, [_trend(fitted, residuals)])))


def predictor_residuals_figure(fit: Fit, column: str, options: PlotOptions) -> Figure:
    (along,) = (each for each in predictors_of(fit) if each.name == column)
    x, residuals, name = along.scattered(along.values, fit.rows), fit.residuals, name_of(along.node)
    description = (
        f"Residuals against {name}. A pattern in them is one in {name} that the model misses."
    )
    axes = options.axes((along.axis(), _residual_axis(fit)), x, residuals)
    known = np.isfinite(x)
    is_spread = (
        not along.levels and len(np.unique(x[known][:: 1 + len(x) // 1000])) >= _FEWEST_FOR_TREND
    )
    trends = [_trend(x[known], residuals[known])] if is_spread else []
    marks = over_lines(_rows(fit, x, residuals, axes, residuals), trends)
    return Figure(f"Residuals against {name}", description, *axes, (_ZERO, *marks))


def quantile_figure(fit: HasLeverage, options: PlotOptions) -> Figure:
    residuals = fit.standardised_residuals
    count = int(np.isfinite(residuals).sum())
    # Undefined residuals, being nan, sort last.
    order = residuals.argsort()[:count]
    scores = np.full(fit.n, np.nan)
    scores[order] = normal_scores(count)
    axes = axis("Normal quantile", scores, key="normal_quantile"), _standardised_axis(residuals)
    axes = options.axes(axes, scores, residuals)
    guides: tuple[Mark, ...] = ()
    if count:
        # As in R, the line goes through the two quartiles.
        lower, upper = np.interp([0.25, 0.75], np.linspace(0, 1, count), residuals[order])
        ends = spaced(axes[0], *axes[0].domain)
        line = (lower + upper) / 2 + ends * (upper - lower) / (2 * _NORMAL_QUARTILE)
        guides = (Line(ends, line, role="guide"),)
    description = "Sorted residuals against those expected of normal noise, which follow the line."
    return Figure(
        "", description, *axes, (*guides, *_rows(fit, scores, residuals, axes, residuals))
    )


def spread_figure(fit: HasLeverage, options: PlotOptions) -> Figure:
    fitted, sizes = fit.fitted, np.sqrt(np.abs(fit.standardised_residuals))
    description = (
        "The size of each residual against its fitted value. A level trend means an even spread."
    )
    axes = _fitted_axis(fit), axis("√|Standardised residual|", sizes, 0.0, key="residual_size")
    axes = options.axes(axes, fitted, sizes)
    points = _rows(fit, fitted, sizes, axes, sizes)
    return Figure("", description, *axes, tuple(over_lines(points, [_trend(fitted, sizes)])))


def leverage_figure(fit: HasLeverage, options: PlotOptions) -> Figure:
    leverage, residuals = fit.leverage, fit.standardised_residuals
    distances = fit.cooks_distance
    axes = axis("Leverage", leverage, 0.0, key="leverage"), _standardised_axis(residuals, 0.0)
    x_axis, y_axis = options.axes(axes, leverage, residuals)
    along = np.linspace(0, min(x_axis.domain[1], 1), 101)[1:]
    # Each contour has a branch above zero and one below, with a gap between them.
    x = np.concatenate([along, [np.nan], along])
    signs = np.repeat([1.0, -1.0], [len(along), len(along) + 1])
    contours = [
        Line(x, signs * np.sqrt(distance * fit.rank * (1 - x) / x), role="flagged")
        for distance in _COOKS_CONTOURS
    ]
    description = "Rows far to the right and far from zero pull hardest on the fit."
    for place in largest(distances, 1):
        description += (
            f" Row {fit.rows[place] + 1} has the greatest Cook's distance, {distances[place]:.2g}."
        )
    # The legend names the contours only if the nearer comes into view.
    if np.fmin.reduce(np.abs(contours[0].y)) < max(map(abs, y_axis.domain)):
        contours[0] = replace(contours[0], label="Cook's distance 0.5 and 1")
    points = _rows(fit, leverage, residuals, (x_axis, y_axis), distances)
    return Figure("", description, x_axis, y_axis, (_ZERO, *contours, *points))


def largest(values: Floats, count: int) -> Indices:
    """The places of the values farthest from zero, farthest first. A nan is never among them."""
    negated = -np.abs(values)
    places = np.sort(negated.argpartition(min(count, len(values)) - 1)[:count])
    places = places[negated[places].argsort(kind="stable")]
    return places[negated[places] < 0]


def _fitted_axis(fit: Fit) -> Axis:
    response = fit.formula.response
    return axis(f"Fitted {label_of(fit, response)}", fit.fitted, key=key_of("fitted", response))


def _residual_axis(fit: Fit) -> Axis:
    response = fit.formula.response
    return axis(residual_label(fit, response), fit.residuals, 0.0, key=key_of("residual", response))


def _standardised_axis(*values: Floats | float) -> Axis:
    return axis("Standardised residual", *values, key="standardised_residual")


def _rows(
    fit: Fit, x: Floats, y: Floats, axes: tuple[Axis, Axis], prominence: Floats
) -> list[Mark]:
    """The points, and the row numbers of the most prominent."""
    rows = fit.rows + 1
    marks: list[Mark] = [*scatter(x, y, axes, rows=rows)]
    if len(rows) > MOST_POINTS:
        # A lone cell of a density is faint, and lone rows are what these plots are for.
        lone = largest(prominence, _DRAWN_SINGLY)
        marks += scatter(x[lone], y[lone], axes, rows=rows[lone])
    named = largest(prominence, _LABELLED)
    marks.append(Labels(x[named], y[named], tuple(map(str, rows[named])), role="guide"))
    return marks


def _trend(x: Floats, y: Floats) -> Line:
    return Line(*smooth_trend(x, y), role="fit")
