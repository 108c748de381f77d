"""Typed values keep their meaning when a column is written or read another way, or a note tells."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from squarely.app.data.model import table_of
from squarely.app.data.scene import DataScene
from squarely.data.reading.cells import cells_of
from squarely.data.reading.file_table import FileTable
from squarely.data.reading.options import ReadOptions
from squarely.data.reading.report import Log
from squarely.data.reading.typed_cells import typed_values
from squarely.data.steps.stepped_column import SteppedColumn
from squarely.data.steps.stepped_table import SteppedTable
from squarely.data.steps.steps import RowFilter, Steps
from squarely.data.table import is_missing
from squarely.data.value_texts import value_texts
from squarely.model.headers import name_and_unit


def respelt(steps: Steps, old: FileTable, new: FileTable, keys: Mapping[str, str]) -> Steps:
    """A typed "1,250" or "02/03/2024" must not take another meaning from the next file."""

    def texts_for(key: str, texts: Sequence[str]) -> list[str]:
        if key not in old or keys.get(key) not in new:
            return list(texts)
        was, now = old.convention(key), new.convention(keys[key])
        if was == now or was.type != now.type or was.type == "text":
            return list(texts)
        cells, log = cells_of(list(texts)), Log(ReadOptions())
        before, after = (typed_values(key, cells, each, log)[0] for each in (was, now))
        changed = np.flatnonzero(~is_missing(before) & (before != after))
        others = dict(zip(changed.tolist(), SteppedColumn(before, now).shown(changed), strict=True))
        return [others.get(place, text) for place, text in enumerate(texts)]

    def moved(rule: RowFilter) -> RowFilter:
        if rule.range is None:
            return rule
        low, high = texts_for(rule.key, [end.strip() for end in rule.range])
        return replace(rule, range=(low, high))

    cells = {
        own.key: dict(zip(own.rows, texts_for(own.key, own.texts), strict=True))
        for own in steps.typed_columns
    }
    return replace(steps.with_typed(cells), filters=tuple(map(moved, steps.filters)))


def with_same_levels(data: DataScene, before: SteppedTable) -> DataScene:
    """The rows are those of `before`, but a ticked 1 may now be "01", or a replicate renamed."""
    table = table_of(data)
    if table.row_count != before.row_count or len(table.filters) != len(before.filters):
        return data
    filters = []
    for rule, was, now in zip(data.steps.filters, before.filters, table.filters, strict=True):
        old, new = was.passes, now.passes
        if rule.levels and old is not None and new is not None and (old & ~new).any():
            kept = table.by_key[rule.key].cells.as_shown.values[old]
            levels = (k for k in dict.fromkeys(value_texts(kept)) if k or k in (rule.levels or ()))
            filters.append(replace(rule, levels=tuple(levels)))
        else:
            filters.append(rule)
    return replace(data, steps=replace(data.steps, filters=tuple(filters)))


def unit_changes(old: SteppedTable, new: SteppedTable, keys: Mapping[str, str]) -> Iterator[str]:
    for column in old.shown:
        heir = new.by_key.get(keys.get(column.key, ""))
        if heir and column.unit and heir.unit not in ("", column.unit):
            name = name_and_unit(heir.header)[0]
            yield f"{name} is now in {heir.unit}, not {column.unit}. Nothing was converted."


def time_unit_changes(old: SteppedTable, new: SteppedTable) -> Iterator[str]:
    """One time among whole dates turns the days of a derived column into seconds."""
    was = {column.key: column.bound.time_unit for column in old.shown if column.bound}
    for column in new.shown:
        now = column.bound and column.bound.time_unit
        if now and was.get(column.key) not in (None, now):
            yield f"{column.header} now counts {now}s, not {was[column.key]}s."
