"""Rows of totals and statistics are told from data by their values and their labels."""

import numpy as np
import pytest

import squarely as sq
from squarely.data.reading.options import ReadOptions
from squarely.data.reading.reader import read

LAB = "id,x,y / a,11.2,30.1 / b,12.9,28.3 / c,14.1,26.0 / d,15.5,24.9"
NAMED = "who,x,y / Ada,11.2,30.1 / Bertil,12.9,28.3 / Cleo,14.1,26.0 / Dmitri,15.5,24.9"
NUMBERED = "no,x,y / 1,11.2,30.1 / 2,12.9,28.3 / 3,14.1,26.0 / 4,15.5,24.9"


def content_of(text):
    return text.replace(" / ", "\n").encode()


def kept(table, name="y"):
    return table[name][~np.isnan(table[name])].tolist()


@pytest.mark.parametrize("data", [LAB, NAMED, NUMBERED])
@pytest.mark.parametrize(
    "rows",
    [
        "Mean,13.4,27.3 / SD,1.8,2.3",
        "SD,1.8,2.3 / Mean,13.4,27.3",
        "n,4,4 / Range,4.3,5.2 / %RSD,13.6,8.5 / SEM,0.91,1.17 / Average,13,27",
        "Mean,13.425,27.325 / 95% CI,2.90,3.71 / Std. Dev.,1.82,2.33",
        "95% CI,2.90,3.71 / Mean,13.4,27.3",
        "Mean,13.4,27.3 / RSD,13.6%,8.5%",
        "Keskiarvo,13.4,27.3 / Keskihajonta,1.8,2.3",
        "Yhteensä,53.7,109.3",
        "平均,13.4,27.3",
        ",, / Total,53.7,27.3",
    ],
)
def test_statistics_below_the_data_are_left_out(data, rows):
    table = sq.read_table(content_of(f"{data} / {rows}"))
    fit = sq.fit("y ~ x", table)
    assert fit.n == 4
    assert fit.coefficients[1] == pytest.approx(
        np.polyfit([11.2, 12.9, 14.1, 15.5], [30.1, 28.3, 26.0, 24.9], 1)[0]
    )
    assert any("summary" in note.message for note in fit.notes)


def test_labels_of_summaries_have_no_say_in_the_type_of_their_column():
    text = "x,y / 1,2.5 / 2,4.1 / 3,6.3 / Mean,4.3 / SD,1.9 / SEM,1.1 / n,3"
    assert sq.read_table(content_of(text))["x"].tolist() == [1, 2, 3]


@pytest.mark.parametrize("word", ["Mittelwert", "Keskiarvo", "Μέσος όρος", "ortalama", "x̄"])
@pytest.mark.parametrize("groups", [("A", "B", "C"), ("Wasser", "Boden", "Luft")])
def test_each_groups_mean_is_left_out_in_any_language(word, groups):
    values = [
        ("1", "0,10", "0,12", "0,11"),
        ("2", "0,21", "0,23", "0,22"),
        ("3", "0,30", "0,34", "0,32"),
    ]
    lines = [
        f"{label};{c};{e}"
        for group, (c, *readings) in zip(groups, values, strict=True)
        for label, e in zip((group, group, word), readings, strict=True)
    ]
    table = sq.read_table("\n".join(["Probe;c;E", *lines]).encode())
    assert kept(table, "E") == [0.1, 0.12, 0.21, 0.23, 0.3, 0.34]


@pytest.mark.parametrize(
    "rows",
    [
        "A,1.5 / A,2.7 / Mean A,2.1 / B,5.2 / B,6.8 / Mean B,6.0 / Grand mean,4.05",
        "A,1.5 / A,2.7 / B,5.2 / B,6.8 / Mean A,2.1 / Mean B,6.0",
        "A,1.5 / A,2.7 / Sum,4.2 / B,5.2 / B,6.8 / Sum,12.0 / Total,16.2",
        "Total,16.2 / A,1.5 / A,2.7 / B,5.2 / B,6.8",
        "A,1.5 / A,2.7 / B,5.2 / B,6.8 / Total,99",
    ],
)
def test_a_summary_may_cover_a_group_or_all(rows):
    assert kept(sq.read_table(content_of(f"g,y / {rows}"))) == [1.5, 2.7, 5.2, 6.8]


