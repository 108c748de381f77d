"""What must be said of an equation's minimum before its numbers are trusted."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from squarely.arrays import Mask
from squarely.errors import InputError
from squarely.estimators.parameters import Parameters
from squarely.model.equation import EULER, EquationFormula
from squarely.model.expression import Name, Sum, signed, substituted, walk
from squarely.model.notation import ATOM, FORMULA
from squarely.model.sample import Sample
from squarely.notes import Note, listed
from squarely.solve.nonlinear.lowest import Outcome
from squarely.solve.nonlinear.minimum import Minimum
from squarely.solve.nonlinear.problem import lengths
from squarely.solve.nonlinear.structure import structure_of
from squarely.stats.distributions import f_tail
from squarely.stats.fit import Fit
from squarely.stats.moments import ratio

_CHANCE = 0.05


def accepted(sample: Sample, outcome: Outcome | None, labels: Sequence[str]) -> Outcome:
    """Refuses what is no fit at all."""
    if outcome is None:
        message = "No values were found for which this equation can be computed in every row."
        check = "Check its logarithms, roots, divisors and bounds."
        raise _far_from_zero(sample, message) or InputError(f"{message} {check}", field="formula")
    best = outcome.best
    lost = best.at_the_edge & (best.runaway != 0)
    lost[best.problem.function.linear] |= best.effects[best.problem.function.linear] == 0
    if lost.any():
        message = f"{listed(_named(labels, lost))} would run past the range of numbers, 1e±308."
        if refusal := _far_from_zero(sample, message):
            raise refusal
    return outcome


def _far_from_zero(sample: Sample, message: str) -> InputError | None:
    """exp(−x/τ) is 0 to a computer when x is a date and τ a few days."""
    equation = sample.design.formula
    assert isinstance(equation, EquationFormula)
    for name in equation.predictors:
        if name in sample.numbers:
            low, high = (float(end.reduce(sample.numbers[name])) for end in (np.fmin, np.fmax))
            if abs(low) > 2 * (high - low) > 0:
                shifted = Sum((Name(name), signed(-low)))
                advice = f"count it from its start, as {FORMULA.write(shifted, ATOM)}"
                right = substituted(equation.right, {Name(name): shifted})
                return InputError(
                    f"{message} {name} lies far from zero: {advice}.",
                    field="formula",
                    rewritten=str(replace(equation, right=right)),
                )
    return None


def cautions(fit: Fit, outcome: Outcome, parameters: Parameters) -> Iterator[Note]:
    """The gravest first."""
    best, labels = outcome.best, parameters.labels
    yield from _failures(best, parameters)
    if fit.df_tests and not best.runaway.any():
        yield from _weakness(fit, best, labels)
    if outcome.rival:
        yield Note(
            "other_minimum",
            f"Another minimum fits about as well: {_contrast(outcome.rival, best, labels)}. "
            "The data hardly choose between them; a bound or a start can.",
        )
    if outcome.from_start:
        yield Note(
            "start_set_aside",
            f"The start leads to a worse fit: {_contrast(outcome.from_start, best, labels)}. "
            "The best is shown instead. To stay near the start, set bounds.",
        )
    if EULER in walk(parameters.formula.right):
        yield Note("constant", "e is the constant 2.718… here. To fit it, give it another name.")


def _failures(best: Minimum, parameters: Parameters) -> Iterator[Note]:
    labels = parameters.labels
    if best.unfinished:
        message = "The search ran out of steps while the fit was still improving, so this is not"
        yield Note("unfinished", f"{message} a minimum. Fix a parameter, or simplify the equation.")
    if names := _named(labels, best.runaway != 0):
        outwards = best.runaway * best.theta
        ways = [
            f"{listed(some)} {verb}{'s' * (len(some) == 1)} {end}"
            for some, verb, end in (
                (_named(labels, outwards > 0), "grow", "without limit"),
                (_named(labels, outwards < 0), "shrink", "towards zero"),
            )
            if some
        ]
        yield Note(
            "runaway",
            f"There is no best fit: {listed(names)} {'runs' if len(names) == 1 else 'run'} away. "
            f"The fit keeps improving as {' and '.join(ways)}, so the values shown are only a "
            "point on the way. Try a simpler equation, or fix a parameter.",
            terms=names,
        )
    if names := _named(labels, best.undetermined):
        others = "other values fit" if len(names) == 1 else "other combinations of them fit"
        yield Note(
            "undetermined",
            f"{listed(names)} {'is' if len(names) == 1 else 'are'} not determined by the data: "
            f"{others} just as well. Fix a parameter, or simplify the equation.",
            terms=names,
        )
    for k in parameters.free[best.on_bound[parameters.free]].tolist():
        side = "lower" if best.theta[k] <= best.bounds.low[0, k] else "upper"
        yield Note(
            "on_bound",
            f"{labels[k]} sits on its {side} bound, {best.theta[k]:g}. It has no standard error, "
            "and those of the others take it as fixed there.",
            terms=(labels[k],),
        )


def _weakness(fit: Fit, best: Minimum, labels: Sequence[str]) -> Iterator[Note]:
    explained = ratio(fit.tss - fit.rss, fit.df_model * fit.error_scale * fit.error_scale)
    if fit.predictors and (
        fit.r_squared < -1e-9 or f_tail(explained, fit.df_model, fit.df_tests) > _CHANCE
    ):
        how = "fits worse" if fit.r_squared < -1e-9 else "does not fit clearly better"
        yield Note("no_better", f"This equation {how} than a flat line at the mean.")
    # Zero is nothing special to a position or a phase, nor to a linear parameter.
    structure = structure_of(best.problem.function)
    sizes = {*structure.nonlinear} - {*structure.phases, *structure.centres}
    is_size = np.array([slot.unknown.name in sizes for slot in best.problem.function.slots])
    errors = lengths(best.root_covariance) * fit.error_scale
    if names := _named(labels, is_size & ~best.doubtful & (errors > np.abs(best.theta))):
        verb, its = ("is", "its") if len(names) == 1 else ("are", "each")
        yield Note(
            "poorly_determined",
            f"{listed(names)} {verb} poorly determined: {its} standard error is larger than the "
            "value. Go by the profile interval, not by ±.",
            terms=names,
        )


def _contrast(other: Minimum, best: Minimum, labels: Sequence[str]) -> str:
    """Its values where they differ, nonlinear parameters first, and its sum of squares."""
    differs = np.abs(other.theta - best.theta) > 1e-3 * np.abs(best.theta)
    function = best.problem.function
    places = [k for k in (*function.nonlinear, *function.linear) if differs[k]]
    values = listed([f"{labels[k]} = {other.theta[k]:.6g}" for k in places])
    sums = (f"{minimum.misfit * minimum.misfit:.4g}" for minimum in (other, best))
    return f"{values} (sum of squares {' against '.join(sums)})"


def _named(labels: Sequence[str], chosen: Mask) -> tuple[str, ...]:
    return tuple(labels[k] for k in np.flatnonzero(chosen).tolist())
