"""Each finding fires on a planted fault, is cured by its remedy, and is rare on clean data."""

import random
from collections import Counter

import numpy as np
import pytest

import squarely as sq
from squarely.stats.findings import findings

SIMULATIONS = 200


def normals(chance, n):
    return np.array([chance.gauss(0, 1) for _ in range(n)])


def clean(chance, n):
    """Columns of several shapes, and a response that obeys every assumption."""
    x = np.array([chance.uniform(1, 10) for _ in range(n)])
    z, skewed = normals(chance, n), np.exp(normals(chance, n))
    return {
        "x": x,
        "z": z,
        "skewed": skewed,
        "related": 0.6 * z + 0.8 * normals(chance, n),
        "year": 2000 + 2 * x,
        "g": ["abc"[k % 3] for k in range(n)],
        "noise": normals(chance, n),
    }


def found(formula, data, **options):
    return {finding.kind: finding for finding in findings(sq.fit(formula, data, **options))}


def remedied(finding, formula, data):
    remedy = finding.remedy
    rows = [k for k in range(len(data["y"])) if k + 1 != remedy.row]
    return found(remedy.formula or formula, data, weights=remedy.weights, rows=rows)


@pytest.mark.parametrize(
    ("formula", "n", "options"),
    [
        ("y ~ x", 6, {}),
        ("y ~ x", 15, {}),
        ("y ~ skewed", 60, {}),
        ("y ~ x - 1", 30, {}),
        ("y ~ poly(year, 3)", 40, {}),
        ("y ~ x * g", 45, {}),
        ("y ~ x + z + skewed + related", 14, {}),
        ("y ~ x + z + skewed + related + g", 200, {}),
        ("y ~ x", 40, {"weights": "1/x^2"}),
        ("y ~ x", 40, {"sigma": "x"}),
    ],
)
def test_no_finding_fires_on_more_than_five_percent_of_clean_data(formula, n, options):
    chance, alarms = random.Random(n), Counter()
    for _ in range(SIMULATIONS):
        data = clean(chance, n)
        signal = data["skewed"] if formula == "y ~ skewed" else data["x"]
        data["y"] = 3 * signal + data["noise"] * (data["x"] if options else 1)
        alarms.update(found(formula, data, **options).keys())
    assert max(alarms.values(), default=0) <= 0.05 * SIMULATIONS, alarms


def outlier(data):
    data["x"][0] = 25
    return 2 * data["x"] + data["noise"] - 20 * (data["x"] == 25)


def twin(data):
    data["related"] = data["x"] + 0.1 * data["related"]
    return data["x"] + data["noise"]


FAULTS = [
    ("curvature", "y ~ x", lambda d: 0.3 * d["x"] ** 2 + d["noise"]),
    ("curvature", "y ~ year", lambda d: 0.3 * d["x"] ** 2 + d["noise"]),
    ("curvature", "y ~ x", lambda d: 0.15 * (d["x"] - 5.5) ** 3 + d["noise"]),
    ("curvature", "y ~ z + x * g", lambda d: d["z"] + 0.3 * d["x"] ** 2 + d["noise"]),
    ("curvature", "y ~ x - 1", lambda d: 0.3 * d["x"] ** 2 + d["noise"]),
    ("unequal_spread", "y ~ x", lambda d: 2 * d["x"] + d["x"] * d["noise"]),
    ("unequal_spread", "y ~ year", lambda d: np.exp(-d["x"] / 3) * d["noise"]),
    ("unequal_spread", "y ~ x + z", lambda d: 5 * d["x"] + np.exp(0.7 * d["z"]) * d["noise"]),
    ("influential_row", "y ~ x", outlier),
    ("influential_row", "y ~ x + z", lambda d: d["x"] + d["noise"] + 30 * (d["z"] == d["z"].max())),
    ("collinearity", "y ~ x + z + related", twin),
]


@pytest.mark.parametrize(("kind", "formula", "response"), FAULTS)
def test_a_planted_fault_is_found_and_its_remedy_cures_it(kind, formula, response):
    chance, fired, cured = random.Random(1), 0, 0
    for _ in range(20):
        data = clean(chance, 120)
        data["y"] = response(data)
        if finding := found(formula, data).get(kind):
            fired += 1
            cured += kind not in remedied(finding, formula, data)
    assert fired >= 19
    assert cured >= 18


def test_remedies_name_the_culprit():
    data = clean(random.Random(2), 100)
    data["y"] = data["z"] + data["x"] ** 2 + data["noise"]
    assert found("y ~ z + x", data)["curvature"].remedy.formula == "y ~ z + poly(x, 2)"
    assert found("y ~ x * g", data)["curvature"].remedy.formula == "y ~ x + g + x^2 + x:g"
    data["y"] = twin(data)
    assert found("y ~ x + z + related", data)["collinearity"].remedy.formula == "y ~ x + z"
    data["y"] = outlier(data)
    data["z"][0] = np.nan
    assert found("y ~ x", data)["influential_row"].remedy.row == 1
    assert "influential_row" not in found("y ~ x + z", data)


def test_scatter_in_proportion_to_the_response_asks_for_its_logarithm():
    data = clean(random.Random(3), 150)
    data["y"] = np.exp(np.arange(150) % 3 + 0.3 * data["noise"])
    assert found("y ~ g", data)["unequal_spread"].remedy.formula == "log(y) ~ g"


def test_a_row_that_alone_sets_the_slope_is_named():
    data = {"x": [3.3] * 5 + [12] + [3.3] * 6, "y": [1, 4, 2, 5, 3, 9, 2, 1.1, 3.7, 6.1, 0.3, 3]}
    (finding,) = found("y ~ x", data).values()
    assert finding.remedy.row == 6


def test_an_exact_copy_is_collinear_and_an_exact_fit_is_left_alone():
    x = np.arange(20.0)
    data = {"x": x, "copy": 2 * x + 1, "y": 0.1 * x + 0.3}
    assert found("y ~ x", data) == {}
    assert found("y ~ x + copy", data)["collinearity"].remedy.formula == "y ~ x"


def test_one_fault_is_not_taken_for_another():
    chance, alarms = random.Random(4), Counter()
    for _ in range(40):
        data = clean(chance, 100)
        bent = found("y ~ skewed", data | {"y": data["skewed"] ** 2 + data["noise"]})
        fanned = found("y ~ z", data | {"y": data["z"] + np.exp(0.7 * data["z"]) * data["noise"]})
        alarms.update({"spread": "unequal_spread" in bent, "curve": "curvature" in fanned})
    assert max(alarms.values()) <= 4, alarms