@pytest.mark.parametrize(
    "text",
    [
        "x,y / 1,2 / 2,4.1 / 3,5.9 / 6,",
        "x,y / 1,2 / 2,4 / 3,6 / 6,12",
        "element,x,y / P,9,7 / K,1,4 / Mg,5,6 / N,7,0",
        "meal,x" + "".join(f" / Breakfast,{i} / Lunch,{i} / Dinner,{i}" for i in range(1, 50)),
        "run,x,y / r1,-1,10.0 / r2,1,30.0 / r3,0,20.0",
        "state,x,y / RI,1.5,2 / SC,2.5,3 / SD,3.5,5 / TN,4.5,4 / TX,5.5,9",
        "who,x,y / Ada,1,2 / Bertil,2,3 / Max,2,3 / Cleo,4,6 / Dmitri,5,7",
        "id,x,y / S1,1,0.11 / S2,2,0.19 / S3,3,0.32 / Blank,0,0.01",
    ],
)
def test_rows_that_agree_by_chance_are_data(text):
    table = sq.read_table(content_of(text))
    assert len(kept(table, "x")) == text.count(" / ")
    assert not table.notes


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (f"{LAB} / ,53.7,109.3", (5,)),
        (f"{LAB} / ,13.4,27.3 / ,1.8,2.3", (5, 6)),
        ("x,y / 11.2,30.1 / 12.9,28.3 / 14.1,26.0 / 15.5,24.9 / 53.7,109.3", (5,)),
        (f"{LAB} / Mean,19.9,12.3", (5,)),
        (f"{NAMED} / Keskiarvo,13.4,27.3", (5,)),
    ],
)
def test_mixed_evidence_keeps_the_row_and_offers_to_leave_it_out(text, rows):
    reading = read(content_of(text), ReadOptions())
    (note,) = reading.table.notes
    assert (note.rows, len(kept(reading.table))) == (rows, 4 + len(rows))
    (choice,) = reading.choices[note]
    assert len(kept(read(content_of(text), choice.options).table)) == 4


def test_a_check_standard_in_the_middle_of_a_calibration_is_kept():
    text = "id,x,y / S1,1,0.10 / S2,2,0.21 / S3,3,0.30 / S4,4,0.42 / S5,5,0.52 / Check,3,0.31"
    assert len(kept(sq.read_table(content_of(text)))) == 6


def test_the_note_on_summaries_offers_to_keep_them():
    content = content_of(f"{LAB} / Mean,13.4,27.3")
    ((choice,),) = read(content, ReadOptions()).choices.values()
    assert read(content, choice.options).table.row_count == 5


def test_thousands_of_subtotals_are_all_found():
    pairs = np.random.default_rng(1).integers(100, 999, (1500, 2)).tolist()
    lines = [f"g{i},{a} / g{i},{b} / Subtotal,{a + b}" for i, (a, b) in enumerate(pairs)]
    assert kept(sq.read_table(content_of(" / ".join(["g,y", *lines])))) == np.ravel(pairs).tolist()


@pytest.mark.parametrize(
    "text",
    [
        "s,c,y / Std1,1,0.1 / Std2,2,0.2 / Std3,3,0.3 / Std4,4,0.4 / Std5,5,0.5",
        "s,y / Std low,1.5 / Std mid,2.5 / Std high,4.5",
        "s,y / SE 1,23.5 / SE 2,26.1 / SE 3,29.2",
        "land,x,y / DE,3,5 / FR,4,7 / NO,5,9 / SE,1,2.5",
        "who,y / Ann,55 / Bob,61 / Tom,70 / Max,78",
        # A factorial table of small counts, whose last level has a form of its own.
        "age,y / "
        + " / ".join(
            f"{age},{count}"
            for counts in ("2480", "1577", "0396", "4819", "6204", "3373")
            for age, count in zip(("0-9", "10-19", "20-29", "30+"), counts, strict=True)
        ),
    ],
)
def test_labels_of_data_that_resemble_those_of_summaries(text):
    table = sq.read_table(content_of(text))
    assert len(kept(table)) == text.count(" / ")
    assert not table.notes


@pytest.mark.parametrize(
    "text",
    [
        "g,y / 1.10,2 / 1.1,3 / 2.50,7 / beta,7 / alpha,1 / gamma,2 / delta,4 / 1.1,4",
        "model,y / 11,699 / 12,799 / 13,999 / 13 Pro Max,1099",
    ],
)
def test_weak_evidence_leaves_no_row_out(text):
    assert len(kept(sq.read_table(content_of(text)))) == text.count(" / ")


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (f"{LAB} / M,13.4,27.3 / s,1.8,2.3 / n,4,4", 4),
        (
            "g,c,y / A,1,0.10 / A,1,0.12 / A Snitt,1,0.11 / B,2,0.20 / B,2,0.24 / B Snitt,2,0.22"
            " / C,3,0.31 / C,3,0.33 / C Snitt,3,0.32",
            6,
        ),
    ],
)
def test_summaries_with_short_labels_or_their_groups_names(text, count):
    assert len(kept(sq.read_table(content_of(text)))) == count


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (f"{LAB} / Mean,13.4,27.3 / LOD,5.5,7.0 / LOQ,18,23", [6, 7]),
        (f"{LAB} / Mean,13.4,27.3 / ,(1.8),(2.3)", [6]),
        (f"{LAB} / Summary,, / Mean,13.4,27.3", []),
        ("g,y / A,2.2 / Mean,2.2 / B,4.1 / B,4.3 / Mean,4.2 / C,6.0 / C,6.4 / Mean,6.2", [2]),
    ],
)
def test_each_unproven_row_with_values_among_summaries_is_named(text, rows):
    notes = sq.read_table(content_of(text)).notes
    assert [row for note in notes if "Kept" in note.message for row in note.rows] == rows


def test_a_thousand_summaries_of_which_some_are_stale():
    group = "a,{0},1\na,{1},2\nTotal,{2},{3}\n"
    groups = (
        group.format(i, i + 1, (2 * i + 1) * (i % 9 > 0), 3 * (i % 9 > 0)) for i in range(1200)
    )
    table = sq.read_table(("g,x,y\n" + "".join(groups)).encode())
    assert 3 not in kept(table)
    assert kept(table).count(2) == 1200
