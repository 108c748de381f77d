"""Which row stands where. Places count from 0; see `steps` for what an identity is."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from squarely.arrays import Column, Indices, Mask
from squarely.data.draws import split
from squarely.data.reading.limits import MOST_ROWS
from squarely.errors import InputError

Runs = tuple[tuple[int, int], ...]

_GOLDEN = (5**0.5 - 1) / 2


@dataclass(frozen=True, eq=False)
class RowLayout:
    """The rows before any stacking. It is `plain` while they are just the file's."""

    identities: Indices
    file_rows: int
    plain: bool

    def __len__(self) -> int:
        return len(self.identities)

    @cached_property
    def inserted(self) -> Indices:
        return np.flatnonzero(self.identities < 0)

    @cached_property
    def sources(self) -> Indices:
        """Each row's index in the file; 0 for an inserted one."""
        return np.maximum(self.identities - 1, 0)

    @cached_property
    def _places(self) -> Indices:
        """By identity, with the negative ones counted from the end."""
        places = np.full(self.file_rows + 1 - self.identities.min(initial=0), -1, dtype=np.intp)
        places[self.identities] = np.arange(len(self))
        return places

    def places_of(self, identities: Sequence[int] | Indices) -> Indices:
        """-1 for a row that is not there."""
        wanted = np.clip(np.array(identities, dtype=np.int64), -(2**30), 2**30).astype(np.intp)
        there = (wanted <= self.file_rows) & (wanted > self.file_rows - len(self._places))
        return self._places[np.where(there, wanted, 0)]

    def arranged(self, column: Column) -> Column:
        """A column of the file, with gaps in the inserted rows."""
        if self.plain:
            return column
        values: Column = column.take(self.sources)
        values[self.inserted] = None
        return values

    def held_out(self, share: float, seed: int | None, filled: Mask) -> Mask:
        """The file's rows are split as if there were no steps, so no step moves a row across."""
        held = np.zeros(len(self), dtype=bool)
        if self.file_rows:
            in_file = np.zeros(self.file_rows + 1, dtype=bool)
            in_file[split(self.file_rows, share, seed)[1] + 1] = True
            held = in_file[np.maximum(self.identities, 0)]
        if seed is not None:
            # Multiples of the golden ratio fill a share evenly, however few they are.
            turns = (self.identities[self.inserted] + seed * 2**0.5) * _GOLDEN
            held[self.inserted] = turns % 1 < share
        elif self.file_rows:
            held = np.logical_or.accumulate(held)
        elif len(rows := np.flatnonzero(filled)) > 1:
            held[rows[split(len(rows), share, None)[1]]] = True
        return held


def layout_of(runs: Runs | None, file_rows: int) -> RowLayout:
    if runs is None:
        return RowLayout(np.arange(1, file_rows + 1), file_rows, plain=True)
    refusal = InputError("The inserted and deleted rows do not go with this file.", field="file")
    if sum(abs(last - first) + 1 for first, last in runs) > MOST_ROWS:
        raise InputError(f"A table may have {MOST_ROWS:,} rows at most.")
    if not all(0 < a <= b <= file_rows or -2 * MOST_ROWS <= b <= a < 0 for a, b in runs):
        raise refusal
    parts = [
        np.arange(abs(first), abs(last) + 1) * (1 if first > 0 else -1) for first, last in runs
    ]
    layout = RowLayout(np.concatenate([np.arange(0), *parts]), file_rows, plain=False)
    if (layout.places_of(layout.identities) != np.arange(len(layout))).any():
        raise refusal
    return layout


def runs_of(identities: Indices, file_rows: int) -> Runs | None:
    if not len(identities):
        return () if file_rows else None
    ends = np.flatnonzero(np.diff(identities) != np.sign(identities[:-1]))
    firsts, lasts = identities[np.append(0, ends + 1)], identities[np.append(ends, -1)]
    runs = tuple(zip(firsts.tolist(), lasts.tolist(), strict=True))
    return None if runs == ((1, file_rows),) else runs
