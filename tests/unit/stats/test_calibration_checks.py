"""Lack of fit, detection limits, recovery and the choice of weights."""

import math
import shutil
import subprocess

import numpy as np
import pytest

import squarely as sq
from squarely.data.draws import uniforms

X = np.repeat([0.0, 1, 2, 5, 10, 20], 3)
NOISE = uniforms(4, 0, len(X)) - 0.5
RUN = {"x": X, "y": 0.3 + 2 * X - 0.01 * X**2 + NOISE * (0.1 + 0.05 * X), "w": 1 / (1 + X)}
RUN["v"] = 0.5 + uniforms(4, 1, len(X))
PLAIN = {"x": X, "y": 0.3 + 2 * X + NOISE}


def test_lack_of_fit_of_the_cars(shared_data):
    test = sq.fit("dist ~ speed", sq.read_table(shared_data / "real/cars.csv")).lack_of_fit()
    assert (round(test.f_statistic, 5), test.df, test.df_pure_error) == (1.23695, 17, 31)


def test_limits_of_the_standards_own_example(shared_data):
    fit = sq.fit("y ~ x", sq.read_table(shared_data / "real/din32645.csv"))
    limits = fit.detection_limits("din", alpha=0.01)
    found = limits.decision, limits.detection, limits.quantification
    assert found == pytest.approx((0.06981, 0.13963, 0.21195), abs=5e-6)


def test_lack_of_fit_by_hand():
    # The line is 4/3 everywhere, and the means are 1, 2 and 1, each of two readings 2 apart.
    test = sq.fit("y ~ x", {"x": [0, 1, 2] * 2, "y": [0, 1, 0, 2, 3, 2]}).lack_of_fit()
    assert (test.df, test.df_pure_error) == (1, 3)
    found = test.sum_of_squares, test.pure_error_sum_of_squares, test.f_statistic
    assert found == pytest.approx((4 / 3, 6, 2 / 3))


@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
@pytest.mark.parametrize(
    "model, weights, in_r",
    [
        ("y ~ x", None, "lm(y ~ x, weights = u)"),
        ("y ~ x - 1", "w", "lm(y ~ x - 1, weights = u)"),
        ("y ~ poly(x, 2)", "v", "lm(y ~ poly(x, 2), weights = u)"),
        ("y = V*x/(K + x) + c", "v", "nls(y ~ V*x/(K + x) + c, weights = u, start = s)"),
    ],
)
def test_lack_of_fit_is_rs_test_against_the_means(model, weights, in_r):
    columns = {"x": X, "y": RUN["y"], "u": RUN[weights] if weights else X * 0 + 1}
    script = "".join(f"{k} <- c({','.join(map(repr, v.tolist()))});" for k, v in columns.items())
    script += f"""s <- list(V = 400, K = 200, c = 0); m <- {in_r}
        full <- lm(y ~ factor(x), weights = u); df <- df.residual(m) - df.residual(full)
        f <- (deviance(m) - deviance(full)) / df / sigma(full)^2
        cat(sprintf("%.15g", c(f, df, pf(f, df, df.residual(full), lower.tail = FALSE))))"""
    said = subprocess.run(["Rscript", "-"], input=script, text=True, capture_output=True).stdout
    test = sq.fit(model, RUN, weights=weights).lack_of_fit()
    expected = list(map(float, said.split()))
    assert [test.f_statistic, test.df, test.p_value] == pytest.approx(expected, rel=1e-6)


def test_replicates_share_every_predictor():
    data = RUN | {"g": np.resize(["a", "a", "b"], len(X))}
    test = sq.fit("y ~ x + g", data).lack_of_fit()
    nested = sq.fit("y ~ x + g", data).f_test(sq.fit("y ~ factor(x)*g", data))
    assert (test.df, test.df_pure_error) == (9, 6)
    assert test.p_value == pytest.approx(nested.p_value)


@pytest.mark.parametrize(
    "x, y, reason",
    [
        ([1, 2, 3, 4], [1, 2, 4, 3], "no two rows have the same x"),
        ([1, 1, 2, 2], [1, 2, 4, 3], "a parameter for each"),
        ([1, 2, 3] * 3, [0.1, 0.7, 0.3] * 3, "agree exactly"),
    ],
)
def test_lack_of_fit_says_why_it_cannot_be_tested(x, y, reason):
    with pytest.raises(sq.InputError, match=reason):
        sq.fit("y ~ x", {"x": x, "y": y}).lack_of_fit()


@pytest.mark.parametrize("model", ["y ~ x", "y ~ poly(x, 1)", "y ~ scale(x)", "y = b*(x - a)"])
@pytest.mark.parametrize("sign", [1, -1e-9])
def test_ich_limits_of_a_line_however_it_is_written(model, sign):
    slope, intercept = np.polyfit(X, PLAIN["y"], 1)
    sd = math.sqrt(((PLAIN["y"] - intercept - slope * X) ** 2).sum() / (len(X) - 2))
    limits = sq.fit(model, {"x": X, "y": sign * PLAIN["y"]}).detection_limits("ich")
    assert [limits.detection, limits.quantification] == pytest.approx(
        [3.3, 10] * np.array(sd / slope)
    )
    assert math.isnan(limits.decision)
    assert str(limits).startswith("ICH")


