"""The flags that go with `--plot`. Each is a keyword of `fit.plot`."""

from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from contextlib import suppress
from typing import cast

from squarely.stats.fit import Fit

_PER_INCH = {"cm": 2.54, "mm": 25.4, "in": 1.0}


def add_flags(command: ArgumentParser) -> None:
    add = command.add_argument_group("the figure of --plot").add_argument
    add("--figure", metavar="KIND", help="fit (default), diagnostics, effects, or one plot's key")
    add("--title", metavar="TEXT")
    for side in "xy":
        add(f"--{side}label", metavar="TEXT")
        add(f"--{side}lim", type=_ends, metavar="LOW:HIGH", help=f"as in --{side}lim=-5:5 or 0:")
        add(f"--{side}log", action=BooleanOptionalAction)
    add("--bands", action=BooleanOptionalAction, help="by default, unless the rows are few")
    add("--transformed", action="store_true", help="against log(x) or the like, as in the model")
    add("--extend", metavar="TO", help="the line, to y_intercept, x_intercept or edges")
    add("--equation", action="store_true", help="write it on the plot, with its uncertainties")
    add("--residuals", action="store_true", help="draw them below the plot")
    add("--size", type=_inches, metavar="WxH", help="such as 16x10cm or 6x4in")
    add("--dpi", type=float, default=200, help="of a PNG (default 200)")


def picture_of(fit: Fit, options: Namespace) -> bytes:
    # Imported late, so that a command without a plot starts quickly.
    from squarely.figures.catalogue import figures_named
    from squarely.figures.keywords import PlotKeywords
    from squarely.figures.matplotlib_figure import picture

    flags = vars(options) | {"quantities": options.derive}
    given = cast(PlotKeywords, {key: flags[key] for key in PlotKeywords.__annotations__})
    figures = figures_named(fit, options.figure or "fit", options.level, **given)
    return picture(figures, options.plot.suffix[1:].lower(), options.size, options.dpi)


def _ends(text: str) -> list[str | None]:
    if text.count(":") != 1:
        raise ArgumentTypeError(f"write two ends, as in 0:10, 0: or :2020-06-30, not {text!r}")
    return [end.strip() or None for end in text.split(":")]


def _inches(text: str) -> tuple[float, float]:
    with suppress(KeyError, ValueError):
        width, height = (float(length) / _PER_INCH[text[-2:]] for length in text[:-2].split("x"))
        return width, height
    raise ArgumentTypeError(f"write it as in 16x10cm, 160x100mm or 6x4in, not {text!r}")
