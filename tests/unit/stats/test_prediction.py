import math

import numpy as np
import pytest

import squarely as sq
from squarely.data.draws import split, uniforms
from squarely.explain.summary import score_text
from squarely.stats.distributions import t_critical

LINE = {"x": [1, 2, 3, 4, 5, 6], "y": [2.1, 3.9, 6.2, 7.8, 10.1, 12.2]}


def kinds(result):
    return [note.kind for note in result.notes]


def test_penguins(shared_data):
    table = sq.read_table(shared_data / "real" / "penguins.csv")
    fit = sq.fit("body_mass_g ~ flipper_length_mm + bill_length_mm + bill_depth_mm", table)
    new = {"flipper_length_mm": 200, "bill_length_mm": 45, "bill_depth_mm": 17}
    assert fit.n == 342
    assert [*fit.coefficients, fit.r_squared, fit.rmse, fit.mae, *fit.predict(new).value] == (
        pytest.approx(
            [
                *(-6424.76469809863, 50.26922163824, 4.16182047041, 20.04953313144),
                *(0.761470484127, 391.097417159636, 310.457715534479, 4157.20361395),
            ],
            rel=1e-11,
        )
    )


def test_extrapolation_is_flagged():
    predicted = sq.fit("y ~ x", LINE).predict({"x": [0, 1, 6, 7, None]})
    assert list(predicted.extrapolated) == [True, False, False, True, False]
    assert [note.rows for note in predicted.notes] == [(5,), (1, 4)]


def test_a_lone_value_holds_for_every_new_row():
    fit = sq.fit("y ~ x + g", {"x": [0, 1, 0, 1], "g": list("aabb"), "y": [0, 1, 10, 11]})
    assert list(fit.predict({"x": [0, 0.5], "g": "b"}).value) == [10, 10.5]


def test_new_rows_may_use_another_letter_case():
    fit = sq.fit("y ~ sex", {"sex": ["female", "male"] * 2, "y": [1, 5, 3, 7]})
    assert list(fit.predict({"SEX": ["Male"]}).value) == [6]


def test_an_unseen_combination_is_extrapolation():
    fit = sq.fit("y ~ x + z", LINE | {"z": [1.2, 1.9, 3.3, 3.8, 5.1, 5.8]})
    assert list(fit.predict({"x": [3, 2], "z": [3, 5]}).extrapolated) == [False, True]


@pytest.mark.parametrize(
    "response, back",
    [("log(y)", np.exp), ("1/y", np.reciprocal), ("log10(y + 1)", lambda v: 10**v - 1)],
)
def test_the_original_scale_is_offered(response, back):
    predicted = sq.fit(f"{response} ~ log(x)", LINE).predict({"x": [1.5]})
    assert (predicted.scale, predicted.original.scale) == (response, "y")
    assert predicted.original.value == pytest.approx(back(predicted.value))
    assert predicted.original.prediction == pytest.approx(np.sort(back(predicted.prediction)))


def test_a_score_uses_the_test_mean():
    fit = sq.fit("y ~ x", {"x": [0, 1, 2], "y": [0, 1, 2]})
    score = fit.score({"x": [1, 2, 3, 4], "y": [2, 2, 5, None]})
    assert (score.n, score.rmse, score.mae) == pytest.approx((3, math.sqrt(5 / 3), 1))
    assert score.r_squared == pytest.approx(1 / 6)


def test_a_score_says_how_many_rows_it_rests_on(shared_data):
    table = sq.read_table(shared_data / "real" / "penguins.csv")
    training, test = split(table.row_count, 0.2, None)
    fit = sq.fit("body_mass_g ~ flipper_length_mm + species", table, rows=training)
    score = fit.score(table.take(test))
    assert (score.n, score.offered) == (1, 69)
    assert score.shortfall == "Scored 1 of 69 rows: the fit has not seen 'Chinstrap' in species."
    assert score.shortfall in score_text(score)


