"""Least-squares regression that you can see, check and trust."""

from squarely.errors import InputError
from squarely.notes import Note

__all__ = ["InputError", "Note"]
