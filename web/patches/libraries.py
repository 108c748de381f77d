"""Our changes to the files of Python, Pyodide and the wheels, made as the build compiles them."""

from collections.abc import Collection
from fnmatch import filter as matching
from typing import NamedTuple


class StalePatchError(Exception):
    def __init__(self, patch: str, why: str) -> None:
        super().__init__(
            f"The patch “{patch}” no longer matches: {why}. See web/patches/README.md."
        )


class Edit(NamedTuple):
    """Replaces a text that the file holds exactly once."""

    name: str
    path: str
    old: str
    new: str

    def applied(self, source: str) -> str:
        if (count := source.count(self.old)) != 1:
            raise StalePatchError(self.name, f"{self.path} has {self.old!r} {count} times")
        return source.replace(self.old, self.new)


class StandIn(NamedTuple):
    """Replaces a module by the few names that Pyodide asks of it as it starts."""

    name: str
    path: str
    # Texts that show the original still to have those names.
    signs: tuple[str, ...] = ()
    source: str = ""

    def applied(self, source: str) -> str:
        for sign in self.signs:
            if sign not in source:
                raise StalePatchError(self.name, f"{self.path} lacks {sign!r}")
        refusal = f"The patch “{self.name}” no longer matches: its stand-in lacks "
        return f"{self.source}\ndef __getattr__(name): raise AttributeError({refusal!r} + name)\n"


PATCHES = (
    Edit(
        "dataclass cache",
        "dataclasses.py",
        "exec(txt, self.globals, ns)",
        "exec(__import__('dataclass_cache').compiled(txt), self.globals, ns)",
    ),
    # These two modules only attach documentation to numpy's functions.
    Edit(
        "numpy's docstrings",
        "numpy/_core/__init__.py",
        "    _add_newdocs,\n    _add_newdocs_scalars,\n",
        "\n\n",
    ),
    # Our Python never awaits anything.
    Edit(
        "event loop",
        "pyodide/__init__.py",
        "from .webloop import _initialize_event_loop\n\n"
        "_initialize_event_loop()\ndel _initialize_event_loop\n",
        "",
    ),
    # Pyodide's C code imports it, but takes nothing from it until something is awaited.
    StandIn("asyncio", "asyncio/__init__.py"),
    # Packs take the place of Pyodide's package installer.
    StandIn(
        "package loader",
        "pyodide/_package_loader.py",
        ("\nSITE_PACKAGES = ", " DSO_DIR = ", "\ndef init_loaded_packages()"),
        """
class Folder:  # Not a str, which JavaScript would get as a string with no __str__.
    def __str__(self): return "/usr/lib"
SITE_PACKAGES = DSO_DIR = Folder()
def init_loaded_packages(): pass
""",
    ),
)

# No use in any runtime of ours, so not even compiled.
OMITTED = """
    */tests/* *_tests.* *.pyi *.pxd *.h *.c *.a *.pc *.ini *.pyx *.md *.typed *.build
    OleFileIO* olefile/doc/* olefile/*.html olefile/*.rst olefile/*.txt olefile/olefile2.py
    numpy/f2py/* numpy/_pyinstaller/* numpy/conftest.py numpy/linalg/lapack_lite.*
    numpy/_core/_simd.* numpy/_core/_add_newdocs*
"""

# Not shipped, but there for pytest. The unit tests in the runtime fail if the product imports one.
WITHHELD = """
    *.dist-info/* numpy/random/* numpy/fft/* numpy/testing/* numpy/ctypeslib/* numpy/matlib.py
    numpy/core/* pyodide/http/* pyodide/console.py pyodide/_node* pyodide/webloop.py
    asyncio/* concurrent/* multiprocessing/* email/* http/* xml/* xmlrpc/* wsgiref/* unittest/*
    _pyrepl/* sqlite3/* zoneinfo/* ctypes/macholib/* importlib/metadata/* tomllib/*
    pdb.py bdb.py cmd.py pydoc.py doctest.py trace.py profile.py cProfile.py pstats.py timeit.py
    argparse.py optparse.py getopt.py ftplib.py imaplib.py poplib.py smtplib.py mailbox.py
    socketserver.py netrc.py mimetypes.py plistlib.py wave.py tarfile.py configparser.py
    pickletools.py modulefinder.py _pydatetime.py _pyio.py ipaddress.py html/parser.py
    _markupbase.py compileall.py py_compile.py pyclbr.py symtable.py tabnanny.py zipapp.py
    fileinput.py filecmp.py shelve.py getpass.py stringprep.py pty.py tty.py rlcompleter.py
    webbrowser.py sched.py quopri.py uuid.py ssl.py _ssl.py socket.py _sysconfigdata*
    urllib/request.py urllib/robotparser.py urllib/response.py logging/config.py logging/handlers.py
"""


def patched(files: dict[str, bytes]) -> dict[str, bytes]:
    omitted = _trimmed("omitted files", OMITTED, files)
    kept = {path: content for path, content in files.items() if path not in omitted}
    for patch in PATCHES:
        if patch.path not in kept:
            raise StalePatchError(patch.name, f"{patch.path} is gone")
        kept[patch.path] = patch.applied(kept[patch.path].decode()).encode()
    return kept


def withheld(paths: Collection[str]) -> set[str]:
    return _trimmed("withheld modules", WITHHELD, paths)


def check_imported(paths: Collection[str]) -> None:
    """Given the compiled files that the page imports: a patch to any other saves nothing."""
    for patch in PATCHES:
        if f"{patch.path}c" not in paths:
            raise StalePatchError(patch.name, f"nothing imports {patch.path}")


def _trimmed(patch: str, patterns: str, paths: Collection[str]) -> set[str]:
    matches = {pattern: matching(paths, pattern) for pattern in patterns.split()}
    if stale := [pattern for pattern, found in matches.items() if not found]:
        raise StalePatchError(patch, f"there is no {' and no '.join(stale)}")
    return {path for found in matches.values() for path in found}
