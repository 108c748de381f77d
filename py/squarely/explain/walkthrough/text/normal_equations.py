"""The middle steps: the normal equations, and their solution."""

from collections.abc import Iterator

from squarely.explain.walkthrough.compute.elision import select
from squarely.explain.walkthrough.compute.exact import Array, common_denominator
from squarely.explain.walkthrough.compute.pseudoinverse import Redundancy, redundant_columns
from squarely.explain.walkthrough.compute.rounding import DIGITS, rounded
from squarely.explain.walkthrough.typeset.document import Block, Math
from squarely.explain.walkthrough.typeset.matrices import combination, matrix, product
from squarely.explain.walkthrough.typeset.numerals import numeral
from squarely.explain.walkthrough.typeset.tex import counted, shortened
from squarely.explain.walkthrough.typeset.writer import Writer
from squarely.notes import listed


def normal_equations(writer: Writer) -> Iterator[Block]:
    derivation, digits = writer.derivation, writer.solving_digits or DIGITS
    weighted = "weighted " * (derivation.weights is not None)
    yield writer.say(
        rf"""Each number in those equations is a {weighted}dot product: of one column of $A$ with
        another on the left, and of a column with $\b$ on the right. Multiplying by the transpose
        $A^T$ forms them all at once. The best $\x$, written $\x̂$, therefore solves the
        normal equations:"""
    )
    yield writer.result(r"A^T @W A \x̂ = A^T @W \b")
    products = {
        "gram": writer.square("AᵀA", derivation.gram, digits),
        "moments": writer.short("Aᵀb", derivation.moments, digits),
    }
    if derivation.exact and derivation.weights is None and None not in writer.places:
        design = writer.design()
        transpose = matrix("Aᵀ", writer.columns, writer.places, lambda j, i: numeral(design[i][j]))
        factors = {"A": writer.design_matrix(), "b": writer.tall("b", writer.by_row(derivation.b))}
        yield writer.show("A^T A = @turned @A = @gram", turned=transpose, **factors, **products)
        yield writer.show(
            r"A^T \b = @turned @b = @moments", turned=transpose, **factors, **products
        )
    else:
        yield writer.show("A^T @W A @is @gram", r"A^T @W \b @is @moments", **products)
    yield writer.say(r"For example, the column headed @column gives this entry of $A^T @W \b$:")
    total = rounded(derivation.moments[writer.sample_column], digits)
    terms = writer.dot_product(derivation.b, total)
    yield writer.show("@terms @is @total", terms=terms, total=numeral(total))


def inversion(writer: Writer) -> Iterator[Block]:
    derivation, digits = writer.derivation, writer.solving_digits or DIGITS
    if derivation.redundancy:
        yield from _pseudoinversion(writer, derivation.redundancy)
        return
    yield writer.say(
        """No column of $A$ can be made from the others, so the square matrix $A^T @W A$ has an
        inverse, and there is exactly one solution:"""
    )
    yield writer.result(r"\x̂ = (A^T @W A)^{−1} A^T @W \b")
    if derivation.exact and len(writer.columns) == 2:
        (a, b), (_, d) = derivation.gram
        yield writer.say(
            """To invert a 2 × 2 matrix, swap the two entries on its diagonal, change the sign of
            the other two, and divide by the determinant, $@ad − @bb = @determinant$.""",
            ad=product(a, d),
            bb=product(b, b),
            determinant=numeral(a * d - b * b),
        )
        inverse = _over(writer, "inverse", derivation.inverse, a * d - b * b)
    else:
        inverse = _inverse(writer, "inverse", derivation.inverse)
    yield writer.show(
        r"\x̂ @is @inverse @moments @is @solution",
        inverse=inverse,
        moments=writer.short("Aᵀb", derivation.moments, digits),
        solution=writer.short("x̂", derivation.coefficients),
    )
    yield from _cancellation(writer)


def _pseudoinversion(writer: Writer, redundancy: Redundancy) -> Iterator[Block]:
    derivation, fit = writer.derivation, writer.derivation.fit
    names = [shortened(fit.names[j]) for j in redundant_columns(fit)]
    yield writer.say(
        """Here $A$ has @columns but rank @rank: @names can be made from the other columns.""",
        columns=counted(len(fit.names), "column"),
        rank=str(fit.rank),
        names=listed(names),
    )
    if (multiples := redundancy.multiples) is not None:
        used = multiples.nonzero()[0].tolist()
        chosen = tuple(None if k is None else used[k] for k in select(len(used), 5, 3))
        parts = combination(
            chosen,
            {j: rounded(multiples[j]) for j in used},
            lambda j: writer.math("{(@name)}", name=writer.name(j))[0],
        )
        name = writer.name(redundancy.column)
        yield writer.show("{(@name)} @is @parts", name=name, parts=parts or writer.math(r"\0"))
    yield writer.say(
        r"""So $A^T @W A$ is singular: it has no inverse. The bowl has become a level trough, and
        the normal equations have endlessly many solutions, all with the same $S$. The
        pseudoinverse, marked +, inverts what can be inverted and picks the shortest of them:"""
    )
    yield writer.result(r"\x^+ = (A^T @W A)^+ A^T @W \b")
    if redundancy.pseudoinverse is None or redundancy.shortest is None:
        yield writer.aside(
            """Its entries are left out: these columns are so unequal in size, or so nearly
            parallel, that the computer's 16 digits cannot give them reliably."""
        )
    else:
        yield writer.show(
            r"\x^+ @is @inverse @moments @is @solution",
            inverse=_inverse(writer, "pseudoinverse", redundancy.pseudoinverse),
            moments=writer.short("Aᵀb", derivation.moments, writer.solving_digits or DIGITS),
            solution=writer.short("x⁺", redundancy.shortest),
        )
        yield from _cancellation(writer)
    yield writer.say(
        r"""Squarely picks another of the solutions. It leaves out what is redundant, which comes
        to a coefficient of 0, and reports that coefficient as undefined. Every solution gives the
        same $A\x$, so the remaining steps hold for both."""
    )
    yield writer.show(r"\x̂ @is @solution", solution=writer.short("x̂", derivation.coefficients))


def _inverse(writer: Writer, name: str, inverse: Array) -> tuple[Math, ...]:
    if writer.derivation.exact:
        return _over(writer, name, inverse, common_denominator(inverse))
    return (writer.square(name, inverse, writer.solving_digits or DIGITS),)


def _over(writer: Writer, name: str, inverse: Array, denominator: int) -> tuple[Math, ...]:
    whole = writer.square(name, inverse * denominator)
    source = "@whole" if denominator == 1 else r"\frac{1}{@denominator} @whole"
    return writer.math(source, denominator=numeral(denominator), whole=whole)


def _cancellation(writer: Writer) -> Iterator[Block]:
    if writer.solving_digits is None and None not in writer.columns:
        yield writer.aside(
            """Multiplying these rounded entries will not give this result, because large terms
            nearly cancel and what is left lies in digits that are not shown. The result is the
            accurate one. A computer that follows this formula meets the same trouble, at its
            16th digit."""
        )
