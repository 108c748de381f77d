"""A figure that can be handed in: its defaults, and all that a user can set on it."""

from dataclasses import replace

import numpy as np
import pytest

import squarely as sq
from squarely.errors import InputError
from squarely.figures.catalogue import figures_named, main_figure, offered
from squarely.figures.options import PlotOptions
from squarely.figures.settings import AxisSetting, FigureSettings, TitleSetting

L = np.array([0.2, 0.4, 0.6, 0.8, 1.0, 1.2])
T = np.array([0.91, 1.26, 1.57, 1.78, 2.02, 2.19])
PENDULUM = {"L (m)": L, "T (s)": T, "m (kg)": L[::-1] ** 2, "bob": list("ababab")}


def drawn(formula, data=PENDULUM, kind="fit", fitting=None, **settings):
    (figure,) = figures_named(sq.fit(formula, data, **fitting or {}), kind, **settings)
    return figure


def marks(figure, kind, role=None):
    return [mark for mark in figure.marks if mark.kind == kind and role in (None, mark.role)]


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("T^2 ~ L", ("T² against L", "L (m)", "T² (s²)", "")),
        ("`T (s)`^2 = a*L", ("T² against L", "L (m)", "T² (s²)", "")),
        ("T ~ L + bob", ("T against L", "L (m)", "T (s)", "bob")),
        ("log(T) ~ L", ("log(T) against L", "L (m)", "log(T), T in s", "")),
        ("T ~ L + m", ("Actual against predicted T", "Predicted T (s)", "Actual T (s)", "")),
    ],
)
def test_the_default_words_say_what_is_plotted(formula, words):
    figure = drawn(formula)
    assert (figure.title, figure.x.label, figure.y.label, figure.legend) == words


def test_few_points_lie_over_their_line_without_bands():
    assert [mark.kind for mark in drawn("T ~ L").marks] == ["line", "points"]
    assert len(marks(drawn("T ~ L", bands=True), "band")) == 2
    assert len(marks(drawn("y ~ x", sq.generate("x", n=20)), "band")) == 2
    assert marks(drawn("T ~ bob"), "segments")
    assert drawn("y ~ x", sq.generate("x", n=3000)).marks[-1].kind == "line"


def test_settings_wait_for_the_quantities_that_they_were_made_for():
    settings = FigureSettings(
        (TitleSetting("curve", ("column:`L (m)`", "response:`T (s)`"), "Pendulum"),),
        (
            AxisSetting("curve", "column:`L (m)`", "Length", 0.0, 2.0),
            AxisSetting("curve", "response:`T (s)`", "Period", log=True),
        ),
    )

    def shown(formula):
        figure = main_figure(sq.fit(formula, PENDULUM), PlotOptions(settings=settings))
        return figure.title, figure.x.label, figure.x.ranged, figure.y.label, figure.y.kind

    for formula in ("T ~ L", "`T (s)` ~ poly(L, 2)", "T = a*sqrt(L)"):
        assert shown(formula) == ("Pendulum", "Length", True, "Period", "log")
    assert shown("T^2 ~ L") == ("T² against L", "Length", True, "T² (s²)", "number")
    assert shown("T ~ m") == ("T against m", "m (kg)", False, "Period", "log")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"xlog": True}, "zero or negative in 2 rows"),
        ({"ylog": True, "ylim": (0, 5)}, "must start above zero"),
        ({"xlim": (3, 1)}, "must start below its end"),
        ({"xlim": (1, 1 + 1e-15)}, "too narrow"),
        ({"xlim": (0, np.inf)}, "finite"),
        ({"xlim": 3}, "a low and a high end"),
        ({"ylog": True, "extend": "x_intercept"}, "no place on a log axis"),
        ({"extend": "far"}, "extend must be one of"),
        ({"colour": "red"}, "no setting 'colour'"),
        ({"title": "long" * 99}, "at most 200"),
    ],
)
def test_what_cannot_be_drawn_says_why(settings, message):
    with pytest.raises(InputError, match=message):
        drawn("y ~ x", {"x": [-1.0, 0, 1, 2], "y": [1.0, 2, 4, 4]}, **settings)


def test_a_refused_log_axis_stays_linear_and_a_range_can_leave_zero_out():
    fit = sq.fit("y ~ x", {"x": [0.0, 1, 10, 100], "y": [0.1, 2, 9, 120]})
    log = AxisSetting("curve", "column:x", log=True)
    figure = main_figure(fit, PlotOptions(settings=FigureSettings(axes=(log,))))
    assert figure.x.kind == "number" and "in 1 row." in figure.problems[0]
    (figure,) = figures_named(fit, "fit", xlog=True, xlim=(0.5, None), ylog=True, bands=True)
    (line,) = marks(figure, "line")
    assert figure.x.kind == "log" and line.x[0] == 0.5 and np.diff(np.log(line.x)).max() < 0.03
    assert all((band.low > 0).all() for band in marks(figure, "band"))


