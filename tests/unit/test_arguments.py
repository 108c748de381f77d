"""Arguments that could be misread get the right answer, or an InputError."""

import datetime

import pytest

import squarely as sq

DATA = {"x": [1, 2, 3, 4], "y": [1, 3, 5, 9]}


@pytest.mark.parametrize("rows", [[0, 0, 1, 2], [3, -1, 0], [[0, 1], [2]], [0.5], [4]])
def test_rows_that_repeat_or_do_not_exist_are_refused(rows):
    with pytest.raises(sq.InputError, match="rows"):
        sq.fit("y ~ x", DATA, rows=rows)


def test_rows_may_be_a_mask():
    assert sq.fit("y ~ x", DATA, rows=[True, True, True, False]).coefficients.tolist() == [-1, 2]


def test_arguments_of_the_wrong_type_are_refused():
    fit = sq.fit("y ~ x", DATA)
    with pytest.raises(sq.InputError, match="level"):
        fit.predict(DATA, level="95%")
    with pytest.raises(sq.InputError, match="another fit"):
        fit.f_test("y ~ 1")


@pytest.mark.parametrize(
    "name", ["rows", "observed", "fitted", "residuals", "standardised_residuals", "leverage"]
)
def test_sorting_a_result_cannot_spoil_later_ones(name):
    with pytest.raises(ValueError, match="read-only"):
        getattr(sq.fit("y ~ x", DATA), name).sort()


def test_one_sigma_may_be_typed_as_text():
    errors = sq.fit("y ~ 1", DATA, sigma="0.5").standard_errors
    assert errors == pytest.approx([0.25])


def test_durations_count_seconds():
    minutes = [datetime.timedelta(minutes=k) for k in range(3)]
    assert sq.fit("y ~ t", {"t": minutes, "y": [0, 60, 120]}).coefficients.tolist() == [0, 1]


@pytest.mark.parametrize(
    ("levels", "new"),
    [(["FALSE", "TRUE"], [False, True]), (["001", "002"], [1, 2]), (["a", "b"], ["A ", " b"])],
)
def test_a_level_is_known_in_another_spelling(levels, new):
    fit = sq.fit("y ~ g", {"g": levels * 2, "y": [1, 5, 3, 7]})
    assert fit.predict({"g": new}).value == pytest.approx([2, 6])
