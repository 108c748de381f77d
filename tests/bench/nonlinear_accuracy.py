"""Correct digits on NIST's nonlinear problems, and minima found on laboratory curves."""

import argparse
import warnings
from pathlib import Path

import numpy as np
from scipy.optimize import curve_fit

import squarely as sq
from tests.oracles import laboratory
from tests.oracles.nist_nonlinear import EQUATIONS, digits, read_problem

HEADINGS = ["Problem", "Parameters", "Standard errors", "`curve_fit`", "From NIST's nearer start"]
DRAWS = range(1000, 1100)


def by_curve_fit(name, data, certified, start):
    """Its digits; "wrong" if it returns a higher sum of squares, and "error" if it gives up."""
    names, y = list(certified.values), np.log(data["y"]) if name == "Nelson" else data["y"]

    def curve(_, *theta):
        given = data | {"atan": np.arctan} | dict(zip(names, theta, strict=True))
        return laboratory.values(EQUATIONS[name], data.get("x"), given)

    try:
        with warnings.catch_warnings(action="ignore"):
            found, _ = curve_fit(curve, y, y, start)
    except RuntimeError:
        return "error"
    if not np.square(y - curve(y, *found)).sum() <= certified.rss * 1.001 + 1e-20:
        return "wrong"
    correct = digits(names, found, certified.values)
    return f"{correct:.1f}" if correct > 1 else "reordered"


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", type=Path, help="the folder of NIST's .dat files")
folder = parser.parse_args().folder
print(f"| {' | '.join(HEADINGS)} |\n|{'---|' * len(HEADINGS)}")
for name, equation in EQUATIONS.items():
    data, certified = read_problem(folder, name)
    fit = sq.fit(equation, data)
    ours = (fit.coefficients, certified.values), (fit.standard_errors, certified.errors)
    starts = np.ones(len(fit.names)), list(certified.start.values())
    cells = [f"{digits(fit.names, *pair):.1f}" for pair in ours]
    cells += [by_curve_fit(name, data, certified, start) for start in starts]
    print(f"| {name} | {' | '.join(cells)} |")

found = [
    laboratory.finds_the_minimum(*laboratory.draw(name, seed))
    for name in laboratory.CURVES
    for seed in DRAWS
]
print(f"\nLaboratory curves: {sum(found):,} of {len(found):,}, of {len(laboratory.CURVES)} kinds")
