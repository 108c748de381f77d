"""What a fit gives in Python, and the frames that it takes."""

import copy
import datetime
import pickle

import numpy as np
import pytest

import squarely as sq
from squarely.explain.exports import rows_csv
from squarely.stats.parameter import Parameter

DATA = {"weight": [1, 2, None, 4, 5, 6], "y": [2.1, 3.9, 6, 8.2, 9.8, 12.1]}
FIT = sq.fit("y ~ weight", DATA)


@pytest.fixture
def pd():
    return pytest.importorskip("pandas", reason="pandas is not in the browser")


@pytest.fixture
def pl():
    return pytest.importorskip("polars", reason="polars is not in the browser")


def test_the_tables_become_data_frames(pd):
    terms = pd.DataFrame(FIT.terms(0.9)).set_index("term")
    assert (
        terms.loc["weight", ["low", "high"]].tolist() == FIT.confidence_intervals(0.9)[1].tolist()
    )
    rows = pd.DataFrame(DATA).join(pd.DataFrame(FIT.per_row()))
    assert (rows.y - rows.fitted).dropna().tolist() == pytest.approx(FIT.residuals)
    assert rows.status[2] == "left out: a value is missing (weight)"
    predicted = pd.DataFrame(FIT.predict([1, 9]))
    assert predicted.extrapolated.tolist() == [False, True]
    assert predicted.prediction_low.tolist() == FIT.predict([1, 9]).prediction[:, 0].tolist()


def test_rows_that_were_not_offered_keep_their_place():
    rows = sq.fit("y ~ weight", DATA, rows=[0, 1, 3]).per_row()
    assert rows["status"].tolist() == ["used", "used", "not used", "used", "not used", "not used"]


def test_the_statistics_are_the_attributes():
    statistics = FIT.statistics()
    assert {"n", "r_squared", "aic", "rank"} <= statistics.keys()
    np.testing.assert_array_equal([*statistics.values()], [getattr(FIT, k) for k in statistics])


def test_a_coefficient_by_name():
    slope = FIT["weight"]
    assert (slope.value, slope.standard_error) == (FIT.coefficients[1], FIT.standard_errors[1])
    assert slope.interval == tuple(FIT.confidence_intervals()[1])
    assert (FIT["slope"], FIT["intercept"].value) == (slope, FIT.coefficients[0])
    with pytest.raises(sq.InputError, match=r"only \(Intercept\), weight and weight\^2"):
        sq.fit("y ~ poly(weight, 2)", DATA)["slope"]


@pytest.mark.parametrize(
    ("value", "error", "text"),
    [
        (9.7321, 0.1604, "9.73 ± 0.16"),
        (4.0612, 0.0683, "4.06 ± 0.07"),
        (4.0612, 0.0354, "4.061 ± 0.035"),
        (4.0612, 0.0356, "4.06 ± 0.04"),
        (12345.6, 996, "12300 ± 1000"),
        (-0.0004, 0.2, "0.00 ± 0.20"),
        (-1e-9, 4e-6, "(0 ± 4)e-6"),
        (6.674e-11, 1.5e-13, "(6.674 ± 0.015)e-11"),
        (2.5, 0, "2.5"),
        (np.nan, np.nan, "undefined"),
    ],
)
def test_a_coefficient_is_rounded_by_its_error(value, error, text):
    assert str(Parameter("a", value, error, (0, 0))) == text


@pytest.mark.parametrize("values", [[1, 2], (1, 2), np.array([1, 2]), range(1, 3)])
def test_bare_values_stand_for_the_one_predictor(values):
    assert FIT.predict(values).value.tolist() == FIT.predict({"weight": [1, 2]}).value.tolist()


def test_a_series_or_one_number_does_too(pd):
    assert FIT.predict(pd.Series([2])).value == FIT.predict(2).value == FIT.predict([2]).value
    assert FIT.predict(pd.DataFrame(DATA).iloc[1]).value == FIT.predict(2).value


def test_bare_values_cannot_stand_for_two_predictors():
    with pytest.raises(sq.InputError, match="'a' and 'b'"):
        sq.fit("y ~ a + b", {"a": [1, 2, 4], "b": [2, 1, 7], "y": [1, 2, 3]}).predict([1, 2])


