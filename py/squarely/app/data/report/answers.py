"""What the fit was used for, in the report: typed answers, unknowns, and the checks on them."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from squarely.app.data.calibration import (
    BatchSource,
    UnknownRow,
    UnknownsPage,
    UnknownsRequest,
    data_calibration_use,
    data_lack_of_fit,
    data_unknowns,
)
from squarely.app.data.model import analysis_of, fit_of
from squarely.app.data.report.tables import ReportTable, aligned, short
from squarely.app.data.typed import FoundRoot, data_inverse_prediction, data_prediction
from squarely.app.scene import Scene
from squarely.errors import InputError
from squarely.figures.labels import raised
from squarely.notes import listed
from squarely.stats.detection import detection_limits

_MOST_IN_BLOCK, _MOST_PAGES = 16, 3


def answers_of(scene: Scene) -> Iterator[str]:
    """Those that the Predict tab marks on the plot."""
    typed, fit, level = scene.data.typed, fit_of(scene.data), _level(scene)
    if given := {name: text for name, text in typed.predictors if text and name in fit.predictors}:
        found = data_prediction(scene)
        at = ", ".join(f"{b.column} = {given.get(b.column, b.typical)}" for b in found.boxes)
        for each in found.values[-1:]:
            y, interval = _texts(FoundRoot(each.value, *each.prediction, None))
            yield f"At {at}, {raised(each.scale)} = {y} ({level} for one new row: {interval})."
        yield from found.notes
    if typed.measured.strip() and data_calibration_use(scene).response:
        try:
            back = data_inverse_prediction(scene)
        except InputError as error:
            yield f"The measured value was not used. {error.message}"
            return
        readings = listed(typed.measured.replace(";", " ").split())
        for x, interval in map(_texts, back.roots):
            yield (
                f"For a measured {back.response} of {readings}, {back.predictor} = {x} "
                f"({level} interval: {interval})."
            )
        yield from back.notes


def unknowns_tables(scene: Scene) -> tuple[tuple[ReportTable, ...], list[str]]:
    """One for each batch, and why any batch has none."""
    use, tables, reasons = data_calibration_use(scene), [], []
    sources: dict[BatchSource, bool] = {
        "pasted": bool(use.response and scene.data.typed.unknowns.strip()),
        "second": use.second_holds_unknowns,
    }
    if scene.data.second and not sources["second"]:
        # It may have held unknowns until a column was renamed.
        try:
            analysis_of(scene.data, with_second=True).prediction("second", scene.data.show.level)
        except InputError as error:
            reasons.append(f"The second file was not used. {error.message}")
    for source in filter(sources.get, sources):
        try:
            first = data_unknowns(scene, UnknownsRequest(source))
        except InputError as error:
            reasons.append(f"The unknowns could not be read. {error.message}")
            continue
        pages = range(min(first.pages, _MOST_PAGES))
        rows = [row for k in pages for row in data_unknowns(scene, UnknownsRequest(source, k)).rows]
        tables.append(_table(first, rows, _level(scene)))
    return tuple(tables), reasons


def checks_of(scene: Scene, *, has_unknowns: bool) -> Iterator[str]:
    """The limits are those that the unknowns were flagged by."""
    fit, settings = fit_of(scene.data), scene.data.calibration
    if has_unknowns:
        try:
            limits = detection_limits(fit, settings.limits, settings.alpha)
        except InputError as error:
            yield error.message
        else:
            named = ", ".join(f"{name} {x:.3g}" for name, x in limits.named.items())
            yield f"Limits of {fit.predictors[0]} by {limits.method} ({limits.basis}): {named}."
            yield from filter(None, [limits.remark])
    if test := data_lack_of_fit(scene).test:
        p = "< 0.001" if test.p_value < 0.001 else f"= {test.p_value:.3f}"
        yield (
            f"Lack of fit: F = {test.f_statistic:.3g} on {test.df:,} and {test.df_pure_error:,} "
            f"degrees of freedom, p {p}. {test.verdict}"
        )


def _table(batch: UnknownsPage, rows: Sequence[UnknownRow], level: str) -> ReportTable:
    averaged = any(row.readings > 1 for row in rows)
    found = [_texts(row.root) for row in rows]
    # Many unknowns share few notes, and a mark takes less room than the words.
    notes = {
        note: f"({k})" for k, note in enumerate(dict.fromkeys(r.note for r in rows if r.note), 1)
    }
    columns = [
        (batch.sample or "Row", [row.name or str(row.row) for row in rows], True),
        ("n", [str(row.readings) for row in rows], averaged),
        ("Mean " * averaged + batch.response, [_given(row.measured) for row in rows], True),
        ("Dilution", [_given(row.dilution) for row in rows], batch.dilution),
        (batch.predictor + ", undiluted" * bool(batch.dilution), [x for x, _ in found], True),
        (f"{level} interval", [interval for _, interval in found], True),
        ("Note", [notes.get(row.note, "") for row in rows], notes),
    ]
    shown = [column for column in columns if column[2]]
    cells = tuple(zip(*(texts for _, texts, _ in shown), strict=True))
    half = -(-len(cells) // 2)
    part = f" (the first {len(rows)} of {batch.count:,})" * (len(rows) < batch.count)
    return ReportTable(
        f"Unknowns{part}",
        tuple(raised(heading) for heading, _, _ in shown),
        (cells[:half], cells[half:]) if len(cells) > _MOST_IN_BLOCK else (cells,),
        (*(f"{mark} {note}." for note, mark in notes.items()), *batch.notes),
    )


def _level(scene: Scene) -> str:
    return f"{100 * scene.data.show.level:g}%"


def _given(value: float | None) -> str:
    return "" if value is None else short(value)


def _texts(root: FoundRoot) -> tuple[str, str]:
    """The value and its interval, rounded to two digits of the interval's nearer end."""
    values = np.array([root.x, root.low, root.high], dtype=np.float64)
    if not math.isfinite(values[0]):
        return "–", ""
    reach = float(np.fmin.reduce(np.abs(values[1:] - values[0])))
    x, *ends = root.texts or aligned(values, reach)
    if np.isnan(values[1:]).all():
        return x, "none"
    known = zip(ends, np.isfinite(values[1:]), strict=True)
    return x, " to ".join(end if is_known else "no limit" for end, is_known in known)
