"""An equation's parameters, as the page shows them in any view."""

import math
from dataclasses import dataclass

from squarely.stats.capabilities import HasJacobian
from squarely.stats.constraints import EndKind, fixed_values, interval_ends, labelled
from squarely.stats.parameter import Estimate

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
    kind: EndKind


@dataclass(frozen=True)
class ProfileInterval:
    name: str
    low: IntervalEnd
    high: IntervalEnd


def parameter_values(fit: HasJacobian) -> tuple[ParameterValue, ...]:
    """In the order of the equation, with the fixed ones among them."""
    numbers = zip(fit.coefficients.tolist(), fit.standard_errors.tolist(), strict=True)
    fitted, values = dict(zip(fit.names, numbers, strict=True)), []
    fixed = fixed_values(fit)
    for label in (label for labels in labelled(fit).values() for label in labels):
        if label in fitted:
            value, error = fitted[label]
            kinds = {note.kind for note in fit.cautions if label in note.terms}
            remark = next((words for kind, words in _REMARKS.items() if kind in kinds), "")
        else:
            value, error, remark = fixed[label], math.nan, "fixed"
        text = str(Estimate(label, value, error)).replace("-", "−")
        values.append(
            ParameterValue(label, value, error, "" if remark in _ARBITRARY else text, remark)
        )
    return tuple(values)


def profile_intervals(fit: HasJacobian, level: float) -> tuple[ProfileInterval, ...]:
    """Of the parameters that have one."""
    limits, kinds = fit.confidence_intervals(level).tolist(), interval_ends(fit, level)
    return tuple(
        ProfileInterval(name, IntervalEnd(low, below), IntervalEnd(high, above))
        for name, (low, high), (below, above) in zip(fit.names, limits, kinds, strict=True)
        if below != "undefined" and above != "undefined"
    )
