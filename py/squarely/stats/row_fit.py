"""Statistics that need another pass over the rows. Nothing here is n × n."""

import math
from functools import cached_property

import numpy as np

from squarely.arrays import Floats, Indices, read_only
from squarely.errors import InputError
from squarely.model.columns import MOST_COPIED
from squarely.solve.pairs import rounded
from squarely.solve.products import gram, norm
from squarely.stats.model_fit import ModelFit


def mean_errors(errors: Floats) -> tuple[float, float]:
    """The root mean square and the mean absolute value."""
    if not len(errors):
        return math.nan, math.nan
    return norm(errors / math.sqrt(len(errors))), float(np.abs(errors / len(errors)).sum())


def centred(values: Floats, weights: Floats | None = None) -> Floats:
    """Less their mean. Shifting first keeps the digits of years and timestamps."""
    shifted = values / 2 - values[0] / 2
    shares = 1 / len(values) if weights is None else weights / weights.sum()
    return np.asarray(2 * (shifted - (shifted * shares).sum()))


class RowFit(ModelFit):
    """Per-row arrays have one entry for each row used, in the order of the data."""

    @property
    def observed(self) -> Floats:
        return read_only(self.sample.y)

    @cached_property
    def ranges(self) -> dict[str, tuple[float, float]]:
        """The least and greatest value of each numeric column."""
        numbers = self.sample.numbers
        return {name: (float(x.min()), float(x.max())) for name, x in numbers.items()}

    @cached_property
    def residuals(self) -> Floats:
        residuals = self.solution.residuals()
        if self.n > MOST_COPIED:
            _check_unchanged(norm(residuals * self.root_weights), self.solution.residual_norm)
        return read_only(residuals)

    @cached_property
    def fitted(self) -> Floats:
        return read_only(self.observed - self.residuals)

    @property
    def rmse(self) -> float:
        if self.sample.weighting is None:
            return self.solution.residual_norm / math.sqrt(self.n)
        return mean_errors(self.residuals)[0]

    @cached_property
    def mae(self) -> float:
        return mean_errors(self.residuals)[1]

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
    def leverage(self) -> Floats:
        leverage = np.square(self.solution.unit_spreads() * self.root_weights)
        if self.n > MOST_COPIED:
            _check_unchanged(leverage.sum(), self.rank, self.solution.rounding)
        leverage[leverage > 1 - self.solution.rounding] = 1
        return read_only(leverage)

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

    @cached_property
    @np.errstate(all="ignore")
    def robust_standard_errors(self) -> Floats:
        """HC3: each row's own deleted residual stands in for its σ."""
        misses = self.deleted_residuals * self.root_weights
        unit = norm(misses) or 1.0
        scales = misses / unit * self.root_weights
        middle = np.zeros((self.rank, self.rank))
        for rows, columns in self.solution.orthonormal():
            middle += rounded(gram(columns * scales[rows]))
        directions = self.solution.directions
        shares = np.maximum((directions @ middle * directions).sum(axis=1), 0)
        return np.asarray(self.solution.unit_errors * (unit * np.sqrt(shares)))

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
                factors[k] = self.solution.unit_errors[k] * norm(spread * roots)
            return np.asarray(np.maximum(factors**2, 1))

    def design_matrix(self, places: slice | Indices = slice(None)) -> Floats:
        """The textbook A, unweighted, for some or all of the rows used."""
        frame = self.sample.frame.take(places)
        return np.stack([frame.column(monomial) for monomial in self.design.monomials], axis=1)


def _check_unchanged(found: float, expected: float, rounding: float = 0) -> None:
    """Long columns are shared with the caller, who may have written over them."""
    if not math.isclose(found, expected, rel_tol=1e-8 + rounding):
        raise InputError("The arrays have changed since they were fitted. Fit them again.")
