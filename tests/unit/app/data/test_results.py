"""The panels of the Your data view, against fits made directly and sums done by hand."""

import csv
import io
import math

import numpy as np
import pytest

import squarely as sq
from squarely.app.data.comparison import data_comparison
from squarely.app.data.details import data_coefficients
from squarely.app.data.exports import ExportRequest, data_export
from squarely.app.data.fit import data_fit
from squarely.app.data.model import analysis_of, fit_of
from squarely.app.data.predictions import PredictionsRequest, data_predictions
from squarely.app.data.scene import DataDisplay, HoldOut, TypedValues
from squarely.app.data.typed import data_inverse_prediction, data_prediction
from squarely.app.data.validation import data_sweep, data_validation
from squarely.model.formula import DataModel
from unit.app.data.steps import changed, csv_of, imported, loaded, source_of

X = np.arange(1.0, 41)
Z = np.round(np.cos(3 * X), 3)
Y = np.round(5 + X + X**2 / 20 + np.sin(7 * X), 3)
GAPPY = ["NA" if x == 4 else z for x, z in zip(X, Z, strict=True)]
FILE = csv_of(x=X, z=Z, gappy=GAPPY, g="ab" * 20, name=[f"n{k}x" for k in range(40)], y=Y)
LINE = "x,y\n1,3\n2,5\n3,7\n4,9\n"


def exported(scene, kind):
    text = data_export(scene, ExportRequest(kind)).content.decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


def test_the_last_rows_are_held_out_and_scored():
    scene = loaded(FILE, "y ~ x", hold_out=HoldOut("last", 0.25))
    errors = Y[30:] - np.polyval(np.polyfit(X[:30], Y[:30], 1), X[30:])
    statistics = data_fit(scene).statistics
    assert statistics["n"] == 30
    assert statistics["test_rmse"] == pytest.approx(math.sqrt((errors**2).mean()))
    assert statistics["test_mae"] == pytest.approx(np.abs(errors).mean())
    rows = data_predictions(scene, PredictionsRequest("held_out")).rows
    assert [row.row for row in rows] == list(range(31, 41))
    assert [row.observed - row.predicted.value for row in rows] == pytest.approx(errors)
    assert [row["row"] for row in exported(scene, "held_out")] == [str(k) for k in range(31, 41)]


def test_a_shuffle_follows_its_seed_and_an_exclusion_moves_no_other_row():
    def held(seed, excluded=()):
        scene = loaded(FILE, hold_out=HoldOut("shuffle", 0.2, seed), excluded=excluded)
        return analysis_of(scene.data).partition.test.tolist()

    first, *others = held(1)
    assert len(others) == 7 and held(2) != held(1)
    assert held(1, excluded=(first + 1,)) == others


def test_an_excluded_row_leaves_the_fit_but_not_the_plot_or_the_exports():
    scene = loaded(LINE + "5,100\n", excluded=(5,))
    assert fit_of(scene.data).coefficients == pytest.approx([1, 2])
    shown = [mark for mark in data_fit(scene).figure.marks if mark.role == "excluded"]
    assert [list(mark.rows) for mark in shown] == [[5]]
    assert [row["status"] for row in exported(scene, "rows")] == ["used"] * 4 + ["excluded"]
    assert b"row 5" in data_export(scene, ExportRequest("python")).content


def test_the_fit_is_kept_while_only_the_view_changes():
    scene = loaded(FILE, "y ~ x")
    fit, picture = fit_of(scene.data), data_fit(scene)
    assert data_fit(changed(scene, detail="diagnostics")) is picture
    assert fit_of(changed(scene, show=DataDisplay(plot="predicted")).data) is fit


@pytest.mark.parametrize(
    ("formula", "message"),
    [("y ~ name", "looks like an ID"), ("g ~ x", "holds text"), ("log(-y) ~ x", "no usable rows")],
)
def test_a_model_that_cannot_be_fitted_says_why(formula, message):
    with pytest.raises(sq.InputError, match=message):
        data_fit(loaded(FILE, formula))


def test_a_design_past_the_limit_is_refused():
    rows = range(101_000)
    with pytest.raises(sq.InputError, match="50,000,000 cells"):
        data_fit(loaded(csv_of(x=rows, y=rows), "y ~ poly(x, 499)"))


def test_two_numeric_predictors_offer_the_plane():
    show = DataDisplay(plot="plane")
    assert data_fit(loaded(FILE, "y ~ x + z", show=show)).figure.kind == "solid"
    assert data_fit(loaded(FILE, "y ~ x + g", show=show)).plot == "curve"


def test_known_sigma_reports_chi_squared():
    scene = loaded("x,y,s\n1,1,0.5\n2,3,0.5\n3,2,0.5\n", model=DataModel("y ~ x", "s", "sigma"))
    assert data_coefficients(scene).statistics["chi_squared"] == pytest.approx(1.5 / 0.25)


