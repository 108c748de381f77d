"""Equations in Your data, from typing one to sending it on."""

import pytest
from playwright.sync_api import expect

from browser.accessibility import violations
from browser.data.analyst import Analyst
from browser.share.steps import copied, numbers, open_embed, open_share, saved, unpacked
from unit.app.data.test_equations import PUROMYCIN, SHARED_K


def line(page):
    return page.locator(".stage .parameter-line")


def box(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def test_from_a_formula_to_an_equation_and_back(analyst):
    page = analyst.page
    analyst.load(PUROMYCIN)
    analyst.type("Formula", "rate ~ Vm*conc/(K + conc)")
    analyst.press("Fit it as an equation")
    expect(page.get_by_role("combobox", name="Model")).to_have_value("Michaelis–Menten")
    analyst.press("Fix, bound or start")
    analyst.choose("Levels of Vm", "one for each state")
    assert analyst.formula == SHARED_K
    expect(line(page)).to_contain_text("Vm[untreated] = 167 ± 6")
    expect(page.locator(".pane thead th")).to_have_count(4)
    expect(page.get_by_role("button", name="95% profile interval")).to_be_visible()
    assert violations(page) == []
    for tab in ("Effects", "Diagnostics", "Validate", "Compare", "Predict", "Export"):
        analyst.pick(tab)
        expect(page.locator(".pane > *").first).to_be_visible()
        expect(page.locator(".problem")).to_have_count(0)
    estimates = [float(row["estimate"]) for row in analyst.download_table("Parameters")]
    assert estimates == pytest.approx([208.63007, 166.60410, 0.05797183], rel=1e-7)

    # A half-typed equation leaves no picker that could turn it into a formula.
    analyst.type("Formula", "rate = Vm*conc/(")
    expect(page.get_by_role("combobox", name="Response")).to_be_disabled()
    analyst.choose("Model", "Power law")
    analyst.choose("Response", "conc")
    assert analyst.formula == "conc = a*rate^b"
    analyst.choose("Model", "Linear model")
    assert analyst.formula == "conc ~ rate"
    expect(line(page)).to_contain_text("slope")
    analyst.press("Undo")
    expect(page.get_by_role("combobox", name="Model")).to_have_value("Power law")


def test_a_mistaken_setting_can_be_corrected_without_a_fit(analyst):
    page = analyst.page
    analyst.load(PUROMYCIN)
    analyst.type("Formula", SHARED_K)
    analyst.press("Fix, bound or start")
    analyst.press("Set each level of Vm")
    analyst.type("K: Min", "0,07")
    expect(page.get_by_role("list", name="Cautions")).to_contain_text("K sits on its lower bound")
    expect(page.locator(".pane table")).to_contain_text("0.07000 (bound) to")
    # What was applied on the way to a refused entry is taken back.
    box(page, "Vm: Fix at").press_sequentially("20x")
    analyst.wait()
    expect(line(page)).not_to_contain_text("fixed")
    analyst.type("Vm: Fix at", "")
    analyst.type("Vm: Min", "100")
    analyst.type("Vm[treated]: Max", "50")
    page.reload()
    analyst.wait()
    expect(page.locator(".parameter-settings .problem")).to_contain_text("bound of Vm[treated]")
    expect(line(page)).to_have_count(0)
    analyst.type("Vm[treated]: Max", "")
    analyst.type("Vm[treated]: Fix at", "200")
    expect(line(page)).to_contain_text("Vm[treated] = 200 (fixed)")
    analyst.press("Clear all")
    expect(page.get_by_role("list", name="Cautions")).to_have_count(0)
    analyst.press("Undo")
    expect(box(page, "K: Min")).to_have_value("0.07")

    header, *rows = PUROMYCIN.splitlines()
    analyst.load("\n".join([f"{header},K", *(f"{row},{k % 4}" for k, row in enumerate(rows))]))
    expect(page.locator(".share-notice")).to_contain_text("The parameter K is now K_1")
    expect(line(page)).to_contain_text("K_1 = 0.07 (on a bound)")


def test_slow_work_on_a_failed_fit_waits_to_be_asked_for(analyst):
    page = analyst.page
    analyst.load("x,y\n" + "".join(f"{k},{3 * k + k % 7}\n" for k in range(1500)))
    analyst.type("Formula", "y = a*b*x + c")
    expect(page.get_by_role("list", name="Cautions")).to_be_in_viewport()
    expect(line(page)).to_contain_text("a not determined")
    analyst.press("Compute the profile intervals")
    expect(page.locator(".pane table")).to_contain_text("no limit")
    analyst.pick("Validate")
    analyst.press("Compute the scores")
    expect(page.locator(".pane table")).to_contain_text("Leave one out")
    analyst.type("Formula", "y = a*b*x - c")
    expect(page.get_by_role("button", name="Compute the scores")).to_be_visible()
    analyst.type("Formula", "y = a*b*x + c + d + f*x + g + h + i + j")
    analyst.pick("Compare")
    analyst.press("Compute the cross-validation")
    expect(page.locator(".comparison tbody td").nth(4)).not_to_have_text("–")


def test_a_decay_over_years_is_counted_from_the_first(analyst):
    analyst.load("year,y\n" + "".join(f"{2000 + k},{1 + 64 / 2**k}\n" for k in range(9)))
    analyst.choose("Model", "Exponential decay")
    analyst.press("Count from the start")
    assert analyst.formula == "y = A * exp(-(year - 2000)/tau) + c"
    expect(analyst.page.locator(".stage .equation")).to_contain_text("64")


def test_an_equation_travels_with_its_settings_and_cautions(
    analyst, site_url, new_page, settle, tmp_path
):
    page = analyst.page
    analyst.load(PUROMYCIN)
    analyst.type("Formula", SHARED_K)
    analyst.press("Fix, bound or start")
    analyst.press("Set each level of Vm")
    analyst.type("Vm[untreated]: Max", "150")
    sent = numbers(page)
    open_share(page, site_url)
    link = copied(page, "Link")
    assert "treated" not in str(unpacked(link))
    copy = saved(page, "Save a copy", tmp_path)
    page.keyboard.press("Escape")
    open_embed(page, site_url)
    expect(page.locator("dialog .embedded .cautions")).to_contain_text("sits on its upper bound")

    def visitor():
        other = new_page()
        other.goto(link)
        expect(other.get_by_role("alert")).to_contain_text("did not come with it")
        return Analyst(other, settle)

    recipient = visitor()
    recipient.load(PUROMYCIN, button="Choose that file")
    expect(box(recipient.page, "Vm[untreated]: Max")).to_have_value("150")
    recipient.wait()
    assert (recipient.formula, numbers(recipient.page)) == (SHARED_K, sent)

    stranger = visitor()
    stranger.load(PUROMYCIN.replace("207", "208"), button="Choose that file")
    stranger.press("Use it anyway")
    notice = stranger.page.locator(".share-notice")
    expect(notice).to_contain_text("its parameters are Vm and K")
    expect(notice).to_contain_text("levels and settings of parameters")

    offline = new_page()
    offline.goto(copy.as_uri())
    expect(line(offline)).to_contain_text("Vm[untreated] = 150 (on a bound)")
