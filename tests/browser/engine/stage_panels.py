"""Panels that misbehave on request. The stage puts this file in place of the real list."""

import importlib
import time
from dataclasses import dataclass

import numpy as np

from squarely.app.files import stored
from squarely.app.scene import Scene


@dataclass(frozen=True)
class Job:
    key: str = ""
    seconds: float = 0


def echo(scene: Scene, job: Job) -> object:
    end = time.monotonic() + job.seconds
    while time.monotonic() < end:
        pass
    return stored(job.key).decode() if job.key else "done"


def arrays(scene: Scene) -> object:
    return {"mask": np.array([True]), "$array": np.array([0.1, np.nan]), "rows": np.arange(2)}


def load(scene: Scene, job: Job) -> object:
    return importlib.import_module(job.key).__name__


def hoard(scene: Scene) -> object:
    return [np.empty(2**27) for _ in range(64)]


PANELS = {panel.__name__: f"{__name__}:{panel.__name__}" for panel in (echo, arrays, load, hoard)}
COMMANDS = {}
