"""With an estimator that has no capability, each panel gives its value or is not offered."""

import json

import pytest

from squarely import analysis
from squarely.app import wire
from squarely.app.data.details import PageRequest, data_diagnostics, data_effects
from squarely.app.data.fit import data_fit
from squarely.app.data.scene import HoldOut, TypedValues
from squarely.app.data.typed import data_prediction
from squarely.app.endpoints import PANELS
from squarely.app.exhibits import ExhibitRequest, exhibit, exhibit_choices
from squarely.app.rpc import answer
from squarely.estimators.fitting import estimate
from squarely.model.formula import DataModel
from unit.app.data.steps import changed, csv_of, loaded, source_of
from unit.stats.test_any_estimator import TheilSen

TABLE = csv_of(x=range(1, 11), y=[2, 4, 6, 8, 10, 60, 14, 16, 18, 20])
# These read files and formulas, whatever is fitted.
APART = {"data_import", "data_preview", "data_formula", "data_filter_choices"}


@pytest.fixture
def scene(monkeypatch):
    scene = loaded(
        TABLE,
        "y ~ x",
        second=source_of(csv_of(x=[3, 4], y=[6, 9])),
        hold_out=HoldOut("last"),
        pinned=(DataModel("y ~ log(x)"),),
        typed=TypedValues((("x", "5"),), "7"),
        detail="prediction",
    )
    monkeypatch.setattr(
        analysis, "fit_model", lambda text, data, _, **more: estimate(TheilSen, text, data, **more)
    )
    analysis._fit.cache_clear()
    yield scene
    analysis._fit.cache_clear()


def outcome(scene, name, **arguments):
    request = wire.write({"name": name, "scene": scene, "arguments": arguments})[0]
    return json.loads(answer(request)[0])


def test_every_panel_gives_its_value_or_is_not_offered(scene):
    fit = data_fit(scene)
    reversible = data_prediction(scene).reversible
    on_offer = {"data_anova": fit.has_anova, "data_inverse_prediction": reversible}
    on_offer["data_parameters"] = fit.is_equation
    on_offer |= dict.fromkeys(("data_unknowns", "data_standards"), reversible)
    on_offer["data_detection_limits"] = reversible
    assert not any(on_offer.values())
    assert not fit.has_intervals
    for name in PANELS:
        if name.startswith("data_") and name not in APART:
            assert ("value" in outcome(scene, name)) == on_offer.get(name, True), name


def test_tables_are_exported_and_scripts_not_offered(scene):
    for kind in ("coefficients", "rows", "held_out", "second"):
        assert "value" in outcome(scene, "data_export", kind=kind)
    assert not data_fit(scene).has_scripts


def test_its_figures_are_those_that_need_no_capability(scene):
    curve = data_fit(scene).figure
    assert not [mark for mark in curve.marks if mark.kind == "band"]
    (line,) = (mark for mark in curve.marks if mark.kind == "line")
    assert line.y == pytest.approx(2 * line.x)
    diagnostics, effects = data_diagnostics(scene), data_effects(scene, PageRequest())
    assert ([figure.key for figure in diagnostics.figures], diagnostics.rows) == (["residuals"], ())
    assert (len(effects.effects), effects.coefficients) == (1, ())
    keys = list(exhibit_choices(scene).titles)
    assert keys == ["fit", "residuals", "residuals_against:x", "effect:x"]
    assert all(exhibit(scene, ExhibitRequest(plot=key)).figure.marks for key in keys)


def test_a_tab_with_nothing_to_show_is_not_offered(scene):
    assert len(data_fit(scene).tabs) == 7
    assert "effects" not in data_fit(changed(scene, "y ~ x + factor(x)")).tabs
