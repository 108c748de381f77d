"""A line with errors in x, and a batch of unknowns, natively."""

import numpy as np

import squarely as sq
from tests.bench.results import Result
from tests.bench.workloads import race


def errors_in_x(rows):
    from scipy import odr

    draw, true = np.random.default_rng(rows), np.linspace(0, 10, rows)
    dx, dy = draw.uniform(0.1, 0.3, (2, rows))
    x, y = true + dx * draw.normal(size=rows), 1 + 2 * true + dy * draw.normal(size=rows)
    ours, theirs = race(
        lambda: sq.fit("y ~ x", {"x": x, "y": y}, uncertainty={"x": dx, "y": dy}).standard_errors,
        lambda: odr.ODR(odr.RealData(x, y, dx, dy), odr.unilinear).run(),
    )
    return Result(f"Native line with errors in x, {rows:,} points", ours, "`scipy.odr`", theirs)


def unknowns(rows):
    draw, x = np.random.default_rng(rows), np.linspace(0, 10, 11)
    fit = sq.fit("y ~ x", {"x": x, "y": 1 + 2 * x + 0.1 * draw.normal(size=11)})
    readings = draw.uniform(1, 21, rows)
    ours, theirs = race(
        lambda: fit.calibrate_rows(readings), lambda: fit.calibrate_rows(readings[: rows // 10])
    )
    return Result(f"Native batch of {rows:,} unknowns", ours, "a tenth of them", theirs)


def measurements(_):
    yield from map(errors_in_x, (100, 100_000))
    yield unknowns(100_000)
