"""The pictures that go with the derivation and with the three methods."""

from dataclasses import replace

import numpy as np

from squarely.explain.walkthrough.compute.inner_products import transposed_design
from squarely.explain.walkthrough.compute.new_point import Setting, as_data
from squarely.explain.walkthrough.compute.three_methods import (
    INVERSE,
    PSEUDOINVERSE,
    MethodComparison,
)
from squarely.figures.catalogue import main_figure
from squarely.figures.curve import Bands
from squarely.figures.figure import Figure, Line, Mark, Points, Role, Segments
from squarely.figures.fitted import has_curve
from squarely.figures.options import PlotOptions
from squarely.figures.predictor import Predictor, predictors_of
from squarely.model.columns import Columns
from squarely.model.new_rows import read_new_rows
from squarely.stats.fit import Fit
from squarely.stats.prediction import predict

# Beyond this many, the lines would hide the points.
_MOST_RESIDUALS = 200
_METHOD_ROLES: dict[str, Role] = {INVERSE: "guess", PSEUDOINVERSE: "truth"}


def plain_figure(fit: Fit) -> Figure:
    figure = main_figure(fit, PlotOptions(Bands(confidence=False, prediction=False)))
    assert isinstance(figure, Figure)
    return figure


def with_residuals(fit: Fit, plain: Figure) -> Figure:
    marks: list[Mark] = []
    if fit.n <= _MOST_RESIDUALS:
        for mark in plain.marks:
            if isinstance(mark, Points) and mark.rows is not None:
                fitted = fit.fitted[(mark.rows[:, None] - 1 == fit.rows).argmax(axis=1)]
                marks.append(
                    Segments(mark.x, mark.y, mark.x, fitted, role="residual", label="Residuals")
                )
    return replace(plain, marks=(*marks, *plain.marks))


def derivation_figure(fit: Fit, plain: Figure, point: tuple[Setting, ...]) -> Figure:
    """The `plain` figure with the residuals and the prediction at a new point."""
    figure = with_residuals(fit, plain)
    y = predict(fit, as_data(point)).value
    if along := _numeric_axis(fit):
        x = along.places(as_data(point)[along.name])
    elif fit.predictors and not has_curve(fit):
        x = y
    else:
        return figure
    return replace(figure, marks=(*figure.marks, Points(x, y, role="test", label="Prediction")))


@np.errstate(all="ignore")
def methods_figure(comparison: MethodComparison, plain: Figure) -> Figure:
    """The `plain` figure with each formula's curve, where there is one predictor to draw along."""
    fit, along = comparison.fit, _numeric_axis(comparison.fit)
    if along is None or len(fit.predictors) > 1:
        return plain
    grid = along.grid(along.values)
    frame = read_new_rows(fit.design, Columns({along.name: grid})).frame
    design = transposed_design(frame, fit.design.monomials)
    low, high = plain.y.domain
    curves = []
    for name, role in _METHOD_ROLES.items():
        if result := comparison.results[name]:
            y = result.coefficients @ design
            label = name if ((low < y) & (y < high)).any() else f"{name} (off the plot)"
            curves.append(Line(along.places(grid), y, role=role, label=label))
    ours = (replace(m, label="Squarely") if m.role == "fit" else m for m in plain.marks)
    description = f"{plain.description} The textbook formulas' curves are drawn over it."
    return replace(plain, marks=(*ours, *curves), description=description)


def _numeric_axis(fit: Fit) -> Predictor | None:
    numeric = (each for each in predictors_of(fit) if not each.levels)
    return next(numeric, None) if has_curve(fit) else None
