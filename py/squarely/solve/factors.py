"""One pass over the data, and the factorisation that everything else is read from."""

import math
from dataclasses import dataclass

import numpy as np

from squarely.arithmetic.pairs import Pair, rounded, zeros
from squarely.arithmetic.products import gram, norm
from squarely.arrays import Floats
from squarely.solve.elimination import Elimination, eliminate
from squarely.solve.problem import Problem

# However blurred its inputs, a column is kept if this share of it is new. Floats shorter than
# doubles are that blurred in ordinary use, so they are allowed more.
_MOST_NOISE, _MOST_SHORT_FLOAT_NOISE = 1e-3, 0.05


@dataclass(frozen=True, eq=False)
class Factors:
    elimination: Elimination
    lengths: Floats  # of the working columns
    blurs: Floats
    tolerances: Floats  # how far a new row may break the relation that made a column redundant
    whitening: Pair  # each column is the recipe of an orthonormal column
    condition: float


def factorise(problem: Problem) -> Factors | None:
    """None where plain doubles cannot be trusted with the rank or with the standard errors."""
    size, rounding = len(problem.basis.plan.order), problem.rounding
    total = zeros((size, size), True)
    for block in problem.weighted_blocks():
        total += gram(block)
        if not math.isfinite(rounded(total).sum()):
            return None
    lengths, blurs = np.sqrt(rounded(total).diagonal()), problem.basis.blurs()
    if not problem.precise and not (lengths.min() > 1e-130 and lengths.max() < 1e130):
        return None
    shares = problem.basis.noises()
    noises = shares * lengths
    most_noise = _MOST_SHORT_FLOAT_NOISE if problem.frame.epsilons else _MOST_NOISE

    def is_redundant(column: int, recipe: Floats, remainder: float) -> bool:
        """Is what the column adds no more than rounding, ours or the data's? Units cancel."""
        amounts = np.abs(recipe)
        ours = 2 * math.sqrt(rounding) * float(amounts @ lengths[: column + 1])
        theirs = min(float(amounts @ noises[: column + 1]), most_noise * lengths[column])
        return problem.basis.vanishes(column) or not remainder > max(ours, theirs)

    elimination = eliminate(total if problem.precise else rounded(total), is_redundant)
    kept = elimination.kept
    whitening = elimination.recipes[:, kept] * elimination.squares[kept] ** -0.5
    condition = norm(whitening.high * lengths[:, None])
    if not problem.precise and not (kept[:-1].all() and rounding * condition**2 < 1e-9):
        return None
    tolerances = np.clip(10 * np.maximum.accumulate(shares), 1e-10, most_noise)
    return Factors(elimination, lengths, blurs, tolerances, whitening, condition)
