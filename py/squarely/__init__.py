"""Least-squares regression that you can see, check and trust."""

from squarely.api import Fit, fit
from squarely.errors import InputError
from squarely.notes import Note

__all__ = ["Fit", "InputError", "Note", "fit"]
