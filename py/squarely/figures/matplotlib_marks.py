"""Each kind of mark, drawn by matplotlib as the page draws it."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D
from matplotlib.offsetbox import AnchoredText
from matplotlib.patches import Patch
from matplotlib.path import Path
from matplotlib.patheffects import withStroke

from squarely.figures import figure
from squarely.figures.figure import Mark, Series
from squarely.figures.palette import GROUP_DASHES, GROUP_MARKERS, GROUP_SHADES, SHADES

COLOURS = {name: light for name, (light, _) in SHADES.items()}
GROUPS = tuple(light for light, _ in GROUP_SHADES)
_PENS: dict[str, tuple[float, Any]] = {
    "fit": (1.8, "-"),
    "extended": (1.1, (0, (3, 3))),
    "guess": (1.9, "-"),
    "truth": (1.5, (0, (3.5, 2.5))),
    "guide": (0.9, (0, (3, 3))),
    "prediction": (1.1, (0, (1, 2.5))),
}


def colour(series: Series) -> str:
    return COLOURS[series.role] if series.group is None else GROUPS[series.group % len(GROUPS)]


def pen(series: Series) -> dict[str, Any]:
    width, dashes = _PENS.get(series.role, (1.5, "-"))
    if series.role == "fit" and series.group:
        dashes = (0, GROUP_DASHES[series.group % len(GROUP_DASHES)] or None)
    return {"color": colour(series), "linewidth": width, "linestyle": dashes}


def dots(series: Series, crowd: int) -> dict[str, Any]:
    """Smaller and fainter the more there are. Test rows are hollow, excluded ones crossed."""
    if series.role == "excluded":
        return {"color": colour(series), "marker": "x", "s": 28, "linewidths": 1.3}
    few = crowd <= 250
    area = (0.8 * np.clip(18 * max(crowd, 1) ** -0.19, 3, 10)) ** 2
    if series.role == "test":
        return {"color": "white", "edgecolors": colour(series), "marker": "s", "s": 0.7 * area}
    if series.role == "extended":
        return {"color": "white", "edgecolors": colour(series), "s": 0.7 * area}
    marker: Any = "o"
    if corners := GROUP_MARKERS[(series.group or 0) % len(GROUP_MARKERS)]:
        # matplotlib shrinks a path to fit a square.
        marker = Path([*corners, corners[0]], closed=True)
        area *= np.abs(corners).max() ** 2
    return {
        "color": colour(series),
        "marker": marker,
        "s": area,
        "alpha": (0.8 if few else 0.55) if series.role == "data" else 1,
        "edgecolors": "white",
        "linewidths": 0.6 if few else 0,
    }


def draw_mark(axes: Axes, mark: Mark, crowd: int) -> Artist | None:
    """Returns what stands for the mark in a legend."""
    ink = colour(mark)
    match mark:
        case figure.Points():
            return axes.scatter(mark.x, mark.y, **dots(mark, crowd))
        case figure.Handles():
            return axes.scatter(mark.x, mark.y, s=70, c="white", edgecolors=ink, linewidths=2)
        case figure.Line():
            edge = [withStroke(linewidth=4, foreground="white", alpha=0.7)] * (mark.role == "fit")
            return axes.plot(mark.x, mark.y, path_effects=edge, **pen(mark))[0]
        case figure.Band():
            alpha = 0.09 if mark.role == "prediction" else 0.2
            return axes.fill_between(mark.x, mark.low, mark.high, color=ink, alpha=alpha, lw=0)
        case figure.Bundle():
            curves = mark.y.reshape(-1, max(1, len(mark.x)))
            lines = [np.column_stack([mark.x, curve]) for curve in curves]
            alpha = float(np.clip(1.5 / max(1, len(lines)) ** 0.5, 0.05, 0.7))
            return axes.add_collection(LineCollection(lines, color=ink, alpha=alpha, lw=0.75))
        case figure.Segments(capped=True):
            return _error_bars(axes, mark)
        case figure.Segments():
            ends = np.stack([mark.x1, mark.y1, mark.x2, mark.y2], axis=1).reshape(-1, 2, 2)
            return axes.add_collection(LineCollection(list(ends), color=ink, lw=1.3))
        case figure.Bars():
            corners = [mark.left, mark.bottom, mark.right, mark.top]
            return _boxes(axes, corners, facecolor=(ink, 0.6), edgecolor="white", lw=0.5)
        case figure.Squares():
            return _squares(axes, mark)
        case figure.Density():
            return _density(axes, mark)
        case figure.Rule():
            return _rule(axes, mark)
        case figure.Caption():
            corner = f"{'lower' if mark.low else 'upper'} {'right' if mark.right else 'left'}"
            look = _lettering(COLOURS["text"]) | {"fontsize": 8.5, "linespacing": 1.4}
            axes.add_artist(AnchoredText("\n".join(mark.lines), corner, prop=look, frameon=False))
            return None
        case figure.Labels():
            for x, y, text in zip(mark.x, mark.y, mark.texts, strict=True):
                axes.annotate(text, (x, y), (4, 4), textcoords="offset points", **_lettering(ink))
            return None


def _lettering(ink: str) -> dict[str, Any]:
    return {"color": ink, "fontsize": 8, "parse_math": False, "usetex": False}


def _error_bars(axes: Axes, mark: figure.Segments) -> Artist:
    cap = "_" if (mark.x1 == mark.x2).all() else "|"
    pairs = ((mark.x1, mark.x2), (mark.y1, mark.y2))
    x, y = (np.column_stack([*pair, np.nan * pair[0]]).ravel() for pair in pairs)
    axes.plot(x, y, color=colour(mark), linewidth=0.9, marker=cap, markersize=4.5)
    return Line2D([], [], color=colour(mark), linestyle="none", marker="|", markersize=9)


def _boxes(axes: Axes, corners: list[Any], **style: Any) -> Artist:
    left, bottom, right, top = corners
    outlines = np.stack([left, bottom, right, bottom, right, top, left, top], axis=1)
    return axes.add_collection(PolyCollection(list(outlines.reshape(-1, 4, 2)), **style))


def _squares(axes: Axes, mark: figure.Squares) -> Artist:
    (left, right), (bottom, top) = axes.get_xlim(), axes.get_ylim()
    # A fixed shape of box keeps them square at any size of figure.
    shape = axes.get_box_aspect() or 0.62
    axes.set_box_aspect(shape)
    side = np.abs(mark.y - mark.fitted) / (top - bottom) * shape * (right - left)
    far = np.where(mark.x + side > right, mark.x - side, mark.x + side)
    ink = colour(mark)
    corners = [mark.x, mark.y, far, mark.fitted]
    return _boxes(axes, corners, facecolor=(ink, 0.14), edgecolor=(ink, 0.6), lw=0.75)


def _density(axes: Axes, mark: figure.Density) -> Artist:
    counts = mark.counts.reshape(-1, mark.columns)
    image = np.empty((*counts.shape, 4))
    image[..., :3] = to_rgb(colour(mark))
    image[..., 3] = (counts > 0) * (0.28 + 0.72 * np.sqrt(counts / counts.max(initial=2)))
    # The cells are even on the present scale, and stay on their data if limits or scales change.
    scale: Any = axes.transScale.frozen()
    corners = scale.transform(axes.viewLim.get_points())
    axes.imshow(
        image,
        origin="lower",
        extent=tuple(corners.T.ravel()),
        transform=scale.inverted() + axes.transData,
        aspect="auto",
        interpolation="nearest",
    )
    return Patch(color=colour(mark), alpha=0.6)


def _rule(axes: Axes, mark: figure.Rule) -> Artist:
    upright = mark.axis == "x"
    axes.annotate(
        mark.text,
        (mark.value, 1) if upright else (1, mark.value),
        (4, -11) if upright else (-4, 4),
        xycoords=("data", "axes fraction") if upright else ("axes fraction", "data"),
        textcoords="offset points",
        ha="left" if upright else "right",
        **_lettering(colour(mark)),
    )
    return (axes.axvline if upright else axes.axhline)(mark.value, **pen(mark))
