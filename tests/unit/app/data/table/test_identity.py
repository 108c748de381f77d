"""Rows and columns keep what was done to them, through other steps and new versions of the file."""

import random
from contextlib import suppress

import pytest

from squarely.app.data.scene import HoldOut
from squarely.data.steps.steps import RowFilter
from unit.app.data.steps import csv_of
from unit.app.data.table.sheet import Refusal, Sheet

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo"]
COLUMNS = {
    "name": NAMES,
    "x": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
    "a": [2.1, 3.9, 6.2, 8.4, 9.7, 12.5, 13.8, 16.6, 18.3, 19.1],
    "b": [2.2, 4.3, 5.9, 7.7, 10.4, 11.6, 14.4, 15.7, 17.5, 20.8],
}
FILE = csv_of(**COLUMNS)


@pytest.mark.parametrize("method", ["shuffle", "last"])
def test_no_step_moves_a_row_across_the_split(method):
    sheet = Sheet(FILE, "a ~ x", hold_out=HoldOut(method, 0.3))
    held = set(sheet.having("held_out", "name"))
    assert len(held) == 3
    sheet.on("insert_rows", rows=2).paste("P\t1\t2\t3\nQ\t2\t3\t4")
    held |= {"P", "Q"} & set(sheet.having("held_out", "name"))
    sheet.on("delete_rows", row=4).on("insert_rows", row=1).filter("x != 9").stack("a", "b")
    assert sorted(sheet.having("held_out", "name")) == sorted(2 * list(held - {"Cy", "Ida"}))


@pytest.mark.parametrize("method", ["shuffle", "last"])
def test_a_typed_table_holds_out_its_share(method):
    sheet = Sheet(hold_out=HoldOut(method, 0.25)).paste(
        "".join(f"{k}\t{k * k}\n" for k in range(40))
    )
    assert abs(len(sheet.on("insert_rows", 40, rows=9).having("held_out", "x")) - 10) <= 1


@pytest.mark.parametrize("seed", range(25))
def test_any_actions_agree_with_a_list_of_lists(seed):
    chance, sheet = random.Random(seed), Sheet(FILE, "a ~ x")
    rows = [
        {"cells": [*map(str, row)], "out": False} for row in zip(*COLUMNS.values(), strict=True)
    ]
    for turn in range(25):
        width = len(sheet.columns)
        row, count, column = (
            chance.randrange(len(rows) + 1),
            chance.randint(1, 3),
            chance.randrange(1, width),
        )
        match chance.choice(
            ["type"] * 3 + ["insert", "delete", "exclude", "widen", "narrow", "reread"]
        ):
            case "type":
                sheet.type(row, column, text := str(chance.randint(1, 20)))
                rows += [{"cells": [""] * width, "out": False}] * (row == len(rows))
                rows[row]["cells"][column] = text
            case "insert":
                sheet.on("insert_rows", row, rows=count)
                rows[row:row] = [{"cells": [""] * width, "out": False} for _ in range(count)]
            case "delete":
                sheet.on("delete_rows", row, rows=count)
                del rows[row : row + count]
            case "exclude":
                sheet.on("exclude", row, rows=count)
                for each in rows[row : row + count]:
                    each["out"] = True
            case "widen":
                sheet.on("insert_columns", column=column, columns=count)
                for each in rows:
                    each["cells"][column:column] = [""] * count
            case "narrow" if width > 3:
                sheet.on("delete_columns", column=column)
                for each in rows:
                    del each["cells"][column]
            case "reread" if sheet.data.model.formula:
                assert sheet.load(FILE, first_year=1900 + turn)["lost"] == []
        shown = sheet.ask("data_rows", block={"rows": 200, "columns": 90})["rows"]
        assert [{"cells": r["cells"], "out": r["status"] == "excluded"} for r in shown] == rows


@pytest.fixture
def worked():
    sheet = Sheet(FILE, "a ~ x", excluded=(7,)).type(1, 2, "4").on("delete_rows", 3)
    sheet.on("insert_rows", 4).paste("New\t5.5\t11\t11.2", 4).rename("x", "dose (mg)")
    return sheet.derive("m", "mean(a, b)").set("m ~ dose").filter(RowFilter("x", range=("", "9")))


