"""Explore with an equation in place of a degree."""

import math
from dataclasses import replace

import numpy as np
import pytest

from squarely.app import wire
from squarely.app.explore.descent import explore_descent
from squarely.app.explore.fit import explore_fit
from squarely.app.explore.model import explore_table
from squarely.app.explore.resampling import explore_resampling
from squarely.app.explore.scene import ExploreScene, Layers, Point, PointEdits, Scatter, Source
from squarely.app.explore.studies import explore_noise, explore_overfitting, explore_parameters
from squarely.app.explore.window import UNFRAMED
from squarely.app.scene import Scene
from squarely.errors import InputError
from squarely.model.named_curves import NAMED_CURVES

DECAY = "A*exp(-x/tau) + c"
QUIET = Scatter("normal", 0.0, 0.2)


def scene_of(equation, curve="5exp(-x/2) + 1", *, source=(), **settings):
    source = Source(curve, **{"noise": QUIET, **dict(source)})
    return Scene(explore=ExploreScene(source, fits="equation", equation=equation, **settings))


def shown(*arguments, **settings):
    return explore_fit(scene_of(*arguments, **settings), UNFRAMED)


def marks(result):
    return {mark.label: mark for mark in result.figure.marks}


def test_an_equation_that_is_a_polynomial_gives_the_polynomials_fit():
    by_degree = explore_fit(Scene(), UNFRAMED)
    result = explore_fit(Scene(explore=ExploreScene(fits="equation")), UNFRAMED)
    assert result.heading.rss == pytest.approx(by_degree.heading.rss)
    assert marks(result)["Fit"].y == pytest.approx(marks(by_degree)["Fit"].y)
    assert result.truth.values == {"a": 1, "b": 2, "c": -1}


@pytest.mark.parametrize(
    ("equation", "curve", "truth"),
    [
        (DECAY, "1 + 5/2^x", {"A": 5, "tau": 1 / math.log(2), "c": 1}),
        (DECAY, "3exp(-x)", {"A": 3, "tau": 1, "c": 0}),
        ("y = A sin(wx + p)", "3cos(2x)", {"A": 3, "w": 2, "p": math.pi / 2}),
        ("a*x^b", "2sqrt(x)", {"a": 2, "b": 0.5}),
        ("a*b*x + c", "2x + 1", {"c": 1}),
        (DECAY, "1 + 2x", {}),
        (DECAY, "5exp(-x/2) + 1 + 1e-5x^2", {}),
        ("a*sqrt(x)", "sqrt(abs(x))", {}),
    ],
)
def test_true_values_are_found_however_the_curve_is_written(equation, curve, truth):
    result = shown(equation, curve)
    assert result.truth.values == pytest.approx(truth, rel=1e-6, abs=0)
    assert (result.truth.remark is None) == (len(truth) == len(result.parameters))


@pytest.mark.parametrize("seed", range(6))
def test_a_true_phase_of_pi_is_written_on_the_side_of_its_estimate(seed):
    result = shown("A*sin(w*x + p)", "-3sin(2x)", source={"seed": seed})
    assert result.truth.values["p"] == pytest.approx(result.parameters[2].estimate, abs=0.1)


def test_the_truth_takes_in_the_noises_centre_and_can_be_hidden():
    assert shown(DECAY, source={"noise": replace(QUIET, centre=2.0)}).truth.values["c"] == 3
    hidden = scene_of(DECAY, show=Layers(truth=False))
    assert explore_fit(hidden, UNFRAMED).truth.values == explore_parameters(hidden).truths == {}


@pytest.mark.parametrize("named", NAMED_CURVES, ids=lambda named: named.title)
def test_each_named_curve_offers_a_truth_that_its_fit_recovers(named):
    specimen = shown(named.right, "x^3 - x").truth.specimen
    source = {"x": specimen.x, "noise": replace(QUIET, spread=specimen.noise)}
    result = shown(named.right, specimen.curve, source=source)
    assert (result.cautions, result.truth.specimen) == ((), None)
    for each in result.parameters:
        assert abs(each.estimate - result.truth.values[each.name]) < 4 * each.standard_error


def test_the_answer_does_not_depend_on_what_was_fitted_before():
    def after(*spreads):
        for spread in spreads:
            noise = {"noise": replace(QUIET, spread=spread)}
            result = shown("A*sin(w*x + p)", "3sin(2x + 1)", source=noise, start=4.0)
        return wire.write(result)

    assert after(0.0, 6.0) == after(9.0, 6.0)


@pytest.mark.parametrize(
    ("equation", "count", "words"),
    [(DECAY, 2, "3 parameters need at least 3 points"), ("log(-a^2 - x^2)", 5, "No values")],
)
def test_without_a_fit_the_points_are_still_there_to_edit(equation, count, words):
    edits = PointEdits(added=tuple(Point(k, k * k) for k in range(count)))
    result = shown(equation, source={"n": 0}, edits=edits, start=1.0)
    assert words in result.failure
    assert (result.heading, len(marks(result)["Data"].x)) == (None, count)


@pytest.mark.parametrize(
    ("typed", "at_fault"),
    [("a*sinn(x)", "sinn"), ("y = a*sinn(x)", "sinn"), ("y ~ x", "~"), ("a[x] + b", "a[x]")],
)
def test_a_mistake_is_marked_in_what_was_typed(typed, at_fault):
    with pytest.raises(InputError) as refusal:
        shown(typed, source={"n": 0})
    assert (refusal.value.field, typed[slice(*refusal.value.span)]) == ("equation", at_fault)


def test_residuals_keep_their_rows_where_the_equation_leaves_some_out():
    scene = scene_of("a*sqrt(x)", edits=PointEdits(removed=(1, 2, 3)))
    result, table = explore_fit(scene, UNFRAMED), explore_table(scene.explore)
    points = result.residuals.marks[-1]
    x, y = table["x"][points.rows - 1], table["y"][points.rows - 1]
    assert len(x) == (table["x"][3:] >= 0).sum()
    assert points.x == pytest.approx(x)
    assert points.y == pytest.approx(y - result.parameters[0].estimate * np.sqrt(x))


def test_a_fitted_pole_is_not_drawn_across():
    line = marks(shown("a/(x - b)", "1/(x - 0.5)", source={"n": 20}))["Fit"]
    assert np.isnan(line.y).sum() == 1


def test_the_plane_leaves_the_equation_waiting():
    assert shown("(", source={"two_predictors": True}).figure.kind == "solid"


@pytest.mark.parametrize("study", [explore_noise, explore_overfitting, explore_resampling])
def test_a_study_of_polynomials_is_refused_and_not_made_of_the_waiting_degree(study):
    with pytest.raises(InputError, match="needs a polynomial"):
        study(scene_of(DECAY))


@pytest.mark.parametrize(
    ("equation", "start", "words"),
    [
        (DECAY, None, "Drag the ring"),
        (DECAY, 5.0, "as low as the fit"),
        ("A*exp(-x/sqrt(s))", -1.0, "cannot be computed"),
        ("A*exp(-(x - m)^2)", 100.0, "peters out"),
    ],
)
def test_the_descent_says_how_it_ended(equation, start, words):
    assert words in explore_descent(scene_of(equation, start=start)).verdict


def test_without_noise_the_parameters_are_shown_as_the_true_ones():
    silent = {"noise": Scatter("normal", 0.0, 0.0)}
    result = shown("A*sin(w*x + phi) + c", "3sin(1.9x + 1) + 2", source=silent)
    assert [p.text for p in result.parameters] == ["3", "1.9", "1", "2"]
