"""Over a new version of its file, no name of an equation changes between column and parameter."""

import random
from dataclasses import replace

import pytest

from squarely.app.data.fit import data_fit
from squarely.app.data.loading import Candidate, data_import
from squarely.app.data.scene import OwnFile
from squarely.errors import InputError
from squarely.model.equation import parse_model
from squarely.model.formula import DataModel
from squarely.model.settings import ParameterSetting
from unit.app.data.steps import changed, csv_of, loaded, source_of


def table(names, levels="uv"):
    chance = random.Random(1)
    columns = {name: [round(chance.uniform(1, 9), 3) for _ in range(12)] for name in names}
    return csv_of(**columns | ({"g": [*levels] * 6} if "g" in names else {}))


def carried(model, old, new, levels="uv", **settings):
    model = DataModel(model) if isinstance(model, str) else model
    scene = loaded(table(old.split(",")), model=model, **settings)
    accepted = data_import(scene, Candidate(source_of(table(new.split(","), levels))))
    return replace(scene, data=accepted.data), accepted


@pytest.mark.parametrize(
    ("text", "old", "new", "expected", "said"),
    [
        ("y = Vm*x/(K+x)", "x,y", "y,z,x", "y = Vm*x/(K+x)", ""),
        ("y = Vm*x/(K+x)", "x,y", "x,y,k", "y = Vm*x/(K+x)", ""),
        ("y = Vm*x/(K+x)", "x,y", "X,Y", "Y = Vm*X/(K+X)", ""),
        ("y = Vm*x/(K+x)", "x (s),y", "x [s],y (m)", "y = Vm*x/(K+x)", ""),
        ("y = Vm*x/(K+x)", "x,y", "x,y,K", "y = Vm*x/(K_1+x)", "K is now K_1"),
        ("y = Vm*x/(K+x)", "x,y", "x,y,K (mM)", "y = Vm*x/(K_1+x)", "K is now K_1"),
        ("y = Vm*x/(K+x)", "x,y", "x,y,m", "y = Vm_1*x/(K+x)", "Vm is now Vm_1"),
        ("y = mx + b", "x,y", "x,y,m", "y = m_1*x + b", "m is now m_1"),
        ("y = mx + b", "x,y", "x,y,mx", "y = m*x + b", ""),
        ("y = a*x + b*", "x,y", "x,y,a", "y = a_1*x + b*", "a is now a_1"),
        ("y = a*x + b*`z`", "x,y", "x,y,z,a", "y = a_1*x + b*`z`", "a is now a_1"),
    ],
)
def test_a_new_column_takes_no_parameters_place(text, old, new, expected, said):
    _, accepted = carried(text, old, new)
    assert (accepted.data.model.formula, accepted.lost) == (expected, ())
    assert [said in note for note in accepted.notes] == [True] * bool(said)


@pytest.mark.parametrize(
    ("text", "gone"), [("y = a*x + b*z", "z"), ("y = mx + b", "x"), ("y = a[g]*x", "g")]
)
def test_a_column_that_is_gone_is_a_mistake_until_it_returns(text, gone):
    scene, accepted = carried(text, "x,y,z,g", ",".join(c for c in "xyzg" if c != gone))
    assert accepted.notes == (f"The equation needs {gone}, which this table lacks.",)
    with pytest.raises(InputError, match=f"no column '{gone}'"):
        data_fit(scene)
    back = data_import(scene, Candidate(source_of(table("xyzg")))).data.model.formula
    assert parse_model(back, [*"xyzg"]) == parse_model(text, [*"xyzg"])


@pytest.mark.parametrize(("text", "new"), [("y = a*t^b", "t,T,u,v"), ("y = a*t + b*T", "y,t,u,v")])
def test_an_equation_goes_with_its_response_or_before_it_takes_a_namesake(text, new):
    _, accepted = carried(text, "y,t,T,u,v", new)
    assert accepted.lost == (f"the equation {text}",)
    assert "~" in accepted.data.model.formula


def test_an_unrelated_file_starts_afresh():
    assert carried("y = a*x + b*z", "x,y,z,u,v", "p,y,x")[1].origin == "new"


def test_settings_follow_their_parameter_and_go_with_their_level():
    settings = (ParameterSetting(name, low=k) for k, name in enumerate(["a", "a[u]", "a[v]", "b"]))
    model = DataModel("y = a[g]*x^b", parameters=tuple(settings))
    _, accepted = carried(model, "x,y,g", "x,y,g,a", levels="uw")
    kept = [(each.name, each.low) for each in accepted.data.model.parameters]
    assert kept == [("a_1", 0), ("a_1[u]", 1), ("b", 3)]
    assert accepted.lost == ("the settings of a_1[v]",)


def test_pinned_equations_are_carried_alike():
    pins = (DataModel("y = a*x^b"), DataModel("y = c*x + d*z"), DataModel("y ~ x"))
    _, accepted = carried("y ~ x", "x,y,z", "x,y,b", pinned=pins)
    assert [pin.formula for pin in accepted.data.pinned] == ["y = a*x^b_1", "y ~ x"]
    assert accepted.lost == ("the pinned model y = c*x + d*z",)


def test_without_the_old_file_the_parameters_are_named():
    scene = loaded(table("xyz"), "y = a*x + b*z")
    scene = changed(scene, source=replace(scene.data.source, file=OwnFile("absent", "old.csv")))
    accepted = data_import(scene, Candidate(source_of(table("xy"))))
    assert "its parameters are a, b and z" in accepted.notes[0]


@pytest.mark.parametrize("seed", range(40))
def test_any_new_columns_leave_the_predictors_and_the_count_of_parameters(seed):
    chance = random.Random(seed)
    text = chance.choice(
        ["y = mx + b", "y = Ae^(-kx) + c", "y = Vm[g] x/(Km + x)", "y(x) = Asin(2pi wx)"]
    )
    more = chance.sample([*"mbAekcVKw", "Vm", "Km", "Vm_1", "mx", "Ae", "kx", "sin", "pi"], 6)
    before = parse_model(text, [*"xyg"])
    _, accepted = carried(text, "x,y,g", ",".join([*"xyg", *more]))
    after = parse_model(accepted.data.model.formula, [*"xyg", *more])
    assert (after.predictors, len(after.unknowns)) == (before.predictors, len(before.unknowns))
