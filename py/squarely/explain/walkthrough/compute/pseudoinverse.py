"""The pseudoinverse of a singular problem, with the rank that the solver found."""

from dataclasses import dataclass

import numpy as np

from squarely.arrays import Floats
from squarely.explain.walkthrough.compute.exact import Array
from squarely.explain.walkthrough.compute.inner_products import inverse_factor, without_noise
from squarely.stats.capabilities import HasDesignMatrix

_ROUNDING = 2.0**-48
_WANTED = 1e-6


@dataclass(frozen=True, eq=False)
class Redundancy:
    """`multiples` of the other columns add up to `column`. None marks what cannot be trusted."""

    column: int
    multiples: Array | None
    pseudoinverse: Array | None
    shortest: Array | None


def redundant_columns(fit: HasDesignMatrix) -> list[int]:
    return sorted(set(range(len(fit.names))) - set(fit.orthogonalisation.sequence.tolist()))


def rounded_redundancy(fit: HasDesignMatrix, coefficients: Floats) -> Redundancy:
    """Any solution, with its part in the null space of A removed, is the shortest one."""
    dropped, factor = redundant_columns(fit), inverse_factor(fit)
    effects, squares = np.zeros((fit.rank, len(dropped))), np.zeros(len(coefficients))
    for rows, orthonormal in fit.orthonormal():
        roots = fit.root_weights[rows]
        block = fit.design_matrix(rows) * roots[:, None]
        effects += (orthonormal * roots) @ block[:, dropped]
        squares += np.square(block).sum(axis=0)
    lengths, errors = np.sqrt(squares), np.linalg.norm(factor, axis=1)
    if not (errors * lengths).max() * _ROUNDING < _WANTED / 100:
        return Redundancy(dropped[0], None, None, None)
    multiples = without_noise(factor @ effects, _ROUNDING * np.outer(errors, lengths[dropped]))
    null = np.eye(len(coefficients))[:, dropped] - multiples
    null /= np.linalg.norm(null, axis=0)
    basis, triangle = np.linalg.qr(null)
    projector = np.eye(len(basis)) - basis @ basis.T
    pseudoinverse = (projector @ factor) @ (projector @ factor).T

    projector_bound = np.eye(len(basis)) + np.abs(basis) @ np.abs(basis).T
    tolerance = _ROUNDING * np.linalg.cond(triangle)
    error_bounds = projector_bound @ errors
    if not (tolerance * error_bounds**2 <= _WANTED * pseudoinverse.diagonal()).all():
        return Redundancy(dropped[0], multiples[:, 0], None, None)
    return Redundancy(
        dropped[0],
        multiples[:, 0],
        without_noise(pseudoinverse, tolerance * np.outer(error_bounds, error_bounds)),
        without_noise(projector @ coefficients, tolerance * projector_bound @ np.abs(coefficients)),
    )