def test_each_unscored_row_counts_under_one_reason():
    fit = sq.fit("y ~ x + g", LINE | {"g": list("ababab")})
    score = fit.score({"x": [1, None, 3, 4, 5], "g": list("accca"), "y": [2, 4, 6, 8, None]})
    assert score.shortfall == (
        "Scored 1 of 5 rows: in 3, the fit has not seen 'c' in g; in 1, y is missing or undefined."
    )
    assert fit.score({"x": 1, "g": "a", "y": 2}).shortfall is None


def test_dates_keep_their_unit():
    days = np.array(["2024-01-01", "2024-01-03", "2024-01-08"], dtype="datetime64[ns]")
    fit = sq.fit("y ~ day", {"day": days, "y": [10, 14, 24]})
    assert (fit.coefficients[1], "per day" in fit.notes[0].message) == (2, True)
    assert list(fit.predict({"day": ["2024-01-02T12:00"]}).value) == [13]


def test_known_sigma_needs_the_new_rows_sigma():
    fit = sq.fit("y ~ x", LINE | {"s": [1, 1, 1, 2, 2, 2]}, sigma="s")
    assert np.isnan(fit.predict({"x": 3}).prediction).all()
    predicted = fit.predict({"x": 3, "s": 5})
    inner, outer = np.ptp(predicted.confidence) / 2, np.ptp(predicted.prediction) / 2
    assert outer == pytest.approx(math.hypot(inner, 5 * 1.959963984540054))


@pytest.mark.parametrize("readings", [[7.0], [7.0, 7.3, 6.9], [400.0]])
def test_calibration_of_a_line_is_fiellers(readings):
    fit = sq.fit("y ~ x", LINE)
    (a, b), margin = fit.coefficients, t_critical(0.95, 4) * fit.residual_sd
    estimate, g = (np.mean(readings) - a) / b - 3.5, (margin / b) ** 2 / 17.5
    reach = margin / b * math.sqrt(estimate**2 / 17.5 + (1 - g) * (1 / len(readings) + 1 / 6))
    (root,) = fit.calibrate(readings).roots
    expected = [estimate, (estimate - reach) / (1 - g), (estimate + reach) / (1 - g)]
    assert np.array([root.x, root.low, root.high]) - 3.5 == pytest.approx(expected, rel=1e-11)
    assert root.in_range == (readings[0] < 12)


@pytest.mark.parametrize(
    "measured, roots, flags",
    [
        (1.25, [1.5, 2.5], ["several_roots"]),
        (1 + 1e-8, [2 - 1e-4, 2 + 1e-4], ["several_roots"]),
        (1, [2], []),
        (7.25, [4.5], []),
        (0, [], ["no_root"]),
        (37, [-4, 8], ["out_of_range", "several_roots"]),
    ],
)
def test_calibration_of_a_parabola(measured, roots, flags):
    fit = sq.fit("y ~ poly(x, 2)", {"x": range(6), "y": [5, 2, 1, 2, 5, 10]})
    found = fit.calibrate(measured)
    assert [root.x for root in found.roots] == pytest.approx(roots, rel=1e-7)
    assert kinds(found) == flags


def test_calibration_through_transforms():
    x = np.array([1.0, 2, 4, 8])
    found = sq.fit("log(y) ~ I(1/x)", {"x": x, "y": np.exp(3 / x)}).calibrate(math.exp(-1))
    assert [root.x for root in found.roots] == pytest.approx([-3])


STANDARDS = np.arange(0.0, 100, 10)
WOBBLE = np.array([1, -2, 0, 3, -1, -2, 2, 0, -3, 2]) / 100


@pytest.mark.parametrize(
    "term, x",
    [
        ("log(100 - x)", 99),
        ("log(100 - x)", 99.999999),
        ("sqrt(100 - x)", 99.99),
        ("log(x + 7)", -6.999),
        ("I(1/(100 - x))", 99.9),
        ("I((100 - x)^-1)", 99.9),
        ("asin(x/97)", 96.99),
    ],
)
def test_a_root_is_found_beside_the_edge_of_the_domain(term, x):
    fit = sq.fit(f"y ~ {term}", {"x": STANDARDS, "y": STANDARDS / 20 + WOBBLE})
    (root,) = fit.calibrate(fit.predict({"x": x}).value).roots
    assert root.x == pytest.approx(x, rel=1e-12)
    assert root.low < x < root.high


