"""One action on the table, as a new scene."""

from dataclasses import dataclass, field

from squarely.app.data.scene import DataScene
from squarely.app.data.table.actions import TableAction
from squarely.app.data.table.view import CellBlock, RowOrder
from squarely.app.scene import Scene


@dataclass(frozen=True)
class EditRequest:
    action: TableAction
    order: RowOrder = field(default_factory=RowOrder)


@dataclass(frozen=True)
class EditedTable:
    """`block` is what a paste covered. `notes` tell what else changed, or was passed over."""

    data: DataScene
    block: CellBlock | None = None
    notes: tuple[str, ...] = ()


def data_edit(scene: Scene, request: EditRequest) -> EditedTable:
    raise NotImplementedError
