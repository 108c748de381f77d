"""Conditions, `scale`, and the spellings that come from patsy and numpy."""

import itertools
import math
import random

import numpy as np
import pytest

import squarely as sq
from squarely.app.data.picks import data_formula, picks_of
from squarely.app.scene import Scene
from squarely.figures.effects import effect_figure
from squarely.figures.options import PlotOptions
from squarely.model.formula import parse_formula

CHANCE = random.Random(4)
N = 40
X, Z, NOISE = np.array([[CHANCE.uniform(1, 7) for _ in range(N)] for _ in range(3)])
DATA = {
    "x": X,
    "z": Z,
    "g": np.resize(["a", "b", "c"], N),
    "day": np.datetime64("2020-01-01") + np.arange(N).astype("m8[D]"),
    "y": 2 + X + 3 * (X > 3) + NOISE / 10,
}
NAMES = {
    "C(g)": ["g[b]", "g[c]"],
    "C(g, Treatment)": ["g[b]", "g[c]"],
    "C(g, Treatment('b'))": ["g[a]", "g[c]"],
    "C(g, Treatment(reference='c'))": ["g[a]", "g[b]"],
    "np.log(x) + numpy.arctan(z)": ["log(x)", "atan(z)"],
    "np.sin(np.pi * x)": ["sin(pi * x)"],
    "log(x, base = 2) + log(z, x + 1)": ["log(x, 2)", "log(z, x + 1)"],
    "I(x>3)": ["I(x > 3)[TRUE]"],
    "z:I(x ≥ 3)": ["z:I(x >= 3)[FALSE]", "z:I(x >= 3)[TRUE]"],
    "I('a' != g)": ['I(g != "a")[TRUE]'],
    "x * I(g == 'a')": ["x", 'I(g == "a")[TRUE]', 'x:I(g == "a")[TRUE]'],
    "I((x > 3) * (x - 3))": ["I((x > 3) * (x - 3))"],
    "I((x > 5 or z < 2) and not g == 'b')": ['I((x > 5 | z < 2) & g != "b")[TRUE]'],
    "I(day > '2020-01-20')": ['I(day > "2020-01-20")[TRUE]'],
    "poly(scale(x), 2)": ["scale(x)", "scale(x)^2"],
}


@pytest.mark.parametrize("terms", NAMES)
def test_a_term_is_named_and_written_back(terms):
    fit = sq.fit(f"y ~ {terms}", DATA)
    assert fit.names[1:] == NAMES[terms]
    picked = data_formula(Scene(), picks_of(parse_formula(f"y ~ {terms}", DATA))).formula
    for text in (str(fit.formula), picked):
        np.testing.assert_allclose(sq.fit(text, DATA).coefficients, fit.coefficients)
    few = {name: column[:2] for name, column in DATA.items()}
    np.testing.assert_allclose(fit.predict(few).value, fit.fitted[:2])
    assert fit.score(DATA).rmse == pytest.approx(fit.rmse)
    assert fit.cross_validate(N).rmse == pytest.approx(fit.leave_one_out().rmse)


@pytest.mark.parametrize(
    "terms",
    [
        "C(g, Treatment('b')) + np.log(x)",
        "I(g == 'a') + I((x > 3) & (z < 4)) + I((x > 3) * (x - 3))",
        "I(x > 3) + z - 1",
    ],
)
def test_statsmodels_agrees(terms):
    pd, smf = pytest.importorskip("pandas"), pytest.importorskip("statsmodels.formula.api")
    theirs, fit = smf.ols(f"y ~ {terms}", pd.DataFrame(DATA)).fit(), sq.fit(f"y ~ {terms}", DATA)
    np.testing.assert_allclose([fit.coefficients, fit.standard_errors], [theirs.params, theirs.bse])


