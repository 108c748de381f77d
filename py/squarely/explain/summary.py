"""A fit as a table of text for the terminal, and as HTML for a notebook."""

import html
import math
from collections.abc import Iterable, Sequence

import numpy as np

from squarely.notes import Note, printable
from squarely.stats.prediction import Prediction, Score
from squarely.stats.regression import Regression

_SMALLEST_P = 1e-300


def summary_text(fit: Regression, level: float = 0.95) -> str:
    parts = [
        printable(_title(fit)),
        _aligned(_coefficient_rows(fit, level)),
        "\n".join(_statistics(fit)),
        _notes_text(fit.notes),
    ]
    return "\n\n".join(filter(None, parts))


def summary_html(fit: Regression) -> str:
    header, *rows = ([html.escape(cell) for cell in row] for row in _coefficient_rows(fit, 0.95))
    head = "".join(f'<th scope="col">{cell}</th>' for cell in header)
    body = "".join(
        f'<tr><th scope="row">{name}</th>{"".join(f"<td>{cell}</td>" for cell in cells)}</tr>'
        for name, *cells in rows
    )
    statistics = "<br>".join(map(html.escape, _statistics(fit)))
    notes = "".join(f"<li>{html.escape(note.message)}</li>" for note in fit.notes)
    # The classes keep Jupyter from typesetting whatever lies between two dollar signs.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><table>'
        f"<caption>{html.escape(_title(fit))}</caption>"
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
        f"<p>{statistics}</p>{notes and f'<ul>{notes}</ul>'}</div>"
    )


def score_text(score: Score) -> str:
    line = (
        f"Test set: n = {score.n:,}   R² {_number(score.r_squared)}   "
        f"RMSE {_number(score.rmse)}   MAE {_number(score.mae)}"
    )
    return "\n".join(
        filter(None, [line, printable(score.shortfall or ""), _notes_text(score.notes)])
    )


def prediction_text(prediction: Prediction) -> str:
    scales = [prediction, *filter(None, [prediction.original])]
    tables = []
    for scale in scales:
        numbers = np.column_stack([scale.value, scale.confidence, scale.prediction]).tolist()
        header = ["Row", "Predicted", "Confidence from", "to", "Prediction from", "to"]
        rows = [[str(row), *map(_number, values)] for row, values in enumerate(numbers, 1)]
        title = f"Predictions of {printable(scale.scale)}, with {100 * scale.level:g}% intervals"
        if scale is prediction.original:
            title += "; converted back, they are medians and not means"
        tables.append(f"{title}\n{_aligned([header, *rows])}")
    return "\n\n".join(filter(None, [*tables, _notes_text(prediction.notes)]))


def _notes_text(notes: Iterable[Note]) -> str:
    return "\n".join(f"Note: {printable(note.message)}" for note in notes)


def _aligned(rows: Sequence[Sequence[str]]) -> str:
    """Names to the left and numbers to the right."""
    rows = [[printable(cell) for cell in row] for row in rows]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows
    )


def _title(fit: Regression) -> str:
    weighting = fit.sample.weighting
    if weighting is None:
        return str(fit.formula)
    return f"{fit.formula}, {'with known σ' if fit.sample.known_sigma else 'weighted'}"


def _coefficient_rows(fit: Regression, level: float) -> list[list[str]]:
    tail = 50 * (1 - level)
    test = "z" if fit.sample.known_sigma else "t"
    rows = [["Term", "Estimate", "Std. error", test, "p", f"{tail:g}%", f"{100 - tail:g}%"]]
    columns = (fit.coefficients, fit.standard_errors, fit.t_values, fit.p_values)
    for name, estimate, error, t, p, limits in zip(
        fit.names, *columns, fit.confidence_intervals(level), strict=True
    ):
        numbers = [_number(estimate, 7), _number(error), _number(t, 4), _p_value(p)]
        rows.append([name, *numbers, *map(_number, limits)])
    return rows


def _statistics(fit: Regression) -> list[str]:
    kind = "R²" if fit.formula.intercept else "Uncentred R²"
    lines = [
        f"n = {fit.n:,}   Residual SD {_number(fit.residual_sd)} on {fit.df_residual:,} df",
        f"{kind} {_number(fit.r_squared)}   Adjusted {_number(fit.adjusted_r_squared)}   "
        f"RMSE {_number(fit.rmse)}   MAE {_number(fit.mae)}",
        f"AIC {_number(fit.aic)}   BIC {_number(fit.bic)}",
    ]
    if fit.sample.known_sigma:
        p = _p_value(fit.chi_squared_p_value)
        lines.insert(2, f"χ² {_number(fit.chi_squared)} on {fit.df_residual:,} df   p {p}")
    elif fit.df_model:
        df = f"{fit.df_model} and {fit.df_residual:,} df"
        lines.insert(2, f"F {_number(fit.f_statistic)} on {df}   p {_p_value(fit.f_p_value)}")
    return lines


def _number(value: float, digits: int = 6) -> str:
    return "undefined" if math.isnan(value) else f"{value + 0:.{digits}g}"


def _p_value(p: float) -> str:
    return f"<{_SMALLEST_P:g}" if p < _SMALLEST_P else _number(p, 3)
