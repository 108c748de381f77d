"""Things that the user should know about a result, as data."""

from collections.abc import Sequence
from dataclasses import dataclass

from squarely.arrays import Mask

_MOST_LISTED = 6


@dataclass(frozen=True)
class Note:
    """`kind` is a stable key for programs. `rows` count from 1, as people do."""

    kind: str
    message: str
    rows: tuple[int, ...] = ()
    terms: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.message


def listed(items: Sequence[object], conjunction: str = "and") -> str:
    """Items as a phrase, "a, b and c", cut short when there are many."""
    words = [str(item) for item in items[:_MOST_LISTED]]
    if len(items) > _MOST_LISTED:
        words.append(f"{len(items) - _MOST_LISTED:,} more")
    return f" {conjunction} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def named_rows(rows: Sequence[int]) -> str:
    """Row numbers as a phrase: "row 2" or "rows 2 and 4"."""
    return f"{'row' if len(rows) == 1 else 'rows'} {listed(rows)}"


def row_note(
    kind: str, marked: Mask, lead: str, reason: str, terms: tuple[str, ...] = ()
) -> list[Note]:
    """A note of the form "<lead> rows 2 and 4: <reason>.", or none if no row is marked."""
    rows = tuple((marked.nonzero()[0] + 1).tolist())
    return [Note(kind, f"{lead} {named_rows(rows)}: {reason}.", rows, terms)] if rows else []


def printable(text: str) -> str:
    """A user's text without line breaks, and without the codes that a terminal would obey."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
