"""Rows of totals and averages, which would pass for wild observations."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from squarely.arrays import Floats
from squarely.data.reading.columns import Parsed
from squarely.data.reading.vocabulary import STATISTIC, TOTAL
from squarely.data.table import column_type, is_missing

_LAST_ROWS = 12
_MOST_LEVELS = 2000
# A word that is commoner than this is a category.
_MOST_SUBTOTALS = 200
# By the start of the label; any other is a sum or a mean.
_SUMMARIES: dict[str, tuple[Callable[[Floats], Any], ...]] = {
    "min": (np.min,),
    "max": (np.max,),
    "med": (np.median,),
}


def summary_rows(columns: Mapping[str, Parsed], count: int) -> list[int]:
    """A label is not enough where it could be a category, as "Average" is among ratings."""
    numbers = [c.values for c in columns.values() if column_type(c.values) == "number"]
    labels = _labels(columns, count)
    uses = Counter(label for label, _ in labels.values())
    found: list[int] = []
    for row, (label, is_stray) in sorted(labels.items()):
        since = found[-1] + 1 if found else 0
        covered = slice(since, row) if row else slice(1, None)
        follows = since == row > 0
        is_last = row >= 2 and all(
            later in labels for later in range(row + 1, min(count, row + 99))
        )
        is_total = label.lower().rstrip(":") in ("total", "totals", "grand total")
        is_alone = is_last and uses[label] == 1
        if (
            is_stray
            or (is_alone and (follows or is_total))
            or (TOTAL.fullmatch(label) and _agreeing(numbers, covered, row, np.sum) > 0)
            or (is_alone and _is_summary(numbers, row, label))
        ):
            found.append(row)
    # Where most rows with a label do not add up, it is a category, and the rest do so by chance.
    hits = Counter(labels[row][0] for row in found)
    chance = {label for label in hits if 2 * hits[label] <= uses[label]}
    found = [row for row in found if labels[row][1] or labels[row][0] not in chance]
    if not found and _is_bare_total(columns, numbers, count - 1):
        return [count - 1]
    return found


def _labels(columns: Mapping[str, Parsed], count: int) -> dict[int, tuple[str, bool]]:
    """Each row's word for a summary, and whether it stands among numbers or dates."""
    labels: dict[int, tuple[str, bool]] = {}
    for column in columns.values():
        if column_type(column.values) == "text":
            texts = column.values.tolist()
            levels = Counter(texts)
            searched = levels if len(levels) <= _MOST_LEVELS else texts[-_LAST_ROWS:]
            words = {
                text
                for text in searched
                if text and levels[text] <= _MOST_SUBTOTALS and _is_label(text)
            }
            if words:
                found = {row: (text, False) for row, text in enumerate(texts) if text in words}
                labels = found | labels
        else:
            words = set(filter(_is_label, set(column.strays.values())))
            labels |= {
                row: (text, True)
                for row, text in column.strays.items()
                if text in words and (TOTAL.fullmatch(text) or row >= count - _LAST_ROWS)
            }
    return labels


def _is_label(text: str) -> bool:
    return len(text) <= 60 and bool(TOTAL.fullmatch(text) or STATISTIC.fullmatch(text))


def _is_summary(numbers: list[Floats], row: int, label: str) -> bool:
    summaries = _SUMMARIES.get(label.lower()[:3], (np.sum, np.mean))
    return any(2 * _agreeing(numbers, slice(row), row, of) > len(numbers) for of in summaries)


def _agreeing(numbers: list[Floats], covered: slice, row: int, of: Callable[[Floats], Any]) -> int:
    """In how many columns `row` is, to rounding, that summary of the `covered` rows."""
    agreeing = 0
    for values in numbers:
        above = values[covered]
        above = above[~np.isnan(above)]
        if len(above) >= 2 and np.count_nonzero(above) >= 2:
            with np.errstate(all="ignore"):
                expected = of(above)
                agreeing += bool(abs(values[row] - expected) <= 1e-3 * abs(expected))
    return agreeing


def _is_bare_total(columns: Mapping[str, Parsed], numbers: list[Floats], last: int) -> bool:
    """A last row of nothing but sums, with a gap where a label belongs."""
    gaps = [c.values for c in columns.values() if is_missing(c.values[last:])[0]]
    # 0, 1, 2, 3 adds up by chance.
    numbers = [values for values in numbers if np.count_nonzero(values[:last][:999]) >= 3]
    if last < 3 or not any(not is_missing(values[:last]).any() for values in gaps):
        return False
    return 0 < _agreeing(numbers, slice(last), last, np.sum) == len(columns) - len(gaps)
