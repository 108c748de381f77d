"""An equation's parameters on one sample: their levels, and what was set by hand."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from squarely.arrays import Floats
from squarely.data.draws import uniforms
from squarely.errors import InputError
from squarely.model.equation import EquationFormula
from squarely.model.expression import (
    Level,
    Name,
    Node,
    Number,
    Unknown,
    product_of,
    substituted,
    sum_of,
    unknowns_in,
)
from squarely.model.sample import Sample
from squarely.model.settings import ParameterSetting, setting_for
from squarely.notes import row_note
from squarely.solve.nonlinear.function import Slot, model_function
from squarely.solve.nonlinear.problem import Bounds

MOST_PARAMETERS = 60
# Of rows × parameters², which the time of each step follows.
MOST_WORK = 500_000_000


class Parameters:
    """The solver has a place for each; `free` are the places, and `names` those, of the unfixed."""

    def __init__(self, sample: Sample, settings: Sequence[ParameterSetting]) -> None:
        design, formula = sample.design, sample.design.formula
        assert isinstance(formula, EquationFormula)
        self.formula, self._categories = formula, design.categories
        numbers = {category.column: k for k, category in enumerate(design.categories)}
        labels: dict[Slot, str] = {}
        for u in formula.unknowns:
            if u.by is None:
                labels[Slot(u)] = u.name
            else:
                levels = enumerate(design.categories[numbers[u.by]].levels)
                labels |= {Slot(u, numbers[u.by], k): f"{u.name}[{level}]" for k, level in levels}
        known = {*(u.name for u in formula.unknowns), *labels.values()}
        self.settings = tuple(setting for setting in settings if setting.name in known)
        given = {
            slot: setting_for(slot.unknown.name, label, settings) for slot, label in labels.items()
        }

        # A parameter that is fixed throughout is a number like any other.
        self._numbers: dict[Node, Node] = {}
        for u in formula.unknowns:
            values = {end for slot in given if slot.unknown == u for end in given[slot].ends()}
            if len(values) == 1:
                self._numbers[u] = Number(float(values.pop()))
        slots = tuple(slot for slot in labels if slot.unknown not in self._numbers)
        ends = np.array([given[slot].ends() for slot in slots]).reshape(-1, 2)
        self.bounds = Bounds(ends[None, :, 0], ends[None, :, 1])
        self.start = np.array([given[slot].start for slot in slots], dtype=np.float64)
        self.free = np.flatnonzero(ends[:, 0] < ends[:, 1])
        self.labels = [labels[slot] for slot in slots]
        self.names = [self.labels[k] for k in self.free]
        if not self.names:
            raise InputError(
                "Every parameter is fixed, so nothing is left to fit.", field="parameters"
            )
        if len(slots) > MOST_PARAMETERS:
            message = f"With its levels this equation has {len(slots):,} parameters."
            raise InputError(f"{message} The limit is {MOST_PARAMETERS}.", field="formula")
        inputs: dict[Node, Node] = {q: Name(str(k)) for k, q in enumerate(design.quantities)}
        self.function = model_function(substituted(formula.right, inputs | self._numbers), slots)

    def check_size(self, n: int) -> None:
        count = len(self.names)
        if n < count:
            message = f"{count} parameters need at least {count} rows, not {n}."
            raise InputError(message, field="formula")
        if n * count * count > MOST_WORK:
            most = MOST_WORK // (count * count)
            message = f"An equation with {count} parameters can be fitted to {most:,} rows at most."
            raise InputError(message, field="formula")

    @np.errstate(all="ignore")
    def defined_rows(self, sample: Sample) -> Sample:
        """Without the rows that no values can serve, as x = 0 in a/x."""
        count, rows, frame = len(self.labels), np.arange(sample.frame.n), sample.frame
        for trial in range(200):
            draws = uniforms(trial, 0, 2 * count).reshape(2, count)
            # Ever wider in size, and after the first few in sign too.
            theta = 10.0 ** ((2 * draws[0] - 1) * min(trial + 0.3, 15) - 12 * (trial == 1))
            theta *= np.where((draws[1] < 0.5) & (trial > 2), -1, 1)
            undefined = ~np.isfinite(self.function.values(theta[None], frame)[0])
            if not undefined.any():
                return sample
            rows, frame = rows[undefined], frame.take(np.flatnonzero(undefined))
        if len(rows) == sample.frame.n:
            return sample
        lost = np.zeros(sample.row_count, dtype=bool)
        lost[sample.rows[rows]] = True
        notes = row_note("undefined", lost, "Left out", "the equation cannot be computed there")
        kept = sample.take(np.delete(np.arange(sample.frame.n), rows))
        return replace(kept, notes=(*sample.notes, *notes))

    def full(self, coefficients: Floats) -> Floats:
        """Sets of free parameters, with the fixed levels put in."""
        theta = np.repeat(self.bounds.low, len(coefficients), axis=0)
        theta[:, self.free] = coefficients
        return theta

    def template(self, symbols: Sequence[Node]) -> Node:
        """The right side, with these in place of the free parameters."""
        values: list[Node] = [Number(value) for value in self.bounds.low[0].tolist()]
        for place, symbol in zip(self.free.tolist(), symbols, strict=True):
            values[place] = symbol
        terms: dict[Unknown, list[Node]] = {u: [] for u in unknowns_in(self.function.tree)}
        for slot, value in zip(self.function.slots, values, strict=True):
            if slot.category is not None:
                category = self._categories[slot.category]
                value = product_of([value, Level(category.column, category.levels[slot.level])])
            terms[slot.unknown].append(value)
        replacements = self._numbers | {u: sum_of(parts) for u, parts in terms.items()}
        return substituted(self.formula.right, replacements)
