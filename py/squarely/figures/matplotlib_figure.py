"""Figures drawn by matplotlib, for the library and the command line."""

import io
import math
import textwrap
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
from squarely.figures.keywords import check_sheet
from squarely.figures.matplotlib_marks import COLOURS, colour, dots, draw_mark, pen
from squarely.figures.overrides import kind_of
from squarely.notes import printable

Described = TypeVar("Described", bound=Figure | Figure3D)

_DAY = 86_400
# The fields of marks that are positions along each axis.
_POSITIONS = {
    "x": ("x", "x1", "x2", "left", "right"),
    "y": ("y", "y1", "y2", "low", "high", "fitted", "bottom", "top"),
    "z": ("z", "z1", "z2"),
}
# Letters in a line of a legend or of a category's name.
_LONGEST_LINE = 30
# Points with error bars are as small as in such a crowd, or they would hide short bars.
_BARRED_CROWD = 250
# Dollar signs in a user's names are not mathematics.
_PLAIN_TEXT: dict[Any, Any] = {"text.parse_math": False, "text.usetex": False}
_STYLE: dict[Any, Any] = {
    **_PLAIN_TEXT,
    "axes.formatter.use_mathtext": False,
    "font.size": 9,
    "figure.facecolor": COLOURS["paper"],
    "axes.facecolor": COLOURS["paper"],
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


def render(
    figures: Sequence[Figure | Figure3D],
    size: tuple[float, float] | None = None,
    dpi: float | None = None,
) -> matplotlib.figure.Figure:
    """The figures in a grid, on one white sheet that pyplot can show. `size` is in inches."""
    from matplotlib import pyplot

    check_sheet(size, dpi)
    across = 1 if len(figures) == 1 else 2 if len(figures) <= 4 else 3
    down = math.ceil(len(figures) / across)
    height = max(4.8, 0.2 * len(figures[0].y.levels))
    size = size or ((7.2, height) if len(figures) == 1 else (4.6 * across, 3.5 * down))
    with matplotlib.rc_context(_STYLE):
        sheet = pyplot.figure(figsize=size, dpi=dpi, layout="constrained")
        cells = sheet.add_gridspec(down, across)
        for place, described in enumerate(map(_in_days, figures)):
            if isinstance(described, Figure3D):
                axes = sheet.add_subplot(cells[place], projection="3d")
                _draw_solid(axes, described)
                axes.set_title(_wrapped(described.title, _letters(axes, "x", 10.5)))
                continue
            axes = sheet.add_subplot(cells[place])
            _draw_below(axes, described)
            _legend_above(axes, _draw_flat(axes, described), described)
    if "inline" in matplotlib.get_backend():
        # A notebook shows the figure that is returned, and would show an open one a second time.
        pyplot.close(sheet)
    return sheet


def picture(
    figures: Sequence[Figure | Figure3D],
    file_format: str,
    size: tuple[float, float] | None = None,
    dpi: float = 200,
) -> bytes:
    """The bytes of a PNG, SVG or PDF file, drawn without a screen."""
    matplotlib.use("agg")
    content = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|constrained_layout not applied")
        sheet = render(figures, size, dpi)
        sheet.savefig(content, format=file_format, dpi=dpi, facecolor=COLOURS["paper"])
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
                _draw_below(axes, described)
                _draw_over(axes, described)
            if described.titled or not any(map(axes.get_title, ("left", "center", "right"))):
                axes.set_title(_escaped(_wrapped(described.title, _letters(axes, "x", 12))))
    sheet: matplotlib.figure.Figure = targets[0][0].figure.figure
    return sheet


def _draw_below(axes: Axes, described: Figure) -> None:
    """The strip takes its room from the foot of the axes."""
    if not described.below:
        return
    if (cell := axes.get_subplotspec()) is None:
        raise InputError("Residuals go below a subplot, and these axes are none.", field="ax")
    parts = cell.subgridspec(2, 1, height_ratios=(3, 1), hspace=0.04)
    axes.set_subplotspec(parts[0])
    strip = axes.figure.add_subplot(parts[1], sharex=axes)
    _draw_flat(strip, _in_days(described.below))
    strip.yaxis.set_major_locator(ticker.MaxNLocator(4, steps=[1, 2, 5, 10]))
    axes.tick_params("x", which="both", labelbottom=False)
    axes.xaxis.label.set_visible(False)
    axes.figure.align_ylabels([axes, strip])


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
    # Four axes, as for R's plots, leave out the residuals against x that follow those.
    if len(targets) == sum(kind_of(each.key) != "residuals_against" for each in figures):
        figures = figures[: len(targets)]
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
    x, y = (
        along.domain if along.ranged else (*before, *along.domain)
        for along, before in zip((described.x, described.y), earlier, strict=True)
    )
    axes.set(xlim=(min(x), max(x)), ylim=(min(y), max(y)))
    if entries:
        # Inside, it is clear of any title, and needs no room that the caller's layout may lack.
        legend = axes.legend(
            list(entries.values()),
            list(entries),
            fontsize="small",
            ncols=1 + len(entries) // 7,
            title=_wrapped(described.legend),
            title_fontsize="small",
        )
        legend.set_zorder(len(described.marks) + 2)


def _draw_flat(axes: Axes, described: Figure) -> dict[str, Any]:
    """Returns the entries of its legend: first the data, with each group's marker on its line."""
    axes.set(
        xscale="log" if described.x.kind == "log" else "linear",
        yscale="log" if described.y.kind == "log" else "linear",
    )
    axes.set(xlim=described.x.domain, ylim=described.y.domain, autoscale_on=False)
    _set_axis(axes.xaxis, described.x, _letters(axes, "x"))
    _set_axis(axes.yaxis, described.y, _letters(axes, "y"))
    if sum(map(len, described.x.levels)) > 50:
        axes.tick_params("x", labelrotation=90)
    crowd = sum(len(mark.x) for mark in described.marks if isinstance(mark, figure.Points))
    if any(isinstance(mark, figure.Segments) and mark.capped for mark in described.marks):
        crowd = max(crowd, _BARRED_CROWD)
    entries: dict[str, Any] = {}
    groups: dict[int | None, tuple[str, Artist]] = {}
    lines: dict[int | None, Artist | None] = {}
    for layer, mark in enumerate(described.marks, 2):
        before = set(axes.get_children())
        sample = draw_mark(axes, mark, crowd)
        # matplotlib would put all lines above all points.
        for artist in set(axes.get_children()) - before:
            artist.set_zorder(layer)
        if isinstance(mark, figure.Line) and mark.role == "fit":
            lines[mark.group] = sample
        if not (sample and mark.label):
            continue
        if mark.role == "data" and isinstance(mark, figure.Points | figure.Density):
            groups[mark.group] = _wrapped(mark.label), sample
        else:
            entries.setdefault(_wrapped(mark.label), sample)
    named: dict[str, Any] = dict(groups.values())
    named |= {
        name: (lines[k], dot) for k, (name, dot) in groups.items() if k in lines.keys() - {None}
    }
    return named | entries


def _legend_above(axes: Axes, entries: dict[str, Any], described: Figure) -> None:
    longest = max((len(line) for entry in entries for line in entry.splitlines()), default=0)
    across = max(1, _letters(axes, "x", 6) // (10 + longest))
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
            handlelength=3 if described.legend else 2,
            title=_wrapped(described.legend, _letters(axes, "x")),
            alignment="left",
        )
        height = legend.get_window_extent().height * 72 / axes.figure.dpi
    axes.set_title(_wrapped(described.title, _letters(axes, "x", 10.5)), pad=6 + height)


def _set_axis(drawn: matplotlib.axis.Axis, axis: Axis, letters: int = _LONGEST_LINE) -> None:
    _set_label(drawn, _wrapped(axis.label, letters))
    if axis.kind == "category":
        # Tick labels may be made anew at any time, so their dollar signs are escaped instead.
        names = [_escaped(_wrapped(level)) for level in axis.levels]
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


def _letters(axes: Axes, side: str, font_size: float = 9) -> int:
    """About how many fit along one side of the axes."""
    inches = (axes.bbox.width if side == "x" else axes.bbox.height) / axes.figure.dpi
    return max(int(inches * 72 / (0.55 * font_size)), 15)


def _wrapped(text: str, letters: int = _LONGEST_LINE) -> str:
    return textwrap.fill(printable(text), letters, max_lines=8, placeholder="…")
