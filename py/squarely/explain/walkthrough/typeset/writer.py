"""What every step writes with: the numbers, the rows on show, and the shared notation."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from math import prod

from squarely.explain.walkthrough.compute.derivation import MOST_WHOLE_ROWS, Derivation
from squarely.explain.walkthrough.compute.elision import Selection, indices, select
from squarely.explain.walkthrough.compute.exact import Array
from squarely.explain.walkthrough.compute.rounding import (
    DIGITS,
    Shown,
    Value,
    aligned,
    dot,
    enough_digits,
    last_place,
    rounded,
)
from squarely.explain.walkthrough.typeset.document import (
    Display,
    Math,
    MathTable,
    MathToken,
    Paragraph,
)
from squarely.explain.walkthrough.typeset.matrices import matrix, product, summed, vector
from squarely.explain.walkthrough.typeset.numerals import numeral
from squarely.explain.walkthrough.typeset.tex import Insert, Values, label, operator, parse, prose
from squarely.model.design import INTERCEPT
from squarely.stats.fit import Fit

Entries = dict[int, Shown]

_LONGEST_HEADING = 18


def focus_of(fit: Fit, row: int | None) -> int:
    """The place of a row that is counted from 1, or else of the middle one."""
    found = (fit.rows + 1 == (row or 0)).nonzero()[0]
    return int(found[0]) if len(found) else fit.n // 2


@dataclass(frozen=True)
class Writer:
    """`focus` is the place of one more row to show, besides the first few and the last.

    In notation, `@W` and `@w` are the weights or nothing, and `@is` is = or ≈.
    """

    derivation: Derivation
    focus: int

    @cached_property
    def places(self) -> Selection:
        return select(self.derivation.fit.n, MOST_WHOLE_ROWS, 3, self.focus)

    @cached_property
    def terms(self) -> Selection:
        """The rows that a sum is written out for."""
        return select(self.derivation.fit.n, MOST_WHOLE_ROWS, 2)

    @property
    def columns(self) -> Selection:
        return self.derivation.columns

    @property
    def most_digits(self) -> int:
        """With more than these, a matrix is too wide to read."""
        return 12 if len(self.columns) <= 3 else 8

    @cached_property
    def _shared(self) -> Values:
        fit, weighted = self.derivation.fit, self.derivation.weights is not None
        return {
            "W": parse("W" * weighted, {}),
            "w": parse("w_i" * weighted, {}),
            "is": operator("=" if self.derivation.exact else "≈"),
            "n": MathToken("mn", str(fit.n)),
            "y": label(fit.response),
            "row": str(fit.rows[0] + 1),
            "column": self.name(self.sample_column),
        }

    def math(self, source: str, **values: Insert) -> tuple[Math, ...]:
        return parse(source, {**self._shared, **values})

    def say(self, source: str, **values: Insert) -> Paragraph:
        return Paragraph(prose(source, {**self._shared, **values}))

    def aside(self, source: str, **values: Insert) -> Paragraph:
        return replace(self.say(source, **values), kind="aside")

    def show(self, *sources: str, **values: Insert) -> Display:
        return Display(tuple(self.math(source, **values) for source in sources))

    def result(self, *sources: str, **values: Insert) -> Display:
        return replace(self.show(*sources, **values), kind="result")

    def name(self, column: int) -> Math:
        name = self.derivation.fit.names[column]
        return MathToken("mn", "1") if name == INTERCEPT else label(name, _LONGEST_HEADING)

    @cached_property
    def _design(self) -> Array:
        return self.derivation.design(indices(self.places))

    def design(self, digits: int = DIGITS) -> dict[int, Entries]:
        """The entries of A that are on show, by place and then by column."""
        places = indices(self.places)
        columns = {j: aligned(self._design[:, j].tolist(), digits) for j in indices(self.columns)}
        return {i: {j: columns[j][k] for j in columns} for k, i in enumerate(places)}

    def by_row(self, values: Array, digits: int = DIGITS) -> Entries:
        places = indices(self.places)
        return dict(zip(places, aligned(values[places].tolist(), digits), strict=True))

    def by_column(self, values: Array, digits: int = DIGITS) -> Entries:
        return {j: rounded(values[j], digits) for j in indices(self.columns)}

    def like_b(self, value: Value, digits: int = DIGITS) -> Shown:
        """A value of the response, rounded finely enough to be told from the entries of b."""
        shown = self.derivation.b[indices(self.terms)].tolist()
        place = last_place([*shown, value], digits)
        return rounded(value, max(digits, Decimal(float(value)).adjusted() - place + 1))

    def linked(self, table: MathTable) -> MathTable:
        """A table with a line for each row on show, tied to those rows' points."""
        rows = self.derivation.fit.rows
        lines = tuple(None if i is None else int(rows[i]) + 1 for i in self.places)
        return replace(table, rows=lines)

    def design_matrix(self, digits: int = DIGITS) -> MathTable:
        entries = self.design(digits)
        return self.linked(
            matrix("A", self.places, self.columns, lambda i, j: numeral(entries[i][j]))
        )

    def tall(self, name: str, entries: Entries) -> MathTable:
        return self.linked(vector(name, self.places, entries))

    def short(self, name: str, values: Array, digits: int = DIGITS) -> MathTable:
        return vector(name, self.columns, self.by_column(values, digits))

    def square(self, name: str, values: Array, digits: int = DIGITS) -> MathTable:
        lines = self.columns
        return matrix(name, lines, lines, lambda i, j: numeral(rounded(values[i, j], digits)))

    def weight(self, place: int, digits: int = DIGITS) -> tuple[Shown, ...]:
        """The row's weight as a factor, or no factor."""
        weights = self.derivation.weights
        return () if weights is None else (self.by_row(weights, digits)[place],)

    def written_sum(
        self, term: Callable[[int, int], tuple[Shown, Iterable[Math]]], total: Shown
    ) -> tuple[Math, ...]:
        """A sum over the rows. If all are shown, they get the digits that it takes to add up.

        `term` gives a row's value and its notation, from its place and a number of digits.
        """

        def redo(digits: int) -> list[Shown]:
            return [sum(term(i, digits)[0] for i in indices(self.terms))]

        digits = None if None in self.terms else enough_digits(redo, [total])
        return summed(self.terms, lambda i: term(i, digits or DIGITS)[1])

    @cached_property
    def sample_column(self) -> int:
        """The column to work a dot product with: the last that shows more than zeros."""
        design, rows = self.design(), indices(self.terms)
        filled = (j for j in indices(self.columns) if sum(bool(design[i][j]) for i in rows) > 1)
        return max(filled, default=0)

    def dot_product(self, values: Array, total: Shown) -> tuple[Math, ...]:
        def term(i: int, digits: int) -> tuple[Shown, Iterable[Math]]:
            pair = (self.design(digits)[i][self.sample_column], self.by_row(values, digits)[i])
            factors = (*self.weight(i, digits), *pair)
            return prod(factors), product(*factors)

        return self.written_sum(term, total)

    @cached_property
    def solving_digits(self) -> int | None:
        """Digits at which the normal equations, solved as shown, give the solution as shown."""
        derivation, redundancy = self.derivation, self.derivation.redundancy
        inverse = redundancy.pseudoinverse if redundancy else derivation.inverse
        solution = redundancy.shortest if redundancy else derivation.coefficients
        if None in self.columns or inverse is None or solution is None:
            return None

        def redo(digits: int) -> list[Shown]:
            moments = self.by_column(derivation.moments, digits).values()
            return [dot(self.by_column(line, digits).values(), moments) for line in inverse]

        return enough_digits(redo, [*self.by_column(solution).values()], self.most_digits)
