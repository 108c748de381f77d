"""The ± of columns, stated results and the report, as the page asks for them."""

from dataclasses import replace

import numpy as np
import pytest

from squarely.app.data.columns import data_columns
from squarely.app.data.fit import data_fit
from squarely.app.data.loading import Candidate, data_import
from squarely.app.data.report import data_report
from squarely.app.data.rewriting import ChosenColumn, Rewrite, data_rewrite
from squarely.app.data.scene import HoldOut
from squarely.app.data.table.actions import DeriveColumn, NameColumn, OnBlock, StackColumns
from squarely.app.data.table.editing import EditRequest, data_edit
from squarely.app.data.table.view import CellBlock
from squarely.app.exhibits import ExhibitRequest, exhibit
from squarely.model.formula import ColumnUncertainty, DataModel
from squarely.model.settings import ParameterSetting
from unit.app.data.steps import changed, csv_of, loaded, source_of

L = np.arange(2, 8) / 10
T = np.array([0.90, 1.09, 1.28, 1.41, 1.56, 1.67])
PENDULUM = "L (m),T (s),dT (s)\n" + "".join(
    f"{a:.2f},{b:.2f},0.02\n" for a, b in zip(L, T, strict=True)
)


def model(formula, bars=(), **settings):
    uncertainties = tuple(ColumnUncertainty(*own) for own in dict(bars).items())
    return DataModel(formula, uncertainties=uncertainties, **settings)


def pendulum(formula="T^2 ~ L", bars=(("T (s)", "dT"),), **settings):
    return loaded(PENDULUM, model=model(formula, bars), **settings)


def bars_of(data):
    return {own.column: own.amount for own in data.model.uncertainties}


def edited(scene, action):
    result = data_edit(scene, EditRequest(action))
    return replace(scene, data=result.data), " ".join(result.notes)


def stated(scene):
    fit = data_fit(scene)
    values = [*fit.parameters, *(each.value for each in fit.quantities if each.value)]
    return {value.name: value.text or value.remark for value in values}


@pytest.mark.parametrize(
    "bar", ["dT", "ΔT (s)", "T_err", "σ_T", "u(T)", "± T", "error in T", "T SD", "uncertainty"]
)
@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_column_of_error_bars_is_offered_as_such_and_not_fitted(bar, place):
    columns = [("L (m)", L), ("T (s)", T)]
    columns.insert(place, (bar, np.round(T / 50, 4)))
    scene = loaded(csv_of(**dict(columns)))
    assert scene.data.model == DataModel("T ~ L")
    response, predictor = data_columns(scene).uncertain
    assert predictor.suggested is None
    chosen = changed(scene, model=model("T ~ .", {"T (s)": response.suggested}))
    assert data_fit(chosen).verdict
    assert [pick.column for pick in data_columns(chosen).picks.predictors] == ["L (m)"]


def test_a_bar_in_another_unit_is_not_offered():
    scene = loaded(PENDULUM.replace("dT (s)", "dT (ms)"))
    assert [column.suggested for column in data_columns(scene).uncertain] == [None, None]


def test_the_columns_behind_a_derived_one_are_offered_even_without_a_fit():
    scene, _ = edited(pendulum(), DeriveColumn("T^2", "Q"))
    broken = changed(scene, model=model("Q ~ L +", {"T (s)": "-1", "dT (s)": "2%"}))
    found = {c.name: (c.in_model, bool(c.problem)) for c in data_columns(broken).uncertain}
    assert found == {
        "Q": (True, False),
        "T (s)": (True, True),
        "L (m)": (True, False),
        "dT (s)": (False, False),
    }
    assert (
        stated(changed(scene, model=model("Q ~ L", {"T (s)": "dT"})))["slope"][:11]
        == stated(scene)["slope"][:11]
    )


def test_a_bad_quantity_spoils_no_other():
    scene = pendulum(quantities=("a = slop", "", "g = 4*pi^2/slope", "tiny = g*1e-9"))
    (slope, _), covariance = np.polyfit(L, T**2, 1, w=1 / (0.04 * T), cov="unscaled")
    g, error = 4 * np.pi**2 / slope, 4 * np.pi**2 / slope**2 * covariance[0, 0] ** 0.5
    assert stated(scene)["g"] == f"{g:.2f} ± {error:.2f} m/s²"
    assert ")×10⁻" in stated(scene)["tiny"]
    assert [each.problem and each.problem.span for each in data_fit(scene).quantities] == [
        (4, 8),
        None,
        None,
        None,
    ]
    assert exhibit(scene, ExhibitRequest()).quantities.startswith(f"g = {stated(scene)['g']}; tiny")


