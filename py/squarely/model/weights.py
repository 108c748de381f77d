"""How far each row is trusted: relative precisions, or known standard deviations of y."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from squarely.arrays import Floats, Mask
from squarely.errors import InputError, blaming
from squarely.model.columns import as_numbers, typed
from squarely.model.evaluation import evaluate
from squarely.model.expression import Name, Node, Scaled, Text, names_in, walk
from squarely.model.formula import parse_arithmetic
from squarely.model.notation import LABEL
from squarely.notes import listed, named_rows

# A column's name, arithmetic on columns, one number for all rows, or one for each row.
WeightSource = str | ArrayLike | None

_LEAST_SIGMA = 1e-300


@dataclass(frozen=True)
class Weighting:
    kind: Literal["weights", "sigma"]
    source: Node | Floats

    @property
    def columns(self) -> tuple[str, ...]:
        return names_in(self.source) if isinstance(self.source, Node) else ()

    @property
    def own_column(self) -> tuple[str, ...]:
        """A column that holds nothing but the weights is no predictor for `.`."""
        return self.columns if isinstance(self.source, Name) else ()

    def values(self, numbers: Mapping[str, Floats], n: int) -> Floats:
        """`numbers` holds the `columns`, with times in the model's unit."""
        with blaming(self.kind):
            if isinstance(self.source, Node):
                values = evaluate(self.source, numbers)
            else:
                values = self.source.repeat(n) if len(self.source) == 1 else self.source
            if len(values) != n:
                raise InputError(f"There are {n:,} rows but {len(values):,} values of {self.kind}.")
            return values

    def check(self, values: Floats, numbers: Mapping[str, Floats], used: Mask) -> None:
        """Refuses values that no row can have. The error carries every such row."""
        wrong = used & (np.isinf(values) | (values < (_LEAST_SIGMA if self.kind == "sigma" else 0)))
        if not wrong.any():
            return
        rows, first = tuple((np.flatnonzero(wrong) + 1).tolist()), float(values[wrong.argmax()])
        computed = isinstance(self.source, Node) and not self.own_column
        subject = "σ" if self.kind == "sigma" else "The weight"
        if isinstance(self.source, Node) and computed:
            subject += f"{' =' * (self.kind == 'sigma')} {LABEL.write(self.source)}"
        alike = wrong & (values == first)
        zeros = [name for name in self.columns if computed and not numbers[name][alike].any()]
        where = f" where {listed(zeros)} {'is' if len(zeros) == 1 else 'are'} 0" if zeros else ""
        if np.isinf(first):
            reason = f"{subject} is infinite{where or f' in row {rows[0]}'}"
        elif first < 0:
            reason = f"{subject} cannot be negative, but row {rows[0]} has {first:g}"
        else:
            least = f"at least {_LEAST_SIGMA:g}" if first else "above zero"
            reason = f"{subject} must be {least}, but row {rows[0]} has {first:g}{where}"
        message = f"{reason}. Leave out {named_rows(rows)}, or weight the rows in another way."
        raise InputError(message, field=self.kind, rows=rows)


def read_weighting(
    weights: WeightSource, sigma: WeightSource, columns: Collection[str]
) -> Weighting | None:
    if weights is not None and sigma is not None:
        raise InputError("Give either weights or sigma, not both.", field="weights")
    given = weights if sigma is None else sigma
    if given is None:
        return None
    kind: Literal["weights", "sigma"] = "weights" if sigma is None else "sigma"
    with blaming(kind):
        if isinstance(given, str) and given not in columns:
            with suppress(ValueError):
                given = float(given)
        if isinstance(given, str):
            node = parse_arithmetic(given, columns)
            for part in walk(node):
                if isinstance(part, Scaled | Text):
                    message = "Weights can use neither scale(...) nor a comparison with text."
                    raise InputError(message, span=part.span)
            return Weighting(kind, node)
        return Weighting(kind, as_numbers(typed(given, kind), kind))
