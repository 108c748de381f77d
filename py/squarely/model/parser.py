"""One recursive-descent parser for curves and formulas.

From loosest to tightest: `|`, `&`, `!`, comparisons, sums, products (written or implied, as in
`2x`), `:`, signs, powers. So `-x^2` is -(x²), `2^-x` is 2⁻ˣ and `1/2x` is x/2.
"""

import math
from collections.abc import Callable, Collection

from squarely.errors import InputError
from squarely.model.expression import (
    COMPARISONS,
    FUNCTIONS,
    Binary,
    Call,
    Condition,
    Everything,
    Name,
    Negative,
    Node,
    Number,
    Span,
    Sum,
    Text,
)
from squarely.model.rowwise import ROWWISE
from squarely.model.tokens import Token

# Trees are walked by recursion, and the browser's stack is small.
MOST_DEPTH = 50

_WORDS = {"|": "or", "&": "and"}
_SYNONYMS = {"ln": "log", "arcsin": "asin", "arccos": "acos", "arctan": "atan"}
_SYNONYMS |= {"absolute": "abs", "fabs": "abs"}


def function_named(text: str, functions: Collection[str]) -> str | None:
    spelt = text if text in functions else text.lower()
    library, _, bare = spelt.rpartition(".")
    if library in ("np", "numpy") and _SYNONYMS.get(bare, bare) in FUNCTIONS:
        spelt = bare
    function = _SYNONYMS.get(spelt, spelt)
    return function if function in functions else None


