"""The three methods, against exact fractions."""

import math
import random

import numpy as np
import pytest

from oracles.derivation import derivation
from oracles.exact import digits, exact_fit, powers
from oracles.typeset import step_text
from squarely.app.how.examples import example_regression
from squarely.estimators.fitting import regress
from squarely.explain.walkthrough.comparison import comparison
from squarely.explain.walkthrough.methods import (
    INVERSE,
    OURS,
    PSEUDOINVERSE,
    shared_digits,
    try_methods,
)


def verdict(trial):
    return step_text(comparison(trial), "methods")


@pytest.mark.parametrize(
    ("found", "reference", "count"),
    [(1.2345, 1.2349, 3), (0.9999999, 1.0, 6), (-1.0, 1.0, 0), (0.0, 0.0, 15), (2e-30, 2e-30, 15)],
)
def test_shared_digits(found, reference, count):
    assert shared_digits(found, reference) == count


def test_all_agree_on_an_easy_problem():
    trial = try_methods(example_regression("five"))
    for attempt in trial.attempts.values():
        assert attempt.coefficients == pytest.approx([1.6, 0.8], rel=1e-13)
    # The eigenvalues of [5 15; 15 55] are 30 ± √850.
    assert trial.condition == pytest.approx((30 + 850**0.5) / (30 - 850**0.5))
    assert "the textbook formula is fine" in verdict(trial)


def test_a_coefficient_of_zero_is_not_a_disagreement():
    x = [-2.3, -1.1, 0.4, 1.7, 2.9]
    trial = try_methods(regress("y ~ poly(x, 2)", {"x": x, "y": [1 + 2 * v for v in x]}))
    assert "the textbook formula is fine" in verdict(trial)
    assert "x^2 | ≈ 0 | ≈ 0 | ≈ 0" in verdict(trial)


def test_years_break_both_formulas_and_the_condition_number_stays_true():
    fit = example_regression("years")
    trial = try_methods(fit)
    assert trial.attempts[OURS].exact_digits == 15
    assert trial.attempts[PSEUDOINVERSE].rss > 10 * fit.rss
    assert "The textbook inverse fails" in verdict(trial)
    assert "The pseudoinverse fails" in verdict(trial)
    matrices, _ = derivation(powers(range(2015, 2025), 3), fit.observed.tolist())
    norms = [np.linalg.norm(np.array(matrices[name], float), 2) for name in ("AᵀA", "inverse")]
    assert trial.condition == pytest.approx(math.prod(norms))
    assert trial.working_condition < 1000 < 1e16 < trial.scaled_condition


@pytest.mark.parametrize("seed", range(15))
def test_digits_of_agreement_are_the_digits_that_are_right(seed):
    draw = random.Random(seed)
    x = [3 ** (seed % 5) + draw.uniform(-1, 1) for _ in range(12)]
    y, w = ([draw.uniform(1, 2) for _ in x] for _ in range(2))
    trial = try_methods(regress("y ~ poly(x, 2)", {"x": x, "y": y}, weights=w))
    true = exact_fit(powers(x, 2), y, w).coefficients
    for attempt in trial.attempts.values():
        right = digits(attempt.coefficients, true)
        assert attempt.exact_digits == pytest.approx(right, abs=2)
        assert min(attempt.digits) == pytest.approx(right, abs=2)


def test_on_a_singular_problem_coefficients_differ_and_fitted_values_agree():
    trial = try_methods(example_regression("singular"))
    assert trial.attempts[INVERSE] is None
    assert trial.attempts[PSEUDOINVERSE].coefficients == pytest.approx([8 / 5, 4 / 25, 8 / 25])
    assert trial.attempts[OURS].coefficients == pytest.approx([8 / 5, 4 / 5, 0])
    assert trial.attempts[PSEUDOINVERSE].fitted == pytest.approx([2.4, 3.2, 4, 4.8, 5.6])
    assert "Their coefficients differ, yet their fitted values agree" in verdict(trial)
    assert "Row 2 | no answer | 3.200000000 | 3.200000000" in verdict(trial)


def test_overflow_is_the_formulas_failure_and_not_ours():
    trial = try_methods(regress("y ~ x", {"x": [1e200, 2e200, 4e200], "y": [1, 2, 4]}))
    assert "both formulas fail" in verdict(trial)
    assert trial.attempts[OURS].coefficients[1] == pytest.approx(1e-200, abs=0)
