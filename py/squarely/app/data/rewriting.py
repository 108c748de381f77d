"""The equations that the controls write: a named curve, another column, a value for each level."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from squarely.app.data.model import table_of
from squarely.app.data.outline import read_equation
from squarely.app.data.picks import ColumnPick, Picks
from squarely.app.scene import Scene
from squarely.data.table import Table, column_type
from squarely.errors import InputError
from squarely.model.expression import Unknown, substituted, walk
from squarely.model.formula import DataModel
from squarely.model.headers import short_names
from squarely.model.named_curves import NAMED_CURVES
from squarely.model.renaming import Renaming, columns_named
from squarely.model.tokens import quote_name, tokenize


@dataclass(frozen=True)
class ChosenCurve:
    """`picks` are of the last model that could be read, and give the response and x."""

    title: str
    picks: Picks
    kind: Literal["curve"] = "curve"


@dataclass(frozen=True)
class ChosenColumn:
    """If the equation has that `column` already, the two trade places."""

    old: str
    column: str
    kind: Literal["column"] = "column"


@dataclass(frozen=True)
class ChosenLevels:
    parameter: str
    by: str | None
    kind: Literal["levels"] = "levels"


@dataclass(frozen=True)
class Rewrite:
    choice: ChosenCurve | ChosenColumn | ChosenLevels


def data_rewrite(scene: Scene, request: Rewrite) -> DataModel:
    model, table, choice = scene.data.model, table_of(scene.data), request.choice
    if isinstance(choice, ChosenCurve):
        # What was set for another curve's c or tau says nothing of this one's.
        return replace(model, formula=_curve(choice, model.formula, table), parameters=())
    if isinstance(choice, ChosenLevels):
        return replace(model, formula=_with_levels(model.formula, table, choice))
    if choice.old not in table or choice.column not in table:
        raise InputError("That column is no longer in the table.")
    traded = {choice.old: choice.column, choice.column: choice.old}
    renaming = Renaming(table, table, {name: traded.get(name, name) for name in table})
    return replace(renaming.model(model), weights=model.weights, uncertainties=model.uncertainties)


def _curve(choice: ChosenCurve, text: str, table: Table) -> str:
    """Of the response as it was measured: the curve takes the place of any log or reciprocal."""
    response, picks = choice.picks.response, choice.picks
    responses = (response.column,) if isinstance(response, ColumnPick) else response.columns
    # A text that is only begun, as "rate =", is newer than the picks.
    begun = columns_named(re.split("[=~]", text)[0], table)
    if len(begun) == 1 and begun[0] not in responses:
        response, responses = ColumnPick(begun[0]), (begun[0],)
    picked = (pick.column for pick in picks.predictors if pick.shape != "factor")
    typed = (name for term in picks.typed for name in term.columns)
    others = (name for name in (*picked, *typed, *table) if name in table and name not in responses)
    x = next((name for name in others if column_type(table[name]) != "text"), None)
    right = next((curve.right for curve in NAMED_CURVES if curve.title == choice.title), None)
    if not (x and right and responses and responses[0] in table):
        raise InputError("A curve needs two columns of numbers: the response and x.")
    renaming = Renaming(("y", "x"), table, {"y": responses[0], "x": x})
    text = renaming.model(DataModel(f"y = {right}")).formula
    if isinstance(response, ColumnPick):
        return text
    return f"{response.text} {text[tokenize(text)[1].span[0] :]}"


def _with_levels(text: str, table: Table, choice: ChosenLevels) -> str:
    equation = read_equation(text, table)
    if equation is None or (choice.by is not None and choice.by not in table):
        raise InputError("Correct the equation first.")
    new = Unknown(choice.parameter, choice.by)
    uses = [u for u in walk(equation.right) if isinstance(u, Unknown) and u.name == new.name]
    wanted = equation.mapped(lambda side: substituted(side, dict.fromkeys(uses, new)))
    index = f"[{quote_name(short_names(table)[new.by])}]" if new.by else ""
    for start, stop in sorted({u.span for u in uses if u.span}, reverse=True):
        text = text[:start] + new.name + index + text[stop:]
    # Where names were run together, as in `mx`, the whole is written out afresh.
    return text if read_equation(text, table) == wanted else str(wanted)
