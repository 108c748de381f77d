"""A header as a name and a unit: "L (m)" and "L [m]" are L, in metres."""

import re
from collections import Counter
from collections.abc import Collection

from squarely.model.expression import FUNCTIONS

_LONGEST = 200
_FULL_WIDTH = str.maketrans("（）［］", "()[]")
_WITH_UNIT = re.compile(r"(.*\S)\s*(?:\(((?:[^()]|\([^()]*\))+)\)|\[([^\[\]]+)\])")
# These mean something else in a formula, unless they are a whole header.
RESERVED = frozenset(("pi", "TRUE", "True", "FALSE", "False", "and", "or", "not"))


def name_and_unit(header: str) -> tuple[str, str]:
    plain = header if header.isascii() else header.translate(_FULL_WIDTH)
    found = plain.endswith((")", "]")) and len(plain) <= _LONGEST and _WITH_UNIT.fullmatch(plain)
    # "log(x)" is no quantity called log.
    if not found or (found[1] in (*FUNCTIONS, "ln") and header.startswith(f"{found[1]}(")):
        return header, ""
    return header[: found.end(1)], (found[2] or found[3]).strip()


def header_of(name: str, unit: str) -> str:
    return f"{name} ({unit})" if unit else name


def short_names(headers: Collection[str]) -> dict[str, str]:
    """What a formula can call each column: its name if no other has it, or else its header."""
    names = {header: name_and_unit(header)[0] for header in headers}
    uses = Counter(names.values())
    return {
        header: name if uses[name] == 1 and name not in RESERVED and name not in names else header
        for header, name in names.items()
    }


def callable_names(headers: Collection[str]) -> set[str]:
    """The headers and their names, exactly as they are spelt."""
    return {name_and_unit(header)[0] for header in headers} - RESERVED | {*headers}
