"""Error against the degree of a polynomial fitted to real data."""

import numpy as np

from squarely.figures.axes import axis
from squarely.figures.figure import Figure, Line, Mark, Points, Role, Rule
from squarely.stats.validation import DegreeSweep


def sweep_figure(sweep: DegreeSweep, degree: int) -> Figure:
    degrees = sweep.degrees.astype(np.float64)
    marks: list[Mark] = [Rule("x", degree, "Current degree", role="guide")]
    roles: tuple[Role, ...] = ("data", "fit", "test")
    labels = ("Fitted rows", "Leave one out", "Held out")
    series = [
        errors for errors in (sweep.training, sweep.leave_one_out, sweep.test) if errors is not None
    ]
    for errors, role, label in zip(series, roles, labels, strict=False):
        marks += [Line(degrees, errors, role=role, label=label), Points(degrees, errors, role=role)]
    # Degree 0 is often far worse than all the rest, and a high degree can be wild: neither may
    # flatten the differences that matter, so both run off the top.
    ceiling = 1.25 * max(errors[:2][-1] for errors in series)
    y_axis = axis("RMSE", *(np.fmin(errors, ceiling) for errors in series))
    description = (
        "Error on the fitted rows falls with every degree. Leave-one-out error is least at degree "
        f"{sweep.degrees[np.fmin(sweep.leave_one_out, np.inf).argmin()]}."
    )
    x_axis = axis("Degree", degrees, float(degree), kind="whole")
    return Figure("Error against degree", description, x_axis, y_axis, tuple(marks))
