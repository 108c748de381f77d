"""Every way in for a file, and what happens when it cannot be read."""

import io

import openpyxl
import pytest
from playwright.sync_api import expect

from browser.shelf.steps import drop, paste
from squarely.data.examples import EXAMPLES
from squarely.data.reading.limits import MOST_BYTES

LINE = "x,y\n1,3\n2,5\n3,7\n4,9\n"


def test_a_table_can_be_pasted_dropped_or_typed(analyst):
    page = analyst.page
    paste(page.get_by_label("Paste or type a table"), "a\tb\n1\t2\n2\t4\n3\t6\n")
    analyst.wait()
    assert analyst.coefficients == pytest.approx([0, 2])
    drop(page.locator("body"), LINE)
    expect(page.get_by_role("heading", name="dropped.csv")).to_be_visible()
    assert analyst.coefficients == pytest.approx([1, 2])
    paste(page.locator("body"), "u\tv\n1\t0\n2\t5\n")
    analyst.wait()
    assert analyst.formula == "v ~ u"
    analyst.press("Other data")
    analyst.type("Paste or type a table", "1 10\n2 13\n3 16")
    analyst.press("Use this table")
    assert analyst.coefficients == pytest.approx([7, 3])


def test_each_example_opens_on_its_fit_with_its_credit(analyst):
    for example in EXAMPLES:
        analyst.page.get_by_role("button", name=example.title).click()
        analyst.wait()
        assert analyst.formula == example.formula and analyst.statistic("r_squared") > 0.6
        expect(analyst.page.locator(".file-summary")).to_contain_text(example.credit)
        analyst.press("Other data")


def test_a_failed_import_leaves_the_analysis_intact(analyst, tmp_path):
    huge = tmp_path / "huge.csv"
    with huge.open("wb") as file:
        file.truncate(MOST_BYTES + 1_000_000)
    analyst.load(LINE, "good.csv")
    analyst.type("Formula", "y ~ x - 1")
    before = analyst.statistic("rmse")
    failures = [
        (b"", "empty"),
        ("a,b\nred,cat\nblue,dog\n", "no column of numbers"),
        (huge, "250 MB"),
    ]
    for content, reason in failures:
        analyst.load(content)
        expect(analyst.page.get_by_role("alert")).to_contain_text(reason)
    analyst.press("Close")
    expect(analyst.page.get_by_role("heading", name="good.csv")).to_be_visible()
    assert (analyst.formula, analyst.statistic("rmse")) == ("y ~ x - 1", before)


def test_a_file_that_fails_can_be_read_another_way(analyst):
    analyst.load("x|y\n1|2 kg\nlow|high\nup|down\nin|out\n2|4 kg\n3|6 kg\nend|here\nof|file\n")
    analyst.press("Change how it is read")
    analyst.type("Last line of data", "2")
    analyst.press("Close")
    assert analyst.statistic("n") == 1


def test_an_ambiguous_date_is_asked_about(analyst):
    analyst.load(LINE)
    analyst.load("day,y\n03/04/2024,1\n04/04/2024,3\n05/04/2024,5\n")
    dialog = analyst.page.get_by_role("dialog")
    expect(dialog).to_contain_text("03/04/2024")
    dialog.get_by_role("button", name="Day first").click()
    analyst.wait()
    expect(dialog).to_be_hidden()
    expect(analyst.page.locator(".stage .notes")).to_contain_text("per day")
    assert analyst.coefficients[1] == pytest.approx(2)


def test_the_table_lists_what_was_left_out_and_takes_corrections(analyst):
    page = analyst.page
    analyst.load("Run 7\nx,y\n1,3\n2,-77\n3,n.d.\n4,9\n5,11,2\n6,13\n7,15\n8,17\n")
    analyst.press("Table")
    page.get_by_role("button", name="Menu of y").click()
    page.get_by_role("menuitem", name="Column settings").click()
    analyst.type("Codes for missing in y", "-77")
    analyst.pick("Reading")
    left_out = page.get_by_role("region", name="Left out")
    expect(left_out.locator("tbody th")).to_have_text(["1", "5", "7"])
    assert (analyst.statistic("n"), analyst.statistic("rmse")) == (5, pytest.approx(0, abs=1e-12))
    analyst.press("All settings")
    analyst.type("First line of data", "99")
    expect(page.get_by_role("region", name="Table").get_by_role("alert")).to_be_visible()
    assert analyst.statistic("n") == 5
    analyst.type("First line of data", "")
    analyst.pick("Rows")
    page.get_by_role("button", name="Menu of x").click()
    page.get_by_role("menuitem", name="Column settings").click()
    analyst.choose("Type of x", "Category")
    expect(page.locator(".predictors")).to_contain_text("category")
    analyst.pick("Reading")
    analyst.choose("Change this: Line 2 holds the names.", "No header")
    analyst.pick("Rows")
    expect(page.get_by_role("gridcell", name="x", exact=True)).to_be_visible()


def test_a_sheet_can_be_chosen(analyst):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for sheet, slope in ((book.active, 2), (book.create_sheet("Second run"), 5)):
        for row in [("x", "y"), *((x, slope * x) for x in range(6))]:
            sheet.append(row)
    book.save(content)
    analyst.load(content.getvalue(), "runs.xlsx")
    expect(analyst.page.get_by_role("combobox", name="Sheet")).to_have_value("Sheet")
    analyst.choose("Sheet", "Second run")
    assert analyst.coefficients == pytest.approx([0, 5])
