"""A script that repeats a fit with statsmodels and draws it with matplotlib."""

from collections.abc import Iterable, Iterator

from squarely.explain.equations.python import Python
from squarely.explain.scripting.notation import ScriptNotation
from squarely.explain.scripting.plan import DataFile, ScriptData, ScriptPlan
from squarely.model.expression import Name
from squarely.stats.capabilities import HasDesignMatrix
from squarely.stats.fit import Fit


class PythonScript(ScriptNotation, Python):
    def literal(self, text: str) -> str:
        return super().literal(text) if text.isprintable() else ascii(text)


def reading(
    fit: Fit, code: PythonScript, data: ScriptData, file: DataFile, tool: str
) -> Iterator[str]:
    """The imports, with that of the `tool`; then the data as `d` and the response as `y`."""
    yield "import hashlib\nfrom pathlib import Path\n"
    yield "import matplotlib.pyplot as plt\nimport numpy as np\nimport pandas as pd"
    yield f"{tool}\n"
    yield f'checksum = hashlib.md5(Path("{file.name}").read_bytes()).hexdigest()'
    yield f"if checksum not in [{code.strings(file.checksums)}]:"
    yield f'    raise ValueError("{file.complaint}")'
    kinds = (f'"{f.name}": {"str" if f.values.dtype == object else "float"}' for f in data.fields)
    yield f"\ntypes = {{{', '.join(kinds)}}}"
    yield f'd = pd.read_csv("{file.name}", header=0, names=list(types), dtype=types,'
    yield '                keep_default_na=False, na_values=[""])\n'
    yield f"y = {code.write(fit.formula.response)}"


def python_lines(
    fit: HasDesignMatrix, plan: ScriptPlan, data: ScriptData, file: DataFile, level: float
) -> Iterator[str]:
    code = PythonScript(data, fit.design, plan.conditioning)
    yield from reading(fit, code, data, file, "import statsmodels.api as sm")
    for name, text in code.rescaled():
        yield f"{name} = {text}"
    yield "X = pd.DataFrame({"
    for k, (name, column) in enumerate(zip(plan.names, plan.columns, strict=True)):
        yield f"    {k if plan.conditioning else code.literal(name)}: {code.column(column)},"
    yield "}, index=d.index).astype(float)"
    yield from _fitting(fit, data, code)
    yield from _table(plan, code, level)
    yield from plotting(fit, code, "fit.fittedvalues")


def _fitting(fit: HasDesignMatrix, data: ScriptData, code: PythonScript) -> Iterator[str]:
    constant = f"hasconst={fit.formula.intercept}"
    if data.weights is None:
        yield f"fit = sm.OLS(y, X, {constant}).fit()\n"
        return
    known = fit.sample.known_sigma
    weights = code.field(data.weights.name) + "**-2" * known
    errors = 'cov_type="fixed scale", use_t=False' * known
    yield f"fit = sm.WLS(y, X, weights={weights}, {constant}).fit({errors})\n"


def _table(plan: ScriptPlan, code: PythonScript, level: float) -> Iterator[str]:
    if plan.conditioning:
        yield "# Each term's coefficient is a sum of multiples of the fitted ones."
        yield f"back = np.zeros(({len(plan.names)}, {len(plan.names)}))"
        for k, row in enumerate(plan.conditioning.back):
            yield f"back[{k}, {[*row]}] = {[*row.values()]}"
        yield "test = fit.t_test(back)"
        yield "results = [np.ravel(r) for r in (test.effect, test.sd, test.tvalue, test.pvalue)]"
    else:
        yield "results = [fit.params, fit.bse, fit.tvalues, fit.pvalues]"
    source = "test" if plan.conditioning else "fit"
    yield f"results += list(np.array({source}.conf_int(alpha=1 - {level!r})).T)"
    yield "results = np.column_stack(results)"
    if plan.redundant:
        gaps = f"np.full(({len(plan.redundant)}, 6), np.nan)"
        yield f"results = np.vstack([results, {gaps}])  # redundant"
    yield f"terms = [{code.strings(plan.names + plan.redundant)}]"
    yield 'columns = ["estimate", "standard_error", "t_value", "p_value"]'
    yield "table = pd.DataFrame(results[:, :4], terms, columns)"
    yield f"intervals = pd.DataFrame(results[:, 4:], terms, [{code.limits(level)}])"
    yield 'print(table.to_string(float_format="{:.12g}".format))'
    yield 'print(f"n = {fit.nobs:.0f}, R-squared = {fit.rsquared:.12g}")'
    yield 'print(intervals.to_string(float_format="{:.12g}".format))\n'


def plotting(
    fit: Fit, code: PythonScript, fitted: str, curve: Iterable[str] | None = None
) -> Iterator[str]:
    """`curve` draws the fit along its one predictor, where joining the fitted values won't do."""
    across = code.across()
    yield f"x = {code.write(Name(across)) if across else fitted}"
    yield 'plt.rcParams["text.parse_math"] = False'
    yield "plt.scatter(x, y, alpha=0.6)"
    if across and curve:
        yield from curve
    else:
        yield "order = np.argsort(x.to_numpy())"
        yield f'plt.plot(x[order], {fitted}[order], color="C1")'
    yield f"plt.xlabel({code.literal(across or 'Predicted')})"
    yield f"plt.ylabel({code.literal(fit.response)})"
    yield "plt.show()"
