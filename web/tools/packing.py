"""Runs in Pyodide at build time: which library files we ship, compiled for that very Python."""

import marshal
import re
import sys
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER

# No use in any runtime of ours.
_WASTE = re.compile(
    r"""/tests/ | \.dist-info/ | \.(pyi|pxd|h|c|cpp|a|pc|ini|f90|pyx|md|typed|build)$ | _tests\.
    | ^numpy/(f2py|distutils|_pyinstaller|conftest|_core/_simd) | /LICENSE""",
    re.VERBOSE,
)
# These only attach documentation to numpy's functions, which takes time at every start.
_DOCUMENTATION = re.compile(r"^numpy/_core/_add_newdocs")
# Strips docstrings, which are a third of the size.
_LIBRARY_OPTIMISATION = 2


def library(archive_path: str) -> Iterator[tuple[str, bytes]]:
    # Imported here, lest it count among the modules that the page needs at its start.
    from zipfile import ZipFile

    with ZipFile(archive_path) as archive:
        for path in sorted(archive.namelist()):
            if not (path.endswith("/") or _WASTE.search(path)):
                content = b"" if _DOCUMENTATION.match(path) else archive.read(path)
                yield compiled(path, content, _LIBRARY_OPTIMISATION)


def compiled(path: str, content: bytes, optimisation: int = 0) -> tuple[str, bytes]:
    """A source file as bytecode that is imported without its source; any other file as it is."""
    if not path.endswith(".py"):
        return path, content
    code = compile(content, path, "exec", dont_inherit=True, optimize=optimisation)
    return f"{path}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def imported_files() -> list[str]:
    return [file for module in list(sys.modules.values()) if (file := vars(module).get("__file__"))]
