import json

import pytest

from squarely import InputError
from squarely.app import door, files
from squarely.app.panels import OPENING, PANELS


def ask(scene, panels):
    return json.loads(door.answer(json.dumps({"scene": scene, "panels": panels}))[0])


def failing_with(error, monkeypatch):
    def compute(scene):
        raise error

    real = door.find_panel
    broken = door.Panel(compute, None, None)
    monkeypatch.setattr(door, "find_panel", lambda name: broken if name == "x" else real(name))


def test_the_opening_panels_have_values():
    reply = ask({}, OPENING)
    assert {name: list(outcome) for name, outcome in reply.items()} == {
        name: ["value"] for name in OPENING
    }


@pytest.mark.parametrize("name", PANELS)
def test_every_panel_can_be_found(name):
    assert callable(door.find_panel(name).compute)


def test_a_bad_scene_is_a_problem_for_each_panel():
    for outcome in ask({"version": "one"}, OPENING).values():
        assert outcome["problem"]["field"] == "version"


def test_a_refusal_keeps_its_place_in_the_text(monkeypatch):
    failing_with(InputError("No.", field="curve", span=(1, 3)), monkeypatch)
    problem = {"message": "No.", "field": "curve", "span": [1, 3], "rows": []}
    assert ask({}, {"x": {}}) == {"x": {"problem": problem}}


def test_a_bug_in_one_panel_is_reported_and_spares_the_others(monkeypatch, capsys):
    failing_with(ZeroDivisionError("oops"), monkeypatch)
    reply = ask({}, {"x": {}, **OPENING})
    assert "fault in Squarely" in reply.pop("x")["problem"]["message"]
    assert all("value" in outcome for outcome in reply.values())
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_lack_of_memory_is_left_to_the_caller(monkeypatch):
    failing_with(MemoryError(), monkeypatch)
    with pytest.raises(MemoryError):
        ask({}, {"x": {}})


def test_a_file_is_there_until_it_is_forgotten():
    door.store("key", b"x,y")
    assert files.stored("key") == b"x,y"
    door.forget("key")
    with pytest.raises(InputError, match="Load it again"):
        files.stored("key")
