"""What a page presents as the results of the inputs on screen."""

_RESULTS = """.equation, .parameter-line, .verdict, data, .plot-paper, td, .copy-field textarea,
  .findings li"""
_CURRENT = """(all) => all
  .filter((each) => !each.closest("[data-stale], .sidebar, .data-table, dialog"))
  .map((each) => each.matches("data, textarea") ? each.value
    : each.matches(".plot-paper") ? each.innerHTML : each.textContent)"""


def current_results(page):
    """Every equation, number and drawing that is not marked as stale."""
    return page.locator(_RESULTS).evaluate_all(_CURRENT)
