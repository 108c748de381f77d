"""Statistics of a fitted model and of its terms. Each is a small function of the ones before."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from squarely.arrays import Floats, Indices, read_only
from squarely.model.design import Design
from squarely.model.formula import Formula
from squarely.model.notation import LABEL
from squarely.model.sample import Sample
from squarely.solve.products import norm
from squarely.solve.solution import Solution
from squarely.stats.distributions import chi_squared_tail, f_tail, t_critical, t_tails


def ratio(numerator: float, denominator: float) -> float:
    """Division as IEEE defines it: inf, or nan for 0/0, instead of an exception."""
    return numerator / denominator if denominator else numerator * math.inf


@dataclass(frozen=True, eq=False, repr=False)
class ModelFit:
    """What needs no further look at the rows. An undefined statistic is nan."""

    sample: Sample
    solution: Solution

    @property
    def design(self) -> Design:
        return self.sample.design

    @property
    def formula(self) -> Formula:
        return self.design.formula

    @property
    def response(self) -> str:
        return LABEL.write(self.formula.response)

    @property
    def predictors(self) -> tuple[str, ...]:
        return self.formula.predictors

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.design.columns]

    @property
    def rows(self) -> Indices:
        """The index in the data of each row used, from 0."""
        return read_only(self.sample.rows)

    @property
    def n(self) -> int:
        return self.sample.frame.n

    @property
    def rank(self) -> int:
        return self.solution.rank

    @property
    def df_model(self) -> int:
        return self.rank - self.formula.intercept

    @property
    def df_residual(self) -> int:
        return self.n - self.rank

    @property
    def df_tests(self) -> float:
        """Degrees of freedom of tests and intervals: endless when σ is known, not estimated."""
        return math.inf if self.sample.known_sigma else self.df_residual

    # Lengths stand in for sums of squares wherever they can, since squares overflow sooner.
    @cached_property
    def _explained(self) -> float:
        return norm(self.solution.effects[self.formula.intercept :])

    @property
    def _total(self) -> float:
        return math.hypot(self._explained, self.solution.residual_norm)

    @property
    def rss(self) -> float:
        return self.solution.residual_norm * self.solution.residual_norm

    @property
    def tss(self) -> float:
        return self._explained * self._explained + self.rss

    @property
    def r_squared(self) -> float:
        return ratio(self._explained, self._total) ** 2

    @property
    def adjusted_r_squared(self) -> float:
        total_sd = self._total / math.sqrt(max(self.n - self.formula.intercept, 1))
        return 1 - ratio(self.residual_sd, total_sd) ** 2

    @property
    def residual_sd(self) -> float:
        return ratio(self.solution.residual_norm, math.sqrt(self.df_residual))

    @property
    def error_scale(self) -> float:
        """The σ of a row of weight 1, as standard errors use it."""
        return 1.0 if self.sample.known_sigma else self.residual_sd

    @property
    def f_statistic(self) -> float:
        root = ratio(self._explained, self.error_scale)
        return ratio(root * root, self.df_model)

    @property
    def f_p_value(self) -> float:
        return f_tail(self.f_statistic, self.df_model, self.df_tests)

    @property
    def chi_squared(self) -> float:
        return self.rss if self.sample.known_sigma else math.nan

    @property
    def chi_squared_p_value(self) -> float:
        return chi_squared_tail(self.chi_squared, self.df_residual)

    @cached_property
    def root_weights(self) -> Floats:
        """√weight, or 1/σ, for each row."""
        values = self.sample.weight_values
        if values is None:
            return np.broadcast_to(1.0, self.n)
        return 1 / values if self.sample.known_sigma else np.sqrt(values)

    @cached_property
    def log_likelihood(self) -> float:
        shared = -self.n / 2 * math.log(2 * math.pi)
        if self.sample.weighting:
            shared += float(np.log(self.root_weights).sum())
        if self.sample.known_sigma:
            return shared - self.rss / 2
        sd = self.solution.residual_norm / math.sqrt(self.n)
        return shared - self.n * (math.log(sd) + 0.5) if sd else math.inf

    @property
    def _parameters(self) -> int:
        return self.rank + (not self.sample.known_sigma)

    @property
    def aic(self) -> float:
        return 2 * self._parameters - 2 * self.log_likelihood

    @property
    def bic(self) -> float:
        return math.log(self.n) * self._parameters - 2 * self.log_likelihood

    @property
    def coefficients(self) -> Floats:
        return self.solution.coefficients.copy()

    @property
    def standard_errors(self) -> Floats:
        with np.errstate(over="ignore"):
            return self.error_scale * self.solution.unit_errors

    @property
    def covariance(self) -> Floats:
        with np.errstate(all="ignore"):
            spreads = self.solution.directions * self.standard_errors[:, None]
            return spreads @ spreads.T

    @property
    def t_values(self) -> Floats:
        with np.errstate(all="ignore"):
            return self.coefficients / self.standard_errors

    @property
    def p_values(self) -> Floats:
        return np.array([t_tails(t, self.df_tests) for t in self.t_values.tolist()])

    def confidence_intervals(self, level: float = 0.95) -> Floats:
        """Lower and upper limits, one row for each coefficient."""
        return interval(self.coefficients, self.standard_errors, t_critical(level, self.df_tests))


def interval(centres: Floats, errors: Floats, multiple: float) -> Floats:
    with np.errstate(all="ignore"):
        return np.stack([centres - multiple * errors, centres + multiple * errors], axis=1)
