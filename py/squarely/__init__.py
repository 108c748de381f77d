"""Least-squares regression that you can see, check and trust."""

from typing import TYPE_CHECKING

from squarely.api import Fit, fit
from squarely.data.generator import generate
from squarely.data.randomness import HeavyTailed, Normal, Uniform
from squarely.data.table import Table
from squarely.errors import InputError
from squarely.notes import Note

if TYPE_CHECKING:
    from squarely.data.reading.reader import read_table
else:

    def __getattr__(name: str) -> object:
        """The reader is imported on first use, so that the page starts without it."""
        if name != "read_table":
            raise AttributeError(f"module 'squarely' has no attribute {name!r}")
        from squarely.data.reading.reader import read_table

        return read_table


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
