"""The textbook's long products, added up a block of rows at a time."""

from collections.abc import Iterator, Sequence

import numpy as np

from squarely.arithmetic.double_double import rounded
from squarely.arithmetic.products import gram
from squarely.arrays import Floats
from squarely.model.design import Frame, Monomial
from squarely.stats.capabilities import HasDesignMatrix

_BLOCK_ROWS = 4096


def transposed_design(frame: Frame, monomials: Sequence[Monomial]) -> Floats:
    """Columns of A as lines. A power follows from the one before it, as `**` is slow."""
    lines = np.empty((len(monomials), frame.n))
    for j, monomial in enumerate(monomials):
        for quantity, power in monomial.powers:
            if j and monomials[j - 1] == monomial.with_power(quantity, power - 1):
                np.multiply(lines[j - 1], frame.values[quantity], out=lines[j])
                break
        else:
            lines[j] = frame.column(monomial)
    return lines


def design_blocks(fit: HasDesignMatrix, columns: Sequence[int]) -> Iterator[tuple[slice, Floats]]:
    monomials = [fit.design.columns[j].monomial for j in columns]
    for start in range(0, fit.n, _BLOCK_ROWS):
        rows = slice(start, start + _BLOCK_ROWS)
        yield rows, transposed_design(fit.sample.frame.take(rows), monomials)


def inner_products(fit: HasDesignMatrix, columns: Sequence[int], *vectors: Floats) -> Floats:
    """The weighted inner products among some columns of A, followed by the `vectors`."""
    total = np.zeros((len(columns) + len(vectors),) * 2)
    for rows, lines in design_blocks(fit, columns):
        block = np.vstack([lines, *(vector[rows] for vector in vectors)])
        if (given := fit.sample.weight_values) is None:
            total += rounded(gram(block))
        else:
            weights = given[rows] ** -2.0 if fit.sample.known_sigma else given[rows]
            total += (block * weights) @ block.T
    return total


def inverse_factor(fit: HasDesignMatrix) -> Floats:
    """F with FFᵀ = (AᵀWA)⁻¹, from the solver, so that it is right however delicate A is.

    Lines that belong to redundant columns are zero.
    """
    factor = fit.directions * fit.unit_errors[:, None]
    return np.where(np.isnan(factor), 0.0, factor)


def without_noise(values: Floats, noise: Floats) -> Floats:
    """A result no larger than its own rounding error is shown as the zero that it stands for."""
    return np.where(np.abs(values) <= noise, 0.0, values)
