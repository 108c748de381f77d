"""Everything that the page can ask for, by name.

A panel is a function from a scene, and optionally a dataclass of arguments, to a frozen dataclass.
Its module is imported on first use, so the opening screen loads only what it needs.
"""

from collections.abc import Callable
from importlib import import_module

from squarely.errors import InputError

# Each name is that of a function in the given module of this package.
PANELS: dict[str, str] = {
    "explore_fit": "explore_fit",
}


def panel(name: str) -> Callable[..., object]:
    """The function that computes the named panel."""
    if name not in PANELS:
        raise InputError(f"There is no panel called {name!r}.")
    function: Callable[..., object] = getattr(import_module(f"squarely.app.{PANELS[name]}"), name)
    return function
