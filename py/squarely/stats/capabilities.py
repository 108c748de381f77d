"""What only some fits have. A caller asks with `isinstance`, or insists with `Fit.requiring`.

Each capability names the little that an estimator must supply, and derives the rest.
Nothing here is n × n.
"""

import math
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from squarely.arithmetic.double_double import rounded
from squarely.arithmetic.products import gram, norm
from squarely.arrays import Floats, Indices, read_only
from squarely.model.design import Frame, Monomial
from squarely.model.expression import Node
from squarely.model.settings import ParameterSetting
from squarely.stats.distributions import f_tail, t_critical, t_tails
from squarely.stats.fit import Fit
from squarely.stats.moments import centred, interval, ratio


class HasCovariance(Fit):
    """Standard errors, tests and intervals, of the coefficients and of the fit at any row."""

    @property
    @abstractmethod
    def unit_errors(self) -> Floats:
        """The standard errors when σ is 1."""

    @property
    @abstractmethod
    def directions(self) -> Floats:
        """Unit vectors whose inner products are the coefficients' correlations."""

    @abstractmethod
    def unit_spreads(self, frame: Frame) -> Floats:
        """The standard error of the fit at each row when σ is 1."""

    @property
    def standard_errors(self) -> Floats:
        with np.errstate(over="ignore"):
            return self.error_scale * self.unit_errors

    @property
    def covariance(self) -> Floats:
        with np.errstate(all="ignore"):
            spreads = self.directions * self.standard_errors[:, None]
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


class HasLeverage(Fit):
    """How far each row pulls the fit, and what leaving it out would do."""

    @cached_property
    @abstractmethod
    def leverage(self) -> Floats: ...

    @cached_property
    def _slack(self) -> Floats:
        """1 − leverage; nan where the fit must pass through the row."""
        return np.where(self.leverage < 1, 1 - self.leverage, np.nan)

    @cached_property
    def standardised_residuals(self) -> Floats:
        with np.errstate(all="ignore"):
            spreads = self.error_scale * np.sqrt(self._slack)
            return read_only(self.residuals * self.root_weights / spreads)

    @cached_property
    def studentised_residuals(self) -> Floats:
        """Standardised by the σ of a fit without the row."""
        standardised, df = self.standardised_residuals, self.df_residual
        if self.sample.known_sigma:
            return standardised
        if df < 2:
            return np.full(self.n, np.nan)
        with np.errstate(all="ignore"):
            return standardised * np.sqrt((df - 1) / np.maximum(df - standardised**2, 0))

    @cached_property
    def cooks_distance(self) -> Floats:
        with np.errstate(all="ignore"):
            return self.standardised_residuals**2 * self.leverage / (self.rank * self._slack)

    @cached_property
    def deleted_residuals(self) -> Floats:
        """By how much a fit to the other rows misses each row."""
        with np.errstate(over="ignore"):
            return self.residuals / self._slack


class HasJacobian(HasCovariance, HasLeverage):
    """An equation in parameters, which can be looked at away from its minimum too."""

    @property
    @abstractmethod
    def settings(self) -> tuple[ParameterSetting, ...]:
        """What was fixed, bounded or started by hand."""

    @property
    @abstractmethod
    def limits(self) -> Floats:
        """The lower and upper bound of each coefficient; infinite where there is none."""

    @abstractmethod
    def template(self, symbols: Sequence[Node]) -> Node:
        """The `expression`, with these in place of the coefficients."""

    @abstractmethod
    def values_at(self, coefficients: Floats, frame: Frame) -> Floats:
        """(sets × rows), for (sets × coefficients)."""

    @abstractmethod
    def jacobian(self, coefficients: Floats, frame: Frame) -> Floats:
        """(rows × coefficients): the derivatives there, unweighted."""


@dataclass(frozen=True, eq=False)
class Orthogonalisation:
    """The design's independent columns, made orthonormal one by one in the order `sequence`.

    `effects` are the coordinates of y − `origin` along them, and the first k alone fit the first k.
    """

    sequence: Indices
    effects: Floats
    origin: float
    rounding: float  # the relative error of a leverage
    is_precise: bool  # whether it was done in double-double arithmetic


