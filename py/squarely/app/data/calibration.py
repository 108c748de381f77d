"""Calibration in full: a batch of unknowns, and the checks of the curve that they are read from."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from squarely.analysis import Analysis
from squarely.app.data.cells import page_of, shortened
from squarely.app.data.details import PageRequest
from squarely.app.data.model import analysis_of, fit_of
from squarely.app.data.pasted import pasted_file
from squarely.app.data.remarks import ReadingRemark, reading_remarks
from squarely.app.data.scene import DataScene
from squarely.app.data.typed import FoundRoot, found_root
from squarely.app.limits import check_limits
from squarely.app.scene import Scene
from squarely.data.reading.report import AmbiguityError
from squarely.data.steps.stepped_table import SteppedTable
from squarely.data.table import column_type
from squarely.errors import InputError, blaming
from squarely.explain.calibration import limits_or_reasons
from squarely.model.expression import names_in
from squarely.model.headers import name_and_unit
from squarely.model.names import match_column
from squarely.stats.batch import holds_unknowns
from squarely.stats.calibration_settings import LimitMethod
from squarely.stats.detection import METHODS, DetectionLimits
from squarely.stats.fit import Fit
from squarely.stats.inversion import check_reversible, is_reversible
from squarely.stats.lack_of_fit import LackOfFit, lack_of_fit
from squarely.stats.recovery import WeightTrial, compare_weights, recovery
from squarely.stats.unknowns import Unknowns, calibrated_as_set

BatchSource = Literal["pasted", "second"]

_ROWS_AT_ONCE, _COLUMNS_OFFERED = 20, 100
_MOST_UNKNOWNS, _MOST_STANDARDS = 100_000, 20_000


@dataclass(frozen=True)
class CalibrationUse:
    """`response` is None for a fit that cannot be run backwards."""

    response: str | None
    second_holds_unknowns: bool = False


@dataclass(frozen=True)
class UnknownsRequest:
    source: BatchSource = "pasted"
    page: int = 0


@dataclass(frozen=True)
class UnknownRow:
    row: int
    name: str
    readings: int
    measured: float | None
    dilution: float | None
    root: FoundRoot
    note: str


@dataclass(frozen=True)
class UnknownsPage:
    """`sample` and `dilution` are those in use of the batch's other `columns`; "" is none."""

    predictor: str
    response: str
    columns: tuple[str, ...]
    sample: str
    dilution: str
    count: int
    flagged: int
    rows: tuple[UnknownRow, ...]
    pages: int
    notes: tuple[str, ...]
    remarks: tuple[ReadingRemark, ...]


@dataclass(frozen=True)
class StandardRow:
    row: int
    nominal: float
    measured: float
    x: float | None
    recovery: float | None
    note: str


@dataclass(frozen=True)
class Standards:
    predictor: str
    response: str
    rows: tuple[StandardRow, ...]
    pages: int
    trials: tuple[WeightTrial, ...]


@dataclass(frozen=True)
class MethodLimits:
    key: LimitMethod
    limits: DetectionLimits


@dataclass(frozen=True)
class LimitsByMethod:
    """`reasons` say why the other methods give no number."""

    predictor: str
    found: tuple[MethodLimits, ...]
    reasons: tuple[str, ...]


@dataclass(frozen=True)
class ReplicateTest:
    """Without a `test`, the `verdict` says why there is none."""

    test: LackOfFit | None
    verdict: str


def data_calibration_use(scene: Scene) -> CalibrationUse:
    fit = fit_of(scene.data)
    if not is_reversible(fit):
        return CalibrationUse(None)
    response = name_and_unit(names_in(fit.formula.response)[0])[0]
    # There may be no second file, or it may be yet to be supplied.
    with suppress(InputError):
        second = analysis_of(scene.data, with_second=True).second_table
        return CalibrationUse(response, holds_unknowns(second, fit))
    return CalibrationUse(response)


