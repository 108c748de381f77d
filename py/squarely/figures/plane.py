"""A fit to two numeric predictors, as a surface in space with its residuals."""

import numpy as np

from squarely.figures.axes import axis
from squarely.figures.figure import Axis, Figure3D, Points3D, Segments3D, Surface
from squarely.figures.labels import key_of, label_of, name_of
from squarely.model.expression import Name
from squarely.stats.capabilities import HasJacobian
from squarely.stats.fit import Fit

_MESH_LINES, _CURVED_MESH_LINES = 11, 25
_MOST_SHOWN = 1500


def has_plane(fit: Fit) -> bool:
    return len(fit.predictors) == 2 and not (fit.design.categories or fit.design.time_units)


def plane_figure(fit: Fit, axes: tuple[Axis, Axis, Axis] | None = None) -> Figure3D:
    """A large table is shown by evenly spaced rows."""
    (first, second), response = fit.predictors, fit.formula.response
    chosen = slice(None, None, -(-fit.n // _MOST_SHOWN))
    rows = fit.rows[chosen]
    x, y = (fit.sample.numbers[name][chosen] for name in (first, second))
    observed, fitted = fit.observed[chosen], fit.fitted[chosen]
    axes = axes or (
        axis(label_of(fit, Name(first)), x, key=key_of("column", Name(first))),
        axis(label_of(fit, Name(second)), y, key=key_of("column", Name(second))),
        axis(label_of(fit, response), observed, key=key_of("response", response)),
    )
    lines, spans = _MESH_LINES, [axes[0].domain, axes[1].domain]
    if isinstance(fit, HasJacobian):
        # Just outside the data, an equation may be undefined or have a pole.
        lines, spans = _CURVED_MESH_LINES, [fit.ranges[first], fit.ranges[second]]
    across = np.tile(np.linspace(*spans[0], lines), lines)
    along = np.repeat(np.linspace(*spans[1], lines), lines)
    heights = fit.curve({first: across, second: along})
    label = "Data" if len(rows) == fit.n else f"{len(rows):,} of {fit.n:,} points"
    marks = (
        Surface(across, along, heights, lines, role="fit", label="Fit"),
        Segments3D(x, y, observed, x, y, fitted, role="residual", label="Residuals"),
        Points3D(x, y, observed, rows + 1, role="data", label=label),
    )
    description = (
        f"{fit.response} against {first} and {second} for {fit.n:,} points, "
        "with the fitted surface and a line from each point to it."
    )
    title = f"{name_of(response)} against {name_of(Name(first))} and {name_of(Name(second))}"
    return Figure3D(title, description, *axes, marks, key="plane")
