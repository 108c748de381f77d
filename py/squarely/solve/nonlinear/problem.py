"""The two linear least-squares problems within a nonlinear one, each reduced to a triangle by QR.

The triangle R of [A | b] holds all there is to know of min ‖Ax − b‖: its last column is b along
the orthonormal columns, and its last entry the length of what they leave over.
"""

import math
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from squarely.arithmetic.products import norm
from squarely.arrays import Floats, Indices, Mask
from squarely.model.design import Frame
from squarely.solve.nonlinear.function import ModelFunction

EPSILON = sys.float_info.epsilon
# A column is taken for a combination of the earlier ones if only this share of it is new.
_DEPENDENT = 1e-13
# Rows are taken in blocks that stay in the processor's cache.
_BLOCK_CELLS, _FEWEST_BLOCK_ROWS = 16_384, 512
# A step may take this factor off a parameter's effect. From further out there is no way back.
MOST_FADING = 100
MANY_ROWS = 20_000

_Columns = Callable[[Floats, Frame], Floats]


@dataclass(frozen=True, eq=False)
class Bounds:
    """For all sets or for each. A parameter whose `low` is its `high` is held there."""

    low: Floats
    high: Floats

    def of(self, sets: Indices) -> "Bounds":
        return self if len(self.low) == 1 else Bounds(self.low[sets], self.high[sets])

    def clip(self, theta: Floats) -> Floats:
        return np.minimum(np.maximum(theta, self.low), self.high)

    @property
    def bind(self) -> bool:
        return bool(np.isfinite(self.low).any() or np.isfinite(self.high).any())


