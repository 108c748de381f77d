"""Correct digits on NIST's problems, for Squarely and its peers, as a Markdown table."""

import argparse
import warnings
from pathlib import Path

import numpy as np
from statsmodels.api import OLS

import squarely as sq
from tests.oracles.exact import digits, exact_fit, powers
from tests.oracles.nist import FORMULAS, read_nist

HEADINGS = [
    *("Set", "Coefficients", "Standard errors", "Residual SD", "R²"),
    *("Exact arithmetic", "statsmodels", "Pseudoinverse of AᵀA"),
]


def row(folder, name):
    data, certified = read_nist(folder, name)
    fit = sq.fit(FORMULAS[name], data)
    matrix, y = fit.design_matrix(), data["y"]
    columns = powers(data["x"], fit.rank - 1) if "poly" in FORMULAS[name] else matrix.T
    with warnings.catch_warnings(action="ignore"):
        rivals = [
            exact_fit(columns, y).coefficients,
            OLS(y, matrix).fit().params,
            np.linalg.pinv(matrix.T @ matrix) @ matrix.T @ y,
        ]
    return [
        digits(fit.coefficients, certified.coefficients),
        digits(fit.standard_errors, certified.standard_errors),
        digits([fit.residual_sd], [certified.residual_sd]),
        digits([fit.r_squared], [certified.r_squared]),
        *(digits(rival, certified.coefficients) for rival in rivals),
    ]


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path, help="the folder of NIST's .dat files")
folder = parser.parse_args().folder
rows = {name: row(folder, name) for name in FORMULAS}
rows["**Worst**"] = np.min(list(rows.values()), axis=0)
print(f"| {' | '.join(HEADINGS)} |\n|{'---|' * len(HEADINGS)}")
for name, cells in rows.items():
    print(f"| {name} | {' | '.join(f'{cell:.1f}' for cell in cells)} |")
