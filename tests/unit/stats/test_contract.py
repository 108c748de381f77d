"""Every kind of model against statsmodels, with R's conventions where the two differ."""

import math

import pytest

smf = pytest.importorskip("statsmodels.formula.api")

import numpy as np  # noqa: E402
import pandas as pd  # noqa: E402
import statsmodels.api as sm  # noqa: E402
from statsmodels.stats.outliers_influence import variance_inflation_factor  # noqa: E402

import squarely as sq  # noqa: E402

# Ours, and the same columns in the same order for statsmodels.
MODELS = {
    "y ~ a": "y ~ a",
    "y ~ a + b + c": "y ~ a + b + c",
    "y ~ poly(a, 3)": "y ~ a + I(a**2) + I(a**3)",
    "y ~ a^2 + a + b": "y ~ I(a**2) + a + b",
    "log(y) ~ sqrt(c) + I(1/c) + sin(2a)": "np.log(y) ~ np.sqrt(c) + I(1/c) + np.sin(2*a)",
    "y ~ a * b": "y ~ a * b",
    "y ~ a:b": "y ~ a:b",
    "y ~ a + b - 1": "y ~ a + b - 1",
    "y ~ g + a": "y ~ g + a",
    'y ~ relevel(g, ref = "q") + a': "y ~ C(g, Treatment('q')) + a",
    "y ~ factor(k) + b": "y ~ C(k) + b",
    "y ~ g * h": "y ~ g * h",
    "y ~ g + g:a": "y ~ g + g:a",
    "y ~ 0 + g": "y ~ 0 + g",
}


def close(found, expected):
    np.testing.assert_allclose(found, expected, rtol=1e-9, atol=1e-12)


def table(seed, n):
    rng = np.random.default_rng(seed)
    a, b, c = rng.normal(1, 1, n), rng.normal(-2, 3, n), rng.uniform(1, 5, n)
    data = pd.DataFrame({"a": a, "b": b + a, "c": c, "w": rng.uniform(0.2, 4, n)})
    data["g"], data["h"] = rng.choice(list("rpq"), n), rng.choice(["yes", "no"], n)
    data["k"] = rng.choice([4, 10, 6], n)
    return data.assign(y=30 + a + b / 2 + a * a / 3 + (data.g == "q") + rng.normal(0, 1, n))


@pytest.fixture(params=[(f, w) for f in MODELS for w in (None, "w")], ids=str)
def pair(request):
    formula, weights = request.param
    data = table(1, 80)
    theirs = smf.wls(MODELS[formula], data, weights=data.w if weights else 1.0).fit()
    return sq.fit(formula, data, weights=weights), theirs


def test_terms(pair):
    ours, theirs = pair
    close(ours.coefficients, theirs.params)
    close(ours.standard_errors, theirs.bse)
    close(ours.robust_standard_errors, theirs.HC3_se)
    close(ours.t_values, theirs.tvalues)
    close(np.log(ours.p_values), np.log(theirs.pvalues))
    close(ours.confidence_intervals(0.9), theirs.conf_int(0.1))
    close(ours.covariance, theirs.cov_params())
    close(ours.design_matrix(), theirs.model.exog)
    if ours.formula.intercept and ours.sample.weighting is None:
        exog = theirs.model.exog
        close(ours.vif[1:], [variance_inflation_factor(exog, k) for k in range(1, ours.rank)])


def test_model(pair):
    ours, theirs = pair
    assert (ours.n, ours.df_residual) == (theirs.nobs, theirs.df_resid)
    close([ours.residual_sd**2, ours.log_likelihood], [theirs.scale, theirs.llf])
    close([ours.aic, ours.bic], [theirs.aic + 2, theirs.bic + math.log(ours.n)])
    close([ours.rmse, ours.mae], [np.mean(theirs.resid**2) ** 0.5, np.abs(theirs.resid).mean()])
    if ours.formula.intercept == bool(theirs.k_constant):
        close([ours.r_squared, ours.adjusted_r_squared], [theirs.rsquared, theirs.rsquared_adj])
        close([ours.f_statistic, np.log(ours.f_p_value)], [theirs.fvalue, np.log(theirs.f_pvalue)])
    else:
        close(ours.r_squared, 1 - theirs.ssr / theirs.uncentered_tss)


