"""The plots that can be embedded, each with the few numbers that go above it.

Snippets name a plot by its key and carry an `Exhibit` within them, so neither may change meaning.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from squarely.app.explore_fit import explore_fit
from squarely.app.explore_resampling import explore_resampling
from squarely.app.explore_studies import explore_noise, explore_overfitting
from squarely.app.explore_window import Framing
from squarely.app.scene import Scene
from squarely.errors import InputError
from squarely.figures.figure import Figure, Figure3D


@dataclass(frozen=True)
class Exhibit:
    """The statistics are keyed as in the glossary."""

    figure: Figure | Figure3D
    equation: str = ""
    statistics: dict[str, float | None] = field(default_factory=dict)


@dataclass(frozen=True)
class ExhibitRequest(Framing):
    plot: str = "fit"


@dataclass(frozen=True)
class ExhibitChoices:
    titles: dict[str, str]


Maker = Callable[[Scene, Framing], Exhibit]


def exhibit_choices(scene: Scene) -> ExhibitChoices:
    return ExhibitChoices({key: title for key, (title, _) in _offered(scene).items()})


def exhibit(scene: Scene, request: ExhibitRequest) -> Exhibit:
    offered = _offered(scene)
    if request.plot not in offered:
        raise InputError(f"This scene has no plot called “{request.plot[:40]}”.", field="plot")
    _, make = offered[request.plot]
    return make(scene, request)


def _offered(scene: Scene) -> dict[str, tuple[str, Maker]]:
    plots: dict[str, tuple[str, Maker]] = {
        "fit": ("Points and fit", _fit),
        "residuals": ("Residuals", _residuals),
        "noise": ("R² against noise", lambda scene, _: Exhibit(explore_noise(scene).figure)),
    }
    if not scene.explore.source.two_predictors:
        plots |= {
            "overfitting": ("Error against degree", _overfitting),
            "refits": ("Refits on new noise", _resampled("figure", "bias_squared", "variance")),
            "histogram": ("Spread of a coefficient", _resampled("histogram")),
            "trade_off": ("Bias and variance", _resampled("trade_off", "bias_squared", "variance")),
            "coverage": ("Coverage", _resampled("coverage", "band_coverage")),
        }
    return plots


def _named(source: object, *names: str) -> dict[str, float | None]:
    return {name: getattr(source, name) for name in names}


def _fit(scene: Scene, framing: Framing) -> Exhibit:
    fit = explore_fit(scene, framing)
    if fit.guess:
        least = _named(fit.heading, "rss") if fit.heading else {}
        return Exhibit(fit.figure, fit.guess.equation, {"guess_rss": fit.guess.rss, **least})
    if fit.heading:
        return Exhibit(fit.figure, fit.heading.equation, _named(fit.heading, "r_squared", "rmse"))
    return Exhibit(fit.figure)


def _residuals(scene: Scene, framing: Framing) -> Exhibit:
    fit = explore_fit(scene, framing)
    if not fit.residuals:
        raise InputError("There are no residuals while no fit is shown.")
    return Exhibit(fit.residuals, statistics=_named(fit.heading, "rmse", "mae"))


def _overfitting(scene: Scene, _: Framing) -> Exhibit:
    study = explore_overfitting(scene)
    return Exhibit(study.figure, statistics=_named(study, "training_error", "fresh_error"))


def _resampled(figure: str, *statistics: str) -> Maker:
    def make(scene: Scene, _: Framing) -> Exhibit:
        study = explore_resampling(scene)
        return Exhibit(getattr(study, figure), statistics=_named(study, *statistics))

    return make
