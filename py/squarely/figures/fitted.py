"""A fit with its data: as a curve where one axis can hold it, else actual against predicted."""

from dataclasses import replace

import numpy as np

from squarely.arrays import Floats, Indices
from squarely.figures.axes import axis
from squarely.figures.curve import fitted_curve, layered, response_axis
from squarely.figures.figure import Axis, Density, Figure, Line, Mark, Points, Rule
from squarely.figures.markers import markers
from squarely.figures.options import PlotOptions
from squarely.figures.palette import GROUP_SHADES
from squarely.figures.predictor import Predictor, can_vary, column_label, predictors_of
from squarely.figures.scatter import MOST_POINTS, scatter
from squarely.model.columns import Columns
from squarely.model.expression import Name
from squarely.model.new_rows import read_numbers, read_response
from squarely.stats.fit import Fit
from squarely.stats.prediction import predict
from squarely.stats.scales import original_name, undo

_MOST_COLOURS = len(GROUP_SHADES)


def has_curve(fit: Fit) -> bool:
    """True of one predictor, and of one number beside one category, which then gives colours."""
    sizes = [len(category.levels) for category in fit.design.categories]
    coloured = len(fit.predictors) == 2 and len(sizes) == 1 and sizes[0] <= _MOST_COLOURS
    placed = can_vary(fit) and not fit.sample.has_gaps
    return (len(fit.predictors) == 1 or coloured) and placed


def curve_figure(fit: Fit, options: PlotOptions) -> Figure:
    along, *colours = sorted(predictors_of(fit), key=lambda each: len(each.levels))
    label, heights = _responses(fit, options)
    others = [along.read(fit, other.data) for other in options.unfitted]
    bands, original = options.bands, options.original
    marked = markers(fit, along, options)
    marked_x = [marker.x for marker in marked]
    if colours:
        (by,), curves = colours, []
        for group in range(len(by.levels)):
            grid = along.grid(np.concatenate([along.values[by.values == group], *marked_x]))
            held = {by.name: by.column(np.array([group]))}
            curves.append(
                fitted_curve(fit, along, grid, held, bands, original=original).grouped(group)
            )
    else:
        grid = along.grid(np.concatenate([along.values, *others, *marked_x]))
        curves = [fitted_curve(fit, along, grid, {}, bands, original=original)]
    places = list(map(along.scattered, [along.values, *others], _rows(fit, options)))
    y_axis = response_axis(label, [*heights, *(marker.y for marker in marked)], curves)
    axes = along.axis(*others, *marked_x), y_axis
    points = _points(fit, options, places, heights, axes, colours[0] if colours else None)
    answers = (mark for marker in marked for mark in marker.marks(along, axes[0]))
    description = (
        f"{label} against {along.name} for {fit.n:,} rows, with the fit of "
        f"{fit.formula}. RMSE is {fit.rmse:.3g}."
    )
    return Figure("", description, *axes, (*layered(curves, points), *answers))


def predicted_figure(fit: Fit, options: PlotOptions) -> Figure:
    if not fit.predictors:
        return _level_figure(fit, options)
    label, heights = _responses(fit, options)
    places = [
        fit.fitted,
        *(predict(fit, other.data).value for other in options.unfitted),
    ]
    if options.original:
        places = [undo(fit.formula.response, values) for values in places]
    y_axis = axis(f"Actual {label}", *heights, key=f"response:{label}")
    # A wild prediction for another row is clipped instead of squashing the fitted ones.
    low, high = y_axis.domain
    room = high / 2 - low / 2
    near = (x.clip(low - room, high + room) for x in places[1:])
    axes = axis(f"Predicted {label}", places[0], *near, key=f"fitted:{label}"), y_axis
    ends = np.array(axes[0].domain)
    marks = (
        *_points(fit, options, places, heights, axes, _colouring(fit)),
        Line(ends, ends, role="fit", label="Perfect prediction"),
    )
    description = (
        f"Actual against predicted {label} for {fit.n:,} rows. A perfect fit would put "
        f"every point on the line. RMSE is {fit.rmse:.3g}."
    )
    return Figure("", description, *axes, marks)


def _colouring(fit: Fit) -> Predictor | None:
    """The first category with few enough levels to give each a colour. Dense colours would mix."""
    if fit.sample.has_gaps or fit.n > MOST_POINTS:
        return None
    few = (each for each in predictors_of(fit) if 0 < len(each.levels) <= _MOST_COLOURS)
    return next(few, None)


def _level_figure(fit: Fit, options: PlotOptions) -> Figure:
    """With no predictor the fit is one level, and only the row number is left to plot against."""
    options = replace(options, original=False)
    label, heights = _responses(fit, options)
    places = [np.asarray(rows + 1, np.float64) for rows in _rows(fit, options)]
    axes = (
        axis("Row", *places, kind="whole", key="row"),
        axis(label, *heights, key=f"response:{label}"),
    )
    mean = float(fit.values(fit.sample.frame.take(slice(1)))[0])
    marks = (
        *_points(fit, options, places, heights, axes, None),
        Rule("y", mean, role="fit", label="Mean"),
    )
    description = f"{label} in {fit.n:,} rows, in file order, around its mean {mean:.4g}."
    return Figure("Data and their mean", description, *axes, marks)


def _rows(fit: Fit, options: PlotOptions) -> list[Indices]:
    return [fit.rows, *(other.rows for other in options.unfitted)]


def _responses(fit: Fit, options: PlotOptions) -> tuple[str, list[Floats]]:
    """The label of the response, and its values in the fitted rows and in each set of others."""
    design, tables = fit.design, [Columns(other.data) for other in options.unfitted]
    if options.original and (name := original_name(design.formula.response)):
        others = (read_numbers(design, columns, (name,))[name] for columns in tables)
        return column_label(fit, name), [fit.sample.numbers[name], *others]
    response = design.formula.response
    label = column_label(fit, response.name) if isinstance(response, Name) else fit.response
    return label, [fit.observed, *(read_response(design, c) for c in tables)]


def _points(
    fit: Fit,
    options: PlotOptions,
    places: list[Floats],
    heights: list[Floats],
    axes: tuple[Axis, Axis],
    by: Predictor | None,
) -> list[Mark]:
    groups, levels = (by.values.astype(np.intp), by.levels) if by else (None, ())
    rows = fit.rows + 1
    marks: list[Mark] = [
        *scatter(places[0], heights[0], axes, rows=rows, label="Data", groups=groups, levels=levels)
    ]
    for other, x, y in zip(options.unfitted, places[1:], heights[1:], strict=True):
        drawn = scatter(x, y, axes, rows=other.rows + 1, role=other.role, label=other.label)
        marks += map(_without_rows, drawn) if other.foreign else drawn
    return marks


def _without_rows(mark: Points | Density) -> Points | Density:
    if isinstance(mark, Points):
        return replace(mark, rows=None)
    return replace(mark, cell_rows=np.zeros_like(mark.cell_rows), row_cells=mark.row_cells[:0])
