"""The steps of the derivation, in order."""

import numpy as np

from squarely.explain.walkthrough import judging, posing, projecting, solving
from squarely.explain.walkthrough.document import Step
from squarely.explain.walkthrough.predicting import Setting, prediction
from squarely.explain.walkthrough.sheet import Sheet
from squarely.explain.walkthrough.working import Working


@np.errstate(all="ignore")
def chapter(working: Working, point: tuple[Setting, ...], row: int | None) -> tuple[Step, ...]:
    """`row`, counted from 1, is shown in every tall matrix, however many others are left out."""
    rows = working.fit.rows
    found = np.flatnonzero(rows + 1 == (row or 0))
    sheet = Sheet(working, int(found[0]) if len(found) else len(rows) // 2)
    steps = (
        ("matrices", "Write the data as A and b", posing.matrices(sheet)),
        (
            "equations",
            "Ax = b happens to have a solution" if working.perfect else "Ax = b has no solution",
            posing.no_solution(sheet),
        ),
        ("derivatives", "Set the derivatives to zero", posing.derivatives(sheet)),
        ("normal", "The normal equations", solving.normal_equations(sheet)),
        (
            "solution",
            "Solve with the pseudoinverse" if working.redundancy else "Solve with the inverse",
            solving.inversion(sheet),
        ),
        ("projection", "The fitted values", projecting.projection(sheet)),
        ("residuals", "The residuals, at a right angle", projecting.residuals(sheet)),
        ("squares", "Two sums of squares", judging.sums_of_squares(sheet)),
        ("measures", "R², RMSE and MAE", judging.measures(sheet)),
        ("prediction", "A prediction", prediction(sheet, point)),
    )
    return tuple(Step(key, title, tuple(blocks)) for key, title, blocks in steps)
