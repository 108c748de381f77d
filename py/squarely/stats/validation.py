"""How well a model predicts rows that it has not seen."""

from dataclasses import dataclass
from numbers import Integral

import numpy as np

from squarely.arrays import Floats, Indices
from squarely.data.draws import shuffled
from squarely.errors import InputError
from squarely.model.columns import Columns, Data
from squarely.model.new_rows import read_test_rows
from squarely.model.variables import Poly
from squarely.notes import row_note
from squarely.stats.capabilities import HasDesignMatrix, HasLeverage, Orthogonalisation
from squarely.stats.fit import Fit
from squarely.stats.prediction import Score, score_values


@np.errstate(over="ignore")
def leave_one_out(fit: Fit) -> Score:
    if not isinstance(fit, HasLeverage):
        return cross_validate(fit, fit.n, seed=1)
    # In closed form: a row's residual over 1 − leverage is its error when it is left out.
    return _held_out_score(fit, fit.observed - fit.deleted_residuals)


def cross_validate(fit: Fit, folds: int, seed: int) -> Score:
    if not isinstance(folds, Integral) or not 2 <= folds <= fit.n:
        message = f"The number of folds must be from 2 to the number of rows, {fit.n:,}."
        raise InputError(message, field="folds")
    predicted, fold_of = np.empty(fit.n), np.empty(fit.n, dtype=np.intp)
    fold_of[shuffled(seed, fit.n)] = np.arange(fit.n) % folds
    for fold in range(folds):
        held, rest = np.flatnonzero(fold_of == fold), np.flatnonzero(fold_of != fold)
        frame, refit = fit.sample.frame.take(held), fit.refit(fit.sample.take(rest))
        predicted[held] = np.where(refit.determined(frame), refit.values(frame), np.nan)
    return _held_out_score(fit, predicted)


def _held_out_score(fit: Fit, predicted: Floats) -> Score:
    lost = np.zeros(fit.rows[-1] + 1, dtype=bool)
    lost[fit.rows] = ~np.isfinite(predicted)
    notes = row_note("undetermined", lost, "No score for", "the other rows do not determine it")
    return score_values(fit.observed, predicted, tuple(notes))


@dataclass(frozen=True, eq=False)
class DegreeSweep:
    """RMSE by degree, up to the highest degree that the data determine."""

    degrees: Indices
    training: Floats
    leave_one_out: Floats
    test: Floats | None


def sweep_degrees(fit: Fit, test: Data | None = None) -> DegreeSweep:
    """All lower degrees from the one factorisation: each is a partial sum of the highest."""
    match fit.formula.terms:
        case () | ((Poly(),),):
            pass
        case _:
            raise InputError("A sweep over degrees needs a model of the form y ~ poly(x, d).")
    fit = fit.requiring(HasDesignMatrix, "sweep over degrees")
    basis, roots = fit.orthogonalisation, fit.root_weights
    # Sums of squares are kept in units of the largest y, against overflow.
    unit = float(np.abs(fit.observed).max()) or 1.0
    training, deleted = np.zeros((2, fit.rank))
    for rows, columns in fit.orthonormal():
        misses = _misses(basis, columns, fit.observed[rows]) / unit
        slack = 1 - np.cumsum(np.square(columns * roots[rows]), axis=0)
        training += np.square(misses).sum(axis=1)
        deleted += np.square(misses / np.where(slack > basis.rounding, slack, np.nan)).sum(axis=1)
    return DegreeSweep(
        degrees=basis.sequence + (not fit.formula.intercept),
        training=unit * np.sqrt(training / fit.n),
        leave_one_out=unit * np.sqrt(deleted / fit.n),
        test=None if test is None else _test_errors(fit, Columns(test), unit),
    )


def _test_errors(fit: HasDesignMatrix, columns: Columns, unit: float) -> Floats:
    y, new = read_test_rows(fit.design, columns)
    usable = np.flatnonzero(new.usable & np.isfinite(y))
    y, squares = y[usable], np.zeros(fit.rank)
    with np.errstate(all="ignore"):
        for rows, block in fit.orthonormal(new.frame.take(usable)):
            squares += np.square(_misses(fit.orthogonalisation, block, y[rows]) / unit).sum(axis=1)
        return unit * np.sqrt(squares / len(y))


def _misses(basis: Orthogonalisation, columns: Floats, y: Floats) -> Floats:
    return (y - basis.origin) - np.cumsum(columns * basis.effects[:, None], axis=0)
