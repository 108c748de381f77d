"""What to call a row: "Norway" says more than "row 112"."""

from functools import lru_cache

from squarely.app.data.cells import shown_cells
from squarely.arrays import Indices
from squarely.data.steps.stepped_table import NamedColumn, SteppedTable

_ROWS_LOOKED_AT = 500
_COLUMNS_LOOKED_AT = 20
_LONGEST_LABEL = 60


def row_labels(table: SteppedTable, rows: Indices) -> list[str]:
    """A stacked row has the name of its replicate too."""
    parts = [shown_cells(column.cells.values[rows]) for column in _label_columns(table)]
    return [", ".join(filter(None, (part[k] for part in parts))) for k in range(len(rows))]


@lru_cache(maxsize=1)
def _label_columns(table: SteppedTable) -> list[NamedColumn]:
    """The first column of short texts that tells most rows apart."""
    texts = [c for c in table.shown if c.cells.values.dtype == object and c.origin != "label"]
    step = table.repeats * (len(table.layout) // _ROWS_LOOKED_AT | 1)
    filled = table.filled[::step]
    for column in texts[:_COLUMNS_LOOKED_AT]:
        distinct = set(column.cells.values[::step].tolist()) - {None}
        is_short = sum(map(len, distinct)) <= _LONGEST_LABEL * len(distinct)
        if 2 * len(distinct) > filled.sum() and is_short:
            return [column, *(each for each in table.shown if each.origin == "label")]
    return []
