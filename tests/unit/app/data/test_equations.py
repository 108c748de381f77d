"""Equations in the Your data view: what the controls write, and what the results show."""

import json
import math
from dataclasses import asdict, replace

import numpy as np
import pytest

from squarely.app.data.columns import data_columns
from squarely.app.data.comparison import data_comparison
from squarely.app.data.details import data_parameters
from squarely.app.data.effort import Patience
from squarely.app.data.fit import data_fit
from squarely.app.data.picks import data_formula
from squarely.app.data.rewriting import (
    ChosenColumn,
    ChosenCurve,
    ChosenLevels,
    Rewrite,
    data_rewrite,
)
from squarely.app.data.scene import TypedValues
from squarely.app.data.typed import data_inverse_prediction
from squarely.app.exhibits import ExhibitRequest, exhibit
from squarely.app.rpc import answer
from squarely.errors import InputError
from squarely.model.formula import DataModel
from squarely.model.named_curves import NAMED_CURVES
from squarely.model.settings import ParameterSetting
from unit.app.data.steps import changed, csv_of, loaded

# Treloar's measurements, as in R's data set Puromycin.
PUROMYCIN = csv_of(
    conc=([0.02, 0.02, 0.06, 0.06, 0.11, 0.11, 0.22, 0.22, 0.56, 0.56, 1.1, 1.1] * 2)[:23],
    rate=[
        *(76, 47, 97, 107, 123, 139, 159, 152, 191, 201, 207, 200),
        *(67, 51, 84, 86, 98, 115, 131, 124, 144, 158, 160),
    ],
    state=["treated"] * 12 + ["untreated"] * 11,
)
SHARED_K = "rate = Vm[state]*conc/(K + conc)"


def puromycin(formula, *settings, **rest):
    return loaded(PUROMYCIN, model=DataModel(formula, parameters=settings), **rest)


def chosen(scene, choice):
    if isinstance(choice, str):
        choice = ChosenCurve(choice, data_columns(scene).picks)
    return changed(scene, model=data_rewrite(scene, Rewrite(choice)))


def test_the_results_are_those_of_r():
    scene = puromycin("rate = Vm*conc/(K + conc)", excluded=tuple(range(13, 24)))
    assert [p.text for p in data_fit(scene).parameters] == ["213 ± 7", "0.064 ± 0.008"]
    ends = [end for i in data_parameters(scene, Patience()).intervals for end in (i.low, i.high)]
    assert [end.value for end in ends] == pytest.approx([197.30, 229.29, 0.04693, 0.08616], 3e-4)
    assert {end.kind for end in ends} == {"data"}


def test_fixed_parameters_keep_their_places():
    fixed = ParameterSetting("Vm[treated]", fixed=200), ParameterSetting("c", fixed=-1)
    values = data_fit(puromycin(f"{SHARED_K} + c", *fixed)).parameters
    assert [p.name for p in values] == ["Vm[treated]", "Vm[untreated]", "K", "c"]
    assert [(p.name, p.text) for p in values if p.remark == "fixed"] == [
        ("Vm[treated]", "200"),
        ("c", "−1"),
    ]


def test_an_end_says_what_set_it():
    x = np.arange(1.0, 9)
    y = 10 * x / (60 + x) + 0.04 * np.array([1, -1, -1, 1, 1, -1, 1, -1])
    model = DataModel("y = Vm*x/(K + x)", parameters=(ParameterSetting("K", low=40),))
    scene = loaded(csv_of(x=x, y=y), model=model)
    _, k = data_parameters(scene, Patience()).intervals
    assert (k.low.value, k.low.kind, k.high.value, k.high.kind) == (40, "bound", math.inf, "open")


def test_a_failure_shows_no_value_and_its_caution_goes_wherever_the_plot_does():
    scene = puromycin("rate = a*b*conc + c")
    fit = data_fit(scene)
    assert [(bool(p.text), p.remark) for p in fit.parameters] == [
        *[(False, "not determined")] * 2,
        (True, ""),
    ]
    assert fit.cautions
    assert not set(fit.cautions) & set(fit.notes)
    for plot in ("fit", "residuals"):
        assert exhibit(scene, ExhibitRequest(plot=plot)).cautions == fit.cautions


def test_slow_intervals_wait_to_be_asked_for():
    x = np.linspace(0, 1, 3000).round(6)
    terms = " + ".join(f"a{k}*cos({k}*pi*x)" for k in range(13))
    scene = loaded(csv_of(x=x, y=np.sin(1e4 * x).round(3)), f"y = {terms}")
    assert data_parameters(scene, Patience()).intervals is None
    assert len(data_parameters(scene, Patience(however_long=True)).intervals) == 13


@pytest.mark.parametrize("curve", NAMED_CURVES, ids=lambda curve: curve.title)
@pytest.mark.parametrize(
    "names",
    ["x,y", "y,x", "m,c", "t (s),A (V)", "a,k,u,K,n,f,L,b,tau,pi,exp,x0,A_1", "dose µM,a = b"],
)
def test_a_named_curve_keeps_its_form_beside_any_columns(curve, names):
    x, y, *_ = names = names.split(",")
    text = csv_of(**{name: [1.5, 2.5, 4.5] for name in names})
    scene = chosen(loaded(text, f"log(`{y}`) ~ poly(`{x}`, 2)"), curve.title)
    outline = data_columns(scene).equation
    assert (outline.curve, outline.responses, outline.predictors) == (curve.title, (y,), (x,))


