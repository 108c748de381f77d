"""Reading options from Python keywords, with the shorthands that people expect of them."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import fields, replace
from typing import Any

from squarely.data.reading.options import ColumnOptions, ReadOptions
from squarely.data.reading.report import quoted
from squarely.errors import InputError
from squarely.notes import listed


def options_from_keywords(keywords: Mapping[str, Any]) -> ReadOptions:
    """`columns` maps a name to its settings, or to its type alone. Codes may be numbers."""
    columns = keywords.get("columns", {})
    if not isinstance(columns, Mapping):
        raise InputError('Give columns by name, as in {"zip": "text"}.', field="columns")
    own = tuple(
        ColumnOptions(
            **_known(ColumnOptions, given if isinstance(given, Mapping) else {"type": given})
            | {"name": name}
        )
        for name, given in columns.items()
    )
    return replace(ReadOptions(**_known(ReadOptions, keywords)), columns=own)


def check_named_columns(options: ReadOptions, columns: Collection[str]) -> None:
    """Only for keywords: in a scene, settings outlive a change of sheet or header."""
    for column in options.columns:
        if column.name not in columns:
            known = listed([*map(quoted, columns)])
            raise InputError(f"There is no column {column.name!r}, only {known}.", field="columns")


def _known(kind: type[ReadOptions | ColumnOptions], given: Mapping[str, Any]) -> dict[str, Any]:
    names = [field.name for field in fields(kind)]
    for name in given:
        if name not in names:
            raise InputError(f"There is no option {name!r}, only {', '.join(names)}.", field=name)
    return {
        name: _codes(value) if name in ("missing", "not_missing") else value
        for name, value in given.items()
    }


def _codes(value: object) -> tuple[str, ...]:
    if isinstance(value, Iterable) and not isinstance(value, str):
        return tuple(map(str, value))
    return (str(value),)
