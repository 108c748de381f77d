"""Steps applied to a file's table.

An edit changes one column, so every column, expression and filter is remembered with its inputs
until the next evaluation, and only what depends on the edit is computed again.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar, cast

import numpy as np

from squarely.arrays import Mask
from squarely.data.reading.cells import cells_of
from squarely.data.reading.limits import MOST_ROWS
from squarely.data.reading.options import Convention
from squarely.data.reading.reader import Reading
from squarely.data.reading.typed_cells import usual_mark
from squarely.data.steps.expressions import BoundExpression, bound, parse_expression
from squarely.data.steps.filters import (
    AppliedFilter,
    filter_text,
    passing_condition,
    passing_levels,
    passing_range,
)
from squarely.data.steps.identities import RowLayout, layout_of
from squarely.data.steps.stepped_column import (
    PlacedCells,
    SteppedColumn,
    added_column,
    file_columns,
    interleaved,
    stacked,
    with_cells,
)
from squarely.data.steps.stepped_table import ColumnOrigin, NamedColumn, SteppedTable
from squarely.data.steps.steps import ColumnCells, RowFilter, Stack, Steps, headers_of
from squarely.errors import InputError
from squarely.model.expression import Node, names_in
from squarely.model.headers import short_names
from squarely.model.tokens import quote_name
from squarely.notes import listed, printable

_Value = TypeVar("_Value")
_Inputs = tuple[tuple[str, SteppedColumn], ...]

_NUMBERS = Convention("number")
MOST_ADDED_CELLS = MOST_STACKED_CELLS = 50_000_000


class Memory:
    """Results by their function and arguments. One that a turn does not use is forgotten."""

    def __init__(self) -> None:
        self._last: dict[Hashable, Any] = {}
        self._now: dict[Hashable, Any] = {}

    def turn(self) -> None:
        self._last, self._now = self._now, {}

    def end(self) -> None:
        self._last = {}

    def __call__(self, function: Callable[..., _Value], *arguments: Hashable) -> _Value:
        key = function, arguments
        if key not in self._now:
            self._now[key] = self._last[key] if key in self._last else function(*arguments)
        return cast(_Value, self._now[key])


def applied(reading: Reading, steps: Steps, memory: Memory) -> SteppedTable:
    _check_whole(steps)
    memory.turn()
    layout = memory(layout_of, steps.rows, reading.table.row_count)
    columns, filled = _typed_into(reading, steps, layout, memory)
    if steps.stack:
        columns = _stacked(columns, steps.stack, memory)
        filled = filled.repeat(len(steps.stack.keys))
    columns = _derived(columns, filled, memory)
    filters = [_filter(rule, columns, len(filled), memory) for rule in steps.filters]
    memory.end()
    return SteppedTable(reading, steps, layout, list(columns.values()), filled, filters)


def _check_whole(steps: Steps) -> None:
    if lacking := steps.withheld:
        raise InputError(
            f"This link came without its {listed(lacking)}, as it holds no data, so the numbers "
            "would not be its sender's. Ask for a link or a saved copy with data.",
            field="withheld",
        )


def _typed_into(
    reading: Reading, steps: Steps, layout: RowLayout, memory: Memory
) -> tuple[dict[str, NamedColumn], Mask]:
    """The columns in their order, with their typed cells; and which rows hold anything."""
    theirs, options = memory(file_columns, reading, layout), reading.table.origin.options
    headers = headers_of(reading.table, steps.columns)
    if (len(headers) - len(theirs)) * len(layout) > MOST_ADDED_CELLS:
        raise InputError(f"Added columns may have {MOST_ADDED_CELLS:,} cells in all.")
    typed = {
        cells.key: memory(_placed, cells, layout)
        for cells in steps.typed_columns
        if cells.key in headers
    }
    filled = layout.identities > 0
    for placed in typed.values():
        filled[placed.filled] = True
    own = [placed.cells for key, placed in typed.items() if key not in theirs]
    marks = (column.convention.decimal for column in theirs.values())
    usual = next(filter(None, marks), None) or usual_mark(own)
    expressions = {step.key: step.expression for step in steps.columns if step.added}
    columns, nothing = {}, memory(_placed, ColumnCells("", (), ()), layout)
    for key, header in headers.items():
        placed = typed.get(key, nothing)
        origin: ColumnOrigin = "file"
        if key not in theirs:
            origin = "typed" if expressions[key] is None else "derived"
            column = memory(added_column, key, len(layout), placed, options, usual)
        else:
            column = theirs[key]
            column = (
                memory(with_cells, column, key, placed, options) if len(placed.rows) else column
            )
        columns[key] = NamedColumn(
            key, header, origin, column, theirs.get(key), expression=expressions.get(key)
        )
    return columns, filled


def _placed(typed: ColumnCells, layout: RowLayout) -> PlacedCells:
    places = layout.places_of(typed.rows) if typed.rows else np.arange(0)
    texts = [text for text, place in zip(typed.texts, places.tolist(), strict=True) if place >= 0]
    return PlacedCells(places[places >= 0], cells_of(texts))


def _stacked(
    columns: dict[str, NamedColumn], stack: Stack, memory: Memory
) -> dict[str, NamedColumn]:
    if not {*stack.keys, stack.values, stack.labels} <= columns.keys():
        raise InputError("The stacked columns are not in this file.", field="file")
    parts = [columns[key] for key in stack.keys]
    count = len(parts[0].cells.values)
    if count * len(parts) > MOST_ROWS or count * len(parts) * len(columns) > MOST_STACKED_CELLS:
        raise InputError(
            f"Stacking would give {count * len(parts):,} rows of {len(columns):,} columns. The "
            f"limits are {MOST_ROWS:,} rows and {MOST_STACKED_CELLS:,} cells."
        )
    names = short_names([part.header for part in parts])
    found = {}
    for key, column in columns.items():
        if key == stack.values:
            cells = memory(stacked, *(part.cells for part in parts))
            found[key] = replace(column, origin="stacked", cells=cells)
        elif key == stack.labels:
            cells = memory(_labels, tuple(names.values()), count)
            found[key] = replace(column, origin="label", cells=cells)
        else:
            cells = memory(interleaved, *[column.cells] * len(parts))
            found[key] = replace(column, cells=cells, stacked=key in stack.keys)
    return found


def _labels(names: tuple[str, ...], count: int) -> SteppedColumn:
    return SteppedColumn(np.tile(np.array(names, dtype=object), count), Convention("text"))


def _derived(
    columns: dict[str, NamedColumn], filled: Mask, memory: Memory
) -> dict[str, NamedColumn]:
    """Each after those that it uses, wherever they stand. A fault stays with its own column."""
    by_header = {column.header: column for column in columns.values()}
    waiting: dict[str, Node] = {}

    def fail(header: str, problem: InputError) -> None:
        by_header[header] = replace(by_header[header], problem=problem)

    for header, column in by_header.items():
        if column.expression is not None:
            try:
                waiting[header] = memory(_parsed, column.expression, tuple(by_header))
            except InputError as error:
                fail(header, error)
    empty = tuple(np.flatnonzero(~filled).tolist()) if waiting else ()
    while ready := [k for k, node in waiting.items() if waiting.keys().isdisjoint(names_in(node))]:
        for header in ready:
            node = waiting.pop(header)
            try:
                inputs = _inputs(node, by_header)
                cells, expression = memory(_computed, node, inputs, len(filled), empty)
                by_header[header] = replace(by_header[header], cells=cells, bound=expression)
            except InputError as error:
                fail(header, error)
    for header in waiting:
        fail(header, InputError("A column cannot be derived from itself, even by way of others."))
    return {column.key: column for column in by_header.values()}


def _parsed(text: str, headers: tuple[str, ...]) -> Node:
    return parse_expression(text, dict.fromkeys(headers))


def _inputs(node: Node, by_header: Mapping[str, NamedColumn]) -> _Inputs:
    for header in names_in(node):
        if by_header[header].problem:
            raise InputError(f"It uses {header}, which cannot be derived.")
    return tuple((header, by_header[header].cells) for header in names_in(node))


def _computed(
    node: Node, inputs: _Inputs, count: int, empty: Iterable[int]
) -> tuple[SteppedColumn, BoundExpression]:
    expression = bound(node, dict(inputs), count)
    values = expression.values(dict(inputs), count)
    values[list(empty)] = np.nan
    mark = next(filter(None, (column.convention.decimal for _, column in inputs)), None)
    return SteppedColumn(values, replace(_NUMBERS, decimal=mark), is_computed=True), expression


def _filter(
    rule: RowFilter, columns: Mapping[str, NamedColumn], count: int, memory: Memory
) -> AppliedFilter:
    by_header = {column.header: column for column in columns.values()}
    text = printable(rule.condition or "").strip()
    try:
        if rule.condition is not None:
            if not text:
                return AppliedFilter(text)
            node = memory(_parsed, rule.condition, tuple(by_header))
            return AppliedFilter(text, memory(_passing, node, _inputs(node, by_header), count))
        if (column := columns.get(rule.key)) is None:
            raise InputError("The column of this filter is not in the table.")
        text = filter_text(rule, quote_name(short_names(by_header)[column.header]), column.cells)
        if column.problem:
            raise InputError(f"{column.header} cannot be derived.")
        if rule.levels is not None:
            return AppliedFilter(text, memory(passing_levels, column.cells.as_shown, rule.levels))
        return AppliedFilter(text, memory(passing_range, column.cells.as_shown, rule.range))
    except InputError as error:
        return AppliedFilter(text, problem=error)


def _passing(node: Node, inputs: _Inputs, count: int) -> Mask:
    return passing_condition(node, {name: cells.as_shown for name, cells in inputs}, count)
