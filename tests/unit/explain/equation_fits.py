"""Fits of equations that are awkward to hand on, in each way that one can be."""

from functools import cache

import numpy as np

import squarely as sq

HOSTILE = '"); quit(status=9) #\\ \n import os; $x$ `'

_random = np.random.default_rng(5)
x = np.linspace(0, 10, 40)
noise = _random.normal(size=40)
g = np.array(["a", "b", "c d", "=1+1"] * 10, dtype=object)
decay = 5 * np.exp(-x / 2) + 1 + 0.1 * noise
peak = 3 * np.exp(-((x - 4) ** 2) / 2) - 2 + 0.05 * noise
rate = np.tile([200, 160, 120, 90], 10) * x / (1.5 + x) + 3 * noise
DECAY, PEAK = "y = A*exp(-x/tau) + c", "y = A*exp(-(x - m)^2/(2*w^2)) + c"
PLAIN = {"x": x, "y": decay, "z": 1 + _random.uniform(size=40)}
RATES = {"x": x, "g": g, "y": rate}

CASES = {
    "decay": (DECAY, PLAIN, {}),
    "weights": (DECAY, PLAIN, {"weights": "1/z^2"}),
    "sigma": (DECAY, PLAIN, {"sigma": "z/10"}),
    "fixed": (DECAY, PLAIN, {"fixed": {"c": 1 / 3}}),
    "one parameter": (DECAY, PLAIN, {"fixed": {"c": 0, "A": 6}}),
    "bounded": (DECAY, PLAIN, {"bounds": {"tau": (0, None), "c": (-5, 5)}, "weights": "z"}),
    "on a bound": (DECAY, PLAIN, {"bounds": {"c": (None, 0.5), "tau": (0, 100)}}),
    "levels": ("y = Vm[g]*x/(K + x)", RATES, {}),
    "a fixed level": ("y = Vm[g]*x/(K[g] + x)", RATES, {"fixed": {"K[b]": 1.5}}),
    "numbers as levels": ("y = V[k]*x/(K + x)", RATES | {"k": np.arange(40) % 4 - 1.0}, {}),
    "conditions": ('y = (V + s*(g == "a"))*x/(K + x) + j*(x > 5)', RATES, {}),
    "a corner": ("y = a + b*(x - k)*(x > k)", {"x": x, "y": np.maximum(x - 4, 0) + noise / 9}, {}),
    "dates": (PEAK, {"x": np.arange(18262, 18302).astype("M8[D]"), "y": peak}, {}),
    "transformed": ("log(y) = log(A*exp(-k*x) + c)", PLAIN, {}),
    "scaled": ("y = A*e^(k*scale(x)) + c/e", PLAIN, {}),
    "reserved names": (
        "`in` = lambda*exp(-`2 µg/L`/T) + c + d*`if`",
        {"in": decay, "2 µg/L": x, "if": PLAIN["z"]},
        {},
    ),
    "the script's names": (
        "row = y*exp(-τ*t) + value + model*t + tau*t^2 + w*t^3",
        {"row": decay, "t": x},
        {"fixed": {"w": 0, "tau": 0}},
    ),
    "hostile levels": (
        "y = λ[g]*x/(K + x)",
        RATES | {"g": [HOSTILE, "é 😀", "é-😀", "NA"] * 10},
        {},
    ),
    "tiny": (DECAY, {"x": x * 1e-12, "y": decay * 1e-15}, {"bounds": {"tau": (0, None)}}),
    "huge": (DECAY, {"x": x * 1e12, "y": decay * 1e15}, {"bounds": {"tau": (0, None)}}),
    "far from zero": (PEAK, {"x": x + 1e8, "y": peak}, {}),
    "left of zero": (PEAK, {"x": x - 30, "y": -peak}, {}),
    "a far wave": ("y = A*sin(w*x + p)", {"x": x + 1e4, "y": np.sin(2 * x) + noise / 9}, {}),
    "growth in years": ("y = A*exp(k*x)", {"x": x + 2000, "y": np.exp(x / 5) + noise / 9}, {}),
    "a cubic in years": ("y = a + b*x + c*x^2 + d*x^3", {"x": x + 2000, "y": decay}, {}),
    "a power of zero": ("y = a*x^b", RATES, {}),
    "a dose of zero": ("y = top/(1 + (EC50/x)^h)", RATES, {}),
    "negative power": ("y = a*(x + 1)^b - c", PLAIN, {}),
    "undetermined": ("y = a*b*exp(-k*x) + c", PLAIN, {}),
    "an offset": ("y = x + c", PLAIN, {}),
    "a constant": ("y = c", PLAIN, {}),
    "exact": (DECAY, {"x": x, "y": 5 * np.exp(-x / 2) + 1}, {}),
}
# Those that code can run on as they stand.
NUMERIC = [name for name, case in CASES.items() if {*case[1]} <= {"x", "y", "z", "g"}]
NUMERIC = [name for name in NUMERIC if name not in ("dates", "hostile levels")]


@cache
def fitted(name):
    equation, data, options = CASES[name]
    return sq.fit(equation, data, **options)
