"""Figures drawn by matplotlib, for the library and the command line."""

import math
from collections.abc import Sequence
from typing import Any

import matplotlib
import matplotlib.axis
import matplotlib.dates
import matplotlib.figure
import numpy as np
from matplotlib import ticker
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from squarely.figures import figure
from squarely.figures.figure import Axis, Figure, Figure3D, Mark3D
from squarely.figures.matplotlib_marks import COLOURS, colour, dots, draw_mark, pen
from squarely.notes import printable

_DAY = 86_400
_LONGEST_LABEL = 60
_STYLE: dict[Any, Any] = {
    # Dollar signs in a user's names are not mathematics.
    "text.parse_math": False,
    "text.usetex": False,
    "axes.formatter.use_mathtext": False,
    "font.size": 9,
    "text.color": COLOURS["text"],
    "axes.labelcolor": COLOURS["text"],
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.titlesize": 10.5,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.edgecolor": "none",
    "grid.color": COLOURS["grid"][:7],
    "grid.alpha": 0.08,
    "xtick.color": COLOURS["muted"],
    "ytick.color": COLOURS["muted"],
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "xtick.minor.size": 0,
    "ytick.minor.size": 0,
}


def render(figures: Sequence[Figure | Figure3D]) -> matplotlib.figure.Figure:
    """The figures in a grid, on one sheet that pyplot can show."""
    from matplotlib import pyplot

    across = 1 if len(figures) == 1 else 2 if len(figures) <= 4 else 3
    down = math.ceil(len(figures) / across)
    height = max(4.8, 0.2 * len(figures[0].y.levels))
    size = (7.2, height) if len(figures) == 1 else (4.6 * across, 3.5 * down)
    with matplotlib.rc_context(_STYLE):
        sheet = pyplot.figure(figsize=size, layout="constrained")
        for place, described in enumerate(figures, 1):
            projection = "3d" if isinstance(described, Figure3D) else None
            axes = sheet.add_subplot(down, across, place, projection=projection)
            if isinstance(described, Figure3D):
                _draw_solid(axes, described)
            else:
                _draw_flat(axes, described)
    if "inline" in matplotlib.get_backend():
        # A notebook shows the figure that is returned, and would show an open one a second time.
        pyplot.close(sheet)
    return sheet


def _draw_flat(axes: Axes, described: Figure) -> None:
    axes.set(
        xscale="log" if described.x.kind == "log" else "linear",
        yscale="log" if described.y.kind == "log" else "linear",
    )
    axes.set(xlim=described.x.domain, ylim=described.y.domain, autoscale_on=False)
    _set_axis(axes.xaxis, described.x)
    _set_axis(axes.yaxis, described.y)
    if sum(map(len, described.x.levels)) > 50:
        axes.tick_params("x", labelrotation=90)
    crowd = sum(len(mark.x) for mark in described.marks if isinstance(mark, figure.Points))
    entries: dict[str, Artist] = {}
    for layer, mark in enumerate(described.marks, 2):
        before = set(axes.get_children())
        sample = draw_mark(axes, mark, crowd)
        # matplotlib would put all lines above all points.
        for artist in set(axes.get_children()) - before:
            artist.set_zorder(layer)
        if sample and mark.label:
            entries.setdefault(_short(mark.label), sample)
    letters = axes.bbox.width / matplotlib.rcParams["figure.dpi"] * 18
    across = max(1, int(letters / (10 + max(map(len, entries), default=0))))
    axes.set_title(_short(described.title), pad=8 + 13 * math.ceil(len(entries) / across))
    if entries:
        axes.legend(
            list(entries.values()),
            list(entries),
            loc="lower left",
            bbox_to_anchor=(0, 1),
            ncols=across,
            frameon=False,
            borderaxespad=0,
            fontsize=8.5,
            labelcolor=COLOURS["muted"],
        )


def _set_axis(drawn: matplotlib.axis.Axis, axis: Axis) -> None:
    drawn.set_label_text(_short(axis.label))
    if axis.kind == "category":
        # Tick labels may be made anew at any time, so their dollar signs are escaped instead.
        names = [_short(level).replace("$", r"\$") for level in axis.levels]
        drawn.set_ticks(range(len(names)), names, parse_math=True)
    elif axis.kind == "whole":
        drawn.set_major_locator(ticker.MaxNLocator(integer=True))
    elif axis.kind == "log":
        drawn.set_major_formatter("{x:g}")
        drawn.set_minor_formatter(ticker.LogFormatter())
    elif axis.kind in ("date", "time"):
        _set_calendar(drawn, axis)
    else:
        drawn.set_major_locator(ticker.MaxNLocator(6, steps=[1, 2, 5, 10]))


def _set_calendar(drawn: matplotlib.axis.Axis, axis: Axis) -> None:
    dates: Any = matplotlib.dates  # It has no annotations.
    epoch = float(dates.date2num(np.datetime64("1970-01-01")))
    low, high = (dates.num2date(epoch + seconds / _DAY) for seconds in axis.domain)
    locator = dates.AutoDateLocator(minticks=3, maxticks=8)
    days = np.asarray(locator.tick_values(low, high))
    labels = dates.ConciseDateFormatter(locator).format_ticks(list(days))
    seconds = (days - epoch) * _DAY
    if axis.kind == "time":
        clock = [divmod(round(second), 60) for second in seconds]
        labels = [f"{m // 60}:{m % 60:02}" + (f":{s:02}" if s else "") for m, s in clock]
    elif low.year == high.year:
        drawn.set_label_text(f"{_short(axis.label)} ({low.year})")
    inside = np.flatnonzero((seconds >= axis.domain[0]) & (seconds <= axis.domain[1]))
    drawn.set_ticks(seconds[inside], [labels[i] for i in inside])


def _draw_solid(axes: Any, described: Figure3D) -> None:
    axes.set(xlim=described.x.domain, ylim=described.y.domain, zlim=described.z.domain)
    axes.set_box_aspect((1, 1, 1), zoom=0.85)
    axes.set_title(_short(described.title))
    pairs = ((axes.xaxis, described.x), (axes.yaxis, described.y), (axes.zaxis, described.z))
    for drawn, axis in pairs:
        _set_axis(drawn, axis)
    for mark in described.marks:
        _draw_solid_mark(axes, mark)


def _draw_solid_mark(axes: Any, mark: Mark3D) -> None:
    match mark:
        case figure.Points3D():
            axes.scatter(mark.x, mark.y, mark.z, depthshade=False, **dots(mark, len(mark.x)))
        case figure.Surface():
            mesh = (values.reshape(-1, mark.columns) for values in (mark.x, mark.y, mark.z))
            axes.plot_surface(*mesh, color=colour(mark), alpha=0.25, shade=False)
        case figure.Segments3D():
            ends = ((mark.x1, mark.x2), (mark.y1, mark.y2), (mark.z1, mark.z2))
            broken = (np.column_stack([*pair, np.nan * pair[0]]).ravel() for pair in ends)
            axes.plot(*broken, color=colour(mark), linewidth=1)
        case figure.Arrow():
            length = np.subtract(mark.end, mark.start)
            axes.quiver(*mark.start, *length, arrow_length_ratio=0.08, **pen(mark))
            axes.text(*mark.end, mark.text, color=colour(mark))


def _short(text: str) -> str:
    text = printable(text)
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"
