"""Cells as people write them."""

import io

import numpy as np
import pytest

from squarely.data.reading.options import ReadOptions
from squarely.data.reading.reader import read, read_table
from squarely.data.reading.report import AmbiguityError

nan = float("nan")


def file_of(cells, separator=",", name="v"):
    rows = [f'{i}{separator}"{cell}"' for i, cell in enumerate(cells)]
    return "\n".join([f"i{separator}{name}", *rows]).encode()


def column(cells, separator=",", **options):
    return read_table(file_of(cells, separator), **options)["v"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([" 1,200 ", "2,400", "950"], [1200, 2400, 950]),
        (["0,435", "1,200"], [0.435, 1.2]),
        (["1,200", "2.5"], [1200, 2.5]),
        (["1.234", "2.500"], [1.234, 2.5]),
        (["1.234", "2.500,75"], [1234, 2500.75]),
        (["1.234.567", "1.200"], [1234567, 1200]),
        (["1,234,567.5", "12,34,567", "1'234.5"], [1234567.5, 1234567, 1234.5]),
        (["1 234,5", "1\u00a0234", "1\u202f234\u202f567"], [1234.5, 1234, 1234567]),
        (["1.5", "2,5", "3.25"], [1.5, 2.5, 3.25]),
        (["−1.5", "(2.5)", "3.5-", "+4", "–5"], [-1.5, -2.5, -3.5, 4, -5]),
        (["$1,200.50", "-$3", "$-4", "($5.00)", "$ (6)", "7"], [1200.5, -3, -4, -5, -6, 7]),
        (["1.200,50 €", "3 €"], [1200.5, 3]),
        (["12.5%", "7 %", "0", "0.05"], [12.5, 7, 0, nan]),
        (["5 mg", "7.5mg", "9"], [5, 7.5, 9]),
        (["5", "6", "7", "2k"], [5, 6, 7, nan]),
        (["1e3", "1.5E-2", "2.5D+01", ".5", "5."], [1000, 0.015, 25, 0.5, 5]),
        (["1,500E+03", "2,250E-01"], [1500, 0.225]),
        (["１２．５", "\u200e3"], [12.5, 3]),
        (["1e308", "1e-308", "1e999", "inf"], [1e308, 1e-308, nan, nan]),
        (["1", "NA", "?", "#N/A", "", "-", "None", "0"], [1, nan, nan, nan, nan, nan, nan, 0]),
        (["<LOD", "n.d.", "<0.5", "#DIV/0!", "3"], [nan, nan, nan, nan, 3]),
        (["1", "2", "3", "4", "1_2", "1,2,3", "1 2"], [1, 2, 3, 4, nan, nan, nan]),
        (["01", "02", "12"], [1, 2, 12]),
        (["950", "1.2K", "3K"], [nan, 1.2, 3]),
        ([":", "***", "trace", "OVRFLW", "3"], [nan, nan, nan, nan, 3]),
    ],
)
def test_numbers(cells, expected):
    np.testing.assert_array_equal(column(cells), np.array(expected, float), strict=True)


def test_a_number_on_another_scale_is_named_as_such():
    (note,) = read_table(file_of(["950", "1.2K", "3K"])).notes
    assert note.message == """"v" has no value in row 1: "950" is not in the column's unit, "K"."""


@pytest.mark.parametrize(
    ("cells", "seconds"),
    [
        (["00:59.5", "01:30.25"], 30.75),
        (["2020-01-01_10:00:00", "2020-01-01_10:01:00"], 60),
        (["2020-01-01 10:00:00:250", "2020-01-01 10:00:01:500"], 1.25),
    ],
)
def test_times_as_loggers_write_them(cells, seconds):
    assert np.diff(column(cells))[0] / np.timedelta64(1, "s") == seconds


def test_a_log_that_passes_midnight_is_noted():
    (note,) = read_table(file_of(["23:58:00", "23:59:00", "00:00:00"])).notes
    assert "midnight" in note.message
    assert not read_table(file_of(["23:58:00", "09:00:00", "08:00:00"])).notes


def test_an_open_text_file_is_read():
    assert read_table(io.StringIO("é,y\n1,2\n"))["é"].tolist() == [1]


def test_the_decimal_comma_of_a_semicolon_file():
    table = read_table(b"x;y;n\n0,5;1,250;1.200\n1,5;3,250;950\n")
    assert [table[name].tolist() for name in table] == [[0.5, 1.5], [1.25, 3.25], [1200, 950]]


def test_the_reading_of_a_thousands_comma_is_shown():
    table = read_table(b'Week no,Net sales\n1," 1,200 "\n2," 2,400 "\n3," 3,600 "\n')
    assert table["Net sales"].tolist() == [1200, 2400, 3600]
    assert "is read as 1200" in table.notes[0].message


@pytest.mark.parametrize(
    ("cells", "separator"),
    [
        (["1,200", "2,400"], "\t"),
        (["1.200", "2.400"], ";"),
        (["1.200", "950"], "\t"),
        (["1,200", "2,5", "3.5"], ","),
    ],
)
def test_a_mark_that_nothing_settles_is_asked_about(cells, separator):
    with pytest.raises(AmbiguityError, match=r"decimal='\.' or decimal=','") as caught:
        column(cells, separator)
    tables = [read(file_of(cells, separator), c.options).table for c in caught.value.choices]
    assert {table["v"][0] for table in tables} == {1.2, 1200}


