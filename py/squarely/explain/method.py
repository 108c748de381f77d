"""How a fit was made, in a few sentences for a report."""

import math

from squarely.model.expression import Name
from squarely.model.formula import DataModel
from squarely.model.headers import name_and_unit
from squarely.notes import listed
from squarely.stats.capabilities import HasJacobian
from squarely.stats.constraints import fixed_values
from squarely.stats.fit import Fit


def method_of(fit: Fit, model: DataModel, *, has_quantities: bool = False) -> str:
    sample, is_equation = fit.sample, isinstance(fit, HasJacobian)
    kind = " ".join(["weighted"] * bool(sample.weighting) + ["nonlinear"] * is_equation)
    subject = f"equation {model.formula.strip()}" if is_equation else f"model {fit.formula}"
    sentences = [
        f"The {subject} was fitted to {fit.n:,} rows by {kind or 'ordinary'} least squares"
        f"{_weighting(fit, model)}.",
        _constraints(fit) if isinstance(fit, HasJacobian) else "",
        "Here log is the natural logarithm." * ("log(" in subject),
        _errors(fit),
    ]
    if has_quantities and (sample.known_sigma or fit.df_residual):
        sentences.append(
            "That of each quantity is carried to first order, with the full covariance."
        )
    return " ".join(filter(None, sentences))


def _weighting(fit: Fit, model: DataModel) -> str:
    sample = fit.sample
    if sample.uncertainties is None:
        if sample.known_sigma:
            return f", with {model.weights.strip()} as the known σ of {fit.response}"
        return f", with relative weights {model.weights.strip()}" if sample.weighting else ""
    measured = {name for effects in sample.uncertainties.effects.values() for name in effects}
    given = listed(
        [
            _uncertainty(u.column, u.amount.strip())
            for u in model.uncertainties
            if u.column in measured
        ]
    )
    if sample.has_uncertain_predictors:
        return f", minimising Σ r²/(σy² + f′²σx²), where the σ follow to first order from {given}"
    response = fit.formula.response
    is_plain = isinstance(response, Name) and measured == {response.name}
    verb = "is" if is_plain else "follows to first order from"
    return f", with weights 1/σ², where σ {verb} {given}"


def _uncertainty(column: str, amount: str) -> str:
    name, unit = name_and_unit(column)
    is_size = amount.replace(".", "").replace(",", "").isdigit()
    said = "√N" if amount == "sqrt" else f"{amount} {unit}".strip() if is_size else amount
    return f"the ± of {name} ({said})"


def _constraints(fit: HasJacobian) -> str:
    said = [f"{name} was fixed at {value:.12g}" for name, value in fixed_values(fit).items()]
    for name, (low, high) in zip(fit.names, fit.limits.tolist(), strict=True):
        if math.isfinite(low) or math.isfinite(high):
            below, above = (
                f"{low:.12g} ≤ " * (low > -math.inf),
                f" ≤ {high:.12g}" * (high < math.inf),
            )
            said.append(f"{below}{name}{above} was required")
    return f"{listed(said)}." if said else ""


def _errors(fit: Fit) -> str:
    lead = "The ± of each parameter is one standard error"
    if fit.sample.known_sigma:
        return f"{lead}, from those σ and not rescaled by the scatter."
    if not (df := fit.df_residual):
        return "No degree of freedom is left to estimate uncertainties from."
    return f"{lead}, from the scatter about the fit ({df:,} degree{'s' * (df > 1)} of freedom)."
