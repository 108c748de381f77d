"""An action that Python has yet to answer is overtaken by the next."""

import pytest
from playwright.sync_api import expect

from browser.data.analyst import Analyst
from browser.exploring import type_into
from browser.shelf.steps import drop, expect_recent, reopen
from browser.walk.delays import hold_python, release_python
from browser.walk.files import TABLES

FILES = dict(TABLES)


@pytest.fixture
def analyst(app, settle):
    return Analyst(app, settle)


def release(analyst):
    release_python(analyst.page)
    analyst.wait()


@pytest.mark.parametrize("next_file", ["doses.csv", "empty.csv"])
def test_a_file_that_is_being_read_survives_the_arrival_of_another(analyst, next_file):
    page = analyst.page
    hold_python(page)
    for name in "run.csv", next_file:
        drop(page.locator("body"), FILES[name].decode(), name)
        expect(page.get_by_text(f"Reading {name}")).to_be_visible()
    release(analyst)
    reopen(page, "run.csv")
    analyst.wait()
    expect(page.get_by_text("did not come with it")).to_have_count(0)
    assert analyst.statistic("n") == 18


def test_a_tick_does_not_land_in_the_analysis_that_is_opened_next(analyst):
    page = analyst.page
    analyst.load(FILES["doses.csv"], "doses.csv")
    analyst.load(FILES["run.csv"], "run.csv")
    hold_python(page)
    page.get_by_role("checkbox", name="g", exact=True).click()
    reopen(page, "doses.csv")
    expect(page.get_by_role("heading", name="doses.csv")).to_be_visible()
    release(analyst)
    assert analyst.formula == "effect ~ dose"


def test_a_tick_does_not_replace_the_formula_that_is_typed_next(analyst):
    page = analyst.page
    analyst.load(FILES["run.csv"], "run.csv")
    hold_python(page)
    type_into(page, "Formula", "y ~ x + x^2")
    page.get_by_role("checkbox", name="g", exact=True).click()
    type_into(page, "Formula", "y ~ z")
    release(analyst)
    assert analyst.formula == "y ~ z"
    ticked = [
        name for name in "xzg" if page.get_by_role("checkbox", name=name, exact=True).is_checked()
    ]
    assert ticked == ["z"]


@pytest.mark.parametrize("behind_a_fit", [False, True])
def test_a_choice_of_sheet_does_not_land_in_the_analysis_that_is_opened_next(analyst, behind_a_fit):
    page = analyst.page
    analyst.load(FILES["doses.csv"], "doses.csv")
    analyst.load(FILES["book.xlsx"], "book.xlsx")
    hold_python(page)
    if behind_a_fit:
        type_into(page, "Formula", "y ~ x + g")
    page.get_by_role("combobox", name="Sheet").select_option("Second")
    reopen(page, "doses.csv")
    expect(page.get_by_role("heading", name="doses.csv")).to_be_visible()
    release(analyst)
    expect(page.get_by_role("heading", name="doses.csv")).to_be_visible()
    expect_recent(page, ["book.xlsx" if behind_a_fit else "book.xlsx, First", "doses.csv"])


def test_a_reload_at_the_moment_that_a_file_opens_finds_it(analyst):
    page = analyst.page
    page.evaluate("""() => {
      // The page is gone before any later write can be made.
      navigation.oncurrententrychange = ({navigationType}) => {
        if (navigationType !== "push") return;
        IDBObjectStore.prototype.put = function () { return this.count(); };
        setTimeout(() => location.reload());
      };
    }""")
    with page.expect_event("load"):
        drop(page.locator("body"), FILES["run.csv"].decode(), "run.csv")
    analyst.wait()
    expect(page.get_by_text("did not come with it")).to_have_count(0)
    assert analyst.statistic("n") == 18
