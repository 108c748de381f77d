"""A script that repeats the fit of an equation with scipy."""

from collections.abc import Iterator

import numpy as np

from squarely.arrays import Floats
from squarely.explain.scripting.equation_plan import EquationPlan
from squarely.explain.scripting.plan import DataFile, ScriptData
from squarely.explain.scripting.python import PythonScript, plotting, reading
from squarely.stats.capabilities import HasJacobian


def python_equation_lines(
    fit: HasJacobian, plan: EquationPlan, data: ScriptData, file: DataFile
) -> Iterator[str]:
    code = PythonScript(data, fit.design)
    yield from reading(fit, code, data, file, "from scipy import optimize, stats")
    if data.weights:
        power = -1 if fit.sample.known_sigma else 0.5
        yield f"roots = {code.field(data.weights.name)}.to_numpy()**{power}  # of the weights"
    else:
        yield "roots = np.ones(len(d))"
    yield '\n\n@np.errstate(all="ignore")'
    yield f"def model({', '.join(['d', *plan.symbols])}):"
    yield '    """The equation, and its derivative by each parameter."""'
    for name, node, remark in plan.steps:
        text = code.write(node)
        yield f"    {name} = " + (f"np.float64({text})  # {remark}" if remark else text)
    yield f"    value = {code.write(plan.value)}"
    yield "    slopes = ["
    yield from (f"        {code.write(slope)}," for slope in plan.slopes)
    yield "    ]"
    yield "    _, value, *slopes = np.broadcast_arrays(d.index, value, *slopes)"
    yield "    return value, np.nan_to_num(np.column_stack(slopes), posinf=0, neginf=0)\n\n"
    yield from _fitting(fit, plan)
    yield from _table(fit, plan, code)
    yield "fitted = pd.Series(model(d, *estimate)[0])"
    yield from plotting(fit, code, "fitted", _curve(fit, data))


def _fitting(fit: HasJacobian, plan: EquationPlan) -> Iterator[str]:
    yield f"start = np.array({_list(fit.coefficients[plan.moved])})"
    yield "# Derivatives of one size keep the arithmetic accurate in any units."
    yield "sizes = np.abs(roots[:, None] * model(d, *start)[1]).max(axis=0)"
    yield "fit = optimize.least_squares("
    yield "    lambda p: roots * (model(d, *p / sizes)[0] - y.to_numpy()),"
    yield "    start * sizes,"
    yield "    jac=lambda p: roots[:, None] * model(d, *p / sizes)[1] / sizes,"
    if np.isfinite(limits := fit.limits[plan.moved]).any():
        yield f"    bounds=({_list(limits[:, 0])} * sizes, {_list(limits[:, 1])} * sizes),"
    yield '    method="dogbox", gtol=None,'
    yield ")"
    yield "estimate = fit.x / sizes\n"


def _table(fit: HasJacobian, plan: EquationPlan, code: PythonScript) -> Iterator[str]:
    known, names = fit.sample.known_sigma, fit.names
    yield f"df = {'np.inf' if known else f'len(d) - {fit.rank}'}"
    yield "rss = np.sum(fit.fun**2)"
    scatter = "np.sqrt(rss / df)" if fit.df_residual else "np.nan  # no row is left to tell it"
    yield f"sigma = {'1  # it is known, and in the weights' if known else scatter}"
    yield "errors = sigma * np.linalg.norm(np.linalg.pinv(fit.jac), axis=1) / sizes"
    yield f"terms = [{code.strings([names[k] for k in plan.moved])}]"
    yield 'table = pd.DataFrame({"estimate": estimate, "standard_error": errors}, terms)'
    for k in np.flatnonzero(np.isnan(fit.unit_errors)).tolist():
        estimate = f"estimate[{plan.moved.index(k)}]" if k in plan.moved else fit.coefficients[k]
        yield f"table.loc[{code.literal(names[k])}] = [{estimate}, np.nan]  # not determined"
    yield 'table["t_value"] = table["estimate"] / table["standard_error"]'
    yield 'table["p_value"] = 2 * stats.t.sf(table["t_value"].abs(), df)'
    yield 'print(table.to_string(float_format="{:.12g}".format))'
    yield 'print(f"n = {len(d)}, residual sum of squares = {rss:.12g}")\n'


def _curve(fit: HasJacobian, data: ScriptData) -> Iterator[str]:
    yield "grid = np.union1d(x, np.linspace(x.min(), x.max(), 2000))"
    column = data.numbers[fit.predictors[0]].name
    yield f'curve, _ = model(pd.DataFrame({{"{column}": grid}}), *estimate)'
    yield 'plt.plot(grid, curve, color="C1")'


def _list(numbers: Floats) -> str:
    return str(numbers.tolist()).replace("inf", "np.inf")
