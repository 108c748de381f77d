"""A formula and data in, a fitted regression out."""

from contextlib import suppress
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from squarely.arrays import Floats
from squarely.errors import InputError
from squarely.model.columns import Columns, Data
from squarely.model.formula import parse_formula
from squarely.model.new_rows import read_new_rows
from squarely.model.sample import select_sample
from squarely.model.weights import WeightSource, read_weighting
from squarely.notes import Note
from squarely.solve.newton import NotFinite
from squarely.stats import prediction, validation
from squarely.stats.anova import FTest, anova, nested_f_test
from squarely.stats.calibration import Calibration, calibrate
from squarely.stats.refit import solve_sample
from squarely.stats.remarks import remarks
from squarely.stats.row_fit import RowFit


class Regression(RowFit):
    @cached_property
    def notes(self) -> tuple[Note, ...]:
        return tuple(remarks(self))

    def predict(self, new: Data, level: float = 0.95) -> prediction.Prediction:
        return prediction.predict(self, Columns(new), level)

    def curve(self, new: Data) -> Floats:
        """Values to draw. Unlike `predict`, this follows a singular fit's kept terms everywhere."""
        rows = read_new_rows(self.design, Columns(new))
        return np.where(rows.usable, self.solution.values(rows.frame, for_drawing=True), np.nan)

    def score(self, test: Data) -> prediction.Score:
        return prediction.score(self, Columns(test))

    def calibrate(
        self, measured: ArrayLike, level: float = 0.95, *, weight: float | None = None
    ) -> Calibration:
        """The x at which the fit gives `measured`: one reading, or several of one unknown."""
        return calibrate(self, measured, level, weight)

    def anova(self) -> tuple[FTest, ...]:
        return anova(self)

    def f_test(self, other: "Regression") -> FTest:
        """The F test between this model and one that it contains, or that contains it."""
        if not isinstance(other, Regression):
            raise InputError("An F test compares this fit with another fit.", field="other")
        return nested_f_test(self, other)

    def leave_one_out(self) -> prediction.Score:
        return validation.leave_one_out(self)

    def cross_validate(self, folds: int = 10, seed: int = 1) -> prediction.Score:
        return validation.cross_validate(self, folds, seed)

    def sweep_degrees(self, test: Data | None = None) -> validation.DegreeSweep:
        return validation.sweep_degrees(self, test)


def regress(
    formula: str,
    data: Data,
    *,
    weights: WeightSource = None,
    sigma: WeightSource = None,
    rows: ArrayLike | None = None,
    most_cells: int | None = None,
) -> Regression:
    columns = Columns(data)
    weighting = read_weighting(weights, sigma, columns)
    model = parse_formula(formula, columns, reserved=weighting.own_column if weighting else ())

    def attempt(hopeful: bool) -> Regression:
        sample = select_sample(model, columns, weighting, rows, hopeful=hopeful)
        n, width = sample.frame.n, len(sample.design.columns)
        if most_cells is not None and n * width > most_cells:
            raise InputError(
                f"{n:,} rows by {width} model columns is past the limit of {most_cells:,} cells. "
                "Use fewer terms, or the Python package.",
                field="formula",
            )
        return Regression(sample, solve_sample(sample))

    with suppress(NotFinite):
        return attempt(hopeful=True)
    return attempt(hopeful=False)
