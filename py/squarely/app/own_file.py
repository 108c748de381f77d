"""How a scene refers to one of the user's files without holding its content."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class OwnFile:
    """`key` is the SHA-256 of the bytes, in hexadecimal. The page finds these by their `kind`.

    `sealed` holds the settings that quote the file's cells, in a link that came without it. They
    are encrypted under its content, and the page applies them once it has that.
    """

    key: str
    name: str
    kind: Literal["file"] = "file"
    sealed: str = ""
