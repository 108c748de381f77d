"""The steps from a file to a table. Saved scenes hold these fields, so their meanings are fixed.

Whatever order they were made in, they apply in this one: rows, cells, columns, stack, derived
columns, filters. They refer to a row by its *identity*, which is its number in the file or, for
one that was inserted, a negative number; and to a column by its *key*, which is its header in the
file or one made up for it. Expressions are the user's own text, and name columns as formulas do.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class ColumnStep:
    """A column that is renamed, deleted or `added`. One with an `expression` is derived.

    An added column stands after the one whose key is `after`, or first if that is empty.
    """

    key: str
    header: str
    added: bool = False
    after: str = ""
    expression: str | None = None
    deleted: bool = False


@dataclass(frozen=True)
class ColumnCells:
    """What was typed into a column, with the identity of each text's row."""

    key: str
    rows: tuple[int, ...]
    texts: tuple[str, ...]


@dataclass(frozen=True)
class TypedCells:
    """There are no `columns` in a link that came without its data."""

    columns: tuple[ColumnCells, ...] | None = None


@dataclass(frozen=True)
class Stack:
    """Each row becomes one for each of the columns with these `keys`.

    `values` and `labels` are the keys of two added columns: the cell, and where it came from.
    """

    keys: tuple[str, ...]
    values: str
    labels: str


@dataclass(frozen=True)
class RowFilter:
    """The rows to keep: by the `levels` or the `range` of the column `key`, or by a `condition`.

    The level "" is a missing value. The ends of a range are as typed, belong to it, and are open
    if empty. All three are None in a link that came without its data.
    """

    key: str = ""
    levels: tuple[str, ...] | None = None
    range: tuple[str, str] | None = None
    condition: str | None = None


@dataclass(frozen=True)
class Steps:
    """`rows` lists the identities in order, as runs from a first to a last; None is the file's."""

    rows: tuple[tuple[int, int], ...] | None = None
    cells: TypedCells | None = None
    columns: tuple[ColumnStep, ...] = ()
    stack: Stack | None = None
    filters: tuple[RowFilter, ...] = ()


def added_key(number: int) -> str:
    """No header of a file starts with a space, so no later version of it can take this key."""
    return f" column {number}"
