"""Printed equations that reproduce the fit, each in the simplest form that does."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from squarely.arithmetic.products import norm
from squarely.errors import InputError
from squarely.explain.equations.c import C
from squarely.explain.equations.cells import written_predictors
from squarely.explain.equations.code import Code
from squarely.explain.equations.columns import Content, number_contents
from squarely.explain.equations.excel import Excel, SemicolonExcel
from squarely.explain.equations.forms import (
    ExpressionForm,
    Form,
    FormName,
    PolynomialBasis,
    PolynomialForm,
    rewritten,
)
from squarely.explain.equations.latex import Latex
from squarely.explain.equations.python import Python
from squarely.explain.equations.r import R
from squarely.explain.equations.text import Equation, EquationTerm, PlainText
from squarely.model.design import Monomial
from squarely.model.expression import Binary, Name, Node, Number, Scaled, names_in, walk
from squarely.notes import listed
from squarely.stats.capabilities import HasDesignMatrix
from squarely.stats.fit import Fit
from squarely.stats.moments import centred

_DISPLAYS: dict[str, type[PlainText]] = {"text": PlainText, "latex": Latex}
_CODES: dict[str, type[Code]] = {
    "python": Python,
    "r": R,
    "c": C,
    "excel": Excel,
    "excel-semicolon": SemicolonExcel,
}
# Tolerances, as shares of the standard deviation of y.
_PLOTTING, _CODE = 2e-3, 1e-9
_FEWEST_DIGITS, _READABLE_DIGITS, _ALL_DIGITS = 4, 7, 15
# A term this many digits below the tolerance is rounding in the data, and is not shown.
_NEGLIGIBLE = -9
# Past this degree, other forms take long to find and nest too deeply for compilers.
_MOST_REWRITTEN = 80


@dataclass(frozen=True)
class PrintedEquation:
    text: str
    form: FormName
    remark: str | None  # all that a reader must know to use it, the shortfall included
    shortfall: str | None  # why it may miss the fit
    terms: Equation = ()  # the text in parts, unless it is code


def printed_equation(fit: Fit, language: str = "text") -> PrintedEquation:
    key, numbers, response = str(language).lower(), number_contents(fit), fit.formula.response
    times = {name: content for name, content in numbers.items() if content.is_time}
    if key in _DISPLAYS:
        notation = _DISPLAYS[key]()
        form, terms, miss = _display(fit, notation, times)
        text = notation.statement(terms)
        remarks, cautions = [], []
        if notation.renamed:
            remarks.append("Symbols stand for the names that pdflatex has no letters for.")
    elif key in _CODES:
        code = _CODES[key](fit.predictors, fit.design.categories, numbers, written_predictors(fit))
        form, coefficients, miss = _code(fit, code.digits)
        result = times.get(response.name) if isinstance(response, Name) else None
        text, terms = code.program(form, coefficients, result), []
        remarks, cautions = [*code.remarks()], [*code.cautions()]
        if not isinstance(response, Name):
            units = (f", with {k} in {times[k].count}" for k in names_in(response) if k in times)
            scales = (
                f", where {clause}" for clause in _scalings(PlainText(), _ALL_DIGITS, response)
            )
            remarks.append(f"This gives {fit.response}{''.join(units)}{''.join(scales)}.")
        elif result and isinstance(code, Excel):
            remarks.append(f"Format its cell as {fit.response} is formatted.")
    else:
        choices = listed([*_DISPLAYS, *_CODES])
        raise InputError(f"There is no language {language!r}. There are {choices}.")
    if miss:
        cautions.append(f"Rounding makes this equation miss the fit by up to {miss:.2g}.")
    remark = " ".join([*remarks, *cautions])
    return PrintedEquation(
        text, form.name, remark or None, " ".join(cautions) or None, tuple(terms)
    )


def _tolerance(fit: Fit, share: float) -> float:
    with np.errstate(all="ignore"):
        spread = norm(centred(fit.observed) / math.sqrt(fit.n))
    return max(share * spread, 2 * math.ulp(np.abs(fit.observed).max()))


def _display(
    fit: Fit, notation: PlainText, times: dict[str, Content]
) -> tuple[Form, list[EquationTerm], float]:
    tolerance, response = _tolerance(fit, _PLOTTING), fit.formula.response
    form: Form
    clauses = []
    if isinstance(fit, HasDesignMatrix):
        form, shown, digits = _readable_polynomial(fit, tolerance)
        for basis in form.bases:
            if basis.half_width:
                scaled = Binary("/", basis.shifted(basis.centre), Number(basis.half_width))
                clauses.append(f"{notation.name(basis.symbol)} = {notation.write(scaled)}")
        miss = tolerance * 10.0 ** min(digits - _ALL_DIGITS, 300) if digits > _ALL_DIGITS else 0
    else:
        form = ExpressionForm(fit.expression, fit.coefficients.tolist())
        for digits in range(_FEWEST_DIGITS, _ALL_DIGITS + 1):
            shown = [_rounded(c, digits) for c in form.coefficients]
            if (miss := _miss(fit, form.tree(shown))) <= tolerance:
                miss = 0
                break
    clauses += _scalings(
        notation, max(digits, _FEWEST_DIGITS) + 1, response, *fit.design.quantities
    )
    clauses += [notation.name(k) + notation.words(f" is in {c.count}") for k, c in times.items()]
    return form, notation.terms(response, form.tree(shown), clauses), miss


def _scalings(notation: PlainText, digits: int, *nodes: Node) -> Iterator[str]:
    """What each `scale` stands for. Its centre ends at the same decimal place as its spread."""
    for node in dict.fromkeys(p for tree in nodes for p in walk(tree) if isinstance(p, Scaled)):
        decimals = digits - 1 - math.floor(math.log10(node.spread))
        centre = (
            round(node.centre, decimals) if node.divides else _rounded(node.centre, _ALL_DIGITS)
        )
        short = replace(node, centre=centre, spread=_rounded(node.spread, digits))
        yield f"{notation.write(node)} = {notation.write(short.expanded)}"


def _readable_polynomial(
    fit: HasDesignMatrix, tolerance: float
) -> tuple[PolynomialForm, list[float], int]:
    """Each coefficient gets the digits that keep its term within its share of the tolerance."""
    candidates = []
    for form in _forms(fit, "chebyshev"):
        digits = [_digits_needed(form, key, tolerance) for key in form.terms]
        # A long constant term comes from y's own offset, which no form removes.
        most = max((d for key, d in zip(form.terms, digits, strict=True) if key.powers), default=0)
        candidates.append((most, form, digits))
        if most <= _READABLE_DIGITS:
            break
    most, form, digits = min(candidates, key=lambda candidate: candidate[0])
    shown = [
        _rounded(c, max(d, _FEWEST_DIGITS)) if d > _NEGLIGIBLE else 0
        for c, d in zip(form.terms.values(), digits, strict=True)
    ]
    return form, shown, most


def _digits_needed(form: PolynomialForm, monomial: Monomial, tolerance: float) -> int:
    coefficient = form.terms[monomial]
    if not coefficient:
        return _NEGLIGIBLE
    reach = sum(form.bases[quantity].log_size(degree) for quantity, degree in monomial.powers)
    decimals = math.ceil(reach + math.log10(len(form.terms)) - math.log10(2 * tolerance))
    digits = math.floor(math.log10(abs(coefficient))) + 1 + decimals
    is_short = digits <= _ALL_DIGITS and _rounded(coefficient, _FEWEST_DIGITS) == coefficient
    return min(digits, _FEWEST_DIGITS) if is_short else digits


def _rounded(value: float, digits: int) -> float:
    shortened = float(f"{value:.{min(digits, 17)}g}")
    return shortened if math.isfinite(shortened) else value


def _miss(fit: Fit, tree: Node) -> float:
    with np.errstate(all="ignore"):
        miss = float(np.abs(fit.sample.evaluate(tree) - fit.fitted).max())
    return miss if math.isfinite(miss) else math.inf


def _code(fit: Fit, digits: int) -> tuple[Form, list[float], float]:
    """Each form is run on the data, with room for another platform's rounding of powers."""
    tolerance = _tolerance(fit, _CODE / 4)
    own = ExpressionForm(fit.expression, fit.coefficients.tolist())
    forms: Iterable[Form] = _forms(fit, "nested") if isinstance(fit, HasDesignMatrix) else [own]
    candidates: list[tuple[float, Form, list[float]]] = []
    for form in forms:
        rounded = [_rounded(c, digits) for c in form.coefficients]
        miss = _miss(fit, form.tree(rounded))
        candidates.append((miss, form, rounded))
        if miss <= tolerance:
            break
    miss, form, rounded = min(candidates, key=lambda candidate: candidate[0])
    return form, rounded, miss if miss > _tolerance(fit, _CODE) else 0


