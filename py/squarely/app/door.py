"""The one entrance for the page: a scene and the names of panels in, their contents out."""

import json
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, get_type_hints

from squarely.app import wire
from squarely.app.files import forget, store
from squarely.app.panels import PANELS
from squarely.app.scene import Scene
from squarely.errors import InputError

__all__ = ["Panel", "Problem", "answer", "find_panel", "forget", "resolve", "store"]


@dataclass(frozen=True)
class Problem:
    """Why a panel has no value, and the setting and characters at fault."""

    message: str
    field: str | None = None
    span: tuple[int, int] | None = None
    # Leaving these rows out would cure it.
    rows: tuple[int, ...] = ()


@dataclass(frozen=True)
class Panel:
    """A function of a scene, with the types of its optional second argument and of its result."""

    compute: Callable[..., object]
    arguments: type | None
    value: Any


def answer(request_json: str) -> tuple[str, bytes]:
    """For `{scene, panels: {name: arguments}}`, each panel's `{value}` or `{problem}`."""
    request = json.loads(request_json)
    scene = cache(lambda: wire.read(Scene, request["scene"], "scene"))
    return wire.write(
        {name: _outcome(name, scene, arguments) for name, arguments in request["panels"].items()}
    )


def resolve(address: str) -> Any:
    """What "module:name" refers to. Importing only now keeps the start quick."""
    module, name = address.split(":")
    return getattr(import_module(module), name)


@cache
def find_panel(name: str) -> Panel:
    compute = resolve(PANELS[name])
    hints = get_type_hints(compute)
    value = hints.pop("return")
    _, *arguments = hints.values()
    return Panel(compute, arguments[0] if arguments else None, value)


def _outcome(name: str, scene: Callable[[], Scene], arguments: object) -> dict[str, object]:
    try:
        panel = find_panel(name)
        extra: list[object] = [wire.read(panel.arguments, arguments)] if panel.arguments else []
        return {"value": panel.compute(scene(), *extra)}
    except InputError as error:
        return {"problem": Problem(error.message, error.field, error.span, error.rows)}
    except MemoryError:
        # Only the caller can get the memory back, by starting afresh.
        raise
    except Exception as error:
        # A bug in one panel is reported in full, and leaves the other panels standing.
        sys.excepthook(type(error), error, error.__traceback__)
        return {"problem": Problem(f"This is a fault in Squarely, not in your input: {error!r}")}
