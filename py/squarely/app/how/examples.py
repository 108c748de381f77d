"""Small problems that can stand in for the user's model. Links name them by their keys."""

from functools import cache

from squarely.app.how.scene import ExampleKey
from squarely.estimators.fitting import fit_model
from squarely.stats.fit import Fit

_X, _Y = [1, 2, 3, 4, 5], [2, 4, 3, 6, 5]

_EXAMPLES: dict[ExampleKey, tuple[str, dict[str, list[int]]]] = {
    "five": ("y ~ x", {"x": _X, "y": _Y}),
    "three": ("y ~ x", {"x": [0, 1, 2], "y": [-4, 3, 4]}),
    "singular": ("y ~ x + z", {"x": _X, "z": [2 * x for x in _X], "y": _Y}),
    "years": (
        "y ~ poly(year, 3)",
        {"year": list(range(2015, 2025)), "y": [4, 9, 11, 10, 9, 7, 8, 11, 16, 25]},
    ),
    "decay": ("y = a*exp(-k*t)", {"t": [0, 1, 2, 3, 4, 6], "y": [20, 11, 8, 4, 3, 1]}),
}


@cache
def example_regression(key: ExampleKey) -> Fit:
    return fit_model(*_EXAMPLES[key])
