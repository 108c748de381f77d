"""Printed equations, run on the user's file as each tool's own reader makes it out."""

import datetime
import io
import random
import re
import shutil
import subprocess

import numpy as np
import pytest

import squarely as sq
from oracles.spreadsheet import run_excel, run_libreoffice
from squarely.explain.equations import printed_equation

ROWS = 24
START = datetime.datetime(2024, 1, 30)
DAYS = [f"{START + datetime.timedelta(days=3 * k):%Y-%m-%d}" for k in range(ROWS)]
MOMENTS = [f"{START + datetime.timedelta(seconds=5417 * k)}" for k in range(ROWS)]
DURATIONS = [f"{2 * k}:{k:02}:{59 - k:02}" for k in range(ROWS)]


def file_of(rows=ROWS, **columns):
    chance = random.Random(5)
    numbers = {name: [f"{chance.uniform(1, 9):.3f}" for _ in range(rows)] for name in "xy"}
    columns = numbers | columns
    lines = (",".join(cells[k % len(cells)] for cells in columns.values()) for k in range(rows))
    return "\n".join([",".join(columns), *lines, ""])


FILES = {
    "dates": ("y ~ t", file_of(t=DAYS)),
    "cubic in dates": ("y ~ g + g:poly(t, 3)", file_of(t=DAYS, g=["a", "b"])),
    "moments": ("y ~ poly(t, 2) + x", file_of(t=MOMENTS)),
    "some with times": ("y ~ t", file_of(t=DAYS[:9] + [f"{day} 10:30" for day in DAYS[9:]])),
    "elapsed": ("y ~ I(end - start)", file_of(start=DAYS[:3], end=MOMENTS)),
    "durations": ("y ~ log(t) + I(x/t)", file_of(t=DURATIONS)),
    "times of day": ("y ~ t", file_of(t=[f"{k}:{2 * k:02}" for k in range(ROWS)])),
    "date response": ("t ~ x", file_of(t=DAYS)),
    "moment response": ("t ~ x", file_of(t=MOMENTS)),
    "duration response": ("t ~ x", file_of(t=DURATIONS)),
    "TRUE": ("y ~ x * g", file_of(g=["TRUE", "FALSE"])),
    "truth as a number too": ("y ~ g + I(x*g)", file_of(g=["TRUE", "FALSE"])),
    "True": ("y ~ g - 1", file_of(g=["True", "False"])),
    "true": ("y ~ g - 1", file_of(g=["true", "false", "TRUE", "False"])),
    "T": ("y ~ g - 1", file_of(g=["T", "F"])),
    "truth among words": ("y ~ g - 1", file_of(g=["TRUE", "FALSE", "unsure"])),
    "codes": ("y ~ g - 1", file_of(g=["02134", "00501", "10115"])),
    "codes among words": ("y ~ g - 1", file_of(g=["02134", "1.50", "5%", "b", "c", "d", "e"])),
    "numbers": ("y ~ factor(g) + g:x", file_of(g=["-1", "0.5", "4"])),
    "date levels": ("y ~ factor(g) - 1", file_of(g=DAYS[:3])),
    "moment levels": ("y ~ factor(g) - 1", file_of(g=MOMENTS[:3])),
    "time levels": ("y ~ factor(g) - 1", file_of(g=["9:00", "13:30", "26:00"])),
    "spellings": ("y ~ g - 1", file_of(g=["Male", "male ", " Female", "MALE", "Female", "É  e"])),
    "genotypes": ("y ~ g - 1", file_of(g=["AA", "Aa", "aa", "b"])),
    "None": ("y ~ g - 1", file_of(g=["None", "Low", "High"])),
    "region NA": ("y ~ g - 1", file_of(g=["NA", "EU", "APAC"])),
    "marks": ("y ~ g - 1", file_of(g=['"a,b; 1.5"', '"say ""hi"""', "c*", "cc", "(((\\"])),
    "a long level": ("y ~ g - 1", file_of(g=["long " * 70 + "end", "short"])),
    "doses": ("y ~ factor(g)", file_of(g=["control", "10mg", "20mg"])),
    "doses that are all numbers": ("y ~ factor(g) - 1", file_of(g=["0", "2.5 mg", "10mg"])),
    "percentages": ("y ~ log(g)", file_of(g=["5%", "7.5%", "20%"])),
    "percentages as levels": ("y ~ factor(g) - 1", file_of(g=["7%", "29%", "57%"])),
    "prices": ("y ~ g", file_of(g=["$5", '"$1,200.50"', "$20"])),
    "thousands as levels": ("y ~ factor(g) - 1", file_of(g=['"1,200"', '"13,400"', "950"])),
    "flags": ("y ~ g", file_of(g=["5.1", "10.2*", "20.3", "7.5 b", "1e-1"])),
    "hours beside seconds": ("y ~ t", file_of(t=["9:30", "10:15", "11:21:07", "12:55:30"])),
    "whole minutes": ("y ~ t", file_of(t=["25:00", "52:00", "12:00"]), {"clock": "minutes"}),
    "minute levels": ("y ~ factor(t)", file_of(t=["5:30", "7:00", "9:15"]), {"clock": "minutes"}),
    "month first": ("y ~ t", file_of(t=["03/04/2024", "4/13/2024", "1/2/2023"])),
    "dates without marks": ("y ~ date", file_of(date=["20240304", "20240413", "20230102"])),
    "hinge": ("y ~ x + I(x > 4) + I((x > 4) * (x - 4))", file_of()),
    "compared text": ('y ~ I(g == "Male" | x < 3)', file_of(g=["Male", "male ", "Female", "b"])),
    "compared codes": ('y ~ x:I(g != "02134")', file_of(g=["02134", "00501", "10115"])),
    "compared truth": ("y ~ I(g == TRUE) + I(!g & x > 5)", file_of(g=["TRUE", "FALSE"])),
    "compared dates": (f'y ~ I(t >= "{DAYS[5]}")', file_of(t=DAYS)),
    "compared moments": (f'y ~ I(t > "{MOMENTS[7]}")', file_of(t=MOMENTS)),
    "compared percentages": ("y ~ I(g <= 7)", file_of(g=["7%", "29%", "5%"])),
    "settled beside a gap": ('y ~ I(g == "a" | x > 4)', file_of(g=["a", "b", "", "b"])),
    "scaled": ("y ~ scale(t) + log(x, 5) + log(x + 1, 2)", file_of(t=DAYS)),
    "200 levels": ("y ~ x + factor(g)", file_of(400, g=[f"branch no {k}" for k in range(200)])),
    "200 codes": ("y ~ x + factor(g)", file_of(400, g=[f"{7 * k:05}" for k in range(200)])),
}
# Forms that Excel leaves as text, or reads in another way.
NOT_FOR_EXCEL = {
    "ISO": ("y ~ t", file_of(t=[moment.replace(" ", "T") for moment in MOMENTS])),
    "zones": ("y ~ t", file_of(t=[m + ("Z", "+02:00")[k % 2] for k, m in enumerate(MOMENTS)])),
    "months": ("y ~ t", file_of(t=[f"{2020 + k // 12}-{k % 12 + 1:02}" for k in range(ROWS)])),
    "gaps": ("y ~ t + u", file_of(t=["", *DAYS[1:]], u=[*DURATIONS[:6], ""])),
    "day first": ("y ~ t", file_of(t=["03.04.24 9:30", "13.04.24 17:05", "01.02.99 0:00"])),
    "named months": ("y ~ factor(t)", file_of(t=["3 Apr 2024", "13 Apr 2024", "1 Feb 2023"])),
    "minutes beside hours": ("y ~ t", file_of(t=["25:00", "52:00", "1:21:00", "1:55:00"])),
    "decimal commas": (
        "y ~ x + factor(g)",
        file_of(x=['"1,5"', "2", "7"], g=['"0,5"', '"1,25"']),
        {"decimal": ","},
    ),
    "stopwatch": ("y ~ t", file_of(t=[f"{k + 10}:{k:02}.5" for k in range(ROWS)])),
}
EVERY = FILES | NOT_FOR_EXCEL


