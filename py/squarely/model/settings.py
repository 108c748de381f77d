"""Parameters of an equation that are fixed, bounded or started by hand."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from squarely.errors import InputError


@dataclass(frozen=True)
class ParameterSetting:
    """What was set by hand for `K`, for all the levels of `Vm`, or for `Vm[treated]`."""

    name: str
    fixed: float | None = None
    start: float | None = None
    low: float | None = None
    high: float | None = None

    def ends(self) -> tuple[float, float]:
        """The least and greatest value that it may take."""
        name, fixed, start = self.name, self.fixed, self.start
        low = -math.inf if self.low is None else self.low
        high = math.inf if self.high is None else self.high
        if not all(math.isfinite(value) for value in (fixed, start) if value is not None):
            raise _refusal(f"{name} must be fixed or started at a finite number.")
        if not low <= high or (low == high and math.isinf(low)):
            raise _refusal(f"The lower bound of {name} must be below its upper bound.")
        if fixed is not None:
            return fixed, fixed
        if start is not None and not low <= start <= high:
            raise _refusal(f"The start of {name} lies outside its bounds.")
        return low, high


def setting_for(name: str, label: str, settings: Iterable[ParameterSetting]) -> ParameterSetting:
    """What is set for one level, under its `label`, goes before what is set for all."""
    merged = ParameterSetting(label)
    for setting in sorted(settings, key=lambda setting: setting.name == label):
        if setting.name in (name, label):
            own = {k: v for k, v in vars(setting).items() if v is not None and k != "name"}
            merged = replace(merged, **own)
    return merged


def read_settings(fixed: Any, bounds: Any, start: Any) -> tuple[ParameterSetting, ...]:
    """Each is None or a mapping by name: to numbers, or for `bounds` to pairs."""
    given = {"fixed": fixed, "bounds": bounds, "start": start}
    found: list[ParameterSetting] = []
    for kind, values in given.items():
        example = '{"tau": (0, None)}' if kind == "bounds" else '{"tau": 5}'
        try:
            for name, value in values.items() if values is not None else ():
                if kind == "bounds":
                    low, high = (None if end is None else float(end) for end in value)
                    found.append(ParameterSetting(str(name), low=low, high=high))
                else:
                    found.append(ParameterSetting(str(name), **{kind: float(value)}))
        except (AttributeError, TypeError, ValueError):
            raise InputError(f"Give {kind} by name, as in {example}.", field=kind) from None
    return tuple(found)


def _refusal(message: str) -> InputError:
    return InputError(message, field="parameters")
