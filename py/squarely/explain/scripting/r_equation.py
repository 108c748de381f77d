"""A script that repeats the fit of an equation with R's nls."""

from collections.abc import Iterator

import numpy as np

from squarely.arithmetic.products import norm
from squarely.explain.scripting.equation_plan import EquationPlan
from squarely.explain.scripting.plan import DataFile, ScriptData
from squarely.explain.scripting.r import RScript, plotting, reading, testing, vector
from squarely.stats.capabilities import HasJacobian

# Of y's size. With residuals below this, the usual test of convergence sees only rounding.
_EXACT = 1e-7


def r_equation_lines(
    fit: HasJacobian, plan: EquationPlan, data: ScriptData, file: DataFile, level: float
) -> Iterator[str]:
    code = RScript(data, fit.design)
    yield from reading(fit, code, data, file)
    yield "all_rows <- d\n"
    yield "# The equation, and its derivative by each parameter."
    yield f"model <- function({', '.join([*plan.symbols, 'd = all_rows'])}) {{"
    for name, node, remark in plan.steps:
        yield f"  {name} <- {code.write(node)}" + f"  # {remark}" * bool(remark)
    yield f"  value <- {code.within_depth(code.write(plan.value))}"
    slopes = (code.within_depth(code.write(slope)) for slope in plan.slopes)
    yield "  slopes <- list(\n    " + ",\n    ".join(slopes) + "\n  )"
    yield "  slopes <- do.call(cbind, lapply(slopes, rep_len, nrow(d)))"
    yield "  slopes[!is.finite(slopes)] <- 0"
    yield "  structure(rep_len(value, nrow(d)), gradient = slopes)\n}\n"
    start = zip(plan.symbols, fit.coefficients[plan.moved].tolist(), strict=True)
    yield f"start <- c({', '.join(f'{name} = {value!r}' for name, value in start)})"
    yield f"w <- {code.weights(fit) or 'rep(1, nrow(d))'}"
    is_exact = fit.residual_norm <= _EXACT * norm(fit.observed * fit.root_weights)
    # Where the equation has a corner, nls cannot see that it is at the minimum.
    control = "warnOnly = TRUE, minFactor = 1e-12"
    yield f"control <- nls.control({control}{', scaleOffset = max(abs(y) * sqrt(w))' * is_exact})"
    yield from _by_directions() if plan.is_hard else _directly(fit, plan)
    yield from _table(fit, plan, code)
    is_plain = not (plan.is_hard or is_exact or np.isnan(fit.unit_errors).any())
    if is_plain and not fit.sample.known_sigma:
        yield "# Profile intervals. R gives up where the data set no limit."
        yield f"intervals <- tryCatch(suppressMessages(confint(fit, level = {level!r})),"
        yield "  condition = function(reason) NULL)"
        yield "if (is.numeric(intervals)) print(intervals, digits = 6)"
    yield ""
    yield from plotting(fit, code, _curve(fit, data))


def _directly(fit: HasJacobian, plan: EquationPlan) -> Iterator[str]:
    call = (
        f"nls(y ~ model({', '.join(plan.symbols)}), start = start, weights = w, control = control"
    )
    if np.isfinite(limits := fit.limits[plan.moved]).any():
        low, high = (vector(ends).replace("inf", "Inf") for ends in limits.T.tolist())
        call += f',\n  algorithm = "port", lower = {low}, upper = {high}'
    yield f"fit <- {call})\n"
    yield "estimate <- best <- coef(fit)"
    yield "unit_errors <- sqrt(diag(summary(fit)$cov.unscaled))"


def _by_directions() -> Iterator[str]:
    yield "# These parameters are too closely tied, or too extreme in size, for nls."
    yield "# It moves them along independent directions, and the answer is within any bounds."
    yield 'gradient <- attr(do.call(model, as.list(start)), "gradient")'
    yield "back <- backsolve(qr.R(qr(sqrt(w) * gradient, tol = 0)), diag(length(start)))"
    yield "moved <- function(u) {"
    yield "  value <- do.call(model, as.list(start + drop(back %*% u)))"
    yield '  structure(value, gradient = attr(value, "gradient") %*% back)\n}'
    yield "fit <- nls(y ~ moved(u), start = list(u = numeric(length(start))), weights = w,"
    yield "  control = control)\n"
    yield "estimate <- best <- start + drop(back %*% coef(fit))"
    yield 'unit_errors <- apply(back %*% t(chol(summary(fit)$cov.unscaled)), 1, norm, "2")'


def _table(fit: HasJacobian, plan: EquationPlan, code: RScript) -> Iterator[str]:
    known = fit.sample.known_sigma
    yield f"df <- {'Inf' if known else f'nrow(d) - {fit.rank}'}"
    sigma = "  # sigma is known" if known else " * sqrt(deviance(fit) / df)"
    yield f"standard_error <- unit_errors{sigma}"
    order = [*plan.moved, *(k for k in range(len(fit.names)) if k not in plan.moved)]
    if held := fit.coefficients[order[len(plan.moved) :]].tolist():
        yield f"estimate <- c(estimate, {vector(held)})"
    if doubtful := (np.flatnonzero(np.isnan(fit.standard_errors[order])) + 1).tolist():
        yield f"standard_error[{vector(doubtful)}] <- NA  # not determined"
    yield from testing(code, [fit.names[k] for k in order])
    yield 'cat(sprintf("n = %d, residual sum of squares = %.12g\\n", nrow(d), deviance(fit)))'


def _curve(fit: HasJacobian, data: ScriptData) -> Iterator[str]:
    yield "grid <- sort(c(x, seq(min(x), max(x), length.out = 2000)))"
    yield f'along <- setNames(data.frame(grid), "{data.numbers[fit.predictors[0]].name}")'
    yield "lines(grid, do.call(model, c(as.list(best), list(d = along))), col = 2, lwd = 2)"
