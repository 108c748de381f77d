"""Steps moved to a file that was read anew. Whatever cannot go along adds a phrase to `lost`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from squarely.app.data.carried_values import respelt
from squarely.app.data.same_rows import rows_by_line, rows_by_value
from squarely.app.data.scene import DataScene
from squarely.data.reading.reader import Reading
from squarely.data.steps.identities import runs_of
from squarely.data.steps.second_file import counterparts
from squarely.data.steps.stepped_table import SteppedTable
from squarely.data.steps.steps import ColumnStep, Steps
from squarely.data.table import Table
from squarely.model.headers import header_of, name_and_unit
from squarely.model.renaming import columns_named
from squarely.notes import listed, named_rows

_ROWS_TRIED = 50


@dataclass(frozen=True)
class CarriedSteps:
    """`keys` and `identities` lead from the old ones to those that remain."""

    steps: Steps
    keys: Mapping[str, str]
    identities: Mapping[int, int]


def carried_steps(
    data: DataScene, old: SteppedTable | None, reading: Reading, same: bool, lost: list[str]
) -> CarriedSteps:
    """`old` is None if its file is not here. The texts of expressions are left as they are."""
    steps = data.steps.without_withheld()
    if old is not None and not old.layout.file_rows:
        own = old.layout.identities.tolist()
        return CarriedSteps(
            steps, {key: key for key in old.by_key}, dict(zip(own, own, strict=True))
        )
    columns, keys = _columns(steps, old, reading.table, lost)
    if old is None:
        lost += ["the inserted and deleted rows"] * (steps.rows is not None)
        lost += ["the typed cells"] * bool(steps.typed_count)
        return CarriedSteps(replace(columns, rows=None, cells=None), keys, {})
    if not same:
        steps = respelt(steps, old.reading.table, reading.table, keys)
        columns = replace(columns, filters=steps.filters)
    found, settled = _rows(data, old, reading, keys, same)
    identities, runs = _layout(old, found, reading.table.row_count, same or bool(found), lost)
    cells: dict[str, dict[int, str]] = {}
    for key, texts in steps.typed.items():
        is_taken = key not in old.reading.table and keys.get(key) in reading.table
        wanted = {
            k: t for k, t in texts.items() if not (k in settled and keys.get(key) in reading.table)
        }
        kept = {
            identities[k]: t
            for k, t in wanted.items()
            if k in identities and key in keys and not is_taken
        }
        cells[keys.get(key, key)] = kept
        gone = [k for k in wanted if identities.get(k) not in kept]
        # A row that is lost whole has been named already.
        if key in old.by_key and (gone := [k for k in gone if k > 0 or k in identities]):
            lost.append(f"what was typed for {old.by_key[key].header} in {_named(old, gone)}")
    return CarriedSteps(replace(columns.with_typed(cells), rows=runs), keys, identities)


def _named(old: SteppedTable, identities: list[int]) -> str:
    return named_rows(np.sort(old.layout.places_of(identities) * old.repeats + 1).tolist())


def _columns(
    steps: Steps, old: SteppedTable | None, new: Table, lost: list[str]
) -> tuple[Steps, dict[str, str]]:
    """A file that has an added column's name, as a download of the table does, wins."""
    mentioned = [*(steps.stack.keys if steps.stack else ()), *(rule.key for rule in steps.filters)]
    headers = {key: key for key in (mentioned if old is None else old.reading.table) if key}
    headers |= {step.key: step.header for step in steps.columns}
    added = {step.key for step in steps.columns if step.added}
    keys = counterparts(headers, added, new)
    leaving = _names_given_up(steps, keys, new)
    columns: list[ColumnStep] = []
    for step in steps.columns:
        key = keys.get(step.key)
        if step.added and key is None:
            if step.header in new and step.header not in leaving:
                lost.append(f"the added column {step.header}")
            else:
                columns.append(step)
                keys[step.key] = step.key
        elif step.added:
            lost += [f"the expression for {step.header}, which the file has now"] * bool(
                step.expression
            )
        elif key is None:
            lost += [f"the name {step.header} for {step.key}"] * (not step.deleted)
        elif step.deleted:
            columns.append(ColumnStep(key, key, deleted=True))
        elif step.header != key and step.header in new and step.header not in leaving:
            lost.append(f"the name {step.header} for {step.key}")
        elif step.header != key:
            columns.append(ColumnStep(key, _in_new_unit(step, old, key, new)))
    placed = (replace(step, after=keys.get(step.after, step.after)) for step in columns)
    steps = replace(steps, columns=tuple(placed))
    if stack := steps.stack:
        own = {stack.values, stack.labels}
        if all(key in keys for key in stack.keys) and all(keys.get(key) == key for key in own):
            return replace(
                steps, stack=replace(stack, keys=tuple(map(keys.__getitem__, stack.keys)))
            ), keys
        lost.append(f"the stacking of {listed([headers[key] for key in stack.keys])}")
        steps = replace(
            steps, stack=None, columns=tuple(s for s in steps.columns if s.key not in own)
        )
        keys = {key: theirs for key, theirs in keys.items() if theirs not in own}
    return steps, keys


