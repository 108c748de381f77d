import math

import pytest

mp = pytest.importorskip("mpmath")

from squarely.stats.distributions import (  # noqa: E402
    chi_squared_tail,
    f_tail,
    normal_scores,
    t_critical,
    t_tails,
)


def near(expected):
    return pytest.approx(float(expected), rel=2e-11, abs=0)


def true_f_tail(f, numerator, denominator):
    with mp.workdps(60):
        x = denominator / (denominator + numerator * mp.mpf(f))
        return mp.betainc(mp.mpf(denominator) / 2, mp.mpf(numerator) / 2, 0, x, regularized=True)


@pytest.mark.parametrize("df", [1, 2, 7, 199, 201, 5000, 2_000_000])
@pytest.mark.parametrize("t", [1e-9, 0.3, 1, 1.75, 4, 20, 37])
def test_t(t, df):
    assert t_tails(-t, df) == near(true_f_tail(mp.mpf(t) ** 2, 1, df))


@pytest.mark.parametrize("t, df", [(1e299, 1), (1e60, 5), (9000, 100)])
def test_tiny_p_values_keep_their_digits(t, df):
    assert t_tails(t, df) == near(true_f_tail(mp.mpf(t) ** 2, 1, df))


@pytest.mark.parametrize("dfs", [(2, 3), (10, 50), (499, 20), (3, 100_000), (250, 900)])
@pytest.mark.parametrize("f", [0.01, 0.9, 1.1, 3, 12])
def test_f(f, dfs):
    assert f_tail(f, *dfs) == near(true_f_tail(f, *dfs))


@pytest.mark.parametrize("value, df", [(0.1, 1), (3, 4), (1300, 2), (90, 100), (1200, 1000)])
def test_chi_squared(value, df):
    assert chi_squared_tail(value, df) == near(mp.gammainc(df / 2, value / 2, regularized=True))


@pytest.mark.parametrize("df", [1, 2, 10, 1e6, math.inf])
@pytest.mark.parametrize("level", [0.001, 0.5, 0.95, 1 - 1e-12])
def test_critical_values(level, df):
    t = t_critical(level, df)
    tails = mp.erfc(t / mp.sqrt(2)) if df == math.inf else true_f_tail(t * t, 1, df)
    assert 1 - level == near(tails)


def test_normal_scores():
    assert [mp.ncdf(z) for z in normal_scores(20)] == pytest.approx(
        [k / 40 for k in range(1, 40, 2)]
    )
    assert mp.ncdf(normal_scores(5)[0]) == pytest.approx(0.625 / 5.25)
