"""How the model does on rows that it has not seen, and how that changes with its degree."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from squarely.analysis import Analysis
from squarely.app.data.effort import UNASKED, Patience, validates_slowly
from squarely.app.data.model import analysis_of, fit_of
from squarely.app.data.scene import Folds
from squarely.app.scene import Scene
from squarely.figures.figure import Figure
from squarely.figures.studies import sweep_figure
from squarely.model.variables import Plain, Poly
from squarely.stats.capabilities import HasDesignMatrix
from squarely.stats.fit import Fit
from squarely.stats.prediction import Score
from squarely.stats.validation import cross_validate, leave_one_out, sweep_degrees

_DEGREES_SWEPT = 10


@dataclass(frozen=True)
class ScoreRow:
    label: str
    n: int
    rmse: float | None
    mae: float | None
    r_squared: float | None


@dataclass(frozen=True)
class Validation:
    """There are no `scores` while slow ones wait to be asked for."""

    scores: tuple[ScoreRow, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Sweep:
    """The best degree is the lowest that is as good as any. `best` is its formula, if it is new."""

    figure: Figure | None
    best_degree: int | None = None
    best: str | None = None


def data_validation(scene: Scene, request: Patience = UNASKED) -> Validation:
    fit = fit_of(scene.data)
    if validates_slowly(fit) and not request.however_long:
        return Validation((), ())
    return _validation(fit, scene.data.folds)


@lru_cache(maxsize=1)
def _validation(fit: Fit, folds: Folds) -> Validation:
    scores = {"Leave one out": leave_one_out(fit)}
    if fit.n > 1:
        scores[f"{min(folds.count, fit.n)}-fold"] = cross_validated(fit, folds)
    rows = (ScoreRow(label, s.n, s.rmse, s.mae, s.r_squared) for label, s in scores.items())
    notes = (f"{label}: {note}" for label, score in scores.items() for note in score.notes)
    own = ScoreRow("Fitted rows", fit.n, fit.rmse, fit.mae, fit.r_squared)
    return Validation((own, *rows), tuple(notes))


def cross_validated(fit: Fit, folds: Folds) -> Score:
    """With fewer rows than folds, each row is a fold."""
    return cross_validate(fit, min(folds.count, fit.n), folds.seed)


def data_sweep(scene: Scene) -> Sweep:
    return _sweep(analysis_of(scene.data))


@lru_cache(maxsize=1)
@np.errstate(all="ignore")
def _sweep(analysis: Analysis) -> Sweep:
    fit = analysis.fit
    match fit.formula.terms:
        case ((Plain() | Poly() as variable,),) if (
            isinstance(fit, HasDesignMatrix) and not fit.design.categories
        ):
            degree = variable.degree if isinstance(variable, Poly) else 1
        case _:
            return Sweep(None)

    def formula(degree: int) -> str:
        term = Plain(variable.node) if degree == 1 else Poly(variable.node, degree)
        return str(replace(fit.formula, terms=((term,),)))

    highest = max(degree, min(_DEGREES_SWEPT, fit.n - 2), 2)
    widest = analysis.fit_of(replace(analysis.model, formula=formula(highest)), fit.rows)
    held = analysis.unseen("held_out").table if len(analysis.partition.test) else None
    sweep = sweep_degrees(widest, held)
    if not np.isfinite(sweep.leave_one_out).any():
        return Sweep(None)
    errors = np.fmin(sweep.leave_one_out, np.inf)
    # An RMSE over n rows is itself uncertain by about one part in √(2n).
    best = int(sweep.degrees[(errors <= errors.min() * (1 + (2 * fit.n) ** -0.5)).argmax()])
    return Sweep(sweep_figure(sweep, degree), best, None if best in (0, degree) else formula(best))
