"""A new version, sheet or reading keeps the settings, and a stray drop finds its place."""

import io

import openpyxl
import pytest
from playwright.sync_api import expect

from browser.share.steps import analysis, fragment, numbers
from browser.shelf.steps import drop, expect_recent, paste

RUN = "x,z,y\n1,3,3\n2,1,5\n3,4,-999\n4,1,9\n5,5,40\n6,9,13\n7,2,15\n8,6,17.5\n9,5,19\n10,3,21\n"
SETTINGS = {
    "excluded": [5],
    "pinned": [{"formula": "y ~ z"}],
    "hold_out": {"method": "last"},
    "detail": "comparison",
}


def workbook():
    book, content = openpyxl.Workbook(), io.BytesIO()
    for line in RUN.splitlines():
        book.active.append([cell if cell.isalpha() else float(cell) for cell in line.split(",")])
    sheet = book.create_sheet("Second run")
    for row in [("x", "y"), (0, -999), *((x, 5 * x) for x in range(1, 10))]:
        sheet.append(row)
    book.save(content)
    return content.getvalue()


@pytest.fixture
def start(analyst, site_url):
    def open_analysis(content, name):
        scene = analysis(content, name, "y ~ x")
        scene["data"] |= SETTINGS
        scene["data"]["source"]["options"] = {"missing": ["-999"]}
        analyst.page.goto(f"{site_url}#{fragment(scene, content)}")
        expect(analyst.page.get_by_role("heading", name=name)).to_be_visible()
        analyst.wait()
        assert_all_settings(analyst)
        return analyst.page

    return open_analysis


def assert_all_settings(analyst):
    """Of ten rows, one is missing, one excluded and two held out."""
    assert (analyst.formula, analyst.statistic("n")) == ("y ~ x", 6)
    expect(analyst.page.get_by_role("button", name="Restore row 5")).to_be_visible()
    expect(analyst.page.locator(".details")).to_contain_text("y ~ z")


def test_a_corrected_file_keeps_what_applies_and_names_the_rest(analyst, start):
    page = start(RUN.encode(), "run.csv")
    analyst.load(RUN.replace("17.5", "17"), "run.csv")
    assert_all_settings(analyst)
    assert analyst.statistic("rmse") == pytest.approx(0, abs=1e-12)
    analyst.load(RUN.replace("17.5", "17").replace("x,z", "x,w").replace("40", "11"), "later.csv")
    notice = page.locator(".share-notice")
    expect(notice).to_contain_text("the exclusion of row 5; the pinned model y ~ z")
    assert analyst.statistic("n") == 7
    analyst.press("Start afresh")
    assert analyst.statistic("n") == 10
    expect_recent(page, ["later.csv", "later.csv", "run.csv", "run.csv"])


def test_the_same_file_again_changes_nothing(analyst, start):
    page = start(RUN.encode(), "run.csv")
    analyst.load(RUN, "run.csv")
    assert_all_settings(analyst)
    expect_recent(page, ["run.csv"])


def test_another_sheet_and_back_and_guessing_again_keep_the_settings(analyst, start):
    page = start(workbook(), "runs.xlsx")
    own = numbers(page)
    analyst.choose("Sheet", "Second run")
    expect(page.locator(".share-notice")).to_contain_text("the exclusion of row 5")
    analyst.press("Table")
    analyst.pick("Reading")
    analyst.press("All settings")
    analyst.press("Guess everything again")
    analyst.press("Close the table")
    expect(page.get_by_role("combobox", name="Sheet")).to_have_value("Second run")
    assert (analyst.statistic("n"), analyst.statistic("r_squared")) == (7, pytest.approx(1))
    page.reload()
    analyst.wait()
    analyst.choose("Sheet", "Sheet")
    assert_all_settings(analyst)
    assert numbers(page) == own


def test_a_change_of_type_during_a_typo_keeps_the_settings(analyst, start):
    start(RUN.encode(), "run.csv")
    analyst.type("Formula", "y ~ x +")
    analyst.press("Table")
    analyst.press("Menu of z")
    analyst.page.get_by_role("menuitem", name="Column settings").click()
    analyst.choose("Type of z", "Category")
    analyst.press("Close the table")
    assert analyst.formula == "y ~ x +"
    analyst.type("Formula", "y ~ x")
    assert_all_settings(analyst)


def test_a_file_dropped_near_the_second_file_goes_there_or_asks(analyst):
    page = analyst.page
    analyst.load("x,y\n1,3\n2,5\n3,7\n4,9.5\n", "main.csv")
    analyst.pick("Predict")
    drop(page.get_by_role("heading", name="A second file"), "x,y\n5,11\n6,13\n", "near.csv")
    expect(page.locator(".second-file")).to_contain_text("near.csv")
    drop(page.locator(".stage"), "x,y\n7,15\n8,17\n", "far.csv")
    analyst.press("Predict its rows")
    expect(page.locator(".second-file")).to_contain_text("far.csv")
    expect(page.get_by_role("heading", name="main.csv")).to_be_visible()
    drop(page.locator(".stage"), "x,y\n7,15\n8,17\n9,20\n", "new.csv")
    analyst.press("Replace the data")
    expect(page.get_by_role("heading", name="new.csv")).to_be_visible()


@pytest.mark.parametrize("text", ["6.1\r\n5.9\r\n", "6.1\t5.9"])
def test_readings_pasted_with_no_box_focused_are_asked_about(analyst, text):
    analyst.load("x,y\n1,3\n2,5\n3,7\n4,9\n", "main.csv")
    paste(analyst.page.locator("body"), text)
    analyst.press("Use as readings")
    assert analyst.answers("Go backwards") == pytest.approx([2.5])
    expect(analyst.page.get_by_role("heading", name="main.csv")).to_be_visible()


def test_a_file_dropped_on_another_view_opens(app):
    drop(app.locator("body"), RUN)
    expect(app.get_by_role("heading", name="dropped.csv")).to_be_visible()
