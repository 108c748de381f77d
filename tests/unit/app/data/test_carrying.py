"""A new version of a file keeps every setting that still applies, and names the others."""

import random
from dataclasses import replace

import pytest

from squarely.app.data.loading import Candidate, data_import
from squarely.app.data.model import analysis_of, fit_of
from squarely.app.data.scene import HoldOut, TypedValues
from squarely.app.files import forget
from squarely.app.scene import Scene
from squarely.data.reading.options import ColumnOptions
from squarely.model.formula import DataModel
from unit.app.data.steps import changed, csv_of, imported, loaded, source_of

COLUMNS = {
    "x": [1, 2, 3, 4, 5, 6, 7, 8],
    "z": [3, 1, 4, 1, 5, 9, 2, 6],
    "g": list("abcabcab"),
    "y": [2.1, 3.9, -999, 8.2, 9.8, 12.1, 14.2, 15.8],
}


def without(*names):
    return {name: cells for name, cells in COLUMNS.items() if name not in names}


def arriving(scene, text, **options):
    return data_import(scene, Candidate(source_of(text, **options)))


@pytest.fixture
def analysis():
    typed = (ColumnOptions("z", "number", missing=("77",)),)
    scene = imported(Scene(), source_of(csv_of(**COLUMNS), missing=("-999",), columns=typed))
    return changed(
        scene,
        model=DataModel('y ~ x + z + factor(g, ref = "c")', "1/z"),
        pinned=(DataModel("y ~ x"), DataModel("y ~ z")),
        hold_out=HoldOut("last"),
        excluded=(2, 5),
        typed=TypedValues((("x", "3"), ("z", "2")), "5"),
    )


def test_a_corrected_cell_changes_nothing_else(analysis):
    accepted = arriving(analysis, csv_of(**COLUMNS).replace("12.1", "12.3"))
    old, new = analysis.data, accepted.data
    assert new == replace(old, source=replace(old.source, file=new.source.file))
    assert (accepted.origin, accepted.lost) == ("carried", ())


def test_what_goes_with_a_column_is_named(analysis):
    accepted = arriving(analysis, csv_of(**without("z")))
    assert accepted.data.model == DataModel('y ~ x + factor(g, ref = "c")')
    assert (accepted.data.pinned, accepted.data.excluded) == ((DataModel("y ~ x"),), (2, 5))
    assert accepted.lost == (
        "the weights 1/z",
        "the terms with z",
        "the pinned model y ~ z",
        "the value typed for z",
        "the settings of column z",
    )


def test_a_lost_response_or_baseline_is_named(analysis):
    assert "the formula y ~ x + z" in " ".join(arriving(analysis, csv_of(**without("y"))).lost)
    accepted = arriving(analysis, csv_of(**COLUMNS).replace("c", "d"))
    assert accepted.data.model.formula == "y ~ x + z + factor(g)"
    assert accepted.lost == ("the baseline “c” of g",)


@pytest.mark.parametrize("response", [{"y2": range(8)}, {"y": list("pqrstuvw")}])
def test_another_run_of_the_same_design_has_other_rows(analysis, response):
    accepted = arriving(analysis, csv_of(**without("y"), **response))
    assert accepted.data.excluded == ()
    assert "the exclusion of rows 2 and 5" in accepted.lost


def test_an_excluded_row_that_was_changed_is_no_longer_excluded(analysis):
    accepted = arriving(analysis, csv_of(**COLUMNS).replace("3.9", "4.0"))
    assert (accepted.data.excluded, accepted.lost) == ((5,), ("the exclusion of row 2",))


def test_one_equal_row_in_other_data_is_not_the_same_row():
    scene = loaded("x,y\n0,0\n1,2\n2,4\n3,7\n", excluded=(1,))
    assert arriving(scene, "x,y\n0,0\n1,5\n2,9\n3,16\n").data.excluded == ()


@pytest.mark.parametrize("seed", range(10))
def test_exclusions_follow_their_rows_through_sorting_adding_and_removing(seed):
    draw = random.Random(seed)
    rows = [(k % 7, f"{draw.choice('pq')}", k / 4) for k in range(40)]
    excluded = tuple(sorted(draw.sample(range(1, 41), 8)))
    later = [*draw.sample(rows, 32), (9, "r", 99.5)]

    def text(rows):
        return csv_of(**dict(zip("xgy", zip(*rows, strict=True), strict=True)))

    data = arriving(loaded(text(rows), "y ~ x", excluded=excluded), text(later)).data
    assert {later[k - 1] for k in data.excluded} == {rows[k - 1] for k in excluded} & set(later)


def test_equal_rows_are_told_apart_only_while_all_remain():
    scene = loaded("x,y\n1,2\n1,2\n2,4\n3,7\n4,8\n", excluded=(2,))
    assert arriving(scene, "x,y\n0,1\n1,2\n1,2\n2,4\n3,7\n4,8\n").data.excluded == (3,)
    assert arriving(scene, "x,y\n1,2\n2,4\n3,7\n4,8\n").data.excluded == ()


@pytest.mark.parametrize("typo", ["y ~ x +", "y ~ xx", ""])
def test_a_typo_in_the_formula_costs_nothing(analysis, typo):
    scene = changed(analysis, typo)
    accepted = arriving(scene, csv_of(**COLUMNS), columns=(ColumnOptions("x", "text"),))
    assert accepted.data == replace(scene.data, source=accepted.data.source)
    assert (accepted.origin, accepted.lost) == ("same", ())


def test_settings_that_would_misread_the_new_version_are_dropped():
    old = source_of("x;y\n1;1,5\n2;2,5\n3;-9\n", separator=";", decimal=",", missing=("-9",))
    accepted = arriving(imported(Scene(), old), "x,y\n1,1.512\n2,2.534\n3,-9\n4,4.556\n")
    assert list(fit_of(accepted.data).observed) == [1.512, 2.534, 4.556]
    assert accepted.lost == ("the setting “separator”", "the decimal mark")


def test_a_last_line_does_not_cut_a_file_that_has_grown():
    scene = imported(Scene(), source_of("x,y\n1,2\n2,4\n3,7\n9,9\n", last_line=4))
    assert analysis_of(arriving(scene, "x,y\n1,2\n2,5\n3,7\n9,9\n").data).table.row_count == 3
    grown = arriving(scene, "x,y\n1,2\n2,4\n3,7\n4,8\n9,9\n")
    assert (analysis_of(grown.data).table.row_count, grown.lost) == (5, ("the last line of data",))


def test_an_answer_about_dates_is_not_asked_for_again():
    text = "day,y\n03/04/2024,1\n04/04/2024,3\n05/04/2024,5\n"
    scene = imported(Scene(), source_of(text, date_order="dmy"))
    data = arriving(scene, text + "06/04/2024,7\n").data
    assert fit_of(data).coefficients[1] == pytest.approx(2)


def test_a_second_file_stays_while_it_has_the_predictors():
    scene = imported(loaded(csv_of(**COLUMNS), "y ~ x"), source_of("x\n1\n2\n"), "second")
    assert arriving(scene, csv_of(**without("z"))).data.second == scene.data.second
    assert "the second file" in arriving(scene, csv_of(**without("x"))).lost


def test_without_the_old_file_no_row_is_known_to_be_the_same(analysis):
    forget(analysis.data.source.file.key)
    accepted = arriving(analysis, csv_of(**COLUMNS).replace("12.1", "12.3"))
    assert accepted.data.model == analysis.data.model
    assert accepted.lost == ("the exclusion of rows 2 and 5",)
