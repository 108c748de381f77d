"""The model, the pins and typed values, moved by name to a table with other columns."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from squarely.app.data.carried_equations import carried_equation, carried_pin
from squarely.app.data.carried_results import carried_uncertainties
from squarely.app.data.scene import DataScene
from squarely.app.data.suggestion import suggested_formula
from squarely.data.table import Table
from squarely.errors import InputError
from squarely.model.columns import Columns
from squarely.model.equation import parse_model
from squarely.model.formula import DataModel, Formula, without_column
from squarely.model.renaming import Renaming, has_equals_sign
from squarely.model.variables import Factor, Variable
from squarely.model.weights import read_weighting
from squarely.notes import listed


def carried_models(
    data: DataScene, old: Collection[str] | None, table: Table, lost: list[str], notes: list[str]
) -> DataScene:
    """`old` are the columns that they were written for, if those are known."""
    model = _model(carried_uncertainties(data.model, old, table, lost), old, table, lost)
    if has_equals_sign(model.formula):
        equation = carried_equation(model, old, table, lost, notes)
        lost += [] if equation else [f"the equation {model.formula}"]
        model = equation or replace(model, formula=_suggested(table), parameters=())

    pins = {pin: _pin(pin, old, table, notes) for pin in data.pinned}
    kept = [new for new in pins.values() if new and _applies(new, old, table)]
    lost += [f"the pinned model {pin.formula}" for pin, new in pins.items() if new not in kept]

    typed = tuple(pair for pair in data.typed.predictors if pair[0] in table)
    if gone := [name for name, text in data.typed.predictors if text and name not in table]:
        lost.append(f"the value typed for {listed(gone)}")
    values = replace(data.typed, predictors=typed)
    return replace(data, model=model, pinned=tuple(dict.fromkeys(kept)), typed=values)


def _pin(
    pin: DataModel, old: Collection[str] | None, table: Table, notes: list[str]
) -> DataModel | None:
    lost: list[str] = []
    carried = carried_uncertainties(pin, old, table, lost)
    return None if lost else carried_pin(carried, old, table, notes)


def _suggested(table: Table) -> str:
    with suppress(InputError):
        return suggested_formula(table) if table.row_count else ""
    return ""


def _gone(text: str, old: Collection[str] | None, table: Table, *, bare: bool = False) -> list[str]:
    """Without its column t, a text could still be read, and would mean the column T."""
    if old is None:
        return []
    return Renaming(old, table, {name: name for name in old if name in table}).gone(text, bare=bare)


def _model(
    model: DataModel, old: Collection[str] | None, table: Table, lost: list[str]
) -> DataModel:
    is_broken = not _has_weights(model, table) and (old is None or _has_weights(model, old))
    if is_broken or _gone(model.weights, old, table, bare=True):
        lost.append(f"the weights {model.weights}")
        model = replace(model, weights="")
    if has_equals_sign(model.formula):
        return model
    formula = None if _gone(model.formula, old, table) else parsed(model, table)
    earlier = formula or (parsed(model, old) if old else None)
    if earlier is None and old and any(name in table for name in old):
        # It was being typed, and still is.
        return model
    if formula is None and earlier:
        absent = [name for name in earlier.predictors if name not in table]
        for name in absent:
            earlier = without_column(earlier, name)
        shorter = replace(model, formula=str(earlier))
        if (
            earlier.terms
            and not _gone(shorter.formula, old, table)
            and (formula := parsed(shorter, table))
        ):
            lost.append(f"the terms with {listed(absent)}")
            model = shorter
    if formula is None:
        lost.append(f"the formula {model.formula}")
        return replace(model, formula=_suggested(table))
    stranded = _stranded(formula, table)
    lost += [f"the baseline “{factor.baseline}” of {factor.node.name}" for factor in stranded]

    def freed(variable: Variable) -> Variable:
        if isinstance(variable, Factor) and variable in stranded:
            return Factor(variable.node)
        return variable

    terms = tuple(tuple(map(freed, term)) for term in formula.terms)
    return replace(model, formula=str(replace(formula, terms=terms))) if stranded else model


def _stranded(formula: Formula, table: Table) -> list[Factor]:
    """The categories whose baseline is not among their levels."""
    variables = dict.fromkeys(variable for term in formula.terms for variable in term)
    return [
        variable
        for variable in variables
        if isinstance(variable, Factor)
        and variable.baseline is not None
        and variable.baseline not in Columns(table).levels(variable.node.name)[0]
    ]


def _applies(model: DataModel, old: Collection[str] | None, table: Table) -> bool:
    if _gone(model.formula, old, table) or _gone(model.weights, old, table, bare=True):
        return False
    formula = parsed(model, table)
    return formula is not None and _has_weights(model, table) and not _stranded(formula, table)


def parsed(model: DataModel, columns: Collection[str]) -> Formula | None:
    try:
        return parse_model(model.formula, columns)
    except InputError:
        return None


def _has_weights(model: DataModel, columns: Collection[str]) -> bool:
    try:
        read_weighting(model.weights.strip() or None, None, columns)
    except InputError:
        return False
    return True
