"""The bytes of the user's files, under the keys by which scenes refer to them."""

from importlib import import_module

from squarely.errors import InputError

EXAMPLE_PREFIX = "example:"

_contents: dict[str, bytes] = {}


def store(key: str, content: bytes) -> None:
    _contents[key] = content


def forget(key: str) -> None:
    _contents.pop(key, None)


def stored(key: str) -> bytes:
    """A file that was stored, or for "example:NAME" one that comes with the page."""
    contents = _contents
    if key.startswith(EXAMPLE_PREFIX):
        # The build writes this module from a package of public data sets.
        contents = import_module("squarely_examples").CONTENTS
        key = key.removeprefix(EXAMPLE_PREFIX)
    if key not in contents:
        raise InputError("The data file is not here any more. Load it again.", field="file")
    return contents[key]
