"""Working columns that span the same fits as the design's, and are much better conditioned."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import starmap

import numpy as np

from squarely.arithmetic.double_double import DoubleDouble, Numbers, two_sum
from squarely.arrays import Floats, Indices
from squarely.model.design import Frame, Monomial
from squarely.solve.newton import DOUBLE, NewtonBasis, newton_basis, sampled_newton_basis
from squarely.solve.plan import Multiplier, Plan, plan_columns

# Files keep 15 digits, so this much of a column can be the rounding of its values.
_TYPED_ERROR = 4e-15


@dataclass(frozen=True)
class Basis:
    plan: Plan
    newton_bases: tuple[NewtonBasis, ...]  # one for each quantity

    @staticmethod
    def choose(monomials: tuple[Monomial, ...], frame: Frame, precise: bool) -> "Basis":
        plan = plan_columns(monomials)
        degrees = [0] * len(frame.values)
        for parts in plan.parts:
            for quantity, _, degree in parts:
                degrees[quantity] = max(degrees[quantity], degree)
        epsilons = [frame.epsilons.get(quantity, DOUBLE) for quantity in range(len(degrees))]
        build = newton_basis if precise else sampled_newton_basis
        return Basis(plan, tuple(map(build, frame.values, degrees, epsilons)))

    def block(self, frame: Frame, precise: bool) -> Numbers:
        """The working columns on these rows, transposed: numpy is quickest along long rows."""
        shape = (len(self.plan.products), frame.n)
        if precise:
            return self._in_double_double(frame, DoubleDouble(np.empty(shape), np.empty(shape)))
        rows = np.empty(shape)
        for target, parent, multiplier in self.plan.products:
            row = rows[target]
            if multiplier is None:
                row[:] = 1
            elif multiplier.kind == "level":
                np.equal(frame.codes[multiplier.source], multiplier.number, out=row)
            else:
                t, node, scale = self._linear_factor(frame, multiplier)
                np.subtract(t, node, out=row)
                if scale != 1:
                    row *= scale
            if parent is not None:
                row *= rows[parent]
        return rows[: len(self.plan.order)]

    def _in_double_double(self, frame: Frame, rows: DoubleDouble) -> DoubleDouble:
        for target, parent, multiplier in self.plan.products:
            if multiplier is None:
                rows[target] = 1.0
            elif multiplier.kind == "level":
                inside = frame.codes[multiplier.source] == multiplier.number
                rows[target] = inside * (1.0 if parent is None else rows.high[parent])
            else:
                t, node, scale = self._linear_factor(frame, multiplier)
                difference = two_sum(t * scale, -node * scale)
                rows[target] = difference if parent is None else rows[parent] * difference
        return rows[: len(self.plan.order)]

    def _linear_factor(self, frame: Frame, multiplier: Multiplier) -> tuple[Floats, float, float]:
        newton, x = self.newton_bases[multiplier.source], frame.values[multiplier.source]
        t = x * 2.0**newton.unit if newton.unit else x
        if multiplier.kind == "plain":
            return t, 0.0, 1.0
        return t, newton.nodes[multiplier.number], 2.0 ** newton.scales[multiplier.number]

    def entries(self) -> Iterator[tuple[int, int, int, int]]:
        """(i, j, m, e): working column j holds exactly m·2^e times monomial i."""
        coefficients = [newton.expansions() for newton in self.newton_bases]
        for j, parts in enumerate(self.plan.parts):
            plain = sum(part.plain * self.newton_bases[part.quantity].unit for part in parts)
            for i, powers in self.plan.expansions[j]:
                mantissa, exponent = 1, plain
                for part, power in zip(parts, powers, strict=True):
                    m, e = coefficients[part.quantity][part.degree][power]
                    mantissa, exponent = mantissa * m, exponent + e
                if mantissa:
                    yield i, j, mantissa, exponent

    def change_of_basis(self) -> tuple[DoubleDouble, Indices]:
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
        matrix = DoubleDouble(high, low).scaled(np.exp2(exponents - top[:, None] - 110))
        return matrix, top.astype(np.intp)

    def amplifications(self) -> Floats:
        """How far rounding of the inputs moves each column, in units of its own rounding."""
        return self.propagated([1.0] * len(self.newton_bases))

    def input_errors(self) -> Floats:
        """The share of each column that can be the rounding of the inputs, as they were stored."""
        return self.propagated([max(_TYPED_ERROR, newton.epsilon) for newton in self.newton_bases])

    def propagated(self, errors: Sequence[float]) -> Floats:
        """The relative error of each column, given that of each quantity."""
        amplifications = [newton.amplification for newton in self.newton_bases]

        def error(q: int, _: int, degree: int) -> float:
            return errors[q] * (amplifications[q] if degree else min(amplifications[q], 1))

        return np.array([sum(starmap(error, parts)) for parts in self.plan.parts], dtype=np.float64)

    def vanishes(self, column: int) -> bool:
        return self.zero_order(column) > 0

    def zero_order(self, column: int) -> int:
        """By how many degrees the column goes past what the distinct points can hold."""
        parts = self.plan.parts[column]
        return sum(max(degree + 1 - self.newton_bases[q].distinct, 0) for q, _, degree in parts)
