"""Least-squares regression that you can see, check and trust."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from squarely.api import fit
    from squarely.data.distributions import HeavyTailed, Normal, Uniform
    from squarely.data.generator import generate
    from squarely.data.reading.reader import read_table
    from squarely.data.table import Table
    from squarely.errors import InputError
    from squarely.notes import Note
    from squarely.stats.fit import Fit
else:
    _MODULES = {
        "fit": "api",
        "generate": "data.generator",
        "read_table": "data.reading.reader",
        "Table": "data.table",
        "InputError": "errors",
        "Note": "notes",
        "Fit": "stats.fit",
    } | dict.fromkeys(("HeavyTailed", "Normal", "Uniform"), "data.distributions")

    def __getattr__(name: str) -> object:
        """Each name is imported on first use, so the page and the command load only their own."""
        if name not in _MODULES:
            raise AttributeError(f"module 'squarely' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"squarely.{_MODULES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Fit",
    "HeavyTailed",
    "InputError",
    "Normal",
    "Note",
    "Table",
    "Uniform",
    "fit",
    "generate",
    "read_table",
]