def _forms(fit: HasDesignMatrix, last: FormName) -> Iterator[PolynomialForm]:
    """Code ends with nested products, as a Chebyshev sum is no one expression in C or Excel."""
    design, values = fit.design, fit.sample.frame.values
    bases = tuple(
        PolynomialBasis(q, float(x.min()), float(x.max()))
        for q, x in zip(design.quantities, values, strict=True)
    )
    plain = zip(design.monomials, fit.coefficients.tolist(), strict=True)
    yield PolynomialForm("plain", design, bases, {key: c for key, c in plain if not math.isnan(c)})

    newtons = fit.newton_nodes()
    degrees = list(map(len, newtons))
    powers = [power for monomial in design.monomials for _, power in monomial.powers]
    if not any(degrees) or max(powers) > _MOST_REWRITTEN:
        return
    exact = fit.exact_coefficients()
    bases = tuple(
        _centred(basis) if degree else basis for basis, degree in zip(bases, degrees, strict=True)
    )
    # A form whose coefficients overflow is no candidate.
    with suppress(OverflowError):
        yield PolynomialForm("centred", design, bases, rewritten(exact, bases, design))

    main = degrees.index(max(degrees))
    basis = bases[main]
    if last == "nested":
        nodes = [_rounded(node, _ALL_DIGITS) for node in newtons[main]]
        basis = replace(basis, nodes=(*nodes, *[basis.centre] * max(powers)))
    else:
        reach = max(basis.high - basis.centre, basis.centre - basis.low)
        symbol = next(name for name in ("u", "v", "w", "u′") if name not in fit.predictors)
        basis = replace(basis, half_width=_rounded(reach * 1.005, 3), symbol=symbol)
    bases = (*bases[:main], basis, *bases[main + 1 :])
    with suppress(OverflowError):
        yield PolynomialForm(last, design, bases, rewritten(exact, bases, design))


def _centred(basis: PolynomialBasis) -> PolynomialBasis:
    """About the roundest number that is near the middle."""
    middle, slack = basis.low / 2 + basis.high / 2, (basis.high / 2 - basis.low / 2) / 6
    roundings = (_rounded(middle, digits) for digits in range(1, _ALL_DIGITS + 1))
    near = (centre for centre in (0.0, *roundings) if abs(centre - middle) <= slack)
    return replace(basis, centre=next(near, _rounded(middle, _ALL_DIGITS)))
