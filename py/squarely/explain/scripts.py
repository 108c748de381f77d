"""Short scripts that reproduce a fit's coefficient table from its exported data."""

from collections.abc import Iterator, Sequence
from typing import Literal

from squarely.errors import InputError
from squarely.explain.exports import csv_text
from squarely.explain.scripting.python import python_lines
from squarely.explain.scripting.r import r_lines
from squarely.explain.scripting.recipe import Recipe, recipe_for
from squarely.notes import named_rows, printable
from squarely.stats.regression import Regression

DATA_FILE = "squarely-data.csv"
ScriptLanguage = Literal["python", "r"]

_WRITERS = {"python": python_lines, "r": r_lines}


def script(fit: Regression, language: ScriptLanguage, excluded: Sequence[int] = ()) -> str:
    """`excluded` are the numbers, from 1, of rows that the user took out."""
    recipe = recipe_for(fit)
    if not recipe.names:
        raise InputError("No coefficient of this model is defined, so there is nothing to repeat.")
    comments = (f"# {printable(line)}" for line in _comments(fit, recipe, excluded))
    return "\n".join([*comments, "", *_WRITERS[language](fit, recipe, DATA_FILE), ""])


def script_data(fit: Regression) -> str:
    """The rows and columns that the fit used, as the CSV file that the scripts read."""
    return csv_text([(field.heading, field.values) for field in recipe_for(fit).fields])


def _comments(fit: Regression, recipe: Recipe, excluded: Sequence[int]) -> Iterator[str]:
    # No user's text in the first two lines, where Python looks for the name of an encoding.
    yield "Repeats a fit made in Squarely."
    yield f"Run it beside {DATA_FILE}, which holds the {fit.n:,} rows that were used."
    yield f"Model: {fit.formula}"
    if len(excluded):
        yield f"Excluded by choice: {named_rows(excluded)}."
    yield from (note.message for note in fit.sample.notes)
    if recipe.rescalings:
        yield "Plain powers would lose digits here, so the fit uses rescaled values, z."
