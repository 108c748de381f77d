"""Going backwards for a batch: each unknown's x, its interval, and what to know about it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from squarely.arrays import Column, Floats, Indices, Mask
from squarely.data.table import Table
from squarely.errors import InputError
from squarely.model.columns import Columns
from squarely.model.frames import is_frame
from squarely.model.names import match_column
from squarely.notes import Note, listed
from squarely.stats.batch import Batch, likely_columns, read_batch
from squarely.stats.calibration import agreement
from squarely.stats.calibration_settings import CalibrationSettings
from squarely.stats.detection import DetectionLimits, detection_limits
from squarely.stats.distributions import t_critical
from squarely.stats.fit import Fit
from squarely.stats.inversion import Inverse
from squarely.stats.prediction import own_spreads

# The index of an unknown, a key for programs, and words for people.
Flag = tuple[int, str, str]

_NO_WEIGHT = {
    "unit_weight": "its weight is not given, so the interval is for a weight of 1",
    "no_sigma": "no interval, as its σ is not given",
}


class Unknowns(Table):
    """A row for each unknown. `x`, `low` and `high` are multiplied by its dilution factor.

    `flags` has a stable key for each part of the `note`.
    """

    def __init__(
        self,
        columns: Mapping[str, Column],
        notes: Sequence[Note],
        level: float,
        sample: str | None,
        dilution: str | None,
    ) -> None:
        super().__init__(columns, notes)
        self.level, self.sample_column, self.dilution_column = level, sample, dilution


def flagging_limits(fit: Fit, method: str, alpha: float = 0.01) -> DetectionLimits | None:
    """The limits to flag unknowns by: none if they do not apply, or x is no amount."""
    try:
        limits = detection_limits(fit, method, alpha)
    except InputError as error:
        if error.field:
            raise
        return None
    return limits if fit.ranges[fit.predictors[0]][0] >= 0 else None


@np.errstate(all="ignore")
def calibrate_rows(
    fit: Fit,
    data: Any,
    level: float = 0.95,
    sample: str | None = None,
    dilution: str | None = None,
    limits: DetectionLimits | None = None,
) -> Unknowns:
    inverse = Inverse(fit)
    t_critical(level, fit.df_tests)
    if not (is_frame(data) or isinstance(data, Mapping)):
        data = {inverse.response: data}
    batch = read_batch(fit, inverse.response, data, sample, dilution)
    means = _Means(inverse, batch)
    factors = batch.dilutions[batch.firsts]
    x, flags = _solved(inverse, means.targets, factors)
    found = np.flatnonzero(np.isfinite(x))
    ends = np.full((len(x), 2), np.nan)
    ends[found] = inverse.limits(
        x[found], means.targets[found], lambda at, some: means.scatter(at, found[some]), level
    )
    flags += [*_place_flags(inverse, x, limits), *means.flags(x), *_interval_flags(means, x, ends)]
    for row, words in batch.undiluted.items():
        kind = "bad_dilution" if np.isnan(batch.dilutions[row]) else "no_dilution"
        flags.append((int(batch.unknowns[row]), kind, words))
    columns: dict[str, Column] = {"row": batch.firsts + 1}
    if sample is not None:
        columns |= {"sample": batch.names[batch.firsts], "readings": means.counts}
    columns["measured"] = means.readings
    if dilution is not None:
        columns["dilution"] = factors
    columns |= {"x": x * factors, "low": ends[:, 0] * factors, "high": ends[:, 1] * factors}
    notes = data.notes_on([inverse.response]) if isinstance(data, Table) else []
    if dilution is None and (likely := likely_columns(Columns(data), fit)[1]):
        notes.append(Note("unused_dilution", f"The column {likely} is not applied as a dilution."))
    return Unknowns(columns | _flag_columns(flags, len(x)), notes, level, sample, dilution)


def calibrated_as_set(
    fit: Fit, table: Table, level: float, settings: CalibrationSettings
) -> Unknowns:
    """For the page and the command line. A column that this table lacks counts as not set."""
    sample, dilution = (
        None if chosen == "" else (chosen and match_column(chosen, table)) or likely
        for chosen, likely in zip(
            (settings.sample, settings.dilution), likely_columns(table, fit), strict=True
        )
    )
    limits = flagging_limits(fit, settings.limits, settings.alpha)
    return calibrate_rows(fit, table, level, sample, dilution, limits)


class _Means:
    """Each unknown's readings, averaged on the fitted scale by their own weights."""

    def __init__(self, inverse: Inverse, batch: Batch) -> None:
        self.inverse, self.batch, size = inverse, batch, len(batch.firsts)
        each = inverse.targets(batch.readings)
        self.is_used = np.isfinite(each) & np.isfinite(batch.readings)
        rows = np.flatnonzero(self.is_used)
        self.owners, self.each = batch.unknowns[rows], each[rows]
        self.counts = np.bincount(self.owners, minlength=size)
        # One reading of each unknown stands for all: the others count by their precision beside it.
        self.leaders = batch.firsts.copy()
        self.leaders[self.owners[::-1]] = rows[::-1]
        self.readings = self._sums(batch.readings[rows] / self.counts[self.owners])
        self.readings[self.counts == 0] = batch.readings[batch.firsts[self.counts == 0]]
        middle = np.full(len(rows), inverse.high)
        own, notes = self._spreads(middle, self.owners, rows)
        self.weight_notes = [note for note in notes if note.kind in _NO_WEIGHT]
        shares = np.square(self._spreads(middle, self.owners, self.leaders[self.owners])[0] / own)
        is_known = np.isfinite(shares) & (shares > 0)
        self.is_weighed = (self._sums(np.where(is_known, 0.0, 1.0)) == 0) | (
            not batch.weight_inputs
        )
        self.shares = np.where(self.is_weighed[self.owners] & is_known, shares, 1)
        self.totals = self._sums(self.shares)
        self.targets = self._sums(self.each * (self.shares / self.totals[self.owners]))
        self.targets[self.counts == 0] = np.nan

    def _sums(self, values: Floats) -> Floats:
        return np.bincount(self.owners, values, len(self.batch.firsts)).astype(np.float64)

    def _spreads(self, x: Floats, unknowns: Indices, rows: Indices) -> tuple[Floats, list[Note]]:
        inverse = self.inverse
        columns = {name: values[rows] for name, values in self.batch.weight_inputs.items()}
        columns |= {inverse.response: self.readings[unknowns], inverse.predictor: x}
        return own_spreads(inverse.fit, Columns(columns), len(x))

    def scatter(self, x: Floats, unknowns: Indices) -> Floats:
        """Of the mean, when σ is 1, were the unknown at x."""
        spreads = self._spreads(x, unknowns, self.leaders[unknowns])[0]
        return np.where(self.is_weighed[unknowns], spreads / np.sqrt(self.totals[unknowns]), np.nan)

    def flags(self, x: Floats) -> Iterator[Flag]:
        yield from self._unused()
        fit, size = self.inverse.fit, len(x)
        width = np.ptp(fit.observed)
        offsets = (self.each - self.targets[self.owners]) / width
        sds = width * np.sqrt(self._sums(self.shares * offsets**2) / (self.counts - 1))
        lows, highs = np.full(size, np.inf), np.full(size, -np.inf)
        np.minimum.at(lows, self.owners, offsets)
        np.maximum.at(highs, self.owners, offsets)
        spreads = self.scatter(x, np.arange(size)) * np.sqrt(self.totals)
        spreads[:] = np.nan if self.weight_notes else spreads
        for k in np.flatnonzero(self.counts > 1).tolist():
            count, span = int(self.counts[k]), float(highs[k] - lows[k])
            verdict = agreement(fit, count, float(sds[k]), span, float(spreads[k]))
            if verdict == "disagree":
                yield (
                    k,
                    "replicates_disagree",
                    "replicates disagree: check that they are one sample",
                )
            elif verdict == "scattered":
                yield k, "scattered_readings", "replicates scatter more than the standards"

    def _unused(self) -> Iterator[Flag]:
        batch, response = self.batch, self.inverse.fit.response
        sizes = np.bincount(batch.unknowns)
        for row in np.flatnonzero(~self.is_used).tolist():
            unknown, reading = int(batch.unknowns[row]), batch.readings[row]
            if row in batch.unread:
                reason = batch.unread[row]
            elif np.isnan(reading):
                reason = "no reading"
            else:
                reason = f"{response} cannot be computed for {reading:g}"
            where = f"row {row + 1} is left out: " if sizes[unknown] > 1 else ""
            yield unknown, "left_out" if self.counts[unknown] else "no_reading", where + reason


