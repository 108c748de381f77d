"""Loading a file: the first model, questions, the preview, and reading it another way."""

import math

import pytest

from squarely import InputError
from squarely.app.data.fit import data_fit
from squarely.app.data.loading import Candidate, data_import
from squarely.app.data.model import fit_of
from squarely.app.data.predictions import PredictionsRequest, data_predictions
from squarely.app.data.preview import PreviewRequest, data_preview
from squarely.app.data.scene import FIRST_DISPLAY, DataSource, ExampleFile
from squarely.app.scene import Scene
from unit.app.data.steps import changed, csv_of, imported, loaded, source_of

STEPS = range(1, 31)
WAVE = [round(math.sin(k), 3) for k in STEPS]
ECHO = [round(2 * math.sin(k) + math.cos(5 * k) / 4, 3) for k in STEPS]
HUM = [round(math.cos(2.3 * k), 3) for k in STEPS]
MESSY = "Run 7\nx,y\n1,2.1\n2,-999\n3,<LOD\n4,7.9\n5,10.2,9\n6,12.1\n7,13.8\n8,16.3\n"


@pytest.mark.parametrize(
    ("columns", "formula"),
    [
        ({"a": WAVE, "b": ECHO}, "b ~ a"),
        ({"y": WAVE, "x": ECHO}, "y ~ x"),
        ({"Week no": STEPS, "Net sales": WAVE}, "`Net sales` ~ `Week no`"),
        ({"id": STEPS, "a": WAVE, "b": HUM, "c": ECHO, "batch": [1, 2] * 15}, "c ~ a"),
        ({"a": WAVE, "b": ECHO, "c": HUM}, "a ~ b"),
        ({"level": WAVE, "day": [f"2024-01-{k:02}" for k in STEPS]}, "level ~ day"),
        ({"minute": STEPS, "Conc. mg/L": [0, 1, 5] * 10, "a": [1, 3, 9] * 10}, "a ~ `Conc. mg/L`"),
        ({"id": STEPS, "group": "ab" * 15, "mass": WAVE}, "mass ~ group"),
        ({"name": [f"n{k}x" for k in STEPS], "mass": WAVE}, "mass ~ 1"),
    ],
)
def test_a_file_opens_on_a_sensible_fit(columns, formula):
    assert data_fit(loaded(csv_of(**columns))).formula == formula


def test_every_real_file_opens_on_a_fit_with_no_settings(shared_data):
    paths = sorted((shared_data / "real").iterdir())
    assert paths
    for path in paths:
        assert 0.2 < data_fit(loaded(path.read_bytes())).statistics["r_squared"] < 1, path.name


@pytest.mark.parametrize(
    ("text", "message"), [("", "empty"), ("a,b\nred,cat\nblue,dog\n", "no column of numbers")]
)
def test_a_file_with_nothing_to_fit_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        loaded(text)


def test_an_ambiguous_file_is_a_question_whose_answers_load_it():
    source = source_of("day,y\n03/04/2024,1\n04/04/2024,3\n05/04/2024,5\n")
    question = data_import(Scene(), Candidate(source))
    scenes = [imported(Scene(), DataSource(source.file, c.options)) for c in question.choices]
    slopes = sorted(fit_of(scene.data).coefficients[1] for scene in scenes)
    assert slopes == pytest.approx([4 / 61, 2], rel=1e-3)


def test_the_preview_shows_types_guesses_and_every_row_left_out():
    preview = data_preview(Scene(), PreviewRequest(source_of(MESSY)))
    assert [column.report.type for column in preview.columns] == ["number", "number"]
    assert preview.columns[1].cells[:4] == ("2.1", "-999", "", "7.9")
    assert [(item.line, item.row) for item in preview.left_out] == [(1, None), (5, 3), (7, 5)]
    assert any("-999" in guess.message and guess.choices for guess in preview.guesses)


def test_a_long_list_of_rows_left_out_comes_in_pages():
    source = source_of(csv_of(x=range(3000), y=[k if k % 12 else "n.d." for k in range(3000)]))
    pages = [data_preview(Scene(), PreviewRequest(source, left_out_page=k)) for k in range(3)]
    assert [item.row for page in pages for item in page.left_out] == list(range(1, 3000, 12))


def test_reading_again_keeps_the_model_and_exclusions_follow_their_lines():
    scene = loaded(MESSY, "y ~ poly(x, 2)", excluded=(1, 6))
    again = imported(scene, source_of(MESSY, first_line=4, missing=("-999",))).data
    assert (again.model, again.excluded) == (scene.data.model, (5,))
    assert list(fit_of(again).observed) == [7.9, 13.8, 16.3]


def test_an_unrelated_file_starts_afresh():
    scene = loaded(MESSY, "y ~ poly(x, 2)", excluded=(1,))
    fresh = imported(scene, source_of("u,v\n1,2\n2,3\n3,5\n")).data
    assert (fresh.model.formula, fresh.excluded) == ("v ~ u", ())


def test_a_second_file_needs_the_predictors_and_shares_the_codes_for_missing():
    scene = changed(imported(Scene(), source_of(MESSY, missing=("-999",))), "y ~ x")
    with pytest.raises(InputError, match="no column 'x'"):
        imported(scene, source_of("u,v\n1,2\n3,4\n"), "second")
    scene = imported(scene, source_of("x,y\n1,2\n2,-999\n3,6\n"), "second")
    assert data_predictions(scene, PredictionsRequest()).score["test_n"] == 2


def test_an_example_of_few_points_opens_without_bands():
    data = data_import(Scene(), Candidate(DataSource(ExampleFile("pendulum")))).data
    assert (data.show, data.quantities) == (FIRST_DISPLAY, ("g = 4*pi^2/slope",))