def data_unknowns(scene: Scene, request: UnknownsRequest) -> UnknownsPage:
    table, found = unknowns_of(scene.data, request.source)
    analysis = analysis_of(scene.data)
    fit = analysis.fit
    (predictor,), (response,) = fit.predictors, names_in(fit.formula.response)
    unit, kind = fit.design.time_units.get(predictor), column_type(analysis.table[predictor])
    places, pages = page_of(range(found.row_count), request.page, _ROWS_AT_ONCE)
    rows = (
        UnknownRow(
            int(found["row"][k]),
            shortened(found["sample"][k] or "") if found.sample_column else "",
            int(found["readings"][k]) if found.sample_column else 1,
            float(found["measured"][k]),
            float(found["dilution"][k]) if found.dilution_column else None,
            found_root([float(found[part][k]) for part in ("x", "low", "high")], kind, unit),
            shortened(found["note"][k]),
        )
        for k in places
    )
    used = {match_column(name, table) for name in (predictor, response)}
    chosen = found.sample_column or "", found.dilution_column or ""
    others = [name for name in table if name not in used][:_COLUMNS_OFFERED]
    remarks = reading_remarks(table, fit) if request.source == "second" else ()
    # Each row has its own note on its cells, and the page shows which column is the dilution.
    notes = (n for n in found.notes if n.kind not in ("unreadable_cells", "unused_dilution"))
    said = {remark.message for remark in remarks}
    return UnknownsPage(
        predictor,
        response,
        tuple(dict.fromkeys([*others, *filter(None, chosen)])),
        *chosen,
        found.row_count,
        int((found["note"] != "").sum()),
        tuple(rows),
        pages,
        tuple(note.message for note in notes if note.message not in said),
        remarks,
    )


def unknowns_of(data: DataScene, source: BatchSource) -> tuple[SteppedTable, Unknowns]:
    analysis = analysis_of(data, with_second=source == "second")
    fit = analysis.fit
    check_reversible(fit)
    with blaming("unknowns"):
        if source == "pasted":
            check_limits(pasted_unknowns=len(data.typed.unknowns))
        table = _batch(analysis, data.typed.unknowns if source == "pasted" else None)
        if table.row_count > _MOST_UNKNOWNS:
            message = f"The page reads up to {_MOST_UNKNOWNS:,} unknowns. Use the command line."
            raise InputError(message)
        return table, _calibrated(fit, table, data.show.level, data.calibration)


_calibrated = lru_cache(maxsize=2)(calibrated_as_set)


@lru_cache(maxsize=2)
def _batch(analysis: Analysis, pasted: str | None) -> SteppedTable:
    (response,) = names_in(analysis.fit.formula.response)
    if pasted is not None:
        analysis = replace(analysis, second=pasted_file(pasted, analysis.table, response))
    try:
        table = analysis.second_table
    except AmbiguityError as error:
        raise InputError(f"{error.question} Write it so that it can mean only one.") from error
    table.check([response])
    return table


def data_standards(scene: Scene, request: PageRequest) -> Standards:
    fit = fit_of(scene.data)
    if fit.n > _MOST_STANDARDS:
        message = f"The page reads back up to {_MOST_STANDARDS:,} standards. Use the command line."
        raise InputError(message)
    table, trials = _recovery(fit), _compared(fit)
    places, pages = page_of(range(fit.n), request.page, _ROWS_AT_ONCE)
    rows = (StandardRow(*(values[k : k + 1].item() for values in table.values())) for k in places)
    (predictor,), (response,) = fit.predictors, names_in(fit.formula.response)
    return Standards(predictor, response, tuple(rows), pages, trials)


_recovery, _compared = lru_cache(maxsize=1)(recovery), lru_cache(maxsize=1)(compare_weights)


def data_detection_limits(scene: Scene) -> LimitsByMethod:
    fit = fit_of(scene.data)
    check_reversible(fit)
    results = dict(zip(METHODS, limits_or_reasons(fit, scene.data.calibration.alpha), strict=True))
    found = (MethodLimits(key, each) for key, each in results.items() if not isinstance(each, str))
    reasons = (each for each in results.values() if isinstance(each, str))
    return LimitsByMethod(fit.predictors[0], tuple(found), tuple(reasons))


def data_lack_of_fit(scene: Scene) -> ReplicateTest:
    return _replicate_test(fit_of(scene.data))


@lru_cache(maxsize=1)
def _replicate_test(fit: Fit) -> ReplicateTest:
    try:
        test = lack_of_fit(fit)
    except InputError as error:
        return ReplicateTest(None, error.message)
    return ReplicateTest(test, test.verdict)
