import numpy as np
import pytest

import squarely as sq
from squarely.estimators.orthonormal import orthonormal_basis
from squarely.estimators.resampling import Refits

X = sq.generate("0", 25, x=sq.Uniform(-1, 4))["x"]
TRUTH = np.sin(X)
NOISE = sq.generate("0", 60 * 25, noise=sq.Normal(0, 0.3), seed=2)["y"].reshape(60, 25)


@pytest.fixture(scope="module")
def refits():
    return Refits(orthonormal_basis(X, 6), TRUTH, NOISE)


@pytest.mark.parametrize("degree", [0, 1, 3, 6])
def test_every_refit_equals_lapacks(refits, degree):
    expected = np.linalg.lstsq(np.vander(X, degree + 1, True), (TRUTH + NOISE).T)[0]
    grid = np.linspace(-2, 5, 9)
    curves = (np.vander(grid, degree + 1, True) @ expected).T
    assert refits.curves(degree, grid) == pytest.approx(curves, abs=1e-8)
    for power in range(degree + 1):
        assert refits.coefficients(degree, power) == pytest.approx(expected[power], abs=1e-9)


@pytest.mark.parametrize("degree", range(7))
def test_squared_error_is_bias_squared_plus_variance(refits, degree):
    design = np.vander(X, degree + 1)
    fits = (design @ np.linalg.lstsq(design, (TRUTH + NOISE).T)[0]).T
    bias_squared, variance = refits.bias_squared()[degree], refits.variance()[degree]
    assert bias_squared == pytest.approx(np.mean((fits.mean(axis=0) - TRUTH) ** 2), rel=1e-8)
    assert bias_squared + variance == pytest.approx(np.mean((fits - TRUTH) ** 2), rel=1e-9)


def test_coverage_counts_the_intervals_of_single_fits(refits):
    fits = [sq.fit("y ~ poly(x, 2)", {"x": X, "y": TRUTH + noise}) for noise in NOISE]
    low, high = np.array([fit.confidence_intervals(0.95)[1] for fit in fits]).T
    edge = float(np.median(high))
    assert refits.coefficient_coverage(2, 1, edge) == np.mean((low <= edge) & (edge <= high))
    low, high = np.array([fit.predict({"x": X}).confidence for fit in fits]).transpose(2, 0, 1)
    inside = (low <= TRUTH) & (high >= TRUTH)
    assert refits.band_coverage(2, X, TRUTH) == pytest.approx(inside.mean(axis=0))


@pytest.mark.parametrize("x", [np.arange(26.0), 2000 + np.arange(40.0), np.geomspace(1, 1e3, 60)])
def test_the_basis_stays_orthonormal_at_high_degrees(x):
    values = orthonormal_basis(x, 25).values
    assert values @ values.T == pytest.approx(np.eye(26), abs=1e-12)


@pytest.mark.parametrize(("x", "degree"), [([5.0], 0), ([2.0, 2.0], 0), ([1.0, 2, 4, 4, 1], 2)])
def test_the_basis_stops_where_the_points_do(x, degree):
    assert orthonormal_basis(np.array(x), 10).degree == degree
