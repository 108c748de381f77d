"""The one way in which Squarely refuses input."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """A mistake in what the user gave us, with a plain one-line message.

    `field` names the argument or setting at fault, so that the page can show the message beside
    it. `span` marks the offending characters of typed text, as a half-open range. `rows`
    are the rows of data at fault, counted from 1: leaving them out would cure the mistake.
    `rewritten` is a text that would do in place of the one typed.
    """

    def __init__(
        self,
        message: str,
        *,
        field: str | None = None,
        span: tuple[int, int] | None = None,
        rows: tuple[int, ...] = (),
        rewritten: str | None = None,
    ) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        self.span = span
        self.rows = rows
        self.rewritten = rewritten


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Attribute to `field` any refusal that does not name a field yet."""
    try:
        yield
    except InputError as error:
        error.field = error.field or field
        raise
