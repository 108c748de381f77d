"""What the ± controls show. It needs no fit, so that a mistake can be corrected."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from squarely.app.rpc import Problem
from squarely.data.steps.stepped_table import SteppedTable
from squarely.data.table import Table, column_type
from squarely.errors import InputError
from squarely.model.expression import numbers_in
from squarely.model.formula import DataModel
from squarely.model.headers import name_and_unit, short_names
from squarely.model.names import match_column
from squarely.model.renaming import columns_named
from squarely.model.tokens import quote_name
from squarely.model.uncertainty import read_uncertainties

# The others of a large model are a choice away.
_MOST_OFFERED = 4
_WORD = (
    r"(?:±|\+/?-|[δΔ∆σ]|(?i:delta|sigma|"
    r"s\.?d\.?|sem?|st(?:d|d?ev|derr)|err(?:or)?|unc(?:ert(?:ainty)?)?\.?))"
)
_OF_A_COLUMN = [
    re.compile(pattern)
    for pattern in (
        rf"{_WORD}[\s_.]*(?:(?:in|of) )?(.+)",
        rf"(.+?)[\s_.]*{_WORD}",
        "(?:d_?|[su]_|u)(.+)",
    )
]


@dataclass(frozen=True)
class UncertainColumn:
    """`suggested` is the column that is named as its ±, as a formula would write it."""

    name: str
    is_offered: bool
    in_response: bool
    in_model: bool
    made_from: tuple[str, ...]
    suggested: str | None
    problem: Problem | None


def uncertain_columns(
    model: DataModel, table: SteppedTable, predictors: Iterable[str]
) -> tuple[UncertainColumn, ...]:
    """The first of the model's columns, with those that they are made from, and all with a ±."""
    responses = lineage(columns_named(re.split("[=~]", model.formula)[0], table), table)
    used = lineage([*responses, *columns_named(model.formula, table), *predictors], table)
    given = {u.column: u.amount for u in model.uncertainties if u.column in table}
    numbers = [name for name in used if name in table and column_type(table[name]) == "number"]
    offered = numbers[: max(_MOST_OFFERED, len(responses) + 1)]
    short, sources = short_names(table), table.derivations
    bars = error_columns(table).items()
    named = {owner: quote_name(short[name]) for name, owner in bars if name not in used}
    return tuple(
        UncertainColumn(
            name,
            name in offered,
            name in responses,
            name in used,
            numbers_in(sources[name]) if name in sources else (),
            named.get(name) or (named.get("") if [name] == responses[:1] else None),
            _problem(name, given.get(name, ""), table),
        )
        for name in dict.fromkeys([*offered, *given])
    )


def lineage(columns: Iterable[str], table: SteppedTable) -> list[str]:
    """Each column, followed by those that it is derived from."""
    sources, found, waiting = table.derivations, dict[str, None](), [*columns][::-1]
    while waiting:
        if (name := waiting.pop()) not in found:
            found[name] = None
            waiting += numbers_in(sources[name])[::-1] if name in sources else ()
    return list(found)


def error_columns(table: Table) -> dict[str, str]:
    """Those named as another's ±, as dT and y_err are, with that other; "" for a bare "error"."""
    numbers = [name for name in table if column_type(table[name]) == "number"]
    owners, found = {name_and_unit(name)[0]: name for name in numbers}, {}
    for header in numbers:
        name, unit = name_and_unit(header[:100])
        matches = [match[1] for pattern in _OF_A_COLUMN if (match := pattern.fullmatch(name))]
        # As in u(T).
        if unit in owners and (name in ("u", "s") or re.fullmatch(_WORD, name)):
            matches, unit = [unit], ""
        owner = next((owners[match] for match in matches if match in owners), "")
        # One in ms, or in %, cannot serve a column in s just as it is.
        is_apt = not unit or name_and_unit(owner)[1] in ("", unit)
        if (owner or re.fullmatch(_WORD, name)) and not (table[header] < 0).any():
            found[header] = owner if is_apt else header
    return found


def bar_columns(model: DataModel, columns: Collection[str]) -> list[str]:
    """Those that hold nothing but a ± or the weights, which `.` leaves out."""
    texts = [model.weights, *(u.amount for u in model.uncertainties if u.column in columns)]
    return [name for text in texts if (name := match_column(text.strip().strip("`"), columns))]


def _problem(name: str, amount: str, table: SteppedTable) -> Problem | None:
    try:
        read_uncertainties({name: amount} if amount.strip() else {}, table)
    except InputError as error:
        return Problem(error.message, error.field, error.span)
    return None
