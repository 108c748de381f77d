"""Changing the names in an equation's text, without changing which of them are parameters.

Whether a name is a parameter depends on the table, so each new text is read back to make sure.
"""

import math
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import count

from squarely.errors import InputError
from squarely.model.equation import EquationFormula, is_equation, parse_model
from squarely.model.expression import (
    Name,
    Node,
    Span,
    Unknown,
    children,
    names_in,
    substituted,
    walk,
    with_children,
)
from squarely.model.formula import DataModel
from squarely.model.names import match_column
from squarely.model.notation import ATOM, FORMULA, Notation, Phrase
from squarely.model.tokens import quote, quote_name, tokenize


@dataclass(frozen=True)
class MovedModel:
    """`renamed` are parameters, by their old names. `absent` are the columns that it waits for."""

    model: DataModel
    renamed: dict[str, str]
    absent: tuple[str, ...]


def read_equation(text: str, columns: Collection[str]) -> EquationFormula | None:
    try:
        model = parse_model(text, columns) if is_equation(text) else None
    except InputError:
        return None
    return model if isinstance(model, EquationFormula) else None


def columns_of(equation: EquationFormula) -> tuple[str, ...]:
    return (*names_in(equation.response), *equation.predictors)


def column_changes(equation: EquationFormula, new: Mapping[str, str]) -> dict[Node, Node]:
    """What becomes of its names and its `Vm[state]` when columns give way to `new` ones."""
    changes: dict[Node, Node] = {Name(old): Name(name) for old, name in new.items()}
    return changes | {
        u: Unknown(u.name, new[u.by]) for u in equation.unknowns if u.by and u.by in new
    }


def free_names(
    equation: EquationFormula, columns: Collection[str], *, in_any_case: bool = False
) -> dict[str, str]:
    """A new name for each parameter that would be read as a column, or as a product with one."""
    # Any two columns would do, and no header has a line break.
    beside = (*columns, "\nx", "\ny")

    def is_free(name: str) -> bool:
        trial = read_equation(f"`\ny` = {name}*`\nx`", beside)
        alike = in_any_case and match_column(name, columns)
        return trial is not None and trial.unknowns == (Unknown(name),) and not alike

    names, renamed = [u.name for u in equation.unknowns], dict[str, str]()
    for name in names:
        if not is_free(name):
            unused = (v for v in _variants(name) if v not in (*names, *renamed.values()))
            renamed[name] = next(filter(is_free, unused))
    return renamed


def _variants(name: str) -> Iterator[str]:
    if len(name) == 2 and name.isalpha():
        yield "_".join(name)
    yield from (f"{name}{'_' * name[-1].isdigit()}{number}" for number in count(1))


def with_parameters_renamed(
    equation: EquationFormula, changes: Mapping[Node, Node], renamed: Mapping[str, str]
) -> dict[Node, Node]:
    now = {u: changes.get(u, u) for u in equation.unknowns if u.name in renamed}
    return {
        **changes,
        **{
            u: replace(new, name=renamed[u.name])
            for u, new in now.items()
            if isinstance(new, Unknown)
        },
    }


def rewritten(
    text: str,
    equation: EquationFormula,
    changes: Mapping[Node, Node],
    columns: Collection[str],
    absent: Collection[str] = (),
) -> str:
    """`text` with those changes to its names, and for the rest as it was typed, if that can be."""
    notation = _Beside(columns, absent)
    wanted = equation.mapped(lambda side: substituted(side, changes))
    # The factors of `mx` share their place in the text.
    places: dict[Span, list[Node]] = {}
    for part in (*walk(equation.response), *walk(equation.right)):
        if isinstance(part, Name | Unknown) and part.span:
            places.setdefault(part.span, []).append(part)
    for (start, stop), parts in sorted(places.items(), reverse=True):
        if any(part in changes for part in parts):
            new = "*".join(notation.write(changes.get(part, part)) for part in parts)
            text = text[:start] + new + text[stop:]
    for trial in (text, f"{notation.write(wanted.response)} = {notation.write(wanted.right)}"):
        if read_equation(trial, (*columns, *absent)) == wanted:
            return trial
    raise InputError("The equation cannot be written with those columns.", field="formula")


class _Beside(Notation):
    """A column that is absent keeps its quotes, and so is never taken for a parameter."""

    def __init__(self, columns: Collection[str], absent: Collection[str]) -> None:
        self._columns, self._absent = columns, absent

    def name(self, name: str) -> str:
        return quote(name, "`") if name in self._absent else quote_name(name)

    def number(self, value: float) -> Phrase:
        return ("π", ATOM) if value == math.pi and "pi" in self._columns else FORMULA.number(value)


def moved(
    model: DataModel,
    old: Collection[str],
    new: Collection[str],
    renamed: Mapping[str, str] | None = None,
) -> MovedModel | None:
    """An equation of the `old` columns, for the `new` ones. None if it is no readable equation."""
    text = model.formula
    if not is_equation(text):
        return None
    quoted = dict.fromkeys(token.text for token in tokenize(text) if token.kind == "quoted")
    awaited = [name for name in quoted if match_column(name, old) is None]
    if (equation := read_equation(text, (*old, *awaited))) is None:
        return None
    used = columns_of(equation)
    successors = {name: (renamed or {})[name] for name in used if name in (renamed or ())}
    as_it_is = read_equation(text, new)
    if not successors and as_it_is and _roles(as_it_is) == _roles(equation):
        return MovedModel(model, {}, ())
    found = {name: successors.get(name) or match_column(name, new) for name in used}
    absent = tuple(name for name in used if found[name] is None)
    others = {name: now or name for name, now in found.items() if now != name}
    names = free_names(equation, (*new, *absent))
    changes = with_parameters_renamed(equation, column_changes(equation, others), names)
    settings = []
    for setting in model.parameters:
        name, bracket, level = setting.name.partition("[")
        if name not in names.values():
            settings.append(replace(setting, name=names.get(name, name) + bracket + level))
    text = rewritten(text, equation, changes, new, absent)
    return MovedModel(replace(model, formula=text, parameters=tuple(settings)), names, absent)


def _roles(equation: EquationFormula) -> tuple[Node, Node]:
    """The equation, but for what its columns are called."""

    def blank(node: Node) -> Node:
        if isinstance(node, Unknown):
            return Unknown(node.name, node.by and "level")
        return (
            Name("")
            if isinstance(node, Name)
            else with_children(node, [*map(blank, children(node))])
        )

    return blank(equation.response), blank(equation.right)
