import random

import numpy as np
import pytest

import squarely as sq
from squarely.data.draws import uniforms
from squarely.model.curve import parse_curve
from squarely.model.evaluation import evaluate

DATA = {
    "y": uniforms(1, 0, 36) + 1,
    "a": uniforms(1, 1, 36),
    "b": uniforms(1, 2, 36),
    "Net sales": uniforms(1, 3, 36),
    "g": list("bca") * 12,
    "h": list("uv") * 18,
    "k": [10, 9, 9, 2.5] * 9,
}


# The order and the coding are those of R's model.matrix.
@pytest.mark.parametrize(
    "terms, names",
    [
        ("1", "1"),
        ("b:a + a", "1, a, b:a"),
        ("a * b * h", "1, a, b, h[v], a:b, a:h[v], b:h[v], a:b:h[v]"),
        ("(a + b):h", "1, a:h[u], a:h[v], b:h[u], b:h[v]"),
        ("a * g - a:g", "1, a, g[b], g[c]"),
        ("g + g:h", "1, g[b], g[c], g[a]:h[v], g[b]:h[v], g[c]:h[v]"),
        ("a + g + h - 1", "a, g[a], g[b], g[c], h[v]"),
        ("-1 + a + a", "a"),
        ("0 + a + 1", "1, a"),
        (". - g - h - k", "1, a, b, Net sales"),
        ("`Net sales` + A", "1, Net sales, a"),
        ("poly(a, 2, raw = TRUE) * h", "1, a, a^2, h[v], a:h[v], a^2:h[v]"),
        ("poly(log(a), degree = 2)", "1, log(a), log(a)^2"),
        ("a^2 + I(a^2) + I(a - 2b) + (a - 1)^2", "1, a^2, I(a - 2 * b), (a - 1)^2"),
        ("factor(k)", "1, k[9], k[10]"),
        ("factor(k, ref = 9)", "1, k[2.5], k[10]"),
        ('relevel(factor(g), "c")', "1, g[a], g[b]"),
    ],
)
def test_columns(terms, names):
    fit = sq.fit(f"y ~ {terms}", DATA)
    assert ", ".join(fit.names).replace("(Intercept)", "1") == names
    assert sq.fit(str(fit.formula), DATA).fitted == pytest.approx(fit.fitted)


@pytest.mark.parametrize(
    "formula, message",
    [
        ("y = a", "write ~ in place of ="),
        ("y + a", "a formula such as y ~ x"),
        ("y ~", "missing after"),
        ("y ~ (a + b)^2", r"I\(\(a \+ b\)\^2\)"),
        ("y ~ 1/a", r"I\(1/a\)"),
        ("y ~ 2a", "number cannot stand alone"),
        ("y ~ a - b", "To subtract"),
        ("y ~ Net sales", "Did you mean `Net sales`"),
        ("y ~ y + a", "is the response"),
        ("g ~ a", "g holds text"),
        ("y ~ log(g)", "g holds text"),
        ("y ~ 0", "no terms"),
        ("y ~ poly(a, 1000000)", "highest degree"),
        ("y ~ a^1000000", "highest power"),
        ("y ~ poly(a, 30) * poly(b, 30)", "500 columns"),
        ("y ~ " + " * ".join(f"sin({k}a)" for k in range(40)), "too many terms"),
        ("y ~ factor(g, ref = 'z')", "no level 'z'"),
        ("log(-y) ~ a", "no usable rows"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals(formula, message):
    with pytest.raises(sq.InputError, match=message):
        sq.fit(formula, DATA)


@pytest.mark.parametrize(
    "data, options, message",
    [
        ({"x": [], "y": []}, {}, "no usable rows"),
        ({"x": [1, 2], "y": [None, None]}, {}, "missing in y"),
        ({"x": [1, 2], "y": [1, 2, 3]}, {}, "differ in length"),
        ({"x": [1, "n.d.", 3], "y": [1, 2, 3]}, {}, "'n.d.'"),
        ({"x": [[1, 2], [3, 4]], "y": [1, 2]}, {}, "one column"),
        ({"x": [f"id{k}" for k in range(30)], "y": range(30)}, {}, "looks like an ID"),
        ({"x": ["a", "a"], "y": [1, 2]}, {}, "in every row"),
        ({"x": [1, 2], "y": [1, 2]}, {"weights": [1, -1]}, "row 2 has -1"),
        ({"x": [1, 2], "y": [1, 2]}, {"sigma": [0, 1]}, "row 1 has 0"),
        ({"x": [1, 2], "y": [1, 2]}, {"weights": "x", "sigma": "x"}, "not both"),
        ([1, 2], {}, "must be a table"),
    ],
)
def test_bad_data(data, options, message):
    with pytest.raises(sq.InputError, match=message):
        sq.fit("y ~ x", data, **options)


def test_rows_left_out_are_reported_by_cause():
    x = [1, 0, 2, np.inf, None, 4, 8]
    fit = sq.fit("y ~ log2(x)", {"x": x, "y": [0, 9, 1, 9, 9, 2, 3], "unused": [None] * 7})
    left_out = {note.kind: note.rows for note in fit.notes if note.rows}
    assert left_out == {"undefined": (2,), "infinite": (4,), "missing": (5,)}
    assert (list(fit.rows), list(fit.coefficients)) == ([0, 2, 5, 6], [0, 1])


def test_levels_come_from_the_rows_used():
    fit = sq.fit("y ~ g", {"g": list("abbcc"), "y": [None, 1, 3, 6, 8]})
    assert dict(zip(fit.names, fit.coefficients, strict=True)) == {"(Intercept)": 2, "g[c]": 5}


WORDS = [
    *"a b g y k x . 1 0 2 1e308 0.5 + + - * / ^ : ~ ( ( ) ) , = ` ' ² é pi ref".split(),  # noqa: SIM905
    *("log(", "I(", "poly(", "factor(", "relevel(", "exp(", ", 2)", "`Net sales`", '"a"', " "),
]


def scribbles(seed, count):
    rng = random.Random(seed)
    return ("".join(rng.choices(WORDS, k=rng.randint(1, 7))) for _ in range(count))


def test_any_text_gives_a_result_or_a_refusal():
    fitted = 0
    for text in scribbles(1, 4000):
        for formula in (f"y ~ {text}", f"{text} ~ a"):
            try:
                fit = sq.fit(formula, DATA)
            except sq.InputError:
                continue
            fitted += 1
            assert fit.predict(DATA).value.shape == (36,)
            assert fit.equation().count("=") >= 1
        try:
            assert evaluate(parse_curve(text), {"x": DATA["a"]}).shape in ((), (36,))
        except sq.InputError as error:
            assert error.message
    assert fitted > 100
