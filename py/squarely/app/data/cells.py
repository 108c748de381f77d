"""Parts of a table, small enough to show."""

from collections.abc import Sequence
from typing import TypeVar

from squarely.arrays import Column
from squarely.explain.exports import cell_texts

_Item = TypeVar("_Item")

_LONGEST_TEXT = 200


def page_of(items: Sequence[_Item], page: int, size: int) -> tuple[Sequence[_Item], int]:
    """That page of the items, or the nearest page that there is; and the number of pages."""
    pages = max(-(-len(items) // size), 1)
    start = size * min(max(page, 0), pages - 1)
    return items[start : start + size], pages


def shown_cells(column: Column) -> tuple[str, ...]:
    """Each value as text; empty where it is missing."""
    if column.dtype == object:
        return tuple(shortened(cell or "") for cell in column)
    return tuple(cell_texts(column))


def shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…"
