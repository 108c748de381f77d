"""The numbers that the reader sees, against exact fractions."""

import random
import re
from fractions import Fraction

import numpy as np
import pytest

from oracles.derivation import derivation, times
from oracles.exact import powers
from oracles.typeset import number, step_text, tables, text_of
from squarely.app.how.examples import example_regression
from squarely.errors import InputError
from squarely.estimators.fitting import regress
from squarely.explain.walkthrough.compute.derivation import derive
from squarely.explain.walkthrough.compute.new_point import new_point
from squarely.explain.walkthrough.text.chapter import chapter


def written(fit, row=None, **point):
    return chapter(derive(fit), new_point(fit, point), row)


def whole_text(steps):
    return "\n".join(step_text(steps, step.key) for step in steps)


def assert_rounds_to(true, text):
    """A zero may stand only for what is zero but for the rounding of the inputs."""
    shown, half_unit = number(text)
    assert abs(shown - true) <= (half_unit * (1 + Fraction(1, 10**6)) if shown else 1e-11), text


def places(labels, count):
    """The index that each line or column stands for: those after the dots count from the end."""
    gaps = [k for k, label in enumerate(labels) if label in "⋮⋯⋱"]
    last = gaps[-1] if gaps else count
    return {
        k: k if k < last else count - len(labels) + k for k in range(len(labels)) if k not in gaps
    }


def assert_true_to(steps, matrices, measures):
    for name, true in matrices.items():
        assert tables(steps, name), name
        for table in tables(steps, name):
            cells = [[text_of(cell) for cell in line] for line in table.cells]
            lines = places([line[0] for line in cells], len(true))
            if any(table.rows):
                lines = {k: row - 1 for k, row in enumerate(table.rows) if row}
            for k, i in lines.items():
                for m, j in places(cells[0], len(true[0])).items():
                    assert_rounds_to(true[i][j], cells[k][m])
    for name, true in measures.items():
        line = re.search(f"^{re.escape(name)} = .*", whole_text(steps), re.MULTILINE)[0]
        assert_rounds_to(true, re.split("[=≈]", line)[-1])


def test_five_points_are_worked_in_exact_fractions():
    text = whole_text(written(example_regression("five")))
    for line in [
        "A = [1 1; 1 2; 1 3; 1 4; 1 5]\nb = [2; 4; 3; 6; 5]",
        "force x = (0,2). The left side of row 3 is then 6, but the right side is 3.",
        "= [5 15; 15 55]",
        "1·2 + 2·4 + 3·3 + 4·6 + 5·5 = 68",
        "x̂ = (1/50)[55 −15; −15 5][20; 68] = [8/5; 4/5]",
        "[12/5; 16/5; 4; 24/5; 28/5] = [−2/5; 4/5; −1; 6/5; −3/5]",
        "A^Te = [0; 0]",
        "(−2/5)^2 + (4/5)^2 + (−1)^2 + (6/5)^2 + (−3/5)^2 = (18/5)",
        "(2 − 4)^2 + (4 − 4)^2 + (3 − 4)^2 + (6 − 4)^2 + (5 − 4)^2 = 10",
        "= (16/25) = 0.64",
        "√(18/25) ≈ 0.8485",
        "/n) = (4/5) = 0.8",
        "1·(8/5) + 4·(4/5) = (24/5) = 4.8",
    ]:
        assert line in text


def test_the_singular_example_uses_the_pseudoinverse():
    text = step_text(written(example_regression("singular")), "solution")
    assert "(z) = 2(x)" in text
    assert "(1/250)[275 −15 −30; −15 1 2; −30 2 4][20; 68; 136] = [8/5; 4/25; 8/25]" in text
    assert "x̂ = [8/5; 4/5; 0]" in text