def fitted(name):
    return sq.fit(EVERY[name][0], table_of(name)), EVERY[name][1]


def table_of(name):
    _, content, *options = EVERY[name]
    return sq.read_table(content.encode(), **dict(*options))


def check(values, fit):
    values = np.asarray(values, dtype=float)[fit.rows]
    np.testing.assert_allclose(values, fit.fitted, rtol=0, atol=1e-8 * fit.observed.std())


def check_cells(name, values, fit):
    """Excel counts days, and dates from the end of 1899."""
    origin = 25569 if name in ("date response", "moment response") else 0
    per_day = 86400 if name in ("moment response", "duration response") else 1
    check((np.array(values) - origin) * per_day, fit)


def in_pandas(fit, frame):
    return eval(fit.equation("python"), {"np": np, "pd": pytest.importorskip("pandas")}, frame)  # noqa: S307


@pytest.mark.parametrize("parsed", [False, True])
@pytest.mark.parametrize("name", EVERY)
def test_pandas(name, parsed):
    pd = pytest.importorskip("pandas")
    fit, content = fitted(name)
    frame = dict(pd.read_csv(io.StringIO(content)))
    if parsed:
        table, texts = table_of(name), fit.sample.text_columns
        converted = (key for key in table if table[key].dtype != object and key not in texts)
        frame |= {key: pd.Series(table[key]) for key in converted}
    values = np.asarray(in_pandas(fit, frame))
    if name.endswith("response"):
        since = values if name == "duration response" else values - np.datetime64("1970-01-01")
        values = since / np.timedelta64(1, "D" if name == "date response" else "s")
    check(values, fit)


