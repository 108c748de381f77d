"""Building a model, looking at it and taking it away."""

import numpy as np
import pytest
from playwright.sync_api import expect

import squarely as sq
from browser.exploring import middle_of
from unit.app.data.steps import csv_of

X = np.arange(1.0, 41)
DATA = {
    "x": X,
    "z": np.round(np.cos(3 * X), 3),
    "g": list("abcd" * 10),
    "sd": 1 + X % 3,
    "y": np.round(5 + 2 * X + np.sin(7 * X), 3),
}


@pytest.fixture
def analyst(analyst):
    analyst.load(csv_of(**DATA))
    return analyst


def test_pickers_write_the_formula_and_a_typed_formula_sets_the_pickers(analyst):
    page = analyst.page
    analyst.tick("g", "z")
    analyst.choose("Shape of x", "quadratic")
    analyst.choose("Shape of y", "log")
    analyst.press("More terms")
    analyst.choose("Add an interaction", "g × z")
    analyst.choose("Baseline of g", "c")
    analyst.tick("Intercept", checked=False)
    factor = 'factor(g, ref = "c")'
    assert analyst.formula == f"log(y) ~ poly(x, 2) + {factor} + z + {factor}:z - 1"
    assert analyst.statistic("uncentred_r_squared") == pytest.approx(
        sq.fit(analyst.formula, DATA).r_squared
    )
    expect(page.locator(".stage .notes")).to_contain_text("on the scale of log(y)")
    analyst.tick("On the scale of y")
    expect(page.locator(".stage .plot")).to_contain_text("Actual y")

    analyst.type("Formula", "sd ~ sqrt(x)")
    expect(page.get_by_role("combobox", name="Response")).to_have_value("sd")
    expect(page.get_by_role("combobox", name="Shape of x")).to_have_value("sqrt 1")
    expect(page.get_by_role("checkbox", name="g", exact=True)).not_to_be_checked()


def test_quick_clicks_all_count(analyst):
    analyst.page.locator(".predictors input:not(:checked)").evaluate_all(
        "async boxes => { for (const box of boxes) { box.click(); await new Promise(setTimeout) } }"
    )
    analyst.wait()
    assert analyst.formula == "y ~ x + z + g + sd"


def test_a_mistake_is_explained_beside_the_formula_and_the_picture_stays(analyst):
    before = analyst.statistic("rmse")
    mistakes = {"y ~ xx": "Did you mean x", "g ~ x": "holds text", "log(-y) ~ x": "no usable rows"}
    for formula, message in mistakes.items():
        analyst.type("Formula", formula)
        expect(analyst.page.locator(".text-field").get_by_role("alert")).to_contain_text(message)
        expect(analyst.page.get_by_role("alert")).to_have_count(1)
        assert analyst.statistic("rmse") == before


def test_weights_are_relative_or_known(analyst):
    analyst.press("More statistics")
    analyst.press("Weights")
    analyst.choose("Taken from", "1/x²")
    assert analyst.statistic("aic") == pytest.approx(sq.fit("y ~ x", DATA, weights=X**-2).aic)
    analyst.choose("Take the ± of y from", "sd")
    analyst.press("Remove the weights")
    assert analyst.statistic("chi_squared") == pytest.approx(
        sq.fit("y ~ x", DATA, sigma="sd").chi_squared
    )


def test_a_test_set_is_held_out_or_loaded(analyst):
    analyst.press("Test set")
    analyst.pick("Last rows")
    errors = DATA["y"][32:] - np.polyval(np.polyfit(X[:32], DATA["y"][:32], 1), X[32:])
    assert analyst.statistic("test_mae") == pytest.approx(np.abs(errors).mean())
    analyst.press("See the predictions")
    rows = analyst.download_table("Download predictions")
    assert [float(row["error"]) for row in rows] == pytest.approx(errors)

    analyst.pick("Shuffled")
    first = analyst.statistic("test_rmse")
    analyst.type("Seed of the shuffle", "2")
    assert analyst.statistic("test_rmse") != first and analyst.statistic("n") == 32

    analyst.pick("None")
    analyst.load("x,y\n10,30\n20,41\n", button="Load a second file")
    errors = [30, 41] - np.polyval(np.polyfit(X, DATA["y"], 1), [10, 20])
    assert analyst.statistic("test_rmse") == pytest.approx(np.sqrt((errors**2).mean()))


