"""Any scene gets a result or a plain refusal from every Explore panel."""

import json
import random

import pytest

from squarely.app.endpoints import COMMANDS, PANELS
from squarely.app.rpc import answer

CURVES = [
    "x",
    "0",
    "1/x",
    "log(x)",
    "exp(x^2)",
    "x^300",
    "1e308x",
    "1e-308x",
    "tan(x)",
    "2 - z",
    "(",
]
EQUATIONS = [
    "a",
    "a*x + b",
    "A*exp(-x/tau) + c",
    "a*sin(w*x + p)",
    "a*x^b",
    "V*x/(K + x)",
    "a*b*x",
    "a*(x > k)",
    "log(-a^2 - 1 - x^2)",
    "y = a/x",
    "a[x]",
    "y ~ x",
    "2x",
    "",
]
SIZES = [0, 1e-308, 1e-9, 0.5, 1, 3, 2010, 1e15]
STRAYS = [None, True, -1, 1e308, 10**30, 1.5, "", "<b>", [], [[]], {}, {"x": None}]
NAMES = [name for name in PANELS | COMMANDS if name.startswith("explore")]
NAMES += ["how_picture", "how_derivation"]


def random_scene(chance):
    pick = chance.choice

    def scatter():
        shape = pick(["normal", "uniform", "heavy"])
        return {"shape": shape, "centre": pick([0, pick(SIZES)]), "spread": pick([1, pick(SIZES)])}

    def point():
        return {name: pick([-1, 1]) * pick([*SIZES, 1e100]) for name in "xy"}

    def some(make):
        return [make() for _ in range(pick([0, 0, 1, 3]))]

    source = {
        "curve": pick(CURVES),
        "surface": pick(CURVES),
        "n": pick([0, 1, 2, 3, 10, 40]),
        "seed": chance.randrange(2**53),
        "x": scatter(),
        "noise": scatter(),
        "outliers": pick([0, 0.5]),
        "growth": pick([0, 3]),
        "two_predictors": chance.random() < 0.2,
        "correlation": pick([-1, 0, 0.999, 1]),
    }
    edits = {
        "moved": some(lambda: {"row": chance.randint(-1, 12), "to": point()}),
        "removed": some(lambda: chance.randint(-1, 4)),
        "added": some(point),
    }
    show = {name: chance.random() < 0.7 for name in ("truth", "fit", "confidence", "prediction")}
    explore = {
        "source": source,
        "edits": edits,
        "degree": pick([0, 1, 2, 5, 25]),
        "show": {**show, "residuals": pick(["none", "segments", "squares"])},
        "guess": pick([None, {"start": point(), "end": point()}]),
        "refits": pick([2, 30]),
        "coefficient": pick([0, 1, 25]),
    }
    if chance.random() < 0.5:
        start = pick([None, 0, -1, pick(SIZES), 1e100])
        explore |= {"fits": "equation", "equation": pick(EQUATIONS), "start": start}
        explore["along"] = pick(["", "a", "c"])
    if chance.random() < 0.2:
        part = pick([explore, source, edits, source["x"]])
        part[pick(list(part))] = pick(STRAYS)
    return {"explore": explore}


@pytest.mark.parametrize("seed", range(200))
def test_no_scene_causes_a_fault(seed):
    scene = random_scene(random.Random(seed))
    for name in NAMES:
        outcome = json.loads(answer(json.dumps({"name": name, "scene": scene, "arguments": {}}))[0])
        assert "value" in outcome or "fault in Squarely" not in outcome["problem"]["message"]
