"""A fit to two numeric predictors, as a surface in space with its residuals."""

from collections.abc import Mapping

import numpy as np

from squarely.arrays import Column
from squarely.figures.axes import axis
from squarely.figures.figure import Axis, Figure3D, Points3D, Segments3D, Surface
from squarely.stats.fit import Fit

_MESH_LINES = 11
_MOST_SHOWN = 1500


def plane_figure(
    regression: Fit,
    data: Mapping[str, Column],
    axes: tuple[Axis, Axis, Axis] | None = None,
) -> Figure3D:
    """`data` is the table that was fitted. A large one is shown by evenly spaced rows."""
    first, second = regression.predictors
    chosen = slice(None, None, -(-regression.n // _MOST_SHOWN))
    rows = regression.rows[chosen]
    x, y = (np.asarray(data[name][rows], dtype=np.float64) for name in (first, second))
    observed, fitted = regression.observed[chosen], regression.fitted[chosen]
    axes = axes or (axis(first, x), axis(second, y), axis(regression.response, observed))
    across = np.tile(np.linspace(*axes[0].domain, _MESH_LINES), _MESH_LINES)
    along = np.repeat(np.linspace(*axes[1].domain, _MESH_LINES), _MESH_LINES)
    heights = regression.curve({first: across, second: along})
    label = "Data" if len(rows) == regression.n else f"{len(rows):,} of {regression.n:,} points"
    marks = (
        Surface(across, along, heights, _MESH_LINES, role="fit", label="Fit"),
        Segments3D(x, y, observed, x, y, fitted, role="residual", label="Residuals"),
        Points3D(x, y, observed, rows + 1, role="data", label=label),
    )
    description = (
        f"{regression.response} against {first} and {second} for {regression.n:,} points, "
        "with the fitted surface and a line from each point to it."
    )
    return Figure3D("Fitted plane", description, *axes, marks)
