"""Bytecode for the methods that `dataclasses` writes, which the build compiles ahead of time.

Shipped beside `dataclasses`, which libraries.py edits to call `compiled`.
"""

import marshal
from importlib.util import source_hash
from types import CodeType

try:
    with open(__file__.replace(".pyc", ".bin"), "rb") as file:
        _code_by_hash: dict[bytes, CodeType] = marshal.loads(file.read())
except FileNotFoundError:  # Only while the build is making it.
    _code_by_hash = {}


def compiled(source: str) -> CodeType:
    # The texts themselves would only add to the download.
    key = source_hash(source.encode())
    if key not in _code_by_hash:
        _code_by_hash[key] = compile(source, "<dataclass>", "exec")
    return _code_by_hash[key]


def dump() -> bytes:
    if not _code_by_hash:
        raise RuntimeError("The patch “dataclass cache” no longer matches: nothing called it.")
    return marshal.dumps(_code_by_hash)
