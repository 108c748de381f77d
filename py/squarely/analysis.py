"""An analysis: all that leads to a result, and its one evaluation.

file → steps → table → partition → fit → predictions. The page and the command line only describe
an analysis and present what it gives. Descriptions are cheap, as each stage keeps its last result.
"""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal

import numpy as np

from squarely.arrays import Indices
from squarely.data.reading.file_table import FileTable
from squarely.data.reading.options import Numbering, ReadOptions
from squarely.data.reading.reader import Reading, no_file, read
from squarely.data.steps.applying import Memory, applied
from squarely.data.steps.second_file import stepped_like
from squarely.data.steps.stepped_table import SteppedTable
from squarely.data.steps.steps import Steps
from squarely.data.table import Table, is_missing
from squarely.errors import InputError, blaming
from squarely.estimators.fitting import FitOptions, fit_model
from squarely.model.expression import names_in
from squarely.model.formula import DataModel
from squarely.model.names import match_column
from squarely.model.renaming import columns_named
from squarely.notes import row_note
from squarely.stats.fit import Fit
from squarely.stats.prediction import Prediction, Score, predict_as_read, score_rows

NewRowsKind = Literal["held_out", "second"]


@dataclass(frozen=True)
class File:
    """A table that is typed in has no `content`."""

    content: bytes | None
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
    """Of a table's rows that pass its filters: those offered to the fit, held out and excluded."""

    table: SteppedTable
    training: Indices
    test: Indices
    excluded: Indices


@dataclass(frozen=True, eq=False)
class UnseenRows:
    """Rows that the fit has not seen, and their `indices` in the file that they come from."""

    kind: NewRowsKind
    table: Table
    indices: Indices


@dataclass(frozen=True)
class Analysis:
    """`excluded` rows count from 1, after the steps. `second` is a file to predict or score."""

    source: File
    model: DataModel
    split: Split | None = None
    excluded: tuple[int, ...] = ()
    second: File | None = None
    most_cells: int | None = None
    steps: Steps = field(default_factory=Steps)

    @property
    def reading(self) -> Reading:
        return self.source.read()

    @property
    def table(self) -> SteppedTable:
        return _table(self.reading, self.steps)

    @property
    def second_table(self) -> SteppedTable:
        if self.second is None:
            raise InputError("No second file is loaded.", field="file")
        return _second_table(self.table, self.second.read(like=self.reading.table))

    @property
    def partition(self) -> Partition:
        table = self.table
        for problem in filter(None, (each.problem for each in table.filters)):
            message = f"The filter cannot be applied. {problem.message}"
            raise InputError(message, field="filter", span=problem.span)
        return _partition(table, self.split, self.excluded)

    @property
    def fit(self) -> Fit:
        return _fit(self.partition, self.model, self.most_cells)

    def fit_of(self, model: DataModel, rows: Indices) -> Fit:
        """Another model of the same table."""
        return _fitted(model, self.table, rows, self.most_cells)

    @property
    def withheld(self) -> dict[int, str]:
        """Why rows were not offered to the fit, by their numbers."""
        return dict.fromkeys((self.partition.test + 1).tolist(), "held out") | self.set_aside

    @property
    def set_aside(self) -> dict[int, str]:
        """Those of them that the user filtered out or excluded."""
        table = self.table
        filtered = np.flatnonzero(table.filled & ~table.passing) + 1
        reasons = dict.fromkeys(filtered.tolist(), f"filtered out by {table.filter_text}")
        return reasons | {row: "excluded" for row in self.excluded if 1 <= row <= table.row_count}

    def unseen(self, kind: NewRowsKind) -> UnseenRows:
        if kind == "held_out":
            return _held_out(self.partition)
        fit, table = self.fit, self.second_table
        # The response may be absent, but not in another unit.
        measured = [name for name in names_in(fit.formula.response) if match_column(name, table)]
        table.check([*fit.predictors, *measured])
        return _whole(table)

    def prediction(self, kind: NewRowsKind, level: float) -> Prediction:
        return _prediction(self.fit, self.unseen(kind), level)

    def score(self, kind: NewRowsKind) -> Score:
        return _score(self.fit, self.unseen(kind))


