"""An equation moved to another table, where no name may change between column and parameter."""

from collections.abc import Collection
from dataclasses import replace

from squarely.app.data.outline import read_equation
from squarely.data.table import Table
from squarely.model.columns import Columns
from squarely.model.expression import names_in
from squarely.model.formula import DataModel
from squarely.model.headers import short_names
from squarely.model.names import match_column
from squarely.model.renaming import Renaming, columns_named, has_equals_sign
from squarely.model.tokens import tokenize
from squarely.notes import listed


def carried_equation(
    model: DataModel, old: Collection[str] | None, table: Table, lost: list[str], notes: list[str]
) -> DataModel | None:
    """None if it cannot go on. Without a predictor it is kept, as a mistake that can be mended."""
    text = model.formula
    if old is None:
        if (equation := read_equation(text, table)) is None:
            return None
        names = listed([unknown.name for unknown in equation.unknowns])
        notes.append(f"Check {text}: with these columns, its parameters are {names}.")
        return model
    renaming = _renaming(text, old, table)
    absent = [name for name in columns_named(text, old) if name not in renaming.headers]
    new = replace(renaming.model(model), weights=model.weights, uncertainties=model.uncertainties)
    earlier, now = read_equation(text, renaming.old), read_equation(new.formula, table)
    responses = names_in(earlier.response) if earlier else absent[:1]
    # One that can be read all the same has found a namesake in another letter case.
    if not renaming.headers or (absent and now) or any(name in absent for name in responses):
        return None
    if absent:
        notes.append(f"The equation needs {listed(absent)}, which this table lacks.")
    for name, other in renaming.parameters(text).items():
        notes.append(f"The parameter {name} is now {other}, to keep it apart from a column.")
    for unknown in now.unknowns if now else ():
        if unknown.by:
            labels = {f"{unknown.name}[{level}]" for level in Columns(table).levels(unknown.by)[0]}
            own = (each for each in new.parameters if each.name.startswith(f"{unknown.name}["))
            gone = [each for each in own if each.name not in labels]
            lost += [f"the settings of {each.name}" for each in gone]
            new = replace(new, parameters=tuple(s for s in new.parameters if s not in gone))
    return new


def _renaming(text: str, old: Collection[str], table: Table) -> Renaming:
    # A name in backticks may be waiting for its column to come back.
    quoted = [token.text for token in tokenize(text, lenient=True) if token.kind == "quoted"]
    known = [*old, *dict.fromkeys(name for name in quoted if not match_column(name, old))]
    short, headers = short_names(known), {name: name for name in known if name in table}
    for name in columns_named(text, known):
        successor = match_column(name, table) or match_column(short[name], table)
        if successor and successor not in headers.values():
            headers[name] = successor
    return Renaming(known, table, headers)


def carried_pin(
    pin: DataModel, old: Collection[str] | None, table: Table, notes: list[str]
) -> DataModel | None:
    if not has_equals_sign(pin.formula):
        return pin
    lost, said = list[str](), list[str]()
    carried = carried_equation(pin, old, table, lost, said)
    notes += said if old is None else []
    return None if lost else carried
