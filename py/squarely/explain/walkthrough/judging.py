"""The later steps: fitted values, residuals, sums of squares, and the measures made from them."""

import math
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction

from squarely.explain.walkthrough.document import Block, Math
from squarely.explain.walkthrough.matrices import indices, matrix, product, summed
from squarely.explain.walkthrough.notation import Insert, operator, raised
from squarely.explain.walkthrough.numerals import (
    DIGITS,
    Shown,
    Value,
    answer,
    bracketed,
    dot,
    enough_digits,
    factor,
    last_place,
    numeral,
    rounded,
    rounded_at,
    squared,
)
from squarely.explain.walkthrough.sheet import MOST_MATRIX_DIGITS, Entries, Sheet

Term = tuple[Shown, Iterable[Math]]


def _at_one_place(sheet: Sheet, extra: int = 0) -> tuple[Entries, ...]:
    """b, p and e, rounded at the same decimal place, or `extra` places further."""
    working, places = sheet.working, indices(sheet.places)
    vectors = [values[places].tolist() for values in (working.b, working.p, working.e)]
    place = last_place(vectors[0] + vectors[1])
    if not working.perfect:
        place = min(place, last_place(vectors[2], DIGITS - 1))
    return tuple(
        {i: rounded_at(value, place - extra) for i, value in zip(places, values, strict=True)}
        for values in vectors
    )


def projection(sheet: Sheet) -> Iterator[Block]:
    working, (_, p, _) = sheet.working, _at_one_place(sheet)

    def redo(digits: int) -> list[Shown]:
        solution = sheet.by_column(working.coefficients, digits).values()
        return [dot(row.values(), solution) for row in sheet.design(digits).values()]

    whole = None not in sheet.columns
    needed = enough_digits(redo, [*p.values()], MOST_MATRIX_DIGITS) if whole else None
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
            rf"""Here too, large terms nearly cancel: to get $\p$ from this product takes more than
            {MOST_MATRIX_DIGITS} digits of $A$ and $\x̂$."""
        )
        return
    first, solution = sheet.design(digits)[0], sheet.by_column(working.coefficients, digits)
    yield sheet.say("In row @row, for example:")
    terms = summed(sheet.columns, lambda j: product(first[j], solution[j]))
    yield sheet.show("@terms @is @p", terms=terms, p=numeral(p[0]))


def residuals(sheet: Sheet) -> Iterator[Block]:
    working, (_, _, e) = sheet.working, _at_one_place(sheet)

    def redo(digits: int) -> list[Shown]:
        b, p, _ = _at_one_place(sheet, digits - DIGITS)
        return [b[i] - p[i] for i in b]

    digits = enough_digits(redo, [*e.values()], MOST_MATRIX_DIGITS)
    b, p, _ = _at_one_place(sheet, (digits or DIGITS) - DIGITS)
    yield sheet.say(
        """What the fit leaves over is the residual: how far each point lies above the fit, or
        below it if negative."""
    )
    yield sheet.show(
        r"\e = \b − \p @is @b − @p @is @e",
        b=sheet.tall("b", b),
        p=sheet.tall("p", p),
        e=sheet.tall("e", e),
    )
    weighted = working.weights is not None
    yield sheet.say(
        rf"""The normal equations can be written $A^T @W (\b − A\x̂) = \0$. So they say that the
        {"weighted " * weighted}residual is perpendicular, or normal, to every column of $A$. That
        is where their name comes from."""
    )
    zeros = matrix("Aᵀe", sheet.columns, (0,), lambda *_: numeral(0))
    yield sheet.result(r"A^T @W \e = @zeros", zeros=zeros)
    if working.perfect:
        return
    sums = f" With the column of ones, this says that the {'weighted ' * weighted}residuals add up "
    yield sheet.say(
        (f"{sums} to zero. " if working.fit.formula.intercept else "") + "Check the last column:"
    )
    terms = sheet.dot_product(len(working.moments) - 1, working.e, rounded(working.rss * 0))
    yield sheet.show("@terms @is 0", terms=terms)
    if working.leftover:
        yield sheet.aside(
            r"""Added up by the computer, none of these dot products exceeds @leftover times the
            lengths of its two vectors. That much is rounding.""",
            leftover=raised(numeral(10), math.ceil(math.log10(working.leftover))),
        )


def _squares(sheet: Sheet, square: Callable[[int, int], Term], total: Value) -> dict[str, Insert]:
    def term(i: int, digits: int) -> Term:
        value, notation = square(i, digits)
        for weight in sheet.weight(i, digits):
            return weight * value, (numeral(weight), operator("·"), *notation)
        return value, notation

    return {"terms": sheet.written_sum(term, rounded(total)), "total": numeral(total)}


