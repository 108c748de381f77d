"""Whether a row's numbers are statistics of other rows, and how easily chance would do that."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from math import gcd, isfinite, prod

import numpy as np

from squarely.arrays import Floats, Indices
from squarely.data.reading.cells import clean, shape_of
from squarely.data.reading.numerals import numeral

# What one cell that does not agree takes away, as a ratio among totals does not.
_MISMATCH = 5.0
# These may repeat a row of the data, which another row does too with at least this chance.
_COPY = 0.008
_COPIES = ("min", "max", "median", "quartile")


@dataclass(frozen=True)
class PrintedNumber:
    """A number, and one unit in the last place that is printed."""

    value: float
    place: float


def printed(text: str, value: float) -> PrintedNumber | None:
    form = numeral(shape_of(clean(text)))
    if form is None or not isfinite(value):
        return None
    digits = re.sub(r"\D", "", clean(text)[form.span][: len(form.digits)])
    # Taken from the value, it holds whatever the marks, the exponent or a percent sign did.
    return PrintedNumber(value, abs(value) / float(digits) if value else 10.0 ** (1 - len(digits)))


class Block:
    """Rows that a summary may cover. A `quick` one offers only their sum and their mean."""

    def __init__(self, columns: Mapping[int, Floats], rows: Indices, quick: bool) -> None:
        is_run = rows[-1] - rows[0] == len(rows) - 1
        self._rows = slice(rows[0], rows[-1] + 1) if is_run else rows
        self._columns, self._quick, self.count = columns, quick, len(rows)
        self._known: dict[int, _Statistics] = {}

    def chances(self, cells: Mapping[int, PrintedNumber], least: float) -> dict[str, float]:
        """For each statistic that the cells agree with, the chance that a row of data would.

        At `least` this share of the cells must agree.
        """
        found: list[dict[str, float]] = []
        for j, cell in cells.items():
            if j not in self._known:
                self._known[j] = _Statistics(self._columns[j][self._rows], self._quick)
            if self._known[j].count > 1:
                found.append(self._known[j].chances(cell))
                if "mean" in found[-1] and len(found) > 1:
                    # In the middle of one column, a row of data is in the middle of its kin too.
                    alone = self._independence(next(iter(cells)), j)
                    found[-1]["mean"] = min(1.0, found[-1]["mean"] / alone)
            if least == 1 and found and not set(found[0]).intersection(*found):
                return {}
        chances = {}
        for name in sorted(set[str]().union(*found)):
            agreeing = [each[name] for each in found if name in each]
            # A row of totals has averages where a sum would mean nothing.
            agreeing += [1.0 for each in found if name == "sum" not in each and "mean" in each]
            if len(agreeing) >= least * len(found):
                chance = prod(agreeing) * _MISMATCH ** (len(found) - len(agreeing))
                chances[name] = max(chance, _COPY * (name in _COPIES))
        return chances

    @np.errstate(all="ignore")
    def _independence(self, one: int, other: int) -> float:
        """√(1 − r²): the share of a column's spread that is left once the other is known."""
        pair = np.array([self._columns[j][self._rows][:200] for j in (one, other)])
        pair = pair[:, np.isfinite(pair).all(axis=0)]
        r = np.corrcoef(pair)[0, 1] if pair.shape[1] > 2 else 0.0
        return max(1 - r * r, 1e-12) ** 0.5 if np.isfinite(r) else 1.0

    def is_exceeded(self, cells: Mapping[int, PrintedNumber]) -> bool:
        """Whether each cell is above the sum of its column."""
        with np.errstate(all="ignore"):
            return all(
                c.value > np.nansum(self._columns[j][self._rows]) > 0 for j, c in cells.items()
            )


class _Statistics:
    """Those of one column of a block."""

    @np.errstate(all="ignore")
    def __init__(self, values: Floats, quick: bool) -> None:
        total = float(values.sum())
        if total != total:
            values = values[~np.isnan(values)]
            total = float(values.sum())
        self.count = n = len(values)
        if n < 2:
            return
        self._mean = mean = total / n
        self._sd = sd = float(values[:: n // 2000 | 1 if quick else 1].std(ddof=1))
        self._first = values[:50]
        self._values = {"sum": [total], "mean": [mean]}
        if not quick:
            places = np.linspace(0, n - 1, 5)
            low, first, median, third, high = np.interp(places, range(n), np.sort(values)).tolist()
            sds = [sd, sd * (1 - 1 / n) ** 0.5]
            self._values |= {
                "median": [median],
                "sd": sds,
                "variance": [each * each for each in sds],
                "sem": [sd / n**0.5],
                "rsd": [scale * each / abs(mean) for each in sds for scale in (1, 100) if mean],
                "count": [n],
                "min": [low],
                "max": [high],
                "range": [high - low],
                "quartile": [first, third, third - first] if n > 4 else [],
            }

    def chances(self, cell: PrintedNumber) -> dict[str, float]:
        distance = abs(cell.value - self._mean)
        # A group's constant, such as its dose, may be repeated in each of its summaries.
        if max(self._sd, distance) <= 1e-12 * abs(self._mean):
            return dict.fromkeys(self._values, 1.0)
        step, place = self._grid()
        # Another row could lie anywhere within a few SDs, and further out the fewer there are.
        reach = max(2.5 * self._sd * (1 + 2 / self.count), 2 * distance, 3 * step, 1e-300)
        is_on_grid = step and abs((cell.value / step + 0.5) % 1 - 0.5) < 1e-6
        # The rows may have been rounded after their statistics were taken.
        blur = place / 2 if place < 1 else 0.0
        blurs = {"sum": blur * self.count**0.5, "range": 2 * blur}
        blurs["variance"] = 2 * self._sd * blur / self.count**0.5
        blurs["rsd"] = min(100 * blur / (abs(self._mean) or 1), cell.value / 20)
        found = {}
        for name, values in self._values.items():
            slack = (
                cell.place / 2 + blurs.get(name, blur / self.count**0.5) + 1e-9 * abs(cell.value)
            )
            slack *= name != "count"
            if any(abs(cell.value - value) <= slack for value in values):
                found[name] = min(1.0, max(2 * slack, cell.place, step * is_on_grid) / reach)
        return found

    @np.errstate(all="ignore")
    def _grid(self) -> tuple[float, float]:
        """The greatest common divisor of the values, and their last decimal place; or zeros."""
        scaled = self._first * 10.0 ** np.arange(7)[:, None]
        is_whole = ((abs(scaled - scaled.round()) < 1e-4) & (abs(scaled) < 1e12)).all(axis=1)
        places = int(is_whole.argmax())
        divisor = gcd(*scaled[places].round().astype(np.int64).tolist()) if is_whole.any() else 0
        return (divisor / 10**places, 10.0**-places) if divisor else (0.0, 0.0)
