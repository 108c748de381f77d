"""Inserting, deleting and excluding rows."""

from dataclasses import replace

import numpy as np

from squarely.app.limits import check_limits
from squarely.arrays import Indices
from squarely.data.steps.identities import runs_of
from squarely.data.steps.stepped_table import SteppedTable
from squarely.data.steps.steps import Steps


def with_rows(table: SteppedTable, steps: Steps, place: int, count: int) -> tuple[Steps, Indices]:
    """`count` empty rows before that place in the layout; and the identities of all rows."""
    layout = table.layout
    check_limits(inserted_rows=len(layout.inserted) + count)
    new = layout.identities.min(initial=0) - np.arange(1, count + 1)
    identities = np.insert(layout.identities, place, new)
    return replace(steps, rows=runs_of(identities, layout.file_rows)), identities


def without_rows(table: SteppedTable, rows: Indices, notes: list[str]) -> Steps:
    """Stacked rows share the cells of one row, which goes only if they all do."""
    layout, stack, cells = table.layout, table.steps.stack, table.steps.typed
    gone = np.bincount(rows // table.repeats, minlength=len(layout)) == table.repeats
    if stack and len(partial := rows[~gone[rows // table.repeats]]):
        check_limits(typed_cells=len(partial))
        for row in partial.tolist():
            identity = int(layout.identities[row // table.repeats])
            cells.setdefault(stack.keys[row % table.repeats], {})[identity] = ""
        notes.append("A stacked row goes only with its replicates, so its value was cleared.")
    for key, texts in cells.items():
        places = layout.places_of(list(texts)).tolist()
        pairs = zip(texts.items(), places, strict=True)
        cells[key] = dict(cell for cell, place in pairs if place >= 0 and not gone[place])
    steps = table.steps.with_typed(cells)
    return replace(steps, rows=runs_of(layout.identities[~gone], layout.file_rows))


def with_exclusions(excluded: tuple[int, ...], rows: Indices, *, exclude: bool) -> tuple[int, ...]:
    if not exclude:
        return tuple(np.setdiff1d(np.array(excluded, dtype=np.int64), rows + 1).tolist())
    check_limits(excluded=len(rows))
    return tuple(sorted({*excluded, *(rows + 1).tolist()}))
