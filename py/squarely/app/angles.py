"""The side from which a 3D plot is seen. Each view keeps its own in the scene."""

from dataclasses import dataclass

from squarely.app.limits import check_limits


@dataclass(frozen=True)
class Angles:
    """In radians: `turn` about the upright axis, and `tilt` from level to straight down."""

    turn: float = 0.6
    tilt: float = 0.36

    def __post_init__(self) -> None:
        check_limits(tilt=self.tilt)
