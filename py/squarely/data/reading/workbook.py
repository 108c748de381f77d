"""From an xlsx workbook to the lines of one sheet, so that it is read as any text table is."""

import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from squarely.data.reading.lines import Lines, join
from squarely.data.reading.report import Log, quoted
from squarely.data.reading.workbook_size import check_workbook
from squarely.errors import InputError
from squarely.notes import listed

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_THREE_PLACES = re.compile(r"-?\d{1,3}\.\d{3}")
_DAMAGED = "The workbook is damaged and cannot be read."


def sheet_lines(content: bytes, log: Log) -> tuple[Lines, tuple[str, ...]]:
    """The chosen sheet, and the names of all."""
    try:
        check_workbook(zipfile.ZipFile(io.BytesIO(content)))
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        raise InputError(_DAMAGED) from error
    try:
        sheet, names = _open(content, log)
        records = list(_records(sheet)) if sheet.height else []
    except BaseException as error:
        # The library's panics are not ordinary exceptions, and their class cannot be imported.
        if type(error).__module__.lstrip("_") in ("python_calamine", "pyo3_runtime"):
            raise InputError(_DAMAGED) from error
        raise
    if not records:
        raise InputError(f"The sheet {quoted(sheet.name)} is empty.", field="sheet")
    return Lines(records, "\t", "", has_quotes=True), names


def _open(content: bytes, log: Log) -> tuple["CalamineSheet", tuple[str, ...]]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    load = partial(book.get_sheet_by_name, load_merged_cells=True)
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


def _records(sheet: "CalamineSheet") -> Iterator[str]:
    """A cell that is merged downwards, as a group's label often is, belongs to each of its rows."""
    left = sheet.start[1] if sheet.start else 0
    merges = sorted(sheet.merged_cell_ranges or [], reverse=True)
    rows: Iterator[Iterable[object]] = sheet.iter_rows(preserve_errors=True)
    carried: dict[int, tuple[int, str]] = {}
    for index, row in enumerate(rows):
        texts = list(map(_text, row))
        while merges and merges[-1][0][0] <= index:
            (_, first), (bottom, last) = merges.pop()
            if first == last and 0 <= first - left < len(texts):
                carried[first - left] = (bottom, texts[first - left])
        carried = {place: merge for place, merge in carried.items() if merge[0] >= index}
        for place, (_, text) in carried.items():
            texts[place] = text
        yield join(texts, "\t")


def _text(cell: object) -> str:
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        # A true number must not look like "1.234", which could be grouped thousands.
        return text + "0" if text[-4:-3] == "." and _THREE_PLACES.fullmatch(text) else text
    if isinstance(cell, str):
        return cell.replace("\0", "").replace("\r", "")
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, datetime.timedelta):
        minutes, seconds = divmod(cell.total_seconds(), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:09.6f}"
    # An error cell has its text, such as "#DIV/0!", in `value`.
    return str(getattr(cell, "value", cell))
