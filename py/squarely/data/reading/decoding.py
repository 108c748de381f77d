"""From the bytes of a text file to its lines."""

import io

from squarely.data.reading.limits import LONGEST_LINE, check_rows
from squarely.data.reading.report import Log
from squarely.errors import InputError

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
_OTHER_ENCODINGS = {
    "UTF-8": "utf-8",
    "UTF-16": "utf-16",
    "Western (Windows)": "cp1252",
    "Central European (Windows)": "cp1250",
    "Cyrillic (Windows)": "cp1251",
    "Western (old Mac)": "mac-roman",
}
_CHUNK = 1 << 18


def decoded_lines(content: bytes, log: Log) -> tuple[list[str], int]:
    """The lines, and how many of them must be searched for quotes."""
    encoding = log.options.encoding or _detect_encoding(content, log)
    lines: list[str] = []
    quoted_until = 0
    try:
        # In chunks, because one wide character would make the whole text four bytes a letter.
        stream = io.TextIOWrapper(io.BytesIO(content), encoding)
        while chunk := stream.read(_CHUNK) + stream.readline(LONGEST_LINE):
            if len(chunk) == _CHUNK + LONGEST_LINE:
                raise InputError(f"A line is longer than the limit of {LONGEST_LINE:,} characters.")
            # Fixed-width exports pad with NUL. Looking for it is ten times quicker than replacing.
            new = (chunk.replace("\0", "") if "\0" in chunk else chunk).split("\n")
            if '"' in chunk:
                quoted_until = len(lines) + chunk.count("\n", 0, chunk.rfind('"')) + 1
            lines += new if new[-1] else new[:-1]
            # Every other line may be blank; the exact count is checked later.
            check_rows(len(lines) // 2 - 10_000)
    except (UnicodeError, LookupError) as error:
        raise InputError(
            f"The file cannot be read as text in the encoding {encoding!r}.", field="encoding"
        ) from error
    if lines:
        lines[0] = lines[0].removeprefix("\ufeff")
    return lines, quoted_until


def _detect_encoding(content: bytes, log: Log) -> str:
    import chardet

    # A single accent on the last line can decide it.
    examined = _CHUNK // 8 if content.isascii() else len(content)
    found = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=examined)
    if found["encoding"] is None:
        raise InputError("This is not a table: the file is neither text nor an xlsx workbook.")
    log.guess("encoding", f"The text is read as {found['encoding'].upper()}.", _OTHER_ENCODINGS)
    return found["encoding"]
