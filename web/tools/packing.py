"""Runs in Pyodide at build time: files compiled for that very Python, and which it imports."""

import _ast
import _imp
import marshal
import sys
from importlib.util import MAGIC_NUMBER

# Strips docstrings, which are a third of the size.
_OPTIMISATION = 2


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
    files = {path: compiled(path, text) for path, text in sources.items()}
    return dict(files.values()), [files[path][0] for path in sorted(unshipped)]


def compiled(path: str, content: bytes) -> tuple[str, bytes]:
    """A source file as bytecode that is imported without its source; any other file as it is."""
    if not path.endswith(".py"):
        return path, content
    is_ours = path.startswith("squarely/")
    source = _without_signatures(path, content) if is_ours else content
    code = compile(source, path, "exec", dont_inherit=True, optimize=_OPTIMISATION)
    return f"{path}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def _without_signatures(path: str, content: bytes) -> _ast.Module:
    """A function's annotations compile to a second function. Only those of endpoints are read."""
    tree = _parsed(content, path)
    outermost = tree.body if path.startswith("squarely/app/") else []
    nodes: list[_ast.AST] = [tree]
    for node in nodes:
        if isinstance(node, _ast.FunctionDef) and (node not in outermost or node.name[0] == "_"):
            node.returns, own = None, node.args
            for argument in (*own.posonlyargs, *own.args, *own.kwonlyargs, own.vararg, own.kwarg):
                if argument:
                    argument.annotation = None
        # A dataclass without a docstring would spend time on writing itself one.
        if isinstance(node, _ast.ClassDef) and node.decorator_list:
            node.body += _parsed(b"__doc__ = ' '", path).body
        for block in ("body", "orelse"):
            nodes += getattr(node, block, [])
    return tree


def _parsed(content: bytes, path: str) -> _ast.Module:
    """Without the module ast, lest it count among those that the page needs at its start."""
    tree = compile(content, path, "exec", _ast.PyCF_ONLY_AST, dont_inherit=True)
    assert isinstance(tree, _ast.Module)
    return tree


def imported_files() -> list[str]:
    files = (getattr(module, "__file__", None) for module in list(sys.modules.values()))
    return [file for file in files if isinstance(file, str)]


def _is_frozen(path: str) -> bool:
    """Whether the interpreter has this module built in."""
    return _imp.is_frozen(path.removesuffix(".py").replace("/", "."))
