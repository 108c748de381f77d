"""A batch of unknowns, against closed forms and against the same unknowns taken one by one."""

import math

import numpy as np
import pytest

import squarely as sq
from squarely.data.draws import uniforms
from squarely.stats.distributions import t_critical
from squarely.stats.inversion import Inverse

X = np.arange(1.0, 11)
NOISE = uniforms(8, 0, 10) - 0.5
DATA = {"x": X, "y": 1 + 2 * X + NOISE, "s": 0.1 + X / 20}
LINE = sq.fit("y ~ x", DATA)


def numbers(found):
    return np.column_stack([found["x"], found["low"], found["high"]])


def fieller(weights, mean, variance):
    """Where (mean − a − b·x)² is t²s² times the variance of that miss."""
    design = np.column_stack([X * 0 + 1, X])
    inverse = np.linalg.inv(design.T @ (design * weights[:, None]))
    a, b = inverse @ design.T @ (weights * DATA["y"])
    k = t_critical(0.95, 8) ** 2 * (weights * (DATA["y"] - a - b * X) ** 2).sum() / 8
    miss = [b * b, -2 * b * (mean - a), (mean - a) ** 2]
    spread = np.add([inverse[1, 1], 2 * inverse[0, 1], inverse[0, 0]], variance)
    return [(mean - a) / b, *np.sort(np.roots(miss - k * spread))]


@pytest.mark.parametrize(
    "weights, values, variance",
    [
        (None, X**0, lambda y, s: [0, 0, 1]),
        ("1/x", 1 / X, lambda y, s: [0, 1, 0]),
        ("1/x^2", X**-2, lambda y, s: [1, 0, 0]),
        ("1/y^2", DATA["y"] ** -2, lambda y, s: [0, 0, y * y]),
        ("1/s^2", DATA["s"] ** -2, lambda y, s: [0, 0, s * s]),
    ],
)
def test_each_unknown_gets_fiellers_interval_at_its_own_weight(weights, values, variance):
    batch = {"y": [20.0, 5, 40, 11], "s": [0.1, 0.7, 0.2, 0.4]}
    found = sq.fit("y ~ x", DATA, weights=weights).calibrate_rows(batch)
    expected = [fieller(values, y, variance(y, s)) for y, s in zip(*batch.values(), strict=True)]
    assert numbers(found) == pytest.approx(np.array(expected), rel=1e-10)


def test_replicates_are_averaged_by_their_own_weights():
    batch = {"id": ["a", "b", "a"], "y": [10, 15, 10.4], "s": [0.1, 0.3, 0.2]}
    found = sq.fit("y ~ x", DATA, weights="1/s^2").calibrate_rows(batch, sample="id")
    assert numbers(found)[0] == pytest.approx(fieller(DATA["s"] ** -2, 10.08, [0, 0, 1 / 125]))


@pytest.mark.parametrize(
    "model, y",
    [
        ("log(y) ~ log(x)", X**2),
        ("y ~ poly(x, 3)", X + np.sqrt(X)),
        ("y = V*x/(K + x)", 9 * X / (3 + X)),
        ("y = d + (a - d)/(1 + (x/c)^b)", 1 + 8 / (1 + (X / 4) ** 3)),
    ],
)
def test_a_batch_is_its_unknowns_one_by_one(model, y):
    fit = sq.fit(model, {"x": X, "y": y + NOISE / 9})
    readings = y[[1, 4, 7, 4, 1]] + [0, 0, 0, 0.02, 0.01]
    found = fit.calibrate_rows({"y": readings, "n": [7, 5, 6, 5, 7]}, 0.9, sample="n")
    assert (list(found["sample"]), list(found["readings"])) == (["7", "5", "6"], [2, 2, 1])
    for row, places in zip(numbers(found), [[0, 4], [1, 3], [2]], strict=True):
        (root,) = fit.calibrate(readings[places], 0.9).roots
        assert row == pytest.approx([root.x, root.low, root.high], rel=1e-9)
        assert fit.predict([row[0]]).value[0] == pytest.approx(
            np.mean(np.log(readings[places]) if "log" in model else readings[places])
        )


def test_dilutions_multiply_and_keep_readings_apart():
    factors = [10, "1:10", "1/5", "2x", None, "neat", 0, "much"]
    batch = {"y": [9.0] * 8, "name": list("aaabcdef"), "factor": factors}
    found = LINE.calibrate_rows(batch, sample="name", dilution="factor")
    assert list(found["readings"]) == [2, 1, 1, 1, 1, 1, 1]
    assert numbers(found)[1:5] == pytest.approx(
        numbers(LINE.calibrate_rows([9])) * [[5], [2], [1], [1]]
    )
    assert np.isnan(numbers(found)[5:]).all()
    assert list(found["flags"]) == ["", "", "", "no_dilution", "", "bad_dilution", "bad_dilution"]


def test_a_dilution_is_read_with_the_decimal_mark_of_the_readings():
    table = sq.read_table(b"y;d\n9,1;1:2,5\n8,2;1:1.000\n7,3;neat\n")
    found = LINE.calibrate_rows(table, dilution="d")
    assert found["dilution"] == pytest.approx([2.5, math.nan, 1], nan_ok=True)


