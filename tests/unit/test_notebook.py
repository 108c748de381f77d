"""The notebook's cells, run in order. Their own assertions check it against Squarely."""

import json
import runpy
from pathlib import Path

import numpy as np
import pytest

plt = pytest.importorskip("matplotlib.pyplot")

NOTEBOOK = Path(__file__).parents[2] / "docs/walkthrough.ipynb"


def test_the_notebook_runs_anywhere_and_is_stored_with_its_figures(tmp_path, monkeypatch):
    cells = json.loads(NOTEBOOK.read_text(encoding="utf-8"))["cells"]
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    script = tmp_path / "walkthrough.py"
    script.write_text("\n".join("".join(cell["source"]) for cell in code), encoding="utf-8")
    drawn = []

    def show():
        plt.gcf().canvas.draw()
        drawn.append(plt.gcf())
        plt.close()

    plt.switch_backend("agg")
    monkeypatch.setattr(plt, "show", show)
    monkeypatch.chdir(tmp_path)
    with plt.rc_context(), np.printoptions():
        runpy.run_path(str(script))

    outputs = [output for cell in code for output in cell["outputs"]]
    assert len(drawn) == sum("image/png" in output.get("data", {}) for output in outputs) > 0
    assert list(tmp_path.iterdir()) == [script]
