"""Runs in Pyodide at build time: files compiled for that very Python, and which it imports."""

import _imp
import marshal
import sys
from importlib.util import MAGIC_NUMBER

# Strips docstrings, which are a third of the size.
_LIBRARY_OPTIMISATION = 2


def library(archive_paths: list[str]) -> tuple[dict[str, bytes], list[str]]:
    """The patched and compiled files of these archives, and the paths of those not to ship."""
    # Imported here, lest they count among the modules that the page needs at its start.
    from pathlib import Path
    from zipfile import ZipFile

    from libraries import patched, withheld

    sources = {"dataclass_cache.py": Path("dataclass_cache.py").read_bytes()}
    for archive in map(ZipFile, archive_paths):
        paths = (path for path in sorted(archive.namelist()) if not path.endswith("/"))
        sources |= {path: archive.read(path) for path in paths if not _is_frozen(path)}
    sources = patched(sources)
    unshipped = withheld(sources)
    files = {path: compiled(path, text, _LIBRARY_OPTIMISATION) for path, text in sources.items()}
    return dict(files.values()), [files[path][0] for path in sorted(unshipped)]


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
