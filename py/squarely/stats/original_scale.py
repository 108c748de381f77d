"""A fit to log(y) or the like, judged on y itself, so that it can stand beside a direct fit."""

import math
from dataclasses import dataclass

import numpy as np

from squarely.errors import InputError
from squarely.model.calculus import derivative
from squarely.model.expression import Name, unscaled
from squarely.stats.fit import Fit
from squarely.stats.prediction import Score, score_values
from squarely.stats.scales import original_name, undo


@dataclass(frozen=True)
class OriginalScale:
    """Errors in the units of the column `response`, and the AIC of the fit as a model of it."""

    response: str
    rmse: float
    cross_validated_rmse: float
    aic: float


def column_behind(fit: Fit) -> str | None:
    """The response, or the column that it is a reversible transform of."""
    response = fit.formula.response
    return response.name if isinstance(response, Name) else original_name(response)


def on_original_scale(fit: Fit, validation: Score | None) -> OriginalScale:
    """An error over only some of the rows could not be compared, and is nan."""
    if (name := column_behind(fit)) is None:
        raise InputError(f"{fit.response} cannot be converted back to one column.")
    response, y = fit.formula.response, fit.sample.numbers[name]
    scores = (
        score_values(y, undo(response, values))
        for values in (fit.fitted, validation.predicted if validation else y * np.nan)
    )
    rmse, validated = (score.rmse if score.n == fit.n else math.nan for score in scores)
    # The density of y is that of g(y) times |g′(y)|.
    slopes = fit.sample.evaluate(derivative(unscaled(response), Name(name)))
    with np.errstate(all="ignore"):
        jacobian = float(np.broadcast_to(np.log(np.abs(slopes)), fit.n).sum())
    aic = fit.aic - 2 * jacobian if math.isfinite(jacobian) else math.nan
    return OriginalScale(name, rmse, validated, aic)
