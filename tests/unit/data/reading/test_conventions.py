"""One column has one convention, and a second file follows the first."""

import pickle

import numpy as np
import pytest

import squarely as sq
from squarely.data.reading.options import ReadOptions
from squarely.data.reading.reader import read
from squarely.data.reading.report import AmbiguityError

nan = float("nan")


def table_of(text, **options):
    return sq.read_table(text.replace(" / ", "\n").encode(), **options)


def column_of(cells, name="v", **options):
    return table_of(
        " / ".join([f"{name}\ty", *(f"{c}\t{i}" for i, c in enumerate(cells))]), **options
    )


def seconds(cells, name="v", **options):
    return (column_of(cells, name, **options)[name] / np.timedelta64(1, "s")).tolist()


def years(cells, **options):
    return (column_of(cells, **options)["v"].astype("M8[Y]").astype(int) + 1970).tolist()


def test_a_comma_among_decimal_points_may_be_a_list():
    content = b'opt,y\n1,2.5\n2,3.1\n"1,3",5.2\n"2,4",6.5\n3,1.5\n'
    reading = read(content, ReadOptions())
    assert reading.table["opt"].tolist() == ["1", "2", "1,3", "2,4", "3"]
    ((choice,),) = reading.choices.values()
    assert read(content, choice.options).table["opt"].tolist() == [1, 2, 1.3, 2.4, 3]


@pytest.mark.parametrize("text", ['v,y / "0,5",2.5 / 2,3.5', "v\ty / 0,5\t1 / 2.5\t2 / 1.5\t3"])
def test_a_decimal_mark_that_is_not_the_usual_one_is_named(text):
    table = table_of(text)
    assert (table["v"][0], [note.rows for note in table.notes]) == (0.5, [(1,)])


def test_a_race_drops_the_hours_of_its_shorter_times():
    table = table_of("km,time / 5,25:30 / 10,52:10 / 15,1:21:00 / 21.1,1:55:30")
    assert sq.fit("time ~ km", table).coefficients[1] == pytest.approx(336.5, abs=0.05)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["5:30", "11:00", "1:02:00"], [330, 660, 3720]),
        (["8:15:30", "17:00", "18:00"], [29730, 61200, 64800]),
        (["1:30.5", "2:10", "75:00.0"], [90.5, 130, 4500]),
        (["-1:30", "0:45", "-0:00:10", "2:00:01"], [-5400, 2700, -10, 7201]),
    ],
)
def test_the_other_times_tell_hours_from_minutes(cells, expected):
    assert seconds(cells) == expected


def test_times_of_two_parts_can_be_minutes():
    content = b"t,y\n25:30,1\n52:10,2\n"
    ((choice,),) = read(content, ReadOptions()).choices.values()
    assert read(content, choice.options).table["t"][0] == np.timedelta64(1530, "s")
    assert seconds(["25:30"], clock="minutes") == seconds(["25:30"], "t (mm:ss)") == [1530]
    assert seconds(["25:30"], "t (hh:mm:ss)") == [91800]


def test_two_digit_years_make_one_run():
    table = column_of([f"12/31/{year}" for year in range(66, 72)])
    assert sq.fit("y ~ v", table).coefficients[1] == pytest.approx(0.002738, abs=1e-6)
    assert "1966 to 1971" in table.notes[0].message
    assert years(["1/31/45", "1/31/80", "1/31/05"]) == [1945, 1980, 2005]
    assert years(["1/31/70", "1/31/24"]) == [1970, 2024]
    assert years(["1/31/1931", "1/31/32"]) == [1931, 1932]


def test_years_far_ahead_can_be_moved_back_a_century():
    content = b"d,y\n1/31/50,1\n1/31/55,2\n"
    ((choice,),) = read(content, ReadOptions()).choices.values()
    assert str(read(content, choice.options).table["d"][0]).startswith("1950")


@pytest.mark.parametrize("cells", [["2001-02", "2002-03", "2003-04"], ["1999/00", "2008/09"]])
def test_seasons_are_text(cells):
    assert column_of(cells)["v"].tolist() == cells


def test_months_are_not_seasons():
    assert years(["2001-02", "2001-03"]) == [2001, 2001]


