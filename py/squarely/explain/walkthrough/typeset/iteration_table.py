"""The steps to an equation's answer as a table, with the digits that are yet to settle marked."""

from fractions import Fraction

from squarely.arithmetic.products import norm
from squarely.explain.walkthrough.compute.elision import select
from squarely.explain.walkthrough.compute.three_methods import shared_digits
from squarely.explain.walkthrough.typeset.comparison_tables import marked_digits
from squarely.explain.walkthrough.typeset.document import Digits, Grid, GridLine
from squarely.explain.walkthrough.typeset.tex import shortened
from squarely.stats.descents import Iterates
from squarely.stats.fit import Fit

_SHOWN = 6


def iteration_grid(fit: Fit, iterates: Iterates) -> Grid:
    places = iterates.moving.nonzero()[0].tolist()
    answers = [*fit.coefficients[places].tolist(), fit.rss]
    rounding = 1e-14 * norm(fit.observed * fit.root_weights)
    floors = [*iterates.floors[places].tolist(), 1e-22 * fit.tss + rounding * rounding]
    halved = any(share < 1 for share in iterates.shares)

    def cell(value: float, answer: float, floor: float) -> Digits:
        if abs(value) <= floor and abs(answer) <= floor:
            return Digits("≈ 0")
        return marked_digits(value, shared_digits(value, answer), _SHOWN)

    def line(step: int) -> GridLine:
        values = [*iterates.coefficients[step, places].tolist(), float(iterates.sums[step])]
        share = iterates.shares[step - 1] if step else None
        taken = Digits("" if share is None else "all" if share == 1 else str(Fraction(share)))
        cells = (*map(cell, values, answers, floors), *[taken] * halved)
        return GridLine(str(step or "Start"), cells)

    count = len(iterates.sums)
    lines = (GridLine("⋮", ()) if k is None else line(k) for k in select(count, 10, 6, count - 2))
    reported = (*map(cell, answers, answers, floors), *[Digits("")] * halved)
    return Grid(
        "The values after each step. Digits are marked from where they part from the answer.",
        ("Step", *(shortened(fit.names[k]) for k in places), "Sum of squares", *["Taken"] * halved),
        (*lines, GridLine("Reported", reported, summary=True)),
    )
