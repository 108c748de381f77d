"""A figure's settings in the scene, through changes of the table and out to embeds."""

from dataclasses import replace

from squarely.app import wire
from squarely.app.data.details import PageRequest, data_diagnostics
from squarely.app.data.fit import data_fit
from squarely.app.data.table.editing import data_edit
from squarely.app.exhibits import ExhibitRequest, exhibit
from squarely.app.rpc import find_endpoint
from squarely.app.scene import Scene
from squarely.figures.settings import AxisSetting, FigureSettings, TitleSetting
from unit.app.data.steps import changed, loaded

TEXT = "L,T,a,b\n1,2,1,0\n2,2.9,0,3\n3,3.4,1,1\n4,4.1,5,2\n5,4.4,2,7\n6,5,3,3\n"


def has_bands(scene):
    return any(mark.kind == "band" for mark in data_fit(scene).figure.marks)


def test_a_new_analysis_of_few_rows_has_no_bands_and_a_stored_one_keeps_them():
    scene = loaded(TEXT, "T ~ L")
    assert not has_bands(scene) and not data_fit(scene).banded
    assert has_bands(changed(scene, show=replace(scene.data.show, confidence=True)))
    assert has_bands(changed(scene, show=wire.read(Scene, {"version": 1}).data.show))


def test_settings_follow_a_renamed_column_into_embeds():
    settings = FigureSettings(
        (TitleSetting("curve", ("column:L", "response:T^2"), "Pendulum"),),
        (
            AxisSetting("curve", "response:T^2", low=0.0, high=30.0),
            AxisSetting("residuals_against", "column:L", "Length"),
        ),
    )
    scene = changed(loaded(TEXT, "T^2 ~ L"), figure=settings)
    for key, name, unit in (("T", "period", "s"), ("L", "L", "m"), ("L", "length of string", "m")):
        action = {"kind": "name", "key": key, "name": name, "unit": unit}
        request = wire.read(find_endpoint("data_edit").arguments, {"action": action})
        scene = replace(scene, data=data_edit(scene, request).data)
        figure = exhibit(scene, ExhibitRequest()).figure
        assert (figure.title, figure.y.label, figure.y.domain) == (
            "Pendulum",
            "period² (s²)",
            (0, 30),
        )
    against = exhibit(scene, ExhibitRequest(plot="residuals_against:length of string (m)"))
    assert against.figure.x.label == "Length"


def test_diagnostics_page_through_the_residuals_against_each_predictor():
    scene = loaded(TEXT, "T ~ L + a + b")
    pages = [data_diagnostics(scene, PageRequest(page)) for page in (0, 1)]
    assert [[figure.x.label for figure in page.against] for page in pages] == [["L", "a"], ["b"]]


def test_the_equation_on_the_plot_says_what_the_headline_says():
    def lines(formula, *quantities):
        settings = FigureSettings(equation=True)
        fit = data_fit(changed(loaded(TEXT, formula), figure=settings, quantities=quantities))
        return fit, fit.figure.marks[-1].lines[1:]

    fit, written = lines("T ~ L", "tiny = -slope/1e9", "bad = nothing")
    values = [*fit.parameters, fit.quantities[0].value]
    assert written == tuple(f"{each.name} = {each.text}" for each in values)
    assert written[-1] == "tiny = (−5.8 ± 0.4)×10⁻¹⁰"
    assert lines("T = p*q*L")[1] == ("p: not determined", "q: not determined")
