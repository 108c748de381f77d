"""The pieces that a formula's terms are products of: `x`, `log(x)`, `poly(x, 3)`, `factor(g)`."""

from collections.abc import Sequence
from dataclasses import dataclass

from squarely.errors import InputError
from squarely.model.evaluation import arithmetic
from squarely.model.expression import (
    Binary,
    Call,
    Condition,
    Everything,
    Name,
    Negative,
    Node,
    Number,
    Sum,
    Text,
    is_condition,
    names_in,
)
from squarely.model.notation import FORMULA, LABEL, Notation
from squarely.model.tokens import quote

MOST_COLUMNS = 500
SPECIAL_FUNCTIONS = ("I", "poly", "factor", "relevel", "as.factor", "C", "Treatment", "scale")


@dataclass(frozen=True)
class Plain:
    """A column or a transform of columns. Text, booleans and conditions act as a `Factor`."""

    node: Node

    def written(self, notation: Notation) -> str:
        text = notation.write(self.node)
        protected = (
            isinstance(self.node, Sum | Negative)
            or is_condition(self.node)
            or (
                isinstance(self.node, Binary) and (self.node.operator != "^" or _crosses(self.node))
            )
        )
        return f"I({text})" if protected else text


@dataclass(frozen=True)
class Poly:
    """The plain powers 1 to `degree` of `node`."""

    node: Node
    degree: int

    def written(self, notation: Notation) -> str:
        return f"poly({notation.write(self.node)}, {self.degree})"


@dataclass(frozen=True)
class Factor:
    """A column read as categories. The baseline is the first level unless it is given."""

    node: Name
    baseline: str | None = None

    def written(self, notation: Notation) -> str:
        if self.baseline is None or notation is LABEL:
            return f"factor({notation.write(self.node)})"
        baseline = quote(self.baseline, '"')
        return f"factor({FORMULA.write(self.node)}, ref = {baseline})"


Variable = Plain | Poly | Factor


def read_variable(node: Node) -> Variable:
    match node:
        case Call("poly"):
            return _poly(node)
        case Call("factor" | "as.factor" | "C", (Condition() as condition,), ()):
            return Plain(varying(condition))
        case Call("factor" | "as.factor" | "relevel"):
            return _factor(node)
        case Call("C"):
            return _treatment(node)
        case Condition():
            message = "Put a condition inside I(...), as in y ~ x + I(x > 3)."
            raise InputError(message, span=node.span)
        case Binary("^") if _crosses(node):
            raise InputError(
                "R reads (a + b)^2 as a * b. Write a * b for that, or I((a + b)^2) for the square.",
                span=node.span,
            )
        case Binary("/"):
            hint = f"I({FORMULA.write(arithmetic(node))})"
            raise InputError(f"To divide in a formula, write {hint}.", span=node.span)
    return Plain(varying(node))


def varying(node: Node) -> Node:
    plain = arithmetic(node)
    if not names_in(plain):
        raise InputError(
            "A number cannot stand alone here. Put arithmetic inside I(...), as in I(2 * x).",
            span=node.span,
        )
    return plain


def _crosses(power: Binary) -> bool:
    """Whether R would read this power as a request for interactions."""
    base = power.left
    return isinstance(base, Everything) or (not isinstance(base, Call) and len(names_in(base)) > 1)


def _poly(call: Call) -> Poly:
    options = dict(call.options)
    given = [*call.arguments[1:], *([options.pop("degree")] if "degree" in options else [])]
    if options.pop("raw", Name("T")) not in (Name("T"), Name("TRUE")):
        raise InputError("poly always gives plain powers: leave out raw.", span=call.span)
    match given:
        case [Number(degree)] if degree.is_integer() and call.arguments and not options:
            if degree >= MOST_COLUMNS:
                raise InputError(f"The highest degree is {MOST_COLUMNS - 1}.", span=call.span)
            return Poly(varying(call.arguments[0]), int(degree))
    raise InputError("poly takes a column and a whole degree, as in poly(x, 3).", span=call.span)


def _factor(call: Call) -> Factor:
    options = dict(call.options)
    given = [*call.arguments[1:], *([options.pop("ref")] if "ref" in options else [])]
    column = call.arguments[0] if call.arguments else None
    if isinstance(column, Call) and column.function in ("factor", "as.factor"):
        column = _factor(column).node
    if not options and (factor := _with_baseline(column, given)):
        return factor
    raise InputError(
        'factor takes a column and perhaps its baseline, as in factor(g, ref = "b").',
        span=call.span,
    )


def _treatment(call: Call) -> Factor:
    """patsy's spelling of a factor."""
    given: tuple[Node, ...] | None = None
    match call.arguments[1:]:
        case () | (Name("Treatment"),):
            given = ()
        case (Call("Treatment", (), (("reference", level),)),):
            given = (level,)
        case (Call("Treatment", levels, ()),):
            given = levels
    if (
        given is not None
        and not call.options
        and (factor := _with_baseline(call.arguments[0], given))
    ):
        return factor
    message = 'C takes a column and perhaps its baseline, as in C(g, Treatment("b")).'
    raise InputError(message, span=call.span)


def _with_baseline(column: Node | None, given: Sequence[Node]) -> Factor | None:
    match column, given:
        case Name() as name, []:
            return Factor(name)
        case Name() as name, [Text(level) | Name(level)]:
            return Factor(name, level)
        case Name() as name, [Number() | Negative(Number()) as number]:
            return Factor(name, LABEL.write(number))
    return None
