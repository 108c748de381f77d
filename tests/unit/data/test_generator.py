import math

import numpy as np
import pytest

import squarely as sq
from squarely.data.draws import uniforms
from squarely.data.generator import GeneratingProcess, draw_sample, unit_noise_variance


def test_a_sample_is_the_documented_function_of_the_uniform_draws():
    data = sq.generate("1 + 2x - x^2", n=20, x=sq.Uniform(-3, 3), noise=sq.Normal(4, 0.5), seed=7)
    x = [-3 + 6 * u for u in uniforms(7, 1, 20)]
    pairs = uniforms(7, 3, 40).reshape(20, 2).tolist()
    noise = [math.sqrt(-2 * math.log(u)) * math.cos(2 * math.pi * v) for u, v in pairs]
    y = [1 + 2 * a - a * a + 4 + 0.5 * e for a, e in zip(x, noise, strict=True)]
    assert list(data) == ["x", "y"]
    assert data["x"] == pytest.approx(x, abs=1e-12)
    assert data["y"] == pytest.approx(y, abs=1e-12)


@pytest.mark.parametrize(
    ("settings", "last_point"),
    [
        (
            {"x": sq.Uniform(-3, 3), "noise": sq.Normal(0, 0.5)},
            (-2.967265230575242, -13.809464827228998),
        ),
        (
            {"x": sq.Normal(1, 2), "noise": sq.Uniform(-1, 2)},
            (0.11090557819765312, 0.24897533409017525),
        ),
        (
            {"noise": sq.HeavyTailed(0, 1), "outliers": 1, "growth": 1},
            (-2.967265230575242, -11.327575565610296),
        ),
    ],
)
def test_samples_are_pinned(settings, last_point):
    data = sq.generate("1 + 2x - x^2", n=50, seed=1, **settings)
    assert (data["x"][-1], data["y"][-1]) == pytest.approx(last_point, abs=1e-12)


def test_second_predictors_and_fresh_batches_are_pinned():
    process = GeneratingProcess("x - 2z", 50, 1, sq.Normal(1, 2), sq.Normal(), correlation=0.6)
    sample = draw_sample(process, batch=1)
    last = (sample.predictors["z"][-1], sample.unit_noise[-1])
    assert last == pytest.approx((0.3910247898492015, -1.2789837946984883), abs=1e-12)


@pytest.mark.parametrize("shape", [sq.Normal, sq.HeavyTailed, sq.Uniform])
def test_more_points_keep_the_earlier_ones(shape):
    few, many = (
        sq.generate("sin(x)", n, x=shape(0, 2), noise=shape(0, 1), outliers=0.2, growth=1)
        for n in (7, 500)
    )
    assert few["x"] == pytest.approx(many["x"][:7], abs=1e-14)
    assert few["y"] == pytest.approx(many["y"][:7], abs=1e-14)


def test_more_noise_rescales_the_same_draws():
    quiet, loud = (sq.generate("2x", noise=sq.Normal(0, spread)) for spread in (0.5, 2))
    assert np.array_equal(quiet["x"], loud["x"])
    assert loud["y"] - 2 * loud["x"] == pytest.approx(4 * (quiet["y"] - 2 * quiet["x"]))


def test_undefined_points_are_left_out_and_counted():
    everywhere, partly = sq.generate("x", 200), sq.generate("log(x)", 200)
    positive = everywhere["x"] > 0
    assert np.array_equal(partly["x"], everywhere["x"][positive])
    assert [note.message for note in partly.notes] == [
        f"{200 - positive.sum()} of 200 points are left out: the curve is undefined there."
    ]
    assert everywhere.notes == ()


@pytest.mark.parametrize(
    ("noise", "cdf"),
    [
        (sq.Normal(1, 2), lambda y: (1 + math.erf((y - 1) / 2 / math.sqrt(2))) / 2),
        (sq.Uniform(-1, 4), lambda y: (y + 1) / 5),
        (sq.HeavyTailed(0, 1), lambda y: 0.5 + (y / (1 + y * y) + math.atan(y)) / math.pi),
    ],
)
def test_noise_follows_its_distribution(noise, cdf):
    n = 20_000
    ranks = [cdf(y) for y in sorted(sq.generate("0", n, noise=noise)["y"])]
    assert np.abs(ranks - np.arange(n) / n).max() < 1.7 / math.sqrt(n)


def test_outliers_move_only_their_share_of_the_points():
    clean, some, more = (sq.generate("x", 10_000, outliers=share)["y"] for share in (0, 0.05, 0.1))
    thrown = some != clean
    assert thrown.mean() == pytest.approx(0.05, abs=0.007)
    assert np.abs(some - clean)[thrown] == pytest.approx(8)
    assert np.array_equal(more[thrown], some[thrown])


def test_the_spread_doubles_with_each_standard_deviation():
    even, growing = (sq.generate("0", x=sq.Uniform(-3, 3), growth=growth) for growth in (0, 1))
    assert growing["y"] == pytest.approx(even["y"] * 2 ** (even["x"] / math.sqrt(3)))


def test_the_stated_variance_is_that_of_the_draws():
    process = GeneratingProcess(
        "0", 200_000, 1, sq.Uniform(0, 1), sq.Uniform(-1, 1), outliers=0.1, growth=0.5
    )
    sample = draw_sample(process)
    stated = unit_noise_variance(process, sample.predictors["x"])
    assert sample.unit_noise.var() == pytest.approx(stated, rel=0.03)


@pytest.mark.parametrize("correlation", [-1, -0.5, 0, 0.9])
@pytest.mark.parametrize("x", [sq.Normal(5, 2), sq.Uniform(0, 1)])
def test_two_predictors_have_the_correlation_asked_for(x, correlation):
    sample = draw_sample(
        GeneratingProcess("x - 2z", 20_000, 1, x, sq.Normal(), correlation=correlation)
    )
    first, second = sample.predictors.values()
    assert np.corrcoef(first, second)[0, 1] == pytest.approx(correlation, abs=0.02)
    assert np.allclose(sample.truth, first - 2 * second)


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: sq.generate("2x +"),
        lambda: sq.generate(None),
        lambda: sq.generate("x", -1),
        lambda: sq.generate("x", 2.5),
        lambda: sq.generate("x", 10**12),
        lambda: sq.generate("x", noise=0.5),
        lambda: sq.generate("x", outliers=2),
        lambda: sq.generate("x", growth=math.nan),
        lambda: sq.generate("x", seed=-1),
        lambda: sq.Normal(0, -1),
        lambda: sq.Normal(math.inf, 1),
        lambda: sq.Uniform(2, 1),
        lambda: sq.Uniform("0", 1),
    ],
)
def test_mistakes_are_refused(mistake):
    with pytest.raises(sq.InputError):
        mistake()
