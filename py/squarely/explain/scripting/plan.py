"""What a script must do to repeat a fit, in any language: which data, columns and rescaling."""

import math
from dataclasses import dataclass

import numpy as np

from squarely.arithmetic.products import norm
from squarely.arrays import Column
from squarely.errors import InputError
from squarely.explain.equations.c import C
from squarely.explain.scripting.conditioning import Conditioning, condition
from squarely.model.design import Monomial
from squarely.stats.capabilities import HasDesignMatrix
from squarely.stats.fit import Fit

# Past these, R drops terms or statsmodels loses digits.
_WORST_INFLATION = 1e3
_WIDEST_RANGE_OF_SIZES = 1e6


@dataclass(frozen=True)
class Field:
    """A column of the exported data: its `heading` in the file and its `name` in the script."""

    heading: str
    name: str
    values: Column


@dataclass(frozen=True)
class DataFile:
    """`checksums` are the MD5 sums of its text, with either kind of line end."""

    name: str
    checksums: list[str]

    @property
    def complaint(self) -> str:
        return f"{self.name} is not the data of this fit. Download it again, under that name."


@dataclass(frozen=True)
class ScriptData:
    """The columns of the rows that were used."""

    numbers: dict[str, Field]
    categories: list[Field]
    weights: Field | None
    row: Field

    @property
    def fields(self) -> list[Field]:
        weights = [self.weights] if self.weights else []
        return [self.row, *self.numbers.values(), *self.categories, *weights]


@dataclass(frozen=True)
class ScriptPlan:
    """`names` and `monomials` describe the terms that are fitted: all but the `redundant`."""

    names: list[str]
    monomials: list[Monomial]
    redundant: list[str]
    conditioning: Conditioning | None  # None where the terms can be fitted as they are

    @property
    def columns(self) -> list[dict[Monomial, float]]:
        """What the script fits, each as a sum of monomials."""
        plain = [{term: 1.0} for term in self.monomials]
        return self.conditioning.columns if self.conditioning else plain


def data_of(fit: Fit) -> ScriptData:
    sample = fit.sample
    given: list[tuple[str, Column]] = [*sample.numbers.items()]
    given += [(c.column, sample.cells(k)) for k, c in enumerate(fit.design.categories)]
    if sample.weighting and sample.weight_values is not None:
        given.append((sample.weighting.kind, sample.weight_values))
    *fields, row = _fields([*given, ("row", fit.rows + 1.0)])
    numbers = dict(zip(sample.numbers, fields, strict=False))
    categories = fields[len(numbers) :][: len(fit.design.categories)]
    return ScriptData(numbers, categories, fields[-1] if sample.weighting else None, row)


def plan_script(fit: HasDesignMatrix) -> ScriptPlan:
    kept = np.flatnonzero(~np.isnan(fit.coefficients)).tolist()
    if not kept:
        raise InputError("No coefficient of this model is defined, so there is nothing to repeat.")
    names, monomials = fit.names, fit.design.monomials
    terms, frame = [monomials[k] for k in kept], fit.sample.frame
    return ScriptPlan(
        names=[names[k] for k in kept],
        monomials=terms,
        redundant=[name for k, name in enumerate(names) if k not in kept],
        conditioning=condition(fit.design, frame, terms) if _is_hard(fit, kept) else None,
    )


def _fields(columns: list[tuple[str, Column]]) -> list[Field]:
    headings: list[str] = []
    for heading, _ in columns:
        while heading in headings:
            heading += "_"
        headings.append(heading)
    # C has the strictest idea of a name.
    plain = C(headings)
    return [
        Field(heading, plain.name(heading), values)
        for heading, (_, values) in zip(headings, columns, strict=True)
    ]


def _is_hard(fit: HasDesignMatrix, kept: list[int]) -> bool:
    monomials = fit.design.monomials
    with np.errstate(all="ignore"):
        columns = (fit.sample.frame.column(monomials[k]) * fit.root_weights for k in kept)
        sizes = np.array([norm(column) for column in columns])
        inflation = (fit.unit_errors[kept] * sizes).max(initial=0)
        spread = sizes.max(initial=0) / sizes.min(initial=math.inf)
    return not (inflation < _WORST_INFLATION and spread < _WIDEST_RANGE_OF_SIZES)
