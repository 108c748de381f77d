"""TypeScript declarations for all that the page and Python exchange, from the Python types."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import is_dataclass
from enum import StrEnum
from importlib import import_module
from types import NoneType
from typing import Any, Literal, get_args, get_origin, get_type_hints

import numpy as np

from squarely.app import rpc, wire
from squarely.app.endpoints import COMMANDS, CONSTANTS, OPENING_PANEL, PANELS
from squarely.app.scene import Scene
from squarely.figures.figure import Figure, Figure3D

_SCALARS: dict[object, str] = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    None: "null",
    bytes: "Uint8Array<ArrayBuffer>",
}


class Declarations:
    """Spells Python types in TypeScript, collecting an interface for each dataclass met."""

    def __init__(self) -> None:
        self.interfaces: dict[str, str] = {}
        self._classes: dict[str, type] = {}

    def spell(self, kind: Any) -> str:
        if kind in _SCALARS:
            return _SCALARS[kind]
        origin, parts = get_origin(kind), get_args(kind)
        if origin is Literal:
            return " | ".join(json.dumps(part) for part in parts)
        if wire.is_union(kind):
            return " | ".join(dict.fromkeys(self.spell(part) for part in parts))
        if origin is tuple and parts[-1] is not Ellipsis:
            return f"[{', '.join(self.spell(part) for part in parts)}]"
        if origin in (tuple, list, Sequence):
            return f"Array<{self.spell(parts[0])}>"
        if origin in (dict, Mapping):
            record = f"Record<{self.spell(parts[0])}, {self.spell(parts[1])}>"
            return record if parts[0] is str else f"Partial<{record}>"
        if isinstance(kind, type) and issubclass(kind, StrEnum):
            keys = " | ".join(json.dumps(key) for key in kind)
            self.interfaces[kind.__name__] = f"export type {kind.__name__} = {keys};"
            return kind.__name__
        if origin is np.ndarray or getattr(origin, "__name__", None) == "NDArray":
            element = get_args(parts[1])[0] if origin is np.ndarray else parts[0]
            return f"{wire.array_type(np.dtype(element)).capitalize()}Array"
        if isinstance(kind, type) and is_dataclass(kind):
            return self._declare(kind)
        raise TypeError(f"{kind!r} has no TypeScript spelling.")

    def _declare(self, kind: type) -> str:
        name = kind.__name__
        if self._classes.setdefault(name, kind) is not kind:
            raise TypeError(f"{kind} and {self._classes[name]} need different names.")
        if name not in self.interfaces:
            # Reserved first, as a dataclass may refer to itself.
            self.interfaces[name] = ""
            members = wire.field_types(kind).items()
            body = "".join(f"  {field}: {self.spell(hint)};\n" for field, hint in members)
            self.interfaces[name] = f"export interface {name} {{\n{body}}}"
        return name


def contract() -> str:
    types = Declarations()
    for kind in (rpc.Problem, Figure, Figure3D):
        types.spell(kind)
    endpoints = [_interface("Panels", PANELS, types), _interface("Commands", COMMANDS, types)]
    constants = [
        f"export const DEFAULT_SCENE: {types.spell(Scene)} = {wire.write(Scene())[0]};",
        f'export const OPENING_PANEL = "{OPENING_PANEL}";',
        *(_constant(name, address, types) for name, address in CONSTANTS.items()),
    ]
    parts = [*types.interfaces.values(), *endpoints, *constants]
    return "// Generated from the Python dataclasses by the build.\n\n" + "\n\n".join(parts) + "\n"


def opening_request() -> str:
    """What the page asks when it opens with no link."""
    return wire.write({"name": OPENING_PANEL, "scene": Scene(), "arguments": {}})[0]


def _interface(title: str, names: Iterable[str], types: Declarations) -> str:
    body = ""
    for name in names:
        endpoint = rpc.find_endpoint(name)
        arguments = (
            types.spell(endpoint.arguments) if endpoint.arguments else "Record<string, never>"
        )
        body += f'  "{name}": {{ arguments: {arguments}; value: {types.spell(endpoint.value)} }};\n'
    return f"export interface {title} {{\n{body}}}"


def _constant(name: str, address: str, types: Declarations) -> str:
    module, attribute = address.split(":")
    value = rpc.resolve(address)
    kind = get_type_hints(import_module(module)).get(attribute, type(value))
    return f"export const {name}: {types.spell(kind)} = {wire.write(value)[0]};"
