import math

import pytest

from squarely.model.curve import parse_curve, power_coefficients


@pytest.mark.parametrize(
    ("curve", "expected"),
    [
        ("1 + 2x - x^2", [1, 2, -1]),
        ("(x - 1)^3 / 2", [-0.5, 1.5, -1.5, 0.5]),
        ("x(x + sqrt(4))", [0, 2, 1]),
        ("2pi", [2 * math.pi]),
        ("-x^0", [-1]),
    ],
)
def test_polynomials_are_multiplied_out(curve, expected):
    assert power_coefficients(parse_curve(curve)) == pytest.approx(expected)


@pytest.mark.parametrize(
    "curve", ["sin(x)", "1/x", "2^x", "x^0.5", "x^-1", "1 + abs(x)", "((x^99)^99)^99", "x^9^9^9"]
)
def test_other_curves_have_no_coefficients(curve):
    assert power_coefficients(parse_curve(curve)) is None
