"""Data made from a known curve plus noise, so that a fit can be held against the truth."""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral, Real

import numpy as np

from squarely.arrays import Floats, Mask
from squarely.data.distributions import Distribution, Normal, Uniform
from squarely.data.draws import uniforms
from squarely.data.table import Table
from squarely.errors import InputError
from squarely.model.curve import parse_curve
from squarely.model.evaluation import evaluate
from squarely.notes import Note

MOST_GENERATED = 10_000_000

_OUTLIER_DISTANCE = 8
_MOST_DEVIATIONS = 3
_DEFAULT_X = Uniform(-3, 3)
_DEFAULT_NOISE = Normal(0, 1)

# Every ingredient has a stream of its own, so changing one leaves the others as they were.
# A batch is one set of four: batch 0 is the sample, and later ones are fresh data.
_X_STREAM, _Z_STREAM, _NOISE_STREAM, _OUTLIER_STREAM = 1, 2, 3, 4
_STREAMS_PER_BATCH = 4


@dataclass(frozen=True)
class GeneratingProcess:
    """All that decides a sample, apart from the centre and size of its noise.

    `noise` gives the shape only. With a `correlation` there is a second predictor, z.
    """

    curve: str
    n: int
    seed: int
    x: Distribution
    noise: Distribution
    outliers: float = 0.0
    growth: float = 0.0
    correlation: float | None = None


@dataclass(frozen=True)
class SimulatedSample:
    """y is `truth` + the noise's centre + its spread × `unit_noise`, wherever that is finite.

    `noisy` is 0 for points that take no noise at all, not even its centre.
    """

    predictors: Mapping[str, Floats]
    truth: Floats
    unit_noise: Floats
    noisy: Floats | float = 1.0

    def response(self, centre: float, spread: float) -> Floats:
        with np.errstate(all="ignore"):
            return self.truth + centre * self.noisy + spread * self.unit_noise


def generate(
    curve: str,
    n: int = 100,
    *,
    x: Distribution = _DEFAULT_X,
    noise: Distribution = _DEFAULT_NOISE,
    seed: int = 1,
    outliers: float = 0.0,
    growth: float = 0.0,
) -> Table:
    """A table of n points with y = curve(x) + noise. The same seed always gives the same points.

    A share `outliers` of the points are thrown 8 spreads up or down. The spread of the noise
    doubles `growth` times with each standard deviation of x. Points where the curve is undefined
    are left out, and counted in a note.
    """
    _check(curve, n, outliers, growth, x=x, noise=noise)
    sample = draw_sample(GeneratingProcess(curve, int(n), seed, x, noise, outliers, growth))
    y = sample.response(noise.centre, noise.spread)
    defined = np.isfinite(y) & np.isfinite(sample.predictors["x"])
    return Table({"x": sample.predictors["x"][defined], "y": y[defined]}, undefined_notes(defined))


def draw_sample(process: GeneratingProcess, batch: int = 0) -> SimulatedSample:
    """Batches are independent samples from one process."""
    first = batch * _STREAMS_PER_BATCH
    draws = {"x": process.x.standard_draws(process.seed, first + _X_STREAM, process.n)}
    if process.correlation is not None:
        other = process.x.standard_draws(process.seed, first + _Z_STREAM, process.n)
        draws["z"] = process.correlation * draws["x"] + np.sqrt(1 - process.correlation**2) * other
    with np.errstate(all="ignore"):
        predictors = {name: process.x.centre + process.x.spread * draws[name] for name in draws}
        noise = draw_noise(process, process.n, batch) * noise_scale(process, predictors["x"])
    return SimulatedSample(predictors, true_values(process.curve, predictors), noise)


def true_values(curve: str, predictors: Mapping[str, Floats]) -> Floats:
    """The curve at each point: nan or infinite where it is undefined."""
    values = evaluate(parse_curve(curve, tuple(predictors)), predictors)
    return np.broadcast_to(values, predictors["x"].shape)


def draw_noise(process: GeneratingProcess, count: int, batch: int) -> Floats:
    """Noise of spread 1 with its outliers, before any growth with x."""
    first = batch * _STREAMS_PER_BATCH
    noise = process.noise.standard_draws(process.seed, first + _NOISE_STREAM, count)
    if process.outliers:
        # Taking both tails of one draw means that a larger share keeps the earlier outliers.
        uniform = uniforms(process.seed, first + _OUTLIER_STREAM, count) - 0.5
        noise += (
            np.where(np.abs(uniform) > (1 - process.outliers) / 2, np.sign(uniform), 0)
            * _OUTLIER_DISTANCE
        )
    return noise


def noise_scale(process: GeneratingProcess, x: Floats) -> Floats | float:
    """How many times its usual size the noise is at each x."""
    if not process.growth or not process.x.spread:
        return 1.0
    deviations = (x - process.x.centre) / process.x.spread / np.sqrt(process.x.standard_variance)
    scale: Floats = np.exp2(
        process.growth * np.clip(deviations, -_MOST_DEVIATIONS, _MOST_DEVIATIONS)
    )
    return scale


def unit_noise_variance(process: GeneratingProcess, x: Floats) -> float:
    """The variance of noise of spread 1, averaged over these x."""
    variance = process.noise.standard_variance + process.outliers * _OUTLIER_DISTANCE**2
    return variance * float(np.mean(np.square(noise_scale(process, x))))


def undefined_notes(defined: Mask) -> tuple[Note, ...]:
    count = len(defined) - int(np.count_nonzero(defined))
    if not count:
        return ()
    verb = "is" if count == 1 else "are"
    message = f"{count:,} of {len(defined):,} points {verb} left out: the curve is undefined there."
    return (Note("undefined_points", message),)


def _check(curve: str, n: int, outliers: float, growth: float, **distributions: object) -> None:
    if not isinstance(curve, str):
        raise InputError('The curve must be text, such as "1 + 2x".', field="curve")
    if not isinstance(n, Integral) or not 0 <= n <= MOST_GENERATED:
        raise InputError(f"n must be a whole number from 0 to {MOST_GENERATED:,}.", field="n")
    if not isinstance(outliers, Real) or not 0 <= outliers <= 1:
        raise InputError("outliers must be a share from 0 to 1.", field="outliers")
    if not isinstance(growth, Real) or not -10 <= growth <= 10:
        raise InputError("growth must be a number from −10 to 10.", field="growth")
    for name, distribution in distributions.items():
        if not isinstance(distribution, Distribution):
            raise InputError(f"{name} must be a Normal, Uniform or HeavyTailed.", field=name)
