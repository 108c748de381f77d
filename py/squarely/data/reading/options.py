"""How to read a file. Saved scenes hold these fields, so their names and meanings are fixed."""

from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from squarely.data.table import ColumnType
from squarely.errors import InputError

DecimalMark = Literal[".", ","]
DateOrder = Literal["dmy", "mdy", "ymd"]


@dataclass(frozen=True)
class ColumnOptions:
    """Settings for one column, which win over those for the whole file."""

    name: str
    type: ColumnType | None = None
    decimal: DecimalMark | None = None
    date_order: DateOrder | None = None
    missing: tuple[str, ...] = ()
    not_missing: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        _check_choices(self, type=ColumnType, decimal=DecimalMark, date_order=DateOrder)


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

    def __post_init__(self) -> None:
        _check_choices(self, decimal=DecimalMark, date_order=DateOrder)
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
            missing=own.missing + self.missing,
            not_missing=own.not_missing + self.not_missing,
        )

    def changed(self, option: str, value: Any, column: str | None = None) -> "ReadOptions":
        """These options with one setting changed, for the file or for one column."""
        if column is None:
            return replace(self, **{option: value})
        others = [own for own in self.columns if own.name != column]
        return replace(self, columns=(*others, replace(self._own(column), **{option: value})))

    def _own(self, name: str) -> ColumnOptions:
        return next((own for own in self.columns if own.name == name), ColumnOptions(name))


def is_separator(text: str) -> bool:
    return len(text) == 1 and not text.isalnum() and text not in '"\r\n.+-'


def _check_choices(options: ColumnOptions | ReadOptions, **kinds: object) -> None:
    for name, kind in kinds.items():
        if getattr(options, name) not in (None, *get_args(kind)):
            choices = " or ".join(map(repr, get_args(kind)))
            raise InputError(f"{name} must be {choices}.", field=name)
