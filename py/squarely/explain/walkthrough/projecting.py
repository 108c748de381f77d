"""The geometric steps: the projection of b, and the residual at a right angle to it."""

import math
from collections.abc import Iterator

from squarely.explain.walkthrough.document import Block
from squarely.explain.walkthrough.exact import Array
from squarely.explain.walkthrough.matrices import indices, matrix, product, summed
from squarely.explain.walkthrough.notation import raised
from squarely.explain.walkthrough.numerals import (
    DIGITS,
    Shown,
    dot,
    enough_digits,
    last_place,
    numeral,
    rounded,
    rounded_at,
    stacked,
    steady_place,
)
from squarely.explain.walkthrough.sheet import Entries, Sheet


def _common_place(sheet: Sheet) -> int:
    """Where to round b, p and e so that they can be subtracted, and e still has digits."""
    working, places = sheet.working, indices(sheet.places)
    place = steady_place([*working.b[places], *working.p[places]])
    return place if working.perfect else min(place, last_place([*working.e[places]], DIGITS - 1))


def _at(sheet: Sheet, values: Array, place: int) -> Entries:
    return {i: rounded_at(values[i], place) for i in indices(sheet.places)}


def projection(sheet: Sheet) -> Iterator[Block]:
    working, place = sheet.working, _common_place(sheet)
    p = _at(sheet, working.p, place)

    def redo(digits: int) -> list[Shown]:
        solution = sheet.by_column(working.coefficients, digits).values()
        return [dot(row.values(), solution) for row in sheet.design(digits).values()]

    whole = None not in sheet.columns
    needed = enough_digits(redo, [*p.values()], sheet.most_digits, place) if whole else None
    digits = needed or DIGITS
    yield sheet.say(
        r"""Put $\x̂$ back into the model. Each row of $A$ times $\x̂$ is the height of the fit at
        that row. Together they make $\p$, the projection of $\b$: of all the vectors in the
        column space, the one with the least $S$."""
    )
    yield sheet.show(
        r"\p = A \x̂ @is @A @solution @is @p",
        A=sheet.design_matrix(digits),
        solution=sheet.short("x̂", working.coefficients, digits),
        p=sheet.tall("p", p),
    )
    if whole and not needed:
        yield sheet.aside(
            rf"""Large terms nearly cancel here: to get $\p$ from this product takes more than
            {sheet.most_digits} digits of $A$ and $\x̂$."""
        )
        return
    first, solution = sheet.design(digits)[0], sheet.by_column(working.coefficients, digits)
    yield sheet.say("In row @row, for example:")
    terms = summed(sheet.columns, lambda j: product(first[j], solution[j]))
    yield sheet.show("@terms @is @p", terms=terms, p=stacked(p[0]))


def residuals(sheet: Sheet) -> Iterator[Block]:
    working, place = sheet.working, _common_place(sheet)
    e = _at(sheet, working.e, place)

    def operands(digits: int) -> list[Entries]:
        return [_at(sheet, values, place + DIGITS - digits) for values in (working.b, working.p)]

    def redo(digits: int) -> list[Shown]:
        b, p = operands(digits)
        return [b[i] - p[i] for i in b]

    b, p = operands(enough_digits(redo, [*e.values()], sheet.most_digits, place) or DIGITS)
    yield sheet.say(
        r"""What the fit leaves over is the residual $\e$: how far each point lies above the fit,
        or below it if negative."""
    )
    yield sheet.show(
        r"\e = \b − \p @is @b − @p @is @e",
        b=sheet.tall("b", b),
        p=sheet.tall("p", p),
        e=sheet.tall("e", e),
    )
    weighted = "weighted " * (working.weights is not None)
    yield sheet.say(
        rf"""The normal equations can be written $A^T @W (\b − A\x̂) = \0$. So they say that the
        {weighted}residual is perpendicular, or normal, to every column of $A$. That
        is where their name comes from."""
    )
    zeros = matrix("Aᵀe", sheet.columns, (0,), lambda *_: numeral(0))
    yield sheet.result(r"A^T @W \e = @zeros", zeros=zeros)
    if weighted and working.fit.n == 3:
        yield sheet.aside("In the picture, each row is multiplied by the root of its weight.")
    if working.perfect:
        return
    total = f"The first entry says that the {weighted}residuals add up to zero. "
    yield sheet.say(
        f"{total * working.fit.formula.intercept}Check the entry for the column headed @column:"
    )
    terms = sheet.dot_product(working.e, rounded(working.rss * 0))
    yield sheet.show("@terms @is 0", terms=terms)
    if working.leftover:
        yield sheet.aside(
            r"""Added up by the computer, none of these dot products exceeds @leftover times the
            lengths of its two vectors. That much is rounding.""",
            leftover=raised(numeral(10), math.ceil(math.log10(working.leftover))),
        )
