"""Naming, deriving, stacking and deleting columns."""

import statistics

import numpy as np
import pytest

from squarely.app.data.scene import TypedValues
from squarely.data.steps.steps import RowFilter
from squarely.model.formula import DataModel
from unit.app.data.table.sheet import Refusal, Sheet

SWINGS = (
    "L (m),t1 (s),t2 (s),t3 (s)\n0.25,10,10.2,9.8\n0.5,14,,14.4\n1,20.1,19.9,20.6\n2,28,28.5,28.1\n"
)
SITES = "site,x,y,w\nA,1,2,1\nB,2,4.5,2\nA,3,6,1\nB,4,9,2\nA,5,10.5,3\n"


def test_a_row_of_units_gives_units():
    sheet = Sheet("L,T\nm,s\n1,2\n2,2.8\n3,3.5\n")
    assert [(c["name"], c["unit"]) for c in sheet.columns.values()] == [("L", "m"), ("T", "s")]
    figure = sheet.ask("data_fit")["figure"]
    assert (figure["x"]["label"], figure["y"]["label"]) == ("L (m)", "T (s)")
    assert sheet.export("table").startswith("L (m),T (s)\n1,2\n")


def test_renaming_reaches_everything_that_names_the_column():
    sheet = Sheet(SITES, pinned=(DataModel("y ~ log(x)"), DataModel("y = a*x^b")))
    sheet.set(model=DataModel("y ~ x + z", "1/x"), typed=TypedValues((("x", "2"),)))
    sheet.derive("z", "x^2").filter("x > 1", RowFilter("x", range=("", "9")))
    before = sheet.fit.coefficients
    data = sheet.rename("x", "dose [mg]").data
    assert data.model == DataModel("y ~ dose + z", "1/dose")
    assert [pin.formula for pin in data.pinned] == ["y ~ log(dose)", "y = a*dose^b"]
    assert data.typed.predictors == (("dose [mg]", "2"),)
    assert sheet.columns["z"]["expression"] == "dose^2"
    assert sheet.analysis.table.filter_text == "dose > 1 and dose <= 9"
    np.testing.assert_array_equal(sheet.fit.coefficients, before)
    assert "d (mg)" in sheet.rename("dose [mg]", "d").columns
    assert [step.header for step in sheet.rename("d (mg)", "x", unit="").data.steps.columns] == [
        "z"
    ]
    for name in ("y", " "):
        with pytest.raises(Refusal, match=r"already|needs a name"):
            sheet.rename("x", name)


def test_a_new_namesake_does_not_change_what_is_fitted():
    sheet = Sheet(SWINGS, "t1 ~ L").derive("L (cm)", "100 L")
    assert sheet.data.model.formula == "t1 ~ `L (m)`"
    assert sheet.column("L (cm)") == ["25", "50", "100", "200"]
    sheet = Sheet(SITES, "y = a*x + b").derive("b", "2x")
    assert (sheet.fit.names, len(sheet.notes)) == (["a", "b_1"], 1)


@pytest.mark.parametrize(
    ("function", "truth"),
    [
        ("mean", statistics.mean),
        ("median", statistics.median),
        ("sd", statistics.stdev),
        ("se", lambda values: statistics.stdev(values) / len(values) ** 0.5),
        ("sum", sum),
        ("min", min),
        ("max", max),
        ("count", len),
    ],
)
def test_functions_across_a_row_pass_over_gaps(function, truth):
    rows = [[float(c) for c in line.split(",")[1:] if c] for line in SWINGS.splitlines()[1:]]
    table = Sheet(SWINGS).derive("u", f"{function}(t1, t2, t3)/10").analysis.table
    np.testing.assert_allclose(table["u"], [truth(row) / 10 for row in rows], rtol=1e-13)


def test_derived_columns_follow_edits_in_any_order():
    sheet = Sheet(SWINGS).derive("T^2", "T^2").derive("T (s)", "t1/10").set("`T^2` ~ L")
    assert sheet.column("T^2") == ["1", "1.96", "4.0401", "7.84"]
    assert sheet.type(0, 1, "3").column("T^2")[0] == "0.09"
    assert sheet.rename("T (s)", "P").columns["T^2"]["expression"] == "P^2"
    with pytest.raises(Refusal, match="Other columns give P"):
        sheet.type(0, 5, "1")
    with pytest.raises(Refusal, match="is derived from t1"):
        sheet.on("delete_columns", column=1)


