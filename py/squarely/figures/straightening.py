"""The transform of x against which a fit is a straight line: 1/T for `log(k) = a - E/(R*T)`."""

import numpy as np

from squarely.model.design import power_of
from squarely.model.expression import (
    Binary,
    Call,
    Name,
    Negative,
    Node,
    Number,
    Scaled,
    Sum,
    Unknown,
    is_condition,
    names_in,
    product_of,
    sum_of,
    unknowns_in,
    walk,
)
from squarely.stats.capabilities import HasJacobian
from squarely.stats.fit import Fit


def symbolic(fit: Fit, symbols: list[Node]) -> Node:
    """The fit with these for its coefficients, or with their values if it has no such form."""
    if isinstance(fit, HasJacobian):
        return fit.template(symbols)
    design, terms = fit.design, []
    if fit.names != [column.name for column in design.columns]:
        return fit.expression([float(f"{value:.4g}") for value in fit.coefficients])
    for symbol, monomial in zip(symbols, design.monomials, strict=True):
        powers = (power_of(design.quantities[k], power) for k, power in monomial.powers)
        terms.append(product_of([symbol, *powers, *design.indicators(monomial)]))
    return sum_of(terms)


@np.errstate(all="ignore")
def straightening(fit: Fit, column: str) -> Node | None:
    """None if there is no such transform, or if the fit is straight against the column itself."""
    if column in fit.design.time_units or column not in fit.sample.numbers:
        return None
    found = set(_carriers(symbolic(fit, [Unknown(name) for name in fit.names]), column))
    if len(found) != 1 or (node := found.pop()) == Name(column):
        return None
    if unknowns_in(node) or names_in(node) != (column,) or any(map(is_condition, walk(node))):
        return None
    return node if np.isfinite(fit.sample.evaluate(node)).all() else None


def _carriers(node: Node, x: str) -> list[Node]:
    """The functions of x of which the node is a weighted sum."""
    match node:
        case _ if x not in names_in(node):
            return []
        case Sum(parts):
            return [carrier for part in parts for carrier in _carriers(part, x)]
        case Negative(operand) | Scaled(operand):
            return _carriers(operand, x)
        case Binary("*" | "/", left, right) if x not in names_in(right):
            return _carriers(left, x)
        case Binary("*", left, right) if x not in names_in(left):
            return _carriers(right, x)
    return [_bare(node, x)]


def _bare(node: Node, x: str) -> Node:
    """Without its constant factors."""
    match node:
        case Negative(operand):
            return _bare(operand, x)
        case Binary("*" | "/", left, right) if x not in names_in(right):
            return _bare(left, x)
        case Binary("*", left, right) if x not in names_in(left):
            return _bare(right, x)
        case Binary("/", left, right) if x not in names_in(left):
            return Binary("/", Number(1.0), _bare(right, x))
        case Binary("^", base, exponent) if x not in names_in(exponent):
            return Binary("^", _bare(base, x), exponent)
        case Call("sqrt", (operand,)):
            return Call("sqrt", (_bare(operand, x),))
    return node
