import csv
import io
import math

import numpy as np
import pytest

import squarely as sq
from squarely.explain.exports import as_text, coefficients_csv, predictions_csv, rows_csv

LINE = {"x": [1, 2, 3, 4], "y": [2, 4, 5, 9]}


def records(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def test_coefficients_keep_every_digit_and_leave_the_undefined_empty():
    fit = sq.fit("y ~ x + z", LINE | {"z": [2, 4, 6, 8]})
    rows = records(coefficients_csv(fit, 0.9))
    assert [row["term"] for row in rows] == ["(Intercept)", "x", "z"]
    assert float(rows[1]["standard_error"]) == fit.standard_errors[1]
    assert float(rows[1]["confidence_90_high"]) == fit.confidence_intervals(0.9)[1, 1]
    assert rows[2]["estimate"] == ""


def test_every_row_is_listed_with_its_fate():
    table = sq.read_table(b"x,y\n1,3\n2,<LOD\n3,7\n4,1,200\n5,\n6,50\n7,15\n")
    fit = sq.fit("y ~ x", table, rows=[0, 1, 2, 3, 4, 6])
    rows = records(rows_csv(fit, table, {6: "excluded"}))
    assert [row["status"] for row in rows] == [
        "used",
        "left out: a cell cannot be read (y)",
        "used",
        "left out: the line is not a row of data",
        "left out: a value is missing",
        "excluded",
        "used",
    ]
    assert float(rows[5]["residual"]) == pytest.approx(37)
    assert rows[5]["leverage"] == ""


def test_dates_times_and_the_users_own_names_survive():
    table = sq.read_table(b"fitted,d,t,y\n1,2024-01-31,9:30,2\n2,,10:00:01.5,4\n4,2024-02-02,,5\n")
    first, second, _ = records(rows_csv(sq.fit("y ~ fitted", table), table))
    assert (first["fitted"], first["d"], first["t"]) == ("1", "2024-01-31", "9:30")
    assert (second["d"], second["t"]) == ("", "10:00:01.5")
    assert float(first["fitted_"]) == pytest.approx(2 + 3 / 7)


def test_predictions_on_both_scales():
    fit = sq.fit("log(y) ~ x", LINE)
    near, far = records(predictions_csv(fit, {"x": [2, 9], "y": [4, 1]}))
    assert float(near["y predicted"]) == pytest.approx(math.exp(float(near["log(y) predicted"])))
    assert float(far["error"]) == -float(far["log(y) predicted"])
    assert (near["note"], far["note"]) == ("", "extrapolated (x)")


def test_chosen_rows_keep_their_numbers():
    (row,) = records(predictions_csv(sq.fit("y ~ x", LINE), LINE, rows=np.array([2])))
    assert (row["row"], row["x"]) == ("3", "3")


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1", "\r=1", "a;=1"])
def test_text_cannot_run_in_a_spreadsheet(text):
    assert not any(cell.strip()[0] in "=+-@" for cell in as_text(text).split(";"))


def test_names_and_levels_are_guarded_but_negative_numbers_are_not():
    data = {"=g": ["@a", "@a", "b", "b"], "y": [-1, -2, -4, -6]}
    fit = sq.fit("y ~ `=g`", data)
    assert records(coefficients_csv(fit))[1]["term"] == "'=g[b]"
    row = records(predictions_csv(fit, data))[0]
    assert (row["'=g"], row["y"], row["predicted"]) == ("'@a", "-1", "-1.5")


def test_a_further_line_of_a_cell_cannot_open_a_formula():
    assert as_text("note\n=1+1") == "note\n'=1+1"
