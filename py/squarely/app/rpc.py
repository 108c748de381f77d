"""Remote procedure calls from the page: a name and a scene in, a value or a problem out."""

import json
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, get_type_hints

from squarely.app import wire
from squarely.app.endpoints import COMMANDS, PANELS
from squarely.app.scene import Scene
from squarely.errors import InputError


@dataclass(frozen=True)
class Problem:
    """Why a request has no value, and the setting and characters at fault."""

    message: str
    field: str | None = None
    span: tuple[int, int] | None = None
    # Leaving these rows out would cure it.
    rows: tuple[int, ...] = ()
    # So would this text, in place of the one typed.
    rewritten: str | None = None


@dataclass(frozen=True)
class Endpoint:
    """A function of a scene, with the types of its optional second argument and of its result."""

    compute: Callable[..., object]
    arguments: type | None
    value: Any


def answer(request_json: str) -> tuple[str, bytes]:
    """For `{name, scene, arguments}`, the endpoint's `{value}` or `{problem}`."""
    return wire.write(_outcome(**json.loads(request_json)))


def resolve(address: str) -> Any:
    """What "module:name" refers to. Importing only now keeps the start quick."""
    module, name = address.split(":")
    return getattr(import_module(module), name)


@cache
def find_endpoint(name: str) -> Endpoint:
    compute = resolve((PANELS | COMMANDS)[name])
    hints = get_type_hints(compute)
    value = hints.pop("return")
    _, *arguments = hints.values()
    return Endpoint(compute, arguments[0] if arguments else None, value)


def _outcome(name: str, scene: object, arguments: object) -> dict[str, object]:
    try:
        endpoint = find_endpoint(name)
        extra: list[object] = (
            [wire.read(endpoint.arguments, arguments)] if endpoint.arguments else []
        )
        return {"value": endpoint.compute(wire.read(Scene, scene, "scene"), *extra)}
    except InputError as error:
        problem = Problem(error.message, error.field, error.span, error.rows, error.rewritten)
        return {"problem": problem}
    except MemoryError:
        # Only the caller can get the memory back, by starting afresh.
        raise
    except Exception as error:
        # A bug is reported in full, and leaves the worker standing.
        sys.excepthook(type(error), error, error.__traceback__)
        return {"problem": Problem(f"This is a fault in Squarely, not in your input: {error!r}")}
