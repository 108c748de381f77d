"""The Your data view's main result: the equation, its statistics, the plot and the findings."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from squarely.app.data_model import (
    Partition,
    data_partition,
    data_regression,
    notes_on,
    second_table,
    some_rows,
)
from squarely.app.data_scene import DataDisplay, MainPlot
from squarely.app.scene import Scene
from squarely.data.table import Table
from squarely.errors import InputError
from squarely.explain.equations import printed_equation
from squarely.figures.figure import Figure, Figure3D
from squarely.figures.fitted import Aside, Drawing, curve_figure, has_curve, predicted_figure
from squarely.figures.plane import plane_figure
from squarely.figures.predictor import Bands
from squarely.stats.findings import Finding, findings
from squarely.stats.regression import Regression
from squarely.stats.scales import original_name


@dataclass(frozen=True)
class DataFit:
    """The statistics are keyed as in the glossary. `plots` are those that suit this model.

    `original` names the column behind a transformed response, if the transform can be undone.
    """

    figure: Figure | Figure3D
    plot: MainPlot
    plots: tuple[MainPlot, ...]
    formula: str
    equation: str
    statistics: dict[str, float | None]
    original: str | None
    notes: tuple[str, ...]


@dataclass(frozen=True)
class DataFindings:
    findings: tuple[Finding, ...]


def data_fit(scene: Scene) -> DataFit:
    data, second = scene.data, None
    with suppress(InputError):
        # A fault in the second file is reported beside that file.
        second = second_table(data)
    return _data_fit(data_regression(data), data_partition(data), second, data.show)


def data_findings(scene: Scene) -> DataFindings:
    return DataFindings(_findings(data_regression(scene.data)))


_findings = lru_cache(maxsize=1)(findings)


@lru_cache(maxsize=1)
@np.errstate(all="ignore")
def _data_fit(
    fit: Regression, partition: Partition, second: Table | None, show: DataDisplay
) -> DataFit:
    table, plots = partition.table, _plots(fit)
    plot = show.plot if show.plot in plots else plots[0]
    test = Aside("test", "Held out", partition.test, some_rows(table, partition.test))
    gone = Aside("excluded", "Excluded", partition.excluded, some_rows(table, partition.excluded))
    asides = [aside for aside in (test, gone) if len(aside.rows)]
    drawing = Drawing(
        Bands(show.confidence, show.prediction, show.level), show.original_scale, asides
    )
    draw = curve_figure if plot == "curve" else predicted_figure

    r_squared = "r_squared" if fit.formula.intercept else "uncentred_r_squared"
    statistics: dict[str, float | None] = {
        r_squared: fit.r_squared,
        "rmse": fit.rmse,
        "mae": fit.mae,
    }
    if unseen := (test.data if len(test.rows) else second):
        # Rows without the response have no score, and the pane that lists them says so.
        with suppress(InputError):
            score = fit.score(unseen)
            statistics |= {"test_rmse": score.rmse, "test_mae": score.mae}
    equation = printed_equation(fit)
    notes = [*map(str, notes_on(table, fit)), *map(str, fit.notes), equation.shortfall]
    return DataFit(
        figure=plane_figure(fit, table) if plot == "plane" else draw(fit, drawing),
        plot=plot,
        plots=plots,
        formula=str(fit.formula),
        equation=equation.text,
        statistics=statistics | {"n": fit.n},
        original=original_name(fit.formula.response),
        notes=tuple(dict.fromkeys(filter(None, notes))),
    )


def _plots(fit: Regression) -> tuple[MainPlot, ...]:
    if has_curve(fit):
        return "curve", "predicted"
    flat = len(fit.predictors) != 2 or fit.design.categories or fit.design.time_units
    return ("predicted",) if flat else ("predicted", "plane")
