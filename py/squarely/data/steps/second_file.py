"""A second file, with the names and the derived columns of the table that was fitted."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import product

import numpy as np

from squarely.data.reading.options import Convention
from squarely.data.reading.reader import Reading
from squarely.data.steps.applying import Memory, applied
from squarely.data.steps.stepped_column import SteppedColumn
from squarely.data.steps.stepped_table import NamedColumn, SteppedTable
from squarely.data.steps.steps import ColumnStep, Steps
from squarely.data.table import Table
from squarely.errors import InputError
from squarely.model.expression import names_in
from squarely.model.headers import name_and_unit
from squarely.model.names import match_column
from squarely.model.units import shown_unit
from squarely.notes import listed


def stepped_like(first: SteppedTable, reading: Reading) -> SteppedTable:
    """Typed cells, deleted rows and filters belong to the first file alone."""
    columns_given = [column for column in first.by_key.values() if column.origin != "derived"]
    added = {column.key for column in columns_given if column.origin != "file"}
    keys = counterparts({c.key: c.header for c in columns_given}, added, reading.table)
    refusals = _other_units(first, keys, reading.table)
    # The fit finds the others by itself, so they can keep their own spelling.
    keys = {k: own for k, own in keys.items() if (c := first.by_key[k]).header != k or c.stacked}
    headers = {keys[key]: first.by_key[key].header for key in keys}
    columns = [ColumnStep(key, header) for key, header in headers.items() if key != header]
    # A column must give way to one that is renamed to its name.
    taken = set(headers.values()) - set(headers)
    columns += [ColumnStep(key, key, deleted=True) for key in reading.table if key in taken]
    stack = first.steps.stack
    if stack and set(stack.keys) <= keys.keys() and not {stack.values, stack.labels} & keys.keys():
        columns += [
            ColumnStep(key, first.by_key[key].header, True) for key in (stack.values, stack.labels)
        ]
        stack = replace(stack, keys=tuple(keys[key] for key in stack.keys))
    else:
        stack = None
    table = applied(reading, Steps(columns=tuple(columns), stack=stack), Memory())
    return _with_derived(first, table, refusals)


def _other_units(first: SteppedTable, keys: Mapping[str, str], theirs: Table) -> dict[str, str]:
    """By header, the columns that both files give a unit, but not the same one."""
    found, stack = {}, first.steps.stack
    for key, own in keys.items():
        column, unit = first.by_key[key], name_and_unit(theirs.label(own))[1]
        units = {shown_unit(each) for each in (column.unit, column.file_unit)}
        if unit and column.unit and shown_unit(unit) not in units:
            name = name_and_unit(column.header)[0]
            found[column.header] = (
                f"{name} is in {column.unit} in the fit, but in {unit} here. "
                "Give both files the same unit."
            )
            if stack and column.stacked:
                found[first.by_key[stack.values].header] = found[column.header]
    return found


def counterparts(
    headers: Mapping[str, str], added: Collection[str], theirs: Collection[str]
) -> dict[str, str]:
    """For the keys of `headers`, the same columns in another file.

    That has either the first file's headers or, if it was made from a download, the new ones.
    """
    # Looking through all the columns for each would be slow in a wide file.
    alike: dict[str, list[str]] = {}
    for header in theirs:
        for spelling in {header.casefold(), name_and_unit(header)[0].casefold()}:
            alike.setdefault(spelling, []).append(header)

    def matching(name: str) -> str | None:
        spellings = {name.casefold(), name_and_unit(name)[0].casefold()}
        return match_column(name, {header for each in spellings for header in alike.get(each, ())})

    by_key = {key: key for key in headers if key not in added}
    old, new = (sum(bool(matching(way[key])) for key in by_key) for way in (by_key, headers))
    ways = (headers, by_key) if new > old else (by_key, headers)
    found: dict[str, str] = {}
    taken: set[str] = set()
    for is_exact, way in product((True, False), ways):
        for key, name in way.items():
            if key not in found and (name in theirs) == is_exact:
                own = matching(name)
                if own is not None and own not in taken and (is_exact or key not in added):
                    taken.add(found.setdefault(key, own))
    return found


def _with_derived(
    first: SteppedTable, table: SteppedTable, refusals: dict[str, str]
) -> SteppedTable:
    """A column that cannot be derived here is taken from the file, if that has it."""
    columns, count = dict(table.by_header), table.row_count
    waiting = {c.header: (c, c.bound) for c in first.by_key.values() if c.bound}
    lacking: dict[str, str] = {}
    while ready := [k for k in waiting if waiting.keys().isdisjoint(names_in(waiting[k][1].node))]:
        for header in ready:
            column, expression = waiting.pop(header)
            if why := next(filter(None, map(refusals.get, names_in(expression.node))), None):
                refusals[header] = why
            found = {name: match_column(name, columns) for name in names_in(expression.node)}
            inputs = {name: columns[own].cells for name, own in found.items() if own}
            try:
                if absent := [name for name in found if name not in inputs]:
                    raise InputError(f"It needs {listed(absent)}, which this file lacks.")
                cells = SteppedColumn(expression.values(inputs, count), Convention("number"))
                columns[header] = NamedColumn(column.key, header, "derived", cells)
            except InputError as error:
                lacking[header] = f"{header} cannot be derived. {error.message}"
    filled = np.ones(count, dtype=bool)
    whole = SteppedTable(table.reading, table.steps, table.layout, [*columns.values()], filled)
    whole.unusable = refusals | {k: v for k, v in lacking.items() if not match_column(k, columns)}
    return whole
