"""The four plots that R draws of a linear model, to check its assumptions."""

from dataclasses import replace

import numpy as np

from squarely.arrays import Floats, Indices
from squarely.figures.axes import axis
from squarely.figures.figure import Figure, Labels, Line, Mark, Rule
from squarely.figures.scatter import MOST_POINTS, scatter
from squarely.stats.capabilities import HasDesignMatrix
from squarely.stats.distributions import normal_scores
from squarely.stats.smoothing import smooth_trend

_LABELLED = 3
_DRAWN_SINGLY = 50
_COOKS_CONTOURS = (0.5, 1.0)
_NORMAL_QUARTILE = 0.6744897501960817
_STANDARDISED = "Standardised residual"


def diagnostic_figures(regression: HasDesignMatrix) -> tuple[Figure, ...]:
    draws = (residuals_figure, quantile_figure, spread_figure, leverage_figure)
    return tuple(draw(regression) for draw in draws)


def residuals_figure(regression: HasDesignMatrix) -> Figure:
    fitted, residuals = regression.fitted, regression.residuals
    frame = Figure(
        "Residuals against fitted",
        f"Residuals run from {residuals.min():.3g} to {residuals.max():.3g}. "
        "A bend in their trend means that the model misses a curve.",
        axis(f"Fitted {regression.response}", fitted),
        axis("Residual", residuals, 0.0),
        (Rule("y", 0.0, role="guide"),),
    )
    return _with_trend(
        _with_rows(frame, regression, fitted, residuals, residuals), fitted, residuals
    )


def quantile_figure(regression: HasDesignMatrix) -> Figure:
    residuals = regression.standardised_residuals
    count = int(np.isfinite(residuals).sum())
    # Undefined residuals, being nan, sort last.
    order = residuals.argsort()[:count]
    scores = np.full(regression.n, np.nan)
    scores[order] = normal_scores(count)
    x_axis = axis("Normal quantile", scores)
    guides: tuple[Mark, ...] = ()
    if count:
        # As in R, the line goes through the two quartiles.
        lower, upper = np.interp([0.25, 0.75], np.linspace(0, 1, count), residuals[order])
        ends = np.array(x_axis.domain)
        line = (lower + upper) / 2 + ends * (upper - lower) / (2 * _NORMAL_QUARTILE)
        guides = (Line(ends, line, role="guide"),)
    description = "Sorted residuals against those expected of normal noise, which follow the line."
    frame = Figure("Normal Q–Q", description, x_axis, axis(_STANDARDISED, residuals), guides)
    return _with_rows(frame, regression, scores, residuals, residuals)


def spread_figure(regression: HasDesignMatrix) -> Figure:
    fitted, sizes = regression.fitted, np.sqrt(np.abs(regression.standardised_residuals))
    frame = Figure(
        "Scale and location",
        "The size of each residual against its fitted value. A level trend means an even spread.",
        axis(f"Fitted {regression.response}", fitted),
        axis("√|Standardised residual|", sizes, 0.0),
        (),
    )
    return _with_trend(_with_rows(frame, regression, fitted, sizes, sizes), fitted, sizes)


def leverage_figure(regression: HasDesignMatrix) -> Figure:
    leverage, residuals = regression.leverage, regression.standardised_residuals
    distances = regression.cooks_distance
    x_axis = axis("Leverage", leverage, 0.0)
    along = np.linspace(0, min(x_axis.domain[1], 1), 101)[1:]
    # Each contour has a branch above zero and one below, with a gap between them.
    x = np.concatenate([along, [np.nan], along])
    signs = np.repeat([1.0, -1.0], [len(along), len(along) + 1])
    contours = [
        Line(x, signs * np.sqrt(distance * regression.rank * (1 - x) / x), role="flagged")
        for distance in _COOKS_CONTOURS
    ]
    description = "Rows far to the right and far from zero pull hardest on the fit."
    for place in largest(distances, 1):
        description += (
            f" Row {regression.rows[place] + 1} has the greatest Cook's distance, "
            f"{distances[place]:.2g}."
        )
    y_axis = axis(_STANDARDISED, residuals, 0.0)
    # The legend names the contours only if the nearer comes into view.
    if np.fmin.reduce(np.abs(contours[0].y)) < max(map(abs, y_axis.domain)):
        contours[0] = replace(contours[0], label="Cook's distance 0.5 and 1")
    guides: tuple[Mark, ...] = (Rule("y", 0.0, role="guide"), *contours)
    frame = Figure("Residuals against leverage", description, x_axis, y_axis, guides)
    return _with_rows(frame, regression, leverage, residuals, distances)


def largest(values: Floats, count: int) -> Indices:
    """The places of the values farthest from zero, farthest first. A nan is never among them."""
    negated = -np.abs(values)
    places = np.sort(negated.argpartition(min(count, len(values)) - 1)[:count])
    places = places[negated[places].argsort(kind="stable")]
    return places[negated[places] < 0]


def _with_rows(
    frame: Figure, regression: HasDesignMatrix, x: Floats, y: Floats, prominence: Floats
) -> Figure:
    """Adds the points, and the row numbers of the most prominent."""
    rows, axes = regression.rows + 1, (frame.x, frame.y)
    marks: list[Mark] = [*frame.marks, *scatter(x, y, axes, rows=rows)]
    if len(rows) > MOST_POINTS:
        # A lone cell of a density is faint, and lone rows are what these plots are for.
        lone = largest(prominence, _DRAWN_SINGLY)
        marks += scatter(x[lone], y[lone], axes, rows=rows[lone])
    named = largest(prominence, _LABELLED)
    marks.append(Labels(x[named], y[named], tuple(map(str, rows[named])), role="guide"))
    return replace(frame, marks=tuple(marks))


def _with_trend(figure: Figure, x: Floats, y: Floats) -> Figure:
    return replace(figure, marks=(*figure.marks, Line(*smooth_trend(x, y), role="fit")))
