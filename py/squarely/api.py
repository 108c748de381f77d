"""The public `fit`: a regression that can also print and draw itself."""

import warnings
from dataclasses import replace
from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from squarely.data.table import Table
from squarely.model.columns import Data
from squarely.model.weights import WeightSource
from squarely.stats.regression import Regression, regress

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Fit(Regression):
    """Presentation is imported on first use, so that fitting alone starts quickly."""

    def equation(self, language: str = "text") -> str:
        """The fit as text, latex, python, r, c or excel. Warns if it misses the fitted values."""
        from squarely.explain.equations import printed_equation

        printed = printed_equation(self, language)
        if printed.shortfall:
            warnings.warn(printed.shortfall, stacklevel=2)
        return printed.text

    def plot(self, kind: str = "fit") -> "Figure":
        """A matplotlib figure of the fit, its "diagnostics", "effects" or "coefficients"."""
        from squarely.figures.matplotlib_fit import plot

        return plot(self, kind)

    def __str__(self) -> str:
        from squarely.explain.summary import summary_text

        return summary_text(self)

    def _repr_html_(self) -> str:
        from squarely.explain.summary import summary_html

        return summary_html(self)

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
    sample = regression.sample
    if isinstance(data, Table) and data.notes:
        notes = data.notes_on(sample.columns, sample.text_columns)
        sample = replace(sample, notes=(*notes, *sample.notes))
    return Fit(sample, regression.solution)
