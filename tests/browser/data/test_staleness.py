"""In Your data, a result is shown only beside the inputs that made it."""

import pytest
from playwright.sync_api import expect

from browser.exploring import middle_of
from browser.showing import current_results
from browser.walk.delays import hold_python, release_python

LINE = "x,y\n" + "".join(f"{x},{2 * x + (-1) ** x * 0.3}\n" for x in range(1, 21))
OUTLIERS = LINE + "10.5,90\n11.5,-40\n"
PLANE = "a,b,c\n" + "".join(f"{a},{a * a % 7},{a + a * a % 7 + a % 3}\n" for a in range(20))


def test_during_a_typo_nothing_is_current_and_nothing_can_be_taken(analyst):
    page = analyst.page
    analyst.load(LINE)
    analyst.pick("Predict")
    analyst.type("x", "5")
    assert analyst.answers("Predict") == pytest.approx([10], abs=0.1)
    analyst.type("Formula", "y ~ xx")
    analyst.type("x", "15")
    analyst.type("Measured y", "8")
    expect(page.locator(".answer")).to_have_count(0)
    expect(page.get_by_text("This is the last fit that worked.")).to_be_visible()
    for pane in ("Coefficients", "Effects", "Diagnostics", "Validate", "Compare", "Export"):
        analyst.pick(pane)
        expect(page.locator(".details [data-stale=error]").first).to_be_attached()
        assert current_results(page) == []
        expect(page.locator(".pane :is(button, input):enabled")).to_have_count(0)
        expect(page.locator(":is(.plot-downloads, .copy-field button):visible")).to_have_count(0)
    analyst.pick("Predict")
    analyst.type("Formula", "y ~ x")
    assert analyst.answers("Predict") == pytest.approx([30], abs=0.1)
    assert analyst.answers("Go backwards") == pytest.approx([4], abs=0.1)
    expect(page.locator("[data-stale]")).to_have_count(0)


@pytest.mark.parametrize("view", ["Your data", "How it works"])
def test_undo_across_files_shows_nothing_of_the_other_file(analyst, view):
    page = analyst.page
    analyst.load(LINE, "line.csv")
    analyst.type("Formula", "y ~ xx")
    analyst.load(PLANE, "plane.csv")
    analyst.press(view)
    expect(page.locator(".plot").first).to_be_visible()
    analyst.press("Undo")
    expect(page.get_by_role("heading", name="line.csv")).to_be_visible()
    expect(page.locator(".plot, .equation, data")).to_have_count(0)
    expect(page.get_by_role("alert").first).to_contain_text("xx")


def test_no_moment_shows_one_file_under_the_name_of_another(analyst):
    page = analyst.page
    analyst.load(LINE, "line.csv")
    page.evaluate("""() => {
      window.seen = new Set();
      const text = (selector) => document.querySelector(selector)?.textContent[0];
      new MutationObserver(() => seen.add(`${text(".file-summary h2")} ${text(".equation")}`))
        .observe(document.body, { subtree: true, childList: true, characterData: true });
    }""")
    analyst.load(PLANE, "plane.csv")
    response = page.locator(".equation").inner_text()[0]
    analyst.press("Undo")
    seen = set(page.evaluate("[...seen]"))
    assert seen - {"l undefined", "p undefined"} == {"l ŷ", f"p {response}"}


def test_a_file_whose_first_model_fails_shows_no_other_files_plot(analyst):
    analyst.load(LINE, "line.csv")
    analyst.load("p,q\n1,\n2,\n,3\n,4\n5,\n,6\n", "apart.csv")
    expect(analyst.page.get_by_role("heading", name="apart.csv")).to_be_visible()
    analyst.type("Formula", "q ~ p")
    expect(analyst.page.get_by_role("alert").first).to_be_visible()
    expect(analyst.page.locator(".equation").filter(has_text="x")).to_have_count(0)
    assert current_results(analyst.page) == []


def test_work_that_is_tried_again_is_not_called_cancelled(analyst):
    page = analyst.page
    analyst.load("x,y\n1,2\n2,5\n3,10\n4,17\n")
    hold_python(page)
    page.get_by_role("textbox", name="Formula").fill("y ~ poly(x, 2)")
    analyst.press("Cancel")
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    assert page.get_by_text("Cancelled.").count() == 0
    expect(page.locator(".stage .shown").first).to_have_attribute("data-stale", "waiting")
    release_python(page)
    analyst.wait()
    assert analyst.statistic("r_squared") == pytest.approx(1)
    expect(page.locator("[data-stale]")).to_have_count(0)


def test_a_cancelled_pick_is_taken_back(analyst):
    analyst.load("x,y\n1,2\n2,5\n3,10\n4,17\n")
    predictor = analyst.page.get_by_role("checkbox", name="x", exact=True)
    hold_python(analyst.page)
    predictor.uncheck()
    analyst.press("Cancel")
    assert analyst.formula == "y ~ x"
    expect(predictor).to_be_checked()


def test_a_double_click_acts_once(analyst):
    page = analyst.page
    analyst.load(OUTLIERS)
    analyst.pick("Diagnostics")
    excluded = page.locator(".row-number")
    finding = page.locator(".findings").get_by_role("button", name="Exclude")
    for target, count in (page.locator(".details td button"), 1), (finding, 2), (excluded, 1):
        target.first.scroll_into_view_if_needed()
        page.mouse.move(*middle_of(target.first))
        for clicks in 1, 2:
            page.mouse.down(click_count=clicks)
            page.mouse.up(click_count=clicks)
            analyst.wait()
        expect(excluded).to_have_count(count)


def test_a_reload_keeps_the_turn_of_a_plane(analyst):
    page = analyst.page
    analyst.load(PLANE)
    analyst.type("Formula", "c ~ a + b")
    analyst.pick("3D")
    plot = page.locator(".plot-solid .plot-paper")
    before = plot.inner_html()
    for _ in range(3):
        plot.press("ArrowLeft")
    turned = plot.inner_html()
    assert turned != before
    page.wait_for_timeout(1000)  # The address follows the scene after a pause.
    page.reload()
    analyst.wait()
    assert plot.inner_html() == turned


def test_the_plot_marks_an_answer_only_while_its_tab_is_open(analyst):
    analyst.load(LINE)
    analyst.pick("Predict")
    analyst.type("x", "5")
    mark = analyst.page.locator(".stage .plot-legend").get_by_text("Answer")
    for tab, count in ("Coefficients", 0), ("Predict", 1):
        analyst.pick(tab)
        expect(mark).to_have_count(count)


def test_a_mistyped_reading_keeps_the_name_of_its_box_after_a_reload(analyst):
    analyst.load(LINE)
    analyst.type("Formula", "log(y) ~ x")
    analyst.pick("Predict")
    analyst.type("Measured y", "1e")
    analyst.page.reload()
    expect(analyst.page.get_by_role("textbox", name="Measured y")).to_have_value("1e")
