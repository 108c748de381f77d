"""The first steps for an equation: what is asked, its derivatives, and where to start."""

from collections.abc import Iterator

import numpy as np

from squarely.explain.walkthrough.compute.retracing import Retracing
from squarely.explain.walkthrough.compute.rounding import rounded
from squarely.explain.walkthrough.typeset.document import (
    Block,
    Display,
    Paragraph,
)
from squarely.explain.walkthrough.typeset.expressions import expression
from squarely.explain.walkthrough.typeset.numerals import numeral
from squarely.explain.walkthrough.typeset.tex import (
    aside,
    counted,
    label,
    parse,
    say,
    shortened,
)
from squarely.model.expression import Name
from squarely.notes import listed


def statement(story: Retracing) -> Iterator[Block]:
    fit, weighted = story.fit, story.fit.sample.weighting is not None
    yield say(
        "We have @rows of data, and we want the @unknowns that bring this equation closest:",
        rows=counted(fit.n, "row"),
        unknowns=counted(len(fit.names), "number"),
    )
    sides = {"y": expression(story.formula.response), "f": expression(story.formula.right)}
    yield Display((parse("@y ≈ ŷ = @f", sides),))
    if fixed := {s.name: s.ends()[0] for s in fit.settings if s.ends()[0] == s.ends()[1]}:
        yield say("What is fixed counts as a known number: @values.", values=equalities(fixed, 15))
    weights = (
        ""
        if not weighted
        else ", each weighted by $w_i = 1/σ_i^2$"
        if fit.sample.known_sigma
        else ", each times its row's weight $w_i$"
    )
    yield say(f"Closest means, as ever, the least sum of the squared misses{weights}:")
    yield Display((parse(f"S = ∑ {'w_i' * weighted} (y_i − ŷ_i)^2", {}),))
    if story.uses("S"):
        yield aside("This $S$ has only its letter in common with the one in your equation.")
    if not isinstance(story.formula.response, Name):
        yield say("Here $y_i$ is @y in row $i$, so every miss is on that scale.", y=sides["y"])
    for caution in fit.cautions:
        yield Paragraph((caution.message,), "verdict")


def derivatives(story: Retracing) -> Iterator[Block]:
    slopes = story.slopes
    yield say(
        """A derivative says how far $ŷ$ moves at each row when one parameter changes a little.
        Squarely works these out exactly, by the usual rules:"""
    )
    yield Display(
        tuple(
            parse(r"\frac{∂ŷ}{∂@by} = @slope", {"by": expression(u), "slope": expression(tree)})
            for u, tree in slopes.items()
        )
    )
    if indexed := [u for u in slopes if u.by]:
        yield say(
            """@name stands for one parameter for each level. Each has this derivative in the rows
            of its own level, and 0 in the others.""",
            name=expression(indexed[0]),
        )
    if not story.is_linear:
        yield say(
            """The equation is not linear in its parameters: the derivatives change as they do. So
            no formula gives the best values at once. But near any guess it is almost linear:
            $ŷ$ changes by each derivative times the change in its parameter. That much can be
            solved, and it leads to a better guess. This is the Gauss–Newton method."""
        )
    else:
        yield say(
            """No parameter to be fitted stands in these derivatives, so the equation is linear in
            its parameters. Bounds aside, one step reaches the answer from any start."""
        )


def starting_values(story: Retracing) -> Iterator[Block]:
    fit, iterates, places = story.fit, story.iterates, story.places
    others = " The other parameters start at round numbers that suit it." * (len(places) > 1)
    given = any(setting.start is not None for setting in fit.settings)
    if iterates.from_given_start:
        yield say(
            """We begin at the start that you gave. A parameter that has none begins at a round
            number that suits the rest."""
        )
    else:
        yield say(
            f"""Squarely needs no start: it tries many, and follows the best of them downhill. That
            is too much to show, so these steps begin from a start that was picked afterwards, by
            moving @name away from the answer.{others}"""
            + " Your own start is not used, as these plain steps do not lead from it to the answer."
            * given,
            name=label(fit.names[iterates.along]),
        )
    yield values_after(story, 0, 15)
    if held := np.flatnonzero(~iterates.moving).tolist():
        bounded = [k for k in held if fit.coefficients[k] in fit.limits[k]]
        for kept, reason in (
            (bounded, "on a bound"),
            ([k for k in held if k not in bounded], "that plain steps cannot settle"),
        ):
            if kept:
                yield say(
                    f"A parameter {reason} takes no steps here, and is held as reported: @values.",
                    values=equalities({fit.names[k]: fit.coefficients[k] for k in kept}, 6),
                )


def values_after(story: Retracing, step: int, digits: int) -> Display:
    names, values = story.fit.names, story.iterates.coefficients[step].tolist()
    sign = "≈" if step else "="
    return Display(
        tuple(
            parse(
                f"@name {sign} @value",
                {"name": label(names[k]), "value": numeral(rounded(values[k], digits))},
            )
            for k in story.places
        )
    )


def equalities(values: dict[str, float], digits: int) -> str:
    numbers = (f"{value:.{digits}g}".replace("-", "−") for value in values.values())
    return listed([f"{shortened(k)} = {v}" for k, v in zip(values, numbers, strict=True)])
