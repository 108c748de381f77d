"""The fit's equation and its parameters with their uncertainties, in a plot's emptiest corner."""

import re
import textwrap
from dataclasses import replace

import numpy as np

from squarely.figures.axes import fractions, widened
from squarely.figures.figure import Caption, Density, Figure, Line, Points, Segments
from squarely.figures.labels import FigureText, name_of, raised
from squarely.figures.straightening import symbolic
from squarely.model.equation import EquationFormula
from squarely.model.expression import Node, Unknown
from squarely.model.notation import without_units
from squarely.stats.capabilities import HasJacobian
from squarely.stats.constraints import fixed_values
from squarely.stats.fit import Fit
from squarely.stats.parameter import ARBITRARY, remarks_on, reported

_MOST_PARAMETERS = 10
_BRACKETS = re.compile(r"\[[^\]]{1,24}\]|\([^()]{1,24}\)")
# Letters in a line, and the letters and lines that a download of 16 by 10 cm has room for.
_WIDTH, _ACROSS, _DOWN = 40, 70, 15


def captioned(fit: Fit, figure: Figure, quantities: tuple[str, ...]) -> Figure:
    if len(fit.names) > _MOST_PARAMETERS:
        problem = f"The plot has room for an equation of {_MOST_PARAMETERS} parameters at most."
        return replace(figure, problems=(*figure.problems, problem))
    whole = [*_lines(fit), *quantities]
    lines = [part for line in whole for part in _wrapped(line)]
    down = _DOWN * (0.75 if figure.below else 1)
    width, height = max(map(len, lines)) / _ACROSS, min((len(lines) + 0.5) / down, 0.55)
    corners = [(right, low) for low in (False, True) for right in (False, True)]
    depths = {corner: _depth(figure, *corner, width) for corner in corners}
    right, low = max(corners, key=lambda corner: min(depths[corner], 1.5 * height))
    # The axis grows until the corner is clear. A density's cells are tied to the axis that it has.
    y, needed = figure.y, (height - depths[right, low]) / (1 - height)
    if needed > 0 and not y.ranged and not any(isinstance(m, Density) for m in figure.marks):
        y = widened(y, needed * low, needed * (not low))
    marks = (*figure.marks, Caption(tuple(lines), right, low, role="fit"))
    return replace(figure, y=y, marks=marks, description=f"{figure.description} {'; '.join(whole)}")


def _wrapped(line: str) -> list[str]:
    """What is in short brackets, as (T + 273.15) or [g = b], stays on one line."""
    tied = _BRACKETS.sub(lambda found: found[0].replace(" ", "\xa0"), line)
    parts = textwrap.wrap(tied, _WIDTH, break_on_hyphens=False)
    return [part.replace("\xa0", " ") for part in parts]


def _lines(fit: Fit) -> list[str]:
    parameters, notation = reported(fit), FigureText()
    names = [each.name for each in parameters]
    tree: Node
    if isinstance(fit.formula, EquationFormula):
        tree = fit.formula.right
    else:
        if not set(names) <= {"intercept", "slope"}:
            first = int(not fit.formula.intercept)
            names = [f"b{notation.lowered(k)}" for k in range(first, first + len(names))]
        tree = symbolic(fit, [Unknown(name) for name in names])
    right = raised(notation.write(without_units(tree)))
    lines = [f"{name_of(fit.formula.response)} = {right}"]
    lines += map(statement, names, (each.typeset for each in parameters), remarks_on(fit))
    if isinstance(fit, HasJacobian):
        for name, value in fixed_values(fit).items():
            lines.append(statement(name, f"{value:.12g}".replace("-", "−"), "fixed"))
    if fit.cautions and not any(remarks_on(fit)):
        lines.append("This fit is in doubt.")
    return lines


def statement(name: str, value: str, remark: str) -> str:
    if remark in ARBITRARY:
        return f"{name}: {remark}"
    return f"{name} = {raised(value)}" + f" ({remark})" * bool(remark)


def _depth(figure: Figure, right: bool, low: bool, width: float) -> float:
    """How far from the top or bottom a corner of that width is empty, as a share of the height."""
    depth = 1.0
    for mark in figure.marks:
        if isinstance(mark, Density):
            up, across = np.divmod(np.flatnonzero(mark.counts), mark.columns)
            x, y = across / mark.columns, up / (len(mark.counts) / mark.columns)
        elif isinstance(mark, Points | Line):
            x, y = fractions(figure.x, mark.x), fractions(figure.y, mark.y)
        elif isinstance(mark, Segments):
            x = fractions(figure.x, np.append(mark.x1, mark.x2))
            y = fractions(figure.y, np.append(mark.y1, mark.y2))
        else:
            continue
        seen = (abs(x - 0.5) <= 0.5) & (abs(y - 0.5) <= 0.5) & ((1 - x if right else x) < width)
        depth = float((y if low else 1 - y).min(where=seen, initial=depth))
    return depth
