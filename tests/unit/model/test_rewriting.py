"""An equation keeps its meaning when the columns around it change."""

import random

import pytest

from squarely.errors import InputError
from squarely.model.equation import parse_model
from squarely.model.formula import DataModel
from squarely.model.rewriting import moved
from squarely.model.settings import ParameterSetting


@pytest.mark.parametrize(
    ("text", "old", "new", "expected"),
    [
        ("y = Vm*x/(K+x)", "x y", "y z x", "y = Vm*x/(K+x)"),
        ("y = Vm*x/(K+x)", "x y", "x y K", "y = Vm*x/(K1+x)"),
        ("y = Vm*x/(K+x)", "x y", "x y k", "y = Vm*x/(K+x)"),
        ("y = Vm*x/(K+x)", "x y", "x y m", "y = V_m*x/(K+x)"),
        ("y = Vm*x/(K+x)", "x y", "X Y", "Y = Vm*X/(K+X)"),
        ("y = K*x + K1", "x y", "x y K K2", "y = K3*x + K1"),
        ("y = mx + b", "x y", "x y m", "y = m1*x + b"),
        ("y = mx + b", "x y", "x y mx", "y = m * x + b"),
        ("y = mx + b", "x y", "t y", "y = m*`x` + b"),
        ("y = a*x + b*z", "x y z", "x y", "y = a*x + b*`z`"),
        ("y = a*x + b*`z`", "x y", "x y z a", "y = a1*x + b*`z`"),
        ("y = a[g]*x", "x y g", "x y a", "y = a1[`g`]*x"),
        ("y = Ae^(-kx)", "x y", "x y e", "y = A * exp((-k) * x)"),
        ("y = Asin(2pi x)", "x y", "x y pi", "y = A * sin(2 * π * x)"),
    ],
)
def test_no_name_changes_sides(text, old, new, expected):
    found = moved(DataModel(text), old.split(), new.split())
    assert found.model.formula == expected
    if found.absent:
        with pytest.raises(InputError, match=f"no column '{found.absent[0]}'"):
            parse_model(expected, new.split())


def test_columns_can_trade_names():
    found = moved(
        DataModel("y = a[g]*x^b"), "xyg", ["x", "y", "a b"], {"x": "y", "y": "x", "g": "a b"}
    )
    assert found.model.formula == "x = a[`a b`]*y^b"


def test_settings_follow_their_parameter():
    settings = [ParameterSetting(name, low=k) for k, name in enumerate(["a", "a[u]", "b", "a1"])]
    found = moved(DataModel("y = a[g]*x^b", parameters=tuple(settings)), "xyg", "xyga")
    assert found.renamed == {"a": "a1"}
    assert [(s.name, s.low) for s in found.model.parameters] == [("a1", 0), ("a1[u]", 1), ("b", 2)]


@pytest.mark.parametrize("text", ["y ~ x", "y = a*", "y = a*x$", "z = a*x"])
def test_only_a_readable_equation_moves(text):
    assert moved(DataModel(text), "xy", "xya") is None


@pytest.mark.parametrize("seed", range(40))
def test_any_new_columns_leave_the_parameters_and_predictors(seed):
    chance = random.Random(seed)
    text = chance.choice(
        ["y = mx + b", "y = Ae^(-kx) + c", "y = Vm[g] x/(Km + x)", "y(x) = Asin(wx)"]
    )
    new = [*"xyg", *chance.sample([*"mbAekcVKw", "Vm", "Km", "V_m", "mx", "A1", "kx", "sin"], 6)]
    before = parse_model(text, list("xyg"))
    after = parse_model(moved(DataModel(text), "xyg", new).model.formula, new)
    assert (after.predictors, len(after.unknowns)) == (before.predictors, len(before.unknowns))
