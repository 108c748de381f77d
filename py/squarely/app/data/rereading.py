"""Which of one file's reading settings suit a new version of it, or another of its sheets."""

from dataclasses import fields, replace

import numpy as np

from squarely.app.data.model import reading_of
from squarely.app.data.scene import DataSource
from squarely.arrays import Floats
from squarely.data.reading.options import ReadOptions
from squarely.data.reading.reader import Reading
from squarely.data.reading.report import AmbiguityError
from squarely.errors import InputError

_GUESSED = ReadOptions()
# These say what cells mean, which holds however the file is laid out.
_MEANINGS = ("missing", "not_missing", "columns")
_NAMES = {
    "sheet": "the choice of sheet",
    "decimal": "the decimal mark",
    "date_order": "the order of dates",
    "first_line": "the first line of data",
    "last_line": "the last line of data",
}
_REFUSED, _AMBIGUOUS = (-2,), (-1,)


def carried_options(
    old: DataSource, before: Reading | None, new: DataSource
) -> tuple[DataSource, list[str]]:
    """`new` with each setting of `old` that it leaves open and reads no worse with; and the rest.

    `before` is how `old` was read, if that file is here.
    """
    offered = {
        field.name: getattr(old.options, field.name)
        for field in fields(ReadOptions)
        if getattr(new.options, field.name) == getattr(_GUESSED, field.name)
        and getattr(old.options, field.name) != getattr(_GUESSED, field.name)
    }

    def taking(names: list[str]) -> DataSource:
        return replace(new, options=replace(new.options, **{name: offered[name] for name in names}))

    kept = list(offered)
    if before is None or _likeness(taking(kept), before) < _score(before, before):
        kept = [name for name in offered if name in _MEANINGS]
        best = _likeness(taking(kept), before)
        for name in offered:
            if name not in kept and (score := _likeness(taking([*kept, name]), before)) >= best:
                kept, best = [*kept, name], score
    if "last_line" in kept and not _ends_alike(taking(kept), before):
        kept.remove("last_line")
    lost = [name for name in offered if name not in kept]
    return taking(kept), [
        _NAMES.get(name, f"the setting “{name.replace('_', ' ')}”") for name in lost
    ]


def _likeness(source: DataSource, before: Reading | None) -> tuple[int, ...]:
    try:
        reading = reading_of(source)
    except InputError as error:
        return _AMBIGUOUS if isinstance(error, AmbiguityError) else _REFUSED
    return _score(reading, before) if before else (0,)


def _score(reading: Reading, before: Reading) -> tuple[int, ...]:
    """How many columns are back with their types, then at their size, then with no cell unread."""
    types = {column.name: column.type for column in before.columns}
    back = [column for column in reading.columns if types.get(column.name) == column.type]
    numbers = [column.name for column in back if column.type == "number"]
    sized = sum(_same_size(before.table[name], reading.table[name]) for name in numbers)
    return len(back), sized, -sum(column.unreadable for column in back)


def _same_size(old: Floats, new: Floats) -> bool:
    """The wrong decimal mark can read every cell, but makes 1.234 a thousand times as large."""
    one, other = (float(np.fmax.reduce(abs(cells), initial=0)) for cells in (old, new))
    return one <= 30 * other and other <= 30 * one


def _ends_alike(source: DataSource, before: Reading | None) -> bool:
    """Otherwise the file has grown or shrunk, and the old last line would cut it elsewhere."""
    try:
        return before is not None and _tail(reading_of(source)) == _tail(before)
    except InputError:
        return False


def _tail(reading: Reading) -> list[int]:
    return [item.line for item in reading.left_out if item.line > reading.lines[-1]]
