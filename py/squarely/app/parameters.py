"""An equation's parameters, as the page shows them in any view."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from squarely.model.equation import EquationFormula
from squarely.model.settings import setting_for
from squarely.stats.capabilities import HasJacobian
from squarely.stats.parameter import Parameter

# By the kind of caution, the gravest first. After the first two, the value itself means nothing.
_REMARKS = {
    "runaway": "runs away",
    "undetermined": "not determined",
    "on_bound": "on a bound",
    "poorly_determined": "poorly determined",
}
_ARBITRARY = tuple(_REMARKS.values())[:2]


@dataclass(frozen=True)
class ParameterValue:
    """`text` is the value with its standard error, and is empty if the value means nothing."""

    name: str
    estimate: float | None
    standard_error: float | None
    text: str
    remark: str


@dataclass(frozen=True)
class IntervalEnd:
    """The data set it, or a bound does. An open end runs on to infinity (None), or to zero."""

    value: float | None
    kind: Literal["data", "bound", "open"]


@dataclass(frozen=True)
class ProfileInterval:
    name: str
    low: IntervalEnd
    high: IntervalEnd


def parameter_values(fit: HasJacobian) -> tuple[ParameterValue, ...]:
    """In the order of the equation, with the fixed ones among them."""
    numbers = zip(fit.coefficients.tolist(), fit.standard_errors.tolist(), strict=True)
    fitted, values = dict(zip(fit.names, numbers, strict=True)), []
    for name, label in _labels(fit):
        if label in fitted:
            value, error = fitted[label]
            kinds = {note.kind for note in fit.cautions if label in note.terms}
            remark = next((words for kind, words in _REMARKS.items() if kind in kinds), "")
        else:
            value, _ = setting_for(name, label, fit.settings).ends()
            error, remark = math.nan, "fixed"
        text = str(Parameter(label, value, error, (math.nan, math.nan))).replace("-", "−")
        values.append(
            ParameterValue(label, value, error, "" if remark in _ARBITRARY else text, remark)
        )
    return tuple(values)


def _labels(fit: HasJacobian) -> Iterator[tuple[str, str]]:
    assert isinstance(fit.formula, EquationFormula)
    levels = {category.column: category.levels for category in fit.design.categories}
    for u in fit.formula.unknowns:
        labels = [f"{u.name}[{level}]" for level in levels[u.by]] if u.by else [u.name]
        yield from ((u.name, label) for label in labels)


def profile_intervals(fit: HasJacobian, level: float) -> tuple[ProfileInterval, ...]:
    """Of the parameters that have one."""

    def end(value: float, bound: float, estimate: float) -> IntervalEnd:
        if value == bound and math.isfinite(bound):
            return IntervalEnd(value, "bound")
        is_open = math.isinf(value) or (value == 0 and estimate != 0)
        return IntervalEnd(value, "open" if is_open else "data")

    found = zip(
        fit.names,
        fit.confidence_intervals(level).tolist(),
        fit.limits.tolist(),
        fit.coefficients.tolist(),
        strict=True,
    )
    return tuple(
        ProfileInterval(name, end(low, least, estimate), end(high, most, estimate))
        for name, (low, high), (least, most), estimate in found
        if not math.isnan(low) and not math.isnan(high)
    )
