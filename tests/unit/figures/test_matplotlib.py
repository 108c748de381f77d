import io
from typing import get_args

import numpy as np
import pytest

import squarely as sq
from squarely.figures import figure as f

pyplot = pytest.importorskip("matplotlib.pyplot")

from squarely.figures.matplotlib_figure import render  # noqa: E402

X, Y = np.array([1.0, 2.0, 3.0]), np.array([2.0, 1.0, 3.0])
GRID = np.array([1.0, 3.0, 1.0, 3.0])
BAD_MATHEMATICS = r"$\oops{$ _"
MARKS = [
    f.Points(X, Y, role="data", label=BAD_MATHEMATICS),
    f.Density(2, np.array([0, 1, 5, 0]), np.zeros(4, int), np.zeros(6, int), role="data"),
    f.Points(X, Y, role="test"),
    f.Points(X, Y, role="excluded"),
    f.Line(X, Y, role="fit"),
    f.Bundle(X, np.concatenate([X, Y]), role="fit"),
    f.Band(X, Y - 1, Y + 1, role="prediction"),
    f.Segments(X, Y, X, Y + 1, role="residual"),
    f.Squares(X, Y, Y + 0.5, role="residual"),
    f.Bars(X, X + 1, 0 * X, Y, role="fit", group=9),
    f.Rule("x", 2, BAD_MATHEMATICS, role="guide"),
    f.Labels(X, Y, (BAD_MATHEMATICS, "b", "c"), role="flagged"),
    f.Handles(X, Y, ("a", "b", "c"), role="guess"),
    f.Points3D(X, Y, X, role="data"),
    f.Surface(GRID, np.sort(GRID), GRID, 2, role="fit"),
    f.Segments3D(X, Y, X, X, Y, X + 1, role="residual"),
    f.Arrow((0, 0, 0), (1, 2, 3), BAD_MATHEMATICS, role="fit"),
]


@pytest.fixture(autouse=True)
def no_screen():
    pyplot.switch_backend("agg")
    yield
    pyplot.close("all")


def pixels(sheet):
    content = io.BytesIO()
    sheet.savefig(content, format="raw", dpi=30)
    return content.getvalue()


def test_no_kind_of_mark_is_forgotten():
    assert {type(mark) for mark in MARKS} == {*get_args(f.Mark), *get_args(f.Mark3D)}


@pytest.mark.parametrize("mark", MARKS, ids=lambda mark: type(mark).__name__)
def test_each_mark_leaves_ink(mark):
    kind, count = (f.Figure, 2) if isinstance(mark, f.Mark) else (f.Figure3D, 3)
    axes = [f.Axis(BAD_MATHEMATICS, (0, 4))] * count
    drawn, blank = (render([kind(BAD_MATHEMATICS, "", *axes, marks)]) for marks in ((mark,), ()))
    assert pixels(drawn) != pixels(blank)


@pytest.mark.parametrize(
    ("axis", "tick"),
    [
        (f.Axis("x", (0, 1e9), "date"), "1980"),
        (f.Axis("x", (0, 7200), "time"), "1:00"),
        (f.Axis("x", (0.5, 2000), "log"), "100"),
        (f.Axis("x", (0, 3), "whole"), "2"),
        (f.Axis("x", (-1, 2), "category", (r"$\oops$", "b")), "b"),
    ],
)
def test_axes(axis, tick):
    sheet = render([f.Figure("", "", axis, f.Axis("y", (0, 1)), ())])
    pixels(sheet)
    assert tick in [label.get_text() for label in sheet.axes[0].get_xticklabels()]


def test_a_fit_draws_its_own_data_and_figures():
    fit = sq.fit("y ~ x", {"x": [1, 2, 3, 4], "y": [2, 4, 5, 9]})
    drawn = [marks.get_offsets().tolist() for marks in fit.plot().axes[0].collections]
    assert [[1, 2], [2, 4], [3, 5], [4, 9]] in drawn
    counts = [len(fit.plot(kind).axes) for kind in ("diagnostics", "effects", "coefficients")]
    assert counts == [4, 1, 1]
    with pytest.raises(sq.InputError, match="no plot"):
        fit.plot("pie")
