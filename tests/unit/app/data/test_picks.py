"""The pickers and the formula say the same thing."""

from dataclasses import replace

import pytest

from squarely.app.data.columns import data_columns
from squarely.app.data.picks import ColumnPick, TypedTerm, data_formula, picks_of
from squarely.app.scene import Scene
from squarely.errors import InputError
from squarely.model.formula import parse_formula
from unit.app.data.steps import loaded

COLUMNS = ["y", "x", "z", "g", "odd `name`"]


def terms_of(text):
    formula = parse_formula(text, COLUMNS)
    return formula.response, {frozenset(term) for term in formula.terms}, formula.intercept


@pytest.mark.parametrize(
    "text",
    [
        "y ~ 1",
        "y ~ .",
        "log(y) ~ poly(x, 3) + sqrt(z) - 1",
        "1/y ~ I(1/x) * g",
        'y ~ factor(g, ref = "b") * poly(log(x), 2) * z',
        "y/z ~ x + x^2 + sin(z) + x:z",
        r"y ~ `odd \`name\`` * x",
    ],
)
def test_a_formula_survives_a_trip_through_the_pickers(text):
    picks = picks_of(parse_formula(text, COLUMNS))
    assert terms_of(data_formula(Scene(), picks).formula) == terms_of(text)


def test_an_interaction_follows_the_shapes_of_its_columns():
    picks = picks_of(parse_formula("y ~ x * g + sin(z)", COLUMNS))
    assert picks.typed == (TypedTerm("sin(z)", ("z",)),)
    reshaped = replace(picks, predictors=(ColumnPick("x", "log"), ColumnPick("g")))
    assert data_formula(Scene(), reshaped).formula == "y ~ log(x) + g + sin(z) + log(x):g"


def test_only_picked_categories_list_their_levels_and_a_typo_gives_no_picks():
    text = "y,x,g,h\n1,2,b,p\n2,10,a,q\n4,2,b,p\n"
    columns = data_columns(loaded(text, "y ~ factor(x) + g")).columns
    assert [column.levels for column in columns] == [(), ("2", "10"), ("a", "b"), ()]
    assert data_columns(loaded(text, "y ~ x +")).picks is None


def test_an_interaction_of_a_column_that_is_not_picked_gets_a_message():
    picks = replace(picks_of(parse_formula("y ~ x", COLUMNS)), interactions=(("x", "z"),))
    with pytest.raises(InputError, match="Pick z before adding the interaction of x and z"):
        data_formula(Scene(), picks)
