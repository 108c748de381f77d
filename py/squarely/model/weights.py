"""How far each row is trusted: relative precisions, or known standard deviations of y."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from numpy.typing import ArrayLike

from squarely.arrays import Floats
from squarely.errors import InputError, blaming
from squarely.model.columns import Columns, as_numbers, typed
from squarely.model.evaluation import evaluate
from squarely.model.expression import Name, Node, names_in
from squarely.model.formula import parse_arithmetic

# A column's name, arithmetic on columns, one number for all rows, or one for each row.
WeightSource = str | ArrayLike | None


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

    def values(self, columns: Columns, n: int) -> Floats:
        with blaming(self.kind):
            if isinstance(self.source, Node):
                numbers = {name: as_numbers(columns[name], name) for name in self.columns}
                values = evaluate(self.source, numbers)
            else:
                values = self.source.repeat(n) if len(self.source) == 1 else self.source
            if len(values) != n:
                raise InputError(f"There are {n:,} rows but {len(values):,} values of {self.kind}.")
            return values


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
            return Weighting(kind, parse_arithmetic(given, columns))
        return Weighting(kind, as_numbers(typed(given, kind), kind))
