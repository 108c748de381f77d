"""Whole jobs, from a file to an answer. Each runs on a real file and on one made here."""

import csv
import math
import os
import random
import subprocess
import sys

import numpy as np
import pytest
import statsmodels.api as sm
from playwright.sync_api import expect
from scipy import stats

from unit.app.data.steps import csv_of

STANDARDS = [0, 0.5, 1, 2, 4, 6, 8, 10]
SIGNALS = [0.004, 0.051, 0.108, 0.209, 0.424, 0.627, 0.845, 1.049]


@pytest.fixture(params=["real", "made"])
def file_of(request):
    """file_of(name, text) gives the text of that real file, or the text that stands in for it."""
    if request.param == "made":
        return lambda name, text: text
    folder = request.getfixturevalue("shared_data") / "real"
    return lambda name, text: (folder / name).read_text(encoding="utf-8")


def numbers_in(text, *names):
    """The complete rows of those columns, read without our reader."""
    rows = csv.DictReader(line for line in text.splitlines() if not line.startswith("#"))
    cells = ([row[name] for name in names] for row in rows)
    return np.array([row for row in cells if "?" not in row], dtype=float).T


def made_series():
    dates = [round(1970 + k / 12, 4) for k in range(600)]
    levels = [
        round(325 + (t - 1970) + (t - 1970) ** 2 / 70 + 3 * math.sin(6.283 * t), 2) for t in dates
    ]
    columns = {"year": map(int, dates), "decimal date": dates, "average": levels}
    return "# Monthly means\n# in parts per million\n" + csv_of(**columns)


def made_cars():
    chance = random.Random(1)
    weights = [chance.randint(1600, 5000) for _ in range(150)]
    powers = [round(weight / 28 + chance.gauss(0, 20)) for weight in weights]
    return csv_of(
        mpg=[
            round(46 - w / 180 - p / 20 + chance.gauss(0, 2), 1)
            for w, p in zip(weights, powers, strict=True)
        ],
        horsepower=["?" if k % 50 == 7 else power for k, power in enumerate(powers)],
        weight=weights,
        name=[f"model {k}b" for k in range(150)],
    )


def test_penguins_give_the_answer_of_r(analyst, shared_data):
    analyst.load(shared_data / "real/penguins.csv")
    analyst.tick("bill_length_mm", "bill_depth_mm")
    assert analyst.formula == "body_mass_g ~ flipper_length_mm + bill_length_mm + bill_depth_mm"
    expect(analyst.page.get_by_role("application", name="Actual against predicted")).to_be_visible()
    expected = {
        "n": 342,
        "r_squared": 0.761470484127,
        "rmse": 391.097417159636,
        "mae": 310.457715534479,
    }
    assert {name: analyst.statistic(name) for name in expected} == pytest.approx(
        expected, rel=1e-11
    )
    assert analyst.coefficients == pytest.approx(
        [-6424.76469809863, 50.26922163824, 4.16182047041, 20.04953313144], rel=1e-11
    )
    analyst.pick("Predict")
    for name, value in {
        "flipper_length_mm": 200,
        "bill_length_mm": 45,
        "bill_depth_mm": 17,
    }.items():
        analyst.type(name, str(value))
    assert analyst.answers("Predict") == pytest.approx([4157.20361395], rel=1e-11)


def test_a_series_becomes_a_quadratic_trend_and_a_forecast(analyst, file_of, tmp_path):
    text = file_of("co2_mm_mlo.csv", made_series())
    analyst.load(text)
    analyst.press("Fit decimal date to degree 2")
    assert analyst.formula == "average ~ poly(`decimal date`, 2)"
    analyst.pick("Predict")
    analyst.type("decimal date", "2030")
    dates, levels = numbers_in(text, "decimal date", "average")
    truth = sm.OLS(levels, np.vander(dates - 2030, 3)).fit()
    assert analyst.answers("Predict") == pytest.approx([truth.params[2]], rel=1e-10)
    low, high = truth.get_prediction([0, 0, 1]).conf_int(obs=True)[0]
    answer = analyst.page.get_by_role("region", name="Predict", exact=True)
    shown = answer.locator(".answer dd").last.inner_text().split(" to ")
    assert [float(end) for end in shown] == pytest.approx([low, high], abs=0.01)
    expect(answer.locator(".notes")).to_contain_text("Extrapolating")

    analyst.pick("Export")
    script, data = analyst.download("Python script"), analyst.download("Data for the script")
    for file in (script, data):
        file.save_as(tmp_path / file.suggested_filename)
    printed = subprocess.check_output(
        [sys.executable, script.suggested_filename],
        cwd=tmp_path,
        env=os.environ | {"MPLBACKEND": "agg"},
        text=True,
    )
    assert f"{truth.params[0]:.4f}"[:-1] in printed


