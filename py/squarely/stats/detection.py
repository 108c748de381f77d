"""The least x that a straight calibration line can detect and quantify, by ICH and DIN 32645."""

import math
from dataclasses import dataclass
from numbers import Integral

import numpy as np

from squarely.arithmetic.products import norm
from squarely.errors import InputError
from squarely.model.expression import Name
from squarely.stats.calibration_settings import LimitMethod, check_alpha
from squarely.stats.distributions import t_critical
from squarely.stats.fit import Fit
from squarely.stats.inversion import is_reversible
from squarely.stats.moments import centred

METHODS: dict[LimitMethod, str] = {"ich": "ICH", "din": "DIN 32645"}
# At DIN's quantification limit, the interval reaches a third of the result either way.
_K = 3


@dataclass(frozen=True)
class DetectionLimits:
    """In the unit of x. ICH has no `decision` limit; a `remark` explains any other nan."""

    method: str
    decision: float
    detection: float
    quantification: float
    basis: str
    remark: str = ""

    @property
    def named(self) -> dict[str, float]:
        found = {name: getattr(self, name) for name in ("decision", "detection", "quantification")}
        return {f"{name} limit": x for name, x in found.items() if not math.isnan(x)}

    def __str__(self) -> str:
        limits = ", ".join(f"{name} {value:.5g}" for name, value in self.named.items())
        return f"{self.method} ({self.basis}): {limits}. {self.remark}".strip()


@dataclass(frozen=True)
class _Line:
    """`sd` is the residual SD over the slope, and `width` is √Σ(x − mean)²."""

    sd: float
    mean: float
    width: float


def detection_limits(
    fit: Fit, method: str = "ich", alpha: float = 0.01, readings: int = 1
) -> DetectionLimits:
    """`alpha`, and the number of `readings` of each unknown, matter only to DIN."""
    key = next((key for key in METHODS if key == str(method).lower()), None)
    if key is None:
        raise InputError('The method must be "ich" or "din".', field="method")
    check_alpha(alpha)
    if not (isinstance(readings, Integral) and readings >= 1):
        raise InputError("readings must be a whole number from 1 up.", field="readings")
    line = _line(fit)
    if isinstance(line, str):
        raise InputError(f"The limits of {METHODS[key]} do not apply: {line}.")
    if key == "din":
        return _din(line, fit.n, alpha, readings)
    basis = "3.3 and 10 residual SDs over the slope"
    return DetectionLimits(METHODS[key], math.nan, 3.3 * line.sd, 10 * line.sd, basis)


def _din(line: _Line, n: int, alpha: float, readings: int) -> DetectionLimits:
    shared, centre = 1 / readings + 1 / n, line.mean / line.width
    decision = line.sd * t_critical(1 - 2 * alpha, n - 2) * math.sqrt(shared + centre * centre)
    # The least u = x/width above 0 for which u² = g·(shared + (u − centre)²).
    g = (_K * t_critical(1 - alpha, n - 2) * line.sd / line.width) ** 2
    constant = g * (shared + centre * centre)
    square = (g * centre) ** 2 + (1 - g) * constant
    divisor = g * centre + math.sqrt(square) if square >= 0 else 0
    least = line.width * constant / divisor if divisor > 0 else math.nan
    remark = "The line is too uncertain to give any x to within a third, so none can be quantified."
    count = "one reading" if readings == 1 else f"{readings} readings"
    basis = f"α = β = {alpha:g}, k = {_K}, {count}"
    return DetectionLimits(
        METHODS["din"], decision, 2 * decision, least, basis, remark * math.isnan(least)
    )


@np.errstate(all="ignore")
def _line(fit: Fit) -> _Line | str:
    """The ordinary least-squares line, however the model writes it; or why the fit is not that."""
    if not is_reversible(fit) or fit.design.time_units:
        return "they need one measured amount as the only predictor"
    if not isinstance(fit.formula.response, Name):
        return f"they need the response as it was measured, and this model fits {fit.response}"
    if fit.sample.weighting:
        return "they assume the same scatter at every level, and this fit is weighted"
    (name,) = fit.predictors
    x, (low, high) = fit.sample.numbers[name], fit.ranges[name]
    values = fit.curve({name: np.linspace(low, high, 33)})
    rounding = np.abs(values).max() * 1e-13 + np.ptp(values) * 1e-9
    rounding += np.ptp(values) * np.spacing(max(-low, high)) * 4 / np.float64(high - low)
    flat = "the line is flat, as its slope is not clearly different from zero"
    if low == high:
        return f"every standard has the same {name}"
    if fit.rank > 2 or not np.abs(np.diff(values, 2)).max() <= rounding:
        return "they need a straight line, and this model is curved"
    offsets, y = centred(x), centred(fit.observed)
    width = norm(offsets)
    rise = float(offsets / width @ y)
    is_ordinary = norm(y - rise * (offsets / width) - fit.residuals) <= 1e-6 * norm(y) + rounding
    if fit.rank < 2 or not is_ordinary:
        if fit.curve({name: [0.0]})[0] == 0:
            return "they need a fitted intercept, and this line is forced through the origin"
        return "they need a line whose slope and intercept are both fitted freely"
    if fit.n < 3:
        return "they need at least three standards"
    if not abs(rise) > t_critical(0.95, fit.n - 2) * fit.residual_sd:
        return flat
    if fit.residual_sd <= 1e-14 * np.abs(fit.observed).max():
        return "the standards lie exactly on the line, so they show no noise"
    return _Line(fit.residual_sd / abs(rise) * width, float(x[0] - offsets[0]), width)
