"""What the user should know before trusting a fit's numbers."""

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
