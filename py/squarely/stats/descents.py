"""An equation's sum of squares away from its minimum, and the ways down it."""

from dataclasses import dataclass

from squarely.arrays import Floats, Mask
from squarely.stats.fit import Fit


@dataclass(frozen=True, eq=False)
class Trace:
    """Sums of squares at some `values` of one parameter."""

    values: Floats
    sums: Floats


@dataclass(frozen=True, eq=False)
class Downhill:
    """A `path` that only goes down. It may `end` at a minimum, or peter out on a flat."""

    path: Trace
    end: Fit
    at_minimum: bool


@dataclass(frozen=True, eq=False)
class Iterates:
    """Gauss–Newton steps that end on a fit's answer.

    `coefficients` and `sums` have the start, and then a line for each step. `shares` says how much
    of each step was taken. Only the `moving` coefficients take steps, and `along` is the one that
    was moved aside to start. Below its `floors`, a coefficient is rounding error.
    """

    coefficients: Floats
    sums: Floats
    shares: tuple[float, ...]
    moving: Mask
    along: int
    floors: Floats
    from_given_start: bool
