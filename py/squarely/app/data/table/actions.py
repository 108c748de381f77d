"""What the user can do to the table. Rows and columns are places as shown, counted from 0."""

from dataclasses import dataclass
from typing import Literal

from squarely.app.data.table.view import CellBlock


@dataclass(frozen=True)
class TypeCells:
    """One text for each cell of the block. Past the last row or column, the table grows."""

    block: CellBlock
    text: str
    kind: Literal["type"] = "type"


@dataclass(frozen=True)
class PasteCells:
    """The clipboard's text, from the block's first cell on. A single cell fills the block."""

    block: CellBlock
    text: str
    kind: Literal["paste"] = "paste"


@dataclass(frozen=True)
class OnBlock:
    """An action on the block's cells, or on its rows or its columns. Insertions go before it."""

    block: CellBlock
    kind: Literal[
        "fill_down",
        "restore",
        "insert_rows",
        "delete_rows",
        "insert_columns",
        "delete_columns",
        "exclude",
        "include",
    ]


@dataclass(frozen=True)
class NameColumn:
    """With no `unit`, the name may hold one, as "L (m)" does; else the column keeps its own."""

    key: str
    name: str
    unit: str | None = None
    kind: Literal["name"] = "name"


@dataclass(frozen=True)
class DeriveColumn:
    """A new last column, or with a `key` another expression for a derived one.

    An empty `name` leaves the name as it is, or makes one up.
    """

    expression: str
    name: str = ""
    key: str | None = None
    kind: Literal["derive"] = "derive"


@dataclass(frozen=True)
class StackColumns:
    """No `keys` puts stacked columns side by side again. An empty `name` is made up."""

    keys: tuple[str, ...]
    name: str = ""
    kind: Literal["stack"] = "stack"


@dataclass(frozen=True)
class DropWithheld:
    """Goes on without the cells and filters that a link left behind."""

    kind: Literal["drop_withheld"] = "drop_withheld"


TableAction = (
    TypeCells | PasteCells | OnBlock | NameColumn | DeriveColumn | StackColumns | DropWithheld
)
