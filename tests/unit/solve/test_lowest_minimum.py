"""With no start, the lowest minimum, written as a person would write it."""

import numpy as np
import pytest

import squarely as sq
from oracles import laboratory
from oracles.nist_nonlinear import EQUATIONS, digits, read_problem

X = np.linspace(0, 10, 80)
NOISE = np.random.default_rng(3).normal(size=80)


def values_of(fit):
    return dict(zip(fit.names, fit.coefficients.tolist(), strict=True))


@pytest.mark.parametrize("name", EQUATIONS)
def test_nist(shared_data, name):
    data, certified = read_problem(shared_data / "nist-nonlinear", name)
    fit = sq.fit(EQUATIONS[name], data)
    assert digits(fit.names, fit.coefficients, certified.values) >= 10
    # Its residuals are the rounding of its data to 13 digits, of which doubles keep three.
    if name != "Lanczos1":
        assert digits(fit.names, fit.standard_errors, certified.errors) >= 9
    # MGH09's b2 is certified as 0.19 ± 0.20.
    assert [note.kind for note in fit.cautions] == ["poorly_determined"] * (name == "MGH09")


def test_laboratory_curves_in_any_units():
    draws = [(name, seed) for name in laboratory.CURVES for seed in range(10)]
    missed = [draw for draw in draws if not laboratory.finds_the_minimum(*laboratory.draw(*draw))]
    assert len(missed) <= 0.01 * len(draws), missed


