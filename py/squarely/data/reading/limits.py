"""The largest files that are read."""

from squarely.errors import InputError

MOST_BYTES = 250_000_000
MOST_ROWS = 2_000_000
MOST_COLUMNS = 16_384
LONGEST_LINE = 1_000_000
MOST_WORKBOOK_BYTES = 500_000_000
MOST_SHEET_CELLS = 10_000_000


def check_bytes(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(
            f"The file is {size / 1e6:,.1f} MB, over the limit of {MOST_BYTES // 10**6} MB."
        )


def check_rows(count: int) -> None:
    if count > MOST_ROWS:
        raise InputError(f"The file has more than {MOST_ROWS:,} rows, which is the limit.")


def check_columns(count: int) -> None:
    if count > MOST_COLUMNS:
        raise InputError(f"The file has {count:,} columns, over the limit of {MOST_COLUMNS:,}.")
