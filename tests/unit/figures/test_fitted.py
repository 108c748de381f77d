"""The figures of a fitted model, checked by the numbers that they hold."""

from statistics import NormalDist

import numpy as np
import pytest

import squarely as sq
from squarely.figures.catalogue import figures_named, main_figure
from squarely.figures.options import MarkedPrediction, PlotOptions, UnfittedRows

X = np.array([3.0, 0, 5, 1, 4, 2, 7, 6, 9, 8, 11, 10])
WOBBLE = np.array([0.3, -0.2, 0.1, 0.4, -0.5, 0.2, -0.1, -0.3, 2.5, 0.1, -0.4, 0.2])
DATA = {"x": X, "z": np.cos(X), "g": ["a", "b"] * 6, "y": 2 + 3 * X + WOBBLE}


def marks(figure, kind, role=None):
    return [mark for mark in figure.marks if mark.kind == kind and role in (None, mark.role)]


def test_unsorted_x_gives_one_smooth_curve():
    (line,) = marks(main_figure(sq.fit("y ~ poly(x, 2)", {"x": X, "y": X**2 + 1})), "line")
    assert (np.diff(line.x) >= 0).all()
    assert line.y == pytest.approx(line.x**2 + 1)


def test_both_bands_are_the_intervals_of_a_prediction():
    fit = sq.fit("y ~ x", DATA)
    wide, narrow = marks(main_figure(fit), "band")
    predicted = fit.predict({"x": wide.x})
    assert np.column_stack([wide.low, wide.high]) == pytest.approx(predicted.prediction)
    assert np.column_stack([narrow.low, narrow.high]) == pytest.approx(predicted.confidence)


def test_no_prediction_band_is_drawn_for_weights_that_x_does_not_give():
    data = DATA | {"w": 1000 + X}
    assert len(marks(main_figure(sq.fit("y ~ x", data, weights="w")), "band")) == 1
    assert len(marks(main_figure(sq.fit("y ~ x", data, weights="1/(x + 1)")), "band")) == 2


def test_a_category_colours_points_and_curves_alike():
    fit = sq.fit("y ~ g * x", DATA)
    figure = main_figure(fit)
    assert figure.x.label == "x"
    for points, line, level in zip(
        marks(figure, "points"), marks(figure, "line"), "ab", strict=True
    ):
        assert (points.label, points.group) == (level, line.group)
        assert {DATA["g"][row - 1] for row in points.rows} == {level}
        assert line.y == pytest.approx(fit.predict({"x": line.x, "g": [level] * len(line.x)}).value)


def test_a_category_alone_is_drawn_as_its_means():
    figure = main_figure(sq.fit("y ~ g", DATA))
    (means,) = marks(figure, "points", "fit")
    assert figure.x.levels == ("a", "b")
    assert means.y == pytest.approx([DATA["y"][::2].mean(), DATA["y"][1::2].mean()])


def test_several_predictors_give_actual_against_predicted():
    fit = sq.fit("y ~ x + z", DATA)
    (points,) = marks(main_figure(fit), "points")
    assert (points.x, points.y) == (pytest.approx(fit.fitted), pytest.approx(DATA["y"]))


def test_dates_lie_on_an_axis_of_dates():
    days = np.datetime64("1970-01-01") + X.astype("timedelta64[D]")
    figure = main_figure(sq.fit("y ~ day", DATA | {"day": days}))
    assert figure.x.kind == "date"
    assert marks(figure, "points")[0].x == pytest.approx(86400 * X)


def test_a_logged_response_can_be_drawn_on_its_own_scale():
    fit = sq.fit("log(y) ~ x", {"x": X, "y": 5 * np.exp(X / 4)})
    figure = main_figure(fit, PlotOptions(original=True))
    (line,) = marks(figure, "line")
    assert (main_figure(fit).y.label, figure.y.label) == ("log(y)", "y")
    assert line.y == pytest.approx(5 * np.exp(line.x / 4))


def test_an_excluded_row_stays_in_view_and_a_prediction_extends_the_curve():
    fit = sq.fit("y ~ x", DATA, rows=np.flatnonzero(X < 11))
    left_out = UnfittedRows(
        "excluded", "Excluded", np.array([10]), {"x": X[10:11], "y": np.array([99.0])}
    )
    asked = MarkedPrediction({"x": np.array([20.0])})
    figure = main_figure(fit, PlotOptions(unfitted=[left_out], marked=[asked]))
    (excluded,), (answer,) = marks(figure, "points", "excluded"), marks(figure, "points", "flagged")
    assert (list(excluded.rows), list(excluded.y)) == ([11], [99])
    assert figure.y.domain[1] > 99
    assert answer.y == pytest.approx(fit.predict({"x": [20]}).value)
    assert marks(figure, "line")[0].x[-1] == 20


def test_a_partial_effect_holds_the_other_predictors_at_their_means():
    fit = sq.fit("y ~ x + z", DATA)
    start, slope, other = fit.coefficients
    (figure,) = figures_named(fit, "effect:x")
    (line,), (points,) = marks(figure, "line"), marks(figure, "points")
    assert line.y == pytest.approx(start + slope * line.x + other * DATA["z"].mean())
    assert points.y == pytest.approx(DATA["y"] - other * (DATA["z"] - DATA["z"].mean()))


def test_coefficients_are_drawn_for_one_standard_deviation_or_one_level():
    fit = sq.fit("y ~ x + g", DATA)
    (figure,) = figures_named(fit, "coefficients")
    (points,) = marks(figure, "points")
    assert [figure.y.levels[int(place)] for place in points.y] == ["x", "g[b]"]
    assert points.x == pytest.approx(fit.coefficients[1:] * [X.std(ddof=1), 1])


def test_the_four_diagnostic_plots_hold_what_r_draws():
    fit = sq.fit("y ~ x", DATA)
    *figures, against = figures_named(fit, "diagnostics")
    (points,) = marks(against, "points")
    assert (points.x, points.y) == (pytest.approx(X), pytest.approx(fit.residuals))
    residuals, quantiles, spread, leverage = (marks(figure, "points")[0] for figure in figures)
    standardised = fit.standardised_residuals
    scores = [NormalDist().inv_cdf((rank + 0.5) / 12) for rank in standardised.argsort().argsort()]
    assert (residuals.x, residuals.y) == (pytest.approx(fit.fitted), pytest.approx(fit.residuals))
    assert (quantiles.x, quantiles.y) == (pytest.approx(scores), pytest.approx(standardised))
    assert spread.y == pytest.approx(np.sqrt(np.abs(standardised)))
    assert leverage.x == pytest.approx(fit.leverage)
    assert [marks(figure, "labels")[0].texts[0] for figure in figures] == ["9"] * 4
    contour = marks(figures[3], "line")[0]
    assert contour.y[5] ** 2 * contour.x[5] / (2 * (1 - contour.x[5])) == pytest.approx(0.5)


def test_many_rows_are_drawn_as_density():
    x = np.arange(20_000.0)
    fit = sq.fit("y ~ x", {"x": x, "y": x + 500 * np.sin(x)})
    for figure in (
        main_figure(fit),
        *figures_named(fit, "effects"),
        *figures_named(fit, "diagnostics"),
    ):
        assert [mark.counts.sum() for mark in marks(figure, "density")] == [len(x)]
