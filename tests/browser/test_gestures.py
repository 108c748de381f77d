"""One gesture is one step of undo, and an entry that is refused changes nothing."""

import pytest
from playwright.sync_api import expect

from browser.exploring import middle_of, point_pixel, statistic, type_into, unfold


def box(page, label):
    return page.get_by_role("textbox", name=label, exact=True)


def type_keys(page, label, text):
    box(page, label).select_text()
    page.keyboard.type(text)


def slider_value(page, label):
    return page.get_by_role("slider", name=label, exact=True).get_attribute("aria-valuetext")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def undo_steps(page):
    steps = 0
    while button(page, "Undo").is_enabled():
        button(page, "Undo").click()
        steps += 1
    return steps


def corner(page, across=0.1):
    """A spot on the opening plot that is far from any point."""
    paper = page.locator(".stage .plot-paper").bounding_box()
    return paper["x"] + across * paper["width"], paper["y"] + 12


@pytest.fixture
def phone(new_page, site_url, settle):
    page = new_page(has_touch=True, viewport={"width": 390, "height": 1200})
    page.goto(site_url)
    settle(page)
    return page


def test_numbers_are_read_with_thousands_marks_and_decimal_commas(app):
    for label, text, meant in [
        ("Points", "1,000", "1000"),
        ("Points", "2.000", "2000"),
        ("Points", "12 500", "12500"),
        ("Noise", "2,5", "2.5"),
        ("Noise", "0,125", "0.125"),
        ("Noise", "1.250", "1.25"),
        ("Noise", "1,234.5", "1234.5"),
        ("Noise", "1.234,75", "1234.75"),
        ("Noise", "1,000,000", "1000000"),
    ]:
        type_keys(app, label, text)
        app.keyboard.press("Enter")
        assert slider_value(app, label) == meant
    assert undo_steps(app) == 9


def test_a_refused_entry_changes_nothing_not_even_redo(app, settle):
    opening = statistic(app, "rmse")
    button(app, "New sample").click()
    button(app, "Undo").click()
    for label, text, reason in [
        ("Degree of the fit", "30", "from 0 to 25"),
        ("Points", "7,5", "whole number"),
        ("Noise", "2,500", "2500 or 2.500"),
        ("Noise", "4x", "Type a number"),
    ]:
        before = slider_value(app, label)
        type_keys(app, label, text)
        app.keyboard.press("Tab")
        expect(app.get_by_role("alert").filter(has_text=reason).last).to_be_visible()
        assert slider_value(app, label) == before
    box(app, "Points").fill("6")
    app.keyboard.press("Backspace")
    app.keyboard.press("Tab")
    expect(box(app, "Points")).to_have_value("60")
    settle(app)
    assert statistic(app, "rmse") == opening
    expect(button(app, "Undo")).to_be_disabled()
    expect(button(app, "Redo")).to_be_enabled()


def test_a_run_of_keys_is_one_step(app, settle):
    plot = app.get_by_role("application", name="Points and fit")
    for choice in ("Home", "End"):
        plot.press(choice)
        for _ in range(4):
            plot.press("Shift+ArrowUp")
            settle(app)
    for _ in range(4):
        app.get_by_role("slider", name="Noise").press("ArrowRight")
    assert slider_value(app, "Noise") == "1.9"
    assert undo_steps(app) == 3


def test_typing_and_then_tapping_are_two_steps(phone, settle):
    box(phone, "Points").fill("0")
    settle(phone)
    phone.touchscreen.tap(*corner(phone))
    expect(phone.get_by_text("1 point edited by hand")).to_be_visible()
    button(phone, "Undo").click()
    expect(phone.get_by_text("edited by hand")).to_have_count(0)
    assert slider_value(phone, "Points") == "0"


def test_enter_selects_the_point_that_it_adds(app, settle):
    plot = app.get_by_role("application", name="Points and fit")
    plot.press("Home")
    plot.press("Enter")
    expect(app.locator(".stage .plot-tooltip strong")).to_have_text("Row 61")
    plot.press("Delete")
    expect(app.get_by_text("edited by hand")).to_have_count(0)


def test_a_double_click_adds_one_point(app):
    app.mouse.dblclick(*corner(app))
    expect(app.get_by_text("1 point edited by hand")).to_be_visible()
    assert undo_steps(app) == 1


def test_tapping_away_from_a_tooltip_only_closes_it(phone, settle):
    tips = phone.locator(".plot-tooltip, [role=tooltip]:visible")
    for place in point_pixel(phone, "Home"), middle_of(button(phone, "RMSE")):
        phone.touchscreen.tap(*place)
        expect(tips).to_have_count(1)
        phone.touchscreen.tap(*corner(phone))
        expect(tips).to_have_count(0)
        expect(button(phone, "Undo")).to_be_disabled()
    phone.touchscreen.tap(*corner(phone, 0.9))
    expect(phone.get_by_text("1 point edited by hand")).to_be_visible()


def test_a_line_of_your_own_restores_what_it_changed_even_after_a_reload(app, settle):
    type_into(app, "Degree of the fit", "5")
    unfold(app, "On the plot")
    app.get_by_label("Show the true curve").uncheck()
    app.get_by_label("Segments").check()
    settle(app)
    before = statistic(app, "rmse")
    app.get_by_label("Try a line of your own").check()
    expect(box(app, "Degree of the fit")).to_have_value("1")
    app.wait_for_timeout(1000)  # The address follows the scene after a pause.
    app.reload()
    app.get_by_label("Try a line of your own").uncheck()
    settle(app)
    assert statistic(app, "rmse") == before
    expect(app.get_by_label("Show the true curve")).not_to_be_checked()
    expect(app.get_by_label("Segments")).to_be_checked()
