"""Models that cannot be fully centred, far from zero, against exact fractions."""

import random
from fractions import Fraction

import numpy as np
import pytest

import squarely as sq
from oracles.exact import design_matrix, digits, exact_fit, independent
from squarely.solve.least_squares import ALWAYS_PRECISE_CELLS

TERMS = [
    "g + g:poly(x, {d})",
    "g:poly(x, {d})",
    "g:poly(x, {d}) - 1",
    "g + poly(x, {d}) - 1",
    "g * poly(x, {d})",
    "h + g + g:poly(x, {d}) - 1",
    "g:h + poly(x, {d})",
    "g:h + g:poly(x, {d})",
    "g:poly(x, 2) + h:z",
    "x + x^3",
    "x^2 + x^3 + x^6",
    "x + x^3 + x^5 - 1",
    "x + x:z + x^2:z + x^3",
]
# An origin and a step: years, half hours, seconds, milliseconds and a fine instrument.
AXES = [(1990, 1), (1.7e9, 1800), (1.7e9, 1), (1.7e12, 1), (-5e6, 0.01)]


def far_data(rng, axis, n=36):
    origin, step = axis
    g = np.array([rng.choice([k % 3, k * 3 // n]) for k in range(n)])
    # Sometimes each group is measured long after the one before.
    x = origin + step * (np.arange(n) + g * rng.choice([0, 10**5]))
    return {
        "x": x,
        "z": np.array([1e6 + rng.randrange(100) for _ in range(n)]),
        "g": np.array(list("abc"))[g],
        "h": np.array([rng.choice("uv") for _ in range(n)]),
        "y": np.array([np.sin(k / 5) + rng.gauss(0, 0.1) for k in range(n)]),
    }


def check(fit, data, weights=None):
    columns = design_matrix(fit)
    kept = independent(columns)
    assert np.flatnonzero(~np.isnan(fit.coefficients)).tolist() == kept
    truth = exact_fit([columns[k] for k in kept], data["y"], weights)
    assert digits(fit.coefficients[kept], truth.coefficients) >= 13
    assert digits(fit.standard_errors[kept], truth.standard_errors) >= 12
    assert digits([fit.residual_sd], [truth.residual_sd]) >= 12
    assert fit.leverage.sum() == pytest.approx(len(kept), rel=1e-11)
    assert fit.predict(data).value == pytest.approx(fit.fitted, abs=1e-11)
    assert fit.curve(data) == pytest.approx(fit.fitted, abs=1e-10)


@pytest.mark.parametrize("terms", TERMS)
@pytest.mark.parametrize("axis", AXES, ids=str)
def test_what_exact_arithmetic_keeps_is_kept(terms, axis):
    rng = random.Random(f"{terms}{axis}")
    data = far_data(rng, axis)
    weights = rng.choice([None, [rng.randint(1, 9) for _ in data["y"]]])
    check(sq.fit("y ~ " + terms.format(d=rng.randint(2, 4)), data, weights=weights), data, weights)


def test_two_ways_to_write_a_model_agree():
    data = far_data(random.Random(1), (0, 1), n=48)
    data["x"] = np.datetime64("2024-05-01T00:00") + np.arange(48) * np.timedelta64(30, "m")
    nested, crossed = (sq.fit(f"y ~ {t}", data) for t in ("g + g:poly(x, 3)", "g * poly(x, 3)"))
    assert (nested.rank, nested.r_squared) == (12, pytest.approx(crossed.r_squared, rel=1e-13))
    new = {"x": ["2024-05-01T07:07", "2024-05-03"], "g": ["a", "c"]}
    assert nested.predict(new).prediction == pytest.approx(crossed.predict(new).prediction)
    assert nested.cross_validate().rmse == pytest.approx(crossed.cross_validate().rmse)
    assert nested.anova()[0].p_value == pytest.approx(crossed.anova()[0].p_value)


def test_a_group_with_too_few_points_loses_only_its_own_powers():
    data = far_data(random.Random(2), (1.7e9, 1800))
    data["g"][[3, 20]] = "d"
    fit = sq.fit("y ~ g + g:poly(x, 3)", data)
    check(fit, data)
    assert fit.notes[0].terms == ("g[d]:x^2", "g[d]:x^3")
    assert np.isnan(fit.predict({"x": data["x"][10], "g": "d"}).value)


def test_a_lone_point_in_a_cell_costs_no_term():
    data = far_data(random.Random(5), (1.7e9, 0.125))
    data["g"][7] = "d"
    check(sq.fit("y ~ g + g:x + poly(x, 5)", data), data)


def test_a_cell_without_rows_is_predicted_only_if_the_others_determine_it():
    data = far_data(random.Random(3), (1.7e9, 1))
    data["h"][data["g"] == "c"] = "u"
    new = {"x": data["x"][-1], "g": "c", "h": "v"}
    free = sq.fit("y ~ g:h + g:h:poly(x, 2)", data)
    assert free.rank == 15
    assert np.isnan(free.predict(new).value)
    additive, crossed = (
        sq.fit(f"y ~ {terms}", data)
        for terms in ("g + h + g:poly(x, 3) + h:poly(x, 3)", "(g + h) * poly(x, 3)")
    )
    assert additive.predict(new).value == pytest.approx(crossed.predict(new).value, rel=1e-9)


@pytest.mark.parametrize("terms", ["a + b + c - 1", "g:a + g:b + g:c", "a + b + c + g:z + z^3"])
@pytest.mark.parametrize("seed", range(6))
def test_the_rounding_of_typed_numbers_is_not_kept(terms, seed):
    rng = random.Random(seed)
    data = far_data(rng, (0, 1))
    # With an odd seed, a and b vary only between groups.
    keys = data["g"] if seed % 2 else range(36)
    for name in "ab":
        values = {
            key: Fraction(10 ** (2 * seed)) + Fraction(rng.randrange(999), 10) for key in keys
        }
        data[name] = [values[key] for key in keys]
    data["c"] = [a + b for a, b in zip(data["a"], data["b"], strict=True)]
    fit = sq.fit(f"y ~ {terms}", data)
    assert all(np.isnan(fit.coefficients[k]) for k, n in enumerate(fit.names) if n.endswith("c"))


def test_many_rows():
    data = far_data(random.Random(4), (1.7e9, 60))
    few = sq.fit("y ~ g + g:poly(x, 3)", data)
    copies = ALWAYS_PRECISE_CELLS // (few.n * few.rank) + 1
    many = sq.fit("y ~ g + g:poly(x, 3)", {k: np.tile(v, copies) for k, v in data.items()})
    assert digits(many.coefficients, few.coefficients) >= 13
