"""The range of each setting. The page's controls and scenes from links obey the same table."""

import math
from dataclasses import dataclass

from squarely.data.draws import LARGEST_SEED
from squarely.errors import InputError


@dataclass(frozen=True)
class Limit:
    """`subject` names the setting at the start of a sentence."""

    subject: str
    low: float
    high: float


LIMITS: dict[str, Limit] = {
    "n": Limit("The number of points", 0, 1_000_000),
    "seed": Limit("The seed", 0, LARGEST_SEED),
    "degree": Limit("The degree", 0, 25),
    "centre": Limit("The centre", -1e15, 1e15),
    "spread": Limit("The spread", 0, 1e15),
    "outliers": Limit("The share of outliers", 0, 0.5),
    "growth": Limit("The growth of the spread", 0, 3),
    "correlation": Limit("The correlation", -1, 1),
    "refits": Limit("The number of refits", 2, 1000),
    "coefficient": Limit("The power of the chosen coefficient", 0, 25),
    "edits": Limit("The number of edited points", 0, 10_000),
    "coordinate": Limit("A coordinate", -1e100, 1e100),
    "axes": Limit("The number of kept axes", 0, 20),
    "tilt": Limit("The tilt of a 3D plot", 0, math.pi / 2),
    "share": Limit("The share of rows held out", 0.01, 0.9),
    "folds": Limit("The number of folds", 2, 100),
    "level": Limit("The level of an interval", 0.5, 0.9999),
    "pinned": Limit("The number of pinned models", 0, 8),
    "excluded": Limit("The number of excluded rows", 0, 10_000),
}


def check_limits(**settings: float) -> None:
    """Refuse the first setting that is outside the limit of the same name."""
    for name, value in settings.items():
        limit = LIMITS[name]
        if not limit.low <= value <= limit.high:
            low, high = (
                f"{end:,}" if isinstance(end, int) else f"{end:g}"
                for end in (limit.low, limit.high)
            )
            raise InputError(f"{limit.subject} must be from {low} to {high}.", field=name)
