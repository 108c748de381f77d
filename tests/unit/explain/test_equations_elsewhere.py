"""Printed code, run by the language that it is for."""

import json
import shutil
import subprocess

import numpy as np
import pytest

import squarely as sq
from oracles.equations import CASES
from unit.explain import equation_fits


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def literals(column):
    return ", ".join(json.dumps(cell, ensure_ascii=False) for cell in np.asarray(column).tolist())


def check(command, fit):
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    values = np.array(output.split(), dtype=float)
    assert np.abs(values - fit.fitted).max() <= 1e-9 * fit.observed.std()


@needs("Rscript")
@pytest.mark.parametrize("name", CASES)
def test_r(name, tmp_path):
    formula, data, _ = CASES[name]
    fit = sq.fit(formula, data)
    lines = [f"{key} <- c({literals(column)})" for key, column in data.items()]
    script = tmp_path / "fit.R"
    script.write_text("\n".join([*lines, f'cat(sprintf("%.17g", {fit.equation("r")}))']), "utf-8")
    check(["Rscript", script], fit)


@needs("cc")
@pytest.mark.parametrize("name", [*CASES, "levels", "left of zero", "a dose of zero", "scaled"])
def test_c(name, tmp_path):
    formula, data, _ = (equation_fits.CASES | CASES)[name]
    fit = sq.fit(formula, data)
    cells = "".join(
        f"{kind} {key} = (({kind}[]){{{literals(data[key])}}})[i];"
        for key in fit.predictors
        for kind in ["char*" if key == "g" else "double"]
    )
    (tmp_path / "fit.c").write_text(
        "#include <math.h>\n#include <stdio.h>\n#include <string.h>\n"
        f"int main(void) {{ for (int i = 0; i < {fit.n}; i++) {{ {cells}"
        f' printf("%.17g ", {fit.equation("c")}); }} }}',
        "utf-8",
    )
    subprocess.run(["cc", "fit.c", "-o", "fit", "-lm"], cwd=tmp_path, check=True)
    check([tmp_path / "fit"], fit)
