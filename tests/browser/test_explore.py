"""The Explore view, used as a person would, against the native library."""

import pytest
from playwright.sync_api import expect

import squarely as sq
from browser.exploring import drag, point_pixel, statistic, type_into, unfold

CURVE = "1 + 2x - x^2"
PLAIN = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "−0123456789")
OPENING = {"n": 60, "x": sq.Uniform(-3, 3), "noise": sq.Normal(0, 1.5), "seed": 1}


def assert_shows(page, data, formula="y ~ poly(x, 2)"):
    fit = sq.fit(formula, data)
    for name in ("r_squared", "correlation", "rmse", "mae"):
        assert statistic(page, name) == pytest.approx(getattr(fit, name), rel=1e-10), name


def test_the_opening_screen_is_a_fit_and_a_few_controls(app):
    assert_shows(app, sq.generate(CURVE, **OPENING))
    expect(app.get_by_role("slider")).to_have_count(3)
    expect(app.get_by_role("figure")).to_have_count(2)
    expect(app.locator(".sidebar [aria-expanded=true]")).to_have_count(0)
    assert app.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_each_generator_control_gives_the_librarys_numbers(app, settle):
    settings = {"curve": CURVE, **OPENING}

    def check(**change):
        settings.update(change)
        settle(app)
        assert_shows(app, sq.generate(**settings))

    def step(name):
        app.get_by_role("slider", name=name, exact=True).press("ArrowRight")

    def choose(group, option):
        app.get_by_role("group", name=group).get_by_label(option).check()

    unfold(app, "More noise")
    unfold(app, "Predictors")
    type_into(app, "True curve", "3sin(2x) + 2^x")
    check(curve="3sin(2x) + 2^x")
    step("Noise")
    check(noise=sq.Normal(0, 1.6))
    step("Points")
    check(n=65)
    app.get_by_role("button", name="New sample").click()
    check(seed=2)
    type_into(app, "Seed", "123456789012")
    check(seed=123456789012)
    step("Centre of x")
    check(x=sq.Uniform(-2.9, 3.1))
    step("Half-width of x")
    check(x=sq.Uniform(-3.0, 3.2))
    choose("Shape of x", "Normal")
    check(x=sq.Normal(0.1, 3.1))
    step("Centre of the noise")
    check(noise=sq.Normal(0.1, 1.6))
    choose("Shape of the noise", "Uniform")
    check(noise=sq.Uniform(-1.5, 1.7))
    choose("Shape of the noise", "Heavy tails")
    check(noise=sq.HeavyTailed(0.1, 1.6))
    type_into(app, "Share of outliers", "0.2")
    check(outliers=0.2)
    step("Spread grows with x")
    check(growth=0.1)
    step("Degree of the fit")
    settle(app)
    fit = sq.fit("y ~ poly(x, 3)", sq.generate(**settings))
    assert statistic(app, "rmse") == pytest.approx(fit.rmse, rel=1e-10)
    expect(app.locator(".equation")).to_have_text(fit.equation("text").translate(PLAIN))


def test_the_noise_can_be_set_by_asking_for_an_r_squared(app):
    unfold(app, "More noise")
    type_into(app, "Set the noise for an R² of", "0.6")
    expect(app.locator("[data-statistic=r_squared] dd")).to_have_text("0.600")


def test_mistakes_are_shown_beside_their_cause_and_the_picture_stays(app, settle):
    type_into(app, "True curve", "1 + sinn(x)")
    expect(app.locator(".text-field .problem mark")).to_have_text("sinn")
    app.get_by_role("textbox", name="Degree of the fit").fill("1000000")
    expect(app.locator(".number-field .problem")).to_have_text("Type a number from 0 to 25.")
    settle(app)
    assert_shows(app, sq.generate(CURVE, **OPENING))