@dataclass(frozen=True, eq=False)
class CurveProblem:
    """Minimise the misfit ‖roots · (y − f(theta))‖, where `roots` are √weights."""

    function: ModelFunction
    frame: Frame
    y: Floats
    roots: Floats | None = None

    def take(self, rows: slice | Indices) -> "CurveProblem":
        roots = None if self.roots is None else self.roots[rows]
        return replace(self, frame=self.frame.take(rows), y=self.y[rows], roots=roots)

    @property
    def work(self) -> int:
        """What the time of one set's step follows: filling in [A | b], and factoring it."""
        columns = len(self.function.slots) + 1
        return self.frame.n * (columns + columns * columns // 10)

    def weighted(self, values: Floats) -> Floats:
        return values if self.roots is None else values * self.roots

    def project(self, theta: Floats, bounds: Bounds) -> tuple[Floats, Floats]:
        """`theta` with the best linear parameters for its other ones, and its misfit."""
        linear = self.function.linear
        triangle = self._triangle(self.function.basis, theta)
        theta = theta.copy()
        if len(linear):
            theta[:, linear] = _bounded(triangle, bounds.low[:, linear], bounds.high[:, linear])
        misses = triangle[:, :, -1] - _times(triangle[:, :, :-1], theta[:, linear])
        return theta, _misfits(misses)

    def linearise(self, theta: Floats) -> tuple[Floats, Floats]:
        """The triangle of [derivatives | residuals], and the misfit."""
        triangle = self._triangle(self.function.jacobian, theta)
        return triangle, _misfits(triangle[:, :, -1])

    def rounding(self, theta: Floats, triangle: Floats) -> float:
        """How far the last digits of y and of one set's parameters move its misfit."""
        effects = np.abs(theta[self.function.order]) * lengths(triangle[:, :-1], axis=0)
        return EPSILON * (self.size + float(effects.sum()))

    @cached_property
    def size(self) -> float:
        """Roughly the length of y."""
        return self._rough_length(centred=False)

    @cached_property
    def spread(self) -> float:
        """The same, about its mean."""
        return self._rough_length(centred=True)

    def _rough_length(self, centred: bool) -> float:
        step = 1 + self.frame.n // _BLOCK_CELLS
        some = self.take(slice(0, None, step))
        return norm(some.weighted(some.y - centred * some.y.mean())) * math.sqrt(step)

    def _triangle(self, columns_of: _Columns, theta: Floats) -> Floats:
        if self.frame.n > MANY_ROWS:
            # The normal equations are much quicker, and as good while no column nears the others.
            products = sum(
                block @ block.swapaxes(1, 2) for block in self._blocks(columns_of, theta)
            )
            if (triangle := _cholesky(np.asarray(products))) is not None:
                return triangle
        parts = [triangle_of(block.swapaxes(1, 2)) for block in self._blocks(columns_of, theta)]
        return parts[0] if len(parts) == 1 else triangle_of(np.concatenate(parts, axis=1))

    def _blocks(self, columns_of: _Columns, theta: Floats) -> Iterator[Floats]:
        """[A | b], transposed and weighted, for some rows at a time."""
        n, step = self.frame.n, max(_BLOCK_CELLS // len(theta), _FEWEST_BLOCK_ROWS)
        for start in range(0, n, step):
            block = self if n <= step else self.take(slice(start, start + step))
            columns = columns_of(theta, block.frame)
            np.subtract(block.y, columns[:, -1], out=columns[:, -1])
            if block.roots is not None:
                columns *= block.roots
            yield columns


def _cholesky(products: Floats) -> Floats | None:
    """The triangle from AᵀA, unless that has lost too many digits."""
    sizes = np.sqrt(products.diagonal(axis1=1, axis2=2))
    if ((sizes > 1e-140) & (sizes < 1e140)).all():
        with suppress(np.linalg.LinAlgError):
            lower = np.linalg.cholesky(products / sizes[:, None, :] / sizes[:, :, None])
            if lower.diagonal(axis1=1, axis2=2).min() > 1e-3:
                return np.asarray(lower.swapaxes(1, 2) * sizes[:, None, :])
    return None


def triangle_of(matrices: Floats) -> Floats:
    sets, rows, columns = matrices.shape
    if rows < columns:
        matrices = np.concatenate([matrices, np.zeros((sets, columns - rows, columns))], axis=1)
    return np.asarray(np.linalg.qr(matrices, mode="r"), dtype=np.float64)


def lengths(vectors: Floats, axis: int = 1) -> Floats:
    """Without squaring, as A·exp(−x/τ) far from x = 0 has columns of length 1e-200."""
    return np.asarray(np.hypot.reduce(vectors, axis=axis, initial=0.0))


def dependent(triangle: Floats) -> Mask:
    columns = triangle[:, :, :-1]
    return np.abs(columns.diagonal(axis1=1, axis2=2)) <= _DEPENDENT * lengths(columns)


def fading(before: Floats, after: Floats) -> Floats:
    """By what factor each column's own effect fell in one step; 1 if it had none."""
    was, now = (np.abs(each.diagonal(axis1=1, axis2=2)[:, :-1]) for each in (before, after))
    return np.where(dependent(before), 1, was / now)


def without(triangle: Floats, held: Mask) -> Floats:
    """The triangle of the same problem, in which the `held` columns get the solution 0."""
    if not held.any():
        return triangle
    held = np.concatenate([held, np.zeros((len(held), 1), dtype=bool)], axis=1)[:, None, :]
    pins = np.eye(triangle.shape[1]) * held
    return triangle_of(np.concatenate([np.where(held, 0, triangle), pins], axis=1))


def solved(triangle: Floats, held: Mask) -> Floats:
    """The least-squares solution, with 0 for the `held` columns and for dependent ones."""
    triangle = without(triangle, held)
    triangle = without(triangle, dependent(triangle))
    solution = triangle[:, :-1, -1].copy()
    for k in reversed(range(solution.shape[1])):
        solution[:, k] /= triangle[:, k, k]
        solution[:, :k] -= triangle[:, :k, k] * solution[:, k, None]
    return solution


def pressing(triangle: Floats, x: Floats, low: Floats, high: Floats) -> Mask:
    """Which parameters lie on a bound that keeps them from going downhill."""
    columns = triangle[:, :, :-1]
    downhill = (columns / lengths(columns)[:, None, :] * triangle[:, :, -1:]).sum(axis=1)
    return np.asarray(((x <= low) & ~(downhill > 0)) | ((x >= high) & ~(downhill < 0)))


def _bounded(triangle: Floats, low: Floats, high: Floats) -> Floats:
    """By active sets: hold what has left its bounds, and let go of what no longer presses."""
    x = np.zeros(triangle.shape[:2])[:, 1:]
    if not Bounds(low, high).bind:
        return solved(triangle, x > 0)
    x = x.clip(low, high)
    held, about = (low == high) & (x == x), triangle.copy()
    for _ in range(2 * x.shape[1] + 1):
        about[:, :, -1] = triangle[:, :, -1] - _times(triangle[:, :, :-1], np.where(held, x, 0))
        free = np.where(held, x, solved(triangle_of(about), held))
        x = free.clip(low, high)
        about[:, :, -1] = triangle[:, :, -1] - _times(triangle[:, :, :-1], x)
        strayed = (free < low) | (free > high)
        kept = np.where(
            strayed.any(axis=1, keepdims=True), held | strayed, pressing(about, x, low, high)
        )
        if (kept == held).all():
            break
        held = kept
    return x


def _times(matrices: Floats, vectors: Floats) -> Floats:
    return np.asarray((matrices * vectors[:, None, :]).sum(axis=2))


def _misfits(misses: Floats) -> Floats:
    """Infinite where the curve is undefined, so that such sets are the worst."""
    return np.fmin(lengths(misses), np.inf)
