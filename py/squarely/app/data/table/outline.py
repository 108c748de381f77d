"""The table as a whole: its columns, its filters, and how many rows are in use."""

from dataclasses import dataclass

import numpy as np

from squarely.app.data.model import analysis_of
from squarely.app.data.scene import EMPTY_TABLE
from squarely.app.data.table.status import rows_in_use
from squarely.app.rpc import Problem
from squarely.app.scene import Scene
from squarely.data.steps.stepped_table import ColumnOrigin, NamedColumn
from squarely.data.table import ColumnType
from squarely.errors import InputError
from squarely.model.headers import name_and_unit, short_names
from squarely.model.tokens import quote_name


@dataclass(frozen=True)
class TableColumn:
    """`written` is the name as a formula needs it. `problem` is that of the `expression`."""

    key: str
    header: str
    name: str
    unit: str
    written: str
    type: ColumnType
    origin: ColumnOrigin
    editable: bool
    expression: str | None
    problem: Problem | None


@dataclass(frozen=True)
class ShownFilter:
    text: str
    problem: Problem | None


@dataclass(frozen=True)
class TableOutline:
    """`filters` go with the scene's, and `matching` rows pass them.

    `in_use` counts the rows of the fit, or without one those that would be offered to it; `usage`
    says so in words. `stacked` has the headers of the columns that are stacked.
    """

    row_count: int
    matching: int
    in_use: int
    usage: str
    columns: tuple[TableColumn, ...]
    filters: tuple[ShownFilter, ...]
    stacked: tuple[str, ...]
    edited_cells: int


def data_table(scene: Scene) -> TableOutline:
    analysis = analysis_of(scene.data)
    table, in_use = analysis.table, rows_in_use(analysis)
    names, total = short_names(table.by_header), int(np.count_nonzero(table.filled))
    share = f"{in_use:,} of " if in_use < total else ""
    usage = f"{share}{total:,} {'row' if total == 1 else 'rows'} in use"
    if any(each.problem for each in table.filters):
        usage = "No rows in use while a filter fails"
    return TableOutline(
        row_count=table.row_count,
        matching=int(np.count_nonzero(table.passing)),
        in_use=in_use,
        usage=usage,
        columns=tuple(_column(column, names[column.header]) for column in table.shown),
        filters=tuple(ShownFilter(f.text, _problem(f.problem, "filter")) for f in table.filters),
        stacked=tuple(column.header for column in table.by_key.values() if column.stacked),
        edited_cells=table.steps.typed_count,
    )


def _column(column: NamedColumn, short: str) -> TableColumn:
    name, unit = name_and_unit(column.header)
    return TableColumn(
        key=column.key,
        header=column.header,
        name=name,
        unit=unit or column.cells.unit,
        written=quote_name(short),
        type=column.cells.convention.type,
        origin=column.origin,
        editable=column.is_editable,
        expression=column.expression,
        problem=_problem(column.problem, "expression"),
    )


def _problem(error: InputError | None, field: str) -> Problem | None:
    return Problem(error.message, field, error.span) if error else None


def __getattr__(name: str) -> TableOutline:
    """`EMPTY_OUTLINE` is for the build. Computing it on import would empty the caches."""
    if name != "EMPTY_OUTLINE":
        raise AttributeError(name)
    return data_table(Scene(data=EMPTY_TABLE))
