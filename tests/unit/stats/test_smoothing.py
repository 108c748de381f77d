import numpy as np
import pytest

from squarely.stats.smoothing import smooth_trend


def test_a_line_is_its_own_trend():
    x = 1e9 + np.arange(500.0) ** 1.5
    along, trend = smooth_trend(x, 2 * (x - 1e9))
    assert (along[0], along[-1]) == (x[0], x[-1])
    assert trend == pytest.approx(2 * (along - 1e9), abs=0.01 * np.ptp(x))


def test_a_bend_shows_through_alternating_noise():
    x = np.linspace(-1, 1, 400)
    _, trend = smooth_trend(x, x**2 + np.resize([1.0, -1.0], 400))
    assert trend[0] > 0.7 and trend[-1] > 0.7 and trend[len(trend) // 2] < 0.15


@pytest.mark.parametrize("x", [np.arange(3.0), np.ones(20), np.full(20, np.nan)])
def test_there_is_no_trend_without_a_spread_of_points(x):
    assert [len(values) for values in smooth_trend(x, x)] == [0, 0]
