"""What must be said of an equation's minimum before its numbers are trusted."""

from collections.abc import Iterator

from squarely.arrays import Floats
from squarely.estimators.parameters import Parameters
from squarely.notes import Note, listed
from squarely.solve.nonlinear.minimum import Outcome


def cautions(outcome: Outcome, parameters: Parameters, errors: Floats) -> Iterator[Note]:
    best = outcome.best
    if best.undetermined.any():
        names = tuple(n for n, u in zip(parameters.labels, best.undetermined, strict=True) if u)
        yield Note("undetermined", f"The data do not determine {listed(names)}.", terms=names)
