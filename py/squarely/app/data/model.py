"""From a scene to the analysis that it describes. Every panel starts here."""

from squarely.analysis import Analysis, File, Split
from squarely.app.data.scene import DataScene, DataSource
from squarely.app.files import EXAMPLE_PREFIX, stored
from squarely.data.reading.file_table import FileTable
from squarely.data.reading.reader import Reading
from squarely.data.steps.stepped_table import SteppedTable
from squarely.errors import InputError
from squarely.stats.fit import Fit

MOST_CELLS = 50_000_000


def analysis_of(scene: DataScene, *, with_second: bool = False) -> Analysis:
    """The second file is left out unless it is wanted, as it may be yet to be supplied."""
    test = scene.hold_out
    seed = test.seed if test.method == "shuffle" else None
    return Analysis(
        _file(data_source(scene)),
        scene.model,
        None if test.method == "none" else Split(test.share, seed),
        scene.excluded,
        _file(scene.second) if with_second and scene.second else None,
        MOST_CELLS,
        scene.steps,
    )


def fit_of(scene: DataScene) -> Fit:
    return analysis_of(scene).fit


def table_of(scene: DataScene) -> SteppedTable:
    return analysis_of(scene).table


def reading_of(source: DataSource, like: FileTable | None = None) -> Reading:
    return _file(source).read(like)


def _file(source: DataSource) -> File:
    if source.file.kind == "typed":
        return File(None, source.options)
    prefix = EXAMPLE_PREFIX if source.file.kind == "example" else ""
    return File(stored(prefix + source.file.key), source.options, source.numbering)


def sheet_of(reading: Reading, source: DataSource) -> str | None:
    """The sheet that was read: the one asked for, else the one that is not on offer instead."""
    guesses = (guess for guess in reading.guesses if guess.option == "sheet")
    others = {choice.options.sheet for guess in guesses for choice in guess.choices}
    return source.options.sheet or next((s for s in reading.sheets if s not in others), None)


def data_source(scene: DataScene) -> DataSource:
    if scene.source is None:
        raise InputError("No data is loaded yet. Open a file in Your data.", field="file")
    return scene.source
