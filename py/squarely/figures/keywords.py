"""The keywords of `fit.plot` and the flags of `--plot`, as the settings that a scene holds."""

from collections.abc import Sequence
from numbers import Real
from typing import Any, TypedDict

import numpy as np

from squarely.errors import InputError
from squarely.figures.axes import positions
from squarely.figures.caption import statement
from squarely.figures.curve import Bands
from squarely.figures.options import PlotOptions
from squarely.figures.settings import AxisSetting, Extension, FigureSettings, TitleSetting
from squarely.stats.fit import Fit

_MOST_INCHES, _MOST_PIXELS = 60, 100_000_000


class PlotKeywords(TypedDict, total=False):
    title: str | None
    xlabel: str | None
    ylabel: str | None
    xlim: tuple[Any, Any] | None
    ylim: tuple[Any, Any] | None
    xlog: bool | None
    ylog: bool | None
    bands: bool | None
    transformed: bool
    extend: Extension
    equation: bool
    residuals: bool
    quantities: Sequence[str] | None


def plot_options(fit: Fit, level: float, keywords: PlotKeywords) -> PlotOptions:
    given: dict[str, Any] = {name: value for name, value in keywords.items() if value is not None}
    if unknown := [name for name in keywords if name not in PlotKeywords.__annotations__]:
        known = ", ".join(PlotKeywords.__annotations__)
        raise InputError(f"A plot has no setting {unknown[0]!r}, only {known}.", field=unknown[0])
    axes = tuple(
        AxisSetting(
            "",
            side,
            given.pop(f"{side}label", None),
            *_ends(given.pop(f"{side}lim", (None, None)), f"{side}lim"),
            given.pop(f"{side}log", None),
        )
        for side in "xy"
    )
    titles = (TitleSetting("", (), given.pop("title")),) if "title" in given else ()
    # Whoever names another level wants to see its bands.
    bands = given.pop("bands", None if level == Bands().level else True)
    written = _statements(fit, given.pop("quantities", ()))
    given.setdefault("equation", bool(written))
    settings = FigureSettings(titles, axes, **given)
    return PlotOptions(Bands(bands, bands, level), settings=settings, quantities=written)


def _statements(fit: Fit, texts: Sequence[str]) -> tuple[str, ...]:
    if not texts:
        return ()
    # Imported late: the page starts sooner without it.
    from squarely.stats.quantities import Quantities, doubt_about

    quantities = Quantities(fit)
    found = map(quantities.define, [texts] if isinstance(texts, str) else texts)
    return tuple(statement(each.name, each.typeset, doubt_about(each, fit)) for each in found)


def check_sheet(size: tuple[float, float] | None, dpi: float | None) -> None:
    """`size` is in inches."""
    if size is not None and not (np.shape(size) == (2,) and _within(1, _MOST_INCHES, *size)):
        message = f"A figure's width and height must each be from 1 to {_MOST_INCHES} inches."
        raise InputError(message, field="size")
    if dpi is not None and not _within(30, 1200, dpi):
        raise InputError("The resolution must be from 30 to 1,200 dots an inch.", field="dpi")
    if size is not None and dpi and size[0] * size[1] * dpi**2 > _MOST_PIXELS:
        raise InputError(f"A picture may have {_MOST_PIXELS:,} pixels at most.", field="dpi")


def _within(low: float, high: float, *values: Any) -> bool:
    return all(isinstance(value, Real) and low <= float(value) <= high for value in values)


def _ends(pair: Any, name: str) -> tuple[float | None, float | None]:
    try:
        low, high = (None if end is None else _position(end) for end in pair)
    except (TypeError, ValueError):
        message = f"{name} needs a low and a high end: numbers, dates, or None for either."
        raise InputError(message, field=name) from None
    return low, high


def _position(end: Any) -> float:
    try:
        return float(positions(np.asarray(end)))
    except (TypeError, ValueError):
        return float(positions(np.asarray(np.datetime64(end))))
