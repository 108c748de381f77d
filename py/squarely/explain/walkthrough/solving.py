"""The middle steps: the normal equations, and their solution."""

from collections.abc import Iterator

from squarely.explain.walkthrough.document import Block, Math
from squarely.explain.walkthrough.exact import Array, common_denominator
from squarely.explain.walkthrough.matrices import (
    combination,
    matrix,
    product,
    select,
)
from squarely.explain.walkthrough.notation import counted, shortened
from squarely.explain.walkthrough.numerals import DIGITS, numeral, rounded
from squarely.explain.walkthrough.sheet import Sheet
from squarely.explain.walkthrough.singular import Redundancy, redundant_columns
from squarely.notes import listed


def normal_equations(sheet: Sheet) -> Iterator[Block]:
    working, digits = sheet.working, sheet.solving_digits or DIGITS
    weighted = "weighted " * (working.weights is not None)
    yield sheet.say(
        rf"""Each number in those equations is a {weighted}dot product: of one column of $A$ with
        another on the left, and of a column with $\b$ on the right. Multiplying by the transpose
        $A^T$ forms them all at once. The best $\x$, written $\x̂$, therefore solves the
        normal equations:"""
    )
    yield sheet.result(r"A^T @W A \x̂ = A^T @W \b")
    products = {
        "gram": sheet.square("AᵀA", working.gram, digits),
        "moments": sheet.short("Aᵀb", working.moments, digits),
    }
    if working.exact and working.weights is None and None not in sheet.places:
        design = sheet.design()
        transpose = matrix("Aᵀ", sheet.columns, sheet.places, lambda j, i: numeral(design[i][j]))
        factors = {"A": sheet.design_matrix(), "b": sheet.tall("b", sheet.by_row(working.b))}
        yield sheet.show("A^T A = @turned @A = @gram", turned=transpose, **factors, **products)
        yield sheet.show(r"A^T \b = @turned @b = @moments", turned=transpose, **factors, **products)
    else:
        yield sheet.show("A^T @W A @is @gram", r"A^T @W \b @is @moments", **products)
    yield sheet.say(r"For example, the column headed @column gives this entry of $A^T @W \b$:")
    total = rounded(working.moments[sheet.sample_column], digits)
    terms = sheet.dot_product(working.b, total)
    yield sheet.show("@terms @is @total", terms=terms, total=numeral(total))


def inversion(sheet: Sheet) -> Iterator[Block]:
    working, digits = sheet.working, sheet.solving_digits or DIGITS
    if working.redundancy:
        yield from _pseudoinversion(sheet, working.redundancy)
        return
    yield sheet.say(
        """No column of $A$ can be made from the others, so the square matrix $A^T @W A$ has an
        inverse, and there is exactly one solution:"""
    )
    yield sheet.result(r"\x̂ = (A^T @W A)^{−1} A^T @W \b")
    if working.exact and len(sheet.columns) == 2:
        (a, b), (_, d) = working.gram
        yield sheet.say(
            """To invert a 2 × 2 matrix, swap the two entries on its diagonal, change the sign of
            the other two, and divide by the determinant, $@ad − @bb = @determinant$.""",
            ad=product(a, d),
            bb=product(b, b),
            determinant=numeral(a * d - b * b),
        )
        inverse = _over(sheet, "inverse", working.inverse, a * d - b * b)
    else:
        inverse = _inverse(sheet, "inverse", working.inverse)
    yield sheet.show(
        r"\x̂ @is @inverse @moments @is @solution",
        inverse=inverse,
        moments=sheet.short("Aᵀb", working.moments, digits),
        solution=sheet.short("x̂", working.coefficients),
    )
    yield from _cancellation(sheet)


def _pseudoinversion(sheet: Sheet, redundancy: Redundancy) -> Iterator[Block]:
    working, fit = sheet.working, sheet.working.fit
    names = [shortened(fit.names[j]) for j in redundant_columns(fit)]
    yield sheet.say(
        """Here $A$ has @columns but rank @rank: @names can be made from the other columns.""",
        columns=counted(len(fit.names), "column"),
        rank=str(fit.rank),
        names=listed(names),
    )
    if (recipe := redundancy.recipe) is not None:
        used = recipe.nonzero()[0].tolist()
        chosen = tuple(None if k is None else used[k] for k in select(len(used), 5, 3))
        parts = combination(
            chosen,
            {j: rounded(recipe[j]) for j in used},
            lambda j: sheet.math("{(@name)}", name=sheet.name(j))[0],
        )
        name = sheet.name(redundancy.column)
        yield sheet.show("{(@name)} @is @parts", name=name, parts=parts or sheet.math(r"\0"))
    yield sheet.say(
        r"""So $A^T @W A$ is singular: it has no inverse. The bowl has become a level trough, and
        the normal equations have endlessly many solutions, all with the same $S$. The
        pseudoinverse, marked +, inverts what can be inverted and picks the shortest of them:"""
    )
    yield sheet.result(r"\x^+ = (A^T @W A)^+ A^T @W \b")
    if redundancy.pseudoinverse is None or redundancy.shortest is None:
        yield sheet.aside(
            """Its entries are left out: these columns are so unequal in size, or so nearly
            parallel, that the computer's 16 digits cannot give them reliably."""
        )
    else:
        yield sheet.show(
            r"\x^+ @is @inverse @moments @is @solution",
            inverse=_inverse(sheet, "pseudoinverse", redundancy.pseudoinverse),
            moments=sheet.short("Aᵀb", working.moments, sheet.solving_digits or DIGITS),
            solution=sheet.short("x⁺", redundancy.shortest),
        )
        yield from _cancellation(sheet)
    yield sheet.say(
        r"""Squarely picks another of the solutions. It leaves out what is redundant, which comes
        to a coefficient of 0, and reports that coefficient as undefined. Every solution gives the
        same $A\x$, so the remaining steps hold for both."""
    )
    yield sheet.show(r"\x̂ @is @solution", solution=sheet.short("x̂", working.coefficients))


def _inverse(sheet: Sheet, name: str, inverse: Array) -> tuple[Math, ...]:
    if sheet.working.exact:
        return _over(sheet, name, inverse, common_denominator(inverse))
    return (sheet.square(name, inverse, sheet.solving_digits or DIGITS),)


def _over(sheet: Sheet, name: str, inverse: Array, denominator: int) -> tuple[Math, ...]:
    whole = sheet.square(name, inverse * denominator)
    source = "@whole" if denominator == 1 else r"\frac{1}{@denominator} @whole"
    return sheet.math(source, denominator=numeral(denominator), whole=whole)


def _cancellation(sheet: Sheet) -> Iterator[Block]:
    if sheet.solving_digits is None and None not in sheet.columns:
        yield sheet.aside(
            """Multiplying these rounded entries will not give this result, because large terms
            nearly cancel and what is left lies in digits that are not shown. The result is the
            accurate one. A computer that follows this formula meets the same trouble, at its
            16th digit."""
        )