def sums_of_squares(sheet: Sheet) -> Iterator[Block]:
    working, fit = sheet.working, sheet.working.fit

    def miss(i: int, digits: int) -> Term:
        e = sheet.by_row(working.e, digits)[i]
        return e * e, [squared(e)]

    def deviation(i: int, digits: int) -> Term:
        b = sheet.by_row(working.b, digits)[i]
        if not fit.formula.intercept:
            return b * b, [squared(b)]
        mean = sheet.like_b(working.mean, digits)
        return (b - mean) ** 2, [raised(bracketed(numeral(b), operator("−"), factor(mean)), 2)]

    known = " With known standard deviations it is called $χ^2$." * fit.sample.known_sigma
    yield sheet.say(f"The residual sum of squares is $S$ at the bottom of the bowl.{known}")
    yield sheet.show(
        "RSS = ∑ @w {e_i}^2 @is @terms @is @total", **_squares(sheet, miss, working.rss)
    )
    if fit.formula.intercept:
        yield sheet.say(
            rf"""Is that small? Compare it with a model that ignores the predictors and always
            answers the {"weighted " * (working.weights is not None)}mean of $\b$, which is
            $ȳ @is @mean$. Its misses give the total sum of squares.""",
            mean=numeral(sheet.like_b(working.mean)),
        )
    else:
        yield sheet.say(
            """Is that small? With no intercept, the model to beat is the one that always answers
            zero. Its misses give the total sum of squares."""
        )
    square = "{(b_i − ȳ)}^2" if fit.formula.intercept else "{b_i}^2"
    yield sheet.show(
        f"TSS = ∑ @w {square} @is @terms @is @total", **_squares(sheet, deviation, working.tss)
    )


def measures(sheet: Sheet) -> Iterator[Block]:
    working, fit = sheet.working, sheet.working.fit
    yield from _r_squared(sheet)
    unweighted = " Neither uses the weights." * (working.weights is not None)
    yield sheet.say(
        f"""Two more measures give the size of a typical miss, in the units of @y. The root mean
        square error counts large misses more heavily than the mean absolute error
        does.{unweighted}"""
    )
    squares, sizes, rmse = working.squared_errors, working.absolute_errors, rounded(fit.rmse)
    if isinstance(squares, Fraction):
        yield sheet.show(
            r"RMSE = \sqrt{∑ {e_i}^2 / n} = \sqrt{@mean} ≈ @rmse",
            mean=numeral(squares / fit.n),
            rmse=numeral(rmse),
        )
    else:
        digits = enough_digits(lambda d: [(rounded(squares, d) / fit.n).sqrt()], [rmse])
        yield sheet.show(
            r"RMSE = \sqrt{∑ {e_i}^2 / n} ≈ \sqrt{@squares / @n} ≈ @rmse",
            squares=numeral(rounded(squares, digits or DIGITS)),
            rmse=numeral(rmse),
        )
    digits = enough_digits(lambda d: [rounded(sizes, d) / fit.n], [rounded(sizes / fit.n)])
    yield sheet.show(
        r"MAE = ∑ |e_i| / n @is @sizes ÷ @n @is @mae",
        sizes=numeral(rounded(sizes, digits or DIGITS)),
        mae=answer(sizes / fit.n),
    )


def _r_squared(sheet: Sheet) -> Iterator[Block]:
    working, fit = sheet.working, sheet.working.fit
    if math.isnan(working.r_squared):
        yield sheet.say(
            r"""$R^2 = 1 − RSS / TSS$ is the share of the total that the fit accounts for. Here
            TSS is 0: there is nothing to account for, and $R^2$ is undefined."""
        )
        return
    uncentred = " Measured against zero, it is called uncentred, and cannot be compared with the "
    yield sheet.say(
        r"""Because of the right angle, Pythagoras splits TSS into a part that the fit accounts for
        and the part RSS that it does not. $R^2$ is the first part's share, from 0 to 1."""
        + ("" if fit.formula.intercept else f"{uncentred} $R^2$ of a model with an intercept.")
    )
    # An imperfect fit keeps enough digits not to round up to 1.
    missed = float(working.rss / working.tss)
    nines = int(-math.log10(missed)) if missed and not working.perfect else 0
    share = rounded(working.r_squared, min(max(DIGITS, nines + 2), 15))
    sums = (working.rss, working.tss)
    digits = enough_digits(lambda d: [1 - rounded(sums[0], d) / rounded(sums[1], d)], [share])
    rss, tss = (numeral(rounded(value, digits or DIGITS)) for value in sums)
    quotient = "@rss ÷ @tss" if working.exact else r"\frac{@rss}{@tss}"
    yield sheet.show(
        rf"R^2 = 1 − \frac{{RSS}}{{TSS}} @is 1 − {quotient} @is @share",
        rss=rss,
        tss=tss,
        share=answer(share),
    )