def test_zooming_into_a_crowd_counts_only_what_is_in_view():
    data = sq.generate("x", n=40_000, x=sq.Uniform(0, 10))
    x = data["x"]
    (crowd,) = marks(drawn("y ~ x", data, xlim=(2, 6)), "density")
    assert crowd.counts.sum() == np.count_nonzero((x >= 2) & (x <= 6))
    (points,) = marks(drawn("y ~ x", data, xlim=(2, 2.1)), "points")
    assert points.rows.tolist() == (np.flatnonzero((x >= 2) & (x <= 2.1)) + 1).tolist()


@pytest.mark.parametrize(
    ("formula", "label", "places"),
    [
        ("T ~ log(L)", "log(L), L in m", np.log(L)),
        ("T ~ I(L^2)", "L² (m²)", L**2),
        ("1/T ~ I(1/L)", "1/L (1/m)", 1 / L),
        ("T = 2*pi*sqrt(L/g)", "√L (√m)", np.sqrt(L)),
        ("log(T) = a - E/(8.314*L)", "1/L (1/m)", 1 / L),
        ("T ~ L + log(L)", "L (m)", L),
        ("T = a*L^b", "L (m)", L),
    ],
)
def test_a_linearised_fit_is_straight_against_its_transform(formula, label, places):
    figure = drawn(formula, transformed=True)
    (line,), (points,) = marks(figure, "line"), marks(figure, "points")
    assert (figure.x.label, points.x) == (label, pytest.approx(places))
    assert (line.x[0], line.x[-1]) == pytest.approx((places.min(), places.max()))
    chord = np.interp(line.x, line.x[[0, -1]], line.y[[0, -1]])
    assert np.allclose(line.y, chord) == (places is not L)


@pytest.mark.parametrize(
    ("formula", "x", "y"),
    [
        ("T ~ L", L, T),
        ("T = a + b*L", L, T),
        ("1/T ~ I(1/L)", 1 / L, 1 / T),
        ("T ~ I(L^2)", L**2, T),
    ],
)
def test_the_line_reaches_either_intercept(formula, x, y):
    slope, intercept = np.polyfit(x, y, 1)
    for extend, end in (("y_intercept", (0, intercept)), ("x_intercept", (-intercept / slope, 0))):
        figure = drawn(formula, transformed=True, extend=extend)
        (line,), (point,) = marks(figure, "line", "extended"), marks(figure, "points", "extended")
        assert (*point.x, *point.y) == pytest.approx(end)
        assert (line.x[0], line.x[-1]) == pytest.approx((end[0], x.min()))
        assert line.y == pytest.approx(intercept + slope * line.x, abs=1e-7)
        assert figure.x.domain[0] < end[0] and figure.y.domain[0] < end[1]


@pytest.mark.parametrize(
    ("formula", "extend"),
    [("T = A*exp(k*L)", "x_intercept"), ("T = a/L", "x_intercept"), ("T ~ log(L)", "y_intercept")],
)
def test_a_curve_without_an_intercept_is_given_none(formula, extend):
    with pytest.raises(InputError, match=f"no {extend[0]} intercept"):
        drawn(formula, extend=extend)


def test_the_equation_has_its_uncertainties_and_hides_no_point():
    (slope, intercept), covariance = np.polyfit(L, T**2, 1, cov=True)
    assert (slope, covariance[0, 0] ** 0.5) == pytest.approx((4.0, 0.06), abs=0.005)
    (caption,) = marks(drawn("T^2 ~ L", equation=True), "caption")
    assert caption.lines[::2] == ("T² = intercept + slope·L", "slope = 4.00 ± 0.06 s²/m")
    assert caption.lines[1].startswith(f"intercept = {intercept:.2f} ± ")
    assert (caption.right, caption.low) == (False, False)
    (caption,) = marks(drawn("T = a/L^n", equation=True, fitting={"fixed": {"a": 2}}), "caption")
    assert caption.lines[1].startswith("n = −0.") and caption.lines[2] == "a = 2 (fixed)"
    noise = sq.generate("0", n=300, noise=sq.Uniform(-1, 1))
    figure = drawn("y ~ poly(x, 2)", noise, equation=True, bands=False)
    assert marks(figure, "caption")[0].lines[0] == "y = b₀ + b₁·x + b₂·x²"
    assert np.ptp(figure.y.domain) > 1.2 * np.ptp(noise["y"])


