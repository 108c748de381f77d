"""How to read a file. Saved scenes hold these fields, so their names and meanings are fixed."""

from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from squarely.data.table import ColumnType
from squarely.errors import InputError

DecimalMark = Literal[".", ","]
DateOrder = Literal["dmy", "mdy", "ymd"]
# What the first part of "25:30" counts.
Clock = Literal["hours", "minutes"]
# A saved scene names columns and counts rows, so it says by which rules they were found. Those of
# numbering 1 leave out rows without plain values at either end and lines within stray quotes, and
# choose the names without regard to what describes them.
Numbering = Literal[1, 2]


@dataclass(frozen=True)
class ColumnOptions:
    """Settings for one column, which win over those for the whole file."""

    name: str
    type: ColumnType | None = None
    decimal: DecimalMark | None = None
    date_order: DateOrder | None = None
    missing: tuple[str, ...] = ()
    not_missing: tuple[str, ...] = ()
    clock: Clock | None = None
    first_year: int | None = None

    def __post_init__(self) -> None:
        _check_choices(self, type=ColumnType)
        _check_notation(self)


@dataclass(frozen=True)
class ReadOptions:
    """None leaves a setting to be guessed. Lines count from 1, as an editor or a sheet does."""

    sheet: str | None = None
    encoding: str | None = None
    # One character; " " is any run of spaces, and "  " a run of two or more.
    separator: str | None = None
    decimal: DecimalMark | None = None
    date_order: DateOrder | None = None
    # 0 says that the file has no header.
    header_line: int | None = None
    first_line: int | None = None
    last_line: int | None = None
    # Whether each row starts with a label that has no name in the header, as R writes them.
    row_names: bool | None = None
    pad_short_rows: bool | None = None
    keep_totals: bool = False
    percent_as_fraction: bool = False
    # Whether "Male" and "male" are two categories.
    keep_case: bool = False
    # Codes that mean "no value", beside the usual ones; and usual ones that are real categories.
    missing: tuple[str, ...] = ()
    not_missing: tuple[str, ...] = ()
    columns: tuple[ColumnOptions, ...] = ()
    clock: Clock | None = None
    # Two-digit years lie in the hundred years from this one.
    first_year: int | None = None
    # Whether a row that may be a summary, but may as well be data, is left out.
    skip_likely_totals: bool = False
    # Whether quotes make one cell of several lines that could each be a row.
    join_quoted_rows: bool | None = None

    def __post_init__(self) -> None:
        _check_notation(self)
        for name, least in (("header_line", 0), ("first_line", 1), ("last_line", 1)):
            line = getattr(self, name)
            if line is not None and (type(line) is not int or line < least):
                raise InputError(f"{name} must be a whole number from {least} up.", field=name)
        for name in ("sheet", "encoding", "separator"):
            text = getattr(self, name)
            if text is not None and (not isinstance(text, str) or "\0" in text):
                raise InputError(f"{name} must be given as text.", field=name)
        if self.separator not in (None, "  ") and not is_separator(self.separator or ""):
            message = "The separator must be one character that is no part of a number or a word."
            raise InputError(message, field="separator")

    def column(self, name: str) -> ColumnOptions:
        """The settings that apply to one column, with the file's filled in."""
        own = self._own(name)
        return replace(
            own,
            decimal=own.decimal or self.decimal,
            date_order=own.date_order or self.date_order,
            clock=own.clock or self.clock,
            first_year=own.first_year or self.first_year,
            missing=own.missing + self.missing,
            not_missing=own.not_missing + self.not_missing,
        )

    def changed(self, option: str, value: Any, column: str | None = None) -> "ReadOptions":
        """These options with one setting changed, for the file or for one column."""
        if column is None:
            return replace(self, **{option: value})
        others = [own for own in self.columns if own.name != column]
        return replace(self, columns=(*others, replace(self._own(column), **{option: value})))

    def following(self, first: "ReadOptions") -> "ReadOptions":
        """What the user said a first file's values mean, such as −999, holds for a second too."""
        named = {column.name for column in self.columns}
        codes = [
            ColumnOptions(column.name, missing=column.missing, not_missing=column.not_missing)
            for column in first.columns
            if column.name not in named
        ]
        return replace(
            self,
            missing=self.missing or first.missing,
            not_missing=self.not_missing or first.not_missing,
            percent_as_fraction=self.percent_as_fraction or first.percent_as_fraction,
            keep_case=self.keep_case or first.keep_case,
            columns=(*self.columns, *codes),
        )

    def _own(self, name: str) -> ColumnOptions:
        return next((own for own in self.columns if own.name == name), ColumnOptions(name))


@dataclass(frozen=True)
class Convention:
    """How a file writes the values of one column. None is what the file does not show."""

    type: ColumnType
    unit: str = ""
    decimal: DecimalMark | None = None
    # Whether the other mark separates thousands.
    grouped: bool = False
    # Whether "5%" is 0.05.
    as_fraction: bool = False
    date_order: DateOrder | None = None
    clock: Clock | None = None
    first_year: int | None = None


def is_separator(text: str) -> bool:
    return len(text) == 1 and not text.isalnum() and text not in '"\r\n.+-'


def _check_notation(options: ColumnOptions | ReadOptions) -> None:
    _check_choices(options, decimal=DecimalMark, date_order=DateOrder, clock=Clock)
    year = options.first_year
    if year is not None and (type(year) is not int or not 1000 <= year <= 9900):
        raise InputError("first_year must be a year of four digits.", field="first_year")


def _check_choices(options: ColumnOptions | ReadOptions, **kinds: object) -> None:
    for name, kind in kinds.items():
        if getattr(options, name) not in (None, *get_args(kind)):
            choices = " or ".join(map(repr, get_args(kind)))
            raise InputError(f"{name} must be {choices}.", field=name)
