"""A column as the steps leave it, with all that is known of its cells. Rows count from 0."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial
from itertools import compress

import numpy as np

from squarely.arrays import Column, Floats, Indices
from squarely.data.reading.cells import Cells
from squarely.data.reading.file_table import FileTable
from squarely.data.reading.options import Convention, DecimalMark, ReadOptions
from squarely.data.reading.reader import UNREADABLE, Reading
from squarely.data.reading.report import Decision, Log
from squarely.data.reading.typed_cells import typed_convention, typed_values
from squarely.data.reading.vocabulary import kind_of
from squarely.data.steps.identities import RowLayout
from squarely.data.table import is_missing
from squarely.data.value_texts import value_texts
from squarely.model.columns import Levels, as_levels
from squarely.notes import named_rows

# The last digits of arithmetic are noise, as in 0.30000000000000004.
_SURE_DIGITS = 15
_EXACT_POWERS = np.array([float(10**k) for k in range(23)])


@dataclass(frozen=True, eq=False)
class PlacedCells:
    """Typed cells, and the row of each."""

    rows: Indices
    cells: Cells

    @cached_property
    def texts(self) -> list[str]:
        return [self.cells.texts[code] for code in self.cells.codes[: len(self.rows)].tolist()]

    @cached_property
    def filled(self) -> Indices:
        return np.compress([bool(text) for text in self.texts], self.rows)


@dataclass(frozen=True, eq=False)
class SteppedColumn:
    """`typed` has what the user wrote, and `unreadable` the text and the fault of cells.

    `spelt` gives the cells as text, and `categories` does so only if the values lose something.
    Either may have to cut the file up again, so they wait until they are needed. `coded` gives
    the levels without a look at every cell.
    """

    values: Column
    convention: Convention
    unit: str = ""
    typed: Mapping[int, str] = field(default_factory=dict)
    unreadable: Mapping[int, tuple[str, str]] = field(default_factory=dict)
    guesses: tuple[Decision, ...] = ()
    spelt: Callable[[], Column] | None = None
    categories: Callable[[], Column] | None = None
    coded: Callable[[], Levels] | None = None
    is_computed: bool = False

    @property
    def as_shown(self) -> "SteppedColumn":
        """For filters, so that a cell that shows 0.3 is no more than 0.3."""
        return self._rounded if self.is_computed else self

    @cached_property
    def _rounded(self) -> "SteppedColumn":
        return SteppedColumn(_without_noise(self.values), self.convention)

    def as_text(self) -> Column:
        if self.values.dtype == object:
            return self.values
        return self.spelt() if self.spelt else _or_none(value_texts(self.values))

    def as_categories(self) -> Column:
        return self.categories() if self.categories and self.values.dtype != object else self.values

    @cached_property
    def levels(self) -> Levels:
        return self.coded() if self.coded else as_levels(self.as_categories())

    @cached_property
    def texts(self) -> frozenset[str]:
        return frozenset(self.values.tolist()) - {None}

    @cached_property
    def faults(self) -> dict[str, tuple[int, ...]]:
        """For each reason, the numbers from 1 of the rows that cannot be read."""
        found: dict[str, list[int]] = {}
        for row in sorted(self.unreadable):
            found.setdefault(self.unreadable[row][1], []).append(row + 1)
        return {reason: tuple(rows) for reason, rows in found.items()}

    def shown(self, rows: Indices) -> list[str]:
        """Texts that give these cells again when they are typed."""
        values = self.values[rows]
        if self.is_computed:
            values = np.array([float(f"{value:.{_SURE_DIGITS}g}") for value in values.tolist()])
        texts = value_texts(values)
        if self.convention.decimal == ",":
            texts = [text.replace(".", ",") for text in texts]
        for place, row in enumerate(rows.tolist() if self.typed or self.unreadable else ()):
            if row in self.typed:
                texts[place] = self.typed[row]
            elif row in self.unreadable:
                texts[place] = self.unreadable[row][0]
        return texts


def file_columns(reading: Reading, layout: RowLayout) -> dict[str, SteppedColumn]:
    table = reading.table
    strays = [item for item in reading.left_out if item.column and item.row]
    unreadable: dict[str | None, dict[int, tuple[str, str]]] = {name: {} for name in table}
    places = layout.places_of([item.row or 0 for item in strays]) if strays else np.arange(0)
    for item, place in zip(strays, places.tolist(), strict=True):
        if place >= 0:
            unreadable[item.column][place] = item.text, item.reason
    guesses: dict[str | None, list[Decision]] = {}
    for guess in reading.guesses:
        guesses.setdefault(guess.column, []).append(guess)
    return {
        report.name: SteppedColumn(
            layout.arranged(table[report.name]),
            table.convention(report.name),
            report.unit,
            {},
            unreadable[report.name],
            _renumbered(guesses.get(report.name, ()), lambda rows: layout.places_of(rows + 1)),
            cache(partial(_arranged, FileTable.as_text, table, report.name, layout)),
            cache(partial(_arranged, FileTable.as_categories, table, report.name, layout)),
            partial(_arranged_levels, table, report.name, layout)
            if report.type == "text"
            else None,
        )
        for report in reading.columns
    }


def _arranged(
    read: Callable[[FileTable, str], Column], table: FileTable, name: str, layout: RowLayout
) -> Column:
    return layout.arranged(read(table, name))


def _arranged_levels(table: FileTable, name: str, layout: RowLayout) -> Levels:
    """Finding them anew would take most of the time of inserting a row."""
    levels, codes = table.levels(name)
    if layout.plain:
        return levels, codes
    codes = codes.take(layout.sources)
    codes[layout.inserted] = -1
    return _occurring(levels, codes)


def _edited_levels(column: SteppedColumn, rows: Indices, new: Column) -> Levels:
    old, codes = column.levels
    levels, places = as_levels(np.array([*new, *old, None], dtype=object))
    codes = places[len(new) :][codes]
    codes[rows] = places[: len(new)]
    return _occurring(levels, codes)


def _occurring(levels: tuple[str, ...], codes: Indices) -> Levels:
    remain = np.bincount(codes + 1, minlength=len(levels) + 1)[1:] > 0
    if remain.all():
        return levels, codes
    return tuple(compress(levels, remain.tolist())), np.append(remain.cumsum() - 1, -1)[codes]


def added_column(
    key: str,
    count: int,
    placed: PlacedCells,
    options: ReadOptions,
    usual: DecimalMark | None,
) -> SteppedColumn:
    """`count` rows, empty but for those cells."""
    log = Log(options)
    convention = typed_convention(key, placed.cells, usual, log)
    kind = {"number": "f8", "date": "M8[us]", "time": "m8[us]", "text": "O"}[convention.type]
    unit = "" if convention.as_fraction else convention.unit
    empty = SteppedColumn(np.full(count, None, kind), convention, unit, guesses=tuple(log.guesses))
    return with_cells(empty, key, placed, options) if len(placed.rows) else empty


def with_cells(
    column: SteppedColumn, key: str, placed: PlacedCells, options: ReadOptions
) -> SteppedColumn:
    convention, log, rows, texts = column.convention, Log(options), placed.rows, placed.texts
    levels = column.texts if convention.type == "text" else ()
    new, strays = typed_values(key, placed.cells, convention, log, levels)
    values = column.values.copy()
    values[rows] = new
    typed = dict(zip(rows.tolist(), texts, strict=True))
    unreadable = {row: cell for row, cell in column.unreadable.items() if row not in typed}
    unreadable |= {int(rows[k]): (texts[k], UNREADABLE[convention.type]) for k in strays}
    # As in a file, "control" among doses is a category.
    words = [k for k in strays if kind_of(texts[k]) == "word" and texts[k][0].isalpha()]

    @cache
    def spelt() -> Column:
        whole, own = column.as_text().copy(), np.array(texts, dtype=object)
        if column.spelt is None:
            own = _or_none(value_texts(new))
        own[is_missing(new)] = None
        own[words] = [texts[k] for k in words]
        whole[rows] = own
        return whole

    def categories() -> Column:
        is_lost = words or column.as_categories().dtype == object
        return spelt() if is_lost and values.dtype != object else values

    def unedited(old: Indices) -> Indices:
        return np.where(np.isin(old, rows), -1, old)

    guesses = (*_renumbered(column.guesses, unedited), *log.guesses)
    coded = partial(_edited_levels, column, rows, new) if column.coded else None
    return SteppedColumn(
        values, convention, column.unit, typed, unreadable, guesses, spelt, categories, coded
    )


def stacked(*columns: SteppedColumn) -> SteppedColumn:
    """A column of another type than the rest is unreadable, as such a cell among them would be."""
    filled = [column for column in columns if not is_missing(column.values).all()] or columns
    types = [column.convention.type for column in filled]
    usual = filled[types.index(max(types, key=types.count))]

    def conformed(column: SteppedColumn) -> SteppedColumn:
        if column.convention.type == usual.convention.type:
            return column
        texts, reason = column.shown(np.arange(len(column.values))), "of another kind"
        unreadable = {row: (text, reason) for row, text in enumerate(texts) if text}
        gaps = np.full(len(texts), None, usual.values.dtype)
        return SteppedColumn(gaps, usual.convention, usual.unit, column.typed, unreadable)

    return interleaved(*map(conformed, columns))


def interleaved(*columns: SteppedColumn) -> SteppedColumn:
    """The first row of each column, then the second of each, and so on."""
    count, first = len(columns), columns[0]

    def woven(parts: Iterable[Column]) -> Column:
        return np.stack(list(parts), axis=1).ravel()

    spelt = cache(lambda: woven(column.as_text() for column in columns))
    values = woven(column.values for column in columns)

    def categories() -> Column:
        is_lost = any(column.as_categories().dtype == object for column in columns)
        return spelt() if is_lost else values

    def spread(rows: Indices, among: Sequence[int]) -> Indices:
        return np.add.outer(rows * count, among).ravel()

    guesses = [
        guess
        for column in dict.fromkeys(columns)
        for guess in _renumbered(
            column.guesses, partial(spread, among=[k for k in range(count) if columns[k] is column])
        )
    ]
    conventions = {column.convention for column in columns}
    marked = [column.convention for column in columns if column.convention.decimal]
    return SteppedColumn(
        values,
        marked[0] if marked and len(conventions) > 1 else first.convention,
        first.unit,
        {row * count + k: cell for k, c in enumerate(columns) for row, cell in c.typed.items()},
        {
            row * count + k: c
            for k, each in enumerate(columns)
            for row, c in each.unreadable.items()
        },
        tuple(guesses),
        spelt,
        categories,
    )


def _renumbered(
    guesses: Iterable[Decision], moved: Callable[[Indices], Indices]
) -> tuple[Decision, ...]:
    """The notable guesses, with their rows where `moved` puts them; -1 is nowhere."""
    found = []
    for guess in guesses:
        if guess.notable and guess.rows:
            places = moved(np.array(guess.rows) - 1)
            if rows := tuple((np.sort(places[places >= 0]) + 1).tolist()):
                message = guess.message.replace(named_rows(guess.rows), named_rows(rows))
                found.append(replace(guess, message=message, rows=rows))
        elif guess.notable:
            found.append(guess)
    return tuple(found)


@np.errstate(all="ignore")
def _without_noise(values: Floats) -> Floats:
    """Rounded as their text is, but far sooner. Those that no exact power of ten reaches stay."""
    decimals = _SURE_DIGITS - 1 - np.floor(np.log10(abs(values)))
    is_reached = (decimals >= 0) & (decimals < len(_EXACT_POWERS))
    scales = _EXACT_POWERS[np.where(is_reached, decimals, 0).astype(np.intp)]
    return np.where(is_reached, np.rint(values * scales) / scales, values)


def _or_none(texts: list[str]) -> Column:
    return np.array([text or None for text in texts], dtype=object)
