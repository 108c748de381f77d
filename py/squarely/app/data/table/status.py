"""What became of each row. Without a fit, a row counts as used if it would be offered to one."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

import numpy as np

from squarely.analysis import Analysis
from squarely.arrays import Column, Indices, Mask
from squarely.errors import InputError
from squarely.stats.tables import row_remarks

RowStatus = Literal["used", "excluded", "held_out", "filtered", "left_out", "empty"]


def rows_in_use(analysis: Analysis) -> int:
    return int(np.count_nonzero(_usage(analysis)[0]))


def statuses(analysis: Analysis, rows: Indices) -> Iterator[tuple[RowStatus, str]]:
    """Each with its reason."""
    table, excluded = analysis.table, set(analysis.excluded)
    used, held, remarks = _usage(analysis)
    for row in rows.tolist():
        failed = (
            each for each in table.filters if each.passes is not None and not each.passes[row]
        )
        if row + 1 in excluded:
            yield "excluded", "Excluded by you"
        elif not table.filled[row]:
            yield "empty", ""
        elif row in table.skipped:
            yield "left_out", "Left out ({1}): {0}".format(*table.skipped[row])
        elif not table.passing[row]:
            yield "filtered", f"Filtered out by {next(failed).text}"
        elif held[row]:
            yield "held_out", "Held out, to test the fit"
        elif used[row]:
            yield "used", ""
        else:
            yield "left_out", remarks[row] if remarks is not None else ""


# A fit that fails is not remembered elsewhere, and scrolling must not try it again and again.
@lru_cache(maxsize=1)
def _usage(analysis: Analysis) -> tuple[Mask, Mask, Column | None]:
    """The rows that are used, those that are held out, and why the fit left out others."""
    table = analysis.table
    used, held = np.zeros((2, table.row_count), dtype=bool)
    try:
        partition = analysis.partition
    except InputError:
        used |= table.passing
        used[[row - 1 for row in analysis.excluded if 1 <= row <= len(used)]] = False
        return used, held, None
    held[partition.test] = True
    try:
        fit = analysis.fit
    except InputError:
        used[partition.training] = True
        return used, held, None
    used[fit.rows] = True
    if fit.n == len(partition.training):
        return used, held, None
    # Of two notes on a row, the reader's comes first and says more.
    return used, held, row_remarks(reversed(fit.sample.notes), len(used), "Left out: ")
