"""Pinned models side by side. Figures stand together only if their rows and response agree."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from squarely.analysis import Analysis
from squarely.app.data.model import analysis_of
from squarely.app.data.scene import Folds
from squarely.app.data.validation import cross_validated
from squarely.app.scene import Scene
from squarely.arrays import Indices
from squarely.errors import InputError
from squarely.model.formula import DataModel
from squarely.stats.anova import FTest, nested_f_test, why_not_comparable
from squarely.stats.fit import Fit


@dataclass(frozen=True)
class ModelScores:
    """Models of one `group` can be compared. The F test is against the model at place `within`."""

    group: int
    adjusted_r_squared: float | None
    aic: float | None
    cross_validated_rmse: float | None
    f_test: FTest | None
    within: int | None


@dataclass(frozen=True)
class ComparedModel:
    """Without `scores`, `reason` says why the model has none."""

    model: DataModel
    n: int | None = None
    scores: ModelScores | None = None
    reason: str | None = None


@dataclass(frozen=True)
class Comparison:
    """`shared_rows` counts the rows that all the models can use, where some can use more."""

    models: tuple[ComparedModel, ...]
    shared_rows: int | None
    notes: tuple[str, ...]


def data_comparison(scene: Scene) -> Comparison:
    data = scene.data
    models = tuple(dict.fromkeys([*data.pinned, data.model]))
    return _comparison(analysis_of(data), models, data.folds, data.shared_rows)


@lru_cache(maxsize=1)
def _comparison(
    analysis: Analysis, models: tuple[DataModel, ...], folds: Folds, on_shared_rows: bool
) -> Comparison:
    fits, reasons = _fits(models, analysis, analysis.partition.training)
    uses = np.zeros(analysis.table.row_count, dtype=np.intp)
    for fit in fits.values():
        uses[fit.rows] += 1
    shared = np.flatnonzero(uses == len(fits))
    differ = len(shared) > 0 and any(fit.n > len(shared) for fit in fits.values())
    if differ and on_shared_rows:
        fits, reasons = _fits(models, analysis, shared)

    groups: list[list[int]] = []
    for place, fit in fits.items():
        home = next((g for g in groups if not why_not_comparable(fits[g[0]], fit)), None)
        if home is None:
            groups.append(home := [])
        home.append(place)
    rows = {place: ComparedModel(models[place], reason=reason) for place, reason in reasons.items()}
    notes: list[str] = []
    for number, group in enumerate(groups):
        first, rival = fits[group[0]], fits[groups[0 if number else -1][0]]
        reason = why_not_comparable(first, rival)
        if len(group) == 1 and reason:
            rows[group[0]] = ComparedModel(models[group[0]], first.n, reason=reason)
            continue
        if number and reason:
            notes.append(f"Compare figures only within a block. {reason}")
        members = {place: fits[place] for place in group}
        if len({fit.formula.intercept for fit in members.values()}) > 1:
            notes.append(
                "Without an intercept R² is uncentred, so it is not set beside the others."
            )
        for place, fit in members.items():
            scores = _scores(place, members, number, folds)
            rows[place] = ComparedModel(models[place], fit.n, scores)
    ordered = tuple(rows[place] for place in range(len(models)))
    return Comparison(ordered, len(shared) if differ else None, tuple(dict.fromkeys(notes)))


def _fits(
    models: tuple[DataModel, ...], analysis: Analysis, rows: Indices
) -> tuple[dict[int, Fit], dict[int, str]]:
    """By each model's place: its fit, or why it has none."""
    fits, reasons = {}, {}
    for place, model in enumerate(models):
        try:
            fits[place] = analysis.fit_of(model, rows)
        except InputError as error:
            reasons[place] = error.message
    return fits, reasons


def _scores(place: int, members: dict[int, Fit], group: int, folds: Folds) -> ModelScores:
    fit = members[place]
    ranked = fit.formula.intercept or not any(m.formula.intercept for m in members.values())
    rmse = None
    with suppress(InputError):
        # An error over only some of the rows would not be comparable.
        score = cross_validated(fit, folds)
        rmse = score.rmse if score.n == fit.n else None
    adjusted = fit.adjusted_r_squared if ranked else None
    # The test is against the largest model that this one contains.
    smaller = [other for other in members if members[other].rank < fit.rank]
    for other in sorted(smaller, key=lambda other: -members[other].rank):
        with suppress(InputError):
            return ModelScores(
                group, adjusted, fit.aic, rmse, nested_f_test(fit, members[other]), other
            )
    return ModelScores(group, adjusted, fit.aic, rmse, None, None)