def test_a_point_lights_up_in_every_plot_and_a_click_excludes_it(analyst):
    page = analyst.page
    analyst.pick("Diagnostics")
    plot = page.locator(".stage").get_by_role("application")
    plot.press("End")
    place = middle_of(page.locator(".stage .plot-ring"))
    plot.press("Escape")
    page.mouse.move(*place)
    expect(page.locator(".plot-ring[data-row='40']")).to_have_count(6)
    page.mouse.click(*place)
    analyst.wait()
    assert analyst.statistic("n") == 39
    expect(page.locator(".stage .plot-legend")).to_contain_text("Excluded")
    analyst.pick("Export")
    assert analyst.download_table("Results for each row")[-1]["status"] == "excluded"
    analyst.press("Restore row 40")
    plot.press("Home")
    plot.press("Enter")
    expect(page.get_by_role("button", name="Restore row 1")).to_be_visible()
    analyst.press("Undo")
    assert analyst.statistic("n") == 40


@pytest.mark.parametrize(
    ("kind", "columns", "formula"),
    [
        ("influential_row", {"y": DATA["y"] + 30 * (X == 40)}, "y ~ x"),
        ("unequal_spread", {"y": X * (2 + np.sin(7 * X))}, "y ~ x"),
        ("collinearity", {"z": X + DATA["z"]}, "y ~ x + z"),
    ],
)
def test_a_finding_is_cured_by_one_click(analyst, kind, columns, formula):
    analyst.load(csv_of(**DATA | columns))
    analyst.type("Formula", formula)
    finding = analyst.page.locator(f"[data-finding={kind}]")
    finding.get_by_role("button").click()
    analyst.wait()
    expect(finding).to_have_count(0)


def test_two_predictors_are_seen_as_effects_and_as_a_plane(analyst):
    page = analyst.page
    analyst.tick("z")
    analyst.pick("3D")
    expect(page.get_by_role("application", name="y against x and z")).to_be_visible()
    analyst.pick("Effects")
    expect(page.locator(".pane figcaption")).to_have_text(
        ["Effect of x", "Effect of z", "Coefficients"]
    )


def test_the_equation_is_offered_in_each_language(analyst):
    analyst.pick("Export")
    fit = sq.fit("y ~ x", DATA)
    for language in ("LaTeX", "Excel", "Python", "R", "C", "Text"):
        analyst.pick(language)
        shown = analyst.page.get_by_role("textbox", name="Equation").input_value()
        assert shown[:12] == fit.equation(language)[:12]


def test_on_paper_there_are_results_and_no_controls(analyst):
    page = analyst.page
    analyst.pick("Export")
    page.emulate_media(media="print")
    expect(page.locator(".stage")).to_contain_text("data.csv: y ~ x", use_inner_text=True)
    expect(page.get_by_role("region", name="Coefficients")).to_be_visible()
    expect(page.locator(":is(.button, input, select, textarea):visible")).to_have_count(0)


def test_long_work_can_be_cancelled_and_the_data_survive(analyst):
    page, x = analyst.page, np.linspace(0, 1, 60_000)
    analyst.load(csv_of(x=x, y=np.sin(40 * x)))
    before = analyst.statistic("rmse")
    page.get_by_role("textbox", name="Formula").fill("y ~ poly(x, 490)")
    analyst.press("Cancel")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    assert analyst.statistic("rmse") == before
    analyst.type("Formula", "y ~ poly(x, 30)")
    assert analyst.statistic("r_squared") > 0.999
