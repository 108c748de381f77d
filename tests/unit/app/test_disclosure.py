"""Every field of a scene is either let into links without data, or kept out, by a decision."""

from dataclasses import dataclass

from squarely.app.disclosure import DISCLOSURE, FIELDS, sides
from squarely.app.scene import Scene


def test_every_field_is_on_a_side():
    assert [path for path, side in sides(Scene) if side is None] == []


def test_no_field_is_on_two_sides():
    named = [
        (kind, name)
        for classes in FIELDS.values()
        for kind, names in classes.items()
        for name in names.split()
    ]
    assert len(named) == len(set(named))


def test_a_new_field_is_on_neither_side():
    @dataclass
    class Folds:
        count: int
        group: str

    assert dict(sides(tuple[Folds, ...] | None)) == {"count": "open", "group": None}


def test_what_can_quote_a_cell_is_not_open():
    for slot in ("source", "second"):
        for codes in ("missing", "not_missing", "columns.missing", "columns.not_missing"):
            assert DISCLOSURE[f"data.{slot}.options.{codes}"] == "sealed"
    assert DISCLOSURE["data.model.formula"] == DISCLOSURE["data.pinned.formula"] == "formula"
    assert DISCLOSURE["data.typed"] == "withheld"
