r"""A very small TeX, so that the steps can be read in the source.

`^` and `_` raise and lower, braces group, and `\frac` and `\sqrt` are TeX's. `\b` is the vector b.
Words are upright. `@name` is a value, put in after parsing, so a user's text is never notation.
"""

import re
from collections.abc import Mapping

from squarely.explain.walkthrough.typeset.document import Math, MathLayout, MathToken, Paragraph

Insert = Math | tuple[Math, ...] | str
Values = Mapping[str, Insert]

_TOKENS = re.compile(r"@[a-zA-Z]+|\\[a-z]{2,}|\\.\u0302?|[A-Z]{3,}|\d+|\S")
_PROSE = re.compile(r"\$(.*?)\$|@([a-zA-Z]+)")
_LONGEST_NAME = 26


def parse(source: str, values: Values) -> tuple[Math, ...]:
    return _sequence(_TOKENS.findall(source)[::-1], values)


def prose(source: str, values: Values) -> tuple[str | Math, ...]:
    """Text in which `$…$` is mathematics."""
    parts: list[str | Math] = []
    pieces = _PROSE.split(" ".join(source.replace("'", "’").split()))
    for text, notation, name in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False):
        value = values[name] if name else parse(notation, values)
        parts += [text, group(*value) if isinstance(value, tuple) else value]
    return (*parts, pieces[-1])


def say(source: str, **values: Insert) -> Paragraph:
    return Paragraph(prose(source, values))


def aside(source: str, **values: Insert) -> Paragraph:
    return Paragraph(prose(source, values), "aside")


def group(*children: Math) -> Math:
    return children[0] if len(children) == 1 else MathLayout("mrow", children)


def operator(text: str) -> MathToken:
    return MathToken("mo", text)


def raised(base: Math, power: object) -> Math:
    return MathLayout("msup", (base, MathToken("mn", str(power).replace("-", "−"))))


def unknown(column: int) -> Math:
    return MathLayout("msub", (MathToken("mi", "c"), MathToken("mn", str(column))))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def shortened(name: str, longest: int = _LONGEST_NAME) -> str:
    """The middle goes, as long names tend to differ at their ends."""
    half = longest // 2
    return name if len(name) <= longest else f"{name[:half]}…{name[1 - half :]}"


def label(name: str, longest: int = _LONGEST_NAME) -> Math:
    """A column's name as a symbol, with a final power raised."""
    base, mark, power = name.rpartition("^")
    if mark and power.isdigit() and ":" not in base:
        return raised(label(base, longest), power)
    if len(name) == 1 and name.isalpha():
        return MathToken("mi", name)
    return MathToken("mtext", shortened(name, longest), "name")


def _sequence(tokens: list[str], values: Values) -> tuple[Math, ...]:
    found: list[Math] = []
    while tokens and (token := tokens.pop()) != "}":
        if token in ("^", "_"):
            found[-1] = _scripted(found[-1], token, _argument(tokens, values))
        else:
            found += _atoms(token, tokens, values)
    return tuple(found)


def _scripted(base: Math, mark: str, script: Math) -> Math:
    if base.tag == "msub":
        return MathLayout("msubsup", (*base.children, script))
    return MathLayout("msup" if mark == "^" else "msub", (base, script))


def _argument(tokens: list[str], values: Values) -> Math:
    return group(*_atoms(tokens.pop(), tokens, values))


def _atoms(token: str, tokens: list[str], values: Values) -> tuple[Math, ...]:
    if token == "{":
        return (group(*_sequence(tokens, values)),)
    if token == r"\frac":
        return (MathLayout("mfrac", (_argument(tokens, values), _argument(tokens, values))),)
    if token == r"\sqrt":
        return (MathLayout("msqrt", (_argument(tokens, values),)),)
    if token[0] == "\\":
        return (MathToken("mn" if token[1:].isdigit() else "mi", token[1:], "vector"),)
    if token[0] == "@":
        value = values[token[1:]]
        if isinstance(value, str):
            return (MathToken("mtext", value),)
        return value if isinstance(value, tuple) else (value,)
    if token.isdigit():
        return (MathToken("mn", token),)
    if token.isalpha():
        return (MathToken("mtext" if len(token) > 1 or token == "T" else "mi", token),)
    return (operator(token),)
