"""The Your data view's part of a scene."""

from dataclasses import dataclass


@dataclass(frozen=True)
class DataScene:
    formula: str = ""