@pytest.mark.parametrize("edge, side", [(0, 1), (5, 1), (-2.5, -1)])
@pytest.mark.parametrize("gap", [0, 1e-5])
def test_an_interval_ends_where_the_curve_does(edge, side, gap):
    data = {"x": edge + side * STANDARDS, "y": np.sqrt(STANDARDS) + WOBBLE}
    fit = sq.fit(f"y ~ sqrt({side} * (x - {edge}))", data)
    measured = fit.curve({"x": edge + side * gap})
    found = fit.calibrate(measured)
    near, far = (found.roots[0].low, found.roots[0].high)[::side]
    assert (near, kinds(found)) == (edge, [])
    assert fit.predict({"x": far}).prediction[0, 0] == pytest.approx(measured[0], abs=1e-9)


def test_every_root_of_a_high_degree_gets_its_limits():
    x = np.linspace(0, 10, 300)
    fit = sq.fit("y ~ poly(x, 250)", {"x": x, "y": x + 4 * uniforms(1, 0, 300) - 2})
    roots = fit.calibrate(5).roots
    assert len(roots) > 50
    central = np.array([(root.x, root.low, root.high) for root in roots if 4 < root.x < 6])
    assert fit.predict({"x": central[:, 0]}).value == pytest.approx(5)
    limits = fit.predict({"x": central[:, 1:].ravel()}).prediction
    assert np.abs(limits - 5).min(axis=1) == pytest.approx(0, abs=1e-8)


@pytest.mark.parametrize(
    "response, options, replicates, samples",
    [
        ("y", {}, [7.0, 7.3, 6.8], [3.0, 7.0, 11.0]),
        ("y", {}, [7.0, 7.3] * 20, [5.5, 7.5] * 20 + [4, 9] * 10),
        ("log(y)", {}, [100, 110], [1, 110]),
        ("y", {"sigma": 0.01}, [7.0, 7.02], [7.0, 7.3]),
        ("y", {"weights": "1/x^2"}, [12.0, 13.8] * 4, [2.0, 3.8] * 4),
        ("y", {"weights": [1e6] * 6}, [7.0, 7.3], [3.0, 11.0]),
    ],
)
def test_only_readings_of_one_sample_are_averaged(response, options, replicates, samples):
    fit = sq.fit(f"{response} ~ x", LINE, **options)
    assert len(fit.calibrate(replicates).roots) == 1
    with pytest.raises(sq.InputError, match="one sample at a time") as caught:
        fit.calibrate(samples)
    assert caught.value.field == "measured"


def test_doubtful_readings_get_a_note():
    fit = sq.fit("y ~ x", LINE)
    assert kinds(fit.calibrate([6.0, 8.0] * 20)) == ["scattered_readings"]
    assert kinds(fit.calibrate([6.8, 7.2] * 20)) == []


@pytest.mark.parametrize("y", [[2, 4], [2, 4, 6], [2, 4.1, 6]])
def test_a_fit_with_little_or_no_scatter_still_tells_samples_apart(y):
    fit = sq.fit("y ~ x", {"x": range(len(y)), "y": y})
    assert fit.calibrate([3, 3.2]).roots[0].x == pytest.approx(0.55, abs=0.02)
    with pytest.raises(sq.InputError, match="from 2 to 5,"):
        fit.calibrate([2, 5])


def test_a_flat_line_sets_no_limit():
    found = sq.fit("y ~ x", {"x": range(5), "y": [1, 3, 0, 4, 2]}).calibrate(2)
    assert (found.roots[0].low, found.roots[0].high) == (-math.inf, math.inf)
    assert kinds(found) == ["unbounded"]
