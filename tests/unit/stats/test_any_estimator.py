"""An estimator with no capability at all gets tables, predictions, validation and exports."""

import csv
import io
import json
from functools import cached_property

import numpy as np
import pytest

import squarely as sq
from squarely.api import Result
from squarely.estimators.fitting import estimate
from squarely.explain import exports, record
from squarely.model.expression import Binary, Name, Number, Sum
from squarely.stats.capabilities import HasLeverage

DATA = {"x": [1, 2, 3, 4, None, 6], "y": [2, 4, 6, 8, 1, 60]}


class TheilSen(Result):
    """The line of the median slope."""

    @property
    def names(self):
        return ["(Intercept)", "x"]

    @cached_property
    def coefficients(self):
        (x,), y = self.sample.frame.values, self.sample.y
        i, j = np.triu_indices(len(x), 1)
        slope = np.median((y[j] - y[i]) / (x[j] - x[i]))
        return np.array([np.median(y - slope * x), slope])

    def values(self, frame, *, for_drawing=False):
        return self.coefficients[0] + self.coefficients[1] * frame.values[0]

    def expression(self, coefficients):
        intercept, slope = map(Number, coefficients)
        return Sum((intercept, Binary("*", slope, Name("x"))))

    def refit(self, sample):
        return TheilSen(sample)


@pytest.fixture
def fit():
    return estimate(TheilSen, "y ~ x", DATA)


def test_its_tables_hold_what_it_has(fit):
    assert list(fit.terms()) == ["term", "estimate"]
    assert fit.terms()["estimate"].tolist() == [0, 2]
    assert list(fit.per_row()) == ["row", "status", "observed", "fitted", "residual"]
    np.testing.assert_array_equal(fit.per_row()["residual"], [0, 0, 0, 0, np.nan, 48])
    assert fit.statistics()["r_squared"] == pytest.approx(1 - 48**2 / 2440)
    assert "f_statistic" not in fit.statistics()


def test_it_predicts_without_intervals(fit):
    prediction = fit.predict([5, 10])
    assert (prediction.value.tolist(), prediction.extrapolated.tolist()) == (
        [10, 20],
        [False, True],
    )
    assert np.isnan(prediction.confidence).all()


def test_it_is_validated_by_refitting(fit):
    assert fit.leave_one_out().predicted[-1] == 12
    assert fit.score({"x": [1, 2], "y": [3, 5]}).rmse == pytest.approx(1)


def test_it_is_summarised_and_exported(fit):
    assert "Estimate" in fit.summary() and "Std. error" not in fit.summary()
    assert (str(fit["slope"]), fit.findings) == ("2", ())
    assert json.loads(json.dumps(record.fit_record(fit, 0.95)))["coefficients"] == [0, 2]
    table = sq.Table({name: np.array(column, float) for name, column in DATA.items()})
    rows = list(csv.DictReader(io.StringIO(exports.rows_csv(fit, table))))
    assert [row["fitted"] for row in rows] == ["2", "4", "6", "8", "", "12"]


@pytest.mark.parametrize(
    ("language", "printed"),
    [
        ("text", "ŷ = 7.5 − 2.5x"),
        ("latex", r"\widehat{y} = 7.5 - 2.5x"),
        ("python", "7.5 - 2.5*x"),
        ("r", "7.5 - 2.5*x"),
        ("c", "7.5 - 2.5*x"),
        ("excel", "=7.5 - 2.5*x"),
        ("excel-semicolon", "=7,5 - 2,5*x"),
    ],
)
def test_it_prints_in_every_language(language, printed):
    fit = estimate(TheilSen, "y ~ x", {"x": [1, 2, 3, 4, 5], "y": [5, 2.5, 0, -2.5, 9]})
    assert fit.equation(language) == printed


def test_its_equation_has_the_digits_that_it_needs():
    x = np.arange(2000.0, 2005)
    assert estimate(TheilSen, "y ~ x", {"x": x, "y": (x - 2000) / 3}).equation() == (
        "ŷ = −666.667 + 0.3333333x"
    )


@pytest.mark.parametrize(("method", "arguments"), [("anova", ()), ("calibrate", (3,))])
def test_what_it_lacks_is_refused_by_name(fit, method, arguments):
    with pytest.raises(sq.InputError, match="This kind of fit has no"):
        getattr(fit, method)(*arguments)


class WithLeverage(TheilSen, HasLeverage):
    @cached_property
    def leverage(self):
        x = self.sample.frame.values[0] - self.sample.frame.values[0].mean()
        return 1 / self.n + x * x / (x @ x)


def test_leverage_is_enough_to_find_an_influential_row():
    x = np.arange(20.0)
    data = {"x": x, "y": 2 * x + np.cos(7 * x) + 30 * (x == 19)}
    ours, usual = estimate(WithLeverage, "y ~ x", data), sq.fit("y ~ x", data)
    assert ours.findings[0].remedy == usual.findings[0].remedy