@pytest.mark.parametrize(
    ("right", "truth"),
    [
        ("A*exp(-(x - m)^2/(2*w^2)) + c", {"A": -3, "m": 4, "w": 0.7, "c": 1}),
        ("A/w*exp(-((x - m)/w)^2)", {"A": 2, "w": 1.5, "m": 6}),
        ("A*sin(w*x + p)", {"A": 2, "w": 3, "p": -2.9}),
        ("A*sin(w*x)", {"A": -2, "w": 3}),
        ("A*cos(2*pi*(x - s)/T)", {"A": 2, "s": -1.2, "T": 3}),
        ("A*cos(w*x + p)^2", {"A": 2, "w": 1.3, "p": 1.4}),
        ("A*cos(w*x + p)^2 + c", {"A": 2, "w": 1.3, "p": -1.1, "c": 1}),
        ("A*cos(pi/18*(x - p))^2 + c", {"A": 2, "p": -7, "c": 1}),
        ("A*(sin((x - m)/w)/((x - m)/w))^2", {"A": 2, "m": 6.1, "w": 0.3}),
        ("A*exp(-((x - m)/w)^2)*cos(k*(x - m))", {"A": 2, "m": 6, "w": 1.5, "k": 4}),
        ("A*(f*exp(-x/s) + (1 - f)*exp(-x/t))", {"A": 2, "f": 0.3, "s": 0.4, "t": 4}),
        ("A*cos(v*x)*cos(w*x + p)", {"A": 2, "v": 0.8, "w": 5, "p": 1}),
        ("A*sin(w*x + p)", {"A": 2, "w": 24, "p": 1}),
        ("a*exp(-j*x) + b*exp(-k*x)", {"a": 1, "j": 0.2, "b": 4, "k": 2}),
        ("a*exp(-x/s) + b*exp(-x/t)", {"a": 1, "s": 0.5, "b": 4, "t": 4}),
        ("A*(exp(-j*x) - exp(-k*x))", {"A": 3, "j": 0.3, "k": 2}),
        ("lo + (hi - lo)/(1 + (K/x)^h)", {"lo": 1, "hi": 5, "K": 3, "h": -2}),
        ("a*sin(v*x + p) + b*sin(w*x + q)", {"a": 1, "v": 2, "p": 3, "b": 2, "w": 5, "q": -1}),
        (
            "a/(1 + ((x - m)/v)^2) + b/(1 + ((x - n)/w)^2)",
            {"a": 1, "m": 4, "v": 0.9, "b": 3, "n": 6, "w": 0.4},
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_of_equal_answers_the_one_that_a_person_would_write(right, truth):
    for seed in range(3):
        noise = 1e-4 * np.random.default_rng(seed).normal(size=len(X))
        data = {"x": X, "y": laboratory.values(f"y = {right}", X, truth) + noise}
        assert values_of(sq.fit(f"y = {right}", data)) == pytest.approx(truth, rel=0.01)


def test_a_phase_is_turned_into_its_bounds():
    for seed in range(4):
        y = np.sin(3 * X + 4.5) + 0.05 * np.random.default_rng(seed).normal(size=len(X))
        fit = sq.fit("y = A*sin(w*x + p)", {"x": X, "y": y}, bounds={"p": (0, 2 * np.pi)})
        assert fit.coefficients == pytest.approx([1, 3, 4.5], abs=0.05)


def test_a_phase_over_timestamps_stays_within_half_a_turn():
    for w in (2, 3, 4, 5):
        fit = sq.fit("y = A*sin(w*x + p)", {"x": X + 1.7e9, "y": np.sin(w * X) + 0.01 * NOISE})
        assert fit.coefficients[:2] == pytest.approx([1, w], abs=0.01)
        assert abs(fit.coefficients[2]) <= np.pi


def test_levels_measured_in_turn_each_get_their_lowest_frequency():
    run = np.arange(3).repeat(len(X))
    x = np.tile(X, 3) + 0.04 * run
    for seed in range(3):
        y = np.sin((run + 2) * x - 2) + np.random.default_rng(seed).normal(0, 0.3, len(x))
        fit = sq.fit("y = A*sin(w[run]*x + p[run])", {"x": x, "run": run, "y": y})
        assert fit.coefficients[1:4] == pytest.approx([2, 3, 4], abs=0.1)


@pytest.mark.parametrize(("n", "width", "noise"), [(20_000, 0.5, 0.2), (150_000, 0.1, 0.1)])
def test_a_peak_of_a_few_rows_is_found_among_many_noisy_ones(n, width, noise):
    x = np.linspace(0, 1000, n)
    y = np.exp(-(((x - 333) / width) ** 2) / 2) + np.random.default_rng(1).normal(0, noise, n)
    fit = sq.fit("y = A*exp(-(x - m)^2/(2*w^2)) + c", {"x": x, "y": y})
    assert (np.abs(fit.coefficients - [1, 333, width, 0]) < 4 * fit.standard_errors).all()


def test_the_answer_depends_on_the_data_alone():
    equation, data, _ = laboratory.draw("two_gaussians", 1)
    first = sq.fit(equation, data).coefficients
    sq.fit(equation, laboratory.draw("two_gaussians", 2)[1])
    shuffle = np.random.default_rng(1).permutation(len(data["x"]))
    again = sq.fit(equation, {name: column[shuffle] for name, column in data.items()})
    assert again.coefficients.tolist() == first.tolist()


def test_uneven_rows_can_show_an_oscillation_faster_than_they_are():
    x = np.random.default_rng(2).uniform(0, 10, 30)
    fit = sq.fit("y = A*sin(w*x + p)", {"x": x, "y": np.sin(25 * x + 1) + 0.05 * NOISE[:30]})
    assert fit["w"].value == pytest.approx(25, rel=0.01)


@pytest.mark.parametrize(
    ("right", "truth"),
    [
        ("A*exp(-((x - m)/w)^2) + c", {"A": 5, "m": 1007.3, "w": 0.01, "c": 1}),
        ("A*sin(w*x + p)", {"A": 1, "w": 700, "p": 0}),
        ("a*log(x - s) + b", {"a": 2, "s": 999.9999, "b": 1}),
    ],
    ids=["a narrow peak", "a thousand cycles", "the edge of a domain"],
)
def test_a_sample_of_many_rows_loses_nothing(right, truth):
    x = np.linspace(1000, 1010, 120_000)
    y = laboratory.values(f"y = {right}", x, truth) + np.random.default_rng(1).normal(
        0, 0.2, len(x)
    )
    fit = sq.fit(f"y = {right}", {"x": x, "y": y})
    assert fit.residual_sd == pytest.approx(0.2, rel=0.01)
    assert abs(values_of(fit).get("p", 0)) <= np.pi
    # At a minimum, the residuals are at right angles to every derivative.
    slopes = fit.jacobian(fit.coefficients, fit.sample.frame)
    assert np.abs(fit.residuals @ np.linalg.qr(slopes)[0]).max() < 1e-3 * 0.2


def test_each_level_finds_its_own_peak():
    centres = np.linspace(1, 9, 6)[[3, 0, 5, 1, 4, 2]]
    y = np.concatenate([np.exp(-(((X - m) / 0.4) ** 2)) + 0.02 * NOISE for m in centres])
    data = {"x": np.tile(X, 6), "run": np.arange(6).repeat(len(X)), "y": y}
    fit = sq.fit("y = A*exp(-((x - m[run])/w)^2)", data)
    assert fit.coefficients == pytest.approx([1, *centres, 0.4], abs=0.03)


@pytest.mark.parametrize(("width", "height"), [(1e150, 1e200), (1e-150, 1e-200)])
def test_the_ends_of_the_range_of_numbers(width, height):
    y = 3 * np.exp(-X / 2) + 1 + 0.05 * NOISE
    plain = sq.fit("y = A*exp(-x/tau) + c", {"x": X, "y": y})
    fit = sq.fit("y = A*exp(-x/tau) + c", {"x": X * width, "y": y * height})
    units = np.array([height, width, height])
    assert fit.coefficients / units == pytest.approx(plain.coefficients, rel=1e-10)
    assert fit.standard_errors / units == pytest.approx(plain.standard_errors, rel=1e-9)
