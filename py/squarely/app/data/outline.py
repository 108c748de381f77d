"""What the controls show of an equation. It needs no fit, so that a mistake can be corrected."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache

from squarely.errors import InputError
from squarely.model.equation import EquationFormula, is_equation, parse_model
from squarely.model.expression import Name, Node, Unknown, names_in, numbers_in, substituted
from squarely.model.formula import DataModel
from squarely.model.named_curves import NAMED_CURVES
from squarely.model.settings import ParameterSetting, setting_for

_MOST_LEVELS = 60


@dataclass(frozen=True)
class Settable:
    """The name of a setting, and what is wrong with it."""

    name: str
    problem: str | None


@dataclass(frozen=True)
class NamedParameter(Settable):
    by: str | None
    levels: tuple[Settable, ...]


@dataclass(frozen=True)
class EquationOutline:
    """`curve` is the named curve that it is, if any. `groups` are read only for their levels."""

    curve: str | None
    responses: tuple[str, ...]
    predictors: tuple[str, ...]
    groups: tuple[str, ...]
    parameters: tuple[NamedParameter, ...]


def read_equation(text: str, columns: Collection[str]) -> EquationFormula | None:
    try:
        model = parse_model(text, columns) if is_equation(text) else None
    except InputError:
        return None
    return model if isinstance(model, EquationFormula) else None


def outline_of(
    model: DataModel, columns: Collection[str], levels_of: Callable[[str], Sequence[str]]
) -> EquationOutline | None:
    if (equation := read_equation(model.formula, columns)) is None:
        return None
    numbers = numbers_in(equation.right)
    return EquationOutline(
        _titles().get(_form(equation)),
        names_in(equation.response),
        numbers,
        tuple(name for name in equation.predictors if name not in numbers),
        tuple(
            _parameter(u, levels_of(u.by) if u.by else (), model.parameters)
            for u in equation.unknowns
        ),
    )


def _parameter(
    unknown: Unknown, levels: Sequence[str], settings: Sequence[ParameterSetting]
) -> NamedParameter:
    def mistake(label: str) -> str | None:
        try:
            setting_for(unknown.name, label, settings).ends()
        except InputError as error:
            return error.message
        return None

    named, common = {setting.name for setting in settings}, mistake(unknown.name)
    labels = (f"{unknown.name}[{level}]" for level in levels)
    listed = (label for k, label in enumerate(labels) if k < _MOST_LEVELS or label in named)
    own = tuple(Settable(label, None if common else mistake(label)) for label in listed)
    return NamedParameter(unknown.name, common, unknown.by, own)


@cache
def _titles() -> dict[Node, str]:
    read = {curve.title: read_equation(f"y = {curve.right}", ("x", "y")) for curve in NAMED_CURVES}
    return {_form(equation): title for title, equation in read.items() if equation}


def _form(equation: EquationFormula) -> Node:
    """Its right side, with numbers for names."""
    right = equation.right
    numbered: dict[Node, Node] = {Name(n): Name(str(k)) for k, n in enumerate(names_in(right))}
    numbered |= {u: Unknown(str(k)) for k, u in enumerate(equation.unknowns)}
    return substituted(right, numbered)
