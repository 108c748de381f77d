"""Ways in which regression tools go wrong. The answers come from exact arithmetic."""

import math

import numpy as np
import pytest

import squarely as sq


def near(expected, rel=1e-9):
    return pytest.approx(expected, rel=rel, abs=0, nan_ok=True)


def fit_xy(x, y, terms="x"):
    return sq.fit(f"y ~ {terms}", {"x": list(x), "y": list(y)})


def note(result, kind):
    (found,) = [note for note in result.notes if note.kind == kind]
    return found


def test_timestamps_as_x():
    fit = fit_xy([1700000000000 + 1000 * i for i in range(6)], [3, 5, 4, 8, 9, 13])
    assert fit.coefficients[1] == 33 / 17500
    assert (fit.standard_errors[1], fit.r_squared) == near((0.0003331972511, 0.8889795918))
    assert not fit.notes


def test_years_as_x():
    fit = fit_xy(range(2000, 2021), [(x - 2010) ** 2 for x in range(2000, 2021)], "poly(x, 2)")
    assert fit.r_squared == 1
    assert list(fit.coefficients) == [2010**2, -4020, 1]


def test_cubic_in_years():
    fit = fit_xy(range(2016, 2024), [12, 15, 14, 19, 25, 24, 33, 41], "poly(x, 3)")
    assert fit.coefficients == near([-517910978.5, 770380.292929, -381.975108225, 0.0631313131313])
    assert fit.predict({"x": 2020}).value == near([22.0194805195])


@pytest.mark.parametrize(
    "x, y, terms, coefficients",
    [
        (range(1000, 6000, 1000), [2.1, 2.9, 4.2, 4.8, 6.0], "x", [1.09, 0.00097]),
        (range(10, 15), range(101, 106), "x", [91, 1]),
        (range(-1, 4), [3, 1, 3, 9, 19], "x^2", [1, 2]),
        (range(-1, 4), [3, 1, 3, 9, 19], "x^2 - 1", [71 / 33]),
        ([1e-15, 2e-15, 3e-15, 4e-15, 5e-15], [2, 4, 5, 4, 7], "x", [1.4, 1e15]),
        (range(5), [4, 1, 0, 1, 4], "poly(x, 2)", [4, -4, 1]),
    ],
)
def test_coefficients_belong_to_the_model_and_units_asked_for(x, y, terms, coefficients):
    fit = fit_xy(x, y, terms)
    assert fit.coefficients == near(coefficients, 1e-14)
    assert fit.n == 5


def test_an_interaction_without_its_main_effects():
    a, b = np.array([1, 2, 3, 4, 5]), np.array([7, 3, 8, 2, 6])
    fit = sq.fit("y ~ a:b", {"a": a, "b": b, "y": 1 + 2 * a * b})
    assert (list(fit.coefficients), fit.rss) == ([1, 2], 0)


def test_r_squared_without_an_intercept():
    fit = fit_xy(range(1, 5), [10, 11, 10, 12], "x - 1")
    assert (fit.coefficients[0], fit.r_squared) == near((11 / 3, 0.8673835125))
    assert "uncentred" in note(fit, "uncentred").message


def test_constant_y():
    fit = fit_xy([1, 2, 3], [0.1] * 3)
    assert list(fit.coefficients) == [0.1, 0]
    assert math.isnan(fit.r_squared)
    assert "R²" in note(fit, "constant_response").message


def test_constant_x():
    fit = fit_xy([0.1] * 3, [1, 2, 6])
    assert fit.coefficients == near([3, math.nan])
    assert (fit.df_residual, note(fit, "redundant").terms) == (2, ("x",))
    assert fit.predict({"x": [0.1, 0.2]}).value == near([3, math.nan])