@pytest.mark.parametrize(
    ("expression", "message", "marked"),
    [
        ("x + zz", "no column 'zz'", "zz"),
        ("log(x", "never closed", "("),
        ("2 * site", "holds text", "site"),
        ("mean(x)", "across a row", "mean(x)"),
        ("u + 1", "from itself", None),
        ("", "Type an expression", None),
    ],
)
def test_a_bad_expression_keeps_to_its_column(expression, message, marked):
    sheet = Sheet(SITES, "y ~ x").derive("u", expression).derive("v", "u/2").derive("ok", "x")
    problem = sheet.columns["u"]["problem"]
    assert message in problem["message"]
    assert (problem["span"] and expression[slice(*problem["span"])]) == marked
    assert sheet.columns["v"]["problem"]
    assert (sheet.fit.n, sheet.column("ok")[1]) == (5, "2")
    with pytest.raises(Refusal, match=f"u cannot be derived.*{message}"):
        sheet.set("y ~ u").ask("data_fit")
    assert sheet.do("derive", key=sheet.key("u"), expression="2x").column("v")[1] == "2"


def test_a_cell_that_cannot_be_computed_is_marked():
    sheet = Sheet(SITES).derive("u", "1/(x - 2)")
    assert sheet.marks() == {(2, 4): ("unreadable", "1/(x - 2) cannot be computed here.")}


def test_deleting_a_column_says_what_goes_with_it():
    text = "t,T,x,y\n1,5,2,3\n2,3,1,4\n3,9,7,9\n4,1,2,8\n"
    sheet = Sheet(text, pinned=(DataModel("y ~ t"),)).set(model=DataModel("y ~ t + x", "t"))
    sheet.filter("t > 0", "x > 0").on("delete_columns")
    assert (sheet.data.model, sheet.data.pinned) == (DataModel("y ~ x"), ())
    assert sheet.notes == [
        "This also removed the filter t > 0, the weights t, the terms with t and "
        "the pinned model y ~ t."
    ]
    with pytest.raises(Refusal, match="no column"):
        sheet.set("y = a*x + b*T").on("delete_columns", column=1).ask("data_fit")


def test_stacking_and_back():
    sheet = Sheet(SWINGS, "t1^2 ~ L", excluded=(3,)).derive("m", "mean(t1, t2, t3)")
    flat = sheet.data
    sheet.stack("t1 (s)", "t2 (s)", "t3 (s)")
    assert list(sheet.columns) == ["L (m)", "replicate", "t (s)", "m"]
    assert sheet.cells()[3:6] == [
        ["0.5", f"t{k}", t, "14.2"] for k, t in ((1, "14"), (2, ""), (3, "14.4"))
    ]
    assert (sheet.data.model.formula, sheet.data.excluded, sheet.fit.n) == ("t^2 ~ L", (7, 8, 9), 8)
    assert sheet.do("stack", keys=[]).data == flat

    sheet.stack("t1 (s)", "t2 (s)", "t3 (s)").type(4, 2, "14.8").type(0, 0, "0.3")
    assert sheet.column("L (m)")[:4] == ["0.3"] * 3 + ["0.5"]
    assert sheet.marks()[5, 2] == ("edited", "Edited: the file has no value.")
    sheet.on("delete_rows", row=8, rows=4).on("include", row=6).do("stack", keys=[])
    assert sheet.cells()[1:] == [
        ["0.5", "14", "14.8", "14.4", "14.4"],
        ["1", "20.1", "19.9", "", "20"],
    ]
    assert sheet.notes == ["This also removed the exclusion of rows 8 and 9."]


def test_only_like_columns_are_stacked():
    with pytest.raises(Refusal, match="different units"):
        Sheet(SWINGS).stack("L (m)", "t1 (s)")
    with pytest.raises(Refusal, match="one type"):
        Sheet(SITES).stack("site", "x")