def test_a_quantity_of_undetermined_parameters_has_no_value():
    assert stated(pendulum("T = a*b*L", quantities=("q = 2*a",)))["q"] == "not determined"


def test_a_known_sigma_keeps_its_meaning_and_is_pointed_out():
    scene = loaded(PENDULUM, model=DataModel("T^2 ~ L", "dT", "sigma"))
    error = 0.02 / np.sqrt(np.square(L - L.mean()).sum())
    assert data_fit(scene).parameters[1].standard_error == pytest.approx(error)
    assert data_fit(scene).notes[0].startswith("dT is taken as the σ of T^2 itself.")
    assert "with dT as the known σ of T^2" in data_report(scene).method


@pytest.mark.parametrize("formula", ["T^2 ~ L", "`T (s)`^2 ~ L", "T^2 = a*L"])
def test_no_unit_stands_under_a_power(formula):
    assert "(s)^" not in repr(report := data_report(pendulum(formula))).replace("`T (s)`", "")
    assert "(s)²" not in repr(report)


def test_trading_columns_leaves_each_its_own_bars():
    scene = pendulum("T = a*L^b")
    traded = data_rewrite(scene, Rewrite(ChosenColumn("T (s)", "L (m)")))
    assert traded == model("L = a*T^b", {"T (s)": "dT"})


def test_bars_and_quantities_follow_renaming():
    texts = ("top = -L/(2*`L^2`)", "m = 2 ± 0.1 L", "k (L) = m*L")
    scene = before = pendulum("T ~ L + L^2", quantities=texts)
    for key, name in (("L (m)", "arm length"), ("T (s)", "P"), ("dT (s)", "u")):
        scene, _ = edited(scene, NameColumn(key, name))
    assert bars_of(scene.data) == {"P (s)": "u"}
    assert scene.data.quantities == (
        "top = -`arm length`/(2*`arm length^2`)",
        texts[1],
        "k (L) = m*`arm length`",
    )
    assert list(stated(scene).values()) == list(stated(before).values())


def test_a_quantity_follows_a_parameter_that_gives_way_and_a_level_stays():
    scene, _ = edited(pendulum("T = a*L^b", quantities=("q = 2*b",)), NameColumn("dT (s)", "b"))
    assert scene.data.quantities == ("q = 2*b_1",)
    grouped = loaded(csv_of(x=L, y=T, g=list("fgfgfg")), "y ~ x + g", quantities=("d = g[g]/x",))
    assert edited(grouped, NameColumn("g", "h"))[0].data.quantities == ("d = h[g]/x",)


def test_deleting_a_column_of_bars_is_told():
    scene, notes = edited(pendulum(), OnBlock(CellBlock(0, 2, 1, 1), "delete_columns"))
    assert (bars_of(scene.data), notes) == ({}, "This also removed the ± of T (s).")


@pytest.mark.parametrize(
    ("header", "amount", "kept"),
    [
        ("L (m),T (s),dT (s)", "dT", {"T (s)": "dT"}),
        ("L (m),T (s),other", "dT", {}),
        ("L (m),T (ms),dT (s)", "0.02", {}),
        ("L (m),T (ms),dT (s)", "2%", {"T (ms)": "2%"}),
        ("L (m),T (ms),dT (ms)", "dT", {"T (ms)": "dT"}),
        ("L (m),T [s],dT (s)", "0.02", {"T [s]": "0.02"}),
    ],
)
@pytest.mark.parametrize("formula", ["T^2 ~ L", "T = a*L^b"])
def test_a_new_version_keeps_a_bar_or_names_it(header, amount, kept, formula):
    scene = pendulum(formula, {"T (s)": amount}, quantities=("q = 2",))
    version = PENDULUM.replace("L (m),T (s),dT (s)", header) + "0.8,1.79,0.02\n"
    accepted = data_import(scene, Candidate(source_of(version)))
    assert (bars_of(accepted.data), accepted.data.quantities) == (kept, ("q = 2",))
    assert accepted.lost == (() if kept else ("the ± of T (s)",))


