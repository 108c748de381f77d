"""The old binary workbooks, and OpenDocument's."""

import datetime
import io
import random
import zipfile

import numpy as np
import pytest

from squarely import InputError, read_table

OPEN = "urn:oasis:names:tc:opendocument:xmlns"
MIME = "application/vnd.oasis.opendocument.spreadsheet"


def ods(*sheets):
    tables = "".join(
        f'<table:table table:name="S{i}">{s}</table:table>' for i, s in enumerate(sheets)
    )
    spaces = " ".join(f'xmlns:{name}="{OPEN}:{name}:1.0"' for name in ("office", "table", "text"))
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("mimetype", MIME)
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml", f"<office:document-content {spaces}>{body}</office:document-content>"
        )
    return content.getvalue()


def cell(value, more=""):
    if isinstance(value, str):
        text = f"<text:p>{value}</text:p>"
        return f'<table:table-cell office:value-type="string" {more}>{text}</table:table-cell>'
    return f'<table:table-cell office:value-type="float" office:value="{value}" {more}/>'


def row(*cells, repeated=1):
    opening = f'<table:table-row table:number-rows-repeated="{repeated}">'
    return f"{opening}{''.join(cells)}</table:table-row>"


def duration(text):
    return f'<table:table-cell office:value-type="time" office:time-value="{text}"/>'


def xls(*sheets):
    xlwt = pytest.importorskip("xlwt", reason="xlwt writes the workbook")
    book, content = xlwt.Workbook(), io.BytesIO()
    for number, cells in enumerate(sheets):
        sheet = book.add_sheet(f"S{number}")
        for place, value in cells.items():
            is_date = isinstance(value, datetime.date)
            sheet.write(
                *place,
                value,
                xlwt.easyxf(num_format_str="yyyy-mm-dd") if is_date else xlwt.Style.default_style,
            )
    book.save(content)
    return content.getvalue()


def grid(*rows):
    return {(i, j): value for i, values in enumerate(rows) for j, value in enumerate(values)}


def test_an_open_document_gives_its_values_durations_and_merged_labels():
    rest = '<table:table-cell table:number-columns-repeated="16000"/>'
    sheet = (
        row(cell("g"), cell("t"), cell("y"), rest)
        + row(cell("a", 'table:number-rows-spanned="2"'), duration("-PT01H30M00S"), cell(1.234))
        + row("<table:covered-table-cell/>", duration("PT12H00M00S"), cell(2))
        + row(cell("b"), duration("PT36H00M00S"), cell(3), repeated=2)
        + row(rest, repeated=1_000_000)
    )
    table = read_table(ods(row(cell("Read me")), sheet))
    assert table["g"].tolist() == ["a", "a", "b", "b"]
    assert (table["t"] / np.timedelta64(1, "h")).tolist() == [-1.5, 12, 36, 36]
    assert table["y"].tolist() == [1.234, 2, 3, 3]


def test_an_old_workbook_gives_its_values():
    day = datetime.date(2024, 4, 3)
    table = read_table(
        xls(grid(["Größe", "d", "g"], [1.234, day, "名" * 9000], [2, day, "b" * 9000]))
    )
    assert table["Größe"].tolist() == [1.234, 2]
    assert table["d"][0] == np.datetime64(day)
    assert table["g"].tolist() == ["名" * 9000, "b" * 9000]


WIDE = 'table:number-columns-repeated="1000"'
TOO_LARGE = {
    "repeated cells": (lambda: ods(row(cell(1, WIDE), repeated=1_000_000)), "limit of 10,000,000"),
    "many sheets": (lambda: ods(*[row(cell(1, WIDE), repeated=4000)] * 3), "limit of 10,000,000"),
    "repeated text": (lambda: ods(row(cell("a" * 10_000, WIDE), repeated=1000)), "inflates"),
    "spaces": (lambda: ods(row(cell('<text:s text:c="900000000"/>'))), "inflates"),
    "a far cell": (lambda: xls({(0, 0): 1, (65535, 255): 1}), "65,536 rows by 256"),
    "shared text": (lambda: xls(grid(["é" * 9000], *[["a" * 30_000]] * 20_000)), "inflates"),
    "a text document": (ods, "no sheet"),
}


@pytest.mark.parametrize(("content", "message"), TOO_LARGE.values(), ids=TOO_LARGE)
def test_refusals(content, message):
    with pytest.raises(InputError, match=message):
        read_table(content())


def test_a_damaged_old_workbook_gives_a_table_or_a_refusal():
    content = xls(grid(["x", "y"], [1, 2], [2, 3]))
    chance, refused = random.Random(1), 0
    for _ in range(200):
        damaged = bytearray(content)
        damaged[chance.randrange(4, 2000)] = chance.randrange(256)
        try:
            assert read_table(bytes(damaged[: chance.choice([None, None, 3000])])).row_count
        except InputError:
            refused += 1
    assert refused > 20
