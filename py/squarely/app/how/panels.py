"""The How it works view's panels. The plot is its own, as pointing at it rewrites only the text."""

from dataclasses import dataclass, field
from functools import lru_cache

from squarely.app.explore.model import explore_regression
from squarely.app.how.examples import example_regression
from squarely.app.scene import Scene
from squarely.explain.equations import equation
from squarely.explain.walkthrough.chapter import chapter
from squarely.explain.walkthrough.comparison import comparison
from squarely.explain.walkthrough.document import Step
from squarely.explain.walkthrough.methods import try_methods
from squarely.explain.walkthrough.predicting import Setting, new_point
from squarely.explain.walkthrough.working import work_out
from squarely.figures.figure import Figure, Figure3D
from squarely.figures.projection import projection_figure
from squarely.figures.walkthrough import derivation_figure, methods_figure, plain_figure
from squarely.stats.capabilities import HasDesignMatrix

_working = lru_cache(maxsize=1)(work_out)
_trial = lru_cache(maxsize=1)(try_methods)
_plain_figure = lru_cache(maxsize=1)(plain_figure)


@dataclass(frozen=True)
class HowChoices:
    """The row, from 1, that the reader is pointing at, and the values typed to predict from."""

    row: int | None = None
    point: dict[str, float | str] = field(default_factory=dict)


@dataclass(frozen=True)
class HowPicture:
    """The model under discussion. Only three rows have a `projection`."""

    equation: str
    figure: Figure
    projection: Figure3D | None = None


@dataclass(frozen=True)
class HowDerivation:
    """When `exact`, nothing is rounded."""

    steps: tuple[Step, ...]
    exact: bool
    point: tuple[Setting, ...]


@dataclass(frozen=True)
class HowMethods:
    """The three methods, in words and in a plot."""

    steps: tuple[Step, ...]
    picture: HowPicture


def how_regression(scene: Scene) -> HasDesignMatrix:
    if scene.how.example:
        return example_regression(scene.how.example)
    if scene.how.subject == "data":
        # Imported here so that Explore's model is not kept waiting for the file reader.
        from squarely.app.data.model import fit_of

        return fit_of(scene.data).requiring(HasDesignMatrix, "walkthrough")
    return explore_regression(scene.explore)


def how_picture(scene: Scene, choices: HowChoices) -> HowPicture:
    fit = how_regression(scene)
    figure = derivation_figure(fit, _plain_figure(fit), new_point(fit, choices.point))
    return HowPicture(equation(fit), figure, projection_figure(fit) if fit.n == 3 else None)


def how_derivation(scene: Scene, choices: HowChoices) -> HowDerivation:
    working = _working(how_regression(scene))
    point = new_point(working.fit, choices.point)
    return HowDerivation(chapter(working, point, choices.row), working.exact, point)


def how_methods(scene: Scene) -> HowMethods:
    trial = _trial(how_regression(scene))
    figure = methods_figure(trial, _plain_figure(trial.fit))
    return HowMethods(comparison(trial), HowPicture(equation(trial.fit), figure))
