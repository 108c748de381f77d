"""A fit with its data: as a curve where one axis can hold it, else actual against predicted."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from squarely.arrays import Column, Floats, Indices
from squarely.figures.axes import axis
from squarely.figures.figure import Axis, Density, Figure, Line, Mark, Points, Role, Rule
from squarely.figures.palette import GROUP_SHADES
from squarely.figures.predictor import (
    Bands,
    Predictor,
    can_vary,
    layered,
    predictors_of,
    response_axis,
    trace,
)
from squarely.figures.probes import Probe, place_probes
from squarely.figures.scatter import MOST_POINTS, scatter
from squarely.model.columns import Columns
from squarely.model.new_rows import read_numbers, read_response
from squarely.stats.fit import Fit
from squarely.stats.prediction import predict
from squarely.stats.scales import original_name, undo

_MOST_COLOURS = len(GROUP_SHADES)


@dataclass(frozen=True, eq=False)
class Aside:
    """Rows that are shown though they were not fitted: their indices, and their data alone.

    Rows of a `foreign` file cannot be hovered or chosen, as their numbers mean other rows here.
    """

    role: Role
    label: str
    rows: Indices
    data: Mapping[str, Column]
    foreign: bool = False


@dataclass(frozen=True)
class Drawing:
    """With `original`, a transformed response such as log(y) is drawn on the scale of y."""

    bands: Bands = field(default_factory=Bands)
    original: bool = False
    asides: Sequence[Aside] = ()
    probes: Sequence[Probe] = ()


_PLAIN = Drawing()


def fit_figure(regression: Fit, drawing: Drawing = _PLAIN) -> Figure:
    draw = curve_figure if has_curve(regression) else predicted_figure
    return draw(regression, drawing)


def has_curve(regression: Fit) -> bool:
    """True of one predictor, and of one number beside one category, which then gives colours."""
    sizes = [len(category.levels) for category in regression.design.categories]
    coloured = len(regression.predictors) == 2 and len(sizes) == 1 and sizes[0] <= _MOST_COLOURS
    placed = can_vary(regression) and not regression.sample.has_gaps
    return (len(regression.predictors) == 1 or coloured) and placed


def curve_figure(regression: Fit, drawing: Drawing = _PLAIN) -> Figure:
    along, *colours = sorted(predictors_of(regression), key=lambda each: len(each.levels))
    label, heights = _responses(regression, drawing)
    others = [along.read(regression, aside.data) for aside in drawing.asides]
    bands, original = drawing.bands, drawing.original
    probes = place_probes(regression, along, drawing.probes, bands.level, original)
    probed = [probe.x for probe in probes]
    if colours:
        (by,), traces = colours, []
        for group in range(len(by.levels)):
            grid = along.grid(np.concatenate([along.values[by.values == group], *probed]))
            held = {by.name: by.column(np.array([group]))}
            traces.append(
                trace(regression, along, grid, held, bands, original=original).grouped(group)
            )
    else:
        grid = along.grid(np.concatenate([along.values, *others, *probed]))
        traces = [trace(regression, along, grid, {}, bands, original=original)]
    places = list(map(along.scattered, [along.values, *others], _rows(regression, drawing)))
    y_axis = response_axis(label, [*heights, *(probe.y for probe in probes)], traces)
    axes = along.axis(*others, *probed), y_axis
    points = _points(regression, drawing, places, heights, axes, colours[0] if colours else None)
    answers = (mark for probe in probes for mark in probe.marks(along, axes[0]))
    description = (
        f"{label} against {along.name} for {regression.n:,} rows, with the fit of "
        f"{regression.formula}. RMSE is {regression.rmse:.3g}."
    )
    return Figure("Data and fit", description, *axes, (*layered(traces, points), *answers))


def predicted_figure(regression: Fit, drawing: Drawing = _PLAIN) -> Figure:
    if not regression.predictors:
        return _level_figure(regression, drawing)
    label, heights = _responses(regression, drawing)
    places = [
        regression.fitted,
        *(predict(regression, aside.data).value for aside in drawing.asides),
    ]
    if drawing.original:
        places = [undo(regression.formula.response, values) for values in places]
    y_axis = axis(f"Actual {label}", *heights)
    # A wild prediction for another row is clipped instead of squashing the fitted ones.
    low, high = y_axis.domain
    room = high / 2 - low / 2
    near = (x.clip(low - room, high + room) for x in places[1:])
    axes = axis(f"Predicted {label}", places[0], *near), y_axis
    ends = np.array(axes[0].domain)
    marks = (
        *_points(regression, drawing, places, heights, axes, _colouring(regression)),
        Line(ends, ends, role="fit", label="Perfect prediction"),
    )
    description = (
        f"Actual against predicted {label} for {regression.n:,} rows. A perfect fit would put "
        f"every point on the line. RMSE is {regression.rmse:.3g}."
    )
    return Figure("Actual against predicted", description, *axes, marks)


def _colouring(regression: Fit) -> Predictor | None:
    """The first category with few enough levels to give each a colour. Dense colours would mix."""
    if regression.sample.has_gaps:
        return None
    if regression.n > MOST_POINTS:
        return None
    few = (each for each in predictors_of(regression) if 0 < len(each.levels) <= _MOST_COLOURS)
    return next(few, None)


def _level_figure(regression: Fit, drawing: Drawing) -> Figure:
    """With no predictor the fit is one level, and only the row number is left to plot against."""
    drawing = replace(drawing, original=False)
    label, heights = _responses(regression, drawing)
    places = [np.asarray(rows + 1, np.float64) for rows in _rows(regression, drawing)]
    axes = axis("Row", *places, kind="whole"), axis(label, *heights)
    mean = float(regression.coefficients[0])
    marks = (
        *_points(regression, drawing, places, heights, axes, None),
        Rule("y", mean, role="fit", label="Mean"),
    )
    description = f"{label} in {regression.n:,} rows, in file order, around its mean {mean:.4g}."
    return Figure("Data and their mean", description, *axes, marks)


def _rows(regression: Fit, drawing: Drawing) -> list[Indices]:
    return [regression.rows, *(aside.rows for aside in drawing.asides)]


def _responses(regression: Fit, drawing: Drawing) -> tuple[str, list[Floats]]:
    """The label of the response, and its values in the fitted rows and in each aside."""
    design, asides = regression.design, [Columns(aside.data) for aside in drawing.asides]
    if drawing.original and (name := original_name(design.formula.response)):
        others = (read_numbers(design, columns, (name,))[name] for columns in asides)
        return name, [regression.sample.numbers[name], *others]
    return regression.response, [regression.observed, *(read_response(design, c) for c in asides)]


def _points(
    regression: Fit,
    drawing: Drawing,
    places: list[Floats],
    heights: list[Floats],
    axes: tuple[Axis, Axis],
    by: Predictor | None,
) -> list[Mark]:
    groups, levels = (by.values.astype(np.intp), by.levels) if by else (None, ())
    rows = regression.rows + 1
    marks: list[Mark] = [
        *scatter(places[0], heights[0], axes, rows=rows, label="Data", groups=groups, levels=levels)
    ]
    for aside, x, y in zip(drawing.asides, places[1:], heights[1:], strict=True):
        drawn = scatter(x, y, axes, rows=aside.rows + 1, role=aside.role, label=aside.label)
        marks += map(_without_rows, drawn) if aside.foreign else drawn
    return marks


def _without_rows(mark: Points | Density) -> Points | Density:
    if isinstance(mark, Points):
        return replace(mark, rows=None)
    return replace(mark, cell_rows=np.zeros_like(mark.cell_rows), row_cells=mark.row_cells[:0])
