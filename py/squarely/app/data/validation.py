"""How the model does on rows that it has not seen, and how that changes with its degree."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from squarely.app.data.model import Partition, data_partition, data_regression, fit_model
from squarely.app.data.scene import DataModel, Folds
from squarely.app.scene import Scene
from squarely.figures.figure import Figure
from squarely.figures.sweep import sweep_figure
from squarely.model.variables import Plain, Poly
from squarely.stats.prediction import Score
from squarely.stats.regression import Regression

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
    scores: tuple[ScoreRow, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Sweep:
    """The best degree is the lowest that is as good as any. `best` is its formula, if it is new."""

    figure: Figure | None
    best_degree: int | None = None
    best: str | None = None


def data_validation(scene: Scene) -> Validation:
    return _validation(data_regression(scene.data), scene.data.folds)


@lru_cache(maxsize=1)
def _validation(fit: Regression, folds: Folds) -> Validation:
    scores = {"Leave one out": fit.leave_one_out()}
    if fit.n > 1:
        scores[f"{min(folds.count, fit.n)}-fold"] = cross_validated(fit, folds)
    rows = (ScoreRow(label, s.n, s.rmse, s.mae, s.r_squared) for label, s in scores.items())
    notes = (f"{label}: {note}" for label, score in scores.items() for note in score.notes)
    own = ScoreRow("Fitted rows", fit.n, fit.rmse, fit.mae, fit.r_squared)
    return Validation((own, *rows), tuple(notes))


def cross_validated(fit: Regression, folds: Folds) -> Score:
    """With fewer rows than folds, each row is a fold."""
    return fit.cross_validate(min(folds.count, fit.n), folds.seed)


def data_sweep(scene: Scene) -> Sweep:
    return _sweep(data_regression(scene.data), data_partition(scene.data), scene.data.model)


@lru_cache(maxsize=1)
@np.errstate(all="ignore")
def _sweep(fit: Regression, partition: Partition, model: DataModel) -> Sweep:
    match fit.formula.terms:
        case ((Plain() | Poly() as variable,),) if not fit.design.categories:
            degree = variable.degree if isinstance(variable, Poly) else 1
        case _:
            return Sweep(None)

    def formula(degree: int) -> str:
        term = Plain(variable.node) if degree == 1 else Poly(variable.node, degree)
        return str(replace(fit.formula, terms=((term,),)))

    highest = max(degree, min(_DEGREES_SWEPT, fit.n - 2), 2)
    widest = fit_model(replace(model, formula=formula(highest)), partition.table, fit.rows)
    held = partition.table.take(partition.test) if len(partition.test) else None
    sweep = widest.sweep_degrees(held)
    if not np.isfinite(sweep.leave_one_out).any():
        return Sweep(None)
    errors = np.fmin(sweep.leave_one_out, np.inf)
    # An RMSE over n rows is itself uncertain by about one part in √(2n).
    best = int(sweep.degrees[(errors <= errors.min() * (1 + (2 * fit.n) ** -0.5)).argmax()])
    return Sweep(sweep_figure(sweep, degree), best, None if best in (0, degree) else formula(best))
