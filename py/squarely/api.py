"""The public `fit`: a regression that can also print and draw itself."""

import warnings

from numpy.typing import ArrayLike

from squarely.model.columns import Data
from squarely.model.weights import WeightSource
from squarely.stats.regression import Regression, regress


class Fit(Regression):
    """Presentation is imported on first use, so that fitting alone starts quickly."""

    def equation(self, language: str = "text") -> str:
        """The fit as text, latex, python, r, c or excel. Warns if it misses the fitted values."""
        from squarely.explain.equations import printed_equation

        printed = printed_equation(self, language)
        if printed.shortfall:
            warnings.warn(printed.shortfall, stacklevel=2)
        return printed.text

    def __repr__(self) -> str:
        return f"<Fit {self.formula}, n = {self.n}>"


def fit(
    formula: str,
    data: Data,
    *,
    weights: WeightSource = None,
    sigma: WeightSource = None,
    rows: ArrayLike | None = None,
) -> Fit:
    """Fit `formula`, such as "y ~ poly(x, 2) + group", to a table, DataFrame or dict of columns.

    `weights` are relative precisions and `sigma` known standard deviations of y: each a column's
    name, arithmetic on columns, or numbers. `rows` are the indices of the rows to fit on.
    """
    regression = regress(formula, data, weights=weights, sigma=sigma, rows=rows)
    return Fit(regression.sample, regression.solution)