@pytest.mark.parametrize("seed", range(25))
def test_small_whole_numbers_are_exact(seed):
    draw = random.Random(seed)
    x = draw.sample(range(-4, 6), draw.randint(3, 7))
    y = draw.sample(range(-9, 10), len(x))
    weights = [draw.randint(1, 3) for _ in x] if seed % 2 else None
    derived = derive(regress("y ~ x", {"x": x, "y": y}, weights=weights))
    matrices, measures = derivation(powers(x, 1), y, weights)
    assert derived.exact
    assert derived.inverse.tolist() == matrices.pop("inverse")
    assert [[value] for value in derived.e] == matrices["e"]
    assert (derived.rss, derived.r_squared) == (measures["RSS"], measures["R^2"])
    assert_true_to(written(derived.fit), matrices, measures)


@pytest.mark.parametrize("seed", range(40))
def test_polynomials_show_true_numbers_however_delicate(seed):
    draw = random.Random(seed)
    degree, centre = draw.randint(1, 6), draw.choice([0, 0, 5, 2010, 1.7e9])
    x = [centre + draw.uniform(-9, 9) for _ in range(degree + draw.choice([2, 4, 20]))]
    scale = draw.choice([1, 1, 1e-9, 1e12])
    y = [scale * draw.gauss(draw.choice([0, 30]), 1) for _ in x]
    sigma = [draw.choice([0.3, 1.1, 2]) for _ in x] if seed % 3 == 0 else None
    fit = regress(f"y ~ poly(x, {degree})", {"x": x, "y": y}, sigma=sigma)
    weights = sigma and [1 / Fraction(value) ** 2 for value in sigma]
    assert_true_to(
        written(fit, draw.randint(1, len(x))), *derivation(powers(x, degree), y, weights)
    )


def test_categories_weights_and_a_transformed_response():
    draw = random.Random(1)
    x, y, w = ([draw.uniform(1, 9) for _ in range(15)] for _ in range(3))
    g = list("abc") * 5
    steps = written(regress("log(y) ~ x + g", {"x": x, "y": y, "g": g}, weights=w), g="c", x=2.0)
    columns = [[1] * 15, x, *([value == level for value in g] for level in "bc")]
    matrices, measures = derivation(columns, np.log(y).tolist(), w)
    predicted = times([[1, 2, 0, 1]], matrices["x̂"])[0][0]
    assert_true_to(steps, {**matrices, "a": [[1, 2, 0, 1]]}, {**measures, "ŷ": predicted})
    assert "A^TWAx̂ = A^TWb" in whole_text(steps)
    assert f"gives y ≈ {np.exp(float(predicted)):.3f}" in whole_text(steps)


def test_without_an_intercept_the_total_is_about_zero():
    x, y = [1.5, 2.25, 3, 4], [10, 11, 10, 12]
    steps = written(regress("y ~ x - 1", {"x": x, "y": y}))
    assert_true_to(steps, *derivation([x], y, centred=False))
    assert "uncentred" in step_text(steps, "measures")


def test_columns_that_are_collinear_as_typed():
    a, y = [1, 2, 3, 4, 5, 6], [2, 3, 5, 4, 7, 8]
    b = [value + Fraction(1, 10) for value in a]
    fit = regress("y ~ a + b", {"a": a, "b": [float(value) for value in b], "y": y})
    assert_true_to(written(fit), *derivation([[1] * 6, a, b], y, redundant=[2]))
    assert "(b) ≈ 0.1(1) + (a)" in step_text(written(fit), "solution")
    assert "There is no prediction" in step_text(written(fit, a=4.0, b=9.0), "prediction")


@pytest.mark.parametrize("seed", range(20))
def test_a_pseudoinverse_is_true_or_is_withheld(seed):
    draw = random.Random(seed)
    centre, degree = [0, 0, 10, 2010][seed % 4], draw.randint(3, 4)
    x = [centre + draw.uniform(-3, 3) for _ in range(3)] * 2
    y = [draw.gauss(0, 1) for _ in x]
    steps = written(regress(f"y ~ poly(x, {degree})", {"x": x, "y": y}))
    matrices, measures = derivation(powers(x, degree), y, redundant=range(3, degree + 1))
    if centre and "entries are left out" in step_text(steps, "solution"):
        del matrices["pseudoinverse"], matrices["x⁺"]
    assert_true_to(steps, matrices, measures)