@pytest.mark.parametrize(("zone", "time"), [("GMT+2", "08:15"), ("UTC-3:30", "13:45")])
def test_short_zones(zone, time):
    table = table_of(f"t,y / 2023/09/14 10:15:32 AM {zone},1 / 2023/09/15 1:15:32 PM {zone},2")
    assert table["t"][0] == np.datetime64(f"2023-09-14T{time}:32")


@pytest.mark.parametrize(
    ("cells", "expected", "rows"),
    [
        (["6.2 b", "6.3 b", "2.8", "3.7 b"], [6.2, 6.3, 2.8, 3.7], (1, 2, 4)),
        (["6.2 e", "6.3 bp", "2.8", "3.7 s"], [6.2, 6.3, 2.8, 3.7], (1, 2, 4)),
        (["12.5", "13.1*", "14**", "15 †"], [12.5, 13.1, 14, 15], (2, 3, 4)),
        (["12", "13 Provisional", "14 Provisional"], [12, 13, 14], (2, 3)),
        (["12.5", "13.1 (p)", "14[2]", "15.5 prov."], [12.5, 13.1, 14, 15.5], (2, 3, 4)),
        (["6.2a", "6.3ab", "2.8c"], [6.2, 6.3, 2.8], (1, 2, 3)),
        (["500 BC", "300 BC", "200"], [500, 300, 200], (3,)),
        (["70°F", "72°F", "21"], [70, 72, 21], (3,)),
        (["950", "1.2 b", "3.1 b"], [nan, 1.2, 3.1], (1,)),
        (["5", "6", "7", "2 kg"], [5, 6, 7, nan], (4,)),
    ],
)
def test_flags_are_no_units_and_the_rows_are_named(cells, expected, rows):
    table = column_of(cells)
    np.testing.assert_array_equal(table["v"], expected)
    assert [note.rows for note in table.notes] == [rows]


def test_flagged_numbers_can_be_left_out():
    content = b"v,y\n2.5,1\n2.5*,2\n3.5 p,3\n4.5,4\n"
    ((choice,),) = read(content, ReadOptions()).choices.values()
    table = read(content, choice.options).table
    np.testing.assert_array_equal(table["v"], [2.5, nan, nan, 4.5])
    assert not table.notes


def test_a_flag_far_down_a_long_column_keeps_its_number():
    cells = [f"{i}.5" for i in range(3000)]
    cells[1234] += " Provisional"
    assert column_of(cells)["v"][1234] == 1234.5


@pytest.mark.parametrize(
    ("cells", "levels"),
    [
        (["control", "10mg", "20mg"], ["10mg", "20mg", "control"]),
        (["None", "10", "20"], ["10", "20", "None"]),
        (["1.1", "1.10", "1.2"], ["1.1", "1.10", "1.2"]),
        (
            ["202401050000000001", "202401050000000002"],
            ["202401050000000001", "202401050000000002"],
        ),
        (["5", "10", "10.0", "-", "NA"], ["5", "10"]),
        (["5 mg", "10 mg", "10mg"], ["5", "10"]),
    ],
)
def test_categories_lose_no_cell(cells, levels):
    fit = sq.fit("y ~ factor(v) - 1", column_of(cells * 2))
    assert fit.names == [f"v[{level}]" for level in levels]
    assert not any(note.kind == "unreadable_cells" for note in fit.notes)


def test_a_baseline_and_a_code_for_missing_hold_among_text():
    table = column_of(["control", "10mg", "20mg", "-999", "30mg"] * 2, missing=-999)
    assert sq.fit('y ~ factor(v, ref = "20")', table).names[1:] == [
        "v[10mg]",
        "v[30mg]",
        "v[control]",
    ]


def test_a_table_from_a_file_can_be_pickled():
    table = pickle.loads(pickle.dumps(column_of(["control", "10mg", "20mg"] * 2)))
    assert sq.fit("y ~ factor(v)", table).n == 6


