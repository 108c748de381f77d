"""A column's text, arranged so that little work is done per cell.

Each distinct text is read once. Beyond that, texts that differ only in their digits have one
*shape* ("12.50" and "73.25" are both "99.99"), and a pattern is matched once per shape.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from squarely.arrays import Indices

_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
# Every entry maps one character to one, so a span of a shape is a span of its texts.
_TO_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "−–‐‑\u00a0\u202f\u2009\u2007’٠١٢٣٤٥٦٧٨٩٫", "----    '0123456789."
)
# A leading zero stays in the shape: it tells "0,435" from "1,200", and "007" from "700".
_LEADING_ZERO = re.compile(r"0(?<![\d.,:/]0)(?=[.,]\d{3}|\d\d|\0|$)")
_TO_SHAPE = str.maketrans("012345678\x01", "9999999990")


@dataclass(frozen=True)
class Shape:
    """`members` are the indices of the distinct texts, and `count` the cells, of one shape."""

    pattern: str
    members: Indices
    texts: list[str]
    count: int


@dataclass(frozen=True)
class Cells:
    """Row i holds `texts[codes[i]]`."""

    texts: list[str]
    codes: Indices

    @cached_property
    def counts(self) -> Indices:
        return np.bincount(self.codes, minlength=len(self.texts))

    @cached_property
    def shapes(self) -> list[Shape]:
        plain = _to_ascii("\0".join(self.texts))
        texts = plain.split("\0")
        patterns, codes = _distinct(_digits_masked(plain).split("\0"))
        counts = np.bincount(codes, self.counts).tolist()
        groups = np.split(np.argsort(codes, kind="stable"), np.cumsum(np.bincount(codes))[:-1])
        return [
            Shape(pattern, members, [texts[i] for i in members.tolist()], int(count))
            for pattern, members, count in zip(patterns, groups, counts, strict=True)
        ]

    def rows_of(self, shapes: Sequence[Shape]) -> list[int]:
        """The rows, from 1, that hold these shapes."""
        chosen = np.zeros(len(self.texts), dtype=bool)
        chosen[np.concatenate([shape.members for shape in shapes])] = True
        return list((np.flatnonzero(chosen[self.codes]) + 1).tolist())


def cells_of(column: Sequence[str]) -> Cells:
    texts, codes = _distinct(column or [""])
    return Cells(list(map(str.strip, _normal("\0".join(texts)).split("\0"))), codes)


def clean(text: str) -> str:
    """One cell's text without padding and invisible marks."""
    return _normal(text).strip()


def shape_of(text: str) -> str:
    return _digits_masked(_to_ascii(text))


def _distinct(texts: Sequence[str]) -> tuple[list[str], Indices]:
    distinct = list(dict.fromkeys(texts))
    if len(distinct) == len(texts):
        return distinct, np.arange(len(texts))
    index = {text: code for code, text in enumerate(distinct)}
    return distinct, np.fromiter(map(index.__getitem__, texts), np.intp, len(texts))


def _normal(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def _to_ascii(text: str) -> str:
    return text if text.isascii() else text.translate(_TO_ASCII)


def _digits_masked(text: str) -> str:
    return _LEADING_ZERO.sub("\x01", text.replace("\x01", "?")).translate(_TO_SHAPE)
