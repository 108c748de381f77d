"""A one-predictor fit run backwards, for many measurements at once.

The interval holds every nearby x whose prediction interval contains the measurement. For a line
that is Fieller's interval, and it is unbounded when the slope is not clearly different from zero.
"""

import math
from collections.abc import Callable
from functools import cached_property

import numpy as np

from squarely.arrays import Floats, Indices, Mask
from squarely.errors import InputError
from squarely.model.columns import Columns
from squarely.model.evaluation import evaluate
from squarely.model.expression import (
    Binary,
    Node,
    Number,
    Sum,
    is_condition,
    levels_in,
    names_in,
    walk,
)
from squarely.model.new_rows import read_new_rows
from squarely.stats.capabilities import HasCovariance, HasJacobian
from squarely.stats.distributions import t_critical
from squarely.stats.fit import Fit
from squarely.stats.roots import (
    Curve,
    Scan,
    bracketed,
    closing_in,
    crossings,
    domain_edges,
    search_grid,
)

# The scatter of a measurement when σ is 1, given trial values of x and the measurement of each.
Scatter = Callable[[Floats, Indices], Floats]

# At a pole, the curve is at least this many times the size of the data.
_VAST = 1e6
_AT_ONCE, _MOST_CELLS = 4096, 500_000


def is_reversible(fit: Fit) -> bool:
    """Whether the model relates one numeric column to one other."""
    numeric = len(fit.predictors) == 1 and not fit.design.categories
    response = fit.formula.response
    measured = len(names_in(response)) == 1 and not levels_in(response)
    return isinstance(fit, HasCovariance) and numeric and measured


def check_reversible(fit: Fit) -> None:
    if not is_reversible(fit):
        raise InputError("Going backwards needs a model with one numeric predictor.")


