"""Seeded random files: written ones come back exactly, and damaged ones never crash."""

import csv
import io
import math
import random

import numpy as np
import pytest

from squarely import InputError
from squarely.data.reading.options import ReadOptions
from squarely.data.reading.reader import read, read_table

PIECES = [
    *',,,;;\t  \n\n\n""|#\r\0-.%$()e:/_0123456789',
    *["\r\n", "NA", "x", "y", "Total", "Mean", "1,200", "1.234", "0,5", "1e999", "−", "é"],
    *["2024-01-31", "03/04/24", "12:30", " PM", "Jan", "sep=", "<LOD", "\x0c", "\u2028", "\ufeff"],
    *["\x01", "\x1c", "\u200b", "\u0338", "९", "İ", "'", "```", "1e308", "１", "²", "99999999"],
]  # fmt: skip
OPTIONS = {
    "separator": [",", ";", " ", "  ", "\t", "#", "!"],
    "decimal": [".", ","],
    "date_order": ["dmy", "ymd"],
    "header_line": [0, 1, 2, 50],
    "first_line": [1, 3],
    "last_line": [1, 4],
    "row_names": [True, False],
    "pad_short_rows": [True, False],
    "missing": [("1", "x"), ("\0",)],
}


@pytest.mark.parametrize("seed", range(40))
def test_what_the_csv_module_writes_is_read_back(seed):
    chance = random.Random(seed)
    separator = chance.choice(",;\t")
    mark = chance.choice(".,")
    count = chance.choice([5, 30, 6000])
    levels = ["a", "b, c", 'say "d"', "e;f", "two\nlines", "ü"][: chance.randint(2, 6)]
    x = [chance.gauss(0, 1) * 10.0 ** chance.randint(-8, 8) for _ in range(count)]
    y = [
        chance.randint(-5, 900) if i < 3 or chance.random() < 0.9 else math.nan
        for i in range(count)
    ]
    g = chance.choices(levels, k=count)
    gaps = chance.choices(["", "NA", "n.d."], k=count)
    text = io.StringIO()
    quoting = chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    writer = csv.writer(text, delimiter=separator, quoting=quoting)
    writer.writerow(["x", "g", "y"])
    for i in range(count):
        writer.writerow([repr(x[i]).replace(".", mark), g[i], gaps[i] if y[i] != y[i] else y[i]])
    table = read_table(text.getvalue().encode())
    assert (table["x"].tolist(), table["g"].tolist()) == (x, g)
    np.testing.assert_array_equal(table["y"], y)


def damaged(chance):
    rows = [f"{i},{i * 1.5},{chance.choice('ab')},2024-01-{13 + i}" for i in range(8)]
    pieces = list("\n".join(["x,y,g,d", *rows])) if chance.random() < 0.5 else []
    for _ in range(chance.randint(1, 30)):
        place = chance.randint(0, len(pieces))
        pieces[place : place + chance.choice([0, 0, 3])] = [chance.choice(PIECES)]
    options = ReadOptions(
        **{k: chance.choice(v) for k, v in OPTIONS.items() if chance.random() < 0.1}
    )
    if chance.random() < 0.2:
        kind = chance.choice(["number", "text", "date", "time"])
        options = options.changed("type", kind, chance.choice(["x", "g", "d", "V1"]))
    return "".join(pieces).encode(), options


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(10))
def test_any_text_gives_a_table_or_a_one_line_refusal(seed):
    chance = random.Random(seed)
    for _ in range(150):
        try:
            reading = read(*damaged(chance))
        except InputError as error:
            assert "\n" not in error.message
        else:
            assert reading.table.row_count == len(reading.lines) > 0