@pytest.mark.parametrize("text", [b"y,d\n9,10%\n8,50%\n", b"y,d (%)\n9,10\n8,50\n"])
def test_a_percentage_is_no_dilution_factor(text):
    found = LINE.calibrate_rows(sq.read_table(text), dilution="d")
    assert list(found["flags"]) == ["bad_dilution"] * 2
    assert np.isnan(numbers(found)).all()


def test_a_dilution_that_is_not_applied_is_pointed_out():
    assert "not applied" in LINE.calibrate_rows({"y": [9], "Dilution": [5]}).notes[0].message


def test_one_bad_row_spoils_no_other():
    found = LINE.calibrate_rows({"y": [9, "n.d.", None, math.inf, "9", 1e308]})
    assert numbers(found)[[0, 4]] == pytest.approx(numbers(LINE.calibrate_rows([9, 9])))
    assert list(found["flags"]) == ["", "no_reading", "no_reading", "no_reading", "", "no_root"]
    assert found["note"][1] == '"n.d." is not a number'
    assert LINE.calibrate_rows({"y": []}).row_count == 0


def test_replicates_that_disagree_or_are_missing_are_flagged():
    batch = {"y": [5, 15, 9, math.nan, 7, 7.1, 3.5, 4.5], "s": [*"aabbcc", None, None]}
    found = LINE.calibrate_rows(batch, sample="s", limits=None)
    assert list(found["flags"]) == ["replicates_disagree", "left_out", "", "", ""]
    assert found["note"][1] == "row 4 is left out: no reading"


def test_flags_go_by_the_x_that_was_measured():
    limits = LINE.detection_limits("din")
    x = [limits.decision * 0.9, limits.detection * 0.9, limits.quantification * 0.99, 5, 11]
    batch = {"y": LINE.predict(x).value, "d": [100] * 5}
    flags = LINE.calibrate_rows(batch, dilution="d", limits="din")["flags"]
    last = ["below_decision", "below_detection", "below_quantification", "", "out_of_range"]
    assert [text.split(" ")[-1] for text in flags] == last
    note = LINE.calibrate_rows([1])["note"][0]
    assert note == "below the calibrated range; below the detection limit (ICH)"


def test_a_curve_may_give_no_x_or_several():
    peak = sq.fit("y ~ poly(x, 2)", {"x": X, "y": (X - 4) ** 2}).calibrate_rows([-1, 1, 25])
    assert list(peak["flags"]) == ["no_root", "several_roots", ""]
    assert peak["x"] == pytest.approx([math.nan, math.nan, 9], nan_ok=True)
    assert peak["note"][1].endswith("at 3 and 5")


@pytest.mark.parametrize("sign", [1, -1])
def test_a_gentle_curve_is_followed_out_of_its_range(sign):
    fit = sq.fit("y ~ poly(x, 2)", {"x": X, "y": sign * (X - X**2 / 100)})
    assert fit.calibrate_rows(fit.predict([0.5, 12]).value)["x"] == pytest.approx([0.5, 12])


def test_an_interval_may_reach_past_the_end_of_its_weights():
    fit = sq.fit("y ~ x", DATA, weights="1/x")
    found = fit.calibrate_rows(fit.predict([0.02, -0.5]).value)
    assert -1 < found["low"][0] < 0
    assert found["flags"][1] == "out_of_range no_interval"


def test_an_unknown_without_its_sigma_has_no_interval():
    found = sq.fit("y ~ x", DATA, sigma="s").calibrate_rows([9])
    assert (found["x"][0] > 0, math.isnan(found["low"][0]), found["flags"][0]) == (1, 1, "no_sigma")


def test_intervals_cover_as_often_as_they_say():
    hits, truth = 0, np.array([1.5, 8])
    for seed in range(150):
        noise = sq.generate("0", n=14, noise=sq.Normal(0, 0.05), seed=seed)["y"]
        fit = sq.fit("y ~ x", {"x": X, "y": 1 + 2 * X + X * noise[:10]}, weights="1/x^2")
        x = truth.repeat(2)
        found = fit.calibrate_rows({"y": 1 + 2 * x + x * noise[10:], "s": x}, 0.8, sample="s")
        hits += ((found["low"] < truth) & (truth < found["high"])).sum()
    assert hits / 300 == pytest.approx(0.8, abs=0.06)


def test_the_curve_is_not_searched_afresh_for_each(monkeypatch):
    sizes, curve = [], Inverse.curve
    monkeypatch.setattr(Inverse, "curve", lambda own, x: sizes.append(len(x)) or curve(own, x))
    assert np.isfinite(numbers(LINE.calibrate_rows(np.linspace(4, 20, 3000)))).all()
    assert len(sizes) < 100
    assert sum(sizes) < 40 * 3000


@pytest.mark.parametrize(
    "table, options, field",
    [
        ({"z": [1]}, {}, "table"),
        ({"y": [1]}, {"sample": "n"}, "sample"),
        ([1], {"level": 2}, "level"),
    ],
)
def test_mistakes_name_their_argument(table, options, field):
    with pytest.raises(sq.InputError) as caught:
        LINE.calibrate_rows(table, **options)
    assert caught.value.field == field
