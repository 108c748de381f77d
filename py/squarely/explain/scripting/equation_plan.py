"""What a script must do to repeat the fit of an equation, in any language."""

import keyword
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from squarely.arrays import Floats
from squarely.errors import InputError
from squarely.explain.equations.forms import signs_first
from squarely.explain.equations.r import R
from squarely.model.calculus import derivative, times
from squarely.model.expression import Node, Number, Unknown, substituted, unscaled
from squarely.stats.capabilities import HasJacobian
from squarely.stats.constraints import all_values, by_level, equation_of, labelled

# The names that the scripts themselves use beside the parameters.
_TAKEN = ("d", "y", "np", "model", "value", "slopes", "all_rows")
# Past these, nls finds its gradient singular or overflows. With bounds, it bears far less.
_WORST_CONDITION, _WIDEST_SIZE, _WIDEST_BOUNDED = 1e6, 1e100, 1e6


@dataclass(frozen=True)
class EquationPlan:
    """The tool moves the parameters at the places `moved`, which it knows as `symbols`.

    The `steps` give a name to each of the others, and to each parameter that has levels.
    """

    moved: list[int]
    symbols: list[str]
    steps: list[tuple[str, Node, str]]  # with a remark
    value: Node
    slopes: list[Node]
    is_hard: bool


@np.errstate(all="ignore")
def plan_equation(fit: HasJacobian) -> EquationPlan:
    parameters, values, names = labelled(fit), all_values(fit), fit.names
    symbols = _symbols([*(u.name for u in parameters), *values])
    nodes = {name: Unknown(symbol) for name, symbol in symbols.items()}
    value = substituted(unscaled(equation_of(fit).right), {u: nodes[u.name] for u in parameters})

    columns = fit.jacobian(fit.coefficients, fit.sample.frame) * fit.root_weights[:, None]
    sizes = np.abs(columns).max(axis=0)
    columns = np.nan_to_num(columns / sizes)
    on_bound = (fit.limits == fit.coefficients[:, None]).any(axis=1)
    moved = _independent(columns, np.flatnonzero(~on_bound).tolist(), fit.rank - on_bound.sum())
    if not moved:
        raise InputError("No parameter is free to move at this fit, so there is nothing to repeat.")

    remarks = dict.fromkeys(values, "fixed")
    for k, name in enumerate(names):
        remarks[name] = "held on its bound" if on_bound[k] else "held, as the data leave it open"
    held = [label for label in values if label not in [names[k] for k in moved]]
    steps = [(symbols[label], Number(values[label]), remarks[label]) for label in held]
    levels = [(symbols[u.name], by_level(k, nodes), "") for u, k in parameters.items() if u.by]
    slopes = {
        label: times(derivative(value, nodes[u.name]), level or Number(1.0))
        for u, labels in parameters.items()
        for label, level in labels.items()
    }
    widest = _WIDEST_BOUNDED if np.isfinite(fit.limits[moved]).any() else _WIDEST_SIZE
    reaches = np.abs(fit.observed * fit.root_weights).max() / sizes[moved]
    is_hard = not (
        np.linalg.cond(columns[:, moved]) < _WORST_CONDITION
        and np.abs(np.log([sizes[moved], reaches])).max() < np.log(widest)
    )
    return EquationPlan(
        moved,
        [symbols[names[k]] for k in moved],
        [*steps, *levels],
        signs_first(value),
        [signs_first(slopes[names[k]]) for k in moved],
        is_hard,
    )


def _independent(columns: Floats, places: list[int], count: int) -> list[int]:
    """Gram–Schmidt with pivoting. The other columns add nothing, and would stop the tools."""
    if count >= len(places):
        return places
    rest, chosen = columns[:, places], []
    for _ in range(count):
        lengths = np.linalg.norm(rest, axis=0)
        chosen.append(places[best := int(lengths.argmax())])
        direction = rest[:, best] / lengths[best]
        rest = rest - np.outer(direction, direction @ rest)
    return sorted(chosen)


def _symbols(labels: Iterable[str]) -> dict[str, str]:
    """Names that both languages accept in any locale: τ becomes tau, and Vm[a] becomes Vm_a."""
    symbols: dict[str, str] = {}
    for label in dict.fromkeys(labels):
        spelled = "".join(map(_spelled, unicodedata.normalize("NFKD", label)))
        name = "_".join(re.findall("[A-Za-z0-9]+", spelled))[:60]
        name = name if name[:1].isalpha() else f"p{name}"
        while name in (*_TAKEN, *symbols.values(), *keyword.kwlist) or R(()).name(name) != name:
            name += "_" if len(name) < 2 or name[-1] != "_" else "1"
        symbols[label] = name
    return symbols


def _spelled(letter: str) -> str:
    greek = re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", unicodedata.name(letter, ""))
    if not greek:
        return "" if unicodedata.combining(letter) else letter
    word = greek[2].replace("LAMDA", "LAMBDA")
    return word.lower() if greek[1] == "SMALL" else word.title()
