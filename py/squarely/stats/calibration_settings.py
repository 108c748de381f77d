"""How a batch of unknowns is to be read. Scenes hold this, so it imports next to nothing."""

from dataclasses import dataclass
from numbers import Real
from typing import Literal

from squarely.errors import InputError

LimitMethod = Literal["ich", "din"]


@dataclass(frozen=True)
class CalibrationSettings:
    """A column that is None goes by the usual names, and "" is none. `limits` flag the unknowns."""

    sample: str | None = None
    dilution: str | None = None
    limits: LimitMethod = "ich"
    alpha: float = 0.01

    def __post_init__(self) -> None:
        check_alpha(self.alpha)


def check_alpha(alpha: float) -> None:
    if not (isinstance(alpha, Real) and 1e-9 <= alpha < 0.5):
        raise InputError("alpha must lie between 0 and 0.5, as in 0.01.", field="alpha")