def test_replicates_hand_their_bars_to_the_stack_and_back():
    table = csv_of(x=L, a=T, b=T + 0.01)
    scene, notes = edited(
        loaded(table, model=model("a ~ x", {"a": "0.02"})), StackColumns(("a", "b"), "t")
    )
    assert (bars_of(scene.data), notes) == ({"t": "0.02"}, "")
    assert bars_of(edited(scene, StackColumns(()))[0].data) == {"a": "0.02", "b": "0.02"}
    unlike = loaded(table, model=model("a ~ x", {"a": "0.02", "b": "0.05"}))
    scene, notes = edited(unlike, StackColumns(("a", "b"), "t"))
    assert notes == "a and b differ in their ±. All of t now has ± 0.02."
    assert bars_of(edited(scene, StackColumns(()))[0].data) == {"a": "0.02", "b": "0.05"}


def test_the_report_lists_the_data_as_written_and_the_rows_left_out():
    text = PENDULUM + "0.80,,0.02\n0.90,1.90,\n1.00,2.01,0.02\n"
    settings = {"excluded": (2,), "hold_out": HoldOut("last", 0.1)}
    report = data_report(loaded(text, model=model("T^2 ~ L", {"T (s)": "dT"}), **settings))
    first, second = report.table.blocks[0][:2]
    assert first[:6] == ("1", "0.20", "0.90", "0.02", "0.810", "0.036")
    assert second == ("2*", "0.30", "1.09", "0.02", "", "", "")
    assert report.left_out == (
        "Row 2: excluded by hand.",
        "Row 9: held out, to test the fit.",
        "Row 7: a value is missing (T (s)).",
        "Row 8: a value is missing (uncertainty).",
    )


def test_a_derived_column_is_listed_with_its_unit():
    scene, _ = edited(pendulum(), DeriveColumn("T^2", "Q"))
    assert "Q (s²)" in data_report(changed(scene, "Q ~ L")).table.headings


def test_many_rows_are_summarised():
    x = np.arange(200.0)
    table = data_report(loaded(csv_of(x=x, y=np.sin(x), g=list("ab" * 100)), "y ~ x + g")).table
    assert table.blocks[0][0] == ("x", "99.5", f"{x.std(ddof=1):.5g}", "0", "199")
    assert table.blocks[0][2][:2] == ("g", "2 levels")


@pytest.mark.parametrize(
    ("chosen", "said"),
    [
        (model("T ~ L"), ["6 rows by ordinary least squares.", "(4 degrees of freedom)"]),
        (model("T ~ L", {"dT (s)": "1"}), ["by ordinary least squares."]),
        (model("T ~ L", weights="1/L"), ["by weighted least squares, with relative weights 1/L."]),
        (model("T ~ L", {"T (s)": "0.02"}), ["σ is the ± of T (0.02 s).", "not rescaled"]),
        (
            model("T ~ L", {"T (s)": "2%", "L (m)": "sqrt"}),
            ["f′²σx²", "T (2%) and the ± of L (√N)"],
        ),
        (
            model(
                "T = a*L^b", parameters=(ParameterSetting("a", low=0), ParameterSetting("b", 0.5))
            ),
            ["by nonlinear least squares. b was fixed at 0.5 and 0 ≤ a was required."],
        ),
    ],
)
def test_the_method_is_the_one_used(chosen, said):
    method = data_report(loaded(PENDULUM, model=chosen)).method
    assert all(words in method for words in said), method


def test_a_linearised_report_lists_what_is_plotted_and_how_quantities_were_found():
    texts = ("m = 2 ± 0.1 kg", "q (J) = m*slope", "2*slope")
    report = data_report(pendulum("log(T) ~ I(1/L)", {"L (m)": "0.01"}, quantities=texts))
    assert report.table.headings[3:5] == ("1/L (1/m)", "± of 1/L")
    assert report.table.blocks[0][0][3:5] == ("5.000", "0.250")
    assert "natural logarithm" in report.method
    assert [each.working for each in report.fit.quantities] == ["", "m*slope", ""]


def test_tiny_values_are_rounded_like_any_others():
    def first(scale):
        scene = loaded(csv_of(L=L, C=T * scale), model=model("C ~ L", {"C": "2%"}))
        return data_report(scene).table.blocks[0][0][3]

    assert (first(1), first(1e-12)) == ("0.018", "1.8×10⁻¹⁴")
