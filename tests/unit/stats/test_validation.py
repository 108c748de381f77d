import math

import numpy as np
import pytest

import squarely as sq
from squarely.data.draws import split, uniforms


def wave(seed, n):
    x = 2000 + 10 * uniforms(seed, 0, n)
    return {"x": x, "y": np.sin(x) + uniforms(seed, 1, n), "w": 0.5 + uniforms(seed, 2, n)}


@pytest.mark.parametrize("weights", [None, "w"])
def test_leave_one_out_equals_refitting(weights):
    data, formula = wave(1, 15), "y ~ poly(x, 3)"
    fit = sq.fit(formula, data, weights=weights)
    refits = [sq.fit(formula, data, weights=weights, rows=np.arange(15) != k) for k in range(15)]
    expected = [refit.predict(data).value[k] for k, refit in enumerate(refits)]
    assert fit.leave_one_out().predicted == pytest.approx(expected, rel=1e-10)
    assert fit.cross_validate(folds=15).predicted == pytest.approx(expected, rel=1e-12)


def test_folds_follow_the_seed():
    fit = sq.fit("y ~ x", wave(2, 40))
    first, again, other = (fit.cross_validate(5, seed).rmse for seed in (1, 1, 2))
    assert first == again != other
    assert first > fit.rmse


def test_a_row_that_nothing_else_determines_is_reported():
    fit = sq.fit("y ~ x", {"x": [8, 8, 8, 8, 19], "y": [6, 5, 7, 9, 12]})
    assert fit.leverage[-1] == 1
    assert math.isnan(fit.cooks_distance[-1])
    assert np.isnan(fit.robust_standard_errors).all()
    for score in (fit.leave_one_out(), fit.cross_validate(5)):
        assert (score.n, score.notes[0].rows) == (4, (5,))


@pytest.mark.parametrize("weights", [None, "w"])
def test_a_sweep_equals_separate_fits(weights):
    data, test = wave(3, 30), wave(4, 20)
    sweep = sq.fit("y ~ poly(x, 8)", data, weights=weights).sweep_degrees(test)
    fits = [sq.fit(f"y ~ poly(x, {degree})", data, weights=weights) for degree in range(9)]
    assert list(sweep.degrees) == list(range(9))
    assert sweep.training == pytest.approx([fit.rmse for fit in fits], rel=1e-11)
    assert sweep.leave_one_out == pytest.approx([f.leave_one_out().rmse for f in fits], rel=1e-9)
    assert sweep.test == pytest.approx([fit.score(test).rmse for fit in fits], rel=1e-11)


def test_splits():
    assert [list(rows) for rows in split(5, 0.4, seed=None)] == [[0, 1, 2], [3, 4]]
    fitted, held = split(100, 0.25, seed=7)
    assert (len(held), sorted([*fitted, *held])) == (25, list(range(100)))
    assert list(held) != list(split(100, 0.25, seed=8)[1])


def test_f_tests_need_nested_models_on_the_same_rows():
    data = wave(5, 20)
    line = sq.fit("y ~ x", data)
    for other, reason in [
        (sq.fit("y ~ poly(w, 2)", data), "special case"),
        (sq.fit("y ~ x + w", data, rows=range(19)), "different rows"),
        (sq.fit("exp(y) ~ x + w", data), "different responses"),
        (sq.fit("y ~ x + w", data, weights="w"), "different weights"),
    ]:
        with pytest.raises(sq.InputError, match=reason):
            line.f_test(other)
