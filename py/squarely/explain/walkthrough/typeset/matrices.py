"""Matrices and sums, with dots in place of what is too long to show."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from squarely.explain.walkthrough.compute.elision import Selection
from squarely.explain.walkthrough.compute.rounding import Shown
from squarely.explain.walkthrough.typeset.document import Math, MathTable, MathToken
from squarely.explain.walkthrough.typeset.numerals import factor, numeral
from squarely.explain.walkthrough.typeset.tex import group, operator

_DOTS = {(True, True): "⋱", (True, False): "⋮", (False, True): "⋯"}


def matrix(
    name: str, lines: Selection, columns: Selection, entry: Callable[[int, int], Math]
) -> MathTable:
    def cell(i: int | None, j: int | None) -> Math:
        if i is None or j is None:
            return MathToken("mn", _DOTS[i is None, j is None])
        return entry(i, j)

    cells = tuple(tuple(cell(i, j) for j in columns) for i in lines)
    return MathTable(cells, (None,) * len(lines), name)


def vector(name: str, lines: Selection, entries: Mapping[int, Shown]) -> MathTable:
    return matrix(name, lines, (0,), lambda i, _: numeral(entries[i]))


def summed(selection: Selection, term: Callable[[int], Iterable[Math]]) -> tuple[Math, ...]:
    parts: list[Math] = []
    for index in selection:
        parts += [operator("+"), *([MathToken("mn", "⋯")] if index is None else term(index))]
    return tuple(parts[1:])


def product(*numbers: Shown) -> tuple[Math, ...]:
    parts = [part for number in numbers for part in (operator("·"), factor(number))]
    return tuple(parts[1:])


def combination(
    selection: Selection,
    multiples: Mapping[int, Shown],
    symbol: Callable[[int], Math],
    *,
    leading: bool = True,
) -> tuple[Math, ...]:
    """As written by hand: 3a − 2b + c. Unless it is `leading`, the first term has a sign too."""
    parts: list[Math] = []
    for index in selection:
        if index is None:
            parts += [operator("+"), MathToken("mn", "⋯")]
            continue
        multiple = multiples[index]
        if parts or not leading:
            parts.append(operator("−" if multiple < 0 else "+"))
            multiple = abs(multiple)
        parts.append(symbol(index) if multiple == 1 else group(numeral(multiple), symbol(index)))
    return tuple(parts)


def system(name: str, selection: Selection, lines: Mapping[int, Sequence[Math]]) -> MathTable:
    """Equations whose signs and terms line up. Dots stand under the equals signs."""
    gap = (*[MathToken("mn", "")] * (len(lines[0]) - 2), MathToken("mn", "⋮"))
    cells = tuple(gap if i is None else tuple(lines[i]) for i in selection)
    return MathTable(cells, (None,) * len(cells), name, brackets=False)
