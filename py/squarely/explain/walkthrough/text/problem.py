"""The first steps: the problem as matrices, why it has no solution, and what to ask instead."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from squarely.explain.walkthrough.compute import exact
from squarely.explain.walkthrough.compute.elision import indices, select
from squarely.explain.walkthrough.compute.rounding import DIGITS
from squarely.explain.walkthrough.typeset.document import Block, Math, MathToken
from squarely.explain.walkthrough.typeset.matrices import combination, matrix, summed, system
from squarely.explain.walkthrough.typeset.numerals import factor, numeral, squared
from squarely.explain.walkthrough.typeset.tex import (
    counted,
    group,
    label,
    operator,
    shortened,
    unknown,
)
from squarely.explain.walkthrough.typeset.writer import Writer
from squarely.model.expression import Name, is_condition, walk
from squarely.notes import listed


def matrices(writer: Writer) -> Iterator[Block]:
    derivation, fit = writer.derivation, writer.derivation.fit
    constant = fit.formula.intercept
    model = summed(
        writer.columns,
        lambda j: [unknown(j) if constant and not j else group(unknown(j), writer.name(j))],
    )
    yield writer.say(
        "We have @rows of data, and we want the @unknowns that bring this model closest to them:",
        rows=counted(fit.n, "row"),
        unknowns=counted(len(fit.names), "number"),
    )
    yield writer.show("@y ≈ @model", model=model)
    yield writer.say(
        r"""Work out each term at each row, and set the results in a matrix $A$: one row for each
        point, one column for each term. The observed values of @y go in a vector $\b$, and the
        unknowns in a vector $\x$."""
    )
    headings = tuple(MathToken("mn", "") if j is None else writer.name(j) for j in writer.columns)
    yield writer.show(
        "A = @A",
        r"\b = @b",
        r"\x = @x",
        A=replace(writer.design_matrix(), headings=headings, numbered=True),
        b=replace(
            writer.tall("b", writer.by_row(derivation.b)), headings=(label(fit.response, 12),)
        ),
        x=matrix("x", writer.columns, (0,), lambda j, _: unknown(j)),
    )
    yield writer.say(" ".join(_about_columns(writer)), **_column_names(writer))
    if derivation.weights is not None:
        meaning = (
            "Each row has a known standard deviation $σ_i$, and so a weight $w_i = 1/σ_i^2$."
            if fit.sample.known_sigma
            else "Each row also has a weight $w_i$, which says how far to trust it."
        )
        yield writer.say(f"{meaning} The weights go down the diagonal of a matrix $W$:")
        weights = writer.tall("w", writer.by_row(derivation.weights))
        yield writer.show("W = @diag @weights", diag="diag", weights=weights)


def _column_names(writer: Writer) -> dict[str, str]:
    design = writer.derivation.fit.design
    return {
        "categories": listed(
            [shortened(c.column) for c in design.categories if not c.only_compared]
        ),
        "times": listed([f"{shortened(name)} in {u}s" for name, u in design.time_units.items()]),
    }


def _about_columns(writer: Writer) -> Iterator[str]:
    fit = writer.derivation.fit
    if fit.formula.intercept:
        yield "The column of ones carries the intercept $c_0$."
    else:
        yield "This model has no intercept, so no column of ones is added."
    powers = [power for monomial in fit.design.monomials for _, power in monomial.powers]
    if max(powers, default=1) > 1:
        yield (
            "The powers make the fit curve, yet each is just one more column of known numbers. "
            "The model is linear in the unknowns, and that is all the method needs."
        )
    if any(is_condition(part) for node in fit.design.quantities for part in walk(node)):
        yield "A condition counts 1 in the rows where it holds, and 0 in the others."
    if any(monomial.levels for monomial in fit.design.monomials):
        yield (
            "Levels of @categories have columns of their own, which are 0 in the rows of other "
            "levels. A level with no column is the baseline."
        )
    if fit.design.time_units:
        yield "Time is counted as a number, and a date from the start of 1970: @times."
    if fit.rows[-1] >= fit.n:
        yield "Rows keep their numbers from the data, and only those that were fitted are here."
    if not isinstance(fit.formula.response, Name):
        yield "Every fitted value and error below is on the scale of @y."


def no_solution(writer: Writer) -> Iterator[Block]:
    derivation, fit = writer.derivation, writer.derivation.fit
    design, b = writer.design(), writer.by_row(derivation.b)
    yield writer.say(
        r"A fit through every point would solve $A\x = \b$, which is @equations in @unknowns:",
        equations=counted(fit.n, "equation"),
        unknowns=counted(len(fit.names), "unknown"),
    )
    lines = {
        i: (*combination(writer.columns, design[i], unknown), operator("="), numeral(b[i]))
        for i in design
    }
    equations = replace(system("Ax = b", writer.places, lines), numbered=True)
    yield writer.show("@equations", equations=writer.linked(equations))
    if derivation.perfect:
        reason = (
            "the model has as many independent columns as there are rows, so it can pass through "
            "any values at all. That says nothing of how well it predicts"
            if fit.rank == fit.n
            else "the points lie on the model, as far as the computer's digits can tell"
        )
        yield writer.say(
            rf"""Usually such a system has no solution, but this one has: {reason}. The method
            below does not need to know that. It will find the solution, with errors that are
            zero but for any rounding."""
        )
        return
    yield from _contradiction(writer)
    yield writer.say(
        r"""Whatever $\x$ is, $A\x$ is a combination of the columns of $A$. All such combinations
        make up its column space, which has @rank, while $\b$ lives in a space with @all. Here $\b$
        lies outside the column space, so no $\x$ can reach it.""",
        rank=counted(fit.rank, "dimension"),
        all=f"{fit.n:,}",
    )


def _contradiction(writer: Writer) -> Iterator[Block]:
    """Solve just enough of the equations, and watch a later one fail."""
    derivation, fit, size = writer.derivation, writer.derivation.fit, len(writer.columns)
    design = derivation.exact_design
    if design is None or size >= fit.n:
        return
    if fit.refit(fit.sample.take(np.arange(size))).rank < size:
        return
    first = design[:size]
    forced = exact.solved(first.T @ first, first.T @ derivation.b[:size])
    place = int((design @ forced != derivation.b).argmax())
    yield writer.say(
        r"""Try it. The first @enough $\x = (@forced)$. The left side of row @failing is then
        @found, but the right side is @wanted.""",
        enough=f"{size} equations alone force" if size > 1 else "equation alone forces",
        forced=tuple(part for value in forced for part in (operator(","), numeral(value)))[1:],
        failing=str(fit.rows[place] + 1),
        found=numeral(design[place] @ forced),
        wanted=numeral(derivation.b[place]),
    )


def derivatives(writer: Writer) -> Iterator[Block]:
    derivation = writer.derivation
    design, b = writer.design(), writer.by_row(derivation.b)

    def square(i: int) -> list[Math]:
        negated = {j: -entry for j, entry in design[i].items()}
        miss = squared(numeral(b[i]), *combination(writer.columns, negated, unknown, leading=False))
        return [*map(factor, writer.weight(i)), miss]

    weighted = " multiply by its weight," * (derivation.weights is not None)
    yield writer.say(
        rf"""So ask for the $\x$ that misses least. Take the miss in each row, square it so that
        misses above and below cannot cancel,{weighted} and add up. With $\a_i$ for row $i$
        of $A$:"""
    )
    squares = summed(select(derivation.fit.n, 3, 1), square)
    yield writer.show(r"S = ∑ @w (b_i − \a_i · \x)^2 @is @squares", squares=squares)
    yield writer.say(
        """$S$ is a bowl over the unknowns, and at the bottom of a bowl the slope is zero in every
        direction. By the chain rule, the slope along $c_j$ is"""
    )
    yield writer.show(r"\frac{∂S}{∂c_j} = {−2} ∑ @w a_{ij} {(b_i − \a_i · \x)}")
    yield writer.say(
        """Set each slope to zero, divide by 2, and collect the terms in each unknown. That leaves
        one equation for each unknown:"""
    )
    digits = writer.solving_digits or DIGITS
    moments = writer.by_column(derivation.moments, digits)
    lines = {
        j: (
            group(*writer.math("∂S/∂@c = 0 ⇒", c=unknown(j))),
            *combination(writer.columns, writer.by_column(derivation.gram[j], digits), unknown),
            operator("="),
            numeral(moments[j]),
        )
        for j in indices(writer.columns)
    }
    yield writer.show("@equations", equations=system("slopes", writer.columns, lines))
