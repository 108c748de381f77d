"""Trying a file before it enters the scene, so that a failed import changes nothing."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from squarely.app.data.model import data_regression, reading_of, second_source
from squarely.app.data.scene import DataModel, DataScene, DataSource
from squarely.app.data.suggestion import suggested_formula
from squarely.app.scene import Scene
from squarely.data.examples import EXAMPLES
from squarely.data.reading.options import ReadOptions
from squarely.data.reading.report import AmbiguityError, Choice, Reading
from squarely.errors import InputError
from squarely.model.formula import parse_formula
from squarely.model.weights import read_weighting


@dataclass(frozen=True)
class Candidate:
    """A source, and the field of the scene that it is meant for."""

    source: DataSource
    slot: Literal["source", "second"] = "source"


@dataclass(frozen=True)
class Accepted:
    data: DataScene
    kind: Literal["accepted"] = "accepted"


@dataclass(frozen=True)
class Question:
    question: str
    choices: tuple[Choice, ...]
    kind: Literal["question"] = "question"


def read_candidate(scene: DataScene, candidate: Candidate) -> Reading:
    source = candidate.source
    return reading_of(source if candidate.slot == "source" else second_source(scene, source))


def data_import(scene: Scene, candidate: Candidate) -> Accepted | Question:
    data, source = scene.data, candidate.source
    try:
        reading = read_candidate(data, candidate)
    except AmbiguityError as error:
        return Question(error.question, error.choices)
    if candidate.slot == "second":
        # A file that lacks a predictor is refused now, beside the button that loaded it.
        data_regression(data).curve({name: column[:1] for name, column in reading.table.items()})
        return Accepted(replace(data, second=source))
    if data.source and data.source.file.key == source.file.key:
        with suppress(InputError):
            return Accepted(_read_again(data, data.source, source, reading))
    formula = suggested_formula(reading.table)
    if source.file.kind == "example" and source.options == ReadOptions():
        formula = next(each.formula for each in EXAMPLES if each.key == source.file.key)
    return Accepted(DataScene(source, model=DataModel(formula)))


def _read_again(data: DataScene, old: DataSource, new: DataSource, reading: Reading) -> DataScene:
    """The same analysis, if its columns are still there. Exclusions follow their lines."""
    parse_formula(data.model.formula, reading.table)
    read_weighting(data.model.weights.strip() or None, None, reading.table)
    excluded: tuple[int, ...] = ()
    if data.excluded and old.options.sheet == new.options.sheet:
        lines = reading_of(old).lines
        marked = np.zeros(max(lines[-1], reading.lines[-1]) + 1, dtype=bool)
        marked[[lines[row - 1] for row in data.excluded if 1 <= row <= len(lines)]] = True
        excluded = tuple((np.flatnonzero(marked[reading.lines]) + 1).tolist())
    return replace(data, source=new, excluded=excluded)
