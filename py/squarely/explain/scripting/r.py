"""A script that repeats a fit with R's lm."""

from collections.abc import Iterable, Iterator

from squarely.explain.equations.r import R
from squarely.explain.scripting.notation import ScriptNotation
from squarely.explain.scripting.plan import DataFile, ScriptPlan
from squarely.model.expression import Name
from squarely.stats.capabilities import HasDesignMatrix


class _RScript(ScriptNotation, R):
    def field(self, name: str) -> str:
        return "d$" + R.name(self, name)

    def literal(self, text: str) -> str:
        # Escapes mean the same in every locale.
        letters = (
            c if " " <= c <= "~" and c not in '"\\' else f"\\U{{{ord(c) or 0xFFFD:x}}}"
            for c in text
        )
        return f'"{"".join(letters)}"'


def r_lines(fit: HasDesignMatrix, plan: ScriptPlan, data: DataFile, level: float) -> Iterator[str]:
    code = _RScript(plan, fit.design)
    kinds = ["character" if field.values.dtype == object else "numeric" for field in plan.fields]
    yield f"checksums <- c({code.strings(data.checksums)})"
    yield f'if (!tools::md5sum("{data.name}") %in% checksums)'
    yield f'  stop("{data.complaint}")\n'
    yield f'd <- read.csv("{data.name}", encoding = "UTF-8", na.strings = character(),'
    yield f"  col.names = c({code.strings([field.name for field in plan.fields])}),"
    yield f"  colClasses = c({code.strings(kinds)}), check.names = FALSE)\n"
    yield f"y <- {code.write(fit.formula.response)}"
    for name, text in code.rescaled():
        yield f"{name} <- {text}"
    columns = [code.column(column) for column in plan.columns[fit.formula.intercept :]]
    if columns:
        yield "X <- 1 * cbind(\n  " + ",\n  ".join(columns) + "\n)"
    formula = "y ~ " + ("X" if columns else "1") + " - 1" * (not fit.formula.intercept)
    weights = ""
    if plan.weights:
        weights = f", weights = {code.field(plan.weights.name)}" + "^-2" * fit.sample.known_sigma
    yield f"fit <- lm({formula}{weights}, tol = 1e-15)\n"
    yield from _table(fit, plan, code, level)
    if len(fit.predictors) == 1 and not fit.design.categories:
        label, across = fit.predictors[0], code.write(Name(fit.predictors[0]))
    else:
        label, across = "Predicted", "fitted(fit)"
    yield f"x <- {across}"
    yield f"plot(x, y, xlab = {code.literal(label)}, ylab = {code.literal(fit.response)})"
    yield "lines(sort(x), fitted(fit)[order(x)], col = 2, lwd = 2)"


def _table(fit: HasDesignMatrix, plan: ScriptPlan, code: _RScript, level: float) -> Iterator[str]:
    known = fit.sample.known_sigma
    yield "estimate <- coef(fit)"
    yield "covariance <- " + (
        "summary(fit)$cov.unscaled  # sigma is known" if known else "vcov(fit)"
    )
    if plan.conditioning:
        yield "# Each term's coefficient is a sum of multiples of the fitted ones."
        yield f"back <- matrix(0, {len(plan.names)}, {len(plan.names)})"
        for k, row in enumerate(plan.conditioning.back, 1):
            yield f"back[{k}, {_vector(j + 1 for j in row)}] <- {_vector(row.values())}"
        yield "estimate <- drop(back %*% estimate)"
        yield "covariance <- back %*% covariance %*% t(back)"
    yield "standard_error <- sqrt(diag(covariance))"
    yield "t_value <- estimate / standard_error"
    yield f"df <- {'Inf' if known else 'df.residual(fit)'}"
    yield "p_value <- 2 * pt(-abs(t_value), df)"
    yield "table <- cbind(estimate, standard_error, t_value, p_value)"
    if plan.redundant:
        yield f"table <- rbind(table, matrix(NA, {len(plan.redundant)}, 4))  # redundant"
    yield f"rownames(table) <- c({code.strings(plan.names + plan.redundant)})"
    yield "print(table, digits = 12)"
    yield 'cat(sprintf("n = %d, R-squared = %.12g\\n", nobs(fit), summary(fit)$r.squared))'
    yield f"margin <- qt((1 + {level!r}) / 2, df) * table[, 2]"
    yield "intervals <- cbind(table[, 1] - margin, table[, 1] + margin)"
    yield f"dimnames(intervals) <- list(rownames(table), c({code.limits(level)}))"
    yield "print(intervals, digits = 12)\n"


def _vector(numbers: Iterable[float]) -> str:
    return f"c({', '.join(map(str, numbers))})"
