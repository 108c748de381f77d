"""What a check reports, and how sure it must be before it does."""

from dataclasses import dataclass
from typing import Literal

# Each check is a test at this level, shared out over everything that it looks at.
FALSE_ALARMS = 0.01


@dataclass(frozen=True)
class Remedy:
    """A new formula, new weights, or a row (from 1) to exclude. With none, only advice."""

    label: str
    formula: str | None = None
    weights: str | None = None
    row: int | None = None


@dataclass(frozen=True)
class Finding:
    kind: Literal["curvature", "unequal_spread", "influential_row", "collinearity"]
    message: str
    remedy: Remedy
