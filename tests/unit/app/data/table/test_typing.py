"""Typing, pasting and correcting cells."""

from dataclasses import asdict, replace

import numpy as np
import pytest

from squarely import analysis
from squarely.app.data.table.clipboard import pasted_cells
from squarely.data.reading import reader
from unit.app.data.table.sheet import Refusal, Sheet

FILE = "name,x,y\nOslo,1,2.50\nRome,2,oops\nBern,3,6.1\nRiga,4,8.2\n"


def test_the_fit_appears_with_the_second_row():
    sheet = Sheet()
    for place, text in enumerate(["1", "2,5", "2", "4,5"]):
        with pytest.raises(Refusal, match="and the fit appears") as refusal:
            sheet.ask("data_fit")
        assert refusal.value.field == "rows"
        sheet.type(*divmod(place, 2), text)
    np.testing.assert_allclose(sheet.fit.coefficients, [0.5, 2])
    assert sheet.cells() == [["1", "2,5"], ["2", "4,5"]]
    assert sheet.marks() == {}


def test_empty_rows_are_no_missing_values():
    sheet = Sheet().paste("1\t2\n2\t4\n3\t7").type(9, 0, "5").type(9, 0, "")
    assert [row["status"] for row in sheet.rows()] == ["used"] * 3 + ["empty"] * 7
    assert sheet.ask("data_table")["usage"] == "3 rows in use"
    assert sheet.ask("data_fit")["notes"] == []
    assert len(sheet.exported("table")) == 3


def test_the_model_follows_the_columns_until_it_is_chosen():
    sheet = Sheet().rename("x", "L (m)").rename("y", "T", unit="s")
    assert (list(sheet.columns), sheet.data.model.formula) == (["L (m)", "T (s)"], "T ~ L")
    assert sheet.type(0, 0, "1").type(0, 1, "oops").type(0, 1, "2").data.model.formula == "T ~ L"
    sheet.on("insert_columns").type(0, 0, "7")
    assert sheet.data.model.formula == "T ~ L"

    labelled = Sheet().paste("a\t1\t2\nb\t2\t5")
    assert labelled.data.model.formula == "V3 ~ y"
    assert labelled.on("delete_columns", column=2).data.model.formula == "y ~ x"
    assert labelled.notes == []
    assert Sheet(formula="log(y) ~ x").paste("a\t1\t2").data.model.formula == "log(y) ~ x"


@pytest.mark.parametrize(
    ("texts", "values"),
    [
        (["1,419", "2,007"], [1.419, 2.007]),
        (["0,5", "1,419"], [0.5, 1.419]),
        (["0,5", "2.5"], [0.5, 2.5]),
        (["1.419", "950"], [1.419, 950]),
        (["1,200.5", "12,500"], [1200.5, 12500]),
        (["−3", "1e-3", "+2", " 4 ", "05"], [-3, 0.001, 2, 4, 5]),
        (["5 mg", "7", "8 mg"], [5, 7, 8]),
        (["1", "NA", "-", "2"], [1, np.nan, np.nan, 2]),
        (["1.2.3", "2"], [np.nan, 2]),
        (["1.5", "1,419"], [1.5, np.nan]),
        (["950", "1,200"], [950, np.nan]),
        (["1e999", "3"], [np.nan, 3]),
    ],
)
def test_numbers_as_people_type_them(texts, values):
    sheet = Sheet()
    for row, text in enumerate(texts):
        sheet.type(row, 0, text)
    np.testing.assert_array_equal(sheet.analysis.table["x"], values)
    unread = [k + 1 for k, t in enumerate(texts) if np.isnan(values[k]) and t not in ("NA", "-")]
    assert [row for row, _ in sheet.marks()] == unread
    assert sheet.column("x") == [text.strip() for text in texts]


def test_dates_wait_until_their_order_is_known():
    sheet = Sheet().paste("01/02/2024\t1\n03/02/2024\t2")
    assert "year first" in sheet.marks()[1, 0][1]
    sheet.paste("13/02/2024\t7", row=2)
    assert sheet.marks() == {}
    assert sheet.fit.coefficients[1] == pytest.approx(0.5)


