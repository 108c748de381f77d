"""Adding, deleting, naming, deriving and stacking columns."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count, islice

from squarely.app.data.table.actions import DeriveColumn, NameColumn, StackColumns
from squarely.app.limits import check_limits
from squarely.data.reading.cells import clean
from squarely.data.reading.vocabulary import is_unit
from squarely.data.steps.stepped_table import NamedColumn, SteppedTable
from squarely.data.steps.steps import ColumnStep, Stack, Steps, added_key, headers_of
from squarely.data.table import is_missing
from squarely.errors import InputError
from squarely.model.headers import callable_names, header_of, name_and_unit
from squarely.model.renaming import columns_named
from squarely.notes import listed, printable

# The end of "t1", "trial 2" and "mass_b".
_NUMBERING = re.compile(r"[ _.#-]*[0-9]+$|[ _.-][A-Za-z]$")


def with_columns(
    table: SteppedTable, steps: Steps, place: int, number: int
) -> tuple[Steps, list[str]]:
    """That many empty columns before the one shown at `place`; and their keys."""
    check_limits(column_steps=len(steps.columns) + number)
    headers = headers_of(table.reading.table, steps.columns)
    order, taken = list(headers), {step.key for step in steps.columns}
    # The reading settings of a column that was deleted must not pass to a new one.
    taken |= {own.name for own in table.reading.table.origin.options.columns}
    keys = list(islice((key for k in count(1) if (key := added_key(k)) not in taken), number))
    names = _unused("V", callable_names(headers.values()), len(table.shown) + 1)
    at = order.index(table.shown[place].key) if place < len(table.shown) else len(order)
    added = [ColumnStep(key, name, True) for key, name in zip(keys, names, strict=False)]
    columns = (*steps.columns, *added)
    return replace(steps, columns=columns).in_order([*order[:at], *keys, *order[at:]]), keys


def _unused(stem: str, taken: Collection[str], start: int = 2) -> Iterator[str]:
    return (name for k in count(start) if (name := f"{stem}{k}") not in taken)


def _distinct(header: str, taken: Collection[str]) -> str:
    name, unit = name_and_unit(header)
    return (
        header_of(next(_unused(f"{name}_", callable_names(taken))), unit)
        if header in taken
        else header
    )


def without_columns(table: SteppedTable, columns: Sequence[NamedColumn]) -> Steps:
    if any(column.origin in ("stacked", "label") for column in columns):
        raise InputError("Put the stacked columns side by side again first.")
    if len(columns) == len(table.shown):
        raise InputError("A table needs at least one column.")
    _check_unneeded(table, columns)
    return table.steps.without_columns({column.key for column in columns}, list(table.by_key))


def _check_unneeded(table: SteppedTable, columns: Sequence[NamedColumn]) -> None:
    headers = {column.header for column in columns}
    for other in table.by_key.values():
        used = headers.intersection(columns_named(other.expression or "", table.by_header))
        if used and other.header not in headers:
            raise InputError(
                f"{other.header} is derived from {listed(sorted(used))}. Change or delete it first."
            )


def named(table: SteppedTable, steps: Steps, wanted: Mapping[str, str]) -> Steps:
    """With these headers by key, made distinct. An empty one changes nothing."""
    headers = headers_of(table.reading.table, steps.columns)
    wanted = {key: _tidy(header) for key, header in wanted.items() if _tidy(header)}
    taken = {header for key, header in headers.items() if key not in wanted}
    columns = {step.key: step for step in steps.columns}
    for key, header in wanted.items():
        check_limits(name_length=len(header))
        taken.add(header := _distinct(header, taken))
        columns[key] = replace(columns.get(key, ColumnStep(key, key)), header=header)
    changed = (step for step in columns.values() if step != ColumnStep(step.key, step.key))
    return replace(steps, columns=tuple(changed))


def _tidy(text: str) -> str:
    return " ".join(printable(clean(text)).split())


def renamed(table: SteppedTable, steps: Steps, action: NameColumn) -> Steps:
    headers = headers_of(table.reading.table, steps.columns)
    if action.key not in headers:
        raise InputError("This column is not in the table any more.")
    name, unit = _tidy(action.name), _tidy(action.unit or "")
    if not name:
        raise InputError("A column needs a name.", field="name")
    if action.unit is None and not name_and_unit(name)[1]:
        unit = name_and_unit(headers[action.key])[1]
    elif unit and name_and_unit(f"x {unit}")[0] == "x":
        unit = name_and_unit(f"x {unit}")[1]
    header = header_of(name, unit)
    if unit and len(header) <= 200 and name_and_unit(header) != (name, unit):
        raise InputError("A bracket in this unit is not matched.", field="unit")
    # The file's own spelling, such as "L [m]", stays while it says the same.
    for own in (action.key, headers[action.key]):
        if name_and_unit(own) == name_and_unit(header):
            header = own
    if any(other == header and key != action.key for key, other in headers.items()):
        raise InputError(f"There is a column called {header} already.", field="name")
    return steps if header == headers[action.key] else named(table, steps, {action.key: header})


def derived(table: SteppedTable, action: DeriveColumn) -> Steps:
    check_limits(expression_length=len(action.expression))
    steps, key = table.steps, action.key
    if key is None:
        steps, (key,) = with_columns(table, steps, len(table.shown), 1)
    elif key not in table.by_key or table.by_key[key].origin != "derived":
        raise InputError("Only a derived column has an expression.")
    columns = (
        replace(s, expression=action.expression) if s.key == key else s for s in steps.columns
    )
    steps = replace(steps, columns=tuple(columns))
    return renamed(table, steps, NameColumn(key, action.name)) if action.name.strip() else steps


def stacked(table: SteppedTable, action: StackColumns) -> Steps:
    if table.steps.stack:
        raise InputError("Some columns are stacked already. Put them side by side again first.")
    parts = [column for column in table.shown if column.key in action.keys]
    if len(parts) < 2:
        raise InputError("Choose two or more columns to stack.")
    if others := [column.header for column in parts if column.origin == "derived"]:
        raise InputError(f"{listed(others)} is derived. Stack first, and derive from the stack.")
    filled = [column for column in parts if not is_missing(column.cells.values).all()]
    if len({column.cells.convention.type for column in filled}) > 1:
        kinds = listed([f"{c.header} ({c.cells.convention.type})" for c in filled])
        raise InputError(f"Only columns of one type can be stacked, not {kinds}.")
    names, units = zip(*(name_and_unit(column.header) for column in parts), strict=True)
    # In "mass (1)" and "mass (2)", the brackets hold no unit.
    is_numbered = len(set(names)) == 1 and not any(map(is_unit, units))
    known = {unit or column.cells.unit for unit, column in zip(units, parts, strict=True)} - {""}
    if len(known) > 1 and not is_numbered:
        raise InputError(f"These columns have different units: {listed(sorted(known))}.")
    stems = {_NUMBERING.sub("", name) for name in names}
    stem = (stems.pop() if len(stems) == 1 else "") or "value"
    unit = "" if is_numbered else next(iter(known), "")
    steps, (labels, values) = with_columns(table, table.steps, table.shown.index(parts[0]), 2)
    steps = named(table, steps, {labels: "replicate", values: header_of(stem, unit)})
    if action.name.strip():
        steps = renamed(table, steps, NameColumn(values, action.name))
    return replace(steps, stack=Stack(tuple(column.key for column in parts), values, labels))


def unstacked(table: SteppedTable) -> Steps:
    if (stack := table.steps.stack) is None:
        return table.steps
    _check_unneeded(table, [table.by_key[stack.values], table.by_key[stack.labels]])
    steps = replace(table.steps, stack=None)
    return steps.without_columns({stack.values, stack.labels}, list(table.by_key))
