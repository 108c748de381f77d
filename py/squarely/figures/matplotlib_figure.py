"""Figures drawn by matplotlib, for the library and the command line."""

import io
import math
import warnings
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

import matplotlib
import matplotlib.axis
import matplotlib.dates
import matplotlib.figure
import numpy as np
from matplotlib import ticker
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from squarely.errors import InputError
from squarely.figures import figure
from squarely.figures.figure import Axis, Figure, Figure3D, Mark3D
from squarely.figures.matplotlib_marks import COLOURS, colour, dots, draw_mark, pen
from squarely.notes import printable

Described = TypeVar("Described", bound=Figure | Figure3D)

_DAY = 86_400
# The fields of marks that are positions along each axis.
_POSITIONS = {
    "x": ("x", "x1", "x2", "left", "right"),
    "y": ("y", "y1", "y2", "low", "high", "fitted", "bottom", "top"),
    "z": ("z", "z1", "z2"),
}
_LONGEST_LABEL = 60
# Dollar signs in a user's names are not mathematics.
_PLAIN_TEXT: dict[Any, Any] = {"text.parse_math": False, "text.usetex": False}
_STYLE: dict[Any, Any] = {
    **_PLAIN_TEXT,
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
        for place, described in enumerate(map(_in_days, figures), 1):
            projection = "3d" if isinstance(described, Figure3D) else None
            axes = sheet.add_subplot(down, across, place, projection=projection)
            if isinstance(described, Figure3D):
                _draw_solid(axes, described)
                axes.set_title(_short(described.title))
            else:
                _legend_above(axes, _draw_flat(axes, described), described.title)
    if "inline" in matplotlib.get_backend():
        # A notebook shows the figure that is returned, and would show an open one a second time.
        pyplot.close(sheet)
    return sheet


def picture(figures: Sequence[Figure | Figure3D], file_format: str) -> bytes:
    """The bytes of a PNG, SVG or PDF file, drawn without a screen."""
    matplotlib.use("agg")
    content = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        render(figures).savefig(content, format=file_format, dpi=200)
    return content.getvalue()


def render_into(
    figures: Sequence[Figure | Figure3D], given: Axes | Sequence[Axes]
) -> matplotlib.figure.Figure:
    """Each figure in one of the caller's axes, which keep their style, title and contents."""
    targets = _paired([_in_days(each) for each in figures], given)
    with matplotlib.rc_context(_PLAIN_TEXT):
        for axes, described in targets:
            if isinstance(described, Figure3D):
                _draw_solid(axes, described)
            else:
                _draw_over(axes, described)
            if not any(map(axes.get_title, ("left", "center", "right"))):
                axes.set_title(_escaped(_short(described.title)))
    sheet: matplotlib.figure.Figure = targets[0][0].figure.figure
    return sheet


def _in_days(described: Described) -> Described:
    """Dates as matplotlib counts them, so that they line up with any that the caller draws."""
    dates: Any = matplotlib.dates  # It has no annotations.
    epoch = float(dates.date2num(np.datetime64("1970-01-01")))

    def moved(mark: Any, side: str) -> Any:
        names = ("value",) if getattr(mark, "axis", None) == side else _POSITIONS[side]
        seconds = {name: getattr(mark, name) for name in names if hasattr(mark, name)}
        return replace(mark, **{name: epoch + at / _DAY for name, at in seconds.items()})

    for side in _POSITIONS:
        if (axis := getattr(described, side, None)) and axis.kind == "date":
            changes: dict[str, Any] = {
                side: replace(axis, domain=tuple(epoch + end / _DAY for end in axis.domain)),
                "marks": tuple(moved(mark, side) for mark in described.marks),
            }
            described = replace(described, **changes)
    return described


def _paired(
    figures: Sequence[Figure | Figure3D], given: Axes | Sequence[Axes]
) -> list[tuple[Any, Figure | Figure3D]]:
    targets = np.array(given, dtype=object).ravel()
    if not all(isinstance(axes, Axes) for axes in targets):
        raise InputError("ax must be matplotlib axes, or a list or array of them.", field="ax")
    if len(targets) != len(figures):
        plots = f"{len(figures)} plot{'s' * (len(figures) > 1)}"
        message = f"There are {plots} and {len(targets)} axes. Give ax one for each plot."
        raise InputError(message, field="ax")
    pairs = list(zip(targets, figures, strict=True))
    for axes, described in pairs:
        projection = "3d" if isinstance(described, Figure3D) else "rectilinear"
        if axes.name != projection:
            message = f"The plot {described.key!r} needs axes with projection={projection!r}."
            raise InputError(message, field="ax")
    return pairs


def _draw_over(axes: Axes, described: Figure) -> None:
    # Limits are shared among some axes, and what any of them shows must stay in view.
    earlier = [
        limits() if any(other.has_data() for other in shared.get_siblings(axes)) else ()
        for limits, shared in (
            (axes.get_xlim, axes.get_shared_x_axes()),
            (axes.get_ylim, axes.get_shared_y_axes()),
        )
    ]
    handles, labels = axes.get_legend_handles_labels()
    entries = dict(zip(labels, handles, strict=True)) | _draw_flat(axes, described)
    x, y = (*earlier[0], *described.x.domain), (*earlier[1], *described.y.domain)
    axes.set(xlim=(min(x), max(x)), ylim=(min(y), max(y)))
    if entries:
        # Inside, it is clear of any title, and needs no room that the caller's layout may lack.
        legend = axes.legend(
            list(entries.values()), list(entries), fontsize="small", ncols=1 + len(entries) // 7
        )
        legend.set_zorder(len(described.marks) + 2)


def _draw_flat(axes: Axes, described: Figure) -> dict[str, Artist]:
    """Returns the entries of its legend."""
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
    return entries


def _legend_above(axes: Axes, entries: dict[str, Artist], title: str) -> None:
    letters = axes.bbox.width / matplotlib.rcParams["figure.dpi"] * 18
    across = max(1, int(letters / (10 + max(map(len, entries), default=0))))
    height = 0.0
    if entries:
        legend = axes.legend(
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
        height = legend.get_window_extent().height * 72 / matplotlib.rcParams["figure.dpi"]
    axes.set_title(_short(title), pad=6 + height)


def _set_axis(drawn: matplotlib.axis.Axis, axis: Axis) -> None:
    _set_label(drawn, _short(axis.label))
    if axis.kind == "category":
        # Tick labels may be made anew at any time, so their dollar signs are escaped instead.
        names = [_escaped(_short(level)) for level in axis.levels]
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


def _set_label(drawn: matplotlib.axis.Axis, label: str) -> None:
    # A caller's axes read mathematics, and must still do so for a label that the caller sets.
    drawn.set_label_text(_escaped(label) if drawn.label.get_parse_math() else label)


def _set_calendar(drawn: matplotlib.axis.Axis, axis: Axis) -> None:
    dates: Any = matplotlib.dates
    locator = dates.AutoDateLocator(minticks=3, maxticks=8)
    if axis.kind == "date":
        drawn.set_major_locator(locator)
        drawn.set_major_formatter(dates.ConciseDateFormatter(locator))
        return
    low, high = (dates.num2date(seconds / _DAY) for seconds in axis.domain)
    seconds = np.asarray(locator.tick_values(low, high)) * _DAY
    clock = [divmod(round(second), 60) for second in seconds]
    labels = [f"{m // 60}:{m % 60:02}" + (f":{s:02}" if s else "") for m, s in clock]
    inside = np.flatnonzero((seconds >= axis.domain[0]) & (seconds <= axis.domain[1]))
    drawn.set_ticks(seconds[inside], [labels[i] for i in inside])


def _draw_solid(axes: Any, described: Figure3D) -> None:
    axes.set(xlim=described.x.domain, ylim=described.y.domain, zlim=described.z.domain)
    axes.set_box_aspect((1, 1, 1), zoom=0.85)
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


def _escaped(text: str) -> str:
    return text.replace("$", r"\$")


def _short(text: str) -> str:
    text = printable(text)
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"