def test_error_bars_follow_transforms_into_the_plot_and_its_residuals():
    fitting = {"uncertainty": {"T": 0.03, "L": 0.2}}
    figure = drawn("T^2 ~ L", fitting=fitting, residuals=True)
    across, up = marks(figure, "segments")
    assert across.capped and (across.x1, across.x2) == (
        pytest.approx(L - 0.2),
        pytest.approx(L + 0.2),
    )
    assert up.y2 - T**2 == pytest.approx(2 * T * 0.03) == T**2 - up.y1
    assert figure.x.domain[0] < 0 and figure.below.x == figure.x
    fit = sq.fit("T^2 ~ L", PENDULUM, **fitting)
    (bars,), (points,) = marks(figure.below, "segments"), marks(figure.below, "points")
    assert points.y == pytest.approx(fit.residuals)
    assert bars.y2 - points.y == pytest.approx(np.hypot(2 * T * 0.03, fit["slope"].value * 0.2))
    across, _ = marks(drawn("T ~ log(L)", fitting=fitting, transformed=True), "segments")
    assert across.x2 - np.log(L) == pytest.approx(0.2 / L)
    assert not marks(drawn("T ~ L", fitting={"weights": "1/L"}), "segments")


@pytest.mark.parametrize(
    "formula",
    [
        "y ~ 1",
        "y ~ g",
        "log(y) ~ I(1/x)*g",
        "y ~ day",
        "y ~ x + z",
        "y = a[g]*x/(K + x)",
        "y ~ I(x > 2)",
    ],
)
def test_any_settings_give_a_figure_that_can_be_drawn(formula):
    random = np.random.default_rng(4)
    x = random.uniform(0.5, 5, 12)
    days = np.datetime64("2020-01-01") + np.arange(12)
    data = {"x": x, "z": x**2 - 3, "y": x + random.random(12), "g": list("ab" * 6), "day": days}
    fit = sq.fit(formula, data, uncertainty={"y": 2.0})

    def pick(*choices):
        return choices[random.integers(len(choices))]

    for _ in range(25):
        ends = (None, None, -1e300, -2.0, 0.0, 1e-300, 1.0, 3.0, 1e300)
        axes = (
            AxisSetting("", s, None, pick(*ends), pick(*ends), pick(None, True, False))
            for s in "xy"
        )
        extend = pick("none", "y_intercept", "x_intercept", "edges")
        settings = FigureSettings((), tuple(axes), pick(True, False), extend, True, True)
        options = replace(PlotOptions(), original=pick(True, False), settings=settings)
        for entry in offered(fit).values():
            figure = entry.draw(fit, options)
            for along in (figure.x, figure.y):
                low, high = along.domain
                assert (0 if along.kind == "log" else -np.inf) < low < high < np.inf


def test_the_line_runs_to_the_edges_of_a_wider_range():
    figure = drawn("T ~ L", xlim=(-1, 3), extend="edges", ylabel="T^2 (s^-2)")
    before, after = marks(figure, "line", "extended")
    assert (before.x[0], before.x[-1], after.x[0], after.x[-1]) == (-1, 0.2, 1.2, 3)
    assert figure.y.domain[0] < before.y[0] < after.y[-1] < figure.y.domain[1]
    assert figure.y.label == "T² (s⁻²)"


def test_a_date_axis_takes_dates_within_the_calendar():
    data = {"day": np.datetime64("1970-01-03") + np.arange(6), "T": T}
    figure = drawn("T ~ day", data, xlim=("1970-01-02", np.datetime64("1970-01-11")))
    assert figure.x.domain == (86_400, 864_000)
    with pytest.raises(InputError, match="years 1 to 9999"):
        drawn("T ~ day", data, xlim=(0, 1e300))


def test_quantities_stand_under_the_equation():
    figure = drawn("T^2 ~ L", quantities=["g = 4*pi^2/slope"])
    g = sq.fit("T^2 ~ L", PENDULUM).derive("g = 4*pi^2/slope")
    assert marks(figure, "caption")[0].lines[-1] == g.statement


def test_the_equation_breaks_outside_brackets_and_clears_the_error_bars():
    (caption,) = marks(drawn("log(T) ~ I(1/(L + 273.15))", equation=True), "caption")
    assert caption.lines[:2] == ("log(T) = intercept +", "slope·(1/(L + 273.15))")
    long_bars = {"fitting": {"uncertainty": {"T": 3}}}
    heights = [np.ptp(drawn("T ~ L", equation=on, **long_bars).y.domain) for on in (False, True)]
    assert heights[1] > heights[0]


def test_residual_bars_on_the_original_scale_include_the_error_of_x():
    fit = sq.fit("log(T) ~ L", PENDULUM, uncertainty={"L": 0.1, "T": "1%"})
    figure = main_figure(fit, PlotOptions(original=True, settings=FigureSettings(residuals=True)))
    (bars,), (points,) = marks(figure.below, "segments"), marks(figure.below, "points")
    sigma = np.hypot(0.01, 0.1 * fit["slope"].value)
    assert bars.y2 - points.y == pytest.approx(T * np.expm1(sigma))
