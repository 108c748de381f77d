"""Runs in the shipped runtime: proof that trimming removed nothing that the product can import."""

import ast
import builtins
import os
import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

_NATIVE_ONLY_LIBRARIES = ("matplotlib", "narwhals")


def import_all_that_the_product_names(unshipped: set[str]) -> None:
    """Every import statement, however deep in a rare branch, must work with what we ship."""
    for path in sorted(Path("py/squarely").rglob("*.py")):
        module = ".".join(path.with_suffix("").parts[1:]).removesuffix(".__init__")
        if module in unshipped:
            continue
        import_module(module)
        for name in _imported_names(path):
            if not name.startswith(("squarely", *_NATIVE_ONLY_LIBRARIES)):
                import_module(name)


def run_guarded_tests(unshipped: set[str], wheels: list[str], extra_options: str) -> int:
    """Libraries import more as they run, and only running them shows what."""
    sys.path += [str(Path(wheel).resolve()) for wheel in wheels]
    sys.path_importer_cache.clear()
    os.environ["PYTEST_ADDOPTS"] = extra_options
    import pytest

    plain_import = builtins.__import__

    def guarded_import(name: str, *arguments: Any, **options: Any) -> ModuleType:
        module = plain_import(name, *arguments, **options)
        trimmed = unshipped & {name, module.__name__}
        if (
            trimmed
            and not name.startswith("squarely")
            and _for_the_page(sys._getframe(1), unshipped)
        ):
            pytest.fail(f"The product imports {trimmed.pop()}, which the runtime does not ship.")
        return module

    builtins.__import__ = guarded_import
    plugins = ["-p", "no:cacheprovider", "-p", "no:faulthandler"]
    # Without "py" on the path, the tests meet the shipped bytecode and not the sources.
    options = ["-o", "pythonpath=tests .", "--capture=sys", "--quiet"]
    return int(pytest.main([*plugins, *options, "tests/unit"]))


def _imported_names(path: Path) -> Iterator[str]:
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module


def _for_the_page(frame: FrameType | None, unshipped: set[str]) -> bool:
    """Whether shipped product code, rather than a test or native-only code, led to this frame."""
    while frame:
        module = frame.f_globals.get("__name__", "")
        if module.startswith("squarely"):
            return module not in unshipped
        if module.startswith(("tests", "_pytest")):
            return False
        frame = frame.f_back
    return False