class Inverse:
    @np.errstate(all="ignore")
    def __init__(self, fit: Fit) -> None:
        self.fit = fit.requiring(HasCovariance, "intervals to go backwards by")
        check_reversible(fit)
        if fit.rank < len(fit.names):
            raise InputError("Going backwards needs a fit without redundant terms.")
        (self.predictor,), (self.response,) = fit.predictors, names_in(fit.formula.response)
        self.low, self.high = fit.ranges[self.predictor]
        grid, self._edges, poles, self._jumps = _search_space(fit)
        size = float(np.abs(fit.observed).max())
        self._tolerance, self._margin = 1e-13 * size, 1e-12 * (self.high - self.low)
        self._scan = Scan(self.curve, grid, self._tolerance)
        self._branch = -math.inf, math.inf
        if isinstance(fit, HasJacobian):
            # Past a pole lies another branch, as the negative x that Vm*x/(K + x) has above Vm.
            breaks = np.append(self._edges, poles[~(np.abs(self.curve(poles)) < _VAST * size)])
            self._branch = (
                breaks[breaks <= self.low].max(initial=-math.inf),
                breaks[breaks >= self.high].min(initial=math.inf),
            )

    def curve(self, x: Floats) -> Floats:
        return self.fit.curve({self.predictor: x})

    def targets(self, readings: Floats) -> Floats:
        """On the scale that was fitted."""
        return evaluate(self.fit.formula.response, {self.response: readings})

    def in_range(self, x: Floats) -> Mask:
        return (x >= self.low - self._margin) & (x <= self.high + self._margin)

    @cached_property
    def direction(self) -> int:
        """1 if the curve only rises within the fitted range, −1 if it only falls, else 0."""
        rises = np.diff(self._scan.values[self.in_range(self._scan.grid)])
        return int((rises > self._tolerance).any()) - int((rises < -self._tolerance).any())

    @np.errstate(all="ignore")
    def roots(self, targets: Floats, *, everywhere: bool = False) -> tuple[Indices, Floats]:
        """The target of each root, and the root, in the order of both.

        They are those in the fitted range or, if it holds none, the nearest on each side.
        With `everywhere`, they are both.
        """
        usable = np.flatnonzero(np.isfinite(targets))
        parts = np.array_split(usable, len(usable) // _AT_ONCE + 1)
        found = [self._nearest(targets[part], everywhere) for part in parts]
        owners = [part[own] for part, (own, _) in zip(parts, found, strict=True)]
        return np.concatenate(owners), np.concatenate([x for _, x in found])

    def _nearest(self, targets: Floats, everywhere: bool) -> tuple[Indices, Floats]:
        owners, x = self._between(targets, self.low, self.high)
        rest = np.flatnonzero(everywhere | (np.bincount(owners, minlength=len(targets)) == 0))
        below, left = self._between(targets[rest], self._branch[0], self.low)
        above, right = self._between(targets[rest], self.high, self._branch[1])
        last = (np.diff(below, append=-1) != 0) & ~self.in_range(left)
        first = (np.diff(above, prepend=-1) != 0) & ~self.in_range(right)
        owners = np.concatenate([rest[below[last]], owners, rest[above[first]]])
        order = np.argsort(owners, kind="stable")
        return owners[order], np.concatenate([left[last], x, right[first]])[order]

    def _between(self, targets: Floats, low: float, high: float) -> tuple[Indices, Floats]:
        owners, x = self._scan.roots(targets, low - self._margin, high + self._margin)
        apart = (np.diff(owners, prepend=-1) != 0) | (np.diff(x, prepend=np.nan) > self._margin)
        owners, x = owners[apart], x[apart]
        if not (len(self._jumps) and len(x)):
            return owners, x
        # The curve can leap over the value without taking it.
        at_jump = np.isclose(x[:, None], self._jumps, rtol=1e-14, atol=self._margin).any(axis=1)
        taken = ~at_jump | (np.abs(self.curve(x) - targets[owners]) <= self._tolerance)
        return owners[taken], x[taken]

    def _spreads(self, x: Floats) -> Floats:
        rows = read_new_rows(self.fit.design, Columns({self.predictor: x}))
        return self.fit.unit_spreads(rows.frame)

    @np.errstate(all="ignore")
    def limits(self, roots: Floats, targets: Floats, scatter: Scatter, level: float) -> Floats:
        """Of each root, which has its own target and scatter. nan where it has no interval."""
        multiple = t_critical(level, self.fit.df_tests) * self.fit.error_scale
        limits = np.full((len(roots), 2), np.nan)
        if not len(roots):
            return limits
        grid, values = self._scan.grid, self._scan.values
        spreads = self._spreads(grid)

        def excess(x: Floats, which: Indices, places: Indices | None = None) -> Floats:
            """Positive where the measurement is outside the prediction interval."""
            value = self.curve(x) if places is None else values[places]
            spread = self._spreads(x) if places is None else spreads[places]
            # A scatter that shrinks to nothing at 0, as with weights of 1/x, stays so beyond it.
            reach = multiple * np.hypot(spread, np.fmax(scatter(x, which), 0))
            return np.asarray(np.abs(value - targets[which]) - reach)

        each = np.arange(len(roots))
        at_roots = np.where(np.isfinite(scatter(roots, each)), excess(roots, each), np.nan)
        limits[at_roots >= 0] = roots[at_roots >= 0, None]
        which = np.flatnonzero(at_roots < 0)
        for side, way in enumerate((-1, 1) if len(which) else ()):
            ends = self._first_excess(excess, roots, which, way)
            limits[which, side] = way * np.minimum(way * ends, self._walls(roots[which], way))
        return limits

    def _first_excess(
        self, excess: Callable[..., Floats], roots: Floats, which: Indices, way: int
    ) -> Floats:
        """Walks the grid away from these roots, in ever longer strides, to where it is positive."""
        grid, start = self._scan.grid, roots[which]
        places = np.searchsorted(grid, start, "right" if way > 0 else "left") - (way < 0)
        stops, walking, stride = np.full(len(which), -1), np.arange(len(which)), 4
        while len(walking := walking[(places[walking] >= 0) & (places[walking] < len(grid))]):
            stride = max(min(2 * stride, _MOST_CELLS // len(walking)), 1)
            tried = np.clip(places[walking, None] + way * np.arange(stride), 0, len(grid) - 1)
            flat = tried.ravel()
            past = (excess(grid[flat], which[walking].repeat(stride), flat) > 0).reshape(-1, stride)
            done = past.any(axis=1)
            stops[walking[done]] = tried[done, past[done].argmax(axis=1)]
            walking = walking[~done]
            places[walking] += way * stride
        ends, closed = np.full(len(which), way * math.inf), stops >= 0
        if closed.any():
            stops, own = stops[closed], which[closed]
            before = grid[np.clip(stops - way, 0, len(grid) - 1)]
            inner = way * np.maximum(way * before, way * start[closed])
            ends[closed] = bracketed(
                lambda x, some: excess(x, own[some]),
                (inner, excess(inner, own)),
                (grid[stops], excess(grid[stops], own, stops)),
            )[0]
        return ends

    def _walls(self, roots: Floats, way: int) -> Floats:
        """Where the curve ends in that direction, times `way`."""
        edges = np.append(np.sort(way * self._edges), math.inf)
        walls = edges[np.searchsorted(edges, way * roots, "right")]
        # A root at the very edge of the domain is its own limit on that side alone.
        at_edge = np.isnan(self.curve(np.nextafter(roots, way * math.inf)))
        return np.where(at_edge, way * roots, walls)


def _search_space(fit: Fit) -> tuple[Floats, Floats, Floats, Floats]:
    """The grid of x to scan, the edges of domains, possible poles, and where conditions change."""
    (name,), quantities = fit.predictors, fit.design.quantities
    if isinstance(fit, HasJacobian):
        quantities = (fit.expression(fit.coefficients.tolist()),)

    def curve(node: Node) -> Curve:
        return lambda x: evaluate(node, {name: x})

    grid, (low, high) = search_grid(fit.sample.numbers[name]), fit.ranges[name]
    parts = [part for node in quantities for part in walk(node) if isinstance(part, Binary)]
    divisors = [part.right for part in parts if part.operator == "/"]
    divisors += [part.left for part in parts if part.operator == "^"]
    poles = np.concatenate([[], *(crossings(curve(d), grid) for d in divisors if names_in(d))])
    edges = np.concatenate([[], *(domain_edges(curve(node), grid) for node in quantities)])
    tests = (part for node in quantities for part in walk(node) if is_condition(part))
    steps = (curve(Sum((test, Number(-0.5)))) for test in tests if names_in(test))
    jumps = np.concatenate([[], *(crossings(step, grid) for step in steps)])
    return closing_in(grid, np.append(edges, jumps), poles, high - low), edges, poles, jumps