def test_a_new_version_keeps_every_step(worked):
    cells, coefficients = worked.cells(), worked.fit.coefficients
    header, *lines = FILE.splitlines()
    assert worked.load("\n".join([header, "Zed,11,22,23", *lines]))["lost"] == []
    assert worked.cells() == [["Zed", "11", "22", "23", "22.5"], *cells]
    assert worked.having("excluded", "name") == ["Gus"]
    assert worked.fit.coefficients == pytest.approx(coefficients)


def test_another_reading_keeps_the_steps_on_its_lines(worked):
    cells = worked.cells()
    assert worked.load(FILE, header_line=1, first_line=4)["lost"] == [
        "what was typed for a in row 2"
    ]
    assert (worked.cells(), worked.having("excluded", "name")) == (cells[2:], ["Gus"])


def test_a_download_comes_back_without_doubling_anything(worked):
    cells = worked.cells()
    reply = worked.load(worked.export("table"))
    assert "the expression for m, which the file has now" in reply["lost"]
    assert [row[:4] for row in worked.cells()] == [row[:4] for row in cells]
    assert (worked.data.steps.rows, worked.data.steps.cells, worked.data.steps.columns) == (
        None,
        None,
        (),
    )
    assert (worked.having("excluded", "name"), worked.having("filtered", "name")) == (
        ["Gus"],
        ["Jo"],
    )


def test_another_run_keeps_the_columns_and_names_what_it_loses(worked):
    other = COLUMNS | {"a": [value + 0.05 for value in COLUMNS["a"]]}
    assert worked.load(csv_of(**other))["lost"] == [
        "the deletion of the file's row 4",
        "the inserted row 5",
        "what was typed for a in row 2",
        "the exclusion of row 7",
    ]
    assert (worked.data.model.formula, worked.fit.n) == ("m ~ dose", 9)


def test_what_rests_on_a_lost_column_is_named(worked):
    lost = worked.load(csv_of(**{key: COLUMNS[key] for key in ("name", "a", "b")}))["lost"]
    assert {"the name dose (mg) for x", "the filter dose <= 9", "the formula m ~ dose"} <= set(lost)
    lost = worked.load(csv_of(name=NAMES, a=COLUMNS["a"], c=COLUMNS["x"]))["lost"]
    assert "the derived column m = mean(a, b)" in lost


def test_a_name_that_the_new_version_has_is_given_up():
    sheet = Sheet(FILE, "a ~ x").rename("x", "z").derive("x", "2a")
    lost = sheet.load(csv_of(**COLUMNS, z=range(10)))["lost"]
    assert lost == ["the name z for x", "the added column x"]
    assert (sheet.data.model.formula, sheet.column("x")[0]) == ("a ~ x", "1")


def test_a_stack_goes_along_or_is_named():
    sheet = Sheet(FILE, "a ~ x").stack("a", "b").on("exclude", 3)
    assert sheet.load(FILE + "Kay,11,22,23\n")["lost"] == []
    assert (sheet.fit.n, sheet.having("excluded", "value")) == (21, ["4.3"])
    assert "the stacking of a and b" in sheet.load(FILE.replace(",b\n", ",c\n"))["lost"]
    assert list(sheet.columns) == ["name", "x", "a", "c"]


def test_a_file_does_not_take_over_a_typed_table():
    sheet = Sheet().paste("1\t2\n3\t4")
    assert sheet.load("x,y\n5,6\n7,9\n")["origin"] == "new"
    assert sheet.cells() == [["5", "6"], ["7", "9"]]


TEXTS = [
    "",
    "1",
    "2,5",
    "1,200",
    "abc",
    "NA",
    "2024-01-31",
    "1/2/24",
    "9:30",
    "1e308",
    "-1e308",
    "5%",
    "#REF!",
]
EXPRESSIONS = [
    "x/2",
    "mean(x, a, 3)",
    "sd(x, y)",
    "name == 'Cy'",
    "scale(x)",
    "1",
    "V3",
    "x >",
    "value^9",
]
ON_BLOCKS = [
    "fill_down",
    "restore",
    "insert_rows",
    "delete_rows",
    "insert_columns",
    "delete_columns",
    "exclude",
]


