"""The three methods' answers as tables, with the digits that disagree marked."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from squarely.explain.walkthrough.compute.elision import select
from squarely.explain.walkthrough.compute.pseudoinverse import redundant_columns
from squarely.explain.walkthrough.compute.rounding import MOST_DIGITS
from squarely.explain.walkthrough.compute.three_methods import (
    OURS,
    PLENTY_OF_DIGITS,
    MethodComparison,
    MethodResult,
    shared_digits,
)
from squarely.explain.walkthrough.typeset.document import Digits, Grid, GridLine
from squarely.explain.walkthrough.typeset.tex import shortened


def coefficient_grid(comparison: MethodComparison) -> Grid:
    caption = "Coefficients. Digits are marked from where they part from Squarely's."
    return Grid(
        caption,
        ("Term", *comparison.results),
        (*_coefficients(comparison), *_summaries(comparison)),
    )


def fitted_grid(comparison: MethodComparison) -> Grid:
    caption = "Fitted values, marked in the same way."
    return Grid(caption, ("Point", *comparison.results), tuple(_fitted_values(comparison)))


def _cells(
    comparison: MethodComparison, cell: Callable[[MethodResult], Digits]
) -> tuple[Digits, ...]:
    return tuple(
        cell(each) if each else Digits("no answer") for each in comparison.results.values()
    )


def _coefficients(comparison: MethodComparison) -> Iterator[GridLine]:
    names, dropped = comparison.fit.names, redundant_columns(comparison.fit)
    results = [result for result in comparison.results.values() if result]
    worst = [int(np.argmin(result.digits)) for result in results]

    def line(j: int) -> GridLine:
        def cell(each: MethodResult) -> Digits:
            if not comparison.vanishing[j]:
                return marked_digits(each.coefficients[j], each.digits[j])
            nothing = each.digits[j] >= PLENTY_OF_DIGITS
            return Digits("≈ 0") if nothing else marked_digits(each.coefficients[j], 0)

        cells = _cells(comparison, cell)
        if j in dropped:
            cells = (*cells[:-1], Digits("0 (left out)"))
        return GridLine(shortened(names[j], 40), cells)

    shown = select(len(names), 12, 6, *worst, *dropped[:1])
    return (GridLine("⋮", ()) if j is None else line(j) for j in shown)


def _summaries(comparison: MethodComparison) -> Iterator[GridLine]:
    def line(heading: str, cell: Callable[[MethodResult], Digits]) -> GridLine:
        return GridLine(heading, _cells(comparison, cell), summary=True)

    ours = comparison.results[OURS]
    yield line(
        "Digits shared with Squarely",
        lambda each: Digits("–" if each is ours else str(min(each.digits))),
    )
    if ours and ours.exact_digits is not None:
        yield line("Digits right, by exact arithmetic", lambda each: Digits(str(each.exact_digits)))
    yield line("Residual sum of squares", lambda each: marked_digits(each.rss, shown=7))
    yield line(
        "Largest gap in fitted values",
        lambda each: Digits("–") if each is ours else marked_digits(each.gap, shown=2),
    )


def _fitted_values(comparison: MethodComparison) -> Iterator[GridLine]:
    fit = comparison.fit
    scale = float(np.abs(fit.observed).max())

    def line(i: int) -> GridLine:
        def cell(each: MethodResult) -> Digits:
            return marked_digits(
                each.fitted[i], shared_digits(each.fitted[i], fit.fitted[i], scale), 10
            )

        row = int(fit.rows[i]) + 1
        return GridLine(f"Row {row:,}", _cells(comparison, cell), row)

    return (GridLine("⋮", ()) if i is None else line(i) for i in select(fit.n, 6, 4))


def marked_digits(value: float, agreed: int = MOST_DIGITS, shown: int = MOST_DIGITS) -> Digits:
    if not math.isfinite(value):
        return Digits("too large")
    if not value:
        return Digits("0") if agreed else Digits("", "0")
    mantissa, exponent = f"{value:.{shown - 1}e}".split("e")
    plain = -3 <= int(exponent) < 7
    decimals = max(shown - 1 - int(exponent), 0)
    text = f"{value:.{decimals}f}" if plain else mantissa
    first = next(place for place, character in enumerate(text) if character in "123456789")
    figures = [place for place in range(first, len(text)) if text[place].isdigit()]
    cut = len(text) if agreed >= shown else figures[agreed] if agreed else 0
    text = text.replace("-", "−")
    return Digits(text[:cut], text[cut:], None if plain else int(exponent))
