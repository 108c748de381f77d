"""Some of a problem's rows, weighted to stand for all.

They are picked at uneven steps, so that no frequency can mimic another. Each quantity's least and
greatest value are among them, so that a curve that is defined there, as log(x − a) may be, is
defined for all.
"""

import math
from dataclasses import replace

import numpy as np

from squarely.arithmetic.products import norm
from squarely.arrays import Floats, Indices
from squarely.data.draws import uniforms
from squarely.model.design import Frame
from squarely.solve.nonlinear.problem import CurveProblem

# In standard deviations.
_BEYOND_NOISE = 6


def thinned(problem: CurveProblem, count: int) -> CurveProblem:
    """About `count` rows, all equally likely, unless a level would be left with too few."""
    n = problem.frame.n
    if n <= 2 * count or any(
        np.bincount(c + 1)[1:].min() * count < 50 * n for c in problem.frame.codes
    ):
        return problem
    picks = (np.arange(count) + uniforms(1, 0, count)) * (n / count)
    rows = _with_ends(problem, picks.astype(np.intp))
    return _standing_for(problem, rows, np.full(len(rows), n / count))


def sampled(problem: CurveProblem, signal: Floats, count: int, stream: int) -> CurveProblem:
    """About `count` rows. Those with more `signal` are likelier, so a narrow peak keeps its own."""
    if problem.frame.n <= 1.25 * count:
        return problem
    interest = interest_of(problem.weighted(signal))
    for codes in problem.frame.codes:
        interest /= np.bincount(codes + 1)[codes + 1]
    shares = np.cumsum(interest)
    stride = shares[-1] / count
    picks = np.searchsorted(shares, (np.arange(count) + uniforms(0, stream, count)) * stride)
    rows = _with_ends(problem, picks)
    return _standing_for(problem, rows, np.maximum(stride / interest[rows], 1))


def around_a_bump(problem: CurveProblem, theta: Floats, count: int) -> CurveProblem | None:
    """The rows around the stretch of x that `theta` misses most, if noise cannot explain it."""
    frame = problem.frame
    if len(frame.values) != 1 or frame.codes:
        return None
    order = np.argsort(frame.values[0], kind="stable")
    misses = problem.weighted(problem.y - problem.function.values(theta[None], frame)[0])[order]
    sums = np.cumsum(misses / norm(misses)) * math.sqrt(frame.n)
    bumps = []
    for width in (4**power for power in range(1, 6)):
        heights = np.abs(sums[width:] - sums[:-width]) / math.sqrt(width)
        bumps.append(
            (heights.max(), int(heights.argmax()) + width // 2, max(count // 2, 4 * width))
        )
    height, middle, reach = max(bumps)
    if not height > _BEYOND_NOISE:
        return None
    return problem.take(order[max(middle - reach, 0) : middle + reach])


def row_of_each_level(problem: CurveProblem) -> Frame:
    codes = problem.frame.codes
    firsts = [int((c == level).argmax()) for c in codes for level in range(c.max() + 1)]
    return problem.frame.take(np.array(firsts or [0]))


def interest_of(signal: Floats) -> Floats:
    """Half is shared out evenly, and half by the square of the signal."""
    squares = np.square(signal / (np.abs(signal).max() or 1))
    squares += squares.mean() or 1
    return squares


def _with_ends(problem: CurveProblem, picks: Indices) -> Indices:
    ends = [int(end) for x in problem.frame.values for end in (x.argmin(), x.argmax())]
    rows = np.sort(np.append(picks, np.array(ends, dtype=np.intp)).clip(max=problem.frame.n - 1))
    return np.asarray(rows[np.diff(rows, prepend=-1) > 0])


def _standing_for(problem: CurveProblem, rows: Indices, counts: Floats) -> CurveProblem:
    part = problem.take(rows)
    return replace(part, roots=part.weighted(np.sqrt(counts)))