def _solved(inverse: Inverse, targets: Floats, factors: Floats) -> tuple[Floats, list[Flag]]:
    """The one x of each target; nan where there is none, or no way to choose."""
    owners, roots = inverse.roots(targets)
    counts = np.bincount(owners, minlength=len(targets))
    starts, x = counts.cumsum() - counts, np.full(len(targets), np.nan)
    x[counts == 1] = roots[starts[counts == 1]]
    flags = _marked(np.isfinite(targets) & (counts == 0), "no_root", "the curve never reaches this")
    last = inverse.curve(np.array([inverse.high]))[0]
    for k in np.flatnonzero(counts > 1).tolist():
        own = roots[starts[k] : starts[k] + counts[k]]
        if inverse.direction and not inverse.in_range(own).any():
            # One root carries on from the standards. The other lies past a turn, far from them.
            x[k] = own[int(inverse.direction * (targets[k] - last) > 0)]
        else:
            places = listed(
                [f"{root:.6g}" for root in (own * np.nan_to_num(factors[k], nan=1)).tolist()]
            )
            flags.append((k, "several_roots", f"the curve gives this at {places}"))
    return x, flags


def _place_flags(inverse: Inverse, x: Floats, limits: DetectionLimits | None) -> Iterator[Flag]:
    outside = ~inverse.in_range(x)
    yield from _marked(outside & (x < inverse.low), "out_of_range", "below the calibrated range")
    yield from _marked(outside & (x > inverse.high), "out_of_range", "above the calibrated range")
    if limits is None:
        return
    floor = -math.inf
    for name, limit in sorted(limits.named.items(), key=lambda pair: pair[1]):
        kind = f"below_{name.split()[0]}"
        yield from _marked((x >= floor) & (x < limit), kind, f"below the {name} ({limits.method})")
        floor = limit
    if limits.remark:
        yield from _marked(
            x >= floor, "below_quantification", f"not quantifiable ({limits.method})"
        )


