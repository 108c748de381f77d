"""One coefficient with its uncertainty, as it is reported."""

import math
from dataclasses import dataclass

from squarely.errors import InputError
from squarely.notes import listed
from squarely.stats.capabilities import HasCovariance
from squarely.stats.fit import Fit


@dataclass(frozen=True)
class Parameter:
    """`interval` is the 95% confidence interval."""

    name: str
    value: float
    standard_error: float
    interval: tuple[float, float]

    def __float__(self) -> float:
        return self.value

    def __str__(self) -> str:
        """Both numbers end where the error's second digit stands."""
        value, error = self.value, self.standard_error
        if not (0 < error < math.inf and math.isfinite(value)):
            return "undefined" if math.isnan(value) else f"{value:.6g}"
        last = int(f"{error:.1e}".partition("e")[2]) - 1
        power = int(f"{max(abs(value), error):e}".partition("e")[2])
        if -4 <= power <= 6:
            rounded = (f"{round(x, -last) + 0:.{max(-last, 0)}f}" for x in (value, error))
            return " ± ".join(rounded)
        scaled = (f"{x / 10.0**power:.{min(power - last, 16)}f}" for x in (value, error))
        return f"({' ± '.join(scaled)})e{power}"


def parameter(fit: Fit, name: str) -> Parameter:
    """By its name; or as "intercept", or as the "slope" of a line."""
    names, first = fit.names, int(fit.formula.intercept)
    aliases = {"intercept": 0} if first else {}
    if len(names) == first + 1 and not fit.design.categories:
        aliases["slope"] = first
    if (place := names.index(name) if name in names else aliases.get(name)) is None:
        raise InputError(f"There is no coefficient {name!r}, only {listed(names)}.")
    error, low, high = math.nan, math.nan, math.nan
    if isinstance(fit, HasCovariance):
        error, (low, high) = fit.standard_errors[place], fit.confidence_intervals()[place].tolist()
    return Parameter(names[place], float(fit.coefficients[place]), float(error), (low, high))