@pytest.mark.parametrize("like", [True, False])
def test_levels_that_look_like_numbers_are_matched_as_written(like):
    first = column_of(["1.10", "1.1", "2.50", "beta", "beta", "beta", "beta"])
    second = table_of("v / 1.10 / 1.1 / 2.50", like=first if like else None)
    assert sq.fit("y ~ v", first).predict(second).value == pytest.approx([0, 1, 2], abs=1e-12)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("v;y / 1.200;3,5 / 950;2,5", "v / 1.100", 1100),
        ("v;y / 950;3,5 / 800;2,5", "id,V / a,1.100", 1100),
        ('v,y / "1,200",3.5 / 950,2.5', "v\tid / 1,100\ta", 1100),
        ("v;y / 1.200;3,5 / 950;2,5", "v / 1.100 / 2.5", 1.1),
        ("v,y / 13/01/2024,1", "v / 03/04/2024", np.datetime64("2024-04-03")),
        ("v,y / 12/31/66,1 / 12/31/71,2", "v / 01/02/65", np.datetime64("1965-01-02")),
        ("v,y / 25:30,1 / 1:21:00,2", "v / 30:00", np.timedelta64(30, "m")),
        ("v,y / 2001-02,1 / 2002-03,2", "v / 2001-02", "2001-02"),
        ("v,y / 007,1 / 123,2", "v / 123", "123"),
    ],
)
def test_a_second_file_is_read_as_the_first_was(first, second, expected):
    table = table_of(second, like=table_of(first))
    assert table[list(table)[-1] if "V" in table else "v"][0] == expected


@pytest.mark.parametrize(
    ("first", "second"),
    [("v,y / 5 mg,1 / 7 mg,2", "v / 2 g / 3 g"), ("v,y / 2024-01-31,1", "v / 2030 / 2031")],
)
def test_a_second_file_in_other_terms_gives_no_values(first, second):
    table = table_of(second, like=table_of(first))
    assert np.isnan(table["v"]).all()
    assert table.notes[0].rows == (1, 2)


def test_a_second_file_at_odds_with_the_first_is_asked_about():
    with pytest.raises(AmbiguityError, match="decimal"):
        table_of("v;w / 1,200;3 / 1,350;4", like=table_of("v,y / 1.5,2"))


def test_a_second_file_keeps_the_codes_for_missing():
    first = table_of("v,y / 1,2 / -999,3", columns={"v": {"missing": -999}})
    assert np.isnan(table_of("v / -999 / 2", like=first)["v"][0])


def test_a_raised_figure_is_a_flag():
    table = column_of(["4.4¹", "3.5", "5.5"])
    assert table["v"].tolist() == [4.4, 3.5, 5.5]
    assert [note.rows for note in table.notes] == [(1,)]


def test_the_afternoon_as_spanish_forms_write_it():
    table = column_of(["2023/09/14 1:15:32 p. m. GMT-3"])
    assert table["v"][0] == np.datetime64("2023-09-14T16:15:32")


def test_what_could_be_a_list_is_noted_where_the_file_has_no_other_decimals():
    (note,) = table_of('opt,y / 1,25 / 2,31 / "1,3",52 / "2,4",65').notes
    assert "list" in note.message


def test_a_second_file_that_overrules_the_decimal_mark_says_so():
    table = table_of("m / 1.100 / 1.5", like=table_of("m;y / 1.200;3,5 / 950;2,5"))
    assert "is read as 1.1" in table.notes[0].message


def test_a_second_file_keeps_rows_without_values_at_both_ends():
    first = table_of("x,y / 1,2 / 2,5")
    table = table_of("city,x / North,tbd / South,tbd / Ulm,3 / Kiel,4 / K-9, / 東京,", like=first)
    assert table["city"].tolist() == ["North", "South", "Ulm", "Kiel", "K-9", "東京"]


def test_stray_quotes_around_a_short_row_swallow_nothing_and_are_noted_once():
    table = table_of("x,y,n" + ' / 1,2,"a / 2,4 / 7,9,c"' * 3)
    assert table["y"].tolist() == [2, 4, 9] * 3
    assert sum("Quotes" in note.message for note in table.notes) == 1


def test_an_older_scene_keeps_the_names_that_its_formula_holds():
    content = b"Q1,Q2,Q3\nage,pay,tax\nA,B,C\n1,2,3\n4,5,7\n"
    assert list(read(content, ReadOptions(), numbering=1).table) == ["A", "B", "C"]