@pytest.mark.parametrize("cells", [["03/04/2024"], [19000]])
def test_pandas_refuses_dates_that_it_would_have_to_guess(cells):
    with pytest.raises(ValueError, match="ISO8601"):
        in_pandas(fitted("dates")[0], {"t": cells})


def in_r(fit, content, folder, *frames):
    """The equation's values on each of these data frames."""
    (folder / "data.csv").write_text(content, encoding="utf-8")
    show = f'cat(sprintf("%.17g", as.numeric(with(d, {fit.equation("r")}))), "\\n")'
    lines = (f'f <- "data.csv"; d <- {frame}\n{show}\n' for frame in frames)
    (folder / "fit.R").write_text('Sys.setenv(TZ = "Asia/Tokyo")\n' + "".join(lines), "utf-8")
    run = subprocess.run(["Rscript", "fit.R"], cwd=folder, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return np.array(run.stdout.replace("NA", "nan").split(), dtype=float).reshape(len(frames), -1)


needs_r = pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
PARSED_IN_R = {
    "dates": ["as.Date(t)", "as.POSIXct(t)"],
    "moments": ["as.POSIXct(t)", 'as.POSIXct(t, tz = "UTC")'],
    "times of day": ['as.difftime(t, "%H:%M", tz = "UTC")'],
}


@needs_r
@pytest.mark.parametrize("name", EVERY)
def test_r(name, tmp_path):
    fit, content = fitted(name)
    frames = ["read.csv(f)", "read.csv(f, stringsAsFactors = TRUE)"]
    frames += [f"transform(read.csv(f), t = {t})" for t in PARSED_IN_R.get(name, [])]
    for values in in_r(fit, content, tmp_path, *frames):
        check(values, fit)


@needs_r
def test_r_gives_no_number_for_dates_that_it_would_have_to_guess(tmp_path):
    content = file_of(t=["03/04/2024", "03-04-2024", "03-04-24", "19000", "2024-01-31 1:00:00 PM"])
    assert np.isnan(in_r(fitted("dates")[0], content, tmp_path, "read.csv(f)")).all()


@pytest.mark.parametrize("language, locale", [("excel", "en"), ("excel-semicolon", "de")])
@pytest.mark.parametrize("name", FILES)
def test_excel(name, language, locale):
    fit, content = fitted(name)
    formula = printed_equation(fit, language).text
    assert len(formula) <= 8192
    assert all(len(literal) <= 255 for literal in formula.split('"')[1::2])
    check_cells(name, run_excel(formula, content, locale=locale), fit)


@pytest.mark.parametrize("name", ["TRUE", "codes", "codes among words", "200 codes"])
def test_excel_on_cells_that_are_stored_as_text(name):
    fit, content = fitted(name)
    check(run_excel(fit.equation("excel"), content, as_text=["g"]), fit)


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice(tmp_path):
    fits = {name: fitted(name) for name in FILES}
    cases = [(fit.equation("excel"), content) for fit, content in fits.values()]
    for name, values in zip(fits, run_libreoffice(cases, tmp_path), strict=True):
        check_cells(name, values, fits[name][0])


def odd_names(*more):
    chance = random.Random(1)
    names = ["body mass", "repeat", "2nd", "X", "x1", "pd", "CO₂", "lambda", *more]
    content = file_of(**{k: [f"{chance.random():.3f}" for _ in range(ROWS)] for k in names})
    return sq.fit("y ~ .", sq.read_table(content.encode())), content


def renamed(fit, language):
    pairs = re.findall(r"(\S+) stands for (.+?)\.", printed_equation(fit, language).remark)
    return {old: new for new, old in pairs}


def test_odd_names_in_excel():
    fit, content = odd_names()
    assert renamed(fit, "excel")["X"] == "X_"
    check(run_excel(fit.equation("excel"), content, renamed(fit, "excel")), fit)


def test_odd_names_in_pandas():
    fit, content = odd_names("µg")
    frame = pytest.importorskip("pandas").read_csv(io.StringIO(content))
    check(in_pandas(fit, dict(frame.rename(columns=renamed(fit, "python")))), fit)


@needs_r
def test_odd_names_in_r(tmp_path):
    fit, content = odd_names()
    for values in in_r(fit, content, tmp_path, "read.csv(f)", "read.csv(f, check.names = FALSE)"):
        check(values, fit)


@pytest.mark.parametrize("language", ["python", "r", "excel"])
def test_levels_that_a_tool_would_merge_are_named(language):
    fit = sq.fit("y ~ g", {"g": ["1.1", "1.10", "2"] * 2, "y": [1, 2, 3, 5, 4, 7]})
    with pytest.warns(UserWarning, match=r"Read g as text.* 1\.1 and 1\.10 apart"):
        fit.equation(language)


@pytest.mark.parametrize(
    "cells, options, language, cell, meaning",
    [
        (["1.200", "13.400", "950"], {"decimal": ","}, "python", "1.200", "1200"),
        (["1.200", "13.400", "950"], {"decimal": ","}, "r", "1.200", "1200"),
        (['"0,5"', "2", "3"], {"decimal": ","}, "excel", "0,5", "0.5"),
        (['"1,200"', "950", "3"], {}, "excel-semicolon", "1,200", "1200"),
        (["5%", "7%", "9%"], {"percent_as_fraction": True}, "r", "5%", "0.05"),
        (["25:30", "52:10", "1:21:00"], {}, "excel", "25:30", "0:25:30"),
        (["03/04/2024", "13/04/2024"], {}, "excel", "03/04/2024", "2024-04-03"),
        (["a", "b\u00a0", "b"], {}, "r", "b\u00a0", "b"),
    ],
)
def test_a_cell_that_a_tool_may_misread_is_named(cells, options, language, cell, meaning):
    fit = sq.fit("y ~ g", sq.read_table(file_of(g=cells).encode(), **options))
    with pytest.warns(UserWarning, match=re.escape(f'"{cell}" in g') + f".* it {meaning} in"):
        fit.equation(language)


@pytest.mark.parametrize("name", FILES)
def test_cells_that_a_tool_reads_rightly_get_no_warning(name):
    fit = fitted(name)[0]
    assert not any(printed_equation(fit, tool).shortfall for tool in ("python", "r", "excel"))


def test_numbers_with_units_need_only_numpy():
    fit, table = fitted("prices")[0], table_of("prices")
    for cells in (table["g"], table.as_text("g")):
        check(eval(fit.equation("python"), {"np": np}, {"g": cells}), fit)  # noqa: S307


def test_dates_before_excels_calendar_are_named():
    fit = sq.fit("y ~ t", {"t": np.arange("1900-01", "1900-04", dtype="M8[M]"), "y": [1, 3, 4]})
    with pytest.warns(UserWarning, match="before March 1900"):
        fit.equation("excel")


def test_a_formula_too_long_for_excel_is_refused():
    content = file_of(400, g=[f"{'a long name ' * 4}{k}" for k in range(200)])
    with pytest.raises(sq.InputError, match="Excel allows 8,192"):
        sq.fit("y ~ factor(g)", sq.read_table(content.encode())).equation("excel")


@pytest.mark.parametrize("language", ["r", "excel"])
def test_an_equation_nested_too_deeply_is_refused(language):
    x = np.cos(np.linspace(0, np.pi, 90))
    with pytest.raises(sq.InputError, match="nests more brackets"):
        sq.fit("y ~ poly(x, 70)", {"x": x, "y": np.sin(np.arange(90.0) ** 2)}).equation(language)


@pytest.mark.parametrize(
    "name, language, ending",
    [
        ("dates", "text", ", where t is in days since 1970-01-01"),
        ("moments", "c", " /* t is in seconds since 1970-01-01 */"),
        ("durations", "latex", r"\text{, where }t\text{ is in seconds}"),
        ("duration response", "c", " /* the result is in seconds */"),
    ],
)
def test_other_languages_say_what_they_count(name, language, ending):
    assert fitted(name)[0].equation(language).endswith(ending)
