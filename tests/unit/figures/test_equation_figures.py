"""The line that is drawn for an equation is the equation."""

import numpy as np
import pytest

import squarely as sq
from squarely.figures.catalogue import main_figure, offered
from squarely.figures.figure import Band, Line
from unit.explain.equation_fits import CASES, fitted


def drawn(equation, x, y, **options):
    fit = sq.fit(equation, {"x": x, "y": y}, **options)
    figure = main_figure(fit)
    (line,) = (mark for mark in figure.marks if isinstance(mark, Line))
    return fit, figure, line


def worst_gap(fit, line, x):
    return np.abs(np.interp(x, line.x, line.y) - fit.curve({"x": x})).max() / np.ptp(fit.observed)


def test_a_peak_narrower_than_the_grid():
    x = np.linspace(0, 1000, 20_001)
    y = 5 * np.exp(-(((x - 333.7) / 0.1) ** 2))
    fit, _, line = drawn("y = A*exp(-((x - m)/w)^2)", x, y, fixed={"m": 333.7, "w": 0.1})
    assert worst_gap(fit, line, np.linspace(330, 337, 5000)) < 0.005
    assert len(line.x) < 700


@pytest.mark.parametrize("cycles", [37, 100, 200])
def test_a_fast_wave(cycles):
    x = np.linspace(0, 1, 2001)
    fit, _, line = drawn(
        "y = A*sin(2*pi*f*x)", x, np.sin(2 * np.pi * cycles * x), fixed={"f": cycles}
    )
    assert worst_gap(fit, line, np.linspace(0, 1, 50_000)) < 0.03


def test_serial_dilutions_get_a_logarithmic_axis():
    x = np.geomspace(1e-10, 1e-4, 13)
    fit, figure, line = drawn("y = top/(1 + K/x)", x, 90 / (1 + 1e-8 / x))
    assert figure.x.kind == "log"
    assert np.diff(np.log10(line.x)).max() < 0.04
    x[0] = 0
    fit, figure, line = drawn("y = top*x/(x + K)", x, 90 * x / (x + 1e-8))
    assert figure.x.kind == "number"
    assert worst_gap(fit, line, np.geomspace(1e-10, 1e-4, 999)) < 0.005


def test_nothing_is_drawn_across_a_pole():
    x = np.array([0, 1, 2, 3, 4, 6, 7, 8, 9.0])
    fit, figure, line = drawn("y = a/(x - p)", x, 2 / (x - 5.03) + np.cos(9 * x) / 50)
    (gap,) = np.flatnonzero(np.isnan(line.y))
    assert line.x[gap - 1] < fit["p"].value < line.x[gap + 1]
    assert line.y[gap - 1] < figure.y.domain[0] < figure.y.domain[1] < line.y[gap + 1]
    bands = [mark for mark in figure.marks if isinstance(mark, Band)]
    assert [np.isnan(band.low[gap]) for band in bands] == [True, True]


@pytest.mark.parametrize("name", CASES)
def test_every_figure_is_drawn_but_that_of_coefficients(name):
    entries = offered(fitted(name))
    assert "coefficients" not in entries
    for key, entry in entries.items():
        figure = entry.draw(fitted(name))
        assert figure.marks and np.isfinite([figure.x.domain, figure.y.domain]).all(), key
