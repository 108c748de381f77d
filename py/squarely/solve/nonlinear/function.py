"""An equation's right side and its derivatives, for many sets of parameters at once.

Throughout this package `theta` is (sets × parameters), and values are (sets × rows).
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial

import numpy as np

from squarely.arrays import Floats, Indices
from squarely.model.calculus import at_zero, derivative, linear_unknowns
from squarely.model.design import Frame
from squarely.model.evaluation import operation
from squarely.model.expression import Name, Node, Number, Unknown, children, unknowns_in


@dataclass(frozen=True)
class Slot:
    """One number to find: a parameter, or its value for one level of one category."""

    unknown: Unknown
    category: int | None = None
    level: int = 0


class _Program:
    """Some expressions as one list of steps, in which what they share is computed once."""

    def __init__(self, outputs: Sequence[Node]) -> None:
        self._places: dict[Node, int] = {}
        self._leaves: list[tuple[int, Node]] = []
        self._steps: list[tuple[int, Callable[..., Floats], list[int]]] = []
        self._outputs = [self._place(node) for node in outputs]

    def _place(self, node: Node) -> int:
        if node not in self._places:
            arguments = [self._place(child) for child in children(node)]
            place = self._places[node] = len(self._places)
            if arguments:
                self._steps.append((place, operation(node), arguments))
            else:
                self._leaves.append((place, node))
        return self._places[node]

    def run(self, leaf: Callable[[Node], Floats]) -> list[Floats]:
        values = {place: leaf(node) for place, node in self._leaves}
        for place, step, arguments in self._steps:
            values[place] = step(*[values[k] for k in arguments])
        return [values[place] for place in self._outputs]


@lru_cache(maxsize=128)
def _program_of(node: Node) -> _Program:
    return _Program([node])


class ModelFunction:
    """In `tree`, the `Name` "0" is a frame's first quantity, "1" its second, and so on."""

    def __init__(self, tree: Node, slots: tuple[Slot, ...]) -> None:
        self.tree, self.slots, self.unknowns = tree, slots, unknowns_in(tree)
        self.linear_unknowns = linear_unknowns(tree)
        is_linear = np.array([slot.unknown in self.linear_unknowns for slot in slots], dtype=bool)
        self.linear, self.nonlinear = np.flatnonzero(is_linear), np.flatnonzero(~is_linear)
        # The columns of every triangle stand in this order.
        self.order = np.concatenate([self.linear, self.nonlinear])
        self.places: dict[str, Indices] = {
            u.name: np.flatnonzero([slot.unknown == u for slot in slots]) for u in self.unknowns
        }
        self._firsts = {name: int(places[0]) for name, places in self.places.items()}

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.tree, self.slots)

    @cached_property
    def _basis(self) -> _Program:
        linear = self.linear_unknowns
        return _Program([at_zero(self.tree, linear), *(derivative(self.tree, u) for u in linear)])

    @cached_property
    def _jacobian(self) -> _Program:
        return _Program([self.tree, *(derivative(self.tree, u) for u in self.unknowns)])

    def _leaf(self, theta: Floats, frame: Frame, node: Node) -> Floats:
        if isinstance(node, Unknown):
            first = self._firsts[node.name]
            category = self.slots[first].category
            if category is None:
                return theta[:, first : first + 1]
            return theta[:, first + frame.codes[category]]
        if isinstance(node, Name):
            return frame.values[int(node.name)]
        assert isinstance(node, Number)
        return np.asarray(node.value)

    def values(self, theta: Floats, frame: Frame, part: Node | None = None) -> Floats:
        """Of the whole, or of any expression in the same names."""
        (values,) = _program_of(part or self.tree).run(partial(self._leaf, theta, frame))
        return values + np.zeros((len(theta), frame.n))

    def basis(self, theta: Floats, frame: Frame) -> Floats:
        """(sets × columns × rows): what each linear parameter multiplies, then what none does."""
        found = self._basis.run(partial(self._leaf, theta, frame))
        return self._columns(found, self.linear_unknowns, self.linear, len(theta), frame)

    def jacobian(self, theta: Floats, frame: Frame) -> Floats:
        """(sets × columns × rows): the derivatives in `order`, then the values."""
        found = self._jacobian.run(partial(self._leaf, theta, frame))
        columns = self._columns(found, self.unknowns, self.order, len(theta), frame)
        # Where the curve has levelled off, as (x/K)^h has at x = 0, the rules give 0·∞ for 0.
        slopes = columns[:, :-1]
        if not np.isfinite(slopes.sum()):
            slopes[~np.isfinite(slopes)] = 0
        return columns

    def _columns(
        self, found: list[Floats], by: Sequence[Unknown], places: Indices, sets: int, frame: Frame
    ) -> Floats:
        slopes = {unknown.name: slope for unknown, slope in zip(by, found[1:], strict=True)}
        columns = np.empty((sets, len(places) + 1, frame.n))
        for k, place in enumerate(places.tolist()):
            slot = self.slots[place]
            slope = slopes[slot.unknown.name]
            if slot.category is not None:
                slope = np.where(frame.codes[slot.category] == slot.level, slope, 0)
            columns[:, k] = slope
        columns[:, -1] = found[0]
        return columns


model_function = lru_cache(maxsize=8)(ModelFunction)
