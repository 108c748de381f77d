import re

import numpy as np
import pytest

import squarely as sq
from oracles.equations import CASES, run_python
from squarely.explain.equations import printed_equation
from squarely.model.curve import parse_curve
from squarely.model.evaluation import evaluate


@pytest.mark.parametrize("name", CASES)
def test_python_reproduces_the_fit(name):
    formula, data, form = CASES[name]
    fit = sq.fit(formula, data)
    printed = printed_equation(fit, "python")
    assert (printed.form, printed.shortfall) == (form, None)
    assert np.abs(run_python(printed.text, data) - fit.fitted).max() <= 1e-9 * fit.observed.std()


@pytest.mark.parametrize("name", ["line", "years", "timestamps", "degree 25", "tiny slope"])
def test_the_displayed_form_is_right_to_plotting_accuracy(name):
    formula, data, _ = CASES[name]
    fit = sq.fit(formula, data)
    text, _, scaling = fit.equation().removeprefix("ŷ = ").partition(", where u = ")
    text = re.sub(
        r"T([₀-₉]+)\(u\)",
        lambda term: f"cos({''.join(str(ord(c) - ord('₀')) for c in term[1])}acos({scaling}))",
        text,
    )
    shown = evaluate(parse_curve(text), {"x": np.asarray(data["x"], dtype=float)})
    assert np.abs(shown - fit.fitted).max() <= 1e-3 * np.ptp(fit.observed)


@pytest.mark.parametrize(
    "name, language, expected",
    [
        ("tiny slope", "text", "ŷ = 1.09 + 0.00097x"),
        ("line", "text", "ŷ = 91 + x"),
        ("line", "latex", r"\widehat{y} = 91 + x"),
        ("line", "excel", "=91 + 1*x"),
        ("years", "text", "ŷ = 22.019 + 3.886(x − 2020) + 0.6006(x − 2020)² + 0.06313(x − 2020)³"),
    ],
)
def test_how_equations_read(name, language, expected):
    assert sq.fit(*CASES[name][:2]).equation(language) == expected


def test_excel_is_not_misled():
    fit = sq.fit(
        "y ~ exp(-x1^2) + log(c)", {"x1": [0, 1, 2, 3], "c": [1, 2, 3, 5], "y": [1, 4, 2, 6]}
    )
    printed = printed_equation(fit, "excel")
    assert "EXP(-(x1_^2))" in printed.text
    assert "LN(c_)" in printed.text
    assert printed.remark == "x1_ stands for x1. c_ stands for c."


def test_latex_escapes_names():
    fit = sq.fit("y ~ .", {"5% \\input{a_b}": [1, 2, 3], "y": [2, 4, 6]})
    assert fit.equation("latex").endswith(r"\text{5\% \textbackslash{}input\{a\_b\}}")


def test_a_form_that_misses_says_by_how_much():
    x = 1e9 + np.arange(8.0)
    fit = sq.fit("y ~ x - 1 + z", {"x": x, "z": x + np.sin(x) / 8, "y": np.sin(x)})
    with pytest.warns(UserWarning, match="miss the fit by up to"):
        fit.equation("python")


def test_the_terms_part_only_at_the_equations_own_signs():
    x = np.arange(1.0, 9)
    fit = sq.fit("y ~ `a + b` + scale(z)", {"a + b": x, "z": x % 2, "y": 1 - 2 * x + x % 2})
    assert [(term.joint, term.text) for term in printed_equation(fit).terms] == [
        ("", "ŷ = 1.5"),
        (" − ", "2·a + b"),
        (" + ", "0.5345·scale(z),"),
        (" where ", "scale(z) = (z − 0.5)/0.53452"),
    ]
