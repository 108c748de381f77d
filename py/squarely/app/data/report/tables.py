"""The report's table of data, or of their summary."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from squarely.analysis import Analysis
from squarely.app.data.uncertain_columns import lineage
from squarely.arrays import Floats, Indices
from squarely.data.steps.stepped_table import SteppedTable
from squarely.data.table import column_type, is_missing
from squarely.data.value_texts import value_texts
from squarely.figures.labels import label_of, name_of, raised, residual_label
from squarely.figures.straightening import straightening
from squarely.model.expression import Name
from squarely.model.headers import header_of, name_and_unit
from squarely.model.renaming import columns_named
from squarely.model.units import column_units
from squarely.stats.fit import Fit

# What a page has room for: rows in one block, or in two of few columns.
_MOST_ROWS, _MOST_COLUMNS, _FEW_COLUMNS, _MOST_SUMMARISED = 24, 10, 5, 12


@dataclass(frozen=True)
class ReportTable:
    """Its rows are in one of the `blocks`, or in two side by side."""

    caption: str
    headings: tuple[str, ...]
    blocks: tuple[tuple[tuple[str, ...], ...], ...]
    footnotes: tuple[str, ...] = ()


def data_table(analysis: Analysis) -> ReportTable:
    table, fit = analysis.table, analysis.fit
    used = lineage(fit.sample.columns, table)
    for own in analysis.model.uncertainties:
        used += columns_named(own.amount, table, bare=True) if own.column in used else ()
    names, rows = [name for name in table if name in used], np.flatnonzero(table.passing)
    fitted = dict(_fitted_columns(fit))
    width = 1 + len(names) + len(fitted)
    blocks = 2 if width <= _FEW_COLUMNS and len(rows) > _MOST_ROWS / 2 else 1
    if len(rows) > blocks * _MOST_ROWS or width > _MOST_COLUMNS:
        return _summary(table, names, fit.rows)
    is_used = np.isin(rows, fit.rows)
    columns = [
        [f"{row + 1}{'' if own else '*'}" for row, own in zip(rows, is_used, strict=True)],
        *(_cells(table, name, rows) for name in names),
    ]
    for values in fitted.values():
        texts = iter(aligned(*values))
        columns.append([next(texts) if own else "" for own in is_used])
    cells, half = tuple(zip(*columns, strict=True)), -(-len(rows) // blocks)
    return ReportTable(
        "Data" if is_used.all() else "Data (* not used in the fit)",
        ("Row", *(_heading(table, name) for name in names), *fitted),
        (cells[:half], cells[half:])[:blocks],
    )


def _fitted_columns(fit: Fit) -> Iterator[tuple[str, tuple[Floats, float]]]:
    """Each with the size of which two digits are worth printing."""
    if len(fit.predictors) == 1 and (x := straightening(fit, fit.predictors[0])):
        places, bars = fit.sample.evaluate(x), fit.sample.uncertainty_of(x)
        size = float(np.ptp(places)) / 1000
        if bars is not None and bars.any():
            size = max(float(bars[bars > 0].min()), size / 1000)
        yield label_of(fit, x), (places, size)
        if bars is not None:
            yield f"± of {name_of(x)}", (bars, size)
    response = fit.formula.response
    bars = fit.sample.uncertainty_of(response)
    size = max(fit.rmse if bars is None else float(bars.min()), float(np.ptp(fit.observed)) * 1e-6)
    if not isinstance(response, Name):
        yield label_of(fit, response), (fit.observed, size)
    if bars is not None and not (
        isinstance(response, Name) and fit.sample.weighting and fit.sample.weighting.own_column
    ):
        yield f"± of {name_of(response)}", (bars, size)
    yield residual_label(fit, response), (fit.residuals, size)


def aligned(values: Floats, size: float) -> list[str]:
    """To the second digit of `size`, with one power of ten for all if they need any."""
    largest = np.abs(values).max(where=np.isfinite(values), initial=size)
    if not 0 < size <= largest < min(np.inf, size * 1e12):
        return [short(value) for value in values.tolist()]
    places, power = 1 - int(np.floor(np.log10(size))), int(np.floor(np.log10(largest)))
    power *= not -6 <= places <= 8
    factor = raised(f"×10^{power}") * bool(power)
    texts = (f"{x / 10.0**power:z.{max(places + power, 0)}f}{factor}" for x in values.tolist())
    return ["" if "nan" in text else text.replace("-", "−") for text in texts]


def short(value: float) -> str:
    return (
        ""
        if np.isnan(value)
        else f"{value:z.{7 if 1e4 < abs(value) < 1e7 else 5}g}".replace("-", "−")
    )


def _heading(table: SteppedTable, name: str) -> str:
    unit = column_units(table)(name)
    return raised(name if name_and_unit(name)[1] else header_of(name, unit))


def _cells(table: SteppedTable, name: str, rows: Indices) -> list[str]:
    """As they were written, unless they were computed."""
    if name in table.derivations:
        values = table[name][rows]
        sizes = np.abs(values[np.isfinite(values) & (values != 0)])
        return aligned(values, max(sizes.min() / 100, sizes.max() / 1e7) if len(sizes) else 1)
    written = next(table.written(len(rows), rows))[:, list(table).index(name)]
    texts = [text.strip()[:40] for text in written]
    is_number = column_type(table[name]) == "number"
    return [text.replace("-", "−") for text in texts] if is_number else texts


def _summary(table: SteppedTable, names: list[str], rows: Indices) -> ReportTable:
    lines = []
    for name in names[:_MOST_SUMMARISED]:
        values = (column := table[name][rows])[~is_missing(column)]
        if column_type(values) == "text" or not len(values):
            cells = [f"{len(set(values.tolist())):,} levels", "", "", ""]
        elif column_type(values) == "number":
            scale = np.abs(values).max() or 1
            mean, sd = (
                (values / scale).mean() * scale,
                (values / scale).std(ddof=len(values) > 1) * scale,
            )
            cells = [short(x) for x in (mean, sd, values.min(), values.max())]
        else:
            cells = ["", "", *value_texts(values[[values.argmin(), values.argmax()]])]
        lines.append((_heading(table, name), *cells))
    if more := len(names) - len(lines):
        lines.append((f"and {more:,} more", "", "", "", ""))
    headings = ("Column", "Mean", "SD", "Least", "Greatest")
    return ReportTable(f"Summary of the {len(rows):,} rows used", headings, (tuple(lines),))
