"""Least-squares regression that you can see, check and trust."""

from squarely.api import Fit, fit
from squarely.data.generator import generate
from squarely.data.randomness import HeavyTailed, Normal, Uniform
from squarely.errors import InputError
from squarely.notes import Note

__all__ = ["Fit", "HeavyTailed", "InputError", "Normal", "Note", "Uniform", "fit", "generate"]
