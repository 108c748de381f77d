"""A second file, with the names and the derived columns of the table that was fitted."""

from dataclasses import replace

import numpy as np

from squarely.data.reading.options import Convention
from squarely.data.reading.reader import Reading
from squarely.data.steps.applying import Memory, applied
from squarely.data.steps.stepped_column import SteppedColumn
from squarely.data.steps.stepped_table import NamedColumn, SteppedTable
from squarely.data.steps.steps import ColumnStep, Steps
from squarely.errors import InputError
from squarely.model.expression import names_in
from squarely.model.names import match_column
from squarely.notes import listed


def stepped_like(first: SteppedTable, reading: Reading) -> SteppedTable:
    """Typed cells, deleted rows and filters belong to the first file alone."""
    keys = _counterparts(first, reading)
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
    return _with_derived(first, table)


def _counterparts(first: SteppedTable, reading: Reading) -> dict[str, str]:
    """By key, the second file's column for each one whose name matters.

    That file has either the first file's headers or, if it was made from a download, the new ones.
    """
    stack, theirs = first.steps.stack, reading.table
    wanted = [
        column
        for column in first.by_key.values()
        if column.origin != "derived" and (column.key != column.header or column.stacked)
    ]
    by_key = {c.key: match_column(c.key, theirs) for c in wanted if c.origin == "file"}
    by_header = {c.key: match_column(c.header, theirs) for c in wanted}
    old, new = (sum(bool(way[key]) for key in by_key) for way in (by_key, by_header))
    ways = (by_header, by_key) if new > old else (by_key, by_header)
    # Columns that kept their names keep their counterparts.
    kept = {c.key for c in first.by_key.values() if c.key == c.header and not c.stacked}
    found: dict[str, str] = {}
    for way in ways:
        for key, name in way.items():
            if name and key not in found and name not in kept and name not in found.values():
                found[key] = name
    if stack and set(stack.keys) <= found.keys():
        return {key: found[key] for key in found if key not in (stack.values, stack.labels)}
    return found


def _with_derived(first: SteppedTable, table: SteppedTable) -> SteppedTable:
    """A column that cannot be derived here is taken from the file, if that has it."""
    columns, count = dict(table.by_header), table.row_count
    waiting = {c.header: (c, c.bound) for c in first.by_key.values() if c.bound}
    lacking: dict[str, str] = {}
    while ready := [k for k in waiting if waiting.keys().isdisjoint(names_in(waiting[k][1].node))]:
        for header in ready:
            column, expression = waiting.pop(header)
            found = {name: match_column(name, columns) for name in names_in(expression.node)}
            inputs = {name: columns[own].cells for name, own in found.items() if own}
            try:
                if absent := [name for name in found if name not in inputs]:
                    raise InputError(f"It needs {listed(absent)}, which this file lacks.")
                cells = SteppedColumn(expression.values(inputs, count), Convention("number"))
                columns[header] = NamedColumn(column.key, header, "derived", cells)
            except InputError as error:
                lacking[header] = error.message
    filled = np.ones(count, dtype=bool)
    whole = SteppedTable(table.reading, table.steps, table.layout, [*columns.values()], filled)
    whole.underived = {k: why for k, why in lacking.items() if not match_column(k, columns)}
    return whole
