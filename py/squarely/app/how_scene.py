"""The How it works view's part of a scene."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class HowScene:
    """`subject` is the view whose model is explained: the one that was last on screen."""

    subject: Literal["explore", "data"] = "explore"
