"""A formula and data in, a fit out."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypedDict, TypeVar, Unpack

from numpy.typing import ArrayLike

from squarely.data.table import Table
from squarely.errors import InputError
from squarely.estimators.linear import LinearFit
from squarely.model.columns import Columns, Data
from squarely.model.equation import EquationFormula, is_equation, parse_model
from squarely.model.error_bars import with_error_bars
from squarely.model.expression import Name
from squarely.model.sample import Sample, select_sample
from squarely.model.settings import ParameterSetting
from squarely.model.uncertainty import read_uncertainties
from squarely.model.weights import WeightSource, read_weighting
from squarely.notes import listed
from squarely.solve.newton import NotFinite
from squarely.stats.capabilities import HasJacobian
from squarely.stats.fit import Fit

Estimated = TypeVar("Estimated", bound=Fit)


class FitOptions(TypedDict, total=False):
    weights: WeightSource
    sigma: WeightSource
    uncertainty: Mapping[str, Any] | None
    rows: ArrayLike | None
    most_cells: int | None


def regress(formula: str, data: Data, **options: Unpack[FitOptions]) -> LinearFit:
    return estimate(LinearFit, formula, data, **options)


def fit_model(
    text: str, data: Data, settings: Sequence[ParameterSetting] = (), **options: Unpack[FitOptions]
) -> Fit:
    """A formula, or an equation with any of the `settings` that name its parameters."""
    if not is_equation(text):
        return estimate(_formula_fit, text, data, **options)
    # Imported late: a linear fit starts sooner without it.
    from squarely.estimators.nonlinear import NonlinearFit

    return estimate(lambda sample: NonlinearFit(sample, settings), text, data, **options)


def _formula_fit(sample: Sample) -> Fit:
    if not sample.has_uncertain_predictors:
        return LinearFit(sample)
    from squarely.estimators.errors_in_x import ErrorsInXFit

    return ErrorsInXFit(sample)


def check_settings(fit: Fit, settings: Sequence[ParameterSetting]) -> None:
    """In a program, a setting that names no parameter is a mistake."""
    used = fit.settings if isinstance(fit, HasJacobian) else ()
    if stray := [setting.name for setting in settings if setting not in used]:
        hint = (
            f"It has {listed(fit.names)}."
            if isinstance(fit, HasJacobian)
            else "Only an equation, written with =, has any."
        )
        raise InputError(f"The model has no parameter {stray[0]!r}. {hint}", field="parameters")


def estimate(
    estimator: Callable[[Sample], Estimated],
    formula: str,
    data: Data,
    *,
    weights: WeightSource = None,
    sigma: WeightSource = None,
    uncertainty: Mapping[str, Any] | None = None,
    rows: ArrayLike | None = None,
    most_cells: int | None = None,
) -> Estimated:
    columns = Columns(data)
    weighting = read_weighting(weights, sigma, columns)
    sources = {} if uncertainty is None else read_uncertainties(uncertainty, columns)
    reserved = [source.name for source in sources.values() if isinstance(source, Name)]
    model = parse_model(formula, columns, (*reserved, *(weighting.own_column if weighting else ())))

    def attempt(assume_complete: bool) -> Estimated:
        sample = select_sample(model, columns, weighting, rows, assume_complete=assume_complete)
        sample = with_error_bars(sample, sources, columns) if sources else sample
        n, width = sample.frame.n, len(sample.design.columns)
        if most_cells is not None and n * width > most_cells:
            raise InputError(
                f"{n:,} rows by {width} model columns is past the limit of {most_cells:,} cells. "
                "Use fewer terms, or the Python package.",
                field="formula",
            )
        if isinstance(data, Table) and data.notes:
            read = data.notes_on(sample.columns, sample.text_columns)
            sample = replace(sample, notes=(*read, *sample.notes))
        return estimator(sample)

    if not (sources or isinstance(model, EquationFormula)):
        with suppress(NotFinite):
            return attempt(assume_complete=True)
    return attempt(assume_complete=False)