class HasDesignMatrix(HasCovariance, HasLeverage):
    """A projection onto the columns of a matrix, which gives ANOVA and the walkthrough."""

    @property
    @abstractmethod
    def orthogonalisation(self) -> Orthogonalisation: ...

    @abstractmethod
    def orthonormal(self, frame: Frame | None = None) -> Iterator[tuple[slice, Floats]]:
        """Blocks (rank × rows) of the orthonormal columns, unweighted, on fitted or new rows."""

    @abstractmethod
    def gain(self, start: int, stop: int) -> tuple[int, float]:
        """The rank and the length that columns start to stop add to the earlier ones."""

    @property
    @abstractmethod
    def sensitivities(self) -> Floats:
        """How far rounding in the data's last digit could move each coefficient."""

    @abstractmethod
    def working_condition(self) -> float:
        """κ of the normal equations that were solved, with their columns scaled to length 1."""

    @abstractmethod
    def exact_coefficients(self) -> dict[Monomial, Fraction]:
        """The fit in plain powers, to the solver's full precision."""

    @abstractmethod
    def newton_nodes(self) -> list[list[float]]:
        """For each quantity, the values about which its powers lose the fewest digits."""

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.design.columns]

    def expression(self, coefficients: Sequence[float]) -> Node:
        return self.design.combination(coefficients)

    @cached_property
    def _explained_norm(self) -> float:
        return norm(self.orthogonalisation.effects[self.formula.intercept :])

    @cached_property
    def total_norm(self) -> float:
        return math.hypot(self._explained_norm, self.residual_norm)

    @property
    def tss(self) -> float:
        return self._explained_norm * self._explained_norm + self.rss

    @property
    def r_squared(self) -> float:
        """From what is explained, since one minus the rest would lose the digits of a small R²."""
        return ratio(self._explained_norm, self.total_norm) ** 2

    @property
    def f_statistic(self) -> float:
        root = ratio(self._explained_norm, self.error_scale)
        return ratio(root * root, self.df_model)

    @property
    def f_p_value(self) -> float:
        return f_tail(self.f_statistic, self.df_model, self.df_tests)

    @cached_property
    def correlation(self) -> float:
        """Pearson's r, unweighted, of the response as transformed and the model's one variable."""
        with np.errstate(all="ignore"):
            if (variable := self._only_variable()) is None:
                return math.nan
            x, y = centred(variable), centred(self.observed)
            return float(np.clip(((x / norm(x)) * (y / norm(y))).sum(), -1, 1))

    def _only_variable(self) -> Floats | None:
        """The only term, or what the only `poly` is in; with more terms, what they all are in."""
        design, frame = self.design, self.sample.frame
        columns = design.monomials[self.formula.intercept :]
        if len(columns) == 1:
            return frame.column(columns[0])
        if design.categories:
            return None
        if columns and [len(term) for term in self.formula.terms] == [1]:
            return frame.column(columns[0])
        if len(frame.values) == 1:
            return frame.values[0]
        return self.sample.numbers[self.predictors[0]] if len(self.predictors) == 1 else None

    @cached_property
    @np.errstate(all="ignore")
    def robust_standard_errors(self) -> Floats:
        """HC3: each row's own deleted residual stands in for its σ."""
        misses = self.deleted_residuals * self.root_weights
        unit = norm(misses) or 1.0
        scales = misses / unit * self.root_weights
        middle = np.zeros((self.rank, self.rank))
        for rows, columns in self.orthonormal():
            middle += rounded(gram(columns * scales[rows]))
        directions = self.directions
        shares = np.maximum((directions @ middle * directions).sum(axis=1), 0)
        return np.asarray(self.unit_errors * (unit * np.sqrt(shares)))

    @cached_property
    def vif(self) -> Floats:
        """A coefficient's variance, over its variance were the column unrelated to the rest."""
        roots = self.root_weights
        weights = np.square(roots / roots.max()) if self.sample.weighting else None
        factors = np.full(len(self.names), np.nan)
        with np.errstate(all="ignore"):
            for k in range(self.formula.intercept, len(factors)):
                column = self.sample.frame.column(self.design.columns[k].monomial)
                spread = centred(column, weights) if self.formula.intercept else column
                factors[k] = self.unit_errors[k] * norm(spread * roots)
            return np.asarray(np.maximum(factors**2, 1))

    def design_matrix(self, places: slice | Indices = slice(None)) -> Floats:
        """The textbook A, unweighted, for some or all of the rows used."""
        frame = self.sample.frame.take(places)
        return np.stack([frame.column(monomial) for monomial in self.design.monomials], axis=1)
