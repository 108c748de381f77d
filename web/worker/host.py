"""The worker's side of Python: it calls the door, and notices when a pack has yet to be fetched."""

import gc
import json
import sys
from pathlib import Path

import dataclass_cache  # noqa: F401 (it must be in place before the first dataclass)

# Starting up makes many objects and little garbage, so collecting would only slow it.
gc.disable()

from squarely.app import door  # noqa: E402

_pack_by_module: dict[str, str] = json.loads(Path(__file__).with_name("packs.json").read_bytes())


class PackNeeded(BaseException):
    """Not an ImportError, which a library might catch and take for a missing feature."""


class _PackFinder:
    """Last on the import path, so it sees only modules that are not installed."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name in _pack_by_module:
            raise PackNeeded(_pack_by_module[name])


sys.meta_path.append(_PackFinder())


def answer(request_json: str) -> tuple[str, bytes] | str:
    """The door's answer, or the name of the pack to install before asking again."""
    try:
        reply = door.answer(request_json)
    except PackNeeded as needed:
        # Folder listings are cached, and are about to change.
        sys.path_importer_cache.clear()
        return str(needed)
    if not gc.isenabled():
        gc.freeze()
        gc.enable()
    return reply


def store(key: str, path: str) -> None:
    file = Path(path)
    door.store(key, file.read_bytes())
    file.unlink()


forget = door.forget
