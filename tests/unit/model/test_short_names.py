"""Headers with units, and texts that follow their columns to new names."""

import numpy as np
import pytest

import squarely as sq
from squarely.model.formula import DataModel
from squarely.model.headers import name_and_unit
from squarely.model.renaming import Renaming
from squarely.model.settings import ParameterSetting

LENGTHS = np.array([0.2, 0.4, 0.6, 0.8, 1.0])
PENDULUM = {"L (m)": LENGTHS, "T [s]": 2 * np.sqrt(LENGTHS)}


@pytest.mark.parametrize(
    ("header", "parts"),
    [
        ("L (m)", ("L", "m")),
        ("質量（g）", ("質量", "g")),
        ("T[s]", ("T", "s")),
        ("rate (mol/(L s))", ("rate", "mol/(L s)")),
        ("Mass (dry) [g]", ("Mass (dry)", "g")),
        ("log(x)", ("log(x)", "")),
        ("(m)", ("(m)", "")),
        ("f ()", ("f ()", "")),
    ],
)
def test_a_header_is_a_name_and_a_unit(header, parts):
    assert name_and_unit(header) == parts


def test_formulas_use_short_names_or_whole_headers():
    short, whole = sq.fit("T^2 ~ L", PENDULUM), sq.fit("`T [s]`^2 ~ `L (m)`", PENDULUM)
    assert (short.names[1], whole.names[1]) == ("L", "L (m)")
    assert (str(short.formula), str(whole.formula)) == ("T^2 ~ L", "`T [s]`^2 ~ `L (m)`")
    assert "(" not in short.equation()
    for fit in (short, whole):
        assert fit["L"].value == fit["L (m)"].value == pytest.approx(4)
        for name in ("L", "L (m)", "L [m]"):
            assert fit.predict({name: [2]}).value == pytest.approx([8])
        with pytest.raises(sq.InputError, match="no column"):
            fit.predict({"L (cm)": [200]})
    assert sq.fit("T ~ L", PENDULUM, weights="1/L").response == "T [s]"


def test_equations_use_short_names():
    assert sq.fit("T = a*L^b", PENDULUM).coefficients == pytest.approx([2, 0.5])
    assert sq.fit("T^2 = kL", PENDULUM).names == ["k"]
    assert sq.fit("T = l*sqrt(L)", PENDULUM).names == ["l"]


def test_a_name_that_fits_two_columns_is_refused():
    data = PENDULUM | {"L (cm)": 100 * LENGTHS}
    for text in ("T^2 ~ L", "T^2 = a*L"):
        with pytest.raises(sq.InputError, match=r"Write `L \(m\)` or `L \(cm\)`"):
            sq.fit(text, data)
    assert sq.fit("T^2 ~ L", data | {"L": 2 * LENGTHS}).coefficients[1] == pytest.approx(2)
    assert sq.fit("T^2 ~ L", PENDULUM | {"l": 2 * LENGTHS}).coefficients[1] == pytest.approx(4)
    both = sq.fit("T ~ `L (m)` + log(`L (cm)`)", data)
    with pytest.raises(sq.InputError, match="could be"):
        both.predict({"L": [1]})


@pytest.mark.parametrize(
    ("text", "header", "expected"),
    [
        ("y~x +poly( x,2):g", "L (m)", "y~L +poly( L,2):g"),
        ("y ~ X + `x` + x² + I(2x)", "e1", "y ~ e1 + e1 + e1² + I(2 e1)"),
        ("y ~ x", "my x", "y ~ `my x`"),
        ("y ~ x", "or", "y ~ `or`"),
        ("y ~ x", "pi (rad)", "y ~ `pi (rad)`"),
        ("y ~ x", "g (m)", "y ~ `g (m)`"),
        ("y ~ sin(pi * x)", "pi", "y ~ sin(np.pi * pi)"),
        (
            "y ~ factor(g, ref = x) + I(g == 'x') + x",
            "u",
            "y ~ factor(g, ref = x) + I(g == 'x') + u",
        ),
        ("y ~ log(g, base = x)", "u", "y ~ log(g, base = u)"),
        ("y ~ log(x + $ x + 'x", "u", "y ~ log(u + $ u + 'x"),
        ("y(x) = mx^2 + X", "time", "y(time) = m*time^2 + X"),
        ("y = a[x] + Asin(x)", "u", "y = a[u] + Asin(u)"),
        ("y = A*e^(-x/k)", "k", "y = A*e^(-k/k_1)"),
        ("y = A*e^x", "e", "y = A*np.e^e"),
        ("y = At + x", "t", "y = At_1 + t"),
    ],
)
def test_a_text_follows_a_renamed_column(text, header, expected):
    renaming = Renaming(["x", "y", "g"], [header, "y", "g"], {"x": header, "y": "y", "g": "g"})
    assert renaming.model(DataModel(text)).formula == expected


def test_weights_and_settings_follow_too():
    old = ["y", "my x", "w (1/s)"]
    renaming = Renaming(old, ["y", "k", "v"], dict(zip(old, ["y", "k", "v"], strict=True)))
    model = DataModel("y = k*`my x`", "w (1/s)", parameters=(ParameterSetting("k", low=0),))
    expected = DataModel("y = k_1*k", "v", parameters=(ParameterSetting("k_1", low=0),))
    assert renaming.model(model) == expected
