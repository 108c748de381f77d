"""Finding the column that a typed name means."""

from collections.abc import Collection, Sequence

from squarely.errors import InputError
from squarely.model.expression import Name, Span
from squarely.model.headers import name_and_unit
from squarely.model.tokens import Token, quote_name
from squarely.notes import listed


def match_column(name: str, columns: Collection[str]) -> str | None:
    """The one column that has this header or, before its unit, this name; else in any case."""
    if name in columns:
        return name
    found = _candidates(name, columns)
    return found[0] if len(found) == 1 else None


def _candidates(name: str, columns: Collection[str]) -> list[str]:
    (bare, unit), folded = name_and_unit(name), name.casefold()
    start = bare.casefold()
    near = {c: name_and_unit(c) for c in columns if c.casefold().startswith(start)}
    return (
        [column for column, (own, _) in near.items() if own == name]
        or [column for column in near if column.casefold() == folded]
        or [column for column, (own, _) in near.items() if own.casefold() == folded]
        # New rows may write the unit another way or leave it out, but cannot have another.
        or [column for column, pair in near.items() if pair == (bare, unit)]
        or [column for column in near if column == bare]
    )


def named_column(token: Token, columns: Collection[str]) -> Name:
    header = find_column(token.text, columns, token.span)
    name = name_and_unit(header)[0]
    is_short = name != header and token.text.casefold() == name.casefold()
    return Name(header, span=token.span, short=name if is_short else None)


def find_column(name: str, columns: Collection[str], span: Span | None = None) -> str:
    if (found := match_column(name, columns)) is not None:
        return found
    if len(rivals := _candidates(name, columns)) > 1:
        choices = listed([quote_name(column) for column in rivals], "or")
        raise InputError(f"{name!r} could be more than one column. Write {choices}.", span=span)
    raise InputError(
        f"There is no column {name!r}. {column_hint([name], columns)}".strip(), span=span
    )


def column_hint(names: Sequence[str], columns: Collection[str]) -> str:
    """The column that one of these names may have meant, or else all of them."""
    # Imported late: the page starts sooner without it.
    from difflib import get_close_matches

    for name in names:
        alike = [c for c in columns if c.startswith(f"{name} ") or c.casefold() == name.casefold()]
        if close := alike or get_close_matches(name[:200], list(columns), n=1):
            return f"Did you mean {quote_name(close[0])}?"
    return f"The columns are {listed([quote_name(c) for c in columns])}." if columns else ""
