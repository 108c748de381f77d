"""An equation's sum of squares along one parameter, with a path down it."""

import numpy as np

from squarely.figures.axes import axis
from squarely.figures.figure import Axis, Figure, Handles, Labels, Line, Mark, Points
from squarely.stats.descents import Trace

_TITLE = "Sum of squares"
# Steps are numbered while they lie this share of the plot from the one before.
_APART = 0.04


def descent_figure(
    name: str, profile: Trace, least: Trace, start: float | None, path: Trace | None, verdict: str
) -> Figure:
    """The axes never follow the start, as it is dragged. Its handle waits at their edge."""
    axes = axis(name, profile.values, key=f"parameter:{name}"), axis(_TITLE, 0.0, _ceiling(profile))
    grip = path or Trace(least.values if start is None else np.array([start]), least.sums)
    marks = (
        *_marks(profile, least, path, "Your descent"),
        Handles(grip.values[:1], grip.sums[:1], (f"Start of {name}",), role="guess"),
    )
    return Figure(_TITLE, f"{_about(name, least)} {verdict}", *axes, marks, key="descent")


def steps_figure(name: str, profile: Trace, least: Trace, path: Trace | None) -> Figure:
    top = 2 * path.sums[0] - least.sums[0] if path else _ceiling(profile)
    sums = axis(_TITLE, np.minimum(profile.sums, top), (path or least).sums)
    axes = axis(name, profile.values, key=f"parameter:{name}"), sums
    marks, description = _marks(profile, least, path, "Steps"), _about(name, least)
    if path:
        marks.append(_numbers(path, axes))
        description += f" The steps go down from {path.sums[0]:.4g}."
    return Figure(_TITLE, description, *axes, tuple(marks), key="steps")


def _ceiling(profile: Trace) -> float:
    """Near a pole the sum is boundless, and would flatten all the rest."""
    finite = np.sort(profile.sums[np.isfinite(profile.sums)])
    return float(min(finite[-1], 4 * finite[len(finite) * 3 // 4])) if len(finite) else 0.0


def _marks(profile: Trace, least: Trace, path: Trace | None, label: str) -> list[Mark]:
    marks: list[Mark] = [
        Line(profile.values, profile.sums, role="residual", label="With the rest refitted")
    ]
    if path:
        marks += [
            Line(path.values, path.sums, role="guess", label=label),
            Points(path.values, path.sums, role="guess"),
        ]
    return [*marks, Points(least.values, least.sums, role="fit", label="Fit")]


def _numbers(path: Trace, axes: tuple[Axis, Axis]) -> Labels:
    across, down = (
        np.abs(np.diff(values)) / (each.domain[1] - each.domain[0])
        for values, each in zip((path.values, path.sums), axes, strict=True)
    )
    steps = [0, *(np.flatnonzero(np.hypot(across, down) > _APART) + 1).tolist()[:8]]
    texts = tuple(str(step or "Start") for step in steps)
    return Labels(path.values[steps], path.sums[steps], texts, role="guess")


def _about(name: str, least: Trace) -> str:
    return (
        f"The sum of squares along {name}, with any other parameters refitted. "
        f"The fit has {least.sums[0]:.4g}, at {least.values[0]:.4g}."
    )
