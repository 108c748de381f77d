"""The Your data view's main result: the equation, its statistics, the plot and the findings."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from squarely.app.data.model import (
    Partition,
    data_partition,
    data_regression,
    data_source,
    reading_of,
    second_table,
)
from squarely.app.data.remarks import ReadingRemark, reading_remarks
from squarely.app.data.scene import DataDisplay, MainPlot, TypedValues
from squarely.app.data.typed import typed_probes
from squarely.app.scene import Scene
from squarely.data.table import Table
from squarely.errors import InputError
from squarely.explain.equations import printed_equation
from squarely.figures.figure import Figure, Figure3D
from squarely.figures.fitted import Aside, Drawing, curve_figure, has_curve, predicted_figure
from squarely.figures.plane import plane_figure
from squarely.figures.predictor import Bands
from squarely.stats.findings import Finding, findings
from squarely.stats.prediction import Score
from squarely.stats.regression import Regression
from squarely.stats.scales import original_name


@dataclass(frozen=True)
class DataFit:
    """The statistics are keyed as in the glossary. `plots` are those that suit this model.

    `original` names the column behind a transformed response, if the transform can be undone.
    `shortfall` says why the test score rests on only some of the test rows, or on none.
    """

    figure: Figure | Figure3D
    plot: MainPlot
    plots: tuple[MainPlot, ...]
    formula: str
    equation: str
    statistics: dict[str, float | None]
    original: str | None
    shortfall: str | None
    notes: tuple[str, ...]
    remarks: tuple[ReadingRemark, ...]


@dataclass(frozen=True)
class DataFindings:
    findings: tuple[Finding, ...]


def data_fit(scene: Scene) -> DataFit:
    data, second = scene.data, None
    with suppress(InputError):
        # A fault in the second file is reported beside that file.
        second = second_table(data)
    typed = data.typed if data.detail == "prediction" else TypedValues()
    fit = data_regression(data)
    remarks = reading_remarks(reading_of(data_source(data)), fit)
    return _data_fit(fit, data_partition(data), second, data.show, typed, remarks)


def data_findings(scene: Scene) -> DataFindings:
    return DataFindings(_findings(data_regression(scene.data)))


_findings = lru_cache(maxsize=1)(findings)
_equation = lru_cache(maxsize=1)(printed_equation)


@lru_cache(maxsize=1)
@np.errstate(all="ignore")
def _data_fit(
    fit: Regression,
    partition: Partition,
    second: Table | None,
    show: DataDisplay,
    typed: TypedValues,
    remarks: tuple[ReadingRemark, ...],
) -> DataFit:
    table, plots = partition.table, _plots(fit)
    plot = show.plot if show.plot in plots else plots[0]
    asides, score, shortfall = _unfitted(fit, partition, second)
    drawing = Drawing(
        Bands(show.confidence, show.prediction, show.level),
        show.original_scale,
        asides,
        typed_probes(fit, table, typed, show.level) if plot == "curve" else (),
    )
    draw = curve_figure if plot == "curve" else predicted_figure
    statistics: dict[str, float | None] = {
        "r_squared" if fit.formula.intercept else "uncentred_r_squared": fit.r_squared,
        "rmse": fit.rmse,
        "mae": fit.mae,
        **({"test_rmse": score.rmse, "test_mae": score.mae} if score else {}),
        "n": fit.n,
    }
    equation = _equation(fit)
    notes = [*map(str, fit.notes), equation.shortfall]
    return DataFit(
        figure=plane_figure(fit, table) if plot == "plane" else draw(fit, drawing),
        plot=plot,
        plots=plots,
        formula=str(fit.formula),
        equation=equation.text,
        statistics=statistics,
        original=original_name(fit.formula.response),
        shortfall=shortfall,
        notes=tuple(dict.fromkeys(filter(None, notes))),
        remarks=remarks,
    )


@lru_cache(maxsize=1)
def _unfitted(
    fit: Regression, partition: Partition, second: Table | None
) -> tuple[list[Aside], Score | None, str | None]:
    """The other rows to draw, and the score on those held out or else on the second file."""
    table, held, gone = partition.table, partition.test, partition.excluded
    tests = [Aside("test", "Held out", held, table.take(held))] if len(held) else []
    if second and not tests:
        tests = [Aside("test", "Second file", np.arange(second.row_count), second, foreign=True)]
    excluded = [Aside("excluded", "Excluded", gone, table.take(gone))] if len(gone) else []
    for test in tests:
        try:
            score = fit.score(test.data)
        except InputError as error:
            # A second file need not have the response; its rows are then only predicted.
            return excluded, None, None if test.foreign else error.message
        return [test, *excluded], score, score.shortfall
    return excluded, None, None


def _plots(fit: Regression) -> tuple[MainPlot, ...]:
    if has_curve(fit):
        return "curve", "predicted"
    flat = len(fit.predictors) != 2 or fit.design.categories or fit.design.time_units
    return ("predicted",) if flat else ("predicted", "plane")
