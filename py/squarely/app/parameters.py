"""A fit's parameters and the quantities made from them, as the page shows them in any view."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from squarely.app.rpc import Problem
from squarely.errors import InputError
from squarely.stats.capabilities import HasJacobian
from squarely.stats.constraints import EndKind, fixed_values, interval_ends, labelled
from squarely.stats.fit import Fit
from squarely.stats.parameter import ARBITRARY, Estimate, remarks_on, reported


@dataclass(frozen=True)
class ParameterValue:
    """`text` is the value with its standard error and unit; empty if the value means nothing."""

    name: str
    estimate: float | None
    standard_error: float | None
    text: str
    remark: str


@dataclass(frozen=True)
class QuantityValue:
    """What was `typed`, with its value or its problem. A blank has neither.

    `working` is the expression that a named quantity was computed by, unless it was just given.
    """

    typed: str
    value: ParameterValue | None = None
    problem: Problem | None = None
    working: str = ""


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


def parameter_values(fit: Fit) -> tuple[ParameterValue, ...]:
    """An equation's are in its own order, with the fixed ones among them."""
    values = dict(zip(fit.names, map(_value, reported(fit), remarks_on(fit)), strict=True))
    if not isinstance(fit, HasJacobian):
        return tuple(values.values())
    for name, value in fixed_values(fit).items():
        values[name] = _value(Estimate(name, value, math.nan), "fixed")
    return tuple(values[label] for labels in labelled(fit).values() for label in labels)


def quantity_values(fit: Fit, texts: Sequence[str]) -> tuple[QuantityValue, ...]:
    if not texts:
        return ()
    # Imported late: the page starts sooner without it.
    from squarely.stats.quantities import Quantities, doubt_about, working_of

    quantities = Quantities(fit)

    def evaluated(text: str) -> QuantityValue:
        try:
            found = quantities.define(text)
        except InputError as error:
            return QuantityValue(text, problem=Problem(error.message, error.field, error.span))
        return QuantityValue(text, _value(found, doubt_about(found, fit)), working=working_of(text))

    return tuple(evaluated(text) if text.strip() else QuantityValue(text) for text in texts)


def _value(found: Estimate, remark: str) -> ParameterValue:
    text = "" if remark in ARBITRARY else found.typeset
    return ParameterValue(found.name, found.value, found.standard_error, text, remark)


def profile_intervals(fit: HasJacobian, level: float) -> tuple[ProfileInterval, ...]:
    """Of the parameters that have one."""
    limits, kinds = fit.confidence_intervals(level).tolist(), interval_ends(fit, level)
    return tuple(
        ProfileInterval(name, IntervalEnd(low, below), IntervalEnd(high, above))
        for name, (low, high), (below, above) in zip(fit.names, limits, kinds, strict=True)
        if below != "undefined" and above != "undefined"
    )