class Parser:
    """`resolve` turns a name into a node; `functions` are the names that may be called."""

    def __init__(
        self,
        tokens: list[Token],
        resolve: Callable[[Token], Node],
        functions: Collection[str],
        *,
        conditions: bool = False,
    ) -> None:
        self._conditions = conditions
        self._tokens = tokens
        self._resolve = resolve
        self._functions = functions
        self._position = 0
        self._depth = 0

    @property
    def _next(self) -> Token:
        return self._tokens[self._position]

    def _take(self, *kinds: str) -> Token | None:
        token = self._next
        if token.kind not in kinds:
            return None
        self._position += 1
        return token

    def _since(self, first: Token) -> Span:
        return first.span[0], self._tokens[self._position - 1].span[1]

    def _descend(self) -> None:
        self._depth += 1
        if self._depth > MOST_DEPTH:
            raise InputError(
                f"This nests more than {MOST_DEPTH} levels deep.", span=self._next.span
            )

    def until(self, kind: str) -> Node:
        """An expression, and the token that must end it."""
        node = self._expression()
        if not self._take(kind):
            raise self._unexpected()
        return node

    def _expression(self) -> Node:
        """Loops, where a method for each operator would cost every bracket more of the stack."""
        if not self._conditions:
            return self._sum()
        first, either = self._next, list[Node]()
        while not either or self._take_connective("|"):
            start, both = self._next, list[Node]()
            while not both or self._take_connective("&"):
                both.append(self._comparison())
            either.append(self._joined("&", both, start))
        return self._joined("|", either, first)

    def _take_connective(self, symbol: str) -> Token | None:
        is_word = self._next.kind == "name" and self._next.text == _WORDS[symbol]
        return self._take("name" if is_word else symbol)

    def _joined(self, operator: str, parts: list[Node], first: Token) -> Node:
        if len(parts) == 1:
            return parts[0]
        # The 2 of "x == 1 or 2" would hold in every row.
        for part in parts:
            if type(part.operand if isinstance(part, Negative) else part) is Number:
                message = "Write each comparison in full, as in x == 1 or x == 2."
                raise InputError(message, span=part.span)
        return Condition(operator, tuple(parts), span=self._since(first))

    def _comparison(self) -> Node:
        first = self._next
        # Before anything else, "not" is the name of a column.
        is_word = (first.kind, first.text) == ("name", "not") and self._follows(
            "name", "quoted", "number", "("
        )
        if self._take("name" if is_word else "!"):
            self._descend()
            operand = self._comparison()
            self._depth -= 1
            return Condition("!", (operand,), span=self._since(first))
        node = self._sum()
        if sign := self._take(*COMPARISONS):
            node = Condition(sign.kind, (node, self._sum()), span=self._since(first))
            if sign := self._take(*COMPARISONS):
                raise InputError("Join two comparisons with &: 1 < x & x < 3.", span=sign.span)
        return node

    def _follows(self, *kinds: str) -> bool:
        return self._tokens[self._position + 1].kind in kinds

    def _sum(self) -> Node:
        first = self._next
        parts = [self._product()]
        while sign := self._take("+", "-"):
            part = self._product()
            parts.append(Negative(part, span=self._since(sign)) if sign.kind == "-" else part)
        return Sum(tuple(parts), span=self._since(first)) if len(parts) > 1 else parts[0]

    def _product(self) -> Node:
        first, depth = self._next, self._depth
        node = self._interaction()
        while (sign := self._take("*", "/")) or self._implies_product():
            self._descend()
            right = self._interaction()
            node = Binary(sign.kind if sign else "*", node, right, span=self._since(first))
        self._depth = depth
        return node

    def _implies_product(self) -> bool:
        # Two names in a row are more likely one name with a space in it.
        after_name = self._tokens[self._position - 1].kind in ("name", "quoted")
        connects = self._next.kind == "name" and self._next.text in _WORDS.values()
        return self._next.kind in ("(", "name", "quoted") and not (after_name or connects)

    def _interaction(self) -> Node:
        first, depth = self._next, self._depth
        node = self._signed()
        while self._take(":"):
            self._descend()
            node = Binary(":", node, self._signed(), span=self._since(first))
        self._depth = depth
        return node

    def _signed(self) -> Node:
        first = self._next
        self._descend()
        if sign := self._take("+", "-"):
            node = self._signed()
            if sign.kind == "-":
                node = Negative(node, span=self._since(first))
        else:
            node = self._operand()
            if self._take("^"):
                node = Binary("^", node, self._signed(), span=self._since(first))
        self._depth -= 1
        return node

    def _operand(self) -> Node:
        if token := self._take("number"):
            if not math.isfinite(value := float(token.text)):
                raise InputError("This number is too large.", span=token.span)
            return Number(value, span=token.span)
        if token := self._take("name", "quoted"):
            return self._call(token) if self._next.kind == "(" else self._resolve(token)
        if token := self._take("text"):
            return Text(token.text, span=token.span)
        if token := self._take("."):
            return Everything(span=token.span)
        if token := self._take("("):
            node = self._expression()
            self._close(token)
            return node
        raise self._unexpected()

    def _call(self, name: Token) -> Node:
        if (function := function_named(name.text, self._functions)) is None:
            if name.text.lower() in ROWWISE:
                message = f"{name.text}(...) is for derived columns. Derive one, and use its name."
                raise InputError(message, span=name.span)
            known = ", ".join(self._functions)
            raise InputError(f"{name.text!r} is not a function. Use {known}.", span=name.span)
        bracket = self._next
        self._take("(")
        arguments: list[Node] = []
        options: list[tuple[str, Node]] = []
        is_empty = function == "Treatment" and self._next.kind == ")"
        while not (arguments or options or is_empty) or self._take(","):
            if self._next.kind == "name" and self._follows("="):
                key = self._next.text
                self._position += 2
                options.append((key, self._expression() if key == "base" else self._setting()))
            else:
                arguments.append(
                    self._setting() if function == "C" and arguments else self._expression()
                )
        self._close(bracket)
        return Call(function, tuple(arguments), tuple(options), span=self._since(name))

    def _setting(self) -> Node:
        """A lone word here, as in `ref = b`, is no column."""
        if self._next.kind == "name" and self._follows(",", ")") and (word := self._take("name")):
            return Name(word.text, span=word.span)
        return self._expression()

    def _close(self, bracket: Token) -> None:
        if self._next.kind == "end":
            raise InputError("This bracket is never closed.", span=bracket.span)
        if not self._take(")"):
            raise self._unexpected()

    def _unexpected(self) -> InputError:
        token, before = self._next, self._tokens[max(self._position - 1, 0)]
        if token.kind == "end":
            return InputError(f"Something is missing after {before.text!r}.", span=before.span)
        if token.kind == "," and before.kind == "number":
            return InputError("Write decimals with a point, as in 0.5.", span=token.span)
        if token.kind == "|":
            return InputError("Write abs(x) for an absolute value.", span=token.span)
        if token.kind == "=" and self._conditions:
            return InputError("'=' does not belong here. To compare, write ==.", span=token.span)
        if token.kind == ")" and before.kind != "(":
            return InputError("This bracket closes nothing complete.", span=token.span)
        if token.kind in ("number", "name", "quoted"):
            return InputError(f"Put a sign such as + or * before {token.text!r}.", span=token.span)
        return InputError(f"{token.text!r} does not belong here.", span=token.span)
