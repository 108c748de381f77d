"""Typing, pasting and filling. Whatever passes the table's edge makes it grow."""

from dataclasses import replace

import numpy as np

from squarely.app.data.table.clipboard import Grid, pasted_cells, split_headers
from squarely.app.data.table.column_edits import named, with_columns
from squarely.app.data.table.row_edits import with_rows
from squarely.app.data.table.view import CellBlock, RowOrder, shown_rows
from squarely.app.limits import LIMITS, check_limits
from squarely.data.reading.cells import clean
from squarely.data.steps.stepped_table import SteppedTable
from squarely.data.steps.steps import Steps
from squarely.errors import InputError
from squarely.notes import listed


def typed(
    table: SteppedTable, order: RowOrder, block: CellBlock, text: str, notes: list[str]
) -> Steps:
    if not (text := clean(text.replace("\0", ""))):
        block = _clipped(table, order, block)
    _check_size(max(block.rows, 1) * max(block.columns, 1))
    grid = [[text] * block.columns] * block.rows
    return _written(table, table.steps, order, block, grid, notes)


def pasted(
    table: SteppedTable, order: RowOrder, block: CellBlock, text: str, notes: list[str]
) -> tuple[Steps, CellBlock]:
    grid = pasted_cells(text)
    _check_size(sum(map(len, grid)))
    if len(grid) == len(grid[0]) == 1:
        return typed(table, order, block, grid[0][0], notes), block
    block = replace(block, rows=len(grid), columns=max(map(len, grid)))
    headers: list[str] = []
    is_empty = all(c.origin == "typed" and not c.cells.typed for c in block.columns_of(table))
    if is_empty and not block.row:
        headers, grid = split_headers(grid, notes)
    steps, keys = _widened(table, table.steps, block.column + max(block.columns, len(headers)))
    steps = named(table, steps, dict(zip(keys[block.column :], headers, strict=False)))
    block = replace(block, rows=len(grid))
    return _written(table, steps, order, block, grid, notes, keys), block


def filled_down(table: SteppedTable, order: RowOrder, block: CellBlock, notes: list[str]) -> Steps:
    first = block.row if block.rows > 1 else block.row - 1
    source = replace(block, row=max(first, 0), rows=1).rows_of(table, order)
    if first < 0 or not len(source):
        raise InputError("Choose a cell to copy, and the cells below it to fill.")
    texts = [column.cells.shown(source)[0] for column in block.columns_of(table)]
    below = CellBlock(first + 1, block.column, max(block.rows - 1, 1), len(texts))
    _check_size(below.rows * max(below.columns, 1))
    return _written(table, table.steps, order, below, [texts] * below.rows, notes)


def restored(table: SteppedTable, order: RowOrder, block: CellBlock) -> Steps:
    """Cells that are in no file have nothing to go back to, and stay."""
    cells, chosen = table.steps.typed, np.zeros(table.row_count, dtype=bool)
    chosen[block.rows_of(table, order)] = True
    for column in block.columns_of(table):
        for row in column.cells.typed:
            key, identity = table.holder(column, row), table.identity(row)
            if chosen[row] and identity > 0 and key in table.reading.table:
                cells[key].pop(identity, None)
    return table.steps.with_typed(cells)


def _clipped(table: SteppedTable, order: RowOrder, block: CellBlock) -> CellBlock:
    return replace(
        block, rows=len(block.rows_of(table, order)), columns=len(block.columns_of(table))
    )


def _check_size(cells: int) -> None:
    # Clearing a whole typed table covers its empty cells too.
    if cells > 2 * LIMITS["typed_cells"].high:
        check_limits(typed_cells=cells)


def _widened(table: SteppedTable, steps: Steps, count: int) -> tuple[Steps, list[str]]:
    """With at least `count` columns, and the keys of all that are shown."""
    keys = [column.key for column in table.shown]
    if count <= len(keys):
        return steps, keys
    steps, added = with_columns(table, steps, len(keys), count - len(keys))
    return steps, keys + added


def _check_shared(table: SteppedTable, header: str, pairs: list[tuple[int, str]]) -> None:
    """The last of two texts for one cell would silently replace the first."""
    texts: dict[int, str] = {}
    if any(texts.setdefault(row // table.repeats, text) != text for row, text in pairs):
        raise InputError(
            f"Stacked replicates share one cell of {header}, so they cannot differ in it. Put "
            "them side by side again first."
        )


def _written(
    table: SteppedTable,
    steps: Steps,
    order: RowOrder,
    block: CellBlock,
    grid: Grid,
    notes: list[str],
    keys: list[str] | None = None,
) -> Steps:
    if not (block.rows and block.columns):
        return steps
    if keys is None:
        steps, keys = _widened(table, steps, block.column + block.columns)
    rows, identities = block.rows_of(table, order).tolist(), table.layout.identities
    if (extra := block.row + block.rows - len(shown_rows(table, order))) > 0:
        steps, identities = with_rows(table, steps, len(identities), -(-extra // table.repeats))
        rows += range(table.row_count + extra - (block.rows - len(rows)), table.row_count + extra)
    keys = keys[block.column : block.column + block.columns]
    fixed = [c for key in keys if (c := table.by_key.get(key)) and not c.is_editable]
    if fixed:
        message = f"Other columns give {listed([c.header for c in fixed])}. Type in those instead."
        if len(fixed) == len(keys):
            raise InputError(message)
        notes.append(message)
    cells = steps.typed
    for place, key in enumerate(keys):
        column = table.by_key.get(key)
        pairs = [
            (row, line[place]) for row, line in zip(rows, grid, strict=True) if place < len(line)
        ]
        if column in fixed:
            continue
        check_limits(cell_length=max((len(text) for _, text in pairs), default=0))
        originals = table.originals(column, [row for row, _ in pairs]) if column else {}
        if table.steps.stack and not (column and column.origin == "stacked"):
            _check_shared(table, column.header if column else "a new column", pairs)
        for row, text in pairs:
            own = cells.setdefault(table.holder(column, row) if column else key, {})
            own[identity := int(identities[row // table.repeats])] = text
            # What the file says already is no edit.
            if text == originals.get(row, ""):
                del own[identity]
    return steps.with_typed(cells)
