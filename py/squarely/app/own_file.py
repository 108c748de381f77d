"""How a scene refers to one of the user's files without holding its content."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class OwnFile:
    """`key` is the SHA-256 of the bytes, in hexadecimal. The page finds these by their `kind`."""

    key: str
    name: str
    kind: Literal["file"] = "file"