def test_points_are_dragged_added_and_deleted_with_undo(app, settle):
    data = sq.generate(CURVE, **OPENING)
    opening = statistic(app, "rmse")
    left, top = point_pixel(app, "Home")

    drag(app, (left, top), (left + 30, top - 200))
    settle(app)
    dragged = statistic(app, "rmse")
    assert dragged > opening
    app.mouse.click(left + 400, top)
    settle(app)
    assert statistic(app, "rmse") > dragged
    expect(app.get_by_text("2 points edited by hand")).to_be_visible()

    for expected in (dragged, opening):
        app.keyboard.press("Control+z")
        settle(app)
        assert statistic(app, "rmse") == expected
    expect(app.get_by_role("button", name="Undo")).to_be_disabled()
    app.mouse.dblclick(left, top, delay=20)
    settle(app)
    kept = data["x"] != data["x"].min()
    assert_shows(app, {"x": data["x"][kept], "y": data["y"][kept]})


def test_points_are_edited_by_keyboard(app, settle):
    data = sq.generate(CURVE, **OPENING)
    opening = statistic(app, "rmse")
    plot = app.get_by_role("application", name="Points and fit")
    plot.press("Home")
    plot.press("Shift+ArrowUp")
    settle(app)
    assert statistic(app, "rmse") != opening
    plot.press("Delete")
    settle(app)
    kept = data["x"] != data["x"].min()
    assert_shows(app, {"x": data["x"][kept], "y": data["y"][kept]})


def test_axes_hold_still_while_a_slider_moves_and_one_undo_takes_it_back(app, settle):
    ticks = app.locator(".stage .plot-paper text")
    before = ticks.all_text_contents()
    box = app.get_by_role("slider", name="Noise").bounding_box()
    app.mouse.move(box["x"] + box["width"] * 0.32, box["y"] + box["height"] / 2)
    app.mouse.down()
    app.mouse.move(box["x"] + box["width"], box["y"] + box["height"] / 2, steps=8)
    settle(app)
    assert statistic(app, "rmse") > 8
    assert ticks.all_text_contents() == before
    app.mouse.up()
    settle(app)
    assert ticks.all_text_contents() != before
    app.get_by_role("button", name="Undo").click()
    expect(app.get_by_role("textbox", name="Noise")).to_have_value("1.5")


def test_the_coefficient_table_and_both_bands_are_shown(app):
    fit = sq.fit("y ~ poly(x, 2)", sq.generate(CURVE, **OPENING))
    unfold(app, "On the plot")
    app.get_by_label("95% confidence band").check()
    app.get_by_label("95% prediction band").check()
    app.get_by_label("Show the true curve").uncheck()
    expect(app.locator(".stage .plot-legend li")).to_have_text(
        ["Data", "95% prediction", "95% confidence", "Fit"]
    )
    app.get_by_role("radio", name="Coefficients").check()
    expect(app.get_by_role("rowheader")).to_have_text(list(fit.names))
    for place, expected in ((1, fit.coefficients), (2, fit.standard_errors), (4, fit.p_values)):
        texts = app.locator(f"tbody td:nth-of-type({place})").all_text_contents()
        shown = [
            float(text.replace("×10", "e").translate(PLAIN).replace("−", "-")) for text in texts
        ]
        assert shown == pytest.approx(expected, rel=5e-3, abs=0)


def test_a_million_points_are_fitted(app, settle):
    app.get_by_role("slider", name="Points").press("End")
    settle(app)
    assert_shows(app, sq.generate(CURVE, **{**OPENING, "n": 1_000_000}))


@pytest.mark.parametrize("width", [390, 1440])
def test_a_long_equation_does_not_move_the_plot(app, settle, width):
    app.set_viewport_size({"width": width, "height": 900})
    settle(app)
    plot = app.locator(".stage .plot-paper")
    before = plot.bounding_box()
    for degree in ("3", "4", "15"):
        type_into(app, "Degree of the fit", degree)
        settle(app)
        assert plot.bounding_box() == before
