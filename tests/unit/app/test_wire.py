import json
import random
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import pytest

from squarely import InputError
from squarely.app import wire


@dataclass(frozen=True)
class Circle:
    radius: float
    kind: Literal["circle"] = "circle"


@dataclass(frozen=True)
class Box:
    sides: tuple[float, float] = (1.0, 1.0)
    kind: Literal["box"] = "box"


@dataclass(frozen=True)
class Drawing:
    title: str = ""
    count: int = 0
    shown: bool = True
    limit: float | None = None
    shapes: tuple[Circle | Box, ...] = ()
    sizes: dict[str, int] = field(default_factory=dict)


FULL = Drawing("é</script>", 3, False, 2.5, (Circle(1.0), Box((2.0, 3.0))), {"a": 1})


def test_what_is_written_reads_back_equal():
    assert wire.read(Drawing, json.loads(wire.write(FULL)[0])) == FULL


def test_missing_keys_take_their_defaults():
    assert wire.read(Drawing, {"count": 2}) == Drawing(count=2)


def test_a_whole_number_serves_as_a_float():
    assert type(wire.read(Drawing, {"limit": 2}).limit) is float


@pytest.mark.parametrize(
    ("value", "at_fault"),
    [
        ({"count": 1.5}, "count"),
        ({"count": True}, "count"),
        ({"count": 10**400}, "count"),
        ({"limit": 10**400}, "limit"),
        ({"limit": float("nan")}, "limit"),
        ({"limit": "1"}, "limit"),
        ({"shown": 1}, "shown"),
        ({"title": None}, "title"),
        ({"shapes": {}}, "shapes"),
        ({"shapes": [{"kind": "circle"}]}, "radius"),
        ({"shapes": [{"kind": "circle", "radius": "x"}]}, "radius"),
        ({"shapes": [{"kind": "box", "sides": [1]}]}, "sides"),
        ({"shapes": [{"kind": "star"}]}, "kind"),
        ({"sizes": {"a": "b"}}, "sizes"),
        ({"colour": "red"}, None),
        ([], None),
    ],
)
def test_a_wrong_type_is_refused_by_name(value, at_fault):
    with pytest.raises(InputError) as caught:
        wire.read(Drawing, value)
    assert caught.value.field == at_fault


def test_any_json_gives_a_value_or_a_refusal():
    draw = random.Random(1)
    keys = ["title", "count", "limit", "shapes", "sizes", "kind", "radius", "sides"]

    def anything(depth):
        if depth == 0 or draw.random() < 0.3:
            return draw.choice([None, True, 0, -1.5, 1e308, "", "box", "circle"])
        items = [anything(depth - 1) for _ in range(draw.randrange(3))]
        return items if draw.random() < 0.4 else {draw.choice(keys): item for item in items}

    outcomes = set()
    for _ in range(3000):
        try:
            outcomes.add(type(wire.read(Drawing, anything(4))))
        except InputError:
            outcomes.add(InputError)
    assert outcomes == {Drawing, InputError}


def test_arrays_travel_as_aligned_bytes():
    arrays = [np.array([True, False, True]), np.array([np.nan, 0.1, 2, 3])[::2], np.arange(3)]
    text, buffer = wire.write([*arrays, np.empty(0)])
    references = [item["$array"] for item in json.loads(text)]
    assert [element for element, _, _ in references] == ["uint8", "float64", "int32", "float64"]
    for (element, offset, length), array in zip(references, arrays, strict=False):
        assert offset % 8 == 0
        np.testing.assert_array_equal(np.frombuffer(buffer, element, length, offset), array)


def test_scalars_that_json_lacks_become_null():
    values = [float("inf"), np.float64("nan"), np.float64(0.1), np.int64(2), np.True_]
    assert wire.write(values)[0] == "[null,null,0.1,2,true]"


def test_a_users_key_cannot_pose_as_an_array():
    assert json.loads(wire.write({"$array": 1})[0]) == {"$$array": 1}
