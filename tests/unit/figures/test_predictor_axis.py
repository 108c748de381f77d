"""Where a predictor's values land on its axis."""

import numpy as np
import pytest

import squarely as sq
from squarely.figures.predictor import predictors_of


def test_other_rows_take_the_levels_that_a_prediction_gives_them():
    doses = ["control", "10mg", "20mg"] * 2
    rows = "".join(f"{dose},{k}\n" for k, dose in enumerate(doses))
    table = sq.read_table(f"dose,y\n{rows}".encode())
    fit = sq.fit("y ~ factor(dose)", table)
    (dose,) = predictors_of(fit)
    assert dose.read(fit, table.take(np.array([1, 2]))).tolist() == [0, 1]
    places = dose.read(fit, {"dose": np.array(["Control", "40mg"], dtype=object)})
    np.testing.assert_array_equal(places, [2, np.nan])


@pytest.mark.parametrize(
    "values, dtype, label, kind",
    [
        ([1, 5, 23], "m8[h]", "t", "time"),
        ([0, 36, 72], "m8[h]", "t (seconds)", "number"),
        ([-90, 0, 30], "m8[m]", "t (seconds)", "number"),
        ([100, 500, 900], "m8[D]", "t (seconds)", "number"),
        ([100, 500, 900], "M8[s]", "t", "date"),
    ],
)
def test_only_times_within_a_day_are_shown_on_a_clock(values, dtype, label, kind):
    fit = sq.fit("y ~ t", {"t": np.array(values).astype(dtype), "y": [1, 2, 4]})
    axis = predictors_of(fit)[0].axis()
    assert (axis.label, axis.kind) == (label, kind)