def test_collinear_columns():
    data = {"a": range(1, 7), "b": [1.1, 2.1, 3.1, 4.1, 5.1, 6.1], "y": [2, 3, 5, 4, 7, 8]}
    fit = sq.fit("y ~ a + b", data)
    assert fit.coefficients == near([0.733333333333, 1.17142857143, math.nan])
    assert (fit.df_residual, note(fit, "redundant").terms) == (4, ("b",))
    predicted = fit.predict({"a": [4, 4], "b": [4.1, 9]})
    assert predicted.value == near([5.419047619, math.nan])
    assert predicted.prediction.ravel() == near([2.886098333, 7.951996905, math.nan, math.nan])
    assert note(predicted, "undetermined").rows == (2,)
    assert fit.curve({"a": 4, "b": 9}) == near([5.419047619])


def test_as_many_coefficients_as_rows():
    fit = fit_xy([1, 2, 4], [3, 2, 6], "poly(x, 2)")
    assert list(fit.coefficients) == [6, -4, 1]
    assert np.isnan(fit.standard_errors).all()
    assert np.isnan(fit.predict({"x": 3}).prediction).all()
    assert note(fit, "saturated")


@pytest.mark.parametrize("copies", [1, 3])
def test_too_few_distinct_x(copies):
    fit = fit_xy([1, 2, 4] * copies, [3, 2, 6] * copies, "poly(x, 3)")
    assert fit.coefficients == near([6, -4, 1, math.nan])
    assert note(fit, "redundant").terms == ("x^3",)
    assert fit.predict({"x": [2, 3]}).value == near([2, math.nan])


def test_missing_values():
    fit = fit_xy([1, 2, 3, math.nan, 5, 6], [3, None, 7, 9, 11, 13])
    assert (fit.n, list(fit.coefficients), note(fit, "missing").rows) == (4, [1, 2], (2, 4))


def test_unsorted_x_keeps_file_order():
    x = [3, 0, 5, 1, 4, 2]
    fit = fit_xy(x, [value**2 + 1 for value in x])
    assert fit.residuals == near([value**2 - 5 * value + 10 / 3 for value in x])


def test_new_category():
    predicted = sq.fit("y ~ g", {"g": list("aabbcc"), "y": [1, 3, 5, 7, 10, 12]}).predict(
        {"g": ["b", "d"]}
    )
    assert predicted.value == near([6, math.nan])
    assert "'d'" in note(predicted, "new_level").message


def test_zero_weights_do_not_count():
    data = {"x": range(1, 7), "y": [2, 3, 5, 4, 50, 60], "w": [1, 2, 1, 2, 0, 0]}
    fit = sq.fit("y ~ x", data, weights="w")
    assert fit.coefficients == near([1.68181818182, 0.681818181818])
    assert fit.standard_errors == near([1.08996171, 0.377573812], 1e-8)
    assert fit.df_residual == 2


A, B = np.array([0.02, 0.06, 0.11, 0.22, 0.56, 1.1]), np.array([3.0, -1, 4, 1, -5, 9])
RATE = np.array([76.0, 97, 123, 159, 191, 207])


@pytest.mark.parametrize(
    "formula, x, y",
    [
        ("1/y ~ I(1/a)", 1 / A, 1 / RATE),
        ("y ~ log(a) - 1", np.log(A), RATE),
        ("y ~ b^2", B**2, RATE),
        ("y ~ a:b", A * B, RATE),
        ("y ~ t", B > 0, RATE),
        ("y ~ poly(log(a), 2)", np.log(A), RATE),
        ("y ~ a^2 + a", A, RATE),
    ],
)
def test_r_is_of_the_term_and_the_response(formula, x, y):
    fit = sq.fit(formula, {"a": A, "b": B, "t": B > 0, "y": RATE})
    assert fit.correlation == near(np.corrcoef(x, y)[0, 1])


@pytest.mark.parametrize("terms", ["1", "a + b", "g", "a:g"])
def test_r_needs_one_variable(terms):
    data = {"a": A, "b": B, "g": list("pqrpqr"), "y": RATE}
    assert math.isnan(sq.fit(f"y ~ {terms}", data).correlation)


def test_vif_is_centred():
    fit = sq.fit("y ~ a + b", {"a": range(101, 105), "b": [51, 49, 49, 51], "y": [1, 3, 2, 5]})
    assert fit.vif == near([math.nan, 1, 1])
