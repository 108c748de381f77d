"""A model as it is typed, before it meets any data."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class DataModel:
    """`weights` is a column or arithmetic on columns, or empty; `weighting` says what it holds."""

    formula: str = ""
    weights: str = ""
    weighting: Literal["weights", "sigma"] = "weights"