def _interval_flags(means: _Means, x: Floats, ends: Floats) -> Iterator[Flag]:
    found = np.isfinite(x)
    is_open = np.isinf(ends[:, 0]) | np.isinf(ends[:, 1])
    yield from _marked(is_open, "unbounded", "the curve is too flat here to close the interval")
    for note in means.weight_notes:
        yield from _marked(found, note.kind, _NO_WEIGHT[note.kind])
    if not means.weight_notes:
        has_scatter = means.inverse.fit.df_tests > 0
        reason = "its weight is undefined" if has_scatter else "the standards are too few"
        yield from _marked(found & np.isnan(ends[:, 0]), "no_interval", f"no interval, as {reason}")


def _marked(marked: Mask, kind: str, words: str) -> list[Flag]:
    return [(k, kind, words) for k in np.flatnonzero(marked).tolist()]


def _flag_columns(flags: Sequence[Flag], count: int) -> dict[str, Column]:
    found: dict[int, dict[str, str]] = {}
    for unknown, kind, words in flags:
        found.setdefault(unknown, {})[words] = kind
    notes, kinds = np.full((2, count), "", dtype=object)
    for unknown, own in found.items():
        notes[unknown], kinds[unknown] = "; ".join(own), " ".join(dict.fromkeys(own.values()))
    return {"flags": kinds, "note": notes}
