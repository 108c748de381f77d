"""The standards read back through their own curve, and which weights read them back best."""

import math
from dataclasses import dataclass, replace

import numpy as np

from squarely.arrays import Floats
from squarely.data.table import Table
from squarely.errors import InputError
from squarely.model.headers import name_and_unit
from squarely.model.tokens import quote_name
from squarely.model.weights import Weighting, read_weighting
from squarely.notes import named_rows
from squarely.stats.fit import Fit
from squarely.stats.inversion import Inverse


@dataclass(frozen=True)
class WeightTrial:
    """Relative errors of the standards that are no blanks, in percent; nan where the `note` says.

    A blank cannot have a weight of 1/x, so these weights leave out the rows `left_out`.
    """

    label: str
    weights: str
    total_error: float = math.nan
    mean_error: float = math.nan
    largest_error: float = math.nan
    left_out: tuple[int, ...] = ()
    is_best: bool = False
    is_used: bool = False
    note: str = ""


@np.errstate(all="ignore")
def recovery(fit: Fit) -> Table:
    """A row for each standard. The `recovery` is in percent."""
    inverse = _inverse(fit)
    nominal, found = fit.sample.numbers[inverse.predictor], _read_back(inverse)
    notes = np.full(fit.n, "", dtype=object)
    notes[nominal == 0] = "a blank has no recovery"
    notes[np.isnan(found)] = "the curve never reaches this reading"
    return Table(
        {
            "row": fit.rows + 1,
            "nominal": nominal,
            "measured": fit.sample.numbers[inverse.response],
            "x": found,
            "recovery": np.where(nominal == 0, np.nan, 100 * (found / nominal)),
            "note": notes,
        }
    )


def _inverse(fit: Fit) -> Inverse:
    inverse = Inverse(fit)
    if inverse.predictor in fit.design.dates:
        raise InputError(f"{inverse.predictor} is a date, which has no recovery.")
    return inverse


def _read_back(inverse: Inverse) -> Floats:
    """Of several roots, a standard has the one nearest to its own x."""
    fit = inverse.fit
    owners, x = inverse.roots(fit.observed, everywhere=True)
    order = np.lexsort((np.abs(x - fit.sample.numbers[inverse.predictor][owners]), owners))
    nearest = order[np.diff(owners[order], prepend=-1) != 0]
    found = np.full(fit.n, np.nan)
    found[owners[nearest]] = x[nearest]
    return found


def compare_weights(fit: Fit) -> tuple[WeightTrial, ...]:
    """The same model with no weights, 1/x and 1/x²."""
    name = _inverse(fit).predictor
    short, written = name_and_unit(name)[0], quote_name(name)
    trials = [
        _trial(fit, WeightTrial("None", "")),
        _trial(fit, WeightTrial(f"1/{short}", f"1/{written}")),
        _trial(fit, WeightTrial(f"1/{short}²", f"1/{written}^2")),
    ]
    # Rounding must not decide: an exact fit has no best weights.
    least = min((t.total_error for t in trials if not t.note), default=math.nan)
    best = next((t for t in trials if t.total_error <= least + 1e-6), None)
    return tuple(replace(t, is_best=t is best, note=_note(t, t is best)) for t in trials)


def _note(trial: WeightTrial, is_best: bool) -> str:
    blanks = f"Excludes {named_rows(trial.left_out)}, as a blank can have no such weight."
    words = ["The least errors."] * is_best + [blanks] * bool(trial.left_out)
    return trial.note or " ".join(words)


def _is_same(weighting: Weighting | None, fit: Fit) -> bool:
    sample = fit.sample
    if weighting is None or sample.weight_values is None:
        return weighting is sample.weighting
    values = weighting.values(sample.numbers, fit.n)
    return not sample.known_sigma and np.allclose(values, sample.weight_values, 1e-12, 0)


@np.errstate(all="ignore")
def _trial(fit: Fit, trial: WeightTrial) -> WeightTrial:
    sample, (name,) = fit.sample, fit.predictors
    weighting, values = read_weighting(trial.weights or None, None, [name]), None
    if sample.uncertainties:
        return replace(trial, note="The ± of the columns already weights the rows.")
    trial = replace(trial, is_used=_is_same(weighting, fit))
    if weighting:
        is_blank = sample.numbers[name] == 0
        trial = replace(trial, left_out=tuple((sample.rows[is_blank] + 1).tolist()))
        sample = sample.take(np.flatnonzero(~is_blank))
        values = weighting.values(sample.numbers, sample.frame.n)
        if not (np.isfinite(values) & (values > 0)).all():
            return replace(trial, note="This is no weight for a standard below zero.")
    nominal = sample.numbers[name]
    if len(set(nominal.tolist())) < max(fit.rank, 2) or sample.frame.n <= fit.rank:
        return replace(trial, note="There are too few standards.")
    try:
        refitted = fit.refit(replace(sample, weighting=weighting, weight_values=values))
        errors = 100 * np.abs(_read_back(Inverse(refitted)) / nominal - 1)[nominal != 0]
    except InputError as error:
        return replace(trial, note=error.message)
    if lost := int(np.isnan(errors).sum()):
        these = "one standard" if lost == 1 else f"{lost:,} standards"
        return replace(trial, note=f"The curve never reaches the reading of {these}.")
    total, largest = float(errors.sum()), float(errors.max())
    return replace(trial, total_error=total, mean_error=total / len(errors), largest_error=largest)
