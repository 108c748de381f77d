"""A scene: the one value that says everything about what the page shows.

Undo, links, saved files, embeds and lessons are all scenes. Links last for ever, so within a
version a field may be added, with a default that keeps the old meaning, but never renamed,
removed or given another default.
"""

from dataclasses import dataclass, field
from typing import Literal

from squarely.app.data.scene import DataScene
from squarely.app.explore.scene import ExploreScene
from squarely.app.how.scene import HowScene
from squarely.errors import InputError

SCENE_VERSION = 1

View = Literal["explore", "data", "how"]


@dataclass(frozen=True)
class Scene:
    """Each view keeps its own section, so none overwrites another. `lesson` is a lesson's key."""

    version: int = SCENE_VERSION
    view: View = "explore"
    lesson: str | None = None
    explore: ExploreScene = field(default_factory=ExploreScene)
    data: DataScene = field(default_factory=DataScene)
    how: HowScene = field(default_factory=HowScene)

    def __post_init__(self) -> None:
        if self.version != SCENE_VERSION:
            origin = "a newer" if self.version > SCENE_VERSION else "an unknown"
            raise InputError(
                f"This scene comes from {origin} version of Squarely and cannot be opened here.",
                field="version",
            )


def checked_scene(scene: Scene) -> Scene:
    """A scene from a link or a file, with its defaults filled in. Reading it was the check."""
    return scene
