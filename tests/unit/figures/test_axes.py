import math
import random

import numpy as np
import pytest

from squarely.figures.axes import axis, fractions, positions

AWKWARD = [
    [-1e308, 1e308],
    [1.79e308],
    [1e-308, 3e-308],
    [5e-324],
    [0.0, 0.0],
    [0.1, 0.1],
    [1.0, 1.0 + 2**-52],
    [1.7e12, 1.7e12 + 5000],
    [-3.0, math.nan, math.inf, 2.0],
]


@pytest.mark.parametrize("values", AWKWARD)
def test_every_finite_value_lies_within_a_finite_domain(values):
    values = np.array(values)
    made = axis("x", values)
    low, high = made.domain
    assert -math.inf < low < high < math.inf
    places = fractions(made, values[np.isfinite(values)])
    assert np.all((places >= 0) & (places <= 1))


def test_padding_is_a_twentieth_of_the_range_over_all_arguments():
    assert axis("y", np.array([4.0, 10.0]), 0.0).domain == (-0.5, 10.5)


def test_an_axis_without_values_still_has_a_width():
    low, high = axis("x", np.array([]), np.array([math.nan])).domain
    assert low < high


def test_a_log_axis_ignores_what_it_cannot_show():
    made = axis("error", np.array([-1.0, 0.0, 0.01, 100.0]), kind="log")
    assert 0 < made.domain[0] < 0.01
    assert fractions(made, np.array([1.0]))[0] == pytest.approx(0.5)


def test_random_ranges_keep_their_values_off_the_edges():
    draw = random.Random(1)
    for _ in range(200):
        size = 10 ** draw.uniform(-300, 300)
        values = np.array([draw.gauss(0, 1) * size for _ in range(4)])
        places = fractions(axis("x", values), values)
        assert (places.min(), places.max()) == pytest.approx((1 / 22, 21 / 22))


def test_dates_are_seconds_since_1970():
    places = positions(np.array(["1970-01-02", "NaT"], dtype="datetime64[D]"))
    np.testing.assert_array_equal(places, [86400, math.nan])
    assert axis("day", places, kind="date").domain == (0, 172800)
