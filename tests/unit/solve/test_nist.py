import math

import numpy as np
import pytest

import squarely as sq
from oracles.exact import digits
from oracles.nist import FORMULAS, read_nist
from squarely.data.draws import shuffled
from squarely.solve.least_squares import ALWAYS_PRECISE_CELLS


@pytest.mark.parametrize("name", FORMULAS)
def test_certified_values(shared_data, name):
    data, certified = read_nist(shared_data / "nist", name)
    fit = sq.fit(FORMULAS[name], data)
    assert digits(fit.coefficients, certified.coefficients) >= 13
    assert digits(fit.standard_errors, certified.standard_errors) >= 12
    assert digits([fit.residual_sd], [certified.residual_sd]) >= 12
    assert digits([fit.r_squared], [certified.r_squared]) >= 12
    assert not {note.kind for note in fit.notes} & {"redundant", "few_digits"}


@pytest.mark.parametrize("mixed", [True, False], ids=["shuffled", "in order"])
@pytest.mark.parametrize("name", FORMULAS)
def test_repeated_rows_stay_right(shared_data, name, mixed):
    data, certified = read_nist(shared_data / "nist", name)
    n, p = len(data["y"]), len(certified.coefficients)
    copies = ALWAYS_PRECISE_CELLS // (n * p) + 1
    order = shuffled(3, n * copies) if mixed else np.arange(n * copies)
    fit = sq.fit(FORMULAS[name], {key: x[order // copies] for key, x in data.items()})

    errors = np.array(certified.standard_errors) * math.sqrt((n - p) / (n * copies - p))
    allowed = np.maximum(1e-13 * np.abs(certified.coefficients), 1e-9 * errors)
    assert (np.abs(fit.coefficients - certified.coefficients) <= allowed).all()
    assert digits(fit.standard_errors, errors) >= 11
    assert digits([fit.r_squared], [certified.r_squared]) >= 12
