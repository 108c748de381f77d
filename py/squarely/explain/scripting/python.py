"""A script that repeats a fit with statsmodels and draws it with matplotlib."""

from collections.abc import Iterator

from squarely.explain.equation_languages import Python
from squarely.explain.scripting.notation import ScriptNotation
from squarely.explain.scripting.recipe import Recipe
from squarely.model.expression import Name
from squarely.stats.regression import Regression


class _Notation(ScriptNotation, Python):
    def literal(self, text: str) -> str:
        return super().literal(text) if text.isprintable() else ascii(text)


def python_lines(fit: Regression, recipe: Recipe, data_file: str) -> Iterator[str]:
    code = _Notation(recipe, fit.design)
    yield "import matplotlib.pyplot as plt\nimport numpy as np\nimport pandas as pd"
    yield "import statsmodels.api as sm"
    if recipe.rescalings:
        yield "from scipy.special import comb"
    kinds = (f'"{f.name}": {"str" if f.values.dtype == object else "float"}' for f in recipe.fields)
    yield f"\ntypes = {{{', '.join(kinds)}}}"
    yield f'd = pd.read_csv("{data_file}", header=0, names=list(types), dtype=types,'
    yield "                keep_default_na=False)\n"
    yield f"y = {code.write(fit.formula.response)}"
    for name, text in code.rescaled():
        yield f"{name} = {text}"
    yield "X = pd.DataFrame({"
    for name, term in zip(recipe.names, recipe.monomials, strict=True):
        yield f"    {code.literal(name)}: {code.column(term)},"
    yield "}, index=d.index).astype(float)"
    yield from _fitting(fit, recipe, code)
    yield from _table(recipe, code)
    yield from _plot(fit, code)


def _fitting(fit: Regression, recipe: Recipe, code: _Notation) -> Iterator[str]:
    constant = f"hasconst={fit.formula.intercept}"
    if recipe.weights is None:
        yield f'fit = sm.OLS(y, X, {constant}).fit(method="qr")\n'
        return
    known = fit.sample.known_sigma
    weights = code.field(recipe.weights.name) + "**-2" * known
    errors = ', cov_type="fixed scale", use_t=False' * known
    yield f'fit = sm.WLS(y, X, weights={weights}, {constant}).fit(method="qr"{errors})\n'


def _table(recipe: Recipe, code: _Notation) -> Iterator[str]:
    if recipe.rescalings:
        yield "# Multiply out each power of z, to get the coefficients in the original units."
        yield f"family = np.array({recipe.families()})"
        yield "back = 1.0 * (family[:, None] == family)"
        yield "for centre, scale, powers in ["
        yield from (
            f"    ({r.centre!r}, {r.scale!r}, {recipe.powers(r)})," for r in recipe.rescalings
        )
        yield "]:\n    n, k = np.meshgrid(powers, powers)"
        yield "    back *= comb(n, k) * (-centre / scale) ** np.maximum(n - k, 0) / scale**k"
        yield "test = fit.t_test(back)"
        results = (
            "np.ravel(test.effect), np.ravel(test.sd), np.ravel(test.tvalue), np.ravel(test.pvalue)"
        )
    else:
        results = "fit.params, fit.bse, fit.tvalues, fit.pvalues"
    yield 'columns = ["estimate", "standard_error", "t_value", "p_value"]'
    yield f"results = [{results}]"
    yield "table = pd.DataFrame(np.column_stack(results), X.columns, columns)"
    for name in recipe.redundant:
        yield f"table.loc[{code.literal(name)}] = np.nan  # redundant"
    yield 'print(table.to_string(float_format="{:.12g}".format))'
    yield 'print(f"n = {fit.nobs:.0f}, R-squared = {fit.rsquared:.12g}")\n'


def _plot(fit: Regression, code: _Notation) -> Iterator[str]:
    if len(fit.predictors) == 1 and not fit.design.categories:
        label = fit.predictors[0]
        yield f"x = {code.write(Name(label))}"
    else:
        label = "Predicted"
        yield "x = fit.fittedvalues"
    yield "order = np.argsort(x.to_numpy())"
    yield 'plt.rcParams["text.parse_math"] = False'
    yield "plt.scatter(x, y, alpha=0.6)"
    yield 'plt.plot(x[order], fit.fittedvalues[order], color="C1")'
    yield f"plt.xlabel({code.literal(label)})"
    yield f"plt.ylabel({code.literal(fit.response)})"
    yield "plt.show()"
