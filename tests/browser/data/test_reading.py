"""What the page says of how a file was read, and the buttons that read it otherwise."""

import io

import pytest
import xlwt
from playwright.sync_api import expect

from unit.data.reading.test_other_workbooks import cell, ods, row

LAB = "id,x,y\na,11.2,30.1\nb,12.9,28.3\nc,14.1,26.0\nd,15.5,24.9\n"


def test_a_summary_is_left_out_or_kept_by_a_button(analyst):
    analyst.load(LAB + "Mean,13.4,27.3\nSD,1.8,2.3\n")
    assert analyst.statistic("n") == 4
    analyst.press("Keep them")
    assert analyst.statistic("n") == 6
    analyst.press("Undo")
    assert analyst.statistic("n") == 4


def test_a_doubtful_row_stays_until_its_button_is_pressed(analyst):
    analyst.load(LAB + ",53.7,109.3\n")
    assert analyst.statistic("n") == 5
    analyst.press("Leave it out")
    assert analyst.statistic("n") == 4
    expect(analyst.page.get_by_role("button", name="Leave it out")).to_have_count(0)


def test_times_are_set_to_minutes_by_a_button(analyst):
    analyst.load("t,km\n25:00,5\n50:00,10\n40:00,8\n")
    analyst.press("They are minutes and seconds")
    assert analyst.coefficients == pytest.approx([0, 1 / 300], abs=1e-12)


def test_another_encoding_is_chosen_by_its_header(analyst):
    analyst.load("浓度,吸光度\n1,2\n2,4\n3,6.5\n".encode("gbk"))
    menu = analyst.page.get_by_role("combobox", name="Change this")
    menu.select_option(label='Chinese, simplified (GBK): "浓度,吸光度"')
    analyst.wait()
    assert analyst.formula == "吸光度 ~ 浓度"


def test_one_of_several_tables_is_chosen(analyst):
    analyst.load("".join(f"\nRun {k}\nx,y\n1,{k}\n2,{2 * k}\n3,{3 * k}\n" for k in (1, 2, 3)))
    analyst.page.get_by_role("button", name="Run 2").click()
    analyst.wait()
    assert analyst.coefficients == pytest.approx([0, 2])


def test_old_and_open_workbooks_load(analyst):
    rows = [["x", "y"], [1, 3], [2, 5], [3, 7]]
    book, content = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Data")
    for i, (x, y) in enumerate(rows):
        sheet.write(i, 0, x)
        sheet.write(i, 1, y)
    book.save(content)
    analyst.load(content.getvalue(), "old.xls")
    assert analyst.coefficients == pytest.approx([1, 2])
    analyst.load(
        ods("".join(row(cell(y), cell(x)) for x, y in [["v", "u"], *rows[1:]])), "open.ods"
    )
    assert analyst.coefficients == pytest.approx([-0.5, 0.5])


def test_blanks_that_cannot_be_weighted_are_left_out_by_a_button(analyst):
    analyst.load("x,y\n0,0.01\n0,0.02\n1,1.1\n2,1.9\n4,4.2\n")
    analyst.page.get_by_text("Weights", exact=True).click()
    analyst.choose("Taken from", "1/x²")
    expect(analyst.page.get_by_role("button", name="Leave out those 2 rows")).to_be_in_viewport()
    analyst.press("Leave out those 2 rows")
    assert analyst.statistic("n") == 3


def test_every_real_file_opens_on_a_fit(analyst, shared_data):
    for path in sorted((shared_data / "real").glob("*.csv")):
        analyst.load(path)
        expect(analyst.page.get_by_role("heading", name=path.name)).to_be_visible()
        assert 0 < analyst.statistic("r_squared") <= 1, path.name
        expect(analyst.page.get_by_role("alert")).to_have_count(0)
