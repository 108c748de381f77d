"""Fits whose equations are hard to print, with the simplest form of code that reproduces each."""

import numpy as np

from squarely.data.draws import uniforms

NOISE = uniforms(9, 0, 26)
TRICKY = ['say "hi"', "back\\slash", "é');"]

CASES = {
    "line": ("y ~ x", {"x": np.arange(10, 15), "y": np.arange(101, 106)}, "plain"),
    "tiny slope": (
        "y ~ x",
        {"x": np.arange(1000, 6000, 1000), "y": [2.1, 2.9, 4.2, 4.8, 6.0]},
        "plain",
    ),
    "years": (
        "y ~ poly(x, 3)",
        {"x": np.arange(2016, 2024), "y": [12, 15, 14, 19, 25, 24, 33, 41]},
        "centred",
    ),
    "timestamps": (
        "y ~ poly(x, 2)",
        {"x": 1_700_000_000_000 + 1000 * np.arange(26, dtype=np.int64), "y": NOISE},
        "centred",
    ),
    "large whole numbers": ("y ~ poly(x, 4)", {"x": np.arange(26) * 10**5, "y": NOISE}, "plain"),
    "degree 25": ("y ~ poly(x, 25)", {"x": np.arange(26), "y": NOISE}, "nested"),
    "years by category": (
        "y ~ poly(x, 3) * g",
        {"x": 2000 + np.arange(26), "g": np.resize(TRICKY, 26), "y": NOISE},
        "centred",
    ),
    "transforms": (
        "log(y) ~ exp(-x^2) + I(1/(1 + x)) + log2(x) + abs(x - 1) + factor(k)",
        {"x": 2 * uniforms(9, 1, 26), "k": np.resize([4, 6, 8], 26), "y": NOISE},
        "plain",
    ),
    "conditions": (
        "y ~ I((x > 1) + (x > 1.5)) + I(-(k == 4) * x) + x:I(g == 'é\\');' | !(x < 1 & k != 8))",
        {
            "x": 2 * uniforms(9, 1, 26),
            "k": np.resize([4, 6, 8, 8], 26),
            "g": np.resize(TRICKY, 26),
            "y": NOISE,
        },
        "plain",
    ),
    "scales and bases": (
        "scale(y) ~ poly(scale(x), 2) + log(x, 3) + log(k, base = x)",
        {"x": 2 + uniforms(9, 1, 26), "k": np.resize([4, 6, 8], 26), "y": NOISE},
        "plain",
    ),
    "redundant": (
        "y ~ x * k",
        {"x": 1e6 + np.arange(26), "k": 2e6 + 2 * np.arange(26), "y": NOISE},
        "centred",
    ),
}


def run_python(expression, data):
    """As a user would: pasted where the columns are numpy arrays."""
    names = {name: np.asarray(column) for name, column in data.items()}
    return eval(expression, {"np": np, **names})  # noqa: S307
