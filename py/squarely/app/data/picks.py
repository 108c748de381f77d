"""The column pickers' view of a formula, and the way back, so that the two stay in step."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from squarely.app.data.model import table_of
from squarely.app.scene import Scene
from squarely.errors import InputError
from squarely.model.expression import Binary, Call, Name, Node, Number, names_in
from squarely.model.formula import Formula, term_text
from squarely.model.headers import short_names
from squarely.model.notation import FORMULA
from squarely.model.variables import Factor, Plain, Poly, Variable
from squarely.notes import listed

Shape = Literal["plain", "log", "sqrt", "inverse", "factor"]


@dataclass(frozen=True)
class ColumnPick:
    column: str
    shape: Shape = "plain"
    degree: int = 1
    baseline: str | None = None


@dataclass(frozen=True)
class TypedTerm:
    """A part of the formula that the pickers cannot make, which they keep as it is."""

    text: str
    columns: tuple[str, ...]


@dataclass(frozen=True)
class Picks:
    """An interaction names picked columns, and takes each in the shape picked for it."""

    response: ColumnPick | TypedTerm
    predictors: tuple[ColumnPick, ...] = ()
    interactions: tuple[tuple[str, ...], ...] = ()
    typed: tuple[TypedTerm, ...] = ()
    intercept: bool = True


@dataclass(frozen=True)
class WrittenFormula:
    formula: str


def picks_of(formula: Formula) -> Picks:
    picked: dict[Variable, ColumnPick] = {}
    taken: set[str] = set()
    interactions, typed = [], []
    # Main effects come first in a formula, so they are all known by the first interaction.
    for term in formula.terms:
        columns = names_in(*(variable.node for variable in term))
        pick = _pick(term[0]) if len(term) == 1 else None
        if pick and pick.column not in taken:
            picked[term[0]] = pick
            taken.add(pick.column)
        elif all(variable in picked for variable in term):
            interactions.append(columns)
        else:
            typed.append(TypedTerm(term_text(term, FORMULA), columns))
    response = _pick(Plain(formula.response)) or TypedTerm(
        FORMULA.write(formula.response), names_in(formula.response)
    )
    return Picks(
        response, tuple(picked.values()), tuple(interactions), tuple(typed), formula.intercept
    )


def data_formula(scene: Scene, picks: Picks) -> WrittenFormula:
    short = short_names(table_of(scene.data) if scene.data.source else ())
    written = {pick.column: _variable(pick, short).written(FORMULA) for pick in picks.predictors}
    for names in picks.interactions:
        if unpicked := [name for name in names if name not in written]:
            message = f"Pick {listed(unpicked)} before adding the interaction of {listed(names)}."
            raise InputError(message, field="formula")
    terms = [
        *written.values(),
        *(term.text for term in picks.typed),
        *(":".join(written[name] for name in names) for names in picks.interactions),
    ]
    response = picks.response
    left = (
        response.text if isinstance(response, TypedTerm) else FORMULA.write(_node(response, short))
    )
    return WrittenFormula(f"{left} ~ {' + '.join(terms) or 1}{'' if picks.intercept else ' - 1'}")


def _pick(variable: Variable) -> ColumnPick | None:
    if isinstance(variable, Factor):
        return ColumnPick(variable.node.name, "factor", baseline=variable.baseline)
    degree = variable.degree if isinstance(variable, Poly) else 1
    shapes: tuple[Shape, ...] = ("plain", "log", "sqrt", "inverse")
    picks = (ColumnPick(names_in(variable.node)[0], shape, degree) for shape in shapes)
    return next((pick for pick in picks if _node(pick, {}) == variable.node), None)


def _node(pick: ColumnPick, short: Mapping[str, str]) -> Node:
    name = Name(pick.column, short=short.get(pick.column))
    match pick.shape:
        case "log" | "sqrt":
            return Call(pick.shape, (name,))
        case "inverse":
            return Binary("/", Number(1.0), name)
    return name


def _variable(pick: ColumnPick, short: Mapping[str, str]) -> Variable:
    if pick.shape == "factor":
        return Factor(Name(pick.column, short=short.get(pick.column)), pick.baseline)
    node = _node(pick, short)
    return Plain(node) if pick.degree == 1 else Poly(node, pick.degree)
