"""One action on the table, as a new scene."""

from dataclasses import dataclass, field, replace

from squarely.app.data.carried_models import carried_models
from squarely.app.data.carried_values import time_unit_changes, with_same_levels
from squarely.app.data.following import followed
from squarely.app.data.model import table_of
from squarely.app.data.scene import DataScene
from squarely.app.data.table import cell_edits, column_edits, row_edits
from squarely.app.data.table.actions import (
    DeriveColumn,
    DropWithheld,
    NameColumn,
    OnBlock,
    PasteCells,
    StackColumns,
    TableAction,
    TypeCells,
)
from squarely.app.data.table.typed_model import followed_model
from squarely.app.data.table.view import CellBlock, RowOrder
from squarely.app.scene import Scene
from squarely.data.steps.stepped_table import SteppedTable
from squarely.data.steps.steps import Steps
from squarely.notes import listed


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
    data, action, order = scene.data, request.action, request.order
    if isinstance(action, DropWithheld):
        return EditedTable(replace(data, steps=data.steps.without_withheld()))
    table, notes, block = table_of(data), list[str](), None
    match action:
        case OnBlock(chosen, "exclude" | "include" as kind):
            rows = chosen.rows_of(table, order)
            excluded = row_edits.with_exclusions(data.excluded, rows, exclude=kind == "exclude")
            return EditedTable(replace(data, excluded=excluded))
        case OnBlock():
            steps = _on_block(table, order, action, notes)
        case TypeCells(chosen, text):
            steps = cell_edits.typed(table, order, chosen, text, notes)
        case PasteCells(chosen, text):
            steps, block = cell_edits.pasted(table, order, chosen, text, notes)
        case NameColumn():
            steps = column_edits.renamed(table, table.steps, action)
        case DeriveColumn():
            steps = column_edits.derived(table, action)
        case StackColumns(keys):
            steps = column_edits.stacked(table, action) if keys else column_edits.unstacked(table)
    return EditedTable(_with_steps(data, table, steps, notes), block, tuple(notes))


def _with_steps(data: DataScene, before: SteppedTable, steps: Steps, notes: list[str]) -> DataScene:
    lost: list[str] = []
    edited, names = followed(replace(data, steps=steps), before, lost, notes)
    table = table_of(edited)
    if not before.layout.file_rows:
        edited = replace(edited, model=followed_model(data.model, edited.model, before, table))
    if any(name not in table for name in names):
        edited = carried_models(edited, [*dict.fromkeys([*names, *table])], table, lost, notes)
    if steps.stack and (steps.rows, steps.cells) == (before.steps.rows, before.steps.cells):
        edited = with_same_levels(edited, before)
    notes += time_unit_changes(before, table)
    if lost:
        notes.append(f"This also removed {listed(lost)}.")
    return edited


def _on_block(table: SteppedTable, order: RowOrder, action: OnBlock, notes: list[str]) -> Steps:
    block = action.block
    match action.kind:
        case "fill_down":
            return cell_edits.filled_down(table, order, block, notes)
        case "restore":
            return cell_edits.restored(table, order, block)
        case "insert_rows":
            first = block.rows_of(table, order)[:1].tolist() or [table.row_count]
            count = -(-block.rows // table.repeats)
            return row_edits.with_rows(table, table.steps, first[0] // table.repeats, count)[0]
        case "delete_rows":
            return row_edits.without_rows(table, block.rows_of(table, order), notes)
        case "insert_columns":
            return column_edits.with_columns(table, table.steps, block.column, block.columns)[0]
    return column_edits.without_columns(table, block.columns_of(table))