@pytest.mark.parametrize("alpha, readings", [(0.01, 1), (0.05, 3)])
def test_din_limits_meet_their_definitions(alpha, readings):
    fit = sq.fit("y ~ x", PLAIN)
    limits, slope = fit.detection_limits("din", alpha, readings), fit.coefficients[1]

    def reach(x, level):
        found = fit.predict([x], level)
        mean, one = (np.ptp(ends) / 2 for ends in (found.confidence, found.prediction))
        return math.sqrt(mean**2 + (one**2 - mean**2) / readings) / slope

    assert limits.decision == pytest.approx(reach(0, 1 - 2 * alpha))
    assert limits.detection == 2 * limits.decision
    assert limits.quantification == pytest.approx(3 * reach(limits.quantification, 1 - alpha))


def test_a_poor_line_has_no_quantification_limit():
    fit = sq.fit("y ~ x", {"x": [0, 1, 2, 3, 4], "y": [0, 1.5, 1.6, 3.6, 3.8]})
    limits = fit.detection_limits("din")
    assert limits.decision > 0
    assert math.isnan(limits.quantification)
    assert "none can be quantified" in str(limits)


@pytest.mark.parametrize("method", ["ich", "din"])
@pytest.mark.parametrize(
    "model, options, y, reason",
    [
        ("y ~ poly(x, 2)", {}, PLAIN["y"], "curved"),
        ("y ~ sqrt(x)", {}, PLAIN["y"], "curved"),
        ("y = V*x/(K + x)", {}, RUN["y"], "curved"),
        ("y ~ x", {"weights": "w"}, PLAIN["y"], "weighted"),
        ("y ~ x", {"sigma": 0.1}, PLAIN["y"], "weighted"),
        ("log(y) ~ x", {}, PLAIN["y"] + 1, r"fits log\(y\)"),
        ("y ~ x - 1", {}, PLAIN["y"], "through the origin"),
        ("y = a + b*x", {"fixed": {"a": 1}}, PLAIN["y"], "fitted freely"),
        ("y = a + b*x", {"bounds": {"a": (2, 3)}}, PLAIN["y"], "fitted freely"),
        ("y ~ x + w", {}, PLAIN["y"], "only predictor"),
        ("y ~ x", {}, NOISE, "flat"),
        ("y ~ x", {}, X * 0 + 3, "flat"),
        ("y ~ x", {}, 0.1 + 0.7 * X, "no noise"),
    ],
)
def test_limits_that_do_not_apply_are_refused(method, model, options, y, reason):
    with pytest.raises(sq.InputError, match=f"(ICH|DIN 32645) do not apply: .*{reason}"):
        sq.fit(model, RUN | {"y": y}, **options).detection_limits(method)


@pytest.mark.parametrize("arguments", [("iso",), ("din", 5), ("din", math.nan), ("din", 0.01, 0)])
def test_limits_refuse_bad_arguments(arguments):
    with pytest.raises(sq.InputError, match="must"):
        sq.fit("y ~ x", PLAIN).detection_limits(*arguments)


def test_recovery_of_a_line():
    slope, intercept = np.polyfit(X, RUN["y"], 1)
    found, back = sq.fit("y ~ x", RUN).recovery(), (RUN["y"] - intercept) / slope
    assert found["x"] == pytest.approx(back)
    assert found["recovery"][3:] == pytest.approx(100 * back[3:] / X[3:])
    assert np.isnan(found["recovery"][:3]).all()
    assert found["note"][0] == "a blank has no recovery"


def test_a_standard_is_read_back_on_its_own_side_of_a_turn():
    x = np.arange(1.0, 9)
    found = sq.fit("y ~ poly(x, 2)", {"x": x, "y": (x - 3.4) ** 2 + NOISE[:8] / 50}).recovery()
    assert found["x"] == pytest.approx(x, abs=0.03)


@pytest.mark.parametrize("model", ["y ~ x", "y = a + b*x"])
def test_weights_are_compared_by_relative_error(model):
    y = (0.02 + 2 * X) * (1 + NOISE / 5)
    trials = sq.fit(model, {"x": X, "y": y}, sigma=2).compare_weights()
    for power, trial in enumerate(trials):
        rows = slice(3 * bool(power), None)
        slope, intercept = np.polyfit(X[rows], y[rows], 1, w=X[rows] ** (-power / 2))
        errors = 100 * abs((y[3:] - intercept) / slope / X[3:] - 1)
        found = trial.total_error, trial.mean_error, trial.largest_error
        assert found == pytest.approx((errors.sum(), errors.mean(), errors.max()))
        assert trial.left_out == ((1, 2, 3) if power else ())
    assert [t.is_best for t in trials] == [
        t is min(trials, key=lambda t: t.total_error) for t in trials
    ]
    assert not any(trial.is_used for trial in trials)


def test_weights_that_cannot_be_had_say_so():
    trials = sq.fit("y ~ x", {"x": X - 0.5, "y": RUN["y"]}, weights="x^-2").compare_weights()
    assert [math.isnan(trial.total_error) for trial in trials] == [False, True, False]
    assert "below zero" in trials[1].note
    assert trials[2].is_used
