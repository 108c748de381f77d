"""From the address bar to a picture, and to a live fit."""

import gzip
from statistics import median

from tests.bench.bench import call_peer
from tests.bench.results import Result

VISITS = 7
STOCK = "stock Pyodide and numpy"
FIRST_POLYFIT = "import numpy as np; float(np.polyfit([0, 1, 2, 3], [1, 3, 2, 5], 2)[0])"
MARK = """(name) => new Promise((resolve) => new PerformanceObserver((list) => {
  for (const mark of list.getEntriesByName(name)) resolve(mark.startTime);
}).observe({ type: "mark", buffered: true }))"""


def ours(bench):
    with bench.visit("site/") as page:
        picture, live = (page.evaluate(MARK, f"squarely:{name}") for name in ("picture", "live"))
        return picture, live, bench.sent()


def stock(bench):
    with bench.visit("peers/") as page:
        call_peer(page, "inPyodide", FIRST_POLYFIT, bench.wheels("numpy*"))
        return page.evaluate("performance.now()"), bench.sent()


def webr_bytes(bench):
    with bench.visit("peers/") as page:
        call_peer(page, "inWebR", "coef(lm(c(1, 3, 2, 5) ~ poly(0:3, 2)))[[1]]")
        return bench.sent()


def start(bench):
    # Turns alternate, so that a busy spell slows both. The first fills the server's gzip cache.
    _, *turns = [(*ours(bench), *stock(bench)) for _ in range(VISITS + 1)]
    picture, live, size, stock_time, stock_size = map(median, zip(*turns, strict=True))
    page_size = len(gzip.compress((bench.folder / "site/index.html").read_bytes(), 6))
    yield Result("First fitted picture", picture, STOCK, stock_time, most=0.15)
    yield Result("Bytes until the picture", page_size / 1e3, "budget", 150, "kB", most=1)
    yield Result("First live fit", live, STOCK, stock_time, most=0.45)
    yield Result("Bytes until live", size / 1e6, "budget", 7, "MB", most=1)
    yield Result("Bytes until live", size / 1e6, STOCK, stock_size / 1e6, "MB")
    yield Result("Bytes until live", size / 1e6, "webR", webr_bytes(bench) / 1e6, "MB")
    offline = (bench.folder / "site/squarely.html").stat().st_size
    yield Result("The offline file", offline / 1e6, "budget", 12, "MB", most=1)
