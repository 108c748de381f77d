"""From the bytes of a text file to its lines."""

import codecs
import io
import re

from squarely.data.reading.limits import LONGEST_LINE, check_rows
from squarely.data.reading.report import Log, quoted
from squarely.errors import InputError

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
# Detecting these too would make short Western files come out wrong, so they are offered by name.
ENCODINGS: dict[str, str] = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "gb18030": "Chinese, simplified (GBK)",
    "cp950": "Chinese, traditional (Big5)",
    "cp932": "Japanese (Shift-JIS)",
    "cp949": "Korean (cp949)",
    "mac_roman": "Western (old Mac)",
}
_ACCENTED_LINE = re.compile(rb"[^\r\n\x80-\xff]{0,20}[\x80-\xff][^\r\n]{0,60}")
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
        if not log.options.encoding:
            question = "The file does not show which encoding its text is in."
            raise log.ambiguity("encoding", question, _alternatives(content, encoding)) from error
        raise InputError(
            f"The file cannot be read as text in the encoding {encoding!r}.", field="encoding"
        ) from error
    if lines:
        lines[0] = lines[0].removeprefix("\ufeff")
    return lines, quoted_until


def _detect_encoding(content: bytes, log: Log) -> str:
    import chardet

    # A single accent on the last line can decide it.
    is_ascii = content.isascii()
    examined = _CHUNK // 8 if is_ascii else len(content)
    found = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=examined)
    if found["encoding"] is None:
        raise InputError("This is not a table: the file is neither text nor a workbook.")
    encoding = found["encoding"]
    # Text without accents is the same in both, and chardet names either.
    is_plain = is_ascii and "16" not in encoding
    message = f"The text is read as {'ASCII' if is_plain else encoding.upper()}."
    is_western = "1252" in encoding and not is_ascii
    # No Western word has three accented letters in a row.
    is_odd = is_western and re.search(rb"[\x80-\xff]{3}", content[:_CHUNK]) is not None
    advice = " If its names look garbled, choose another encoding." * is_odd
    others = _alternatives(content, encoding) if is_western else {}
    log.guess("encoding", message + advice, others, notable=is_odd)
    return encoding


def _alternatives(content: bytes, tried: str) -> dict[str, str]:
    """The other encodings, each labelled with the first line that would show a difference."""
    line = found[0] if (found := _ACCENTED_LINE.search(content, 0, _CHUNK)) else b""
    return {
        f"{label}: {quoted(line.decode(name, 'replace'), 24)}" if line else label: name
        for name, label in ENCODINGS.items()
        if codecs.lookup(name) != codecs.lookup(tried)
    }
