import numpy as np

from squarely.figures.axes import axis
from squarely.figures.figure import Axis
from squarely.figures.scatter import MOST_POINTS, scatter

UNIT = (Axis("x", (0, 1)), Axis("y", (0, 1)))


def cloud(n):
    steps = np.arange(n)
    return steps * 0.6180339887 % 1, steps * 0.4142135623 % 1


def test_few_points_keep_their_rows_and_split_by_group():
    x, y = cloud(4)
    marks = scatter(
        x, y, UNIT, rows=np.array([2, 3, 5, 8]), groups=np.array([2, 0, 2, 0]), levels="abc"
    )
    found = [(mark.kind, mark.label, mark.group, mark.rows.tolist()) for mark in marks]
    assert found == [("points", "a", 0, [3, 8]), ("points", "c", 2, [2, 5])]


def test_a_density_counts_every_point_as_numpy_does():
    x, y = cloud(20_000)
    (mark,) = scatter(x, y, UNIT)
    lines = len(mark.counts) // mark.columns
    expected, _, _ = np.histogram2d(y, x, bins=(lines, mark.columns), range=((0, 1), (0, 1)))
    np.testing.assert_array_equal(mark.counts, expected.ravel())


def test_cells_and_rows_lead_to_each_other():
    x, y = cloud(MOST_POINTS + 1)
    (mark,) = scatter(x, y, UNIT, rows=2 * np.arange(len(x)) + 2)
    filled = np.flatnonzero(mark.counts)
    np.testing.assert_array_equal(mark.row_cells[mark.cell_rows[filled] - 1], filled)
    assert not mark.cell_rows[mark.counts == 0].any()
    assert (mark.row_cells[::2] == -1).all()


def test_points_beyond_the_domain_are_counted_and_undefined_ones_are_not():
    x, y = cloud(MOST_POINTS + 1)
    x[:3] = 1e308, -1e308, np.nan
    for axes in (UNIT, (axis("x", x), UNIT[1])):
        (mark,) = scatter(x, y, axes)
        assert mark.counts.sum() == MOST_POINTS
        assert mark.row_cells[2] == -1