@pytest.mark.parametrize(
    ("condition", "truths"),
    [("a > 0 & b == 'yes'", "000 01? 0??"), ("a > 0 | b == 'yes'", "01? 111 ?1?")],
)
def test_a_gap_counts_only_where_it_leaves_the_answer_open(condition, truths):
    a, b = zip(*itertools.product([0, 1, None], ["no", "yes", None]), strict=True)
    truths = np.array([math.nan if c == "?" else int(c) for c in truths.replace(" ", "")])
    fit = sq.fit(f"y ~ I({condition})", {"a": a, "b": b, "y": np.nan_to_num(truths)})
    assert fit.rows.tolist() == np.flatnonzero(~np.isnan(truths)).tolist()
    np.testing.assert_allclose(fit.predict({"a": a, "b": b}).value, truths, atol=1e-12)


def test_a_comparison_takes_levels_that_are_new_or_spelt_otherwise():
    fit = sq.fit("y ~ I(g == 'a')", DATA)
    np.testing.assert_allclose(fit.predict({"g": ["A ", "new"]}).value, fit.fitted[:2])


def test_one_row_can_be_picked_out_by_its_name():
    fit = sq.fit("y ~ x + I(id == 'p3')", DATA | {"id": [f"p{k}" for k in range(N)]})
    assert fit.residuals[3] == pytest.approx(0, abs=1e-12)
    assert "influential_row" not in [finding.kind for finding in fit.findings]


def test_the_response_can_be_a_condition():
    fit, ones = sq.fit("I(g == 'a') ~ x", DATA), sq.fit("y ~ x", {"x": X, "y": DATA["g"] == "a"})
    assert fit.coefficients.tolist() == ones.coefficients.tolist()
    assert fit.score(DATA).rmse == pytest.approx(ones.rmse)


def test_columns_may_be_called_and_or_and_not():
    data = {"and": X, "or": Z, "not": NOISE, "y": DATA["y"]}
    assert sq.fit("y ~ not + and + or", data).names[1:] == ["not", "and", "or"]


def test_scale_learns_from_the_training_rows_even_those_without_a_response():
    data = {"x": [1, 2, 3, None, 6, 100], "y": [3, 5, 7, 1, None, 0]}
    fit = sq.fit("y ~ scale(x)", data, rows=range(5))
    np.testing.assert_allclose(fit.coefficients, [7, 2 * math.sqrt(14 / 3)])
    assert fit.predict([10]).value[0] == pytest.approx(21)
    assert fit.calibrate(5).roots[0].x == pytest.approx(2)
    assert fit.equation() == "ŷ = 7 + 4.32·scale(x), where scale(x) = (x − 3)/2.1602"


@pytest.mark.parametrize("response", ["scale(y)", "log(y, 3)", "log(y, 0.5)"])
def test_a_transformed_response_is_converted_back(response):
    y = 3 + X if response == "scale(y)" else np.exp(X)
    back = sq.fit(f"{response} ~ x", {"x": X, "y": y}).predict(X[:3]).original
    np.testing.assert_allclose(back.value, y[:3])


def test_a_hinge_is_calibrated_on_either_side():
    fit = sq.fit("y ~ x + I((x > 3) * (x - 3))", {"x": X, "y": X + 2 * np.maximum(X - 3, 0)})
    assert [fit.calibrate(y).roots[0].x for y in (2, 9)] == pytest.approx([2, 5])


def test_a_jump_is_no_root_but_can_be_a_limit():
    fit = sq.fit("y ~ x + I(x > 3)", DATA)
    assert fit.calibrate(6.9).roots == ()
    below, above = (fit.calibrate(fit.predict([x]).value).roots for x in (2.9999, 3.0001))
    assert [(root.x, root.high) for root in below] == [pytest.approx((2.9999, 3))]
    assert [(root.low, root.x) for root in above] == [pytest.approx((3, 3.0001))]


@pytest.mark.parametrize("terms", ["scale(x) + I(g == 'a')", "log(x, 2) + C(g)", "x * I(z > 3)"])
@pytest.mark.parametrize("y", [X**4 + NOISE, X + (NOISE - 4) * X**3])
def test_remedies_can_be_fitted(terms, y):
    fit = sq.fit(f"y ~ {terms}", DATA | {"y": y})
    assert fit.findings
    for remedy in (finding.remedy for finding in fit.findings):
        formula = remedy.formula or str(fit.formula)
        assert sq.fit(formula, DATA | {"y": y}, weights=remedy.weights).n == N


