"""From a scene to its tables and its fit. Every panel starts here, so each step is cached."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from squarely.app.data.scene import DataModel, DataScene, DataSource, HoldOut
from squarely.app.files import EXAMPLE_PREFIX, stored
from squarely.arrays import Indices
from squarely.data.reading.file_table import FileTable
from squarely.data.reading.reader import Reading, read
from squarely.data.table import Table
from squarely.errors import InputError, blaming
from squarely.stats.regression import Regression, regress
from squarely.stats.validation import split

MOST_CELLS = 50_000_000


@dataclass(frozen=True, eq=False)
class Partition:
    """A table, and the indices of the rows that are offered to the fit, held out and excluded."""

    table: FileTable
    training: Indices
    test: Indices
    excluded: Indices


def reading_of(source: DataSource, like: FileTable | None = None) -> Reading:
    prefix = EXAMPLE_PREFIX if source.file.kind == "example" else ""
    with blaming("file"):
        # No saved setting counts the rows of a second file.
        numbering = source.numbering if like is None else 2
        return _read(stored(prefix + source.file.key), source.options, like, numbering)


# Bytes remember their hash, so only the first look-up reads them all.
_read = lru_cache(maxsize=2)(read)


def sheet_of(reading: Reading, source: DataSource) -> str | None:
    """The sheet that was read: the one asked for, else the one that is not on offer instead."""
    guesses = (guess for guess in reading.guesses if guess.option == "sheet")
    others = {choice.options.sheet for guess in guesses for choice in guess.choices}
    return source.options.sheet or next((s for s in reading.sheets if s not in others), None)


def data_source(scene: DataScene) -> DataSource:
    if scene.source is None:
        raise InputError("No data is loaded yet. Open a file in Your data.", field="file")
    return scene.source


def data_table(scene: DataScene) -> FileTable:
    return reading_of(data_source(scene)).table


def second_reading(scene: DataScene, source: DataSource) -> Reading:
    return reading_of(source, like=data_table(scene))


def second_table(scene: DataScene) -> FileTable:
    if scene.second is None:
        raise InputError("No second file is loaded.", field="file")
    return second_reading(scene, scene.second).table


def data_partition(scene: DataScene) -> Partition:
    return _partition(data_table(scene), scene.hold_out, scene.excluded)


@lru_cache(maxsize=1)
def _partition(table: FileTable, hold_out: HoldOut, excluded: tuple[int, ...]) -> Partition:
    """The split comes first, so that excluding one row moves no other across it."""
    n = table.row_count
    held, gone = np.zeros((2, n), dtype=bool)
    if hold_out.method != "none":
        seed = hold_out.seed if hold_out.method == "shuffle" else None
        held[split(n, hold_out.share, seed)[1]] = True
    gone[[row - 1 for row in excluded if 1 <= row <= n]] = True
    return Partition(table, *map(np.flatnonzero, (~held & ~gone, held & ~gone, gone)))


def data_regression(scene: DataScene) -> Regression:
    return _regression(data_partition(scene), scene.model)


@lru_cache(maxsize=1)
def _regression(partition: Partition, model: DataModel) -> Regression:
    return fit_model(model, partition.table, partition.training)


def fit_model(model: DataModel, table: Table, rows: Indices) -> Regression:
    given = model.weights if model.weights.strip() else None
    weights, sigma = (given, None) if model.weighting == "weights" else (None, given)
    with blaming("formula"):
        return regress(
            model.formula, table, weights=weights, sigma=sigma, rows=rows, most_cells=MOST_CELLS
        )
