"""Least squares in exact rational arithmetic, on the very doubles that the solver is given."""

import math
from dataclasses import dataclass
from fractions import Fraction


@dataclass
class Exact:
    coefficients: list
    standard_errors: list
    residual_sd: float
    r_squared: float


def powers(x, degree):
    return [[Fraction(value) ** k for value in x] for k in range(degree + 1)]


def design_matrix(fit):
    """The columns that a fit's design stands for, without rounding their powers."""
    frame = fit.sample.frame
    return [
        [
            math.prod(Fraction(frame.values[q][row]) ** power for q, power in monomial.powers)
            * all(frame.codes[category][row] == level for category, level in monomial.levels)
            for row in range(frame.n)
        ]
        for monomial in fit.design.monomials
    ]


def independent(columns):
    """The places of the columns that the earlier ones do not determine."""
    pivots = {}
    for place, column in enumerate(columns):
        for row, earlier in pivots.values():
            multiple = Fraction(column[row]) / earlier[row]
            column = [a - multiple * b for a, b in zip(column, earlier, strict=True)]
        if any(column):
            pivots[place] = next(row for row, value in enumerate(column) if value), column
    return list(pivots)


def root(fraction):
    shift = (fraction.numerator.bit_length() - fraction.denominator.bit_length()) // 2
    return math.ldexp(math.sqrt(fraction / Fraction(4) ** shift), shift)


def exact_fit(columns, y, weights=None):
    """R² is centred, so it is meaningful only when a column is constant."""
    columns = [[Fraction(value) for value in column] for column in columns]
    y = [Fraction(value) for value in y]
    weights = [1] * len(y) if weights is None else [Fraction(value) for value in weights]
    p = len(columns)

    def dot(a, b):
        return sum(w * u * v for w, u, v in zip(weights, a, b, strict=True))

    rows = [
        [*(dot(column, other) for other in (*columns, y)), *(Fraction(i == j) for j in range(p))]
        for i, column in enumerate(columns)
    ]
    for k in range(p):
        rows[k] = [value / rows[k][k] for value in rows[k]]
        for i in set(range(p)) - {k}:
            rows[i] = [a - rows[i][k] * b for a, b in zip(rows[i], rows[k], strict=True)]
    beta = [row[p] for row in rows]
    rss = dot(y, y) - sum(b * dot(column, y) for b, column in zip(beta, columns, strict=True))
    tss = dot(y, y) - dot(y, [1] * len(y)) ** 2 / sum(weights)
    variance = rss / max(len(y) - p, 1)
    errors = [root(variance * rows[k][p + 1 + k]) for k in range(p)]
    return Exact([float(b) for b in beta], errors, root(variance), float(1 - rss / tss))


def digits(found, true):
    """Correct digits of the worst entry, at most 15. Against a true 0, the error is absolute."""
    errors = [abs(a - b) / (abs(b) or 1) for a, b in zip(found, true, strict=True)]
    return min(-math.log10(max(error, 1e-15)) if error < 1 else 0 for error in errors)
