"""Whether one predictor is nearly determined by the others."""

from dataclasses import replace

import numpy as np

from squarely.model.design import INTERCEPT, DesignColumn, Monomial
from squarely.model.expression import is_condition, names_in
from squarely.model.formula import without_column
from squarely.stats.capabilities import HasDesignMatrix
from squarely.stats.distributions import f_tail
from squarely.stats.findings.finding import FALSE_ALARMS, Finding, Remedy

_HIGHEST_VIF = 10


def collinearity(fit: HasDesignMatrix) -> Finding | None:
    """Powers and interactions overlap by construction, so only the plain predictors are judged."""
    if len(fit.predictors) < 2:
        return None
    plain = _plain_fit(fit)
    columns = plain.design.columns
    numeric = [k for k, column in enumerate(columns) if column.monomial.powers]
    if not numeric or plain.df_residual < 1:
        return None
    # A redundant column has no VIF: it overlaps completely.
    factors = np.where(np.isnan(plain.coefficients), np.inf, plain.vif)
    # Of two that overlap equally, the later was the likelier afterthought.
    worst = max(numeric, key=lambda k: (round(float(np.log(factors[k])), 6), k))
    factor, others, df = float(factors[worst]), plain.rank - 2, plain.df_residual + 1
    if not factor > _HIGHEST_VIF:
        return None
    # Among few rows, unrelated columns overlap by chance.
    if factor < np.inf and f_tail((factor - 1) * df / others, others, df) > FALSE_ALARMS / len(
        numeric
    ):
        return None
    name = columns[worst].name
    overlap = (
        f"nearly determine {name} (VIF {factor:,.0f})" if factor < 1e12 else f"determine {name}"
    )
    message = f"The other predictors {overlap}, so their separate effects are hard to tell apart."
    remedy = Remedy(f"Drop {name}", formula=str(without_column(fit.formula, name)))
    return Finding("collinearity", message, remedy)


def _plain_fit(fit: HasDesignMatrix) -> HasDesignMatrix:
    """The fit to the categories and to one quantity for each numeric column, with an intercept."""
    design, columns = fit.design, {INTERCEPT: Monomial()}
    for number, category in enumerate(design.categories):
        for level, name in enumerate(() if category.only_compared else category.levels[1:], 1):
            columns[f"{category.column}[{name}]"] = Monomial(levels=((number, level),))
    # A column itself stands for it better than a condition on it does.
    for number, quantity in sorted(enumerate(design.quantities), key=lambda q: is_condition(q[1])):
        if len(names := names_in(quantity)) == 1:
            columns.setdefault(names[0], Monomial(((number, 1),)))
    design = replace(
        design,
        formula=replace(design.formula, intercept=True),
        columns=tuple(DesignColumn(name, monomial) for name, monomial in columns.items()),
    )
    same = [(c.name, c.monomial) for c in fit.design.columns] == list(columns.items())
    return fit if same else fit.refit(replace(fit.sample, design=design))