def test_a_typed_column_takes_reading_settings():
    sheet = Sheet().paste("1\t2\n2\t-999\n3\t6\n4\t9").set(excluded=(4,))
    source = asdict(sheet.data.source)
    source["options"]["columns"] = [{"name": sheet.key("y"), "missing": ["-999"]}]
    reply = sheet.take(sheet.ask("data_import", source=source))
    assert (reply["origin"], reply["lost"]) == ("same", [])
    np.testing.assert_allclose(sheet.fit.coefficients, [0, 2], atol=1e-14)


def test_a_files_conventions_hold_for_its_edits():
    text = "d;g;x;y\n13.01.2024;Male;1.200,5;1\n14.01.2024;Female;2,5;2\n15.01.2024;Male;3;4\n"
    sheet = Sheet(text, "y ~ x")
    sheet.load(text, missing=("-999",))
    sheet.paste("02.03.2024\tmale\t1.500\t-999,0", row=1)
    table = sheet.analysis.table
    assert (str(table["d"][1])[:10], table["g"][1], table["x"][1]) == ("2024-03-02", "Male", 1500)
    assert np.isnan(table["y"][1])
    assert {kind for kind, _ in sheet.marks().values()} == {"edited"}
    assert sheet.cells()[0] == ["2024-01-13", "Male", "1200,5", "1"]


def test_correcting_a_cell_marks_it_and_mends_the_note():
    sheet = Sheet(FILE, "y ~ x")
    assert sheet.marks() == {(2, 2): ("unreadable", "This is not a number.")}
    assert sheet.rows()[1]["reason"] == "Left out: a cell cannot be read (y)"
    assert "row 3" in sheet.on("insert_rows").ask("data_fit")["remarks"][0]["message"]
    sheet.type(2, 2, "4")
    assert sheet.marks() == {(3, 2): ("edited", "Edited: the file has oops.")}
    assert (sheet.fit.n, sheet.ask("data_fit")["remarks"]) == (4, [])
    assert sheet.type(1, 1, "9").type(1, 1, "1").data.steps.typed_count == 1
    assert sheet.on("restore", rows=9, columns=9).data.steps.cells is None


def test_a_line_that_is_no_data_shows_in_place():
    sheet = Sheet("k,x,y\na,1,2\nb,2,4\nTotal,3,6\nc,3,7\nd,4,9\nTotal,7,16\n", "y ~ x")
    assert sheet.rows()[2]["status"] == "left_out"
    assert "Total" in sheet.rows()[2]["reason"]
    assert sheet.paste("5\t9", 2, 1).rows()[2]["status"] == "used"


def test_edits_go_where_a_sorted_view_shows_them():
    order = {"sort": "y", "descending": True}
    sheet = Sheet(FILE, "y ~ x")
    assert sheet.column("name", **order) == ["Riga", "Bern", "Oslo", "Rome"]
    assert sheet.column("name", sort="name") == ["Bern", "Oslo", "Riga", "Rome"]
    assert sheet.ask("data_row", number=3, order=order) == {
        "number": 3,
        "label": "Bern",
        "place": 1,
    }
    sheet.paste("10\n20\n30", 2, 1, order=order)
    assert sheet.column("x") == ["10", "20", "3", "4", "30"]
    assert sheet.on("fill_down", 0, 1, 3, order=order).column("x") == ["4", "20", "4", "4", "30"]
    assert sheet.on("exclude", rows=2, order=order).data.excluded == (3, 4)
    assert sheet.on("include", order=order).data.excluded == (3,)
    assert sheet.on("fill_down", 2, 0).column("name")[2] == "Rome"


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("1\t2\r\n3\t\r\n", [["1", "2"], ["3", ""]]),
        ('"a\nb"\t"5"" nail"\n', [["a\nb", '5" nail']]),
        ('5" nail\t"x\n', [['5" nail', '"x']]),
        ("1,5\n\n2,5", [["1,5"], [""], ["2,5"]]),
        ("1,5;2\n2,5;3", [["1,5", "2"], ["2,5", "3"]]),
        ("x,y\n1,2\n3,4", [["x", "y"], ["1", "2"], ["3", "4"]]),
        ("1.5, 2.5\n3.5, 4", [["1.5", "2.5"], ["3.5", "4"]]),
        ("1.5  2\n3 4.5", [["1.5", "2"], ["3", "4.5"]]),
        ("1,5 2,5\n2,5 3,5", [["1,5", "2,5"], ["2,5", "3,5"]]),
        ("L (m)  T (s)\n1  2", [["L (m)", "T (s)"], ["1", "2"]]),
        ("Sample 1\nSample 2", [["Sample 1"], ["Sample 2"]]),
        ("Smith, Ann\nJones, Bo", [["Smith, Ann"], ["Jones, Bo"]]),
        ("Mass in kg\n1 000\n2 000", [["Mass in kg"], ["1 000"], ["2 000"]]),
        ("", [[""]]),
    ],
)
def test_the_clipboard_is_cut_into_cells(text, cells):
    assert pasted_cells(text) == cells


