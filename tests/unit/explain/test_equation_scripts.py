"""Exported scripts, run by scipy and by R's nls, give an equation's estimates and errors."""

import re
import runpy
import shutil
import subprocess

import numpy as np
import pytest

import squarely as sq
from squarely.explain.scripts import DATA_FILE, script, script_data
from unit.explain.equation_fits import CASES, DECAY, PLAIN, fitted

pytest.importorskip("scipy")
pytestmark = pytest.mark.filterwarnings("ignore:.*non-interactive")
needs_r = pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, text):
    with open(name, "w", encoding="utf-8") as file:
        file.write(text)


def in_python(fit, change=str):
    pyplot = pytest.importorskip("matplotlib.pyplot")
    pyplot.switch_backend("agg")
    write(DATA_FILE, script_data(fit))
    write("fit.py", change(script(fit, "python")))
    table = runpy.run_path("fit.py")["table"]
    pyplot.close("all")
    return table.loc[fit.names].to_numpy()


def in_r(fit, change=str):
    write(DATA_FILE, script_data(fit))
    report = 'cat("RESULT", sprintf("%.17g", t(table)))\n'
    write("fit.R", change(script(fit, "r")) + report)
    run = subprocess.run(["Rscript", "fit.R"], capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
    numbers = run.stdout.partition("RESULT")[2].replace("NA", "nan").split()
    table = np.array(numbers, dtype=float).reshape(-1, 4)
    # Held parameters come last.
    return table[[np.abs(table[:, 0] - value).argmin() for value in fit.coefficients]]


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("run", [in_python, pytest.param(in_r, marks=needs_r)])
def test_a_script_gives_our_table(name, run):
    fit = fitted(name)
    table = run(fit)
    np.testing.assert_allclose(table[:, 0], fit.coefficients, rtol=1e-7)
    if name == "exact":
        assert (table[:, 1] < 1e-13).all()
    else:
        np.testing.assert_allclose(table[:, 1], fit.standard_errors, rtol=1e-5)
        np.testing.assert_allclose(table[:, 3], fit.p_values, rtol=1e-3)


@pytest.mark.parametrize("name", ["weights", "bounded", "tiny", "huge"])
@pytest.mark.parametrize("run", [in_python, pytest.param(in_r, marks=needs_r)])
def test_a_script_really_fits(name, run):
    fit = fitted(name)
    first = float(fit.coefficients[0])

    def from_elsewhere(text):
        moved, count = re.subn(re.escape(repr(first)), repr(first * 1.2), text)
        assert count == 1
        return moved

    np.testing.assert_allclose(run(fit, from_elsewhere)[:, 0], fit.coefficients, rtol=1e-4)


def test_a_script_states_what_was_set_by_hand():
    text = script(sq.fit(DECAY, PLAIN, fixed={"c": 1}, bounds={"tau": (0, None)}), "r")
    assert "# c is fixed at 1.\n# tau ≥ 0.\n" in text
