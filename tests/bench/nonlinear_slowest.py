"""The slowest equations known within the limits: the wrong curve, on a noisy straight line."""

import time

import numpy as np

import squarely as sq


def repeated(term, count):
    return " + ".join(term.replace("#", str(k)) for k in range(count))


CASES = {
    "Three decays": (repeated("a#*exp(-k#*x)", 3), 100),
    "Eight peaks": (repeated("a#*exp(-(x - m#)^2/w#^2)", 8), 2000),
    "Eight long terms": (
        repeated("a#*sin(w#*x + p#)" + 3 * "*tanh(1 + x^w# + abs(x - p#)^2)", 8),
        2000,
    ),
    "A decay": ("a*exp(-x/t) + c", 1_000_000),
    "A decay in each of 20 levels": ("a[g]*exp(-x/t[g]) + c[g]", 138_000),
}


def timed(work, *arguments):
    start = time.process_time()
    result = work(*arguments)
    print(f" {time.process_time() - start:.1f} |", end="", flush=True)
    return result


def main():
    for name, (right, n) in CASES.items():
        rng = np.random.default_rng(0)
        x = rng.uniform(0, 10, n)
        data = {"x": x, "y": x + rng.normal(size=n), "g": [f"g{row % 20}" for row in range(n)]}
        print(f"| {name} | {n:,} |", end="")
        fit = timed(sq.fit, f"y = {right}", data)
        for work in (fit.summary, fit.leave_one_out, fit.cross_validate):
            timed(work)
        print()


if __name__ == "__main__":
    main()
