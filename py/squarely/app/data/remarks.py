"""What the reader noted about a model's columns, with the other ways to read them."""

from dataclasses import dataclass

from squarely.data.reading.report import Choice
from squarely.data.steps.stepped_table import SteppedTable
from squarely.stats.fit import Fit


@dataclass(frozen=True)
class ReadingRemark:
    message: str
    choices: tuple[Choice, ...]


def reading_remarks(table: SteppedTable, fit: Fit) -> tuple[ReadingRemark, ...]:
    notes = table.notes_on(fit.sample.columns, fit.sample.text_columns)
    return tuple(
        ReadingRemark(note.message, table.choices[note]) for note in notes if note in table.choices
    )
