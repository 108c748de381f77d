"""Named columns of equal length: the data that every later step starts from."""

from collections.abc import Mapping, Sequence
from typing import Literal, Never

import numpy as np

from squarely.arrays import Column, Indices, Mask, read_only
from squarely.errors import InputError
from squarely.model.headers import header_of, name_and_unit
from squarely.model.names import match_column
from squarely.notes import Note

ColumnType = Literal["number", "text", "date", "time"]

_TYPES: dict[str, ColumnType] = {"M": "date", "m": "time", "O": "text", "U": "text"}


class Table(dict[str, Column]):
    """Read-only columns by name. Row numbers are indices plus one.

    Numbers are float64 with nan for missing, text is an object array with None, dates are
    datetime64 and times of day timedelta64, both with NaT. It is a dict, as that is what a
    DataFrame is made from; so `len` counts the names, and `row_count` the rows.
    """

    notes: tuple[Note, ...]

    def __init__(self, columns: Mapping[str, Column], notes: Sequence[Note] = ()) -> None:
        super().__init__({name: read_only(column) for name, column in columns.items()})
        if len({len(column) for column in self.values()}) > 1:
            raise InputError("The columns of a table must all have the same length.")
        vars(self)["notes"] = tuple(notes)

    @property
    def row_count(self) -> int:
        return len(next(iter(self.values()), ()))

    def notes_on(self, names: Sequence[str], as_text: Sequence[str] = ()) -> list[Note]:
        """The notes about these columns, and those about the table as a whole.

        How cells became numbers is no concern for a column that is used `as_text`.
        """
        found = {match_column(name, self): name in as_text for name in names}
        wanted = {n for n in found if n and (not found[n] or column_type(self[n]) == "text")}
        return [note for note in self.notes if not note.terms or wanted.intersection(note.terms)]

    def take(self, rows: Indices) -> "Table":
        """Some of the rows, without the notes, whose row numbers would no longer hold."""
        return Table({name: column[rows] for name, column in self.items()})

    def unit(self, name: str) -> str:
        """One that the header does not hold, from a row of units or from the cells."""
        return ""

    def label(self, name: str) -> str:
        """The header, with a unit wherever that was given."""
        return name if name_and_unit(name)[1] else header_of(name, self.unit(name))

    def as_text(self, name: str) -> Column:
        """A column as text, if the table knows how its cells were written."""
        return self[name]

    def as_categories(self, name: str) -> Column:
        """The values, or their text where the values have lost what tells the cells apart."""
        return self[name]

    def _refuse(self, *_: object, **__: object) -> Never:
        raise TypeError("A Table is read-only. For one with other columns, use dict(table).")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[object, ...]:
        return _restored, (type(self), dict(self), vars(self))

    def __repr__(self) -> str:
        columns = ", ".join(f"{name} ({column_type(column)})" for name, column in self.items())
        return f"<Table of {self.row_count:,} rows: {columns}>"

    # A dict compares by contents, which arrays cannot answer with one truth value.
    __eq__ = object.__eq__
    __ne__ = object.__ne__
    __hash__ = object.__hash__  # type: ignore[assignment]


def _restored(kind: type[Table], columns: dict[str, Column], state: dict[str, object]) -> Table:
    table = kind.__new__(kind)
    Table.__init__(table, columns)
    vars(table).update(state)
    return table


def column_type(column: Column) -> ColumnType:
    return _TYPES.get(column.dtype.kind, "number")


def is_missing(column: Column) -> Mask:
    missing: Mask = np.equal(column, np.array(None)) if column.dtype == object else np.isnan(column)
    return missing
