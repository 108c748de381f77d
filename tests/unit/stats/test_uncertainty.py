"""The ± of columns, against published values, the definition and simulation."""

import numpy as np
import pytest

import squarely as sq
from squarely.analysis import Analysis, File
from squarely.data.reading.options import ReadOptions
from squarely.data.steps.steps import ColumnStep, Stack, Steps
from squarely.model.evaluation import evaluate
from squarely.model.expression import Name
from squarely.model.formula import ColumnUncertainty, DataModel
from squarely.stats.parameter import reported
from squarely.stats.quantities import Quantities

DRAW = np.random.default_rng(4)
L = np.linspace(0.2, 1.1, 10)
PERIOD = 2 * np.pi * np.sqrt(L / 9.81)
T = PERIOD + 0.01 * DRAW.normal(size=10)
DATA = {"L": L, "T": T, "dT": np.linspace(0.008, 0.012, 10)}


def kinds(fit):
    return [note.kind for note in fit.notes]


def analysed(formula, uncertainty, derived, **columns):
    rows = zip(*columns.values(), strict=True)
    text = "\n".join([",".join(columns), *(",".join(map(str, row)) for row in rows)])
    steps = tuple(ColumnStep(k, k, True, expression=e) for k, e in derived.items())
    bars = tuple(ColumnUncertainty(*pair) for pair in uncertainty.items())
    file = File(text.replace("nan", "").encode(), ReadOptions())
    return Analysis(file, DataModel(formula, uncertainties=bars), steps=Steps(columns=steps)).fit


@pytest.mark.parametrize("model", ["y ~ x", "y = a + b*x"])
def test_pearson_with_yorks_weights(shared_data, model):
    table = sq.read_table(shared_data / "real" / "pearson-york.csv")
    fit = sq.fit(model, table, uncertainty={"x": "1/sqrt(weight_x)", "y": "weight_y^-0.5"})
    assert fit.coefficients == pytest.approx([5.47991, -0.480533], abs=5e-7)
    assert fit.standard_errors == pytest.approx([0.2950, 0.0580], abs=5e-5)
    assert fit.chi_squared == pytest.approx(11.866, abs=5e-4)
    assert "scatter_agrees" in kinds(fit)


@pytest.mark.parametrize(
    ("model", "amount", "sigma"),
    [
        ("T^2 ~ L", "dT", 2 * T * DATA["dT"]),
        ("T^2 ~ L", DATA["dT"], 2 * T * DATA["dT"]),
        ("log(T) ~ log(L)", 0.01, 0.01 / T),
        ("1/T ~ L", "0,01", 0.01 / T**2),
        ("T ~ L", "± 2 %", 0.02 * T),
        ("T = a*L^b", "sqrt", np.sqrt(T)),
        ("T ~ .", "dT", DATA["dT"]),
    ],
)
def test_it_is_carried_through_the_response(model, amount, sigma):
    fit = sq.fit(model, DATA, uncertainty={"T": amount})
    known = sq.fit(model.replace(".", "L"), DATA, sigma=sigma)
    assert fit.covariance == pytest.approx(known.covariance, rel=1e-10)
    assert fit.sample.uncertainty_of(fit.formula.response) == pytest.approx(sigma)


def test_sigma_is_still_that_of_the_response_as_it_is_written():
    fit = sq.fit("T^2 ~ L", DATA, sigma="dT")
    assert 1 / fit.root_weights == pytest.approx(DATA["dT"])


def test_no_counts_still_have_an_uncertainty():
    fit = sq.fit("N ~ t", {"t": [0, 1, 2, 3], "N": [9, 4, 1, 0]}, uncertainty={"N": "√N"})
    assert fit.sample.uncertainty_of(Name("N")).tolist() == [3, 2, 1, 1]


@pytest.mark.parametrize("model", ["y ~ x", "y = a*x + b"])
@pytest.mark.parametrize("origin", [0, 1.7e9])
def test_equal_errors_give_demings_line(model, origin):
    x, y = (2 * L + 0.2 * np.random.default_rng(k).normal(size=10) for k in (1, 2))
    x = x + origin - origin
    (xx, xy), (_, yy) = np.cov(x, y)
    slope = (yy - 4 * xx + np.hypot(yy - 4 * xx, 4 * xy)) / (2 * xy)
    fit = sq.fit(model, {"x": x + origin, "y": y}, uncertainty={"x": 0.1, "y": 0.2})
    assert fit["slope"].value == pytest.approx(slope, rel=1e-5 if origin else 1e-9)


@pytest.mark.parametrize("model", ["T ~ poly(L, 3)", "T ~ sqrt(L) + L", "T = a*L^b + c"])
def test_a_curve_is_at_the_minimum_of_the_stated_sum(model):
    fit = sq.fit(model, DATA, uncertainty={"T": "dT", "L": "3%"})

    def total(coefficients):
        tree = fit.expression(coefficients.tolist())
        curve, above, below = (evaluate(tree, {"L": L + h}) for h in (0, 1e-5, -1e-5))
        slope = (above - below) / 2e-5
        return ((T - curve) ** 2 / (DATA["dT"] ** 2 + (slope * 0.03 * L) ** 2)).sum()

    assert total(fit.coefficients) == pytest.approx(fit.chi_squared, rel=1e-7)
    for step in 0.01 * np.linalg.cholesky(fit.covariance).T:
        assert total(fit.coefficients + step) == pytest.approx(
            total(fit.coefficients - step), abs=1e-6
        )


