"""A fit as a table of text for the terminal, and as HTML for a notebook."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from squarely.errors import InputError
from squarely.notes import Note, printable
from squarely.stats.capabilities import HasJacobian
from squarely.stats.constraints import constraints, end_remarks, interval_ends
from squarely.stats.fit import Fit
from squarely.stats.glossary import Statistic
from squarely.stats.lack_of_fit import lack_of_fit
from squarely.stats.prediction import Prediction, Score
from squarely.stats.remarks import notes_on
from squarely.stats.tables import model_statistics, term_table

_SMALLEST_P = 1e-300


class Summary(str):
    """Text that a console shows as it prints, without quotes and escapes."""

    __repr__ = str.__str__


def summary_text(fit: Fit, level: float = 0.95) -> str:
    parts = [
        printable(_title(fit)),
        aligned(_coefficient_rows(fit, level)),
        "\n".join(map(printable, _about_parameters(fit, level))),
        "\n".join(_statistics(fit)),
        _notes_text(notes_on(fit)),
    ]
    return "\n\n".join(filter(None, parts))


def summary_html(fit: Fit) -> str:
    import html

    header, *rows = ([html.escape(cell) for cell in row] for row in _coefficient_rows(fit, 0.95))
    head = "".join(f'<th scope="col">{cell}</th>' for cell in header)
    body = "".join(
        f'<tr><th scope="row">{name}</th>{"".join(f"<td>{cell}</td>" for cell in cells)}</tr>'
        for name, *cells in rows
    )
    statistics = "<br>".join(map(html.escape, [*_about_parameters(fit, 0.95), *_statistics(fit)]))
    notes = "".join(f"<li>{html.escape(note.message)}</li>" for note in notes_on(fit))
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
        tables.append(f"{title}\n{aligned([header, *rows])}")
    return "\n\n".join(filter(None, [*tables, _notes_text(prediction.notes)]))


def _notes_text(notes: Iterable[Note]) -> str:
    return "\n".join(f"Note: {printable(note.message)}" for note in notes)


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """Names to the left and numbers to the right."""
    rows = [[printable(cell) for cell in row] for row in rows]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows
    )


def _title(fit: Fit) -> str:
    weighting = fit.sample.weighting
    if weighting is None:
        return str(fit.formula)
    return f"{fit.formula}, {'with known σ' if fit.sample.known_sigma else 'weighted'}"


def _coefficient_rows(fit: Fit, level: float) -> list[list[str]]:
    tail = 50 * (1 - level)
    terms = term_table(fit, level, leaving_out=(Statistic.robust_standard_error, Statistic.vif))
    layout: dict[str, tuple[str, Callable[[Any], str]]] = {
        "term": ("Parameter" if isinstance(fit, HasJacobian) else "Term", str),
        "estimate": ("Estimate", partial(_number, digits=7)),
        "standard_error": ("Std. error", _number),
        "t_value": ("z" if fit.sample.known_sigma else "t", partial(_number, digits=4)),
        "p_value": ("p", _p_value),
        "low": (f"{tail:g}%", _number),
        "high": (f"{100 - tail:g}%", _number),
    }
    columns = {
        key: [title, *map(write, terms[key])]
        for key, (title, write) in layout.items()
        if key in terms
    }
    for row, digits in _sharp(fit):
        for key in ("estimate", "low", "high"):
            columns[key][row + 1] = _number(terms[key][row], max(digits, 7))
    return list(map(list, zip(*columns.values(), strict=True)))


def _sharp(fit: Fit) -> Iterator[tuple[int, int]]:
    """Parameters such as a peak's place far from zero, with the digits that reach their errors."""
    if isinstance(fit, HasJacobian) and fit.adjusted_r_squared != 1:
        for row, ratio in enumerate(np.abs(fit.t_values).tolist()):
            if 1e4 < ratio < 1e13:
                yield row, math.ceil(math.log10(ratio)) + 2


def _about_parameters(fit: Fit, level: float) -> Iterator[str]:
    if isinstance(fit, HasJacobian):
        yield f"The limits are those of {100 * level:g}% profile intervals."
        for name, ends in zip(fit.names, interval_ends(fit, level), strict=True):
            if remarks := end_remarks(ends):
                yield f"For {name}, {' and '.join(remarks)}."
        if held := [*constraints(fit)]:
            yield f"Set by hand: {'; '.join(held)}."


def _statistics(fit: Fit) -> list[str]:
    found = model_statistics(fit, "headline", "details")
    text = {key.value: _number(value) for key, value in found.items()}
    df = f"{fit.df_residual:,} df"
    kind = "R²" if fit.formula.intercept else "Uncentred R²"
    lines = [
        f"n = {fit.n:,}   Residual SD {text['residual_sd']} on {df}",
        f"{kind} {text['r_squared']}   Adjusted {text['adjusted_r_squared']}   "
        f"RMSE {text['rmse']}   MAE {text['mae']}",
        f"AIC {text['aic']}   BIC {text['bic']}",
    ]
    if fit.sample.known_sigma:
        p = _p_value(fit.chi_squared_p_value)
        lines.insert(2, f"χ² {_number(fit.chi_squared)} on {df}   p {p}")
    elif fit.df_model and Statistic.f_statistic in found:
        p = _p_value(found[Statistic.f_p_value])
        lines.insert(2, f"F {text['f_statistic']} on {fit.df_model} and {df}   p {p}")
    with suppress(InputError):
        test = lack_of_fit(fit)
        f, p = _number(test.f_statistic), _p_value(test.p_value)
        lines.insert(-1, f"Lack of fit F {f} on {test.df:,} and {test.df_pure_error:,} df   p {p}")
    return lines


def _number(value: float, digits: int = 6) -> str:
    return "undefined" if math.isnan(value) else f"{value + 0:.{digits}g}"


def _p_value(p: float) -> str:
    return f"<{_SMALLEST_P:g}" if p < _SMALLEST_P else _number(p, 3)
