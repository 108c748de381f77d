"""Results as they are stated: with their units, and as quantities derived from them."""

import numpy as np
import pytest

import squarely as sq
from squarely.stats.parameter import reported

X = np.linspace(1, 10, 20)
Y = 3 * np.exp(-X / 4) + 1 + 0.02 * np.random.default_rng(1).normal(size=20)
DATA = {"t (s)": X, "y (V)": Y, "c (mg/L)": X % 3 + 1, "n": X % 4, "g": ["a b", "c-d"] * 10}


@pytest.mark.parametrize(
    ("model", "units"),
    [
        ("y ~ t", {"intercept": "V", "slope": "V/s"}),
        ("y^2 ~ c", {"intercept": "V²", "slope": "V²·L/mg"}),
        ("log(y) ~ t", {"intercept": "", "slope": "1/s"}),
        ("1/y ~ sqrt(t) - 1", {"slope": "1/(V·s^0.5)"}),
        ("y ~ poly(t, 2) + n", {"intercept": "V", "t": "V/s", "t^2": "V/s²", "n": ""}),
        ("y ~ I(t/10)", {"intercept": "V", "slope": ""}),
        ("n ~ t", {"intercept": "", "slope": ""}),
        ("y = A*exp(-t/tau) + b", {"A": "V", "tau": "s", "b": "V"}),
        ("n = A*sin(w*t + p)", {"A": "", "w": "1/s", "p": ""}),
        ("y = Vm*c/(K + c)", {"Vm": "V", "K": "mg/L"}),
        ("y = b + (a - b)/(1 + (t/m)^h)", {"b": "V", "a": "V", "m": "s", "h": ""}),
        ("t = 2*pi*sqrt(y/k)", {"k": "V/s²"}),
        ("y = a*t^b", {"a": "", "b": ""}),
        ("y = A*exp(-E/(8.314*(t + 273.15)))", {"A": "V", "E": ""}),
        ("y = A[g]*exp(-k*(t - 5))", {"A[a b]": "V", "A[c-d]": "V", "k": "1/s"}),
    ],
)
def test_units_that_follow_plainly(model, units):
    assert {each.name: each.unit for each in reported(sq.fit(model, DATA))} == units


@pytest.mark.parametrize(
    ("y", "x", "unit"),
    [
        ("m s^-1", "s", "m/s²"),
        ("J/(mol K)", "K", "J/(mol·K²)"),
        ("J/mol K", "K", "(J/mol K)/K"),
        ("mg/L", "mg/L", ""),
        ("%", "°C", "%/°C"),
        ("cm-1", "10^3 Pa", "1/(cm·(10³ Pa))"),
        ("N", "mm", "N/mm"),
        ("kg m/s2", "m s-1", "kg/s"),
        ("mm", "mm Hg", "mm/(mm Hg)"),
        ("mg/L", "mg N/L", "mg/(L·(mg N/L))"),
        ("g", "% w/w", "g/(% w/w)"),
        ("m3", "CO2", "m³/CO2"),
    ],
)
def test_units_as_people_write_them(y, x, unit):
    assert sq.fit("y ~ x", {f"y [{y}]": Y, f"x [{x}]": X})["slope"].unit == unit


@pytest.mark.parametrize(("unit", "sign", "shifted"), [("°C", "+", "K"), ("K", "-", "°C")])
def test_absolute_zero_changes_a_temperatures_unit(unit, sign, shifted):
    fit = sq.fit(f"log(k) ~ I(1/(T {sign} 273.15))", {"k": Y, f"T ({unit})": X})
    assert fit["slope"].unit == shifted


@pytest.mark.parametrize("text", ["0.25 ± 4% kg", "0,25 ± 4 % kg", "2,500e-1 ± 0,010 kg"])
def test_a_measurement_as_people_write_it(text):
    assert sq.fit("y ~ t", DATA).derive(f"m = {text}").statement == "m = 0.250 ± 0.010 kg"


def test_a_row_of_units_counts():
    table = sq.read_table(b"t,v\n(s),(m/s)\n1,2.1\n2,3.9\n3,6.2\n4,7.9\n")
    assert reported(sq.fit("v ~ t", table))[1].statement == "slope = 1.97 ± 0.08 m/s²"


