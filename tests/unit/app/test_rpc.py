import json

import pytest

from squarely import InputError
from squarely.app import files, rpc
from squarely.app.endpoints import COMMANDS, OPENING_PANEL, PANELS


def ask(name, scene):
    return json.loads(rpc.answer(json.dumps({"name": name, "scene": scene, "arguments": {}}))[0])


def failing_with(error, monkeypatch):
    def compute(scene):
        raise error

    real = rpc.find_endpoint
    broken = rpc.Endpoint(compute, None, None)
    monkeypatch.setattr(rpc, "find_endpoint", lambda name: broken if name == "x" else real(name))


def test_the_opening_panel_has_a_value():
    assert list(ask(OPENING_PANEL, {})) == ["value"]


@pytest.mark.parametrize("name", PANELS | COMMANDS)
def test_every_endpoint_can_be_found(name):
    assert callable(rpc.find_endpoint(name).compute)


def test_no_command_is_also_a_panel():
    assert not PANELS.keys() & COMMANDS.keys()


@pytest.mark.parametrize("name", [OPENING_PANEL, "checked_scene"])
def test_a_bad_scene_is_a_problem(name):
    assert ask(name, {"version": "one"})["problem"]["field"] == "version"


def test_a_refusal_keeps_its_place_in_the_text(monkeypatch):
    failing_with(InputError("No.", field="curve", span=(1, 3)), monkeypatch)
    problem = {"message": "No.", "field": "curve", "span": [1, 3], "rows": [], "rewritten": None}
    assert ask("x", {}) == {"problem": problem}


def test_a_bug_is_reported_and_spares_the_next_request(monkeypatch, capsys):
    failing_with(ZeroDivisionError("oops"), monkeypatch)
    assert "fault in Squarely" in ask("x", {})["problem"]["message"]
    assert "value" in ask(OPENING_PANEL, {})
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_lack_of_memory_is_left_to_the_caller(monkeypatch):
    failing_with(MemoryError(), monkeypatch)
    with pytest.raises(MemoryError):
        ask("x", {})


def test_a_file_is_there_until_it_is_forgotten():
    files.store("key", b"x,y")
    assert files.stored("key") == b"x,y"
    files.forget("key")
    with pytest.raises(InputError, match="Load it again"):
        files.stored("key")