def _in_new_unit(step: ColumnStep, old: SteppedTable | None, key: str, new: Table) -> str:
    """A name that was typed for metres must not stand above centimetres."""
    (name, own), unit = name_and_unit(step.header), name_and_unit(new.label(key))[1]
    column = old.by_key.get(step.key) if old else None
    is_changed = own and unit and column and unit != column.file_unit
    return header_of(name, unit) if is_changed and header_of(name, unit) not in new else step.header


def _names_given_up(steps: Steps, keys: Mapping[str, str], new: Table) -> set[str]:
    """A column whose new name is taken keeps the file's, which another may have counted on."""
    own = {keys[s.key]: s for s in steps.columns if s.key in keys and not s.added}
    leaving = {key for key, step in own.items() if step.deleted or step.header != key}
    while blocked := {
        key
        for key in leaving
        if not own[key].deleted and own[key].header in new and own[key].header not in leaving
    }:
        leaving -= blocked
    return leaving


def _rows(
    data: DataScene, old: SteppedTable, reading: Reading, keys: Mapping[str, str], same: bool
) -> tuple[dict[int, int], set[int]]:
    """The new file's rows for the old identities that matter; and those that have their edits."""
    layout, identities = old.layout, old.layout.identities
    if not (data.excluded or old.steps.typed_count or not layout.plain):
        return {}, set()
    typed = {identity for column in old.steps.typed_columns for identity in column.rows}
    excluded = (old.identity(row - 1) for row in data.excluded if 1 <= row <= old.row_count)
    neighbours = identities[np.maximum(layout.inserted - 1, 0)].tolist()
    tried = range(1, layout.file_rows + 1, layout.file_rows // _ROWS_TRIED + 1)
    wanted = sorted(k for k in {*typed, *excluded, *neighbours, *tried, *_deleted(old)} if k > 0)
    if same:
        return rows_by_line(wanted, old.reading, reading), set()
    theirs, before = reading.table, old.reading.table
    measured = [keys.get(key, "") for key in _measured(old, data.model.formula)]
    in_file = Table({keys[key]: before[key] for key in before if key in keys})
    found = rows_by_value(wanted, in_file, theirs, measured)
    if old.steps.stack or not typed:
        return found, set()
    # The new version may have been corrected as the table was.
    edited = Table({keys[c.key]: c.cells.values for c in old.shown if c.key in keys})
    numbers = (layout.places_of(sorted(typed - found.keys())) + 1).tolist()
    taken, again = set(found.values()), rows_by_value(numbers, edited, theirs, measured)
    settled = {old.identity(row - 1): new for row, new in again.items() if new not in taken}
    return found | settled, set(settled)


def _deleted(old: SteppedTable) -> list[int]:
    rows = np.arange(1, old.layout.file_rows + 1)
    return [] if old.layout.plain else np.compress(old.layout.places_of(rows) < 0, rows).tolist()


def _measured(old: SteppedTable, formula: str) -> Iterator[str]:
    """The keys of the file's columns behind the response; or all, if there is none."""
    pending = columns_named(formula.partition("~")[0].partition("=")[0], old)
    if not pending:
        yield from old.reading.table
    for header in pending:
        column = old.by_header[header]
        used = columns_named(column.expression or "", old.by_header)
        if column.origin == "stacked":
            used = [each.header for each in old.by_key.values() if each.stacked]
        pending += [name for name in used if name not in pending]
        if column.origin == "file":
            yield column.key


def _layout(
    old: SteppedTable, found: dict[int, int], count: int, is_version: bool, lost: list[str]
) -> tuple[dict[int, int], tuple[tuple[int, int], ...] | None]:
    """An inserted row stays after its neighbour, or else goes last."""
    layout, deleted = old.layout, _deleted(old)
    if layout.plain:
        return found, None
    if back := [row for row in deleted if row not in found]:
        lost.append(f"the deletion of the file's {named_rows(back)}")
    rows = np.setdiff1d(np.arange(1, count + 1), [found[row] for row in deleted if row in found])
    inserted, after, neighbour = [], [], 0
    for place in layout.inserted.tolist():
        if place and (above := int(layout.identities[place - 1])) > 0:
            neighbour = found.get(above, count)
        if (identity := int(layout.identities[place])) in found:
            neighbour = found[identity]
        else:
            inserted.append(identity)
            after.append(neighbour)
    if inserted and not is_version:
        lost.append(f"the inserted {_named(old, inserted)}")
        inserted = after = []
    whole = np.insert(rows, np.searchsorted(rows, after, side="right"), inserted).astype(np.intp)
    return found | dict(zip(inserted, inserted, strict=True)), runs_of(whole, count)
