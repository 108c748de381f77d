"""Finding the column that a typed name means."""

from collections.abc import Collection, Sequence

from squarely.errors import InputError
from squarely.model.expression import Span
from squarely.model.tokens import quote_name
from squarely.notes import listed


def match_column(name: str, columns: Collection[str]) -> str | None:
    """The column so named, or else the only one that differs just in letter case."""
    if name in columns:
        return name
    alike = [column for column in columns if column.casefold() == name.casefold()]
    return alike[0] if len(alike) == 1 else None


def find_column(name: str, columns: Collection[str], span: Span | None = None) -> str:
    if (found := match_column(name, columns)) is not None:
        return found
    raise InputError(
        f"There is no column {name!r}. {column_hint([name], columns)}".strip(), span=span
    )


def column_hint(names: Sequence[str], columns: Collection[str]) -> str:
    """The column that one of these names may have meant, or else all of them."""
    # Imported late: the page starts sooner without it.
    from difflib import get_close_matches

    for name in names:
        alike = [c for c in columns if c.startswith(f"{name} ") or c.casefold() == name.casefold()]
        if close := alike or get_close_matches(name[:200], list(columns), n=1):
            return f"Did you mean {quote_name(close[0])}?"
    return f"The columns are {listed([quote_name(c) for c in columns])}." if columns else ""
