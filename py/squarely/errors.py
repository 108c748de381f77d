"""The one way in which Squarely refuses input."""


class InputError(ValueError):
    """A mistake in what the user gave us, with a plain one-line message.

    `field` names the argument or setting at fault, so that the page can show the message beside
    it. `span` marks the offending characters of typed text, as a half-open range.
    """

    def __init__(
        self, message: str, *, field: str | None = None, span: tuple[int, int] | None = None
    ) -> None:
        super().__init__(message)
        self.message = message
        self.field = field
        self.span = span
