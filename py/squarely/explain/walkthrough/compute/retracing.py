"""All that is known of an equation's steps to its answer."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from squarely.explain.walkthrough.compute.derivation import Derivation
from squarely.explain.walkthrough.compute.slopes import slope
from squarely.model.calculus import ONE, linear_unknowns
from squarely.model.equation import EquationFormula
from squarely.model.expression import Node, Unknown, substituted
from squarely.stats.capabilities import HasJacobian
from squarely.stats.descents import Iterates


@dataclass(frozen=True, eq=False)
class Retracing:
    """`first` is the linear problem of the first step, if there is one that can be written out.

    The picture is drawn from `surveyed` rows.
    """

    fit: HasJacobian
    iterates: Iterates
    first: Derivation | None
    surveyed: int

    @property
    def formula(self) -> EquationFormula:
        assert isinstance(self.fit.formula, EquationFormula)
        return self.fit.formula

    @property
    def places(self) -> list[int]:
        return np.flatnonzero(self.iterates.moving).tolist()

    def uses(self, name: str) -> bool:
        return name in (*self.fit.predictors, *(u.name for u in self.formula.unknowns))

    @cached_property
    def slopes(self) -> dict[Unknown, Node]:
        free = {name.partition("[")[0] for name in self.fit.names}
        return {u: slope(self.formula.right, u) for u in self.formula.unknowns if u.name in free}

    @property
    def is_linear(self) -> bool:
        """A parameter within a condition has no slope, but is not linear for all that."""
        fixed: dict[Node, Node] = {u: ONE for u in self.formula.unknowns if u not in self.slopes}
        return len(linear_unknowns(substituted(self.formula.right, fixed))) == len(self.slopes)
