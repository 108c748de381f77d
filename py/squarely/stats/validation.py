"""How well a model predicts rows that it has not seen."""

from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Integral

import numpy as np

from squarely.arrays import Floats, Indices
from squarely.data.draws import shuffled
from squarely.errors import InputError
from squarely.model.columns import Columns, Data
from squarely.model.design import Frame
from squarely.model.new_rows import read_test_rows
from squarely.model.variables import Poly
from squarely.notes import row_note
from squarely.solve.solution import Solution
from squarely.stats.prediction import Score, score_values
from squarely.stats.refit import solve_sample
from squarely.stats.row_fit import RowFit


def split(n: int, share: float = 0.2, seed: int | None = 1) -> tuple[Indices, Indices]:
    """Rows to fit and to test on, each in file order. With no seed, the last are held out."""
    if not 0 < share < 1:
        raise InputError("The test share must lie between 0 and 1, as in 0.2.", field="share")
    if n < 2:
        raise InputError("Holding out a test set needs at least two rows.", field="share")
    held = min(max(int(n * share + 0.5), 1), n - 1)
    order = np.arange(n) if seed is None else shuffled(seed, n)
    return np.sort(order[:-held]), np.sort(order[-held:])


@np.errstate(over="ignore")
def leave_one_out(fit: RowFit) -> Score:
    """In closed form: a row's residual over 1 − leverage is its error when it is left out."""
    return _held_out_score(fit, fit.observed - fit.deleted_residuals)


def cross_validate(fit: RowFit, folds: int, seed: int) -> Score:
    predicted = np.empty(fit.n)
    for held, frame, solution in _folds(fit, folds, seed):
        predicted[held] = np.where(solution.determined(frame), solution.values(frame), np.nan)
    return _held_out_score(fit, predicted)


def _folds(fit: RowFit, folds: int, seed: int) -> Iterator[tuple[Indices, Frame, Solution]]:
    if not isinstance(folds, Integral) or not 2 <= folds <= fit.n:
        message = f"The number of folds must be from 2 to the number of rows, {fit.n:,}."
        raise InputError(message, field="folds")
    fold_of = np.empty(fit.n, dtype=np.intp)
    fold_of[shuffled(seed, fit.n)] = np.arange(fit.n) % folds
    for fold in range(folds):
        held, rest = np.flatnonzero(fold_of == fold), np.flatnonzero(fold_of != fold)
        yield held, fit.sample.frame.take(held), solve_sample(fit.sample.take(rest))


def _held_out_score(fit: RowFit, predicted: Floats) -> Score:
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


def sweep_degrees(fit: RowFit, test: Data | None = None) -> DegreeSweep:
    """All lower degrees from the one factorisation: each is a partial sum of the highest."""
    match fit.formula.terms:
        case () | ((Poly(),),):
            pass
        case _:
            raise InputError("A sweep over degrees needs a model of the form y ~ poly(x, d).")
    solution, roots = fit.solution, fit.root_weights
    # Sums of squares are kept in units of the largest y, against overflow.
    unit = float(np.abs(fit.observed).max()) or 1.0
    training, deleted = np.zeros((2, fit.rank))
    for rows, columns in solution.orthonormal():
        misses = _misses(solution, columns, fit.observed[rows]) / unit
        slack = 1 - np.cumsum(np.square(columns * roots[rows]), axis=0)
        training += np.square(misses).sum(axis=1)
        deleted += np.square(misses / np.where(slack > solution.rounding, slack, np.nan)).sum(
            axis=1
        )
    return DegreeSweep(
        degrees=solution.sequence + (not fit.formula.intercept),
        training=unit * np.sqrt(training / fit.n),
        leave_one_out=unit * np.sqrt(deleted / fit.n),
        test=None if test is None else _test_errors(fit, Columns(test), unit),
    )


def _test_errors(fit: RowFit, columns: Columns, unit: float) -> Floats:
    y, new = read_test_rows(fit.design, columns)
    usable = np.flatnonzero(new.usable & np.isfinite(y))
    y, squares = y[usable], np.zeros(fit.rank)
    with np.errstate(all="ignore"):
        for rows, block in fit.solution.orthonormal(new.frame.take(usable)):
            squares += np.square(_misses(fit.solution, block, y[rows]) / unit).sum(axis=1)
        return unit * np.sqrt(squares / len(y))


def _misses(solution: Solution, columns: Floats, y: Floats) -> Floats:
    return (y - solution.origin) - np.cumsum(columns * solution.effects[:, None], axis=0)
