"""Workbooks, written here as the XML that spreadsheets save."""

import io
import random
import zipfile

import numpy as np
import pytest

from squarely import InputError, fit
from squarely.data.reading.options import ReadOptions
from squarely.data.reading.reader import read, read_table

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
FORMATS = "".join(f'<xf numFmtId="{number}"/>' for number in (0, 22, 21, 46))
STYLES = f"<styleSheet><cellXfs>{FORMATS}</cellXfs></styleSheet>"


def cell(place, value):
    if isinstance(value, tuple):
        return f'<c r="{place}" {value[0]}><v>{value[1]}</v></c>'
    if isinstance(value, str):
        return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'
    return f'<c r="{place}"><v>{value}</v></c>'


def rows(*values, top=1, columns="ABCDEF"):
    cells = {
        i: "".join(cell(f"{columns[j]}{i}", value) for j, value in enumerate(row))
        for i, row in enumerate(values, top)
    }
    return "".join(f'<row r="{i}">{text}</row>' for i, text in cells.items())


def workbook(shared="", after="", **sheets):
    content = io.BytesIO()
    listed = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in sheets)
    links = "".join(
        f'<Relationship Id="{name}" Type="{OFFICE}/worksheet" Target="worksheets/{name}.xml"/>'
        for name in sheets
    )
    main = f'<Relationship Id="main" Type="{OFFICE}/officeDocument" Target="xl/workbook.xml"/>'
    parts = {
        "_rels/.rels": f"<Relationships>{main}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{OFFICE}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        "xl/styles.xml": STYLES,
        "xl/sharedStrings.xml": f"<sst><si><t>{shared}</t></si></sst>",
    }
    for name, data in sheets.items():
        parts[f"xl/worksheets/{name}.xml"] = (
            f"<worksheet><sheetData>{data}</sheetData>{after}</worksheet>"
        )
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return content.getvalue()


def test_formulas_that_were_never_calculated_are_named():
    data = rows(["x", "y", "twice"], [1, 2, 99], [2, 5]).replace("<v>99</v>", "<f>2*A2</f>")
    (note,) = read_table(workbook(Data=data)).notes
    assert note.terms == ("twice",)
    assert "formulas" in note.message


def test_cells_keep_their_values_and_rows_their_numbers():
    data = rows(
        ["x", "y", "when"],
        [1.234, 0.1 + 0.2, ('s="1"', 45385)],
        ["2,5", ('t="e"', "#DIV/0!"), ('s="1"', 45385.5)],
        [1e-20, 7, "2024-04-05"],
        top=3,
        columns="BCD",
    )
    reading = read(workbook(Data=data), ReadOptions())
    assert list(reading.table) == ["x", "y", "when"]
    assert reading.table["x"].tolist() == [1.234, 2.5, 1e-20]
    np.testing.assert_array_equal(reading.table["y"], [0.1 + 0.2, np.nan, 7])
    assert reading.table["when"][1] == np.datetime64("2024-04-03T12:00")
    assert [(item.line, item.text) for item in reading.left_out] == [(5, "#DIV/0!")]


def test_the_first_sheet_with_data_is_read_unless_another_is_chosen():
    content = workbook(
        Notes=rows(["Read me"]), One=rows(["x", "y"], [1, 2], [2, 3]), Two=rows(["z"], [5])
    )
    assert read(content, ReadOptions()).sheets == ("Notes", "One", "Two")
    assert list(read_table(content)) == ["x", "y"]
    assert read_table(content, sheet="Two")["z"].tolist() == [5]
    with pytest.raises(InputError, match='only "Notes", "One" and "Two"'):
        read_table(content, sheet="Three")


def test_a_label_merged_over_several_rows_belongs_to_each():
    data = rows(["y", "g"], [1, "a"], [2], [3, "b"], [4], top=2, columns="BC")
    merged = '<mergeCells><mergeCell ref="C3:C4"/></mergeCells>'
    assert read_table(workbook(after=merged, Data=data))["g"].tolist() == ["a", "a", "b", None]


def test_an_empty_cell_with_a_format_far_away_is_harmless():
    far = '<row r="1048576"><c r="XFD1048576" s="1"/></row>'
    assert read_table(workbook(Data=rows(["x"], [1]) + far))["x"].tolist() == [1]


@pytest.mark.parametrize(
    ("sheet", "shared", "message"),
    [
        ("", "", "is empty"),
        (rows([1]) + rows([1], top=1048576, columns=["XFD"]), "", "1,048,576 rows by 16,384"),
        (rows([1]) + f'<row r="1048576">{"<c><v>1</v></c>" * 5000}</row>', "", "1,048,576 rows"),
        (" " * 30_000_000, "", "inflates"),
        (rows(*[[('t="s"', 0)]] * 1000), "a" * 1_000_000, "inflates"),
    ],
    ids=["empty", "sparse", "sparse without places", "padded", "shared text"],
)
def test_refusals(sheet, shared, message):
    with pytest.raises(InputError, match=message):
        read_table(workbook(shared, Data=sheet))


def test_a_damaged_workbook_gives_the_table_or_a_refusal():
    content = workbook(Data=rows(["x", "y"], [1, 2], [2, 3]))
    chance = random.Random(1)
    refused = 0
    for _ in range(200):
        damaged = bytearray(content)
        damaged[chance.randrange(4, len(content))] = chance.randrange(256)
        try:
            assert read_table(bytes(damaged))["y"].tolist() == [2, 3]
        except InputError:
            refused += 1
    assert refused > 50


@pytest.mark.parametrize("style", [2, 3], ids=["h:mm:ss", "[h]:mm:ss"])
def test_hours_past_a_day_are_durations(style):
    hours = [0, 12, 24, 36, 48, 60, 72, 1500, *[-1.5] * (style == 3)]
    data = rows(["t", "y"], *([(f's="{style}"', h / 24), 1 + h / 10] for h in hours))
    table = read_table(workbook(Data=data))
    assert (table["t"] / np.timedelta64(1, "h")).tolist() == hours
    assert fit("y ~ t", table).coefficients[0] == pytest.approx(1)


def test_dates_that_start_in_1900_are_dates():
    data = rows(["d", "y"], [('s="1"', 2), 1], [('s="1"', 400), 2])
    assert read_table(workbook(Data=data))["d"][0] == np.datetime64("1900-01-02")


def test_a_sheets_cells_are_written_as_it_shows_them():
    table = read_table(workbook(Data=rows(["x", "y"], [1.234, "2.10"], [2, "C5"])))
    assert next(table.written(9)).tolist() == [["1.234", "2.10"], ["2", "C5"]]


def test_dates_late_in_1900_are_dates():
    data = rows(["d", "y"], [('s="1"', 92), 1], [('s="1"', 200), 2])
    assert read_table(workbook(Data=data))["d"][0] == np.datetime64("1900-04-01")
