"""Short scripts that reproduce a fit's coefficient table from its exported data."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import Literal

from squarely.errors import InputError
from squarely.explain.exports import csv_text
from squarely.explain.scripting.equation_plan import plan_equation
from squarely.explain.scripting.plan import DataFile, ScriptData, data_of, plan_script
from squarely.explain.scripting.python import python_lines
from squarely.explain.scripting.python_equation import python_equation_lines
from squarely.explain.scripting.r import r_lines
from squarely.explain.scripting.r_equation import r_equation_lines
from squarely.notes import named_rows, printable
from squarely.stats.capabilities import HasDesignMatrix, HasJacobian
from squarely.stats.constraints import constraints
from squarely.stats.distributions import t_critical
from squarely.stats.fit import Fit

DATA_FILE = "squarely-data.csv"
ScriptLanguage = Literal["python", "r"]

_WRITERS = {"python": python_lines, "r": r_lines}


def script(
    fit: Fit,
    language: ScriptLanguage,
    excluded: Sequence[int] = (),
    level: float = 0.95,
) -> str:
    """`excluded` are the numbers, from 1, of rows that the user took out.

    The script stops beside any file but this fit's own `script_data`.
    """
    if language not in _WRITERS:
        raise InputError(f"There is no script in {language!r}. There are python and r.")
    t_critical(level, fit.df_tests)  # refuses a level outside 0 … 1
    data = data_of(_scriptable(fit))
    content = _text(data).encode(errors="replace")
    # Python writes \r\n on Windows.
    files = content, content.replace(b"\n", b"\r\n")
    file = DataFile(DATA_FILE, [hashlib.md5(f, usedforsecurity=False).hexdigest() for f in files])
    comments = [*_comments(fit, excluded)]
    if isinstance(fit, HasJacobian):
        comments += [f"{constraint}." for constraint in constraints(fit)]
        comments += [note.message for note in fit.cautions]
        comments.append("It starts from Squarely's answer. Another start may find a worse one.")
        plan = plan_equation(fit)
        if language == "r":
            lines = r_equation_lines(fit, plan, data, file, float(level))
        else:
            lines = python_equation_lines(fit, plan, data, file)
    else:
        fit = fit.requiring(HasDesignMatrix, "script")
        terms = plan_script(fit)
        if terms.conditioning:
            comments.append(
                "Plain powers would lose digits here, so the fit uses rescaled values, z."
            )
        lines = _WRITERS[language](fit, terms, data, file, float(level))
    return "\n".join([*(f"# {printable(line)}" for line in comments), "", *lines, ""])


def script_data(fit: Fit) -> str:
    """The rows and columns that the fit used, as the CSV file that the scripts read."""
    return _text(data_of(_scriptable(fit)))


def has_script(fit: Fit) -> bool:
    is_known = isinstance(fit, HasDesignMatrix | HasJacobian)
    return is_known and not fit.sample.has_uncertain_predictors


def _scriptable(fit: Fit) -> Fit:
    if not has_script(fit):
        reason = ": lm and nls take the predictors as exact" * fit.sample.has_uncertain_predictors
        raise InputError(f"This kind of fit has no script{reason}.")
    return fit


def _text(data: ScriptData) -> str:
    return csv_text([(field.heading, field.values) for field in data.fields])


def _comments(fit: Fit, excluded: Sequence[int]) -> Iterator[str]:
    # No user's text in the first two lines, where Python looks for the name of an encoding.
    yield "Repeats a fit made in Squarely."
    yield f"Run it beside {DATA_FILE}, which holds the {fit.n:,} rows that were used."
    yield f"Model: {fit.formula}"
    if len(excluded):
        yield f"Excluded by choice: {named_rows(excluded)}."
    yield from (note.message for note in fit.sample.notes)
