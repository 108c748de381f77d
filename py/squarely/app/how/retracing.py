"""An equation's steps to its answer, gathered for the walkthrough."""

from contextlib import suppress
from functools import lru_cache

import numpy as np

from squarely.arrays import Floats
from squarely.errors import InputError
from squarely.estimators.fitting import regress
from squarely.explain.walkthrough.compute.derivation import Derivation, derive
from squarely.explain.walkthrough.compute.retracing import Retracing
from squarely.figures.figure import Figure
from squarely.figures.landscape import steps_figure
from squarely.stats.capabilities import HasJacobian
from squarely.stats.descents import Iterates, Trace


def retracing(fit: HasJacobian) -> Retracing:
    return _survey(fit)[0]


def landscape_picture(fit: HasJacobian) -> Figure:
    return _survey(fit)[1]


@lru_cache(maxsize=1)
@np.errstate(all="ignore")
def _survey(fit: HasJacobian) -> tuple[Retracing, Figure]:
    # Imported late, so that a linear model is not kept waiting for the nonlinear solver.
    from squarely.estimators.gauss_newton import retrace
    from squarely.estimators.landscape import Landscape

    landscape = Landscape(fit)
    iterates = retrace(landscape)
    along, value = iterates.along, float(fit.coefficients[iterates.along])
    path, span = landscape.trace(along, iterates.coefficients), landscape.span(along)
    if reach := 1.3 * float(np.abs(path.values - value).max()):
        span = value - reach, value + reach
    least = Trace(np.array([value]), np.array([fit.rss]))
    profile = landscape.profile(along, *span)
    figure = steps_figure(fit.names[along], profile, least, path if iterates.shares else None)
    first = _first_step(fit, iterates) if iterates.shares else None
    return Retracing(fit, iterates, first, landscape.part.frame.n), figure


def _first_step(fit: HasJacobian, iterates: Iterates) -> Derivation | None:
    """The residuals regressed on the derivatives, as any linear model would be."""

    def in_rows(values: Floats) -> Floats:
        column = np.ones(fit.sample.row_count)
        column[fit.rows] = values
        return column

    start, frame = iterates.coefficients[0], fit.sample.frame
    slopes = fit.jacobian(start, frame).T[iterates.moving]
    data = {f"a{k}": in_rows(column) for k, column in enumerate(slopes)}
    formula = f"b ~ 0 + {' + '.join(data)}"
    data["b"] = in_rows(fit.observed - fit.values_at(start[None], frame)[0])
    weights = in_rows(np.square(fit.root_weights)) if fit.sample.weighting else None
    # Numbers whose squares are out of range are refused.
    with suppress(InputError):
        return derive(regress(formula, data, weights=weights, rows=fit.rows))
    return None
