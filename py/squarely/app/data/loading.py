"""Trying a file before it enters the scene, so that a failed import changes nothing."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from squarely.app.data.carrying import carried_over, is_same_table
from squarely.app.data.model import analysis_of, fit_of, reading_of
from squarely.app.data.rereading import carried_options
from squarely.app.data.scene import EMPTY_TABLE, FIRST_DISPLAY, DataScene, DataSource
from squarely.app.data.suggestion import suggested_formula
from squarely.app.scene import Scene
from squarely.data.examples import EXAMPLES
from squarely.data.reading.options import ReadOptions
from squarely.data.reading.reader import Reading
from squarely.data.reading.report import AmbiguityError, Choice
from squarely.errors import InputError
from squarely.model.formula import ColumnUncertainty, DataModel
from squarely.stats.batch import holds_unknowns


@dataclass(frozen=True)
class Candidate:
    """A source, and the field of the scene that it is meant for."""

    source: DataSource
    slot: Literal["source", "second"] = "source"


@dataclass(frozen=True)
class Accepted:
    """`origin` says if the settings are new, or those of the same table or of another.

    `lost` names each setting that no longer applies. `notes` say what became of an equation.
    """

    data: DataScene
    origin: Literal["new", "same", "carried"] = "same"
    lost: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    kind: Literal["accepted"] = "accepted"


@dataclass(frozen=True)
class Question:
    question: str
    choices: tuple[Choice, ...]
    kind: Literal["question"] = "question"


def read_candidate(scene: DataScene, candidate: Candidate) -> Reading:
    source = _numbered(scene, candidate.source)
    return reading_of(
        source, None if candidate.slot == "source" else analysis_of(scene).reading.table
    )


def _numbered(scene: DataScene, source: DataSource) -> DataSource:
    """An analysis keeps the numbering of its file; any other file gets today's."""
    old = scene.source
    return replace(
        source, numbering=old.numbering if old and old.file.key == source.file.key else 2
    )


def data_import(scene: Scene, candidate: Candidate) -> Accepted | Question:
    data, source = scene.data, _numbered(scene.data, candidate.source)
    try:
        if candidate.slot == "second":
            data = replace(data, second=source)
            analysis = analysis_of(data, with_second=True)
            if holds_unknowns(analysis.second_table, analysis.fit):
                return Accepted(data)
            table = analysis.unseen("second").table
            # A file that lacks a predictor is refused now, beside the button that loaded it.
            fit_of(data).curve({name: column[:1] for name, column in table.items()})
            return Accepted(data)
        return _continued(data, source) or _started(source)
    except AmbiguityError as error:
        return Question(error.question, error.choices)


def _started(source: DataSource) -> Accepted:
    if source.file.kind == "typed":
        return Accepted(replace(EMPTY_TABLE, source=source), "new")
    model, quantities = DataModel(suggested_formula(reading_of(source).table)), tuple[str, ...]()
    if source.file.kind == "example" and source.options == ReadOptions():
        example = next(each for each in EXAMPLES if each.key == source.file.key)
        bars = tuple(ColumnUncertainty(*own) for own in example.uncertainties)
        model, quantities = DataModel(example.formula, uncertainties=bars), example.quantities
    data = DataScene(source, model=model, quantities=quantities, show=FIRST_DISPLAY)
    return Accepted(data, "new")


def _continued(data: DataScene, source: DataSource) -> Accepted | None:
    """The analysis in hand on this source, if it is the same file or a version of it."""
    if (old := data.source) is None:
        return None
    if old.file.key != source.file.key and {old.file.kind, source.file.kind} != {"file"}:
        return None
    before = None
    # The old file is absent when a link came without it.
    with suppress(InputError):
        before = reading_of(old)
    if is_same_table(old, before, source):
        moved = carried_over(data, before, source, reading_of(source))
        return moved and Accepted(moved[0], "same", tuple(moved[1]), tuple(moved[2]))
    carried, unsuited = carried_options(old, before, source)
    try:
        reading = reading_of(carried)
    except InputError:
        # Whatever is asked or refused should be about the file as it came.
        carried, reading = source, reading_of(source)
        unsuited = ["the settings for reading the file"]
    if (moved := carried_over(data, before, carried, reading)) is None:
        return None
    data, lost, notes = moved
    return Accepted(data, "carried", (*unsuited, *lost), tuple(notes))
