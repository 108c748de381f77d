"""The Your data view's main result: the equation, its statistics, the plot and the findings."""

from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from squarely.analysis import Analysis, NewRowsKind
from squarely.app.data.model import analysis_of, fit_of
from squarely.app.data.remarks import ReadingRemark, reading_remarks
from squarely.app.data.scene import DataDisplay, MainPlot, TypedValues
from squarely.app.data.typed import typed_probes
from squarely.app.scene import Scene
from squarely.errors import InputError
from squarely.explain.equations import printed_equation
from squarely.figures.figure import Figure, Figure3D
from squarely.figures.fitted import Aside, Drawing, curve_figure, has_curve, predicted_figure
from squarely.figures.plane import plane_figure
from squarely.figures.predictor import Bands
from squarely.stats.findings import Finding, findings
from squarely.stats.fit import Fit
from squarely.stats.glossary import Statistic, Statistics
from squarely.stats.prediction import Score
from squarely.stats.remarks import notes_on
from squarely.stats.scales import original_name
from squarely.stats.tables import model_statistics


@dataclass(frozen=True)
class DataFit:
    """`plots` are those that suit this model.

    `original` names the column behind a transformed response, if the transform can be undone.
    `shortfall` says why the test score rests on only some of the test rows, or on none.
    """

    figure: Figure | Figure3D
    plot: MainPlot
    plots: tuple[MainPlot, ...]
    formula: str
    equation: str
    statistics: Statistics
    original: str | None
    shortfall: str | None
    notes: tuple[str, ...]
    remarks: tuple[ReadingRemark, ...]


@dataclass(frozen=True)
class DataFindings:
    findings: tuple[Finding, ...]


def data_fit(scene: Scene) -> DataFit:
    data = scene.data
    analysis = analysis_of(data)
    # A fault in the second file is reported beside that file.
    with suppress(InputError):
        with_second = analysis_of(data, with_second=True)
        analysis = with_second if with_second.second_reading else analysis
    return _data_fit(
        analysis, data.show, data.typed if data.detail == "prediction" else TypedValues()
    )


def data_findings(scene: Scene) -> DataFindings:
    return DataFindings(_findings(fit_of(scene.data)))


_findings = lru_cache(maxsize=1)(findings)
_equation = lru_cache(maxsize=1)(printed_equation)


@lru_cache(maxsize=1)
@np.errstate(all="ignore")
def _data_fit(analysis: Analysis, show: DataDisplay, typed: TypedValues) -> DataFit:
    fit, table = analysis.fit, analysis.table
    plots = _plots(fit)
    plot = show.plot if show.plot in plots else plots[0]
    asides, score, shortfall = _unfitted(analysis)
    drawing = Drawing(
        Bands(show.confidence, show.prediction, show.level),
        show.original_scale,
        asides,
        typed_probes(fit, table, typed, show.level) if plot == "curve" else (),
    )
    draw = curve_figure if plot == "curve" else predicted_figure
    equation = _equation(fit)
    notes = [
        *(note.message for note in notes_on(fit) if note not in table.notes),
        equation.shortfall,
    ]
    return DataFit(
        figure=plane_figure(fit, table) if plot == "plane" else draw(fit, drawing),
        plot=plot,
        plots=plots,
        formula=str(fit.formula),
        equation=equation.text,
        statistics=_headline(fit, score),
        original=original_name(fit.formula.response),
        shortfall=shortfall,
        notes=tuple(dict.fromkeys(filter(None, notes))),
        remarks=reading_remarks(analysis.reading, fit),
    )


def _headline(fit: Fit, score: Score | None) -> Statistics:
    statistics: Statistics = {
        key
        if fit.formula.intercept or key is not Statistic.r_squared
        else Statistic.uncentred_r_squared: value
        for key, value in model_statistics(fit, "headline").items()
    }
    if score:
        n = statistics.pop(Statistic.n)
        statistics |= {
            Statistic.test_rmse: score.rmse,
            Statistic.test_mae: score.mae,
            Statistic.n: n,
        }
    return statistics


@lru_cache(maxsize=1)
def _unfitted(analysis: Analysis) -> tuple[list[Aside], Score | None, str | None]:
    """The other rows to draw, and the score on those held out or else on the second file."""
    held, gone = analysis.partition.test, analysis.partition.excluded
    excluded = [Aside("excluded", "Excluded", gone, analysis.table.take(gone))] if len(gone) else []
    kind: NewRowsKind = "held_out" if len(held) else "second"
    try:
        unseen, score = analysis.unseen(kind), analysis.score(kind)
    except InputError as error:
        # There need be no second file, nor need it have the response.
        return excluded, None, error.message if len(held) else None
    label = "Held out" if len(held) else "Second file"
    test = Aside("test", label, unseen.indices, unseen.table, foreign=kind == "second")
    return [test, *excluded], score, score.shortfall


def _plots(fit: Fit) -> tuple[MainPlot, ...]:
    if has_curve(fit):
        return "curve", "predicted"
    flat = len(fit.predictors) != 2 or fit.design.categories or fit.design.time_units
    return ("predicted",) if flat else ("predicted", "plane")
