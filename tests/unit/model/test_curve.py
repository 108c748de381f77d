import math

import numpy as np
import pytest

from squarely import InputError
from squarely.model.curve import parse_curve
from squarely.model.evaluation import evaluate

X = 1.5


@pytest.mark.parametrize(
    "text, value",
    [
        ("1/x", 1 / X),
        ("2^x", 2**X),
        ("exp(x)", math.exp(X)),
        ("2x", 2 * X),
        ("-x^2", -(X**2)),
        ("1e-3x", X / 1000),
        ("3sin(2x)", 3 * math.sin(2 * X)),
        ("2^-x", 2**-X),
        ("2^x^2", 2 ** (X**2)),
        ("1 - x - 2", -1 - X),
        ("6/x/2", 3 / X),
        ("1/2x", X / 2),
        ("x(x - 1)(x + 1)", X * (X * X - 1)),
        ("2pix", 2 * math.pi * X),
        ("xe^-x", X * math.exp(-X)),
        ("2exp(x)", 2 * math.exp(X)),
        ("log(x, 3)", math.log(X, 3)),
        ("y = −X² + Ln(x)·2", -(X**2) + 2 * math.log(X)),
        ("f(x) = sqrt(abs(-x))**3", X**1.5),
        ("9^9^9^9", math.inf),
    ],
)
def test_a_curve_means_what_it_means_on_paper(text, value):
    assert evaluate(parse_curve(text), {"x": np.array([X])}) == pytest.approx(value, rel=1e-15)


@pytest.mark.parametrize(
    "text, culprit",
    [
        ("1 + sinn(x)", "sinn"),
        ("2 * (x + 1", "("),
        ("x +", "+"),
        ("0,5x", ","),
        ("sin x", "sin"),
        ("x 2", "2"),
        ("x $ 1", "$"),
        ("1e999x", "1e999"),
        ("log(x, 2, 3)", "log(x, 2, 3)"),
        ("x > 2", ">"),
        ("__import__('os')", "__import__"),
    ],
)
def test_errors_point_at_their_cause(text, culprit):
    with pytest.raises(InputError) as caught:
        parse_curve(text)
    assert (text[slice(*caught.value.span)], caught.value.field) == (culprit, "curve")


@pytest.mark.parametrize(
    "text",
    [
        "(" * 9999 + "x" + ")" * 9999,
        "(" * 10**6,
        "-" * 9999 + "x",
        "x^" * 9999 + "x",
        "x" * 9999,
        "",
    ],
    ids=range(6),
)
def test_absurd_curves_are_refused(text):
    with pytest.raises(InputError):
        parse_curve(text)