def test_cars_become_a_compared_pair_of_models_and_predictions(analyst, file_of):
    text = file_of("auto-mpg.csv", made_cars())
    page = analyst.page
    analyst.load(text)
    analyst.type("Formula", "mpg ~ weight")
    analyst.tick("name")
    expect(page.get_by_role("alert")).to_contain_text("looks like an ID")
    analyst.tick("name", checked=False)
    analyst.pick("Compare")
    analyst.press("Pin this model")
    analyst.tick("horsepower")
    models = page.get_by_role("region", name="Models")
    expect(models).to_contain_text("different rows")

    mpg, weight, power = numbers_in(text, "mpg", "weight", "horsepower")
    analyst.tick(f"Compare on the {len(mpg)} rows that all can use")
    small, large = (
        sm.OLS(mpg, sm.add_constant(np.column_stack(columns))).fit()
        for columns in ([weight], [weight, power])
    )
    for row, truth in zip(models.locator("tbody tr").all(), (small, large), strict=True):
        # R counts σ as a parameter, and statsmodels does not.
        figures = [str(len(mpg)), f"{truth.rsquared_adj:.3f}", f"{truth.aic + 2:.1f}"]
        assert row.get_by_role("cell").all_inner_texts()[:3] == figures
    expect(models).to_contain_text(f"{large.compare_f_test(small)[0]:.4g} against A")

    analyst.pick("Predict")
    analyst.load("weight,horsepower\n2500,90\n4000,160\n", button="Load a second file")
    rows = analyst.download_table("Download predictions")
    truth = large.get_prediction([[1, 2500, 90], [1, 4000, 160]]).summary_frame()
    for ours, theirs in {"predicted": "mean", "prediction_95_low": "obs_ci_lower"}.items():
        assert [float(row[ours]) for row in rows] == pytest.approx(list(truth[theirs]), rel=1e-9)


def test_a_calibration_file_gives_the_concentration_of_an_unknown(analyst):
    lines = [f"{x};{y}".replace(".", ",") for x, y in zip(STANDARDS, SIGNALS, strict=True)]
    text = "\r\n".join(["Kalibrierung Nitrat", "", "Konz. (µg/l);Extinktion", *lines, "0,1;<LOD"])
    analyst.load(text.encode("cp1252"))
    assert analyst.formula == "Extinktion ~ Konz."
    expect(analyst.page.locator(".stage .notes")).to_contain_text("<LOD")
    analyst.pick("Predict")
    analyst.type("Measured Extinktion", "0,512")

    line = stats.linregress(STANDARDS, SIGNALS)
    unknown = (0.512 - line.intercept) / line.slope
    assert analyst.answers("Go backwards") == pytest.approx([unknown], rel=1e-10)
    # For so good a line, the textbook's approximate interval is right to three decimals.
    x = np.array(STANDARDS)
    squares = ((x - x.mean()) ** 2).sum()
    spread = math.sqrt(squares * (1 + 1 / len(x)) + (unknown - x.mean()) ** 2)
    reach = stats.t.ppf(0.975, len(x) - 2) * line.stderr / line.slope * spread
    answer = analyst.page.get_by_role("region", name="Go backwards")
    shown = answer.locator(".answer dd").last.inner_text().split(" to ")
    assert [float(end) for end in shown] == pytest.approx(
        [unknown - reach, unknown + reach], abs=1e-3
    )

    analyst.type("Measured Extinktion", "2")
    expect(answer.locator(".notes")).to_contain_text("outside the fitted range")
