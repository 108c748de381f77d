"""Small changes to a formula, of the kind that a finding suggests."""

from dataclasses import replace

from squarely.model.expression import Binary, Node, Number, names_in
from squarely.model.formula import Formula
from squarely.model.variables import Plain, Poly


def with_degree(formula: Formula, base: Node, old: int, new: int) -> Formula:
    """The formula with the powers of `base` raised from `old` to `new`."""
    whole = (Plain(base) if old == 1 else Poly(base, old),)
    # Inside an interaction too, the variable must keep its form, or levels would be coded anew.
    if sum(whole[0] in term for term in formula.terms) == 1 and whole in formula.terms:
        terms = [(Poly(base, new),) if term == whole else term for term in formula.terms]
    else:
        powers = (Binary("^", base, Number(float(power))) for power in range(old + 1, new + 1))
        terms = sorted([*formula.terms, *((Plain(power),) for power in powers)], key=len)
    return replace(formula, terms=tuple(terms))


def without_column(formula: Formula, column: str) -> Formula:
    kept = (term for term in formula.terms if column not in names_in(*(v.node for v in term)))
    return replace(formula, terms=tuple(kept))