def test_sequential_anova(pair):
    ours, theirs = pair
    x, y = theirs.model.wexog, theirs.model.wendog
    width = int(ours.formula.intercept)
    before = sm.OLS(y, x[:, :1]).fit().ssr if width else y @ y
    for row in ours.anova()[:-1]:
        width += row.df
        after = sm.OLS(y, x[:, :width]).fit().ssr
        close(row.sum_of_squares, before - after)
        close(row.f_statistic, (before - after) / row.df / theirs.scale)
        before = after
    assert width == ours.rank


def test_rows(pair):
    ours, theirs = pair
    influence = sm.OLS(theirs.model.wendog, theirs.model.wexog).fit().get_influence()
    close(ours.fitted, theirs.fittedvalues)
    close(ours.residuals, theirs.resid)
    close(ours.leverage, influence.hat_matrix_diag)
    close(ours.standardised_residuals, influence.resid_studentized_internal)
    close(ours.studentised_residuals, influence.resid_studentized_external)
    close(ours.cooks_distance, influence.cooks_distance[0])


def test_prediction(pair):
    ours, theirs = pair
    new = table(2, 12)
    weights = new.w.to_numpy() if ours.sample.weighting else 1.0
    expected, found = theirs.get_prediction(new, weights=weights), ours.predict(new, level=0.8)
    close(found.value, expected.predicted_mean)
    close(found.confidence, expected.conf_int(alpha=0.2))
    close(found.prediction, expected.conf_int(obs=True, alpha=0.2))


def test_known_sigma():
    data = table(3, 40)
    ours = sq.fit("y ~ a + b", data, sigma="w")
    theirs = smf.wls("y ~ a + b", data, weights=data.w**-2).fit(cov_type="fixed scale")
    close(ours.standard_errors, theirs.bse)
    close(ours.confidence_intervals(), theirs.conf_int())
    close(ours.p_values, theirs.pvalues)
    close(ours.chi_squared, theirs.ssr)


def test_nested_models():
    data = table(4, 60)
    for small, large in [("y ~ a", "y ~ a * g"), ("y ~ k", "y ~ factor(k)")]:
        test = sq.fit(large, data).f_test(sq.fit(small, data))
        theirs = smf.ols(large.replace("factor", "C"), data).fit()
        close(
            [test.f_statistic, test.p_value, test.df],
            theirs.compare_f_test(smf.ols(small, data).fit()),
        )


def test_the_plain_double_path_agrees():
    data = table(5, 60_000)
    ours = sq.fit("y ~ g * poly(a, 2)", data, weights="w")
    theirs = smf.wls("y ~ g * (a + I(a**2))", data, weights=data.w).fit()
    assert not ours.solution.problem.precise
    close(np.sort(ours.coefficients), np.sort(theirs.params))
    close(np.sort(ours.standard_errors), np.sort(theirs.bse))
    close(np.sort(ours.robust_standard_errors), np.sort(theirs.HC3_se))
    close([ours.r_squared, ours.aic], [theirs.rsquared, theirs.aic + 2])


def test_pandas_column_types():
    data = pd.DataFrame(
        {
            "y": pd.array([1, 3, 2, 6, None, 9, 7], dtype="Int64"),
            "k": pd.Categorical([1, 2, 1, 2, 1, 2, 1]),
            "g": pd.array(["a", "a", "b", "b", "b", None, "a"], dtype="string"),
            "t": pd.date_range("2024-01-01", periods=7, freq="h", tz="Europe/Paris"),
        }
    )
    fit = sq.fit("y ~ k + g + t", data)
    assert fit.names == ["(Intercept)", "k[2]", "g[b]", "t"]
    plain = {"y": [1, 3, 2, 6, 7], "k": [0, 1, 0, 1, 0], "g": [0, 0, 1, 1, 0], "t": [0, 1, 2, 3, 6]}
    close(
        fit.coefficients[1:] * [1, 1, 3600],
        smf.ols("y ~ k + g + t", pd.DataFrame(plain)).fit().params[1:],
    )
