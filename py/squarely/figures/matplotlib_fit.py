"""The page's figures of a fit, by name."""

import io
import warnings

import matplotlib.figure

from squarely.errors import InputError
from squarely.figures.diagnostics import diagnostic_figures
from squarely.figures.effects import coefficient_figure, effect_figure
from squarely.figures.fitted import fit_figure
from squarely.figures.matplotlib_figure import render
from squarely.stats.capabilities import HasDesignMatrix
from squarely.stats.fit import Fit

_MOST_EFFECTS = 24


def picture(fit: Fit, kind: str, file_format: str) -> bytes:
    """The bytes of a PNG, SVG or PDF file, drawn without a screen."""
    matplotlib.use("agg")
    content = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        plot(fit, kind).savefig(content, format=file_format, dpi=200)
    return content.getvalue()


def plot(fit: Fit, kind: str) -> matplotlib.figure.Figure:
    if kind == "fit":
        return render([fit_figure(fit)])
    fit = fit.requiring(HasDesignMatrix, f"plot {kind!r}")
    match kind:
        case "diagnostics":
            return render(diagnostic_figures(fit))
        case "coefficients":
            return render([coefficient_figure(fit)])
        case "effects" if 0 < len(fit.predictors) <= _MOST_EFFECTS:
            return render([effect_figure(fit, column) for column in fit.predictors])
        case "effects":
            raise InputError(f"Effects are drawn for 1 to {_MOST_EFFECTS} predictors.")
    raise InputError(
        f"There is no plot {kind!r}: ask for fit, diagnostics, effects or coefficients."
    )
