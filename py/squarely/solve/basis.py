"""Working columns that span the same fits as the design's, and are much better conditioned."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from squarely.arithmetic.pairs import Numbers, Pair, exact_sum
from squarely.arrays import Floats, Indices
from squarely.model.design import Frame, Monomial
from squarely.solve.newton import DOUBLE, Newton, newton, rough_newton
from squarely.solve.plan import Factor, Plan, plan_columns

# Files keep 15 digits, so this much of a column can be the rounding of its values.
TYPED = 4e-15


@dataclass(frozen=True)
class Basis:
    plan: Plan
    axes: tuple[Newton, ...]  # one for each quantity

    @staticmethod
    def choose(monomials: tuple[Monomial, ...], frame: Frame, precise: bool) -> "Basis":
        plan = plan_columns(monomials)
        degrees = [0] * len(frame.values)
        for parts in plan.parts:
            for quantity, _, degree in parts:
                degrees[quantity] = max(degrees[quantity], degree)
        epsilons = [frame.epsilons.get(quantity, DOUBLE) for quantity in range(len(degrees))]
        axes = map(newton if precise else rough_newton, frame.values, degrees, epsilons)
        return Basis(plan, tuple(axes))

    def block(self, frame: Frame, precise: bool) -> Numbers:
        """The working columns on these rows, transposed: numpy is quickest along long rows."""
        shape = (len(self.plan.steps), frame.n)
        if precise:
            return self._in_pairs(frame, Pair(np.empty(shape), np.empty(shape)))
        rows = np.empty(shape)
        for target, parent, factor in self.plan.steps:
            row = rows[target]
            if factor is None:
                row[:] = 1
            elif factor.kind == "level":
                np.equal(frame.codes[factor.source], factor.number, out=row)
            else:
                t, node, scale = self._shift(frame, factor)
                np.subtract(t, node, out=row)
                if scale != 1:
                    row *= scale
            if parent is not None:
                row *= rows[parent]
        return rows[: len(self.plan.order)]

    def _in_pairs(self, frame: Frame, rows: Pair) -> Pair:
        for target, parent, factor in self.plan.steps:
            if factor is None:
                rows[target] = 1.0
            elif factor.kind == "level":
                inside = frame.codes[factor.source] == factor.number
                rows[target] = inside * (1.0 if parent is None else rows.high[parent])
            else:
                t, node, scale = self._shift(frame, factor)
                difference = exact_sum(t * scale, -node * scale)
                rows[target] = difference if parent is None else rows[parent] * difference
        return rows[: len(self.plan.order)]

    def _shift(self, frame: Frame, factor: Factor) -> tuple[Floats, float, float]:
        axis, x = self.axes[factor.source], frame.values[factor.source]
        t = x * 2.0**axis.unit if axis.unit else x
        if factor.kind == "plain":
            return t, 0.0, 1.0
        return t, axis.nodes[factor.number], 2.0 ** axis.scales[factor.number]

    def entries(self) -> Iterator[tuple[int, int, int, int]]:
        """(i, j, m, e): working column j holds exactly m·2^e times monomial i."""
        expansions = [axis.expansions() for axis in self.axes]
        for j, parts in enumerate(self.plan.parts):
            plain = sum(part.plain * self.axes[part.quantity].unit for part in parts)
            for i, powers in self.plan.mixtures[j]:
                mantissa, exponent = 1, plain
                for part, power in zip(parts, powers, strict=True):
                    m, e = expansions[part.quantity][part.degree][power]
                    mantissa, exponent = mantissa * m, exponent + e
                if mantissa:
                    yield i, j, mantissa, exponent

    def conversion(self) -> tuple[Pair, Indices]:
        """The matrix of `entries`, with a power of two taken out of each row against overflow."""
        size = len(self.plan.order)
        high, low = np.zeros((2, size, size))
        exponents = np.full((size, size), -math.inf)
        for i, j, mantissa, exponent in self.entries():
            bits = mantissa.bit_length()
            leading = (mantissa << 110) >> bits
            high[i, j] = upper = float(leading)
            low[i, j] = leading - int(upper)
            exponents[i, j] = exponent + bits
        top = exponents.max(axis=1)
        return Pair(high, low).scaled(np.exp2(exponents - top[:, None] - 110)), top.astype(np.intp)

    def blurs(self) -> Floats:
        """How far rounding of the inputs moves each column, in units of its own rounding."""
        return self.magnified([1.0] * len(self.axes))

    def noises(self) -> Floats:
        """The share of each column that can be the rounding of the inputs, as they were stored."""
        return self.magnified([max(TYPED, axis.epsilon) for axis in self.axes])

    def magnified(self, errors: Sequence[float]) -> Floats:
        """The relative error of each column, given that of each quantity."""
        blurs = [axis.blur for axis in self.axes]
        return np.array(
            [
                sum(
                    errors[q] * (blurs[q] if degree else min(blurs[q], 1)) for q, _, degree in parts
                )
                for parts in self.plan.parts
            ],
            dtype=np.float64,
        )

    def vanishes(self, column: int) -> bool:
        return self.zero_order(column) > 0

    def zero_order(self, column: int) -> int:
        """By how many degrees the column goes past what the distinct points can hold."""
        parts = self.plan.parts[column]
        return sum(max(degree + 1 - self.axes[q].distinct, 0) for q, _, degree in parts)
