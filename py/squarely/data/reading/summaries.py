"""Rows of totals, means and other statistics, which would pass for wild observations.

Such a row has a label unlike the others, and values that are statistics of the rows above it. The
plainer the label, the less the values need to prove. A row without a label is never left out.

Each unusual label is put on trial: wherever it stands, it should open a *run* of rows that agree
with one *block* of data.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from math import prod

import numpy as np

from squarely.arrays import Indices, Mask
from squarely.data.reading.agreement import Block, printed
from squarely.data.reading.body import Body
from squarely.data.reading.columns import ParsedColumn
from squarely.data.reading.row_labels import LAST_ROWS, Label, RowLabels

_MOST_COLUMNS = 24
_MOST_ACQUITTALS = 60
_PROOF = 40
# For a row to be left out, its values may agree by chance at most this often: if its label is odd,
# and if it could be any row's. A label that names the statistic needs only that they agree.
_ODD, _ORDINARY = 0.01, 2e-5
# And for it to be worth a note: if it has a label of its own, and if not.
_LIKELY, _UNLABELLED = 0.05, 0.002
# A row that agrees more easily than this adds nothing to the evidence of the row above it.
_WEAK = 0.2
# What one row that has the label but does not agree takes away.
_EXCEPTION = 50.0
# Below this many rows, trying every statistic takes no time.
_SMALL = 2000


@dataclass(frozen=True)
class _Match:
    chance: float
    block: Block
    statistic: str
    is_named: bool
    # Every statistic that the row agrees with, of which `statistic` is the most telling.
    statistics: frozenset[str] = frozenset()


class Summaries:
    """The rows that are `sure` to be summaries, and those that are only `likely`."""

    def __init__(
        self, columns: Mapping[int, ParsedColumn], body: Body, unusable: Collection[int]
    ) -> None:
        """`columns` are by their place among a record's fields."""
        self._doubted: set[int] = set()
        self._body, self._last = body, len(body.records) - 1
        numeric = [j for j in columns if columns[j].convention.type == "number"]
        self._numbers = {j: columns[j].values for j in numeric[:_MOST_COLUMNS]}
        self._texts = [c.values for c in columns.values() if c.convention.type == "text"]
        self._is_data = np.ones(self._last + 1, dtype=bool)
        self._is_data[list(unusable)] = False
        self._is_sure = np.zeros_like(self._is_data)
        self._labels = labels = RowLabels(columns.values() if numeric else (), self._last + 1)
        acquittals = 0
        for label in sorted(labels.rows, key=lambda label: not label.is_telling):
            rows = labels.rows[label][self._is_data[labels.rows[label]]]
            if len(rows) and (acquittals < _MOST_ACQUITTALS or self._is_late(rows[-1])):
                acquittals += not self._try(label, rows.tolist())
        named = (row for label, rows in labels.rows.items() if label.names for row in rows.tolist())
        for row in sorted({*named, *range(self._last + 1)[-LAST_ROWS:]}):
            if self._is_data[row]:
                self._judge_by_label(row, labels[row])
        for row in range(max(3, self._last - 3 * (self._last < _SMALL)), self._last + 1):
            if numeric and self._is_data[row] and not labels[row].text:
                self._try(labels[row], [row])
        self.sure: list[int] = np.flatnonzero(self._is_sure).tolist()
        self.likely = [
            row
            for row in sorted(self._doubted.difference(self.sure))
            if not np.isnan([values[row] for values in self._numbers.values()]).all()
        ]

    def _try(self, label: Label, rows: list[int]) -> bool:
        runs: list[dict[int, _Match]] = []
        start = 0
        for tried, row in enumerate(rows):
            # Where most rows with a label do not agree, it is a category.
            if tried - len(runs) >= min(len(rows) / 2, len(runs) + 3):
                return False
            if match := self._match(row, self._blocks(row, start)):
                runs.append(self._run(row, match))
                start = max(runs[-1]) + 1
            elif not label.is_telling:
                return False
            if len(runs) == tried + 1 == _PROOF:
                rows = rows[:_PROOF]
                break
        if not label.names:
            # Small counts all agree with something; a summary is the same statistic every time.
            votes = Counter(name for run in runs for name in sorted(run[min(run)].statistics))
            usual = max(votes, key=votes.__getitem__, default="")
            runs = [run for run in runs if usual in run[min(run)].statistics]
        if 2 * len(runs) <= len(rows):
            return False
        # A lone "Max" in the middle of a list of names proves little.
        is_placed = label.is_odd or len(rows) > 1 or rows[0] == 0 or self._ends_table(runs[0])
        # Each time that a label recurs in its place and agrees again adds to the evidence.
        chances = [self._chance_of(run) for run in runs[:_PROOF]]
        chance = prod(chances) / 4 ** sum(each < 1 for each in chances[1:])
        chance *= _EXCEPTION ** ((len(rows) - len(runs)) * len(chances) / len(runs))
        if any(run[min(run)].is_named for run in runs):
            # A word among its like, as "N" among elements, must prove itself each time it recurs.
            is_proven = len(rows) == 1 or (len(runs) == len(rows) and not label.could_be_a_code)
            is_sure = (is_placed and (is_proven or not label.could_be_data)) or chance <= _ODD
        else:
            is_sure = is_placed and chance <= (_ODD if label.is_odd else _ORDINARY)
        doubt = _LIKELY * (10 if label.is_odd else 1) if label.text else _UNLABELLED
        if is_sure and label.text:
            self._take([row for run in runs for row in run if self._is_plain(row, run)])
            if len(runs) == _PROOF:
                # What held so often holds for the rest, and for the labels that followed.
                for other in {self._labels[row] for row in runs[-1]}:
                    self._take(self._labels.rows[other])
        elif not (is_placed and chance <= doubt):
            return False
        self._doubted.update(rows, *runs)
        return True

    def _chance_of(self, run: Mapping[int, _Match]) -> float:
        """Small whole numbers all agree with something, which amid the data proves nothing."""
        first, *rest = run.values()
        most = 1 if self._ends_table(run) else _WEAK
        return first.chance * prod(m.chance for m in rest if m.is_named or m.chance <= most)

    def _take(self, rows: list[int] | Indices) -> None:
        self._is_sure[rows], self._is_data[rows] = True, False

    def _run(self, opener: int, first: _Match) -> dict[int, _Match]:
        """The opening row, and those below it that agree with the same block."""
        run, uses = {opener: first}, self._labels.uses(opener)
        for row in range(opener + 1, min(opener + LAST_ROWS, self._last + 1)):
            is_telling = self._labels[row].is_telling
            # A row that could be any other must keep step, and agree well or in a new way.
            if not is_telling and (
                self._labels.uses(row) != uses or (uses < 2 and not self._is_late(row))
            ):
                break
            match = self._match(row, [first.block]) if self._is_data[row] else None
            if match and not is_telling and match.chance > _LIKELY:
                is_new = all(match.statistic != other.statistic for other in run.values())
                match = match if is_new and (uses > 1 or len(run) < first.block.count) else None
            if match:
                run[row] = match
            elif self._is_data[row] and not is_telling:
                break
        return run

    def _is_plain(self, row: int, run: Mapping[int, _Match]) -> bool:
        """A row that could be any other must not be carried along by the one above it."""
        label = self._labels[row]
        if row == min(run) or label.is_telling or self._labels.uses(row) > 1:
            return True
        return (
            bool(label.text) and self._ends_table(run) and (row < max(run) or run[row].chance < 0.5)
        )

    def _judge_by_label(self, row: int, label: Label) -> None:
        """For values that are no statistic known here, or that were never brought up to date."""
        follows, precedes = self._is_sure[max(row - 1, 0)], self._is_sure[min(row + 1, self._last)]
        is_last = self._ends_table([row]) and self._labels.uses(row) <= 1
        is_beside = (follows or precedes) and (is_last or label.is_odd)
        if (label.is_stray and label.names & {"sum", "mean"}) or (
            label.is_only_a_name and (label.is_stray or is_beside)
        ):
            self._take([row])
        elif is_last and (
            follows
            or (label.names and not label.could_be_a_code)
            or (label.is_odd and (precedes or row - 1 in self._doubted))
        ):
            self._doubted.add(row)

    def _is_late(self, row: int) -> bool:
        return row > self._last - LAST_ROWS

    def _ends_table(self, run: Collection[int]) -> bool:
        """Whether nothing that could be data stands below."""
        below = slice(max(run) + 1, None)
        return (
            self._is_late(max(run))
            and not (self._is_data[below] & ~self._labels.is_telling[below]).any()
        )

    def _blocks(self, row: int, start: int) -> Iterator[Block]:
        """The rows right above, all rows above, and those of a group that the row names."""
        label, is_sure = self._labels[row], self._is_sure[start:row]

        def data(first: int, stop: int) -> Indices:
            return np.flatnonzero(self._is_data[first:stop]) + first

        def after_last(marked: Mask) -> int:
            return start + (len(marked) - int(marked[::-1].argmax()) if marked.any() else 0)

        # Statistics that are not known here may stand first, and unproven ones further up.
        is_apart = is_sure | self._labels.is_telling[start:row]
        stop = after_last(~is_apart)
        firsts = {after_last(marked[: stop - start]) for marked in (is_apart, is_sure)}
        scopes = [data(first, end) for first in firsts for end in {stop, row}]
        if row == 0 and label.names & {"sum", "mean"}:
            scopes = [data(1, self._last + 1)]
        if self._is_late(row) and min(firsts):
            scopes.append(data(0, row))
        if label.is_telling and row > self._last - 200:
            rows = data(0, row)
            words = {*re.split(r"[\s:()]+", label.text), *(texts[row] for texts in self._texts)}
            scopes += [
                rows[texts[rows] == word] for texts in self._texts for word in words - {None}
            ]
        quick = not label.is_telling and row > _SMALL
        return (Block(self._numbers, rows, quick) for rows in scopes if len(rows) > 1)

    def _match(self, row: int, blocks: Iterable[Block]) -> _Match | None:
        label, matches = self._labels[row], []
        fields = self._body.lines.fields(self._body.records[row])
        found = {j: printed(fields[j], float(values[row])) for j, values in self._numbers.items()}
        cells = {j: cell for j, cell in found.items() if cell}
        is_total = label.text.lower().rstrip(":").endswith("total") and row == self._last
        least = 1 if label.could_be_data else 0 if label.names else 0.6 if label.is_odd else 1
        for block in blocks if cells else ():
            for statistic, chance in block.chances(cells, least).items():
                is_named = statistic in label.names
                # Among so many statistics, one agrees more easily than the sum or the mean does.
                chance *= 1 if is_named or statistic in ("sum", "mean") else 6
                if chance <= (2 if is_named or not label.names else _ODD / 10):
                    matches.append(_Match(min(chance, 1), block, statistic, is_named))
            # A table may show only some of the rows that its total covers.
            if is_total and block.is_exceeded(cells):
                matches.append(_Match(1, block, "sum", True))
        best = min(matches, key=lambda match: (not match.is_named, match.chance), default=None)
        return best and replace(best, statistics=frozenset(match.statistic for match in matches))
