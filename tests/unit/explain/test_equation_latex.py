"""LaTeX compiles, and reads as the names were written."""

import shutil
import subprocess
import unicodedata

import pytest

import squarely as sq
from oracles.equations import CASES
from squarely.explain.equations.latex import typeset
from squarely.model.tokens import quote_name
from unit.explain import equation_fits

NAMES = ["ΔT", "CO₂", "μg/L", "µg", ">=50", "a<b", "a|b", "m²", "s⁻¹", "T (°C)", "≥5 ± 1", "½"]
NAMES += ["Größe", "año", "Łódź", "są", "þ", '5"', "a--b!`", "€ 5‰", "Ω", "#$%&_{}~^\\", "π"]
NAMES += ["温度", "Масса", "وزن", "😀"]


def equation(name):
    data = {name: [1, 2, 3, 4, 6, 9], "g": ["!", name] * 3, "y": [2, 4, 7, 5, 3, 8]}
    return sq.fit(f'y ~ poly({quote_name(name)}, 2) + factor(g, ref = "!")', data).equation("latex")


@pytest.mark.parametrize(
    "name, code",
    [
        ("ΔT", r"{{\Delta}\text{T}}"),
        ("CO₂", r"{\text{CO}{}_{\text{2}}}"),
        ("µg/L", r"{{\mu}\text{g/L}}"),
        (">=50", r"{{>}\text{=50}}"),
        ("año", r"\text{a\~{n}o}"),
        ("温度", None),
    ],
)
def test_how_names_are_written(name, code):
    assert typeset(name) == code


@pytest.mark.parametrize("name", NAMES)
def test_only_comments_go_beyond_ascii(name):
    *comments, line = equation(name).split("\n")
    assert line.isascii()
    legend = [] if typeset(name) else [f"% {{v_{{1}}}} stands for {name}"]
    assert comments[:1] == legend


def test_a_power_covers_the_whole_name():
    assert equation("a/b").count(r"\left(\text{a/b}\right)^{2}") == 1


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_pdflatex(tmp_path):
    letters = (chr(k) for k in range(0x2300) if unicodedata.category(chr(k)) != "Cn")
    lines = [*map(equation, NAMES), *(sq.fit(*c[:2]).equation("latex") for c in CASES.values())]
    lines += [equation_fits.fitted(name).equation("latex") for name in equation_fits.CASES]
    lines += [code + "^{2}" for code in map(typeset, letters) if code]
    body = "\n\n".join(f"${line}$" for line in lines)
    start = r"\documentclass{article}\usepackage{amsmath}\tracinglostchars=3\begin{document}"
    (tmp_path / "fit.tex").write_text(f"{start}\n{body}\n\\end{{document}}", encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "fit.tex"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
    assert run.returncode == 0, run.stdout[-1000:]