@pytest.mark.parametrize("second", ["site,x\nA,7\nC,8\n", "place,d (m)\nA,7\nC,8\n"])
def test_a_second_file_gets_the_names_and_the_derived_columns(second):
    sheet = Sheet(SITES).rename("x", "d (m)").rename("site", "place").type(0, 1, "0")
    sheet.derive("z", "scale(d)^2 + (place == 'B')").set("y ~ z").filter("d < 7")
    sheet.load(second, "second")
    x = np.array([0, 2, 3, 4, 5])
    z = ((np.array([7, 8]) - x.mean()) / x.std(ddof=1)) ** 2
    predicted = [float(row["predicted"]) for row in sheet.exported("second")]
    np.testing.assert_allclose(predicted, sheet.fit.coefficients @ [[1, 1], z])
    with pytest.raises(Refusal, match=r"z cannot be derived\. It needs place"):
        sheet.load("x,q\n1,2\n3,4\n", "second")
    assert sheet.load("z,q\n0,2\n1,4\n", "second")["kind"] == "accepted"


def test_a_second_file_is_stacked_to_be_scored():
    sheet = Sheet(SWINGS, "t1 ~ L").stack("t1 (s)", "t2 (s)", "t3 (s)")
    sheet.load(SWINGS.replace("28.5", "28.50"), "second")
    assert sheet.ask("data_fit")["statistics"]["test_rmse"] == pytest.approx(sheet.fit.rmse)
    sheet.load("L\n3\n4\n", "second")
    assert len(sheet.exported("second")) == 2


@pytest.mark.parametrize("first", ["L (m),T\n", "L,T\nm,s\n"])
@pytest.mark.parametrize("second", ["L,T\ncm,s\n100,2\n200,3\n", "L\n100 cm\n200 cm\n"])
@pytest.mark.parametrize("formula", ["T ~ L", "T ~ root"])
def test_a_second_file_in_another_unit_is_refused(first, second, formula):
    sheet = Sheet(first + "1,2\n2,2.8\n3,3.5\n").derive("root", "sqrt(L)").set(formula)
    with pytest.raises(Refusal, match="L is in m in the fit, but in cm here"):
        sheet.load(second, slot="second")
    sheet.load(second.replace("cm", "m"), slot="second")
    assert len(sheet.exported("second")) == 2


def test_a_response_in_another_unit_is_not_scored():
    sheet = Sheet("L,T\nm,s\n1,2\n2,2.8\n3,3.5\n", "T ~ L")
    with pytest.raises(Refusal, match="T is in s in the fit, but in ms here"):
        sheet.load("L,T (ms)\n1,2000\n2,2800\n", slot="second")


def test_copies_that_stacking_makes_are_not_counted():
    sheet = Sheet(SWINGS).derive("m", "mean(t1, t2, t3)").set("m ~ L")
    errors = sheet.fit.standard_errors
    with pytest.raises(Refusal, match="would count copies"):
        sheet.stack("t1 (s)", "t2 (s)", "t3 (s)").ask("data_fit")
    assert sheet.filter('replicate == "t1"').fit.standard_errors == pytest.approx(errors)
    assert sheet.filter().derive("T", "t/10").set("T^2 ~ L").fit.n == 11


def test_a_paste_cannot_give_replicates_two_values_for_their_shared_cell():
    sheet = Sheet(SWINGS).stack("t1 (s)", "t2 (s)")
    with pytest.raises(Refusal, match="share one cell of L"):
        sheet.paste("7\n8\n9")
    assert sheet.paste("7\n7\n9").column("L (m)")[:5] == ["7", "7", "9", "9", "1"]


def test_a_derived_column_says_what_its_dates_count():
    text = "a,b,y\n2024-01-01,2024-01-03,1\n2024-01-02,2024-01-07,2\n2024-01-05,2024-01-06,4\n"
    sheet = Sheet(text).derive("stay", "b - a").set("y ~ stay")
    assert "b - a, with dates and times in days." in sheet.export("r")
    assert sheet.type(0, 0, "2024-01-01 12:00").notes == ["stay now counts seconds, not days."]