def random_step(sheet, chance):
    pick, keys = chance.choice, [column["key"] for column in sheet.columns.values()]
    block = [chance.randrange(size) for size in (8, 5, 4, 3)]
    order = {"sort": pick([None, *keys]), "descending": pick([True, False]), "hide_filtered": True}
    pasted = "\n".join("\t".join(chance.choices(TEXTS, k=3)) for _ in range(3))
    key, ends = pick(keys), (pick(TEXTS), pick(TEXTS))
    steps = [
        lambda: sheet.on("type", *block, text=pick(TEXTS), order=order),
        lambda: sheet.on("paste", *block, text=pasted, order=order),
        lambda: sheet.on(pick(ON_BLOCKS), *block, order=order),
        lambda: sheet.on(pick(ON_BLOCKS), *block),
        lambda: sheet.do(
            "name", key=key, name=pick(["x", "X", "a (m)", "a [s]", "pi", "`", "value"])
        ),
        lambda: sheet.derive(pick(["", "u", "a (cm)"]), pick(EXPRESSIONS)),
        lambda: sheet.do("stack", keys=chance.sample(keys, min(pick([0, 2, 2, 3]), len(keys)))),
        lambda: sheet.filter(
            pick(["x > 2", "", RowFilter(key, levels=ends), RowFilter(key, range=ends)])
        ),
        lambda: sheet.set(hold_out=HoldOut(pick(["none", "shuffle", "last"]))),
        lambda: sheet.set(pick(["a ~ .", "y ~ factor(x)", "a ~ factor(x)", "u ~ x"])),
        lambda: sheet.load(pick([FILE, FILE + "Kay,11,22,23\n", sheet.export("table")])),
        lambda: sheet.load(pick([FILE, sheet.export("table")]), "second"),
    ]
    pick(steps)()


@pytest.mark.parametrize("seed", range(30))
def test_any_steps_get_an_answer_or_a_refusal(seed):
    chance = random.Random(seed)
    sheet = Sheet(FILE if seed % 2 else None)
    for _ in range(20):
        with suppress(Refusal):
            random_step(sheet, chance)
        assert len(sheet.rows()) == sheet.ask("data_table")["row_count"]
        sheet.ask(chance.choice(["data_profiles", "data_overview"]))
        sheet.ask("data_filter_choices", key=chance.choice(list(sheet.columns.values()))["key"])
        with suppress(Refusal):
            sheet.ask(chance.choice(["data_fit", "data_columns", "data_prediction"]))
            sheet.export(chance.choice(["rows", "held_out", "second", "python"]))
            sheet.ask("data_equation", language="python")


def test_typed_values_keep_their_meaning_in_a_version_with_other_conventions():
    sheet = Sheet(
        "day;x;y\n13/01/2024;1,125;2\n14/01/2024;2,5;3\n15/01/2024;3,5;5\n16/01/2024;0,5;6\n",
        "y ~ x",
    )
    sheet.paste("02/03/2024\t1,750").filter(RowFilter("x", range=("1,250", "")))
    sheet.load(
        "day,x,y\n01/13/2024,1.125,2\n01/14/2024,2.5,3\n01/15/2024,3.5,5\n01/16/2024,0.5,6\n"
        '01/17/2024,"1,300.5",7\n'
    )
    assert sheet.having("used", "x") == ["1.75", "2.5", "3.5", "1300.5"]
    assert sheet.column("day")[0] == "2024-03-02"


def test_a_version_in_another_unit_says_so():
    sheet = Sheet("L,T\nm,s\n1,2\n2,2.8\n3,3.5\n", "T ~ L").rename("L", "length", unit="m")
    sheet.load("L,T\ncm,s\n100,2\n200,2.8\n300,3.5\n")
    assert list(sheet.columns) == ["length (cm)", "T"]
    assert sheet.notes == ["length is now in cm, not m. Nothing was converted."]
