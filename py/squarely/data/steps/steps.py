"""The steps from a file to a table. Saved scenes hold these fields, so their meanings are fixed.

Whatever order they were made in, they apply in this one: rows, cells, columns, stack, derived
columns, filters. They refer to a row by its *identity*, which is its number in the file or, for
one that was inserted, a negative number; and to a column by its *key*, which is its header in the
file or one made up for it. Expressions are the user's own text, and name columns as formulas do.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from squarely.errors import InputError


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

    def __post_init__(self) -> None:
        if len(self.rows) != len(self.texts):
            raise InputError("Each typed cell needs a row.", field="cells")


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

    def __post_init__(self) -> None:
        if len(self.keys) < 2 or len({*self.keys, self.values, self.labels}) < len(self.keys) + 2:
            raise InputError("Choose two or more columns to stack.", field="stack")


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

    @property
    def is_withheld(self) -> bool:
        return self.levels is None and self.range is None and self.condition is None


@dataclass(frozen=True)
class Steps:
    """`rows` lists the identities in order, as runs from a first to a last; None is the file's."""

    rows: tuple[tuple[int, int], ...] | None = None
    cells: TypedCells | None = None
    columns: tuple[ColumnStep, ...] = ()
    stack: Stack | None = None
    filters: tuple[RowFilter, ...] = ()

    @property
    def typed(self) -> dict[str, dict[int, str]]:
        """The typed cells by key and identity, as a copy to change."""
        return {c.key: dict(zip(c.rows, c.texts, strict=True)) for c in self.typed_columns}

    @property
    def typed_columns(self) -> tuple[ColumnCells, ...]:
        return (self.cells and self.cells.columns) or ()

    @property
    def typed_count(self) -> int:
        return sum(len(column.rows) for column in self.typed_columns)

    @property
    def withheld(self) -> list[str]:
        """What a link without data left behind."""
        cells = ["typed cells"] if self.cells and self.cells.columns is None else []
        return cells + ["filter"] * any(rule.is_withheld for rule in self.filters)

    def with_typed(self, cells: Mapping[str, Mapping[int, str]]) -> "Steps":
        columns = tuple(
            ColumnCells(k, (*own,), (*own.values(),)) for k, own in cells.items() if own
        )
        return replace(self, cells=TypedCells(columns) if columns else None)

    def without_withheld(self) -> "Steps":
        filters = tuple(rule for rule in self.filters if not rule.is_withheld)
        return replace(self, cells=self.cells if self.typed_columns else None, filters=filters)

    def in_order(self, keys: Sequence[str]) -> "Steps":
        """With each added column after its neighbour among these keys."""
        added = {step.key: step for step in self.columns if step.added}
        pairs = zip(("", *keys), keys, strict=False)
        placed = (replace(added[key], after=after) for after, key in pairs if key in added)
        return replace(self, columns=(*(s for s in self.columns if not s.added), *placed))

    def without_columns(self, gone: Collection[str], keys: Sequence[str]) -> "Steps":
        """`keys` are those of all columns, in order."""
        added = {step.key for step in self.columns if step.added}
        deleted = (
            ColumnStep(key, key, deleted=True) for key in keys if key in gone and key not in added
        )
        steps = replace(self, columns=(*(s for s in self.columns if s.key not in gone), *deleted))
        steps = steps.with_typed({key: own for key, own in self.typed.items() if key not in gone})
        return steps.in_order([key for key in keys if key not in gone])


def headers_of(in_file: Iterable[str], columns: Iterable[ColumnStep]) -> dict[str, str]:
    """The header of each column by its key, in the table's order."""
    headers, steps = {key: key for key in in_file}, {step.key: step for step in columns}
    followers: dict[str, list[str]] = {}
    for step in steps.values():
        if step.added:
            # One whose neighbour has left the file goes last.
            is_placed = step.after in headers or step.after == "" or step.after in followers
            followers.setdefault(step.after if is_placed else "\0", []).append(step.key)
            followers.setdefault(step.key, [])
    order, pending = [], ["\0", *reversed(headers), ""]
    while pending:
        order.append(key := pending.pop())
        pending += followers.pop(key, ())
    headers |= {key: step.header for key, step in steps.items() if step.added or key in headers}
    gone = {key for key, step in steps.items() if step.deleted}
    found = {key: headers[key] for key in order if key in headers and key not in gone}
    if len(set(found.values())) < len(found):
        raise InputError("Two columns have the same name.", field="file")
    return found


def added_key(number: int) -> str:
    """No header of a file starts with a space, so no later version of it can take this key."""
    return f" column {number}"
