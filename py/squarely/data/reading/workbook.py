"""From a workbook (xlsx, xls or ods) to the lines of one sheet, to be read as any text table is."""

import datetime
import io
import re
import struct
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import TYPE_CHECKING

from squarely.data.reading.lines import Lines, join
from squarely.data.reading.report import Log, quoted
from squarely.data.reading.workbook_size import Merge, check_ods, check_xls, check_xlsx
from squarely.errors import InputError
from squarely.notes import listed

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_THREE_PLACES = re.compile(r"-?\d{1,3}\.\d{3}")
# How OpenDocument writes a duration, which the library passes on if it is negative or long.
_ISO_DURATION = re.compile(r"(-?)PT(\d{1,5})H(\d\d)M(\d\d(?:\.\d+)?)S")
_EPOCHS = {1900: datetime.datetime(1899, 12, 31), 1904: datetime.datetime(1904, 1, 1)}
_DAMAGED = "The workbook is damaged and cannot be read."
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    LookupError,
    OverflowError,
    RuntimeError,
    ValueError,
    OSError,
)


def sheet_lines(content: bytes, log: Log, as_shown: bool) -> tuple[Lines, tuple[str, ...]]:
    """The chosen sheet, and the names of all. Unless `as_shown`, no number can be misread."""
    try:
        merges = _checked(content)
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(_DAMAGED) from error
    try:
        sheet, names = _open(content, log, with_merges=merges is None)
        own = sheet.merged_cell_ranges if merges is None else merges[names.index(sheet.name)]
        records = list(_records(sheet, own or [], as_shown)) if sheet.height else []
    except BaseException as error:
        if type(error).__name__ == "PasswordError":
            raise InputError("The workbook has a password. Save it without one.") from error
        # The library's panics are not ordinary exceptions, and their class cannot be imported.
        if type(error).__module__.lstrip("_") in ("python_calamine", "pyo3_runtime"):
            raise InputError(_DAMAGED) from error
        raise
    if not records:
        raise InputError(f"The sheet {quoted(sheet.name)} is empty.", field="sheet")
    return Lines(records, "\t", "", has_quotes=True, numbering=log.numbering), names


def _checked(content: bytes) -> list[list[Merge]] | None:
    """Refuses what is too large. Gives each sheet's merged cells where the library will not."""
    if not content.startswith(b"PK"):
        check_xls(content)
    elif "content.xml" in (archive := zipfile.ZipFile(io.BytesIO(content))).namelist():
        return check_ods(archive)
    else:
        check_xlsx(archive)
    return None


def _open(content: bytes, log: Log, with_merges: bool) -> tuple["CalamineSheet", tuple[str, ...]]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    load = partial(book.get_sheet_by_name, load_merged_cells=with_merges)
    names = tuple(sheet.name for sheet in sheets)
    if not names:
        raise InputError("The workbook has no sheet of cells.")
    if (wanted := log.options.sheet) is not None:
        if wanted not in names:
            message = f"There is no sheet {quoted(wanted)}, only {listed([*map(quoted, names)])}."
            raise InputError(message, field="sheet")
        return load(wanted), names
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    chosen = next(filter(_has_data, map(load, visible)), None) or load((visible or names)[0])
    if others := {name: name for name in names if name != chosen.name}:
        message = f"The data are read from the sheet {quoted(chosen.name)}."
        log.guess("sheet", message, others, notable=True)
    return chosen, names


def _has_data(sheet: "CalamineSheet") -> bool:
    """A cover or a page of notes has few rows with several cells and a digit among them."""
    rows = [[str(cell) for cell in row if cell != ""] for row in sheet.to_python(nrows=200)]
    like_data = sum(len(row) > 1 and any(cell[0] in "-0123456789" for cell in row) for row in rows)
    return like_data >= 2 and 3 * like_data >= sum(map(bool, rows))


def _records(sheet: "CalamineSheet", merged: list[Merge], as_shown: bool) -> Iterator[str]:
    """A cell that is merged downwards, as a group's label often is, belongs to each of its rows."""
    left = sheet.start[1] if sheet.start else 0
    merges = sorted(merged, reverse=True)
    carried: dict[int, tuple[int, str]] = {}
    durations = cache(lambda: _columns_of_durations(sheet))
    write = _text if as_shown else _unmistakable_text
    rows: Iterator[Iterable[object]] = sheet.iter_rows(preserve_errors=True)
    for index, row in enumerate(rows):
        texts = list(map(write, row))
        if "190" in "".join(texts):
            for place, cell in enumerate(row):
                if (
                    isinstance(cell, datetime.date)
                    and cell.year in _EPOCHS
                    and place in durations()
                ):
                    texts[place] = _text(_elapsed(cell))
        while merges and merges[-1][0][0] <= index:
            (_, first), (bottom, last) = merges.pop()
            if first == last and 0 <= first - left < len(texts):
                carried[first - left] = (bottom, texts[first - left])
        carried = {place: merge for place, merge in carried.items() if merge[0] >= index}
        for place, (_, text) in carried.items():
            texts[place] = text
        yield join(texts, "\t")


def _columns_of_durations(sheet: "CalamineSheet") -> set[int]:
    """Formatted as a time of day, 36 hours arrive as noon on the first day of the calendar."""
    years: dict[int, set[int | None]] = {}
    near_zero = set()
    for row in sheet.iter_rows():
        for place, cell in enumerate(row):
            if isinstance(cell, datetime.date | datetime.time):
                years.setdefault(place, set()).add(getattr(cell, "year", None))
                if getattr(cell, "month", 1) == 1:
                    near_zero.add(place)
    return {j for j in near_zero if years[j] <= {None, 1900} or years[j] == {None, 1904}}


def _elapsed(moment: datetime.date) -> datetime.timedelta:
    elapsed = datetime.datetime.fromisoformat(str(moment)) - _EPOCHS[moment.year]
    # Spreadsheets count a 29 February 1900.
    return elapsed + datetime.timedelta(moment.year == 1900 and moment.month > 2)


def _unmistakable_text(cell: object) -> str:
    """A true number must not look like "1.234", which could be grouped thousands."""
    if not isinstance(cell, float):
        return _text(cell)
    text = repr(cell).removesuffix(".0")
    return text + "0" if text[-4:-3] == "." and _THREE_PLACES.fullmatch(text) else text


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, str):
        duration = _ISO_DURATION.fullmatch(cell) if cell[-1:] == "S" else None
        if duration:
            return duration.expand(r"\1\2:\3:\4")
        return cell.replace("\0", "").replace("\r", "")
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, datetime.timedelta):
        minutes, seconds = divmod(abs(cell.total_seconds()), 60)
        clock = f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:09.6f}".removesuffix(".000000")
        return "-" * (cell.days < 0) + clock
    # An error cell has its text, such as "#DIV/0!", in `value`.
    return str(getattr(cell, "value", cell))
