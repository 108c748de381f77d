"""Conditions, scalings and bases of logarithms get an answer from every panel."""

import json
import random
from dataclasses import asdict

import pytest

from squarely.app.rpc import answer
from unit.app.data.steps import csv_of, source_of

CHANCE = random.Random(2)
X, Z, Y = ([round(CHANCE.uniform(1, 7), 2) for _ in range(40)] for _ in range(3))
# The first rows have gaps that an & or | can do without.
TEXT = csv_of(
    x=["", *X[1:]],
    z=[5, 5, *Z[2:]],
    g=["b", "", *"ab" * 12, *"c" * 14],
    day=[f"2024-02-{k % 28 + 1:02}" for k in range(40)],
    y=Y,
)
PANELS = {
    **{
        f"data_{name}": {}
        for name in ["columns", "fit", "findings", "coefficients", "anova", "effects"]
    },
    **{f"data_{name}": {} for name in ["diagnostics", "validation", "comparison", "prediction"]},
    "data_predictions": {"rows": "second"},
    "data_equation": {"language": "latex"},
    "data_export": {"kind": "r"},
    "how_derivation": {},
    "how_picture": {},
    "how_methods": {},
    "exhibit": {},
}


@pytest.mark.parametrize(
    "formula",
    [
        "y ~ x * I(g == 'a')",
        "y ~ I(g != 'b')",
        "y ~ scale(z) + I(z > 3)",
        "y ~ I(x > 3 | z > 2)",
        "y ~ z + I(g == 'a' | z > 2)",
        "y ~ I(x > 3 & g == 'a') - 1",
        "y ~ I(day > '2024-02-10') + log(z, 2)",
        "y ~ C(g, Treatment('b')) + x:I(g == 'c')",
        "I(g == 'a') ~ z",
        "scale(y) ~ np.log(z)",
    ],
)
@pytest.mark.parametrize("plot", ["curve", "plane"])
def test_every_panel_answers(formula, plot):
    source = asdict(source_of(TEXT))
    data = {"source": source, "second": source, "model": {"formula": formula}}
    data |= {"hold_out": {"method": "last"}, "show": {"plot": plot}, "detail": "prediction"}
    scene = {"view": "data", "data": data, "how": {"subject": "data"}}
    requests = [{"name": name, "scene": scene, "arguments": PANELS[name]} for name in PANELS]
    outcomes = {request["name"]: json.loads(answer(json.dumps(request))[0]) for request in requests}
    assert {name: outcome for name, outcome in outcomes.items() if "value" not in outcome} == {}
    assert "nan" not in json.dumps(outcomes["data_prediction"])
