"""The table in use: from an edit to the plot, and scrolling."""

from contextlib import contextmanager
from statistics import median, quantiles

import numpy as np

from tests.bench.page import WARM_UP, WATCH_TASKS
from tests.bench.results import Result
from tests.bench.start import MARK

# Each time runs from the key, or the click, until the new plot is in the document and laid out.
CHANGE = """async ([changes, typing]) => {
  const plot = document.querySelector(".stage .plot");
  const box = document.querySelector(".grid-editor > input");
  const frame = () => new Promise((next) => requestAnimationFrame(() => setTimeout(next)));
  const times = [];
  for (let change = 0; change < changes; change++) {
    if (typing) {
      box.value = String(900 + change);
      box.dispatchEvent(new Event("input", { bubbles: true }));
      await frame();
    }
    const paper = plot.querySelector(".plot-paper");
    const press = (target, key) =>
      target.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    if (!typing) press(paper, change ? "ArrowRight" : "Home");
    do await frame(); while (document.querySelector("[aria-busy=true]"));
    const start = performance.now();
    await new Promise((resolve) => {
      const observer = new MutationObserver(() => resolve(observer.disconnect()));
      observer.observe(paper, { subtree: true, childList: true, attributeFilter: ["d", "href"] });
      press(typing ? box : paper, "Enter");
    });
    plot.getBoundingClientRect();
    times.push(performance.now() - start);
  }
  return times;
}"""
DRAG_SCROLL_BAR = """async (box) => {
  for (let step = 0; step <= 100; step++) {
    box.scrollTop = (box.scrollHeight * step) / 100;
    await new Promise(requestAnimationFrame);
  }
}"""


def rest(page):
    page.wait_for_timeout(200)
    page.locator("[aria-busy=true]").first.wait_for(state="detached")


@contextmanager
def table_of(bench, rows):
    random = np.random.default_rng(0)
    x, *others = random.uniform(0, 100, (4, rows))
    path = bench.folder / "table.csv"
    columns = np.column_stack([x, 2 * x + random.normal(0, 20, rows), *others])
    np.savetxt(path, columns, "%.3f", ",", header="x,y,a,b,c", comments="")
    with bench.visit("site/") as page:
        page.evaluate(MARK, "squarely:live")
        page.get_by_role("button", name="Your data").click()
        page.locator(".drop-zone [type=file]").set_input_files(path)
        page.get_by_role("button", name="Table", exact=True).click()
        page.locator("[data-place='0 1']").click()
        rest(page)
        yield page


def corrections(bench):
    with table_of(bench, 1000) as page:
        times = page.evaluate(CHANGE, [WARM_UP + 100, True])[WARM_UP:]
    work = "Edited cell to updated plot, 1,000 rows, 95th percentile"
    yield Result(work, quantiles(times, n=20)[-1], "budget", 50, most=1)
    with table_of(bench, 1_000_000) as page:
        refit, edit = (median(page.evaluate(CHANGE, [7, typing])) for typing in (False, True))
    work = "Edited cell to updated plot, 1,000,000 rows, median"
    yield Result(work, edit, "excluding a point", refit, most=2)


def scrolling(bench):
    with table_of(bench, 2_000_000) as page:
        page.get_by_role("button", name="Widen the table").click()
        page.locator(".grid").hover()
        rest(page)
        page.evaluate(WATCH_TASKS)
        for _ in range(200):
            page.mouse.wheel(0, 120)
        page.locator(".grid").evaluate(DRAG_SCROLL_BAR)
        page.get_by_role("rowheader").filter(has_text="2000000").wait_for()
        longest = page.evaluate("window.longest")
    work = "Longest main-thread task, scrolling 2,000,000 rows by wheel and scroll bar"
    yield Result(work, longest, "budget", 50, most=1)