def test_the_summary_and_the_findings():
    assert FIT.summary() == str(FIT) == repr(FIT.summary())
    assert "0.5%" in FIT.summary(0.99)
    x = np.arange(30.0)
    (finding,) = sq.fit("y ~ x", {"x": x, "y": x * x + np.cos(7 * x)}).findings
    assert finding.remedy.formula == "y ~ poly(x, 2)"


@pytest.mark.parametrize("table", [FIT.terms(), FIT.predict([1]), sq.read_table(b"x\n1\n")])
def test_a_table_is_read_only_and_survives_copying(table):
    with pytest.raises(TypeError, match="read-only"):
        table["z"] = np.zeros(1)
    for twin in (pickle.loads(pickle.dumps(table)), copy.deepcopy(table)):
        assert (type(twin), list(twin), twin.notes) == (type(table), list(table), table.notes)


def test_a_polars_frame_fits_as_the_same_lists_do(pl):
    days = [datetime.date(2024, 1, day) for day in (1, 2, 4, 8, 9, 11, 12, 20)]
    data = {
        "y": [1.5, 2, None, 4, 7, 5, 9, 11],
        "g": ["b", "a", "a", "b", None, "a", "b", "a"],
        "t": [True, False, True, None, True, False, False, True],
        "d": days,
    }
    frame = pl.DataFrame(data).with_columns(pl.col("g").cast(pl.Categorical))
    ours, theirs = (sq.fit("y ~ g + t + d", each) for each in (frame, data))
    assert (ours.names, ours.coefficients.tolist()) == (theirs.names, theirs.coefficients.tolist())
    np.testing.assert_array_equal(ours.predict(frame).value, theirs.predict(data).value)
    assert pl.DataFrame(ours.terms())["term"].to_list() == ours.names


def test_a_polars_enum_keeps_its_order(pl):
    dose = pl.Series(
        ["high", "placebo", "low", None] * 2, dtype=pl.Enum(["placebo", "low", "high"])
    )
    fit = sq.fit("y ~ dose", pl.DataFrame({"dose": dose, "y": [5, 1, 2, 9, 7, 1, 4, 9]}))
    assert fit.names[1:] == ["dose[low]", "dose[high]"]
    assert fit.coefficients == pytest.approx([1, 2, 5])


def test_a_lazy_frame_is_refused(pl):
    with pytest.raises(sq.InputError, match="Collect"):
        sq.fit("y ~ weight", pl.DataFrame(DATA).lazy())


def test_a_series_that_could_be_a_row_or_a_column_is_refused(pd):
    frame = pd.DataFrame(DATA, index=["height", "weight", *"abcd"])
    for series in (frame.weight, frame.loc["weight"]):
        with pytest.raises(sq.InputError, match="row or the column"):
            FIT.predict(series)
    assert FIT.predict(frame.loc["b"]).value == FIT.predict(4).value
    assert frame.assign(**FIT.per_row()).fitted["weight"] == FIT.fitted[1]


def test_a_mean_asks_for_rows():
    with pytest.raises(sq.InputError, match="a row for each prediction"):
        sq.fit("y ~ 1", DATA).predict([1])


def test_a_coefficient_is_found_as_it_was_typed():
    step = sq.fit("y ~ I(weight>3)", DATA)
    assert step["I(weight>3)[TRUE]"].name == "I(weight > 3)[TRUE]"
    assert ["Intercept" in step, "slope" in step, ["weight"] in FIT] == [True, False, False]
    twins = sq.fit("y ~ g", {"g": list("AaAa"), "y": [1, 2, 3, 5]})
    assert ("g[a]" in twins, "g[A]" in twins) == (True, False)


def test_a_coefficient_takes_a_format():
    slope = Parameter("a", 9.7321, 0.1604, (0, 0))
    assert (f"{slope:.3f}", f"{slope}") == ("9.732 ± 0.160", "9.73 ± 0.16")


def test_rows_are_exported_beside_whatever_was_fitted():
    table = sq.Table({name: np.array(cells, dtype=float) for name, cells in DATA.items()})
    assert rows_csv(FIT, DATA) == rows_csv(FIT, table)
    with pytest.raises(sq.InputError, match="all 6 rows"):
        rows_csv(FIT, table.take(np.arange(3)))
