"""Bytecode for the methods that `dataclasses` writes, which the build compiles ahead of time.

The standard library compiles them at every import, and in WebAssembly that is a tenth of our start.
"""

import dataclasses
import marshal
from contextlib import suppress
from types import CodeType
from typing import Any

_code_by_source: dict[str, CodeType] = {}
# The file is absent only while the build is making it.
with suppress(FileNotFoundError), open(__file__.replace(".pyc", ".bin"), "rb") as file:
    _code_by_source = marshal.loads(file.read())


def _define_methods(source: str, scope: dict[str, Any], names: dict[str, Any]) -> None:
    if source not in _code_by_source:
        _code_by_source[source] = compile(source, "<dataclass>", "exec")
    exec(_code_by_source[source], scope, names)  # noqa: S102 (the standard library's own text)


def dump() -> bytes:
    return marshal.dumps(_code_by_source)


vars(dataclasses)["exec"] = _define_methods
