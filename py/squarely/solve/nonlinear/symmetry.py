"""Among parameters that give the very same curve, those that a person would write.

The tree suggests moves: change some signs, turn a phase, swap two terms. The linear parameters
are solved for again, and a move counts only if the misfit stays as it was.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations

import numpy as np

from squarely.arrays import Floats, Indices, Mask
from squarely.model.design import Frame
from squarely.solve.nonlinear.function import ModelFunction
from squarely.solve.nonlinear.minimum import Minimum
from squarely.solve.nonlinear.problem import Bounds, CurveProblem
from squarely.solve.nonlinear.sampling import row_of_each_level
from squarely.solve.nonlinear.structure import structure_of

_Toggle = tuple[Indices, float]

_MOST_AT_ONCE = 3
# How much each fault counts: each outweighs all those after it.
_NEGATIVE_WIDTH, _NEGATIVE_AMPLITUDE, _NEGATIVE, _UNWRAPPED, _DISORDER = 1e8, 1e6, 1e4, 1e2, 1.0


def plainest(minimum: Minimum, kept: Mask) -> Floats:
    """The `kept` parameters are left as they are."""
    problem, bounds, theta = minimum.problem, minimum.bounds, minimum.theta
    function, frame = problem.function, row_of_each_level(problem)
    allowed = minimum.misfit * (1 + 1e-7) + 8 * minimum.rounding
    # Of a·b only the product counts, and b may as well be 1.
    for k in function.nonlinear[(minimum.undetermined & ~kept)[function.nonlinear]].tolist():
        moved = np.array([theta, theta])
        moved[:, k] = 0, 1
        moved, misfits = problem.project(bounds.clip(moved), bounds)
        for other in moved[misfits <= allowed][:1]:
            theta = other if _extent(other) <= _extent(theta) + 5 else theta
    for _ in range(8 * len(function.nonlinear)):
        if not (faults := _faults(function, theta[None], frame)[0]):
            break
        moved = np.array(list(_moves(function, theta, frame, bounds)))
        moved = moved[((bounds.clip(moved) == moved) & ((moved == theta) | ~kept)).all(axis=1)]
        if not len(moved):
            break
        moved, misfits = problem.project(moved, bounds)
        remaining = np.where(misfits <= allowed, _faults(function, moved, frame), np.inf)
        if not remaining.min() < faults:
            break
        theta = moved[remaining.argmin()]
    return theta


def _extent(theta: Floats) -> float:
    """How far from 1 the farthest value is, as a logarithm."""
    return float(np.abs(np.log(np.abs(theta[theta != 0]))).max(initial=0))


def _faults(function: ModelFunction, theta: Floats, frame: Frame) -> Floats:
    structure, faults = structure_of(function), np.zeros(len(theta))
    for name in structure.nonlinear:
        if name not in structure.phases:
            weight = _NEGATIVE_WIDTH if name in structure.widths else _NEGATIVE
            faults += weight * (theta[:, function.places[name]] < 0).sum(axis=1)
    for amplitude in structure.amplitudes:
        faults += _NEGATIVE_AMPLITUDE * (function.values(theta, frame, amplitude) < 0).sum(axis=1)
    for wave in structure.oscillations:
        if wave.phase and wave.turning:
            turning = function.values(theta, frame, wave.turning)[:, :1]
            angles = np.abs(theta[:, function.places[wave.phase]] * turning) / math.pi
            # Beyond a quarter turn there may be a smaller angle, as there is for sin².
            faults += (_UNWRAPPED * (angles > 1) + _DISORDER / 2 * (angles > 0.5)).sum(axis=1)
    for twins in structure.twins:
        first, second = (function.values(theta, frame, key) for key in twins.keys)
        faults += _DISORDER * (first > second).sum(axis=1)
    return faults


def _half_turns(function: ModelFunction, theta: Floats, frame: Frame) -> Floats:
    """What turns each phase by π; nan for the other parameters."""
    half_turns = np.full(len(theta), np.nan)
    for wave in structure_of(function).oscillations:
        if wave.phase and wave.turning:
            turning = np.abs(function.values(theta[None], frame, wave.turning)[0])
            for k in function.places[wave.phase].tolist():
                slot = function.slots[k]
                row = (
                    0
                    if slot.category is None
                    else (frame.codes[slot.category] == slot.level).argmax()
                )
                half_turns[k] = math.pi / turning[row]
    return half_turns


def _wrapped(theta: Floats, half_turns: Floats, bounds: Bounds) -> Floats:
    """Each phase as near to zero as whole turns can bring it within its bounds."""
    turn = 2 * half_turns
    fewest, most = (
        np.ceil((bounds.low[0] - theta) / turn),
        np.floor((bounds.high[0] - theta) / turn),
    )
    return np.asarray(theta + np.nan_to_num(np.round(-theta / turn).clip(fewest, most) * turn))


def rewrapped(minimum: Minimum, part: CurveProblem, kept: Mask) -> Minimum:
    """Far from x = 0, the slightest change of frequency spins a phase out of ±π again.

    So no step may follow this. The curves are compared on a `part` of the rows.
    """
    theta, function = minimum.theta, part.function
    half_turns = _half_turns(function, theta, row_of_each_level(part))
    wrapped = np.where(kept, theta, _wrapped(theta, half_turns, minimum.bounds))
    if (wrapped == theta).all():
        return minimum
    before, after = function.values(np.array([theta, wrapped]), part.frame)
    if not np.abs(after - before).max() <= 1e-5 * np.ptp(before):
        return minimum
    (triangle,), (misfit,) = minimum.problem.linearise(wrapped[None])
    return replace(minimum, theta=wrapped, triangle=triangle, misfit=float(misfit))


def _moves(
    function: ModelFunction, theta: Floats, frame: Frame, bounds: Bounds
) -> Iterator[Floats]:
    structure, half_turns = structure_of(function), _half_turns(function, theta, frame)
    for scope in _scopes(function):
        for component in structure.components:
            own = {name: function.places[name][scope[function.places[name]]] for name in component}
            own = {name: places for name, places in own.items() if len(places)}
            phases = [own[name] for name in own if name in structure.phases]
            own_turns = np.full(len(theta), np.nan)
            for places in phases:
                own_turns[places] = half_turns[places]
            # A change of sign, half a turn, or the quarter that makes cos² into 1 − cos².
            toggles = [(places, 0.0) for places in own.values()]
            toggles += [(places, turns) for places in phases for turns in (1, 0.5)]
            for chosen in _subsets(toggles if own else []):
                moved = theta.copy()
                for places, turns in chosen:
                    moved[places] += turns * half_turns[places] if turns else -2 * moved[places]
                yield moved
                # What looks like a phase may not repeat, as m does not in sin(x − m)/(x − m).
                if phases and ((wrapped := _wrapped(moved, own_turns, bounds)) != moved).any():
                    yield wrapped
        for twins in structure.twins:
            first, second = (
                np.concatenate([function.places[name] for name in names])
                for names in zip(*twins.pairs, strict=True)
            )
            first, second = first[scope[first]], second[scope[first]]
            moved = theta.copy()
            moved[first], moved[second] = theta[second], theta[first]
            yield moved
            # The terms may be weighted by f and 1 − f.
            for name in twins.shares:
                is_share = np.array([slot.unknown.name == name for slot in function.slots])
                yield np.where(is_share & scope, 1 - moved, moved)


@lru_cache(maxsize=8)
def _scopes(function: ModelFunction) -> list[Mask]:
    """A move is made in all levels together, and in each alone."""
    levels = [(slot.category, slot.level) for slot in function.slots]
    alone = (own for own in dict.fromkeys(levels) if own[0] is not None)
    return [
        np.ones(len(levels), dtype=bool),
        *(np.array([k == own for k in levels]) for own in alone),
    ]


def _subsets(toggles: Sequence[_Toggle]) -> Iterator[Sequence[_Toggle]]:
    most = _MOST_AT_ONCE if len(toggles) <= 10 else 2
    for size in range(most + 1):
        yield from combinations(toggles, size)