def test_a_late_cell_changes_the_reading_of_earlier_ones():
    rows = [f"{i};{i % 7}" for i in range(5000)]
    rows[1234], rows[4321] = "1;1.200", "1;2.500,5"
    values = read_table("\n".join(["i;v", *rows]).encode())["v"]
    assert values[[1234, 4321]].tolist() == [1200, 2500.5]


def test_stray_words_are_listed_with_row_and_line():
    reading = read(b"# run 4\nx,y\n1,2\n\n2,<LOD\n3,NA\n4,8\n", ReadOptions())
    stray = reading.left_out[-1]
    assert (stray.line, stray.row, stray.column, stray.text) == (5, 2, "y", "<LOD")
    assert (reading.columns[1].missing, reading.columns[1].unreadable) == (2, 1)


def test_options_for_numbers():
    assert np.isnan(column(["1", "-999.0", "x", "2"], missing=[-999, "x"])[1:3]).all()
    assert column(["5%", "50%"], percent_as_fraction=True).tolist() == [0.05, 0.5]
    assert column(["1.50", "2"], columns={"v": "text"}).tolist() == ["1.50", "2"]
    assert column(["TRUE", "false"], columns={"v": {"type": "number"}}).tolist() == [1, 0]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([" a", "a ", "a\u00a0", "NA", ""], ["a", "a", "a", None, None]),
        (["None", "Low", "-"], ["None", "Low", "-"]),
        (["NA", "EU", "APAC"], ["NA", "EU", "APAC"]),
        (["007", "012", "100"], ["007", "012", "100"]),
        (["TRUE", "false", "True"], ["TRUE", "FALSE", "TRUE"]),
        (["Male", "male", "MALE", "male", "female"], ["male"] * 4 + ["female"]),
        (["AA", "Aa", "aa", "AaBb", "AABB"], ["AA", "Aa", "aa", "AaBb", "AABB"]),
        (["Zu\u0308rich", "Zürich"], ["Zürich", "Zürich"]),
        (["1A", "2A", "1B", "2B"], ["1A", "2A", "1B", "2B"]),
        (["1st", "2nd", "3rd"], ["1st", "2nd", "3rd"]),
        (["<18", "18-25", ">65"], ["<18", "18-25", ">65"]),
        (["<50K", ">50K", "<50K"], ["<50K", ">50K", "<50K"]),
        (["2011-12", "2012-13", "2013-14"], ["2011-12", "2012-13", "2013-14"]),
        (["5 mg", "2 g"], ["5 mg", "2 g"]),
    ],
)
def test_categories(cells, expected):
    assert column(cells).tolist() == expected


def test_a_usual_code_can_be_kept_as_a_category():
    assert column(["NA", "K"], not_missing="NA").tolist() == ["NA", "K"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["2024-04-03", "2024/1/31"], ["2024-04-03", "2024-01-31"]),
        (["03/04/2024", "31/1/2024"], ["2024-04-03", "2024-01-31"]),
        (["4/3/24", "1/31/99"], ["2024-04-03", "1999-01-31"]),
        (["03.04.2024", "01.02.2024"], ["2024-04-03", "2024-02-01"]),
        (["3 Apr 2024", "31-JAN-24", "1. März 2024"], ["2024-04-03", "2024-01-31", "2024-03-01"]),
        (["Wed, April 3rd, 2024", "03APR2024"], ["2024-04-03", "2024-04-03"]),
        (["Jan-24", "Dec-99"], ["2024-01-01", "1999-12-01"]),
        (["2024-04", "Jan 2024", "2024-Q3"], ["2024-04-01", "2024-01-01", "2024-07-01"]),
        (
            ["2024-04-03T10:30:15.25Z", "2024-04-03 12:00+02:00"],
            ["2024-04-03T10:30:15.25", "2024-04-03T10"],
        ),
        (["1/31/2024 12:05 AM", "1/31/2024 1:05 pm"], ["2024-01-31T00:05", "2024-01-31T13:05"]),
        (
            ["2024-02-28", "2023-02-29", "2024-02-29", "2024-03-01", ""],
            ["2024-02-28", "NaT", "2024-02-29", "2024-03-01", "NaT"],
        ),
    ],
)
def test_dates(cells, expected):
    np.testing.assert_array_equal(column(cells), np.array(expected, "M8[us]"), strict=True)


@pytest.mark.parametrize("cell", ["20240403", "45385"])
def test_numbers_under_the_name_date_are_dates(cell):
    assert read_table(file_of([cell], name="Start date"))["Start date"] == np.datetime64(
        "2024-04-03"
    )
    assert read_table(file_of([cell], name="candidates"))["candidates"] == float(cell)


def test_times_of_day():
    seconds = column(["0:30", "13:00:01.5", "1:00 PM", "25:00"]) / np.timedelta64(1, "s")
    assert seconds.tolist() == [1800, 46801.5, 46800, 90000]


@pytest.mark.parametrize("cells", [["03/04/2024", "05/06/2024"], ["13/01/2024", "01/13/2024"]])
def test_an_order_that_the_dates_do_not_show_is_asked_about(cells):
    with pytest.raises(AmbiguityError, match="date_order='dmy' or date_order='mdy'"):
        column(cells)


def test_a_given_date_order_is_used():
    assert column(["03/04/2024"], date_order="mdy")[0] == np.datetime64("2024-03-04")


def test_letter_case_can_be_kept():
    assert column(["Male", "male"], keep_case=True).tolist() == ["Male", "male"]


def test_unquoted_decimal_commas_between_commas_are_asked_about():
    with pytest.raises(AmbiguityError, match="2 names, but the rows have 4 fields"):
        read_table(b"x,y\n1,5,2,3\n2,5,3,1\n")
