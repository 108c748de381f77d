"""What each predictor of a fit contributes: its partial effect, and its coefficients."""

import math

import numpy as np

from squarely.arithmetic.products import norm
from squarely.errors import InputError
from squarely.figures.axes import axis, category_axis
from squarely.figures.figure import Figure, Points, Rule, Segments
from squarely.figures.predictor import Bands, can_vary, layered, predictors_of, response_axis, trace
from squarely.figures.scatter import scatter
from squarely.model.design import Monomial
from squarely.stats.capabilities import HasDesignMatrix
from squarely.stats.moments import centred


def effect_figure(regression: HasDesignMatrix, column: str, level: float = 0.95) -> Figure:
    """The fit along one predictor, with the others at their means or commonest levels.

    Each point is that curve plus the row's residual, so a pattern in the points is one that the
    model misses.
    """
    if not can_vary(regression):
        raise InputError("A column that is both a number and a category has no partial effect.")
    predictors = {each.name: each for each in predictors_of(regression)}
    along = predictors.pop(column)
    held = {name: each.column(each.typical) for name, each in predictors.items()}
    grid = along.grid(along.values)
    effect = trace(regression, along, grid, held, Bands(prediction=False, level=level))
    partial = np.interp(along.values, grid, effect.values) + regression.residuals
    axes = along.axis(), response_axis(regression.response, [partial], [effect])
    x = along.scattered(along.values, regression.rows)
    points = scatter(x, partial, axes, rows=regression.rows + 1, label="Partial residuals")
    low, high = np.fmin.reduce(effect.values), np.fmax.reduce(effect.values)
    description = (
        f"With the other predictors held at typical values, the fitted {regression.response} "
        f"lies between {low:.4g} and {high:.4g} over the range of {column}."
    )
    return Figure(f"Effect of {column}", description, *axes, layered([effect], list(points)))


def coefficient_figure(regression: HasDesignMatrix, level: float = 0.95) -> Figure:
    """Estimates with their intervals, each for a step that makes it comparable with the others."""
    first = int(regression.formula.intercept and len(regression.names) > 1)
    steps = np.array([_step(regression, each) for each in regression.design.monomials[first:]])
    with np.errstate(all="ignore"):
        estimates = regression.coefficients[first:] * steps
        low, high = regression.confidence_intervals(level)[first:].T * steps
    # The first term goes at the top.
    names, places = regression.names[first:][::-1], np.arange(len(steps) - 1.0, -1, -1)
    marks = (
        Rule("x", 0.0, role="guide"),
        Segments(low, places, high, places, role="fit", label=f"{100 * level:g}% confidence"),
        Points(estimates, places, role="fit", label="Estimate"),
    )
    label = f"Change in {regression.response} for one SD of a term, or for a level"
    description = (
        f"{len(steps)} coefficients with their intervals, of which "
        f"{np.count_nonzero((low > 0) | (high < 0))} do not reach zero."
    )
    x_axis = axis(label, estimates, low, high, 0.0)
    return Figure("Coefficients", description, x_axis, category_axis("", names), marks)


def _step(regression: HasDesignMatrix, monomial: Monomial) -> float:
    """The standard deviation of a column's numeric part, or 1 if it has none."""
    if not monomial.powers:
        return 1.0
    with np.errstate(all="ignore"):
        values = centred(regression.sample.frame.column(Monomial(monomial.powers)))
        return norm(values) / math.sqrt(max(regression.n - 1, 1))
