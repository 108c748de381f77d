"""Profile intervals: how far a parameter can be moved, with the others free to follow it."""

import numpy as np

from squarely.arrays import Floats, Indices
from squarely.solve.nonlinear.descent import Descent
from squarely.solve.nonlinear.minimum import Minimum
from squarely.solve.nonlinear.problem import Bounds, lengths

_MOST_ROUNDS = 60
# In natural logarithms: the longest stride, and how far out a flat profile counts as endless.
_STRIDE, _FAR = 3.0, 6.0


@np.errstate(all="ignore")
def profile_limits(minimum: Minimum, places: Indices, reach: float) -> Floats:
    """For each of those parameters, the two values at which the misfit² has risen by `reach`².

    All ends are followed together. Each walks outwards from the minimum, and its stride comes from
    the rise so far. An end that the misfit does not stop is a bound, zero, or infinite.
    """
    theta, root = minimum.theta, minimum.root_covariance
    held, sides = np.repeat(places, 2), np.tile([-1.0, 1.0], len(places))
    each, origin = np.arange(len(held)), theta[held]
    errors = lengths(root)[held]
    # The others first follow as the linear approximation says.
    drift = np.nan_to_num(root[held] / errors[:, None] @ root.T / errors[:, None])
    width = errors * reach
    width = np.where(
        (width > 0) & np.isfinite(width), width, np.where(origin, np.abs(origin) / 2, 1)
    )

    def rise(sets: Indices, values: Floats, guess: Floats) -> tuple[Floats, Floats]:
        """The root of the rise as a share of `reach`, and the parameters that give it."""
        low, high = (
            np.repeat(b, len(sets), axis=0) for b in (minimum.bounds.low, minimum.bounds.high)
        )
        low[each[: len(sets)], held[sets]] = high[each[: len(sets)], held[sets]] = values
        tolerance = 1e-7 * min((reach / minimum.misfit) ** 2, 1)
        descent = Descent(minimum.problem, guess, Bounds(low, high), tolerance).run(25)
        gap, total = (descent.misfit + sign * minimum.misfit for sign in (-1, 1))
        return np.sqrt(np.maximum(gap, 0) / reach * (total / reach)), descent.theta

    # A parameter that cannot be zero moves by factors, and so reaches any size in a few strides.
    by_factors = np.abs(origin) > 4 * width
    doubtful = np.flatnonzero(~by_factors & (origin != 0))[::2]
    if len(doubtful):
        at_zero, _ = rise(doubtful, np.zeros(len(doubtful)), np.tile(theta, (len(doubtful), 1)))
        by_factors[doubtful] = by_factors[doubtful + 1] = at_zero > 1
    unit = np.where(
        by_factors, np.abs(origin), np.minimum(width, np.where(origin, 4 * np.abs(origin), width))
    )

    def value(distance: Floats) -> Floats:
        factor = np.exp(distance * sides * np.sign(origin))
        shifted = origin + sides * unit * np.sinh(distance)
        return np.asarray(np.where(by_factors, origin * factor, shifted))

    bound = np.where(sides < 0, minimum.bounds.low[0, held], minimum.bounds.high[0, held])
    to_bound = np.where(
        by_factors, np.abs(np.log(bound / origin)), np.arcsinh(np.abs(bound - origin) / unit)
    )
    to_bound = np.fmin(to_bound, np.inf)
    distance, height = np.zeros((2, len(held)))
    stride = np.minimum(np.where(by_factors, width / unit, np.arcsinh(width / unit)), 0.7)
    inner = np.tile(theta, (len(held), 1))
    drift *= (sides * unit)[:, None]
    going = to_bound > 0
    for _ in range(_MOST_ROUNDS):
        if not len(sets := np.flatnonzero(going)):
            break
        stride = np.minimum(stride, to_bound - distance)
        guess = inner[sets] + drift[sets] * stride[sets, None]
        heights, found = rise(sets, value(distance + stride)[sets], guess)
        for k, new, parameters in zip(sets.tolist(), heights.tolist(), found, strict=True):
            step, gain, needed = stride[k], new - height[k], 1 - height[k]
            secant = step * needed / gain if gain > 0 else np.inf
            if abs(new - 1) < 1e-4:
                distance[k], going[k] = min(distance[k] + secant, to_bound[k]), False
            elif new > 1:
                stride[k] = max(secant, step / 8)
                going[k] = stride[k] > 1e-9 * distance[k]
            else:
                drift[k] = (parameters - inner[k]) / step
                distance[k], height[k], inner[k] = distance[k] + step, new, parameters
                stride[k] = min(secant - step, 3 * step, max(_STRIDE, distance[k] * (gain > 0.01)))
                if distance[k] >= to_bound[k] * (1 - 1e-12):
                    going[k] = False
                elif distance[k] > _FAR and step >= 1 and gain < 1e-3 * needed:
                    distance[k], going[k] = np.inf, False
    # An end that is still walking has found nothing to stop it.
    distance[going & (height < 0.99)] = np.inf
    limits = np.where(distance >= to_bound * (1 - 1e-12), bound, value(distance))
    limits = np.where(np.isinf(distance) & np.isinf(to_bound), value(distance), limits)
    return limits.reshape(-1, 2) + 0.0
