"""How it works for an equation: what is on the page is checked against numpy alone."""

from fractions import Fraction

import numpy as np
import pytest

from oracles import laboratory, nist_nonlinear
from oracles.typeset import cell_text, number, step_text, tables, text_of
from squarely.app.how.panels import HowChoices, how_derivation, how_methods
from squarely.app.how.retracing import landscape_picture, retracing
from squarely.app.how.scene import HowScene
from squarely.app.scene import Scene
from squarely.estimators.fitting import fit_model
from squarely.explain.walkthrough.compute.slopes import slope
from squarely.explain.walkthrough.text.equation_chapter import equation_chapter
from squarely.explain.walkthrough.typeset.document import Grid
from squarely.explain.walkthrough.typeset.expressions import expression
from squarely.model.equation import parse_model
from squarely.model.evaluation import evaluate
from squarely.model.settings import read_settings

DECAY = "y = A*exp(-x/tau) + c"
X = np.array([0, 0.5, 1, 2, 3, 4, 6, 9])
DATA = {
    "x": X,
    "y": np.array([9.3, 6.9, 6.1, 3.7, 2.9, 2.2, 1.2, 1.1]),
    "s": np.array([0.4, 0.3, 0.3, 0.2, 0.2, 0.1, 0.1, 0.1]),
    "g": list("abababab"),
}


def fitted(equation=DECAY, data=DATA, fixed=None, bounds=None, start=None, **options):
    return fit_model(equation, data, read_settings(fixed, bounds, start), **options)


def page_of(fit):
    steps = equation_chapter(retracing(fit), None)
    return steps, "\n".join(step_text(steps, step.key) for step in steps)


def assert_shown(table, wanted):
    cells = [cell for line in table.cells for cell in line]
    for cell, value in zip(cells, np.ravel(wanted), strict=True):
        shown, rounding = number(text_of(cell))
        assert abs(shown - Fraction(value)) <= rounding + Fraction(1, 10**9)


@pytest.mark.parametrize("start", [None, {"A": 4, "tau": 6, "c": 0}])
@pytest.mark.parametrize("sigma", [None, "s"])
def test_every_number_can_be_redone_by_hand(sigma, start):
    fit = fitted(sigma=sigma, start=start)
    steps, text = page_of(fit)
    roots = 1 / DATA["s"] if sigma else np.ones(len(X))

    def linearised(a, tau, c):
        decay = np.exp(-X / tau)
        return np.column_stack([decay, a * X * decay / tau**2, X**0]), DATA["y"] - a * decay - c

    def misfit(theta):
        return np.sum(np.square(roots * linearised(*theta)[1]))

    stated = step_text(steps, "start").splitlines()[2:5]
    theta = np.array([float(number(line.split("=")[1])[0]) for line in stated])
    assert ("start that you gave" in text) == bool(start) != ("picked afterwards" in text)
    assert not start or theta.tolist() == [4, 6, 0]
    (grid,) = (block for step in steps for block in step.blocks if isinstance(block, Grid))
    lines = {line.heading: [cell_text(cell) for cell in line.cells] for line in grid.lines}
    for count in range(int(grid.lines[-2].heading) + 1):
        if line := lines.get(str(count or "Start")):
            shown = [float(number(cell)[0]) for cell in line[:4]]
            assert shown == pytest.approx([*theta, misfit(theta)], rel=1e-5)
        matrix, residuals = linearised(*theta)
        weighted = matrix * roots[:, None]
        step = np.linalg.lstsq(weighted, residuals * roots)[0]
        if not count:
            assert_shown(tables(steps, "A")[0], matrix)
            assert_shown(tables(steps, "b")[0], residuals)
            assert_shown(tables(steps, "AᵀA")[0], weighted.T @ weighted)
            assert_shown(tables(steps, "x̂")[0], step)
        share = next(
            s for s in 0.5 ** np.arange(11) if misfit(theta + s * step) <= misfit(theta) + 1e-12
        )
        if share < 1 and (after := lines.get(str(count + 1))):
            assert Fraction(after[4]) == share
        theta = theta + share * step
    assert theta == pytest.approx(fit.coefficients, rel=1e-6)
    assert [float(cell) for cell in lines["Reported"][:3]] == pytest.approx(theta, rel=1e-5)
    assert not start or "halved" in text


def test_the_picture_has_the_rest_at_their_best_and_the_steps_on_it():
    fit = fitted()
    curve, path, *_ = landscape_picture(fit).marks
    columns = (np.column_stack([np.exp(-X / tau), X**0]) for tau in curve.x)
    assert curve.y == pytest.approx([np.linalg.lstsq(a, DATA["y"])[1][0] for a in columns])
    assert path.y == pytest.approx(retracing(fit).iterates.sums)
    assert (path.x[-1], path.y[-1]) == pytest.approx((fit.coefficients[1], fit.rss))


