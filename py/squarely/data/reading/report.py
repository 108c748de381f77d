"""What the reader found, guessed and left out, as data that a preview can show and override."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from squarely.data.reading.options import Convention, Numbering, ReadOptions
from squarely.data.table import ColumnType
from squarely.errors import InputError
from squarely.model.names import match_column
from squarely.notes import printable


@dataclass(frozen=True)
class Choice:
    """Another way to read the file: `options` is the complete set to read it again with."""

    label: str
    options: ReadOptions


@dataclass(frozen=True)
class Decision:
    """A guess that `option` can override. A `notable` one is also among the table's notes."""

    option: str
    column: str | None
    message: str
    notable: bool
    choices: tuple[Choice, ...]
    rows: tuple[int, ...] = ()


@dataclass(frozen=True)
class LeftOut:
    """A cell, or with no `column` a whole line. Titles and footers have no `row`."""

    line: int
    row: int | None
    column: str | None
    text: str
    reason: str


@dataclass(frozen=True)
class ColumnReport:
    """`missing` counts every cell without a value; `unreadable` those of them that held text."""

    name: str
    type: ColumnType
    unit: str
    missing: int
    unreadable: int


class AmbiguityError(InputError):
    """The file can be read in several ways, and only its owner knows which is meant.

    `question` is the message without its advice on keyword arguments. `field` names the option,
    and `values` holds that option's value for each of the `choices`.
    """

    def __init__(
        self, question: str, option: str, values: tuple[object, ...], choices: tuple[Choice, ...]
    ) -> None:
        advice = " or ".join(f"{option}={value!r}" for value in values)
        super().__init__(f"{question} Pass {advice}.", field=option)
        self.question = question
        self.values = values
        self.choices = choices


@dataclass(frozen=True)
class Precedent:
    """How the file was read that this one goes with."""

    separator: str
    conventions: Mapping[str, Convention]


@dataclass(frozen=True)
class Log:
    """Collects the report while a file is read. Alternatives map a label to an option's value."""

    options: ReadOptions
    precedent: Precedent | None = None
    numbering: Numbering = 2
    guesses: list[Decision] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)

    def aside(self) -> "Log":
        """For provisional guesses, which are not reported."""
        return replace(self, guesses=[], left_out=[])

    def like(self, name: str) -> Convention | None:
        """How the first file wrote this column, if this is a second one."""
        conventions = self.precedent.conventions if self.precedent else {}
        return conventions.get(match_column(name, conventions) or "")

    def guess(
        self,
        option: str,
        message: str,
        alternatives: Mapping[str, object],
        column: str | None = None,
        *,
        notable: bool = False,
        rows: Sequence[int] = (),
    ) -> None:
        choices = self._choices(option, alternatives, column)
        self.guesses.append(Decision(option, column, message, notable, choices, tuple(rows)))

    def ambiguity(
        self,
        option: str,
        question: str,
        alternatives: Mapping[str, object],
        column: str | None = None,
    ) -> AmbiguityError:
        choices = self._choices(option, alternatives, column)
        return AmbiguityError(question, option, tuple(alternatives.values()), choices)

    def skip(self, line: int, text: str, reason: str, row: int | None = None) -> None:
        self.left_out.append(LeftOut(line, row, None, text, reason))

    def _choices(
        self, option: str, alternatives: Mapping[str, object], column: str | None
    ) -> tuple[Choice, ...]:
        return tuple(
            Choice(label, self.options.changed(option, value, column))
            for label, value in alternatives.items()
        )


def quoted(text: str, longest: int = 40) -> str:
    """A cell's text as it appears in a one-line message."""
    words = " ".join(printable(text[: longest + 1]).split())
    return f'"{words[:longest]}…"' if len(text) > longest else f'"{words}"'
