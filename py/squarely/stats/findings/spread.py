"""Whether the size of the residuals changes with the fitted value or with a predictor."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from squarely.arithmetic.products import norm
from squarely.arrays import Floats, Mask
from squarely.model.evaluation import evaluate
from squarely.model.expression import Call, Constant, Level, Name, Node, Scaled, walk
from squarely.model.formula import parse_arithmetic
from squarely.model.notation import ATOM, FORMULA, LABEL, PRODUCT
from squarely.model.sample import Sample
from squarely.model.weights import Weighting
from squarely.stats.capabilities import HasJacobian, HasLeverage
from squarely.stats.distributions import t_tails
from squarely.stats.findings.finding import FALSE_ALARMS, Finding, Remedy
from squarely.stats.fit import Fit
from squarely.stats.moments import centred

# With enough rows every trend is significant. A weaker one than this is not mentioned.
_LEAST_CORRELATION = 0.1
# Among fewer degrees of freedom the residuals are too closely tied for the test to hold its level.
_FEWEST_DF = 8
_ROWS_TRIED = 2000
# A share of a length that is only rounding error. The residuals come scaled to length 1.
_ROUNDING = 1e-6

# A remedy, after the log-likelihood that it would bring.
_Candidate = tuple[float, Remedy]


def unequal_spread(fit: HasLeverage, misses: Floats) -> Finding | None:
    """Glejser's test: the correlation of the sizes of `misses` with each suspect in turn."""
    if fit.df_residual < _FEWEST_DF or not fit.predictors or norm(misses) < _ROUNDING:
        return None
    known = fit.leverage < 1
    sizes = centred((np.abs(misses) / np.sqrt(1 - fit.leverage))[known])
    suspects = [*fit.sample.frame.values, fit.fitted]
    trends = np.array([_trend(values, known, sizes) for values in suspects])
    strongest, df = np.abs(trends).max(), fit.df_residual
    chance = t_tails(strongest * np.sqrt(df / (1 - strongest**2)), df)
    # With one numeric predictor and no other, the fitted values tell the same story again.
    trials = 1 if fit.df_model == 1 else len(suspects)
    if strongest < _LEAST_CORRELATION or chance > FALSE_ALARMS / trials:
        return None
    names = [*map(LABEL.write, fit.design.quantities), f"the fitted {fit.response}"]
    cause = int((np.abs(trends) >= strongest * (1 - 1e-9)).argmax())
    message = (
        f"The scatter {'grows' if trends[cause] > 0 else 'shrinks'} with {names[cause]}, "
        "so ordinary standard errors and intervals may mislead."
    )
    return Finding("unequal_spread", message, _remedy(fit, trends[:-1]))


def _trend(values: Floats, known: Mask, sizes: Floats) -> float:
    """Their correlation, or 0 if the values differ among the known rows only by rounding."""
    x = centred(values[known])
    if not (norm(x) > _ROUNDING * norm(centred(values)) and norm(sizes)):
        return 0.0
    return float(((x / norm(x)) @ (sizes / norm(sizes))).clip(-1, 1))


def _remedy(fit: Fit, trends: Floats) -> Remedy:
    """The weights or the transform under which an even sample of the rows is likeliest."""
    step = -(-fit.n // max(_ROWS_TRIED, 10 * fit.rank))
    sample = fit.sample.take(np.arange(0, fit.n, step))
    advice = "See the residuals" if isinstance(fit, HasJacobian) else "See the robust errors"
    candidates = [(fit.refit(sample).log_likelihood + 1, Remedy(advice))]
    # An equation in log(y) would be another equation.
    if sample.weighting is None and not isinstance(fit, HasJacobian):
        candidates += _logarithm(fit, sample)
    if len(trends) and not sample.known_sigma:
        quantity = int(np.abs(trends).argmax())
        candidates += _weightings(fit, sample, quantity, grows=trends[quantity] > 0)
    return max(candidates, key=lambda pair: pair[0] if math.isfinite(pair[0]) else -math.inf)[1]


def _logarithm(fit: Fit, sample: Sample) -> Iterator[_Candidate]:
    response = fit.formula.response
    if isinstance(response, Name) and fit.observed.min() > 0:
        logs = np.log(sample.y)
        formula = replace(fit.formula, response=Call("log", (response,)))
        # The last term converts a density of log(y) into one of y.
        likelihood = fit.refit(replace(sample, y=logs)).log_likelihood - float(logs.sum())
        yield likelihood, Remedy(f"Fit log({fit.response})", formula=str(formula))


def _weightings(fit: Fit, sample: Sample, quantity: int, grows: bool) -> Iterator[_Candidate]:
    before = ""
    if old := sample.weighting:
        if not isinstance(old.source, Node):
            return
        before = f"{FORMULA.write(old.source, PRODUCT)} * "
    # Weights learn nothing from the data, so they take what `scale` was given, and no text.
    base = fit.design.quantities[quantity]
    base = base.operand if isinstance(base, Scaled) else base
    if any(isinstance(part, Scaled | Level | Constant) for part in walk(base)):
        return
    x = fit.sample.evaluate(base)
    for law in _weight_laws(FORMULA.write(base, ATOM), float(x.min()), float(x.max()), grows):
        source = parse_arithmetic(law, sample.numbers)
        values = evaluate(source, sample.numbers)
        if sample.weight_values is not None:
            values = values * sample.weight_values
        if 0 < values.min() <= values.max() < math.inf:
            weighted = replace(sample, weighting=Weighting("weights", source), weight_values=values)
            label = f"Weight by {LABEL.write(base if law.startswith('exp(') else source)}"
            yield fit.refit(weighted).log_likelihood, Remedy(label, weights=before + law)


def _weight_laws(name: str, low: float, high: float, grows: bool) -> Iterator[str]:
    """Weights of rising steepness: powers where they can serve, else exponentials."""
    if low > 0 and high > 2 * low:
        for power in ("", "^2", "^3", "^4"):
            yield f"{'1/' if grows else ''}{name}{power}"
    elif (half := high / 2 - low / 2) > 0:
        middle = round(low + half, 1 - math.floor(math.log10(half)))
        shifted = f"({name} {'-' if middle >= 0 else '+'} {abs(middle):.15g})"
        for steepness in (1, 2, 3, 4, 6, 8):
            yield f"exp({'-' if grows else ''}{shifted}/{half / steepness * 2:.2g})"
