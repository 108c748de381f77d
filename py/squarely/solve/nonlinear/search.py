"""The search for the lowest minimum: many guesses, a race downhill, and more guesses if need be."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np

from squarely.arrays import Floats, Indices, Mask
from squarely.solve.nonlinear.descent import Descent
from squarely.solve.nonlinear.guesses import Guesser
from squarely.solve.nonlinear.periodogram import nyquist, strongest_frequencies
from squarely.solve.nonlinear.problem import EPSILON, Bounds, CurveProblem
from squarely.solve.nonlinear.sampling import interest_of, row_of_each_level, sampled
from squarely.solve.nonlinear.structure import structure_of

_RACED_ROWS = 256
_FINALISTS = 3
_ROUGHLY = 1e-6
# As a share of the misfit.
_SAME_CURVE = 0.01
# An oscillation that outruns the sampling must gain this much log-likelihood to be believed.
_DOUBT = 12


@dataclass(frozen=True, eq=False)
class Minima:
    """Best first. A `score` is a misfit, raised if the curve oscillates faster than the rows."""

    theta: Floats
    score: Floats


@dataclass(frozen=True, eq=False)
class _Signal:
    """What is yet to be explained in each row, and its strongest frequencies along a quantity."""

    values: Floats
    frequencies: Callable[[str], Floats]


@dataclass(frozen=True, eq=False)
class _Lead:
    """Parameters of which those that are nan are to be guessed from the `signal`."""

    theta: Floats
    signal: _Signal


class Search:
    """`whole` is the problem of which `problem` may be a sample."""

    def __init__(self, problem: CurveProblem, bounds: Bounds, whole: CurveProblem) -> None:
        self._problem, self._bounds, function = problem, bounds, problem.function
        self._structure = structure_of(function)
        quantities = {wave.quantity for wave in self._structure.oscillations}
        # Within levels: others, measured at other moments, cannot tell one's aliases apart.
        self._nyquist = {k: nyquist(whole.frame.values[k], whole.frame.codes) for k in quantities}
        self._levels = row_of_each_level(problem)
        self._floor = 16 * EPSILON * problem.size
        self._size, self._stream = len(self._structure.nonlinear), 0

    def run(self, given: Floats) -> Minima:
        """`given` has a starting value, or nan, for each parameter."""
        problem, size = self._problem, self._size
        if not np.isnan(given[problem.function.nonlinear]).any():
            return self._downhill(np.nan_to_num(given)[None], 200)
        afresh = _Lead(given, self._signal(np.sort(problem.y)[problem.frame.n // 2]))
        found, failures = self._race([afresh], 120 * size, 6 * size - 2), 0
        for _ in range(3 * size + 6 * self._structure.has_steps):
            best, score, left, patience = found.theta[:1], found.score[0], afresh.signal, 3
            if math.isfinite(score):
                left = self._signal(problem.function.values(best, problem.frame)[0])
                patience = self._patience(left.values) if score > self._floor else 0
            if failures >= patience:
                break
            leads = [_Lead(theta, left) for theta in self._forgetting(best[0], np.isnan(given))]
            new = self._race([*(leads or [_Lead(given, left)]), afresh], 100 * size, 5 * size)
            failures = 0 if new.score[0] < score * (1 - 1e-3) else failures + 1
            theta, scores = np.vstack([found.theta, new.theta]), np.append(found.score, new.score)
            kept = _distinct(problem, theta, scores)[: _FINALISTS + 1]
            found = Minima(theta[kept], scores[kept])
        return found

    def _patience(self, misses: Floats) -> int:
        """How many rounds in a row may fail. More, while the residuals still show a pattern."""
        problem, size = self._problem, self._size
        patterned = False
        for x in problem.frame.values[:2]:
            ordered = problem.weighted(misses)[np.lexsort((x, *problem.frame.codes))]
            ordered = ordered / np.abs(ordered).max()
            patterned |= ordered[1:] @ ordered[:-1] > ordered @ ordered / math.sqrt(len(x))
        # No slope leads to the place of a step, so only guesses can find it.
        if self._structure.has_steps:
            return 3
        many = len(problem.function.nonlinear) > 2
        return min(size // 2 + many, 4) if patterned else int(many)

    def _forgetting(self, best: Floats, free: Mask) -> Iterator[Floats]:
        """The best fit so far without each component, each pair of them, or each level."""
        function, components = self._problem.function, self._structure.components
        groups = [*components, *(a + b for a, b in combinations(components[:4], 2))]
        slots = [(k, function.slots[k]) for k in function.nonlinear.tolist() if free[k]]
        parts = [{k for k, s in slots if s.unknown.name in group} for group in groups]
        levels = dict.fromkeys((s.category, s.level) for _, s in slots if s.category is not None)
        parts += [{k for k, s in slots if (s.category, s.level) == level} for level in levels]
        if 1 < len(groups) * len(levels) <= 24:
            parts += [a & b for a in parts[: len(components)] for b in parts[len(groups) :]]
        for part in dict.fromkeys(map(frozenset, parts)):
            if 0 < len(part) < len(slots):
                theta = best.copy()
                theta[list(part)] = np.nan
                yield theta

    def _race(self, leads: list[_Lead], guesses: int, runners: int) -> Minima:
        """The best guesses all take a few steps, and then the better half a few more."""
        problem, bounds, starts = self._problem, self._bounds, []
        self._stream += 1
        rows = max(_RACED_ROWS, 8 * len(bounds.low[0]))
        small = sampled(problem, leads[0].signal.values, rows, self._stream)
        for lead in leads:
            drawn, misfit = small.project(self._guesses(lead, -(-guesses // len(leads))), bounds)
            order = np.argsort(self.scored(drawn, misfit), kind="stable")
            starts.append(drawn[order[: -(-runners // len(leads))]])
        descent = Descent(small, np.concatenate(starts), bounds, _ROUGHLY, _ROUGHLY).run(1)
        while len(descent.theta) > _FINALISTS:
            score = self.scored(descent.run(3).theta, descent.misfit)
            descent.keep(_distinct(small, descent.theta, score)[: max(len(score) // 2, _FINALISTS)])
        found = self._ranked(descent.run(10 + 5 * self._size))
        return found if small is problem else self._downhill(found.theta, 10)

    def _downhill(self, theta: Floats, steps: int) -> Minima:
        descent = Descent(self._problem, theta, self._bounds, _ROUGHLY, _ROUGHLY)
        return self._ranked(descent.run(steps))

    def _ranked(self, descent: Descent) -> Minima:
        score = self.scored(descent.theta, descent.misfit)
        kept = _distinct(descent.problem, descent.theta, score)
        return Minima(descent.theta[kept], score[kept])

    def _signal(self, explained: Floats) -> _Signal:
        problem, values = self._problem, self._problem.y - explained

        @cache
        def frequencies(name: str) -> Floats:
            x = problem.frame.values[int(name)]
            weighted = problem.weighted(problem.weighted(values))
            peaks = strongest_frequencies(x, weighted, self._nyquist.get(int(name)) or nyquist(x))
            if self._structure.has_beats and len(peaks) > 1:
                # A product of two waves shows only the sum and difference of their frequencies.
                return np.append([peaks[:2].mean(), np.ptp(peaks[:2]) / 2], peaks)
            return peaks

        return _Signal(values, frequencies)

    def _guesses(self, lead: _Lead, count: int) -> Floats:
        problem, function, given = self._problem, self._problem.function, lead.theta
        self._stream += 1
        low, high = self._bounds.low[0], self._bounds.high[0]
        known: dict[str, float] = {}
        limits: dict[str, tuple[float, float]] = {}
        missing = [function.slots[k] for k in function.nonlinear if np.isnan(given[k])]
        for name in function.places:
            places = function.places[name]
            limits[name] = float(low[places].min()), float(high[places].max())
            if name in self._structure.nonlinear and not np.isnan(given[places]).any():
                known[name] = float(given[places].mean())
        interest = interest_of(problem.weighted(lead.signal.values))
        (category, level), *others = {(slot.category, slot.level) for slot in missing}
        if category is not None and not others:
            interest = interest * (problem.frame.codes[category] == level) + 1e-9
        guesser = Guesser(problem, count, self._stream, interest, lead.signal.frequencies, limits)
        values = guesser.guess(known)
        theta = np.zeros((count, len(given)))
        for name in self._structure.nonlinear:
            theta[:, function.places[name]] = np.reshape(values[name], (-1, 1))
        return self._bounds.clip(np.where(np.isnan(given), theta, given))

    def scored(self, theta: Floats, misfit: Floats) -> Floats:
        problem, score = self._problem, np.maximum(misfit, self._floor)
        n = problem.frame.n
        some = problem.frame.take(slice(0, n, -(-n // 8)))
        doubt = math.exp(_DOUBT / max(n - theta.shape[1], 1))
        for wave in self._structure.oscillations:
            rows = self._levels if wave.by_level else some
            rates = np.abs(problem.function.values(theta, rows, wave.frequency))
            rates = rates if wave.by_level else rates.mean(axis=1, keepdims=True)
            excess = rates / self._nyquist[wave.quantity]
            score = score * np.where(excess > 1 + 1e-9, doubt * excess**1e-3, 1).prod(axis=1)
        return score


def _distinct(problem: CurveProblem, theta: Floats, score: Floats) -> Indices:
    """The sets in order of score, without those that repeat a better one's curve."""
    order = np.argsort(score, kind="stable")
    order = order[: max(np.isfinite(score).sum(), 1)]
    ordered = score[order]
    if not (ordered[1:] <= ordered[:-1] * (1 + 1e-5)).any():
        return order
    curves = problem.weighted(problem.function.values(theta[order], problem.frame)) / ordered[0]
    kept = [0]
    for k in range(1, len(order)):
        if (np.square(curves[kept] - curves[k]).sum(axis=1) > _SAME_CURVE**2).all():
            kept.append(k)
    return order[kept]
