"""What each column holds: a small histogram for its header, and the choices for its filter."""

from dataclasses import dataclass

from squarely.app.scene import Scene


@dataclass(frozen=True)
class ProfileRequest:
    column: int = 0
    columns: int = 50


@dataclass(frozen=True)
class ColumnProfile:
    """Of the rows that pass the filters. `bars` count equal bins, or the commonest levels."""

    key: str
    missing: int
    bars: tuple[int, ...]
    description: str


@dataclass(frozen=True)
class ColumnProfiles:
    columns: tuple[ColumnProfile, ...]


@dataclass(frozen=True)
class LevelRequest:
    key: str
    search: str = ""


@dataclass(frozen=True)
class LevelCount:
    level: str
    count: int


@dataclass(frozen=True)
class FilterChoices:
    """Of all rows. `more` levels are not listed. Text has no `range`."""

    levels: tuple[LevelCount, ...]
    more: int
    range: tuple[str, str] | None


def data_profiles(scene: Scene, request: ProfileRequest) -> ColumnProfiles:
    raise NotImplementedError


def data_filter_choices(scene: Scene, request: LevelRequest) -> FilterChoices:
    raise NotImplementedError