def test_the_controls_keep_the_text_as_typed():
    scene = puromycin("rate ~ state + conc")
    for choice, expected in [
        ("Michaelis–Menten", "rate = Vm*conc/(K + conc)"),
        (ChosenLevels("Vm", "state"), SHARED_K),
        (ChosenColumn("conc", "rate"), "conc = Vm[state]*rate/(K + rate)"),
        (ChosenLevels("Vm", None), "conc = Vm*rate/(K + rate)"),
    ]:
        scene = chosen(scene, choice)
        assert scene.data.model.formula == expected
    assert data_formula(scene, data_columns(scene).picks).formula == "conc ~ rate"


def test_names_that_run_together_are_parted():
    scene = loaded("x,y,g,time\n1,2,a,3\n2,3,b,5\n", "y = mx + b")
    assert chosen(scene, ChosenColumn("x", "time")).data.model.formula == "y = m*time + b"
    assert chosen(scene, ChosenLevels("m", "g")).data.model.formula == "y = m[g] * x + b"


def test_a_new_curve_keeps_the_weights_and_a_typed_response_but_no_settings():
    model = DataModel("rate^2 = a*conc + c", "1/conc", parameters=(ParameterSetting("c", 0),))
    scene = chosen(loaded(PUROMYCIN, model=model), "Exponential decay")
    assert scene.data.model == replace(
        model, formula="rate^2 = A*exp(-conc/tau) + c", parameters=()
    )


def test_a_curve_takes_a_response_that_is_typed_but_not_yet_fitted():
    choice = ChosenCurve("Power law", data_columns(puromycin("rate ~ conc")).picks)
    assert chosen(puromycin("conc = "), choice).data.model.formula == "conc = a*rate^b"


@pytest.mark.parametrize(
    "text", ["rate = Vm*conc/(K + conc)", "log(rate) = log(Vm*conc/(K + conc))"]
)
def test_no_concentration_gives_a_rate_above_the_plateau(text):
    def roots(measured):
        return data_inverse_prediction(puromycin(text, typed=TypedValues((), measured))).roots

    vm, k = (each.estimate for each in data_fit(puromycin(text)).parameters)
    for rate in (10, 150, 175):
        assert [root.x for root in roots(str(rate))] == pytest.approx([k * rate / (vm - rate)])
    assert roots("250") == ()


def test_a_curve_needs_an_x():
    with pytest.raises(InputError, match="two columns of numbers"):
        chosen(loaded("y,g\n1,a\n2,b\n3,a\n", "y ~ g"), "Sine")


def test_a_mistaken_setting_is_placed_without_a_fit():
    scene = puromycin(
        SHARED_K, ParameterSetting("Vm", low=5), ParameterSetting("Vm[untreated]", high=1)
    )
    with pytest.raises(InputError) as refusal:
        data_fit(scene)
    vm, k = data_columns(scene).equation.parameters
    assert [each.problem for each in (vm, *vm.levels, k)] == [
        None,
        None,
        refusal.value.message,
        None,
    ]


@pytest.mark.parametrize("text", ["rate = Vm*conc/(", "rate = Vm*$", "rate ="])
def test_a_half_typed_equation_is_still_one(text):
    table = data_columns(puromycin(text))
    assert (table.is_equation, table.equation, table.picks) == (True, None, None)


def test_a_formula_with_unknown_names_offers_its_equation():
    scene = asdict(puromycin("rate ~ Vm*conc/(K + conc)"))
    reply, _ = answer(json.dumps({"name": "data_fit", "scene": scene, "arguments": {}}))
    assert json.loads(reply)["problem"]["rewritten"] == "rate = Vm*conc/(K + conc)"


@pytest.mark.parametrize("first", [2000, np.datetime64("2024-01-01")])
def test_a_decay_far_from_zero_offers_to_count_from_its_start(first):
    steps = np.arange(20)
    table = csv_of(**{"When (d)": first + steps, "y": 5 * np.exp(-steps / 2) + 1})
    scene = chosen(loaded(table), "Exponential decay")
    with pytest.raises(InputError, match="far from zero") as caught:
        data_fit(scene)
    values = data_fit(changed(scene, caught.value.rewritten)).parameters
    assert [p.estimate for p in values] == pytest.approx([5, 2, 1])


def test_a_comparison_waits_to_cross_validate_a_large_failed_fit():
    x = np.arange(4000)
    table = csv_of(x=x, y=3 * x + x % 7)
    scene = loaded(table, "y = a*b*x + c + d + f*x + g + h", pinned=(DataModel("y ~ x"),))
    unasked, asked = data_comparison(scene), data_comparison(scene, Patience(True))
    assert (unasked.waiting, asked.waiting) == (True, False)
    line, failed = (row.scores.cross_validated_rmse for row in asked.models)
    assert failed == pytest.approx(line)
    assert [row.scores.cross_validated_rmse for row in unasked.models] == [line, None]
