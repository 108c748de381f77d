"""The last step: one new row of A, and its prediction."""

from collections.abc import Iterator

import numpy as np

from squarely.explain.walkthrough.compute.new_point import Setting, as_data, design_row
from squarely.explain.walkthrough.compute.rounding import DIGITS, Shown, dot, enough_digits
from squarely.explain.walkthrough.typeset.document import Block
from squarely.explain.walkthrough.typeset.matrices import matrix, product, summed
from squarely.explain.walkthrough.typeset.numerals import answer, numeral
from squarely.explain.walkthrough.typeset.tex import label, operator
from squarely.explain.walkthrough.typeset.writer import Writer
from squarely.stats.prediction import predict


def prediction(writer: Writer, point: tuple[Setting, ...]) -> Iterator[Block]:
    fit = writer.derivation.fit
    predicted = predict(fit, as_data(point))
    yield writer.say(
        r"""To predict at a new point, build its row $\a$ just as the rows of $A$ were built, and
        multiply by $\x̂$."""
    )
    if not np.isfinite(predicted.value[0]):
        reason = predicted.notes[0].message.rpartition(": ")[2]
        yield writer.say("There is no prediction at this point: @reason", reason=reason)
        return
    row, coefficients, value = design_row(writer.derivation, point, float(predicted.value[0]))

    def redo(digits: int) -> list[Shown]:
        return [dot(*(writer.by_column(v, digits).values() for v in (row, coefficients)))]

    # A prediction of 2010.37 among years should not be shown as 2010.
    shown = writer.like_b(value)
    whole = None not in writer.columns
    needed = enough_digits(redo, [shown]) if whole else None
    a, solution = (writer.by_column(v, needed or DIGITS) for v in (row, coefficients))
    relation = operator("=" if row.dtype == object else "≈")
    new_row = matrix("a", (0,), writer.columns, lambda _, j: numeral(a[j]))
    yield writer.show(r"\a @is @new", new=new_row, **{"is": relation})
    yield writer.show(
        r"ŷ = \a · \x̂ @is @terms @value",
        terms=summed(writer.columns, lambda j: product(a[j], solution[j])),
        value=answer(shown),
        **{"is": relation},
    )
    if whole and not needed:
        yield writer.aside(
            "These terms cancel so nearly that even 15 digits would not give this sum."
        )
    if (original := predicted.original) and np.isfinite(original.value[0]):
        yield writer.say(
            "That predicts @y. Undoing the transform gives $@name ≈ @value$.",
            name=label(original.scale),
            value=numeral(float(original.value[0])),
        )
    if predicted.extrapolated[0]:
        yield writer.say(
            """This point lies outside the data. The arithmetic works just the same, but nothing
            has tested the model there."""
        )
