"""An analysis: all that leads to a result, and its one evaluation.

file → table → partition → fit → predictions. The page and the command line only describe an
analysis and present what it gives. Descriptions are cheap, as each step remembers its last result.
"""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

import numpy as np

from squarely.arrays import Indices
from squarely.data.draws import split
from squarely.data.reading.file_table import FileTable
from squarely.data.reading.options import Numbering, ReadOptions
from squarely.data.reading.reader import Reading, read
from squarely.errors import InputError, blaming
from squarely.estimators.fitting import FitOptions, fit_model
from squarely.model.formula import DataModel
from squarely.notes import row_note
from squarely.stats.fit import Fit
from squarely.stats.prediction import Prediction, Score, predict, score_rows

NewRowsKind = Literal["held_out", "second"]


@dataclass(frozen=True)
class File:
    content: bytes
    options: ReadOptions
    numbering: Numbering = 2

    def read(self, like: FileTable | None = None) -> Reading:
        with blaming("file"):
            # No saved setting counts the rows of a second file.
            return _read(self.content, self.options, like, self.numbering if like is None else 2)


@dataclass(frozen=True)
class Split:
    """The share of the rows that is held out: shuffled by a seed, or else the last."""

    share: float
    seed: int | None


@dataclass(frozen=True, eq=False)
class Partition:
    """A table, and the indices of the rows that are offered to the fit, held out and excluded."""

    table: FileTable
    training: Indices
    test: Indices
    excluded: Indices


@dataclass(frozen=True, eq=False)
class UnseenRows:
    """Rows that the fit has not seen, and their `indices` in the file that they come from."""

    kind: NewRowsKind
    table: FileTable
    indices: Indices


@dataclass(frozen=True)
class Analysis:
    """`excluded` rows count from 1. `second` is a file to predict for, or to score on."""

    source: File
    model: DataModel
    split: Split | None = None
    excluded: tuple[int, ...] = ()
    second: File | None = None
    most_cells: int | None = None

    @property
    def reading(self) -> Reading:
        return self.source.read()

    @property
    def table(self) -> FileTable:
        return self.reading.table

    @property
    def second_reading(self) -> Reading:
        if self.second is None:
            raise InputError("No second file is loaded.", field="file")
        return self.second.read(like=self.table)

    @property
    def partition(self) -> Partition:
        return _partition(self.table, self.split, self.excluded)

    @property
    def fit(self) -> Fit:
        return _fit(self.partition, self.model, self.most_cells)

    def fit_of(self, model: DataModel, rows: Indices) -> Fit:
        """Another model of the same table."""
        return _fitted(model, self.table, rows, self.most_cells)

    @property
    def withheld(self) -> dict[int, str]:
        """Why rows were not offered to the fit, by their numbers."""
        held, gone = self.partition.test + 1, self.partition.excluded + 1
        return dict.fromkeys(held.tolist(), "held out") | dict.fromkeys(gone.tolist(), "excluded")

    def unseen(self, kind: NewRowsKind) -> UnseenRows:
        return (
            _held_out(self.partition) if kind == "held_out" else _whole(self.second_reading.table)
        )

    def prediction(self, kind: NewRowsKind, level: float) -> Prediction:
        return _prediction(self.fit, self.unseen(kind), level)

    def score(self, kind: NewRowsKind) -> Score:
        return _score(self.fit, self.unseen(kind))


# Bytes remember their hash, so only the first look-up reads them all.
_read = lru_cache(maxsize=2)(read)


@lru_cache(maxsize=1)
def _partition(table: FileTable, test: Split | None, excluded: tuple[int, ...]) -> Partition:
    """The split comes first, so that excluding one row moves no other across it."""
    n = table.row_count
    held, gone = np.zeros((2, n), dtype=bool)
    if test:
        held[split(n, test.share, test.seed)[1]] = True
    gone[[row - 1 for row in excluded if 1 <= row <= n]] = True
    return Partition(table, *map(np.flatnonzero, (~held & ~gone, held & ~gone, gone)))


@lru_cache(maxsize=1)
def _fit(partition: Partition, model: DataModel, most_cells: int | None) -> Fit:
    return _fitted(model, partition.table, partition.training, most_cells)


def _fitted(model: DataModel, table: FileTable, rows: Indices, most_cells: int | None) -> Fit:
    given = model.weights if model.weights.strip() else None
    weights, sigma = (given, None) if model.weighting == "weights" else (None, given)
    with blaming("formula"):
        options = FitOptions(weights=weights, sigma=sigma, rows=rows, most_cells=most_cells)
        return fit_model(model.formula, table, model.parameters, **options)


@lru_cache(maxsize=1)
def _held_out(partition: Partition) -> UnseenRows:
    if not len(partition.test):
        raise InputError("No rows are held out.")
    return UnseenRows("held_out", partition.table.take(partition.test), partition.test)


@lru_cache(maxsize=1)
def _whole(table: FileTable) -> UnseenRows:
    return UnseenRows("second", table, np.arange(table.row_count))


@lru_cache(maxsize=2)
def _prediction(fit: Fit, unseen: UnseenRows, level: float) -> Prediction:
    found = predict(fit, unseen.table, level)
    read = unseen.table.notes_on(fit.predictors, fit.sample.text_columns)
    return replace(found, notes=(*read, *found.notes))


@lru_cache(maxsize=2)
def _score(fit: Fit, unseen: UnseenRows) -> Score:
    score = score_rows(fit, unseen.table)
    if unseen.kind == "second":
        read = unseen.table.notes_on(fit.sample.columns, fit.sample.text_columns)
        return replace(score, notes=(*read, *score.notes))
    # The score's own notes count rows within the test set, not as the file does.
    lost = np.zeros(fit.sample.row_count, dtype=bool)
    lost[unseen.indices] = ~(np.isfinite(score.observed) & np.isfinite(score.predicted))
    reason = "a value is missing, or the fit has no prediction there"
    return replace(score, notes=tuple(row_note("missing", lost, "No score for", reason)))
