"""What the user should know before trusting a fit's numbers."""

import math
from collections.abc import Iterator

import numpy as np

from squarely.model.expression import Name
from squarely.notes import Note, listed
from squarely.stats.capabilities import HasDesignMatrix
from squarely.stats.fit import Fit

_PRINTED_DIGITS = 6


def notes_on(fit: Fit) -> tuple[Note, ...]:
    return tuple(_notes(fit))


def _notes(fit: Fit) -> Iterator[Note]:
    yield from fit.cautions
    yield from fit.sample.notes
    yield from _redundancy(fit)
    yield from _scatter(fit)
    if isinstance(fit, HasDesignMatrix):
        yield from _digits(fit)
    if not fit.formula.intercept:
        yield Note(
            "uncentred",
            "Without an intercept, R² is uncentred: it compares the fit with zero, not with the "
            "mean, so it cannot be ranked against the R² of a model that has one.",
        )
    if not isinstance(fit.formula.response, Name):
        message = f"Coefficients, fitted values, errors and R² are on the scale of {fit.response}."
        yield Note("scale", message)
    if fit.sample.has_uncertain_predictors:
        message = "Each row's σ includes the ± of its predictors, times the slope of the fit there."
        yield Note("errors_in_x", message)
    if fit.sample.known_sigma:
        yield Note(
            "known_sigma",
            "Standard errors come from the given σ and are not rescaled by the scatter; "
            "tests and intervals use the normal distribution.",
        )


def _redundancy(fit: Fit) -> Iterator[Note]:
    names = fit.names
    terms = tuple(names[k] for k in np.flatnonzero(np.isnan(fit.coefficients)))
    if terms:
        verb, it = ("is", "it") if len(terms) == 1 else ("are", "them")
        yield Note(
            "redundant",
            f"{listed(terms)} {verb} redundant: on these rows the other terms already determine "
            f"{it}, so no coefficient is defined for {it}. This is one of many equally good fits.",
            terms=terms,
        )


def _scatter(fit: Fit) -> Iterator[Note]:
    if np.isnan(fit.r_squared):
        yield Note("constant_response", f"{fit.response} does not vary, so R² is undefined.")
    if fit.sample.known_sigma:
        yield from filter(None, [agreement(fit)])
        return
    if fit.df_residual == 0:
        yield Note(
            "saturated",
            "There are as many coefficients as rows, so the fit passes through every point and "
            "nothing is left to estimate standard errors or intervals from.",
        )
    elif fit.adjusted_r_squared == 1:
        yield Note(
            "perfect_fit",
            "The fit is essentially exact, so standard errors and p-values say little.",
        )


def agreement(fit: Fit) -> Note | None:
    """Whether the scatter is what the error bars promise, by χ² at 2.5% on either side."""
    if math.isnan(chance := fit.chi_squared_p_value):
        return None
    test = f"χ² = {fit.chi_squared:.4g} on {fit.df_residual:,} df"
    if chance < 0.025:
        return Note(
            "too_much_scatter",
            f"The points scatter {fit.residual_sd:.3g} times as much as their error bars allow "
            f"({test}). Either the bars are too small or the model is wrong, so do not trust the ± "
            "of the results.",
        )
    if chance > 0.975:
        return Note(
            "too_little_scatter",
            f"The points scatter only {fit.residual_sd:.0%} as much as their error bars allow "
            f"({test}). The bars may be too large, or hold an error that all the points share.",
        )
    message = f"The scatter agrees with the error bars ({test}, p = {chance:.2f})."
    return Note("scatter_agrees", message)


def _digits(fit: HasDesignMatrix) -> Iterator[Note]:
    shaky = fit.sensitivities > 10.0**-_PRINTED_DIGITS * np.abs(fit.coefficients)
    if shaky.any():
        names = fit.names
        terms = tuple(names[k] for k in np.flatnonzero(shaky))
        yield Note(
            "few_digits",
            f"The data support fewer than {_PRINTED_DIGITS} digits of {listed(terms)}: rounding in "
            "the last digit of the inputs is enough to change the rest.",
            terms=terms,
        )
