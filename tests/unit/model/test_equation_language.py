import numpy as np
import pytest

import squarely as sq
from squarely.model.calculus import derivative, linear_unknowns
from squarely.model.equation import parse_model
from squarely.model.evaluation import evaluate
from squarely.model.expression import FUNCTIONS, Unknown

COLUMNS = ["y", "x", "t", "conc", "state", "Net sales"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("y = mx + b", "y = m * x + b"),
        ("y = ax^2 + bx + c", "y = a * x^2 + b * x + c"),
        ("y = a(x - h)² + k", "y = a * (x - h)^2 + k"),
        ("y = A sin(w t + p)", "y = A * sin(w * t + p)"),
        ("y = Asin(2πft)", "y = A * sin(2 * pi * f * t)"),
        ("y = a*asin(kx)", "y = a * asin(k * x)"),
        ("y = Ae^(-kt)", "y = A * exp(-k * t)"),
        ("y = A0exp(-t/T)", "y = A0 * exp(-t/T)"),
        ("y(t) = A*np.exp(-t/tau)", "y = A * exp(-t/tau)"),
        ("y = b1*(1 - exp[-b2*x])", "y = b1 * (1 - exp(-b2 * x))"),
        ("y = Vm[state]conc/(K + conc)", "y = Vm[state] * conc/(K + conc)"),
        ("y = Vmax*x/(Km + x) + x0", "y = Vmax * x/(Km + x) + x0"),
        ("ln(Y) = a + b`Net sales`", "log(y) = a + b * `Net sales`"),
        ("y = a + b*(x > k and t < 2)", "y = a + b * (x > k & t < 2)"),
        ("y = 1/2at^2 + bx²t", "y = 1/2 * a * t^2 + b * x^2 * t"),
        ("y = A/w exp(-x/w) + b x^n t", "y = A/w * exp(-x/w) + b * x^n * t"),
        ("y = x(x - r)a", "y = x * (x - r) * a"),
    ],
)
def test_an_equation_means_what_it_does_on_paper(typed, meant):
    equation = parse_model(typed, COLUMNS)
    assert str(equation) == meant
    assert parse_model(meant, COLUMNS) == equation


def test_letter_case_counts():
    equation = parse_model("y = A*sin(t/T) + a", COLUMNS)
    assert [unknown.name for unknown in equation.unknowns] == ["A", "T", "a"]
    assert equation.predictors == ("t",)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("y =", "missing after"),
        ("= a*x", "Put the response before"),
        ("y = a*x = b", "only one ="),
        ("y = x + t", "no parameter"),
        ("y = a*X + b", "Did you mean x"),
        ("y = a*y + b*x", "y is the response"),
        ("y = gauss(x - m)", "'gauss' is not a function"),
        ("y = A*exp(-E/Rt)", "where the divisor ends"),
        ("y = A*exp(-(x - m)^2/2w^2)", "where the divisor ends"),
        ("y = a/b(x + c)", "where the divisor ends"),
        ("y = A e^-kt", "where the exponent ends"),
        ("y = Ae^2x + c", "where the exponent ends"),
        ("y = A*10^bx", "where the exponent ends"),
        ("y = A e^-t/tau", "exponent in brackets"),
        ("y = a*exp x", "exp needs brackets"),
        ("y = a[treated]*x", "the column that has the levels"),
        ("y = a[stat]*x", "Did you mean state"),
        ("y = a[state]*x + a", r"same \[ \]"),
        ("y = conc[state]*x", "conc is a column"),
        ("y = `a`*x", "no column 'a'"),
        ("a*y = b*x", "no column 'a'"),
        ("y = scale(a*x)", "not parameters"),
        ("y = " + " + ".join(f"a{k}*x^{k}" for k in range(25)), "24 parameters at most"),
        ("y = a*x" + " + t" * 500, "500 names"),
    ],
    ids=lambda value: value[:24],
)
def test_refusals(text, message):
    with pytest.raises(sq.InputError, match=message) as caught:
        parse_model(text, COLUMNS)
    assert caught.value.field == "formula"


@pytest.mark.parametrize(
    ("formula", "offer"),
    [
        ("y ~ Vmax*conc/(Km + conc)", "y = Vmax*conc/(Km + conc)"),
        ("y ~ mx + b", "y = mx + b"),
        ("y ~ x + cocn", None),
        ("y ~ poly(cocn, 2)", None),
    ],
)
def test_a_formula_with_unknown_names_offers_the_equation(formula, offer):
    with pytest.raises(sq.InputError, match="There is no column") as caught:
        parse_model(formula, COLUMNS)
    assert caught.value.rewritten == offer


@pytest.mark.parametrize(
    "right",
    [
        *(f"{function}(a*x/3 + a^2/9)" for function in FUNCTIONS),
        *("x^a", "a^x", "(a*x)^(a + 1)", "a/(x - 3a)", "-a*x*a", "log(x + a, a + 2)", "a*(x > a)"),
    ],
)
def test_derivatives_match_differences(right):
    tree, x = parse_model(f"y = {right}", COLUMNS).right, np.linspace(0.1, 1.5, 7)
    above, below = (evaluate(tree, {"x": x, "a": np.array(0.9 + h)}) for h in (1e-6, -1e-6))
    exact = evaluate(derivative(tree, Unknown("a")), {"x": x, "a": np.array(0.9)})
    assert exact == pytest.approx((above - below) / 2e-6, rel=1e-7, abs=1e-9)


@pytest.mark.parametrize(
    ("right", "linear"),
    [
        ("A*exp(-x/tau) + c", "A c"),
        ("lo + (hi - lo)/(1 + (K/x)^h)", "lo hi"),
        ("a*b*x/(1 + b*x)", "a"),
        ("(a + b*x)/(1 + c*x)", "a b"),
        ("exp(a + b*x)", ""),
    ],
)
def test_the_linear_parameters_are_found(right, linear):
    found = linear_unknowns(parse_model(f"y = {right}", COLUMNS).right)
    assert [unknown.name for unknown in found] == linear.split()
