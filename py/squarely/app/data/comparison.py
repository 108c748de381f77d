"""Pinned models side by side. Figures stand together only if their rows and response agree."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np

from squarely.analysis import Analysis
from squarely.app.data.effort import UNASKED, Patience, compares_slowly
from squarely.app.data.model import analysis_of
from squarely.app.data.scene import Folds
from squarely.app.data.validation import cross_validated
from squarely.app.scene import Scene
from squarely.arrays import Indices
from squarely.errors import InputError
from squarely.model.expression import Name
from squarely.model.formula import DataModel
from squarely.stats.anova import FTest, nested_f_test, why_not_comparable
from squarely.stats.capabilities import HasJacobian
from squarely.stats.constraints import constraints
from squarely.stats.fit import Fit
from squarely.stats.original_scale import column_behind, on_original_scale


@dataclass(frozen=True)
class ModelScores:
    """Models of one `group` can be compared. The F test is against the model at place `within`.

    Where the response had to be converted back, the errors and the AIC are those of `converted_to`.
    """

    group: int
    converted_to: str | None
    adjusted_r_squared: float | None
    aic: float | None
    rmse: float | None
    cross_validated_rmse: float | None
    f_test: FTest | None
    within: int | None


@dataclass(frozen=True)
class ComparedModel:
    """Without `scores`, `reason` says why the model has none."""

    model: DataModel
    n: int | None = None
    constraints: str = ""
    cautions: tuple[str, ...] = ()
    scores: ModelScores | None = None
    reason: str | None = None


@dataclass(frozen=True)
class Comparison:
    """`shared_rows` counts the rows that all the models can use, where some can use more.

    If `waiting`, the cross-validation of some model is slow, and has not been asked for.
    """

    models: tuple[ComparedModel, ...]
    shared_rows: int | None
    notes: tuple[str, ...]
    waiting: bool


def data_comparison(scene: Scene, request: Patience = UNASKED) -> Comparison:
    data = scene.data
    models = tuple(dict.fromkeys([*data.pinned, data.model]))
    return _comparison(analysis_of(data), models, data.folds, data.shared_rows, request)


@lru_cache(maxsize=1)
def _comparison(
    analysis: Analysis,
    models: tuple[DataModel, ...],
    folds: Folds,
    on_shared_rows: bool,
    patience: Patience,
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
        home = next((g for g in groups if not _obstacle(fits[g[0]], fit)), None)
        if home is None:
            groups.append(home := [])
        home.append(place)
    rows = {place: ComparedModel(models[place], reason=reason) for place, reason in reasons.items()}
    notes: list[str] = []
    waiting = False
    for number, group in enumerate(groups):
        first, rival = fits[group[0]], fits[groups[0 if number else -1][0]]
        reason = _obstacle(first, rival)
        if len(group) == 1 and reason:
            rows[group[0]] = replace(_row(models[group[0]], first), reason=reason)
            continue
        if number and reason:
            notes.append(f"Compare figures only within a block. {reason}")
        members = {place: fits[place] for place in group}
        if len({fit.formula.intercept for fit in members.values()}) > 1:
            notes.append(
                "Without an intercept R² is uncentred, so it is not set beside the others."
            )
        mixed = any(why_not_comparable(first, fit) for fit in members.values())
        if mixed:
            notes.append(
                f"Models of a transformed {column_behind(first)} are converted back: "
                "their errors are in its units, and their AIC includes the transform's Jacobian."
            )
        for place, fit in members.items():
            waits = compares_slowly(fit) and not patience.however_long
            waiting |= waits
            scores = _scores(place, members, number, None if waits else folds, mixed)
            rows[place] = replace(_row(models[place], fit), scores=scores)
    ordered = tuple(rows[place] for place in range(len(models)))
    return Comparison(
        ordered, len(shared) if differ else None, tuple(dict.fromkeys(notes)), waiting
    )


_obstacle = partial(why_not_comparable, converted=True)


def _row(model: DataModel, fit: Fit) -> ComparedModel:
    held = "; ".join(constraints(fit)) if isinstance(fit, HasJacobian) else ""
    return ComparedModel(model, fit.n, held, tuple(note.message for note in fit.cautions))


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


def _scores(
    place: int, members: dict[int, Fit], group: int, folds: Folds | None, mixed: bool
) -> ModelScores:
    """In a `mixed` group the responses are different transforms of one column."""
    fit = members[place]
    ranked = fit.formula.intercept or not any(m.formula.intercept for m in members.values())
    score = None
    with suppress(InputError):
        score = cross_validated(fit, folds) if folds else None
    if mixed and not isinstance(fit.formula.response, Name):
        back = on_original_scale(fit, score)
        figures = back.response, None, back.aic, back.rmse, back.cross_validated_rmse
        return ModelScores(group, *figures, *_f_test(fit, members))
    # An error over only some of the rows would not be comparable.
    validated = score.rmse if score and score.n == fit.n else None
    adjusted = fit.adjusted_r_squared if ranked else None
    return ModelScores(group, None, adjusted, fit.aic, fit.rmse, validated, *_f_test(fit, members))


def _f_test(fit: Fit, members: dict[int, Fit]) -> tuple[FTest | None, int | None]:
    """Against the largest model that this one contains."""
    smaller = [other for other in members if members[other].rank < fit.rank]
    for other in sorted(smaller, key=lambda other: -members[other].rank):
        with suppress(InputError):
            return nested_f_test(fit, members[other]), other
    return None, None