@pytest.mark.parametrize("name", laboratory.CURVES)
def test_the_steps_end_on_the_answer_in_any_units(name):
    equation, data, _ = laboratory.draw(name, 0)
    fit = fit_model(equation, data)
    story = retracing(fit)
    iterates = story.iterates
    assert iterates.moving.all()
    assert iterates.coefficients[-1] == pytest.approx(fit.coefficients, rel=1e-5, abs=0)
    step = iterates.shares[0] * story.first.coefficients
    assert iterates.coefficients[1] - iterates.coefficients[0] == pytest.approx(step, rel=1e-4)


@pytest.mark.parametrize(
    "equation", [*nist_nonlinear.EQUATIONS.values(), *(c[0] for c in laboratory.CURVES.values())]
)
def test_a_tidied_derivative_is_the_derivative(equation):
    model = parse_model(equation, ("x", "x1", "x2", "y"))
    draw = np.random.default_rng(0)
    at = {
        name: draw.uniform(0.5, 1.5, 5)
        for name in (*model.predictors, *(u.name for u in model.unknowns))
    }
    for unknown in model.unknowns:
        nudged = (at | {unknown.name: at[unknown.name] + h} for h in (1e-6, -1e-6))
        up, down = (evaluate(model.right, each) for each in nudged)
        found = evaluate(slope(model.right, unknown), at) + np.zeros(5)
        assert found == pytest.approx((up - down) / 2e-6, rel=1e-5, abs=1e-7)


@pytest.mark.parametrize(
    ("right", "written"),
    [
        ("A*exp(-x/p)", "(A·x·exp(−x/p)/p^2)"),
        ("V*x/(p + x)", "−(V·x/(p+x)^2)"),
        ("exp(-0.5*(x - p)^2)", "(x−p)·exp(−(x−p)^2/2)"),
        ("p/(1 + (a/x)^n/(b*x))", "(1/1+(a/x)^n/(b·x))"),
        ("sin(2*pi*p*x)", "2·π·x·cos(2·π·p·x)"),
    ],
)
def test_a_derivative_is_written_as_by_hand(right, written):
    model = parse_model(f"y = {right}", ("x", "y"))
    by = next(unknown for unknown in model.unknowns if unknown.name == "p")
    assert text_of(expression(slope(model.right, by))).replace(" ", "") == written


@pytest.mark.parametrize(
    ("settings", "columns", "words"),
    [
        ({"fixed": {"c": 1}}, 2, "known number: c = 1."),
        ({"bounds": {"c": (1.5, None)}}, 2, "on a bound takes no steps here"),
        ({"start": {"tau": -1}}, 3, "Your own start is not used"),
        ({"equation": "y = A[g]*exp(-x/tau)"}, 3, "one parameter for each level"),
        ({"equation": "y = A[g]*exp(-x/tau)", "fixed": {"A[a]": 9}}, 2, "A[a] = 9"),
        ({"equation": "y = a*b*exp(-x/tau)"}, 2, "not determined"),
        ({"equation": "y = m*x + b"}, 2, "After 1 step,"),
        ({"equation": "log(y) = a - x/tau"}, 2, "on that scale"),
        (
            {
                "equation": "y = V*x/(K + x)",
                "data": {"x": X, "y": X**1.5},
                "bounds": {"K": (0, None)},
            },
            1,
            "There is no best fit",
        ),
        ({"rows": np.arange(2, 8)}, 3, "Rows keep their numbers"),
    ],
)
def test_what_is_special_about_a_fit_is_said(settings, columns, words):
    fit = fitted(**settings)
    steps, text = page_of(fit)
    assert words in text
    assert len(tables(steps, "A")[0].cells[0]) == columns
    assert tables(steps, "A")[0].rows == tuple(fit.rows + 1)
    assert ("A step of zero" in text) == (columns == len(fit.names))


def test_no_step_leaves_the_bounds():
    taus = retracing(fitted(bounds={"tau": (1.8, 2.3)})).iterates.coefficients[:, 1]
    assert len(taus) > 1
    assert taus.clip(1.8, 2.3).tolist() == taus.tolist()


def test_with_nothing_free_to_move_no_steps_are_made_up():
    _, text = page_of(fitted("y = 9*exp(-x/tau)", bounds={"tau": (0, 1)}))
    assert "none to show" in text
    assert "Reported" not in text


def test_large_data_take_their_steps_on_all_rows_and_only_the_picture_on_some():
    draw = np.random.default_rng(0)
    x = draw.uniform(0, 9, 20_000)
    fit = fitted(data={"x": x, "y": 5 * np.exp(-x / 2) + draw.normal(size=len(x))})
    assert "picture alone is drawn from" in page_of(fit)[1]
    assert retracing(fit).iterates.sums[-1] == pytest.approx(fit.rss, rel=1e-10)
    assert landscape_picture(fit).marks[1].y[-1] == pytest.approx(fit.rss)


def test_the_example_takes_whole_steps_and_has_no_three_methods():
    scene = Scene(how=HowScene(example="decay"))
    assert "Add these changes" in step_text(how_derivation(scene, HowChoices()).steps, "solution")
    assert [step.title for step in how_methods(scene).steps] == ["For linear models only"]
