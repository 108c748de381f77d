"""Runs in Pyodide at build time: which library files we ship, compiled for that very Python."""

import _imp
import marshal
import re
import sys
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER

# No use in any runtime of ours.
_WASTE = re.compile(
    r"""/tests/ | _tests\. | \.dist-info/(?!licenses/|LICENSE)
    | \.(pyi|pxd|h|c|cpp|a|pc|ini|f90|pyx|md|typed|build)$
    | ^OleFileIO | ^olefile/(?!(__init__|olefile)\.py$)
    | ^numpy/(f2py|distutils|_pyinstaller|conftest|_core/_simd|linalg/lapack_lite)""",
    re.VERBOSE,
)
# Modules that are imported at every start for the sake of what we never use, and their stand-ins.
_STAND_INS = {
    # These only attach documentation to numpy's functions.
    "numpy/_core/_add_newdocs.py": b"",
    "numpy/_core/_add_newdocs_scalars.py": b"",
    # Our Python never awaits anything.
    "asyncio/__init__.py": b"""
def __getattr__(name):
    if name.startswith("__"):
        raise AttributeError(name)
    return lambda *arguments: None
""",
    "pyodide/webloop.py": b"def _initialize_event_loop(): pass",
    # Packs take the place of Pyodide's package installer.
    "pyodide/_package_loader.py": b"""
class Folder:
    def __str__(self): return "/usr/lib"
SITE_PACKAGES = DSO_DIR = Folder()
def init_loaded_packages(): pass
""",
}
# Strips docstrings, which are a third of the size.
_LIBRARY_OPTIMISATION = 2


def library(archive_path: str) -> Iterator[tuple[str, bytes]]:
    # Imported here, lest it count among the modules that the page needs at its start.
    from zipfile import ZipFile

    with ZipFile(archive_path) as archive:
        for path in sorted(archive.namelist()):
            if not (path.endswith("/") or _WASTE.search(path) or _is_frozen(path)):
                content = _STAND_INS.get(path, archive.read(path))
                yield compiled(path, content, _LIBRARY_OPTIMISATION)


def compiled(path: str, content: bytes, optimisation: int = 0) -> tuple[str, bytes]:
    """A source file as bytecode that is imported without its source; any other file as it is."""
    if not path.endswith(".py"):
        return path, content
    code = compile(content, path, "exec", dont_inherit=True, optimize=optimisation)
    return f"{path}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def imported_files() -> list[str]:
    files = (getattr(module, "__file__", None) for module in list(sys.modules.values()))
    return [file for file in files if isinstance(file, str)]


def _is_frozen(path: str) -> bool:
    """Whether the interpreter has this module built in."""
    return _imp.is_frozen(path.removesuffix(".py").replace("/", "."))