@pytest.mark.parametrize(
    ("model", "quantity"),
    [("T^2 ~ L", "4*pi^2/slope"), ("T = 2*pi*sqrt((L + r)/g)", "g/(1 + r)"), ("T/L ~ L", "slope")],
)
def test_propagated_errors_agree_with_a_simulation(model, quantity):
    exact = L * (3 - 2 * L) if model.startswith("T/L") else PERIOD
    draw, found = np.random.default_rng(1), []
    for _ in range(300):
        data = {"L": L + 0.005 * draw.normal(size=10), "T": exact + 0.01 * draw.normal(size=10)}
        fit = sq.fit(model, data, uncertainty={"L": 0.005, "T": 0.01})
        estimate = Quantities(fit).define(quantity)
        found.append([estimate.value, estimate.standard_error, fit.chi_squared])
    values, errors, squares = np.transpose(found)
    # Three standard errors of an SD, and of a mean χ², over 300 draws.
    assert values.std(ddof=1) == pytest.approx(errors.mean(), rel=0.125)
    assert squares.mean() == pytest.approx(8, abs=0.7)


def test_it_is_carried_through_derived_columns():
    derived = {"T": "t10/10", "T2": "T^2"}
    fit = analysed("T2 ~ L", {"t10": "0.1"}, derived, L=L, t10=10 * T)
    assert fit.sample.uncertainty_of(Name("T2")) == pytest.approx(2 * T * 0.01)
    fit = analysed("T2 ~ L", {"t10": "0.1", "T": "0.5"}, derived, L=L, t10=10 * T)
    assert fit.sample.uncertainty_of(Name("T2")) == pytest.approx(T)


def test_a_mean_of_replicates_counts_those_that_are_there():
    b = np.where(np.arange(10) == 3, np.nan, T)
    fit = analysed("m ~ L", {"a": "0.2", "b": "0.2"}, {"m": "mean(a, b)"}, L=L, a=T, b=b)
    expected = np.where(np.isnan(b), 0.2, 0.2 / np.sqrt(2))
    assert fit.sample.uncertainty_of(Name("m")) == pytest.approx(expected)
    with pytest.raises(sq.InputError, match="Give m a ± of its own"):
        analysed("m ~ L", {"a": "0.2"}, {"m": "median(a, b)"}, L=L, a=T, b=b)


def test_a_row_without_its_uncertainty_is_left_out():
    data = DATA | {"dT": np.where(np.arange(10) == 2, np.nan, 0.01)}
    fit = sq.fit("T ~ L", data, uncertainty={"T": "dT", "L": 0.01})
    assert (fit.n, fit.sample.notes[0].rows) == (9, (3,))


def test_a_new_reading_has_the_uncertainty_of_y_alone():
    fit = sq.fit("T ~ L", DATA, uncertainty={"T": 0.05, "L": 0.02})
    found = fit.predict([0.5])
    widths = np.diff(found.prediction), np.diff(found.confidence)
    assert np.sqrt(widths[0] ** 2 - widths[1] ** 2) == pytest.approx(2 * 1.959964 * 0.05)


