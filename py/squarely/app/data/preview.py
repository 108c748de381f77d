"""How a file was read: its first rows, each column's type, every guess and every row left out."""

from dataclasses import dataclass, replace

from squarely.app.data.cells import page_of, shortened, shown_cells
from squarely.app.data.loading import Candidate, read_candidate
from squarely.app.data.model import sheet_of
from squarely.app.data.remarks import ReadingRemark
from squarely.app.scene import Scene
from squarely.data.reading.report import ColumnReport, LeftOut

_ROWS_SHOWN = 8
_COLUMNS_AT_ONCE = 50
_LEFT_OUT_AT_ONCE = 100


@dataclass(frozen=True)
class PreviewRequest(Candidate):
    """Wide files and long lists come a page at a time. Pages count from 0."""

    column_page: int = 0
    left_out_page: int = 0


@dataclass(frozen=True)
class PreviewColumn:
    report: ColumnReport
    cells: tuple[str, ...]


@dataclass(frozen=True)
class Preview:
    row_count: int
    sheets: tuple[str, ...]
    sheet: str | None
    columns: tuple[PreviewColumn, ...]
    column_pages: int
    guesses: tuple[ReadingRemark, ...]
    left_out: tuple[LeftOut, ...]
    left_out_count: int
    left_out_pages: int


def data_preview(scene: Scene, request: PreviewRequest) -> Preview:
    reading = read_candidate(scene.data, request)
    reports, column_pages = page_of(reading.columns, request.column_page, _COLUMNS_AT_ONCE)
    left_out, left_out_pages = page_of(reading.left_out, request.left_out_page, _LEFT_OUT_AT_ONCE)
    elsewhere = set(reading.table) - {report.name for report in reports}
    return Preview(
        row_count=reading.table.row_count,
        sheets=reading.sheets,
        sheet=sheet_of(reading, request.source),
        columns=tuple(
            PreviewColumn(report, shown_cells(reading.table[report.name][:_ROWS_SHOWN]))
            for report in reports
        ),
        column_pages=column_pages,
        guesses=tuple(
            ReadingRemark(guess.message, guess.choices)
            for guess in reading.guesses
            if guess.column not in elsewhere
        ),
        left_out=tuple(replace(item, text=shortened(item.text)) for item in left_out),
        left_out_count=len(reading.left_out),
        left_out_pages=left_out_pages,
    )
