"""Whether the size of the residuals changes with the fitted value or with a predictor."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from squarely.arrays import Floats, Mask
from squarely.model.expression import Call, Name, Node
from squarely.model.notation import ATOM, FORMULA, LABEL, PRODUCT
from squarely.solve.products import norm
from squarely.stats.distributions import t_tails
from squarely.stats.findings.finding import FALSE_ALARMS, Finding, Remedy
from squarely.stats.model_fit import ModelFit
from squarely.stats.refit import solve_sample
from squarely.stats.regression import Regression
from squarely.stats.row_fit import centred

# With enough rows every trend is significant. A weaker one than this is not mentioned.
_LEAST_CORRELATION = 0.1
# Among fewer degrees of freedom the residuals are too closely tied for the test to hold its level.
_FEWEST_DF = 8
# A share of a length that is only rounding error. The residuals come scaled to length 1.
_ROUNDING = 1e-6

# A remedy, after the log-likelihood that it would bring.
_Candidate = tuple[float, Remedy]


def unequal_spread(fit: Regression, misses: Floats) -> Finding | None:
    """Glejser's test: the correlation of the weighted residuals' sizes with each suspect in turn."""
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


def _remedy(fit: Regression, trends: Floats) -> Remedy:
    """The weights or the transform under which the data are most probable."""
    weighting = fit.sample.weighting
    candidates = [(fit.log_likelihood + 1, Remedy("See the robust errors"))]
    if weighting is None:
        candidates += _logarithm(fit)
    if len(trends) and not fit.sample.known_sigma:
        candidates += _weightings(fit, int(np.abs(trends).argmax()))
    return max(candidates, key=lambda pair: pair[0] if math.isfinite(pair[0]) else -math.inf)[1]


def _logarithm(fit: Regression) -> Iterator[_Candidate]:
    response = fit.formula.response
    if isinstance(response, Name) and fit.observed.min() > 0:
        sample = replace(fit.sample, y=np.log(fit.observed))
        # The last term converts a density of log(y) into one of y.
        likelihood = ModelFit(sample, solve_sample(sample)).log_likelihood - float(sample.y.sum())
        formula = replace(fit.formula, response=Call("log", (response,)))
        yield likelihood, Remedy(f"Fit log({fit.response})", formula=str(formula))


def _weightings(fit: Regression, quantity: int) -> Iterator[_Candidate]:
    before = ""
    if old := fit.sample.weighting:
        if not isinstance(old.source, Node):
            return
        before = f"{FORMULA.write(old.source, PRODUCT)} * "
    base, x = fit.design.quantities[quantity], fit.sample.frame.values[quantity]
    for text, log_weights in _weight_laws(FORMULA.write(base, ATOM), x):
        # The residuals are taken as they stand, which is close enough to rank the candidates.
        roots = np.exp((log_weights - log_weights.mean()) / 2)
        shrinkage = norm(fit.residuals * fit.root_weights * roots) / fit.solution.residual_norm
        likelihood = fit.log_likelihood - fit.n * float(np.log(shrinkage))
        label = f"Weight by {text if 'exp(' not in text else LABEL.write(base)}"
        yield likelihood, Remedy(label, weights=before + text)


def _weight_laws(name: str, x: Floats) -> Iterator[tuple[str, Floats]]:
    """Weights as text and as logarithms: powers where they can serve, else exponentials."""
    low, high = float(x.min()), float(x.max())
    if low > 0 and high > 2 * low:
        for power in (1, 2, 3, 4):
            text = name if power == 1 else f"{name}^{power}"
            yield f"1/{text}", -power * np.log(x)
            yield text, power * np.log(x)
    elif high > low:
        middle = round(low / 2 + high / 2, 1 - math.floor(math.log10(high / 2 - low / 2)))
        shifted = f"({name} {'-' if middle >= 0 else '+'} {abs(middle):.15g})"
        for steepness in (1, 2, 3, 4, 6, 8):
            width = float(f"{high / steepness - low / steepness:.2g}")
            yield f"exp(-{shifted}/{width:g})", (middle - x) / width
            yield f"exp({shifted}/{width:g})", (x - middle) / width