def test_a_sum_of_coefficients_is_a_prediction():
    fit = sq.fit("y ~ t", DATA)
    found, predicted = fit.derive("intercept + 7*slope"), fit.predict([7])
    assert found.interval == pytest.approx(tuple(predicted.confidence[0]), rel=1e-12)


def test_the_full_covariance_agrees_with_fitting_the_quantity_itself():
    found = sq.fit("y ~ t", DATA).derive("root = -intercept/slope")
    direct = sq.fit("y = slope*(t - root)", DATA)["root"]
    assert (found.name, found.unit) == ("root", "s")
    assert (found.value, found.standard_error) == pytest.approx(
        (direct.value, direct.standard_error)
    )


def test_a_function_of_one_parameter_follows_its_profile():
    found = sq.fit("y = A*exp(-k*t) + b", DATA).derive("half_life = ln(2)/k")
    direct = sq.fit("y = A*2^(-t/half) + b", DATA)["half"]
    assert (found.interval, found.unit) == (pytest.approx(direct.interval, rel=1e-5), "s")


def test_levels_fixed_values_and_terms_can_be_named():
    fit = sq.fit("y = A[g]*exp(-t/tau) + b", DATA, fixed={"b": 1})
    first, second, _ = fit.coefficients
    assert fit.derive("A[a b] - A[c-d] + b").value == pytest.approx(first - second + 1)
    fit = sq.fit("y ~ poly(t, 2)", DATA)
    _, linear, square = fit.coefficients
    assert fit.derive("-t/(2*`t^2`)").value == pytest.approx(-linear / square / 2)


def test_a_measurement_adds_its_own_error_once():
    fit = sq.fit("y ~ t", DATA)
    slope, found = fit["slope"], fit.derive("m = 0,25 ± 0,01 kg", "a = m*slope", "b = a*m")
    share = np.hypot(slope.standard_error / slope.value, 2 * 0.01 / 0.25)
    assert (found.standard_error / -found.value, found.unit) == (pytest.approx(share), "kg²·V/s")


def test_a_constant_that_may_hide_a_unit_leaves_it_to_the_user():
    fit = sq.fit("y ~ t", DATA)
    assert fit.derive("h = slope*1.602e-19").unit == ""
    assert fit.derive("h (J s) = slope*1.602e-19").unit == "J s"


@pytest.mark.parametrize(
    ("text", "message", "span"),
    [
        ("g = 4*pi^2/slop", "'slop' is not known. Use intercept, t or `t\\^2`", (11, 15)),
        ("-t/(2*t^2)", "write it in backticks", None),
        ("g =", "Type an expression", None),
        ("t = 2", "means something already", (0, 2)),
        ("my g = 2", "one word", (0, 5)),
        ("log(t)", "cannot be computed", None),
        ("m = 2 ± -1", "zero or more", None),
        ("m = 1.50 ± 0.02 × 10^-3 kg", "Only a unit", None),
        ("m = 5 +- 2*t", "Only a unit", None),
        ("m = 1,000 ± 5 g", "could mean two numbers", None),
        ("f = t/2pi", "where the divisor ends", (5, 9)),
        ("g = g + 1", "'g' is not known", (4, 5)),
    ],
)
def test_refusals(text, message, span):
    with pytest.raises(sq.InputError, match=message) as caught:
        sq.fit("y ~ poly(t, 2)", DATA).derive(text)
    assert (caught.value.field, caught.value.span) == ("quantity", span)


@pytest.mark.parametrize(
    ("unit", "written"),
    [("1/s", "s⁻¹"), ("1/m²", "m⁻²"), ("1/(V·s)", "(V·s)⁻¹"), ("1/°C", "°C⁻¹"), ("m/s", "m/s")],
)
def test_no_unit_adds_a_digit_to_its_number(unit, written):
    found = sq.fit("y ~ t", DATA).derive(f"k = 2 ± 0.5 {unit}")
    assert found.statement == f"k = {found.typeset}" == f"k = 2.0 ± 0.5 {written}"


def test_a_constant_with_a_unit_is_told_how_to_write_it():
    fit = sq.fit("y ~ t", DATA)
    with pytest.raises(sq.InputError, match=r"write R \(J/\(mol K\)\) = 8.314\.$"):
        fit.derive("R = 8.314 J/(mol K)")
    assert fit.derive("R (J/(mol K)) = 8.314", "R*slope").unit == "J·V/(mol·K·s)"
