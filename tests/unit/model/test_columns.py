"""What a column's type means to a model. Expected values are R's, or exact."""

import datetime

import numpy as np
import pytest

import squarely as sq
from squarely.data.draws import uniforms

X, Y = [1, 2, 3, 1, 2, 3], [3, 5, 7.1, 2, 3, 4.1]
T = [True] * 3 + [False] * 3


@pytest.fixture
def pd():
    return pytest.importorskip("pandas")


def estimates(fit):
    return dict(zip(fit.names, fit.coefficients, strict=True))


BOOLEAN_MODELS = {
    "y ~ x:t": {"(Intercept)": 14 / 15, "x:t[FALSE]": 1.05, "x:t[TRUE]": 2.05},
    "y ~ t - 1": {"t[FALSE]": 9.1 / 3, "t[TRUE]": 15.1 / 3},
    "y ~ factor(t, ref = TRUE)": {"(Intercept)": 15.1 / 3, "t[FALSE]": -2},
    "y ~ x + I(t * x)": {"(Intercept)": 14 / 15, "x": 1.05, "I(t * x)": 1},
    "t ~ 1": {"(Intercept)": 0.5},
}


@pytest.mark.parametrize("formula", BOOLEAN_MODELS)
@pytest.mark.parametrize(
    "t", [T, np.array(T), np.array(T, dtype=object), [str(value).upper() for value in T]]
)
def test_booleans_are_categories_unless_they_are_calculated_with(formula, t):
    fit = sq.fit(formula, {"x": X, "t": t, "y": Y})
    assert estimates(fit) == pytest.approx(BOOLEAN_MODELS[formula])
    assert not any(category.numeric for category in fit.design.categories)


@pytest.mark.parametrize("dtype", ["boolean", object, "category"])
def test_booleans_with_gaps(pd, dtype):
    data = pd.DataFrame({"x": [*X, 9], "t": pd.Series([*T, None], dtype=dtype), "y": [*Y, 9]})
    assert estimates(sq.fit("y ~ x:t", data)) == pytest.approx(BOOLEAN_MODELS["y ~ x:t"])


def test_ones_and_zeros_stay_numbers_and_booleans_can_be_weights():
    data = {"x": X, "t": T, "k": [1, 1, 1, 0, 0, 0], "y": Y}
    assert sq.fit("y ~ x:k", data).names == ["(Intercept)", "x:k"]
    assert sq.fit("y ~ x", data, weights="t").coefficients == pytest.approx([14 / 15, 2.05])


@pytest.mark.parametrize("formula", ["y ~ x:t", "y ~ x + I(t * x)"])
@pytest.mark.parametrize("new", [True, "TRUE", "true", 1, 1.0, [True, "TRUE", 1]])
def test_new_rows_may_spell_a_boolean_in_any_way(formula, new):
    fit = sq.fit(formula, {"x": X, "t": T, "y": Y})
    assert fit.predict({"x": [2] * 3, "t": new}).value == pytest.approx([15.1 / 3] * 3)


@pytest.mark.parametrize("levels", [["placebo", "low", "high"], [30, 10, 20]])
@pytest.mark.parametrize("in_series", [True, False])
def test_a_categorical_keeps_its_order(pd, levels, in_series):
    unused = type(levels[0])(0)
    g = pd.Categorical([*levels[::-1] * 2, None], categories=[unused, *levels])
    data = {"g": pd.Series(g) if in_series else g, "y": [9, 4, 1, 11, 6, 3, 99]}
    fit = sq.fit("y ~ g", data)
    assert fit.names[1:] == [f"g[{level}]" for level in levels[1:]]
    assert fit.coefficients == pytest.approx([2, 3, 8])
    assert fit.predict({"g": pd.Categorical(levels)}).value == pytest.approx([2, 5, 10])


def test_bins_are_categories(pd):
    edges = [0, 5, 10, 20]
    data = pd.DataFrame({"g": pd.cut([1, 2, 6, 7, 11, 12, 99], edges), "y": [1, 3, 4, 6, 9, 11, 0]})
    fit = sq.fit("y ~ g", data)
    assert estimates(fit) == pytest.approx({"(Intercept)": 2, "g[(5, 10]]": 3, "g[(10, 20]]": 8})
    for new in (pd.cut([15, 3], edges), list(data.g[[4, 0]]), ["(10, 20]", "(0.0, 5.0]"]):
        assert fit.predict({"g": new}).value == pytest.approx([10, 2])


@pytest.mark.parametrize("holder", ["list", "array", "Int64", "category"])
def test_long_whole_numbers_stay_apart_as_levels(holder):
    g = [2**60 + k for k in (0, 1, 2)] * 2
    if holder == "array":
        g = np.array(g, dtype=np.int64)
    elif holder != "list":
        g = pytest.importorskip("pandas").Series(g, dtype=holder)
    fit = sq.fit("y ~ factor(g)", {"g": g, "y": [1, 4, 9, 3, 6, 11]})
    assert fit.names[1:] == [f"g[{2**60 + 1}]", f"g[{2**60 + 2}]"]
    assert fit.predict({"g": [2**60 + 2, None]}).value == pytest.approx([10, np.nan], nan_ok=True)
    assert fit.predict({"g": 2.0**60}).value == pytest.approx([2])


