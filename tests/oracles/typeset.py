"""Reads the walkthrough back as a reader would: as plain text, and as the numbers on show."""

import re
from fractions import Fraction

from squarely.explain.walkthrough.typeset.document import (
    Display,
    Grid,
    MathTable,
    MathToken,
    Paragraph,
)

_LAYOUTS = {
    "msub": "{}_{}",
    "msup": "{}^{}",
    "msubsup": "{}_{}^{}",
    "mfrac": "({}/{})",
    "msqrt": "√({})",
}


def text_of(item):
    if isinstance(item, str):
        return item
    if isinstance(item, tuple):
        return "".join(map(text_of, item))
    if isinstance(item, MathToken):
        return f" {item.text} " if item.tag == "mo" and item.text in "=≈+−÷" else item.text
    if isinstance(item, MathTable):
        return f"[{'; '.join(' '.join(map(text_of, line)) for line in item.cells)}]"
    if isinstance(item, Paragraph):
        return text_of(item.parts)
    if isinstance(item, Display):
        return "\n".join(map(text_of, item.statements))
    if isinstance(item, Grid):
        return "\n".join(
            " | ".join([line.heading, *map(cell_text, line.cells)]) for line in item.lines
        )
    parts = map(text_of, item.children)
    return "".join(parts) if item.tag == "mrow" else _LAYOUTS[item.tag].format(*parts)


def cell_text(cell):
    return cell.start + cell.doubtful + ("" if cell.power is None else f"×10^{cell.power}")


def step_text(steps, key):
    step = next(step for step in steps if step.key == key)
    return "\n".join([step.title, *map(text_of, step.blocks)])


def tables(steps, name):
    """Every matrix of this name, in order."""
    displays = (block for step in steps for block in step.blocks if isinstance(block, Display))
    parts = (part for display in displays for line in display.statements for part in line)
    return [part for part in parts if isinstance(part, MathTable) and part.name == name]


def number(text):
    """A shown number, and half a unit of its last digit; nothing for a fraction."""
    text = re.sub(r"[() ]", "", text).replace("−", "-").replace("×10^", "e")
    if "/" in text:
        return Fraction(text), Fraction(0)
    mantissa, _, power = text.partition("e")
    decimals = len(mantissa.partition(".")[2])
    return Fraction(text), Fraction(10) ** (int(power or 0) - decimals) / 2