def test_pasted_headers_name_empty_columns():
    sheet = Sheet().paste("L\tT\tT\nm\t(s)\ts\n0,2\t0,9\t1\n0,4\t1,3\t1")
    assert list(sheet.columns) == ["L (m)", "T (s)", "T_2 (s)"]
    assert (sheet.data.model.formula, sheet.fit.n) == ("T ~ L", 2)
    assert sheet.paste("a\tb\n1\t2").column("L (m)") == ["a", "1"]


def test_a_pasted_title_is_not_taken_for_the_header():
    sheet = Sheet().paste("Pendulum\t\n\nL (m)\tT\nm\ts\n1\t2\n2\t2.8")
    assert (list(sheet.columns), sheet.fit.n) == (["L (m)", "T (s)"], 2)
    assert sheet.notes == ["Left out above the header: Pendulum."]


@pytest.mark.parametrize("gap", ["", "NA"])
def test_a_first_row_with_a_gap_is_no_header(gap):
    sheet = Sheet().paste(f"Ann\t{gap}\nBob\t3\nCy\t4")
    assert sheet.column("x") == ["Ann", "Bob", "Cy"]


def test_cells_in_another_unit_than_their_header_get_a_note():
    sheet = Sheet().rename("x", "L (m)").paste("50 cm\t1\n60 cm\t2")
    assert "The cells of L (m) say cm." in str(sheet.ask("data_fit"))


def test_a_copy_cannot_run_in_a_spreadsheet_and_pastes_back():
    cells = [["=1+1", "-2"], ['say "hi"', "@x"]]
    sheet = Sheet()
    for place in range(4):
        sheet.type(*divmod(place, 2), cells[place // 2][place % 2])
    copied = sheet.ask("data_copy", block={"rows": 2, "columns": 2})["text"]
    assert copied == '\'=1+1\t-2\n"say ""hi"""\t\'@x'
    assert sheet.paste(copied, row=2).cells() == cells * 2


@pytest.mark.parametrize(
    "act",
    [
        lambda sheet: sheet.on("fill_down", rows=2_000_000, columns=3),
        lambda sheet: sheet.type(10**12, 0, "1"),
        lambda sheet: sheet.type(0, 10**12, "1"),
        lambda sheet: sheet.on("type", rows=10**12, columns=0, text="1"),
        lambda sheet: sheet.on("insert_rows", rows=10**12),
        lambda sheet: sheet.type(0, 0, "x" * 2001),
        lambda sheet: sheet.paste("1\t2\n" * 25_001),
        lambda sheet: sheet.on("insert_columns", columns=501),
    ],
)
def test_past_a_limit_nothing_changes(act):
    sheet = Sheet(FILE)
    data = sheet.data
    with pytest.raises(Refusal, match="must be from 0 to"):
        act(sheet)
    assert sheet.data == data


def test_an_edit_reads_no_file_and_keeps_the_other_columns(monkeypatch):
    text = "dose,x,y\n" + "".join(f"{k % 3}.50,{k},{k * k}\n" for k in range(12))
    sheet = Sheet(text, "y ~ factor(dose) + x").derive("z", "x^2").filter("x > 0")
    before = sheet.fit.sample.source
    monkeypatch.setattr(analysis, "read", None)
    monkeypatch.setattr(reader, "text_lines", None)
    after = sheet.type(3, 2, "5").fit.sample.source
    assert after.by_header["z"].cells is before.by_header["z"].cells
    assert after.filters[0].passes is before.filters[0].passes
    assert sheet.type(3, 0, "1.5").on("insert_rows").on("delete_rows", 5).fit.n == 10
    assert len(sheet.rows(sort="dose")) == 12


def test_steps_that_do_not_suit_the_file_are_refused():
    sheet = Sheet(FILE)
    for rows in (((1, 5),), ((1, 2), (2, 3)), ((0, 1),), ((-1, -(10**15)),)):
        with pytest.raises(Refusal):
            sheet.set(steps=replace(sheet.data.steps, rows=rows)).ask("data_table")