# Bytes remember their hash, so only the first look-up reads them all.
@lru_cache(maxsize=2)
def _read(
    content: bytes | None, options: ReadOptions, like: FileTable | None, numbering: Numbering
) -> Reading:
    return no_file(options) if content is None else read(content, options, like, numbering)


_memory = Memory()
_second_table = lru_cache(maxsize=1)(stepped_like)


@lru_cache(maxsize=1)
def _table(reading: Reading, steps: Steps) -> SteppedTable:
    return applied(reading, steps, _memory)


@lru_cache(maxsize=1)
def _partition(table: SteppedTable, test: Split | None, excluded: tuple[int, ...]) -> Partition:
    """The split comes first, so that excluding or filtering moves no row across it."""
    n = table.row_count
    held, gone = np.zeros((2, n), dtype=bool)
    if test:
        filled = table.filled[:: table.repeats]
        held = table.layout.held_out(test.share, test.seed, filled).repeat(table.repeats)
    gone[[row - 1 for row in excluded if 1 <= row <= n]] = True
    kept = table.passing & ~gone
    return Partition(table, *map(np.flatnonzero, (kept & ~held, kept & held, table.passing & gone)))


@lru_cache(maxsize=1)
def _fit(partition: Partition, model: DataModel, most_cells: int | None) -> Fit:
    table = partition.table
    if table.filter_text and table.filled.any() and not table.passing.any():
        raise InputError(f"No row passes the filter {table.filter_text}.", field="filter")
    if not table.layout.file_rows:
        _check_typed_rows(table, model)
    return _fitted(model, table, partition.training, most_cells)


def _check_typed_rows(table: SteppedTable, model: DataModel) -> None:
    """A table that is being typed in is not yet at fault."""
    names = columns_named(model.formula, table)
    gaps = [is_missing(table[name]) for name in names if name not in table.unusable]
    count = np.count_nonzero(~np.logical_or.reduce([~table.filled, *gaps]))
    if count < 2:
        more = "one more row" if count else "two rows"
        raise InputError(f"Type in {more}, and the fit appears.", field="rows")


def _fitted(model: DataModel, table: SteppedTable, rows: Indices, most_cells: int | None) -> Fit:
    given = model.weights if model.weights.strip() else None
    weights, sigma = (given, None) if model.weighting == "weights" else (None, given)
    with blaming(model.weighting):
        table.check(columns_named(model.weights, table, bare=True) if table.unusable else ())
    with blaming("formula"):
        table.check(columns_named(model.formula, table) if table.unusable else ())
        options = FitOptions(weights=weights, sigma=sigma, rows=rows, most_cells=most_cells)
        options["uncertainty"] = _uncertainty(model, table)
        fit = fit_model(model.formula, table, model.parameters, **options)
        if table.steps.stack:
            _check_replicates(table, fit)
        return fit


def _check_replicates(table: SteppedTable, fit: Fit) -> None:
    """Stacking repeats the other columns. Copies of a row would shrink every standard error."""
    columns = table.behind([*names_in(fit.formula.response), *fit.predictors])
    is_copied = (np.diff(fit.rows // table.repeats) == 0).any()
    if is_copied and all(column.origin != "stacked" for column in columns):
        (values,) = (column.header for column in table.shown if column.origin == "stacked")
        raise InputError(
            f"This model leaves out the stacked column {values}, so it would count copies of each "
            f"row. Use {values}, or put the stacked columns side by side again."
        )


def _uncertainty(model: DataModel, table: SteppedTable) -> dict[str, str]:
    """One whose column is gone waits for it to come back."""
    return {
        u.column: u.amount for u in model.uncertainties if u.amount.strip() and u.column in table
    }


@lru_cache(maxsize=1)
def _held_out(partition: Partition) -> UnseenRows:
    if not len(partition.test):
        raise InputError("No rows are held out.")
    return UnseenRows("held_out", partition.table.take(partition.test), partition.test)


@lru_cache(maxsize=1)
def _whole(table: Table) -> UnseenRows:
    return UnseenRows("second", table, np.arange(table.row_count))


@lru_cache(maxsize=2)
def _prediction(fit: Fit, unseen: UnseenRows, level: float) -> Prediction:
    return predict_as_read(fit, unseen.table, level)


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
