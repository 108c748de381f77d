"""Every figure of a fit, listed once. The page, embeds, `fit.plot` and `--figure` all read this.

Snippets and programs name figures by key, so a key never changes.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, TypeVar, Unpack

import numpy as np

from squarely.errors import InputError
from squarely.figures import diagnostics, effects, fitted, plane
from squarely.figures.figure import Figure, Figure3D
from squarely.figures.keywords import PlotKeywords, plot_options
from squarely.figures.options import DEFAULTS, PlotOptions
from squarely.figures.overrides import finished
from squarely.figures.predictor import can_vary
from squarely.stats.capabilities import HasDesignMatrix, HasLeverage
from squarely.stats.fit import Fit

# The figures of "fit" are alternatives for the main plot. Those of another group go together.
Group = Literal["fit", "coefficients", "diagnostics", "residuals_against", "effects"]
Capable = TypeVar("Capable", bound=Fit)

_MOST_AT_ONCE = 24


@dataclass(frozen=True)
class ModelKind:
    """The models that a figure suits, and how a refusal describes them."""

    includes: Callable[[Fit], bool]
    description: str


@dataclass(frozen=True)
class Entry(Generic[Capable]):
    """`needs` is a capability, or `Fit`. The title heads any figure that is built without one."""

    key: str
    title: str
    group: Group
    needs: type[Capable]
    build: Callable[[Capable, PlotOptions], Figure | Figure3D]
    model: ModelKind | None = None

    @np.errstate(all="ignore")
    def draw(self, fit: Capable, options: PlotOptions = DEFAULTS) -> Figure | Figure3D:
        figure = self.build(fit, replace(options, figure=self.key))
        figure = replace(figure, key=self.key, title=figure.title or self.title)
        return finished(figure, options.settings)


@dataclass(frozen=True)
class ForEachPredictor(Generic[Capable]):
    """An entry for each predictor, whose name follows the key and the title."""

    key: str
    title: str
    group: Group
    needs: type[Capable]
    build: Callable[[Capable, str, PlotOptions], Figure]
    model: ModelKind | None = None

    def entry(self, column: str) -> Entry[Capable]:
        def build(fit: Capable, options: PlotOptions) -> Figure:
            return self.build(fit, column, options)

        return Entry(
            f"{self.key}:{column}", f"{self.title} {column}", self.group, self.needs, build
        )


_CURVE = ModelKind(
    fitted.has_curve, "one predictor, or a number and a category of few levels, in every row"
)
_PLANE = ModelKind(plane.has_plane, "two numeric predictors")
_VARIABLE = ModelKind(
    lambda fit: bool(fit.predictors) and can_vary(fit),
    "predictors, none of which is both a number and a category",
)

CATALOGUE: list[Entry[Any] | ForEachPredictor[Any]] = [
    Entry("curve", "Data and fit", "fit", Fit, fitted.curve_figure, _CURVE),
    Entry("predicted", "Actual against predicted", "fit", Fit, fitted.predicted_figure),
    Entry("plane", "Fitted plane", "fit", Fit, lambda fit, _: plane.plane_figure(fit), _PLANE),
    Entry(
        "coefficients", "Coefficients", "coefficients", HasDesignMatrix, effects.coefficient_figure
    ),
    Entry(
        "residuals", "Residuals against fitted", "diagnostics", Fit, diagnostics.residuals_figure
    ),
    Entry("quantiles", "Normal Q–Q", "diagnostics", HasLeverage, diagnostics.quantile_figure),
    Entry("spread", "Scale and location", "diagnostics", HasLeverage, diagnostics.spread_figure),
    Entry(
        "leverage",
        "Residuals against leverage",
        "diagnostics",
        HasLeverage,
        diagnostics.leverage_figure,
    ),
    ForEachPredictor(
        "residuals_against",
        "Residuals against",
        "residuals_against",
        Fit,
        diagnostics.predictor_residuals_figure,
        _VARIABLE,
    ),
    ForEachPredictor("effect", "Effect of", "effects", Fit, effects.effect_figure, _VARIABLE),
]


def offered(fit: Fit, group: Group | None = None) -> dict[str, Entry[Any]]:
    """The entries that suit the fit, by key: all of them, or those of one group."""
    return {entry.key: entry for entry in _suited(fit) if group in (None, entry.group)}


def main_figure(fit: Fit, options: PlotOptions = DEFAULTS) -> Figure | Figure3D:
    return next(iter(offered(fit, "fit").values())).draw(fit, options)


def figures_named(
    fit: Fit, name: str, level: float = 0.95, **keywords: Unpack[PlotKeywords]
) -> list[Figure | Figure3D]:
    """Those of a group, or the one with a key. A setting that cannot be followed is refused."""
    options = plot_options(fit, level, keywords)
    entries = [entry for entry in _suited(fit) if name in (entry.key, entry.group)]
    if name == "fit":
        entries = entries[:1]
    elif name == "diagnostics" and fitted.has_curve(fit):
        entries += offered(fit, "residuals_against").values()
    if not entries:
        raise _refusal(fit, name)
    if len(entries) > _MOST_AT_ONCE:
        raise InputError(
            f"At most {_MOST_AT_ONCE} plots are drawn at once, and {name!r} has {len(entries)}. "
            f"Ask for one, such as {entries[0].key!r}."
        )
    figures = [entry.draw(fit, options) for entry in entries]
    for figure in figures:
        if isinstance(figure, Figure) and figure.problems:
            raise InputError(figure.problems[0])
    return figures


def _suited(fit: Fit) -> Iterator[Entry[Any]]:
    for each in CATALOGUE:
        if isinstance(fit, each.needs) and (not each.model or each.model.includes(fit)):
            yield from [each] if isinstance(each, Entry) else map(each.entry, fit.predictors)


def _refusal(fit: Fit, name: str) -> InputError:
    for each in CATALOGUE:
        if str(name).partition(":")[0] in (each.key, each.group):
            fit.requiring(each.needs, f"plot {name!r}")
            if each.model and not each.model.includes(fit):
                return InputError(f"The plot {name!r} needs {each.model.description}.")
    entries = offered(fit).values()
    names = dict.fromkeys([*(each.group for each in entries), *(each.key for each in entries)])
    return InputError(f"There is no plot {name!r}. This fit has {', '.join(names)}.")
