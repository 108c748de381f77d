"""Short scripts that reproduce a fit's coefficient table from its exported data."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import Literal

from squarely.errors import InputError
from squarely.explain.exports import csv_text
from squarely.explain.scripting.plan import DataFile, ScriptPlan, plan_script
from squarely.explain.scripting.python import python_lines
from squarely.explain.scripting.r import r_lines
from squarely.notes import named_rows, printable
from squarely.stats.capabilities import HasDesignMatrix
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
    fit = fit.requiring(HasDesignMatrix, "script")
    if language not in _WRITERS:
        raise InputError(f"There is no script in {language!r}. There are python and r.")
    t_critical(level, fit.df_tests)  # refuses a level outside 0 … 1
    plan = plan_script(fit)
    if not plan.names:
        raise InputError("No coefficient of this model is defined, so there is nothing to repeat.")
    comments = (f"# {printable(line)}" for line in _comments(fit, plan, excluded))
    content = _data(plan).encode(errors="replace")
    # Python writes \r\n on Windows.
    files = content, content.replace(b"\n", b"\r\n")
    data = DataFile(DATA_FILE, [hashlib.md5(f, usedforsecurity=False).hexdigest() for f in files])
    return "\n".join([*comments, "", *_WRITERS[language](fit, plan, data, float(level)), ""])


def script_data(fit: Fit) -> str:
    """The rows and columns that the fit used, as the CSV file that the scripts read."""
    fit = fit.requiring(HasDesignMatrix, "script")
    return _data(plan_script(fit))


def _data(plan: ScriptPlan) -> str:
    return csv_text([(field.heading, field.values) for field in plan.fields])


def _comments(fit: HasDesignMatrix, plan: ScriptPlan, excluded: Sequence[int]) -> Iterator[str]:
    # No user's text in the first two lines, where Python looks for the name of an encoding.
    yield "Repeats a fit made in Squarely."
    yield f"Run it beside {DATA_FILE}, which holds the {fit.n:,} rows that were used."
    yield f"Model: {fit.formula}"
    if len(excluded):
        yield f"Excluded by choice: {named_rows(excluded)}."
    yield from (note.message for note in fit.sample.notes)
    if plan.conditioning:
        yield "Plain powers would lose digits here, so the fit uses rescaled values, z."