def test_partial_residuals_keep_to_their_side_of_a_jump():
    x = np.linspace(0, 6, 1001)
    fit = sq.fit("y ~ I(x > 3.01)", {"x": x, "y": 1.0 * (x > 3.01)})
    figure = effect_figure(fit, "x", PlotOptions())
    (points,) = (mark for mark in figure.marks if mark.label == "Partial residuals")
    np.testing.assert_allclose(points.y, points.x > 3.01, atol=1e-12)


def test_equations_show_conditions_in_brackets():
    fit = sq.fit("y ~ I(x >= 3 & g != 'a')", DATA | {"y": 1 + 2 * ((X >= 3) & (DATA["g"] != "a"))})
    assert fit.equation() == "ŷ = 1 + 2·[x ≥ 3 and g ≠ a]"
    assert fit.equation("latex") == r"\widehat{y} = 1 + 2 \cdot [x \ge 3\text{ and }g \ne \text{a}]"


@pytest.mark.parametrize(
    ("terms", "message", "marked"),
    [
        ("x > 3", "inside I", "x > 3"),
        ("x | g", "inside I", "x | g"),
        ("I(1 < x < 3)", "Join two", "<"),
        ("I(x > )", "closes nothing", ")"),
        ("I(g = 'a')", "write ==", "I(g = 'a')"),
        ("I(g == 'z')", "no level 'z'", "'z'"),
        ("I(g > 'a')", "no order", "'a'"),
        ("I(g > 3)", "holds text", "g"),
        ("I(log(x) == 'a')", "with a column", "log(x) == 'a'"),
        ("I(day > 'soon')", "with a date", "'soon'"),
        ("I(2 > 1)", "number cannot stand alone", "I(2 > 1)"),
        ("log(x, 1)", "base", "1"),
        ("log(x, 2, 3)", "perhaps a base", "log(x, 2, 3)"),
        ("scale(x, 2)", "scale takes", "scale(x, 2)"),
        ("scale(0 * x)", "does not vary", "scale(0 * x)"),
        ("scale(g)", "holds text", "g"),
        ("C(g, Sum)", "C takes", "C(g, Sum)"),
        ("C(g, Treatment('z'))", "no level 'z'", "g"),
        ("np.mean(x)", "not a function", "np.mean"),
        ("I(" + "!" * 60 + "x)", "nests", "!"),
    ],
)
def test_a_mistake_is_marked(terms, message, marked):
    with pytest.raises(sq.InputError, match=message) as caught:
        sq.fit(text := f"y ~ {terms}", DATA)
    assert (caught.value.field, text[slice(*caught.value.span)]) == ("formula", marked)


@pytest.mark.parametrize("weights", ["1 + (g == 'a')", "exp(scale(x))"])
def test_weights_refuse_what_must_be_learnt(weights):
    with pytest.raises(sq.InputError, match="Weights can use neither"):
        sq.fit("y ~ x", DATA, weights=weights)


def test_any_jumble_is_fitted_or_refused():
    chance = random.Random(8)
    values = ["x", "z", "g", "day", "3", "'a'", "TRUE", "scale(x)", "log(z, x)", "(x > 3)", "!x"]
    signs = [" > ", " == ", " != ", " & ", " or ", " * ", " - ", ", ", "^"]
    fitted = 0
    for _ in range(400):
        parts = [chance.choice(each) for each in (values, signs, values, signs, values)]
        call = chance.choice(["I", "I", "scale", "C", "log"])
        try:
            fit = sq.fit(f"y ~ {call}({''.join(parts[: chance.choice([3, 5])])})", DATA)
        except sq.InputError:
            continue
        fitted += 1
        assert sq.fit(str(fit.formula), DATA).names == fit.names
        columns = {"np": np, "x": X[fit.rows], "z": Z[fit.rows], "g": DATA["g"][fit.rows]}
        if "day" not in fit.predictors:
            values_there = eval(fit.equation("python"), columns)  # noqa: S307
            np.testing.assert_allclose(values_there, fit.fitted, rtol=1e-6)
    assert fitted > 40
