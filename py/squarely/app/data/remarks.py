"""What the reader noted about a model's columns, with the other ways to read them."""

from dataclasses import dataclass

from squarely.data.reading.reader import Reading
from squarely.data.reading.report import Choice
from squarely.stats.fit import Fit


@dataclass(frozen=True)
class ReadingRemark:
    message: str
    choices: tuple[Choice, ...]


def reading_remarks(reading: Reading, fit: Fit) -> tuple[ReadingRemark, ...]:
    notes = reading.table.notes_on(fit.sample.columns, fit.sample.text_columns)
    return tuple(ReadingRemark(note.message, reading.choices[note]) for note in notes)