@pytest.mark.parametrize("offset", [0, 100, 1e5])
@pytest.mark.parametrize("n", [30, 60_000])
def test_single_precision_is_judged_as_such(offset, n):
    a, b, other, y = ((offset + 4 * uniforms(1, k, n)).astype(np.float32) for k in range(4))
    data = {"a": a, "b": b, "total": a + b, "other": other, "y": y}
    fit = sq.fit("y ~ a + b + total + other", data)
    assert [note.terms for note in fit.notes] == [("total",)]
    assert np.isfinite(fit.predict(data).value).all()
    assert sq.fit("y ~ poly(a, 4) + b", data).rank == 6


def test_single_precision_keeps_what_it_can_hold():
    a, gap, y = (uniforms(2, k, 30) for k in range(3))
    data = {"a": np.float32(a), "b": np.float32(a + 1e-5 * gap), "y": y}
    assert sq.fit("y ~ a + b", data).rank == 3


@pytest.mark.parametrize(
    "t",
    [
        np.array([1, 2, 4], dtype="m8[M]"),
        np.array([1, 2, 4], dtype="m8[Y]"),
        [np.timedelta64(1, "M"), None, np.timedelta64(4, "M")],
    ],
)
def test_months_and_years_are_no_durations(t):
    with pytest.raises(sq.InputError, match="months or years"):
        sq.fit("y ~ t", {"t": t, "y": [1, 2, 3]})


def test_listed_durations_with_a_gap_count_seconds():
    t = [np.timedelta64(1, "h"), None, np.timedelta64(30, "m"), datetime.timedelta(0)]
    assert list(sq.fit("y ~ t", {"t": t, "y": [3600, 5, 1800, 0]}).coefficients) == [0, 1]


HOURS = np.array([5, 30, 11, 52, 7])
START = np.datetime64("2024-03-01") + np.array([0, 3, 9, 20, 41], dtype="m8[D]")
SPANS = {"start": START, "end": START + HOURS.astype("m8[h]"), "lasted": HOURS.astype("m8[h]")}


@pytest.mark.parametrize("term", ["I(end - start)", "I(start + lasted - start)"])
def test_all_times_in_a_model_have_one_unit(term):
    fit = sq.fit(f"y ~ {term}", SPANS | {"y": 1 + 2 * HOURS})
    assert fit.coefficients == pytest.approx([1, 2 / 3600])
    assert set(fit.design.time_units.values()) == {"second"}
    new = {"start": "2030-01-01", "end": "2030-01-02", "lasted": [datetime.timedelta(days=1)]}
    assert fit.predict(new).value == pytest.approx([49])


def test_the_response_and_the_weights_share_that_unit():
    assert sq.fit("end ~ start", SPANS).coefficients[1] == pytest.approx(
        np.polyfit(START.astype(float), START.astype(float) + HOURS / 24, 1)[0]
    )
    data = SPANS | {"seconds": 3600 * HOURS, "y": [1, 4, 2, 8, 5]}
    timed, plain = (sq.fit("y ~ 1", data, sigma=sigma) for sigma in ("end - start", "seconds"))
    assert timed.predict(data).prediction == pytest.approx(plain.predict(data).prediction)


@pytest.mark.parametrize(
    "options, reason, rows",
    [
        ({"weights": "1/x^2"}, "The weight 1/x^2 is infinite where x is 0.", (2, 4)),
        ({"weights": "1/y"}, "The weight 1/y is infinite where y is 0.", (4,)),
        ({"sigma": "x/20"}, "σ = x/20 must be above zero, but row 2 has 0 where x is 0.", (2, 4)),
        ({"sigma": "x"}, "σ must be above zero, but row 2 has 0.", (2, 4)),
        ({"weights": [-1, 1, -2, np.inf, 1, 1]}, "cannot be negative, but row 3 has -2.", (3, 4)),
    ],
)
def test_impossible_weights_name_their_rows(options, reason, rows):
    data = {"x": [0, 0, 1, 0, 2, 4], "y": [None, 0.1, 1, 0, 2.1, 3.9]}
    with pytest.raises(sq.InputError) as caught:
        sq.fit("y ~ x", data, **options)
    assert reason in caught.value.message
    assert (caught.value.rows, caught.value.field) == (rows, *options)
    rest = [row for row in range(6) if row + 1 not in rows]
    assert sq.fit("y ~ x", data, rows=rest, **options).n == 5 - len(rows)


@pytest.mark.parametrize(
    "kind, new",
    [
        ("m8[m]", ["150"]),
        ("m8[m]", ["2024-01-01"]),
        ("m8[m]", np.array(["2024-01-01"], "M8[D]")),
        ("M8[D]", ["20240101"]),
        ("M8[D]", np.array([3], "m8[D]")),
    ],
)
def test_new_rows_cannot_mix_up_dates_and_durations(kind, new):
    fit = sq.fit("y ~ t", {"t": np.arange(3).astype(kind), "y": [1, 2, 4]})
    with pytest.raises(sq.InputError, match="t needs"):
        fit.predict({"t": new})


def test_durations_are_the_same_levels_in_any_resolution():
    hours = np.array([1, 2, 1, 2], "m8[h]")
    fit = sq.fit("y ~ factor(t)", {"t": hours.astype("m8[ns]"), "y": [1, 5, 3, 7]})
    assert fit.names[1] == "t[2:00:00]"
    assert fit.predict({"t": hours[:2]}).value == pytest.approx([2, 6])