@pytest.mark.parametrize("seed", range(30))
def test_working_redone_on_the_digits_shown_gives_the_result_shown(seed):
    draw = random.Random(seed)
    x = [draw.uniform(-3, 3) for _ in range(7)]
    steps = written(regress("y ~ poly(x, 2)", {"x": x, "y": [draw.gauss(v, 1) for v in x]}))

    def shown(name, which=-1):
        return [[number(text_of(c))[0] for c in line] for line in tables(steps, name)[which].cells]

    def assert_gives(found, name, which):
        for (value,), (cell,) in zip(found, tables(steps, name)[which].cells, strict=True):
            assert_rounds_to(value, text_of(cell))

    if "will not give this result" not in step_text(steps, "solution"):
        assert_gives(times(shown("inverse"), shown("Aᵀb")), "x̂", 0)
    assert_gives(times(shown("A"), shown("x̂")), "p", 0)
    assert_gives([[b - p] for (b,), (p,) in zip(shown("b"), shown("p"), strict=True)], "e", 0)


def test_says_so_when_the_digits_shown_cannot_give_the_result():
    steps = written(example_regression("years"))
    assert "will not give this result" in step_text(steps, "solution")
    assert "nearly cancel" in step_text(steps, "projection")


def test_a_saturated_fit_has_a_solution():
    text = whole_text(written(regress("y ~ poly(x, 2)", {"x": [1, 2, 4], "y": [3, 2, 6]})))
    assert "happens to have a solution" in text
    assert "= [6; −4; 1]" in text


def test_rounding_is_not_shown_as_a_coefficient():
    x = [-2.3, -1.1, 0.4, 1.7, 2.9]
    steps = written(regress("y ~ poly(x, 2)", {"x": x, "y": [1 + v * v for v in x]}))
    assert step_text(steps, "solution").endswith("≈ [1; 0; 1]")


def test_timestamps_keep_the_digits_that_tell_them_apart():
    x = [1_700_000_000_000 + 1000 * i for i in range(6)]
    steps = written(regress("y ~ x", {"x": x, "y": [3, 5, 4, 8, 9, 13]}))
    assert [text_of(line[1]) for line in tables(steps, "A")[0].cells] == [str(v) for v in x]


def test_a_constant_response_has_no_r_squared():
    steps = written(regress("y ~ x", {"x": [1, 2, 3], "y": [0.1, 0.1, 0.1]}))
    assert "R^2 is undefined" in step_text(steps, "measures")


def test_a_large_model_is_elided_around_the_row_asked_for():
    draw = random.Random(1)
    data = {f"v{j}": [draw.random() for _ in range(300)] for j in range(41)}
    data["v0"][1] = None
    (design, *_) = tables(written(regress("v0 ~ .", data), row=200), "A")
    assert design.rows == (1, 3, 4, None, 200, None, 300)
    assert [text_of(name) for name in design.headings] == ["1", "v1", "v2", "", "v40"]
    assert_rounds_to(Fraction(data["v40"][199]), text_of(design.cells[4][-1]))


def test_names_are_never_read_as_notation():
    name = r"$\frac{@n^_"
    steps = written(regress(f"y ~ `{name}`", {name: [1, 2, 4], "y": [3, 2, 6]}))
    assert name in step_text(steps, "matrices")


@pytest.mark.parametrize("scale", [1e200, 1e-200])
def test_squares_beyond_the_range_of_doubles_are_refused(scale):
    fit = regress("y ~ x", {"x": [scale, 2 * scale, 4 * scale], "y": [3, 2, 6]})
    with pytest.raises(InputError, match="beyond a computer's range"):
        derive(fit)
