from dataclasses import dataclass, make_dataclass
from typing import Literal

import pytest

from squarely.arrays import Floats, Indices, Mask
from web.tools.contract import Declarations


@dataclass(frozen=True)
class Tree:
    name: str
    branches: tuple["Tree", ...] = ()


@pytest.mark.parametrize(
    ("kind", "spelling"),
    [
        (int | float | None, "number | null"),
        (Literal["a", 1, True], '"a" | 1 | true'),
        (tuple[float, str], "[number, string]"),
        (tuple[bool | None, ...], "Array<boolean | null>"),
        (dict[str, Floats], "Record<string, Float64Array>"),
        (Indices | Mask, "Int32Array | Uint8Array"),
    ],
)
def test_spellings(kind, spelling):
    assert Declarations().spell(kind) == spelling


def test_a_dataclass_may_refer_to_itself():
    types = Declarations()
    assert types.spell(Tree) == "Tree"
    assert "branches: Array<Tree>;" in types.interfaces["Tree"]


def test_two_dataclasses_cannot_share_a_name():
    with pytest.raises(TypeError, match="different names"):
        Declarations().spell(Tree | make_dataclass("Tree", []))


def test_a_type_that_cannot_travel_stops_the_build():
    with pytest.raises(TypeError, match="no TypeScript spelling"):
        Declarations().spell(set[int])