@pytest.mark.parametrize(
    ("amount", "kind"),
    [(0.001, "too_much_scatter"), (0.01, "scatter_agrees"), (0.1, "too_little_scatter")],
)
def test_whether_the_scatter_agrees_with_the_bars(amount, kind):
    assert kind in kinds(sq.fit("T^2 ~ L", DATA, uncertainty={"T": amount}))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"uncertainty": {"T": -0.1}}, "zero or more, not -0.1"),
        ({"uncertainty": {"T": "-3%"}}, "zero or more, not -3%"),
        ({"uncertainty": {"T": "-2%"}}, "zero or more"),
        ({"uncertainty": {"T": "dT - 0.009"}}, "but row 1 has -0.001"),
        ({"uncertainty": {"T": "L - 0.2"}}, "Row 1 has a ± of zero"),
        ({"uncertainty": {"T": [0.1, 0.2]}}, "10 rows but 2 values"),
        ({"uncertainty": {"T": "dt2"}}, "The ± of T: there is no column 'dt2'"),
        ({"uncertainty": {"period": 1}}, "no column 'period'"),
        ({"uncertainty": {"T": "1,000"}}, "Type 1.000 or 1000"),
        ({"uncertainty": 0.1}, "by column"),
        ({"uncertainty": {"T": 0.1}, "sigma": 1}, "Remove either"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(sq.InputError, match=message) as caught:
        sq.fit("T^2 ~ L", DATA, **options)
    assert caught.value.field == "uncertainty"


@pytest.mark.parametrize("model", ["y ~ x", "y = a + b*x"])
@pytest.mark.parametrize(("seed", "y_is_exact"), [(6, False), (54, False), (6, True), (8, True)])
def test_uneven_bars_end_in_the_lowest_minimum(model, seed, y_is_exact):
    draw, true = np.random.default_rng(seed), np.linspace(0, 10, 8)
    dx, dy = np.exp(draw.normal(0, 1.2, (2, 8)))
    x, y = true + dx * draw.normal(size=8), 0.3 * true + dy * draw.normal(size=8)
    bars = {"x": dx} if y_is_exact else {"x": dx, "y": dy}
    slopes = np.tan(np.linspace(-1.57, 1.57, 2000))[:, None]
    weights, misses = 1 / (bars.get("y", 0) ** 2 + (slopes * dx) ** 2), y - slopes * x
    misses -= np.average(misses, axis=1, weights=weights, keepdims=True)
    least = (weights * misses**2).sum(axis=1).min()
    found = sq.fit(model, {"x": x, "y": y}, uncertainty=bars).chi_squared
    assert found == pytest.approx(least, rel=1e-3)


@pytest.mark.parametrize("model", ["T ~ L", "T = a + b*L"])
def test_a_new_reading_is_not_given_the_uncertainty_of_x(model):
    found = sq.fit(model, DATA, uncertainty={"L": 0.02}).predict([0.5])
    assert [note.kind for note in found.notes] == ["no_sigma"]


@pytest.mark.parametrize(
    ("unit", "advice"),
    [("ms", "turns it into s"), ("min", "turns it into s"), ("%", r"write dT\*abs\(T\)/100")],
)
def test_a_column_of_them_in_another_unit_is_refused(unit, advice):
    data = {"L": L, "T (s)": T, f"dT ({unit})": DATA["dT"], "same (sec)": DATA["dT"] / 1000}
    with pytest.raises(sq.InputError, match=advice):
        sq.fit("T ~ L", data, uncertainty={"T": "dT"})
    one, other = (sq.fit("T ~ L", data, uncertainty={"T": text}) for text in ("dT/1000", "same"))
    assert one.chi_squared == pytest.approx(other.chi_squared)


def test_a_duration_is_counted_in_the_unit_of_its_date():
    days = np.datetime64("2030-01-01") + np.arange(10)
    data = {"day": days, "T": T, "slack": np.full(10, np.timedelta64(12, "h"))}
    one, other = (sq.fit("T ~ day", data, uncertainty={"day": k, "T": 0.1}) for k in ("slack", 0.5))
    assert one.standard_errors == pytest.approx(other.standard_errors)


def test_steep_rows_with_small_bars_do_not_mislead_the_search():
    draw, true = np.random.default_rng(0), np.linspace(0.5, 10, 14)
    widths, noise = np.split(draw.normal(size=(16, 14))[12:], 2)
    dx, dy = np.exp(0.7 * widths) * [[0.1], [0.2]]
    data = {"x": true + dx * noise[0], "y": 5 * np.sin(true) + dy * noise[1]}
    fit = sq.fit("y = A*sin(w*x)", data, uncertainty={"x": dx, "y": dy})
    assert fit["w"].value == pytest.approx(1, abs=0.02)


def test_a_count_below_zero_is_not_quietly_left_out():
    with pytest.raises(sq.InputError, match="no count") as caught:
        sq.fit("N ~ t", {"t": [1, 2, 3, 4], "N": [9, 4, -1, 1]}, uncertainty={"N": "sqrt"})
    assert caught.value.rows == (3,)


def test_a_percentage_is_one_sigma_on_a_log_scale():
    found = sq.fit("log(T) ~ L", DATA, uncertainty={"T": "2%"}).predict([0.5])
    widths = np.diff(found.prediction), np.diff(found.confidence)
    assert np.sqrt(widths[0] ** 2 - widths[1] ** 2) == pytest.approx(2 * 1.959964 * 0.02)


@pytest.mark.parametrize(
    ("derived", "unit"),
    [
        ({"Q": "T^2"}, "s²/m"),
        ({"M": "mean(T, U)", "Q": "M*M"}, "s²/m"),
        ({"Q": "T/2"}, ""),
        ({"Q": "T*n"}, ""),
    ],
)
def test_a_derived_column_has_the_unit_that_follows(derived, unit):
    columns = {"L (m)": L, "T (s)": T, "U (s)": PERIOD, "n": L + 1}
    assert reported(analysed("Q ~ L", {}, derived, **columns))[1].unit == unit


def test_that_of_a_column_stacked_out_of_sight_is_not_lost():
    file = File(b"L,T1,T2\n1,2.1,2.0\n2,3.9,4.1\n3,6.2,5.9\n", ReadOptions())
    added = [ColumnStep(k, k, True, expression="T/T1" if k == "q" else None) for k in "Tlq"]
    steps = Steps(columns=tuple(added), stack=Stack(("T1", "T2"), "T", "l"))

    def fit(column):
        model = DataModel("q ~ L", uncertainties=(ColumnUncertainty(column, "0.1"),))
        return Analysis(file, model, steps=steps).fit

    with pytest.raises(sq.InputError, match="Give q a ± of its own"):
        fit("T")
    assert fit("q").sample.known_sigma
