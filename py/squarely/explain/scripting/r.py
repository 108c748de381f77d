"""A script that repeats a fit with R's lm."""

from collections.abc import Iterable, Iterator

from squarely.explain.equations.r import R
from squarely.explain.scripting.notation import ScriptNotation
from squarely.explain.scripting.plan import DataFile, ScriptData, ScriptPlan
from squarely.model.expression import Name
from squarely.stats.capabilities import HasDesignMatrix
from squarely.stats.fit import Fit


class RScript(ScriptNotation, R):
    def field(self, name: str) -> str:
        return "d$" + R.name(self, name)

    def weights(self, fit: Fit) -> str | None:
        given = self._data.weights
        return self.field(given.name) + "^-2" * fit.sample.known_sigma if given else None

    def literal(self, text: str) -> str:
        # Escapes mean the same in every locale.
        letters = (
            c if " " <= c <= "~" and c not in '"\\' else f"\\U{{{ord(c) or 0xFFFD:x}}}"
            for c in text
        )
        return f'"{"".join(letters)}"'


def reading(fit: Fit, code: RScript, data: ScriptData, file: DataFile) -> Iterator[str]:
    """The data as `d`, and the response as `y`."""
    kinds = ["character" if field.values.dtype == object else "numeric" for field in data.fields]
    yield f"checksums <- c({code.strings(file.checksums)})"
    yield f'if (!tools::md5sum("{file.name}") %in% checksums)'
    yield f'  stop("{file.complaint}")\n'
    yield f'd <- read.csv("{file.name}", encoding = "UTF-8", na.strings = character(),'
    yield f"  col.names = c({code.strings([field.name for field in data.fields])}),"
    yield f"  colClasses = c({code.strings(kinds)}), check.names = FALSE)\n"
    yield f"y <- {code.write(fit.formula.response)}"


def r_lines(
    fit: HasDesignMatrix, plan: ScriptPlan, data: ScriptData, file: DataFile, level: float
) -> Iterator[str]:
    code = RScript(data, fit.design, plan.conditioning)
    yield from reading(fit, code, data, file)
    for name, text in code.rescaled():
        yield f"{name} <- {text}"
    columns = [code.column(column) for column in plan.columns[fit.formula.intercept :]]
    if columns:
        yield "X <- 1 * cbind(\n  " + ",\n  ".join(columns) + "\n)"
    formula = "y ~ " + ("X" if columns else "1") + " - 1" * (not fit.formula.intercept)
    weights = f", weights = {code.weights(fit)}" if data.weights else ""
    yield f"fit <- lm({formula}{weights}, tol = 1e-15)\n"
    yield from _table(fit, plan, code, level)
    yield from plotting(fit, code)


def plotting(fit: Fit, code: RScript, curve: Iterable[str] | None = None) -> Iterator[str]:
    """`curve` draws the fit along its one predictor, where joining the fitted values won't do."""
    across = code.across()
    yield f"x <- {code.write(Name(across)) if across else 'fitted(fit)'}"
    label = code.literal(across or "Predicted")
    yield f"plot(x, y, xlab = {label}, ylab = {code.literal(fit.response)})"
    if across and curve:
        yield from curve
    else:
        yield "lines(sort(x), fitted(fit)[order(x)], col = 2, lwd = 2)"


def testing(code: RScript, names: list[str], redundant: int = 0) -> Iterator[str]:
    """The table, from `estimate`, `standard_error` and `df`. The last names may have no entry."""
    yield "t_value <- estimate / standard_error"
    yield "p_value <- 2 * pt(-abs(t_value), df)"
    yield "table <- cbind(estimate, standard_error, t_value, p_value)"
    if redundant:
        yield f"table <- rbind(table, matrix(NA, {redundant}, 4))  # redundant"
    yield f"rownames(table) <- c({code.strings(names)})"
    yield "print(table, digits = 12)"


def _table(fit: HasDesignMatrix, plan: ScriptPlan, code: RScript, level: float) -> Iterator[str]:
    known = fit.sample.known_sigma
    yield "estimate <- coef(fit)"
    yield "covariance <- " + (
        "summary(fit)$cov.unscaled  # sigma is known" if known else "vcov(fit)"
    )
    if plan.conditioning:
        yield "# Each term's coefficient is a sum of multiples of the fitted ones."
        yield f"back <- matrix(0, {len(plan.names)}, {len(plan.names)})"
        for k, row in enumerate(plan.conditioning.back, 1):
            yield f"back[{k}, {vector(j + 1 for j in row)}] <- {vector(row.values())}"
        yield "estimate <- drop(back %*% estimate)"
        yield "covariance <- back %*% covariance %*% t(back)"
    yield "standard_error <- sqrt(diag(covariance))"
    yield f"df <- {'Inf' if known else 'df.residual(fit)'}"
    yield from testing(code, plan.names + plan.redundant, len(plan.redundant))
    yield 'cat(sprintf("n = %d, R-squared = %.12g\\n", nobs(fit), summary(fit)$r.squared))'
    yield f"margin <- qt((1 + {level!r}) / 2, df) * table[, 2]"
    yield "intervals <- cbind(table[, 1] - margin, table[, 1] + margin)"
    yield f"dimnames(intervals) <- list(rownames(table), c({code.limits(level)}))"
    yield "print(intervals, digits = 12)\n"


def vector(numbers: Iterable[float]) -> str:
    return f"c({', '.join(map(str, numbers))})"
