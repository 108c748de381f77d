"""Any table and any settings get a result or a plain refusal from every Your data panel."""

import json
import random
from dataclasses import asdict

import pytest

from squarely.app.endpoints import COMMANDS, PANELS
from squarely.app.rpc import answer
from squarely.model.named_curves import NAMED_CURVES
from unit.app.data.steps import csv_of, source_of

FORMULAS = [
    *("y ~ 1", "y ~ x", "y ~ x - 1", "y ~ g", "y ~ x * g", "y ~ x + z", "y ~ .", "y ~ day"),
    *("log(y) ~ poly(x, 3)", "1/y ~ log(x) + g", "y/z ~ sqrt(x)", "y ~ factor(x)", "y ~ t + z"),
    *("y ~ x + factor(x)", "day ~ x", "y ~ x:z", "y ~ poly(day, 2) + g", "y ~ poly(x, 0)", "y ~"),
    *("y ~ g - 1", "y ~ factor(day)", "sqrt(y) ~ t", "y ~ x^2 + x", "y ~ poly(x, 12)"),
    *("y ~ scale(x) * I(g == 'a')", "y ~ I(x > 0 | z > 0)", "scale(y) ~ x + I((x > 0) * x)"),
]
EQUATIONS = [
    *("y = mx + b", "y = a*exp(-x/K) + b", "y = a[g]*x/(K + x)", "log(y) = a + b*x^K", "y = a"),
    *("y = a*x + b*z^K", "y = a*b*x", "y = a[g]", "y = a*sin(K*t + b)", "day = a + b*log(x - K)"),
    *("y = a*exp(K*day)", "y = a[x] + b*z", "y = a + b*(x > K)", "y = a*g", "y = a/x + b", "y ="),
    *("y = a*(g == 'a') + b*x", "y/z = a*scale(x) + b[g]", "y = a*`gone` + b", "y ~ a*x^K"),
]
TYPED = ["", "1", "-2,5", "1e308", "1e999", "2024-03-01", "12:30", "a", "<b>", "0", "1 2"]
KINDS = ["coefficients", "rows", "held_out", "second", "python", "r", "script_data"]
KINDS += ["pasted_unknowns", "second_unknowns", "recovery"]


def random_file(chance):
    n = chance.choice([1, 2, 3, 5, 12, 40, 40])

    def numbers():
        scale = chance.choice([1, 1, 1, 1, 1e-308, 1e307, 1e9])
        draw = chance.choice([chance.random] * 3 + [lambda: chance.randint(-2, 2), lambda: 3])
        strays = chance.choice([[], [], [], ["NA"], ["inf", "1e308", "-1e308"]])
        return [
            chance.choice(strays) if strays and chance.random() < 0.2 else scale * draw()
            for _ in range(n)
        ]

    return csv_of(
        x=numbers(),
        z=numbers(),
        g=chance.choices(["a", "b", "c", "NA"], k=n),
        day=[f"2024-02-{chance.randint(1, 28):02}" for _ in range(n)],
        t=[f"{chance.randint(0, 23)}:{chance.randint(10, 59)}" for _ in range(n)],
        y=numbers(),
    )


def random_requests(chance, texts):
    pick = chance.choice

    def source():
        return asdict(source_of(random_file(chance)))

    def model():
        weights = pick(["", "", "", "", "z", "1/x^2", "g", "abs(y)"])
        settings = [
            {
                "name": pick(["a", "b", "K", "a[a]", "a[gone]"]),
                key: pick([0, 1, -2.5, 1e308, 1e-300]),
            }
            for key in chance.choices(["fixed", "start", "low", "high"], k=pick([0, 0, 1, 3]))
        ]
        return {
            "formula": pick(texts),
            "parameters": settings,
            "weights": weights,
            "weighting": pick(["weights", "sigma"]),
        }

    data = {
        "source": source(),
        "second": pick([None, source()]),
        "model": model(),
        "pinned": [model() for _ in range(pick([0, 2]))],
        "shared_rows": pick([True, False]),
        "excluded": pick([[], [], [1], [-1, 2, 3, 10**9]]),
        "hold_out": {"method": pick(["none", "shuffle", "last"])},
        "show": {
            "plot": pick(["curve", "predicted", "plane"]),
            "original_scale": pick([True, False]),
        },
        "calibration": {"dilution": pick([None, "", "z", "g"]), "limits": pick(["ich", "din"])},
        "typed": {
            "unknowns": pick(["", "y,g,z\n", "y\n"]) + "\n".join(chance.sample(TYPED, 4)),
            "predictors": [
                [name, pick(TYPED)] for name in chance.sample(["x", "z", "day", "t"], 2)
            ],
            "measured": pick(TYPED),
        },
        "detail": "prediction",
    }
    columns = ["x", "y", "g", "day", "gone"]
    picks = {"response": {"column": pick(columns)}, "predictors": [{"column": pick(columns)}]}
    choices = [
        {"kind": "curve", "title": pick(NAMED_CURVES).title, "picks": picks},
        {"kind": "column", "old": pick(columns), "column": pick(columns)},
        {"kind": "levels", "parameter": pick(["a", "m", "gone"]), "by": pick([None, *columns])},
    ]
    calls = {name: {} for name in PANELS | COMMANDS if name.startswith("data_")} | {
        "data_import": {"source": source(), "slot": pick(["source", "second"])},
        "data_preview": {"source": data["source"], "column_page": pick([-1, 0, 7])},
        "data_predictions": {"rows": pick(["held_out", "second"]), "page": pick([0, 99])},
        "data_unknowns": {"source": pick(["pasted", "second"]), "page": pick([0, 99])},
        "data_rewrite": {"choice": pick(choices)},
        "data_export": {"kind": pick(KINDS)},
    }
    scene = {"view": "data", "data": data}
    return [{"name": name, "scene": scene, "arguments": given} for name, given in calls.items()]


@pytest.mark.parametrize("seed", range(120))
@pytest.mark.parametrize("texts", [FORMULAS, EQUATIONS], ids=["formula", "equation"])
def test_every_panel_answers_or_refuses(seed, texts):
    requests = random_requests(random.Random(seed), texts)
    assert len(requests) > 15
    for request in requests:
        assert "fault in Squarely" not in answer(json.dumps(request))[0]