def test_leave_one_out_matches_refitting_and_the_sweep_finds_the_degree():
    scene = loaded(FILE, "y ~ x")
    lines = (np.polyfit(np.delete(X, k), np.delete(Y, k), 1) for k in range(40))
    errors = [y - np.polyval(line, x) for x, y, line in zip(X, Y, lines, strict=True)]
    _, one_out, folds = data_validation(scene).scores
    assert one_out.mae == pytest.approx(np.abs(errors).mean())
    assert folds.label == "10-fold"
    assert data_sweep(scene).best == "y ~ poly(x, 2)"
    assert data_sweep(changed(scene, "y ~ x + z")).figure is None


def compared(formulas, **settings):
    *pinned, current = map(DataModel, formulas)
    return data_comparison(loaded(FILE, pinned=tuple(pinned), model=current, **settings))


def test_nested_models_get_an_f_test_and_others_do_not():
    small, other, large = compared(["y ~ x", "y ~ z", "y ~ poly(x, 2)"]).models
    line, curve = (np.polyfit(X, Y, degree, full=True)[1][0] for degree in (1, 2))
    assert (small.scores.f_test, other.scores.f_test, large.scores.within) == (None, None, 0)
    assert large.scores.f_test.f_statistic == pytest.approx((line - curve) / (curve / 37))
    assert large.scores.cross_validated_rmse < small.scores.cross_validated_rmse


def test_models_on_other_rows_or_responses_are_not_compared():
    formulas = ["y ~ x", "y ~ x + gappy", "abs(y - 9) ~ x", "y ~ nothing"]
    apart = compared(formulas)
    assert [model.scores for model in apart.models] == [None] * 4
    assert "different rows" in apart.models[1].reason and apart.shared_rows == 39
    together = compared(formulas, shared_rows=True).models
    assert [model.scores is not None for model in together] == [True, True, False, False]
    assert together[0].n == 39 and "different responses" in together[2].reason


def test_an_uncentred_r_squared_is_not_ranked_against_a_centred_one():
    through_zero, ordinary = compared(["y ~ x - 1", "y ~ x"]).models
    assert through_zero.scores.adjusted_r_squared is None
    assert ordinary.scores.adjusted_r_squared > 0.9


def predicted(text, formula=None, **values):
    return data_prediction(loaded(text, formula, typed=TypedValues(tuple(values.items()))))


@pytest.mark.parametrize(("typed", "value"), [("2.5", 6), ("0,435", 1.87), ("−1e1", -19), ("", 6)])
def test_a_typed_number_is_predicted(typed, value):
    assert predicted(LINE, x=typed).values[0].value == pytest.approx(value)


@pytest.mark.parametrize("typed", ["1,500", "two", "1 2", "nan"])
def test_a_doubtful_number_is_not_guessed_at(typed):
    prediction = predicted(LINE, x=typed)
    assert prediction.values == () and prediction.boxes[0].problem


def test_dates_and_times_are_typed_as_such():
    days = "day,y\n2024-01-01,0\n2024-01-02,2\n2024-01-03,4\n"
    assert predicted(days, day="2024-02-01").values[0].value == pytest.approx(62)
    assert predicted(days, day="2024-02-30").boxes[0].problem
    assert predicted("t,y\n10:00,0\n11:00,2\n12:00,4\n", t="11:30").values[
        0
    ].value == pytest.approx(3)
    (root,) = data_inverse_prediction(loaded(days, typed=TypedValues(measured="2"))).roots
    assert root.texts[0] == "2024-01-02"


def test_a_logged_response_is_answered_on_both_scales_and_extrapolation_is_flagged():
    prediction = predicted("x,y\n1,2\n2,4\n3,8\n4,16\n", "log(y) ~ x", x="5")
    assert [(each.scale, each.value) for each in prediction.values] == [
        ("log(y)", pytest.approx(math.log(32))),
        ("y", pytest.approx(32)),
    ]
    assert prediction.notes[0] == "Extrapolating: outside the fitted range of x."


def test_going_backwards_takes_the_mean_of_several_readings():
    answer = data_inverse_prediction(loaded(LINE, typed=TypedValues(measured="5,5; 6,5, 6")))
    assert (answer.readings, answer.roots[0].x) == (3, pytest.approx(2.5))


def test_a_second_file_is_predicted_and_scored_only_if_it_has_the_response():
    def on(text):
        scene = imported(loaded(LINE), source_of(text), "second")
        return data_fit(scene).statistics, data_predictions(scene, PredictionsRequest())

    statistics, bare = on("x\n10\n20\n")
    assert [row.predicted.value for row in bare.rows] == pytest.approx([21, 41])
    assert bare.score == {} and "test_rmse" not in statistics
    statistics, scored = on("y,x\n24,10\n37,20\n")
    assert statistics["test_mae"] == scored.score["test_mae"] == pytest.approx(3.5)


def test_the_sigma_typed_for_a_reading_sets_its_interval():
    def width(sigma):
        typed = TypedValues((("s", sigma),), measured="6")
        text = "x,s,y\n1,1e-6,3\n2,2e-6,5\n3,1e-6,7\n"
        scene = loaded(text, model=DataModel("y ~ x", "s", "sigma"), typed=typed)
        (root,) = data_inverse_prediction(scene).roots
        return root.high - root.low

    assert width("0.5") == pytest.approx(1.959964 * 0.5, rel=1e-6)
    assert math.isnan(width(""))
