"""An equation that pdflatex sets with amsmath alone, whatever the names in it."""

import re
import unicodedata
from itertools import groupby
from typing import ClassVar

from squarely.explain.equations.text import EquationTerm, PlainText
from squarely.model.expression import Node
from squarely.model.notation import ATOM, POWER, PRODUCT, Phrase
from squarely.notes import printable


def _macros(letters: str, names: str) -> dict[str, str]:
    return {letter: f"\\{name}" for letter, name in zip(letters, names.split(), strict=True)}


# The default text font has other glyphs in the places of <, > and |, and no Greek.
_MATH = (
    _macros(
        "αβγδεζηθικλμνξπρςστυφχψωϕϑϵ",
        """alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho
        varsigma sigma tau upsilon varphi chi psi omega phi vartheta epsilon""",
    )
    | _macros("ΓΔΘΛΞΠΣΥΦΨΩ∆", "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega Delta")
    | _macros(
        "≤≥≠≈±×÷·⋅∞√∂∑→←↑↓",
        "le ge ne approx pm times div cdot cdot infty surd partial sum to gets uparrow downarrow",
    )
    | _macros("ℓℏ•∗", "ell hbar bullet ast")
    | {g: rf"\mathrm{{{k}}}" for g, k in zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True)}
    | {"<": "<", ">": ">", "|": "|", "−": "-", "⁄": "/", "°": r"{}^{\circ}", "′": "{}'"}
)
_TEXT = (
    {mark: "\\" + mark for mark in "#$%&_{}"}
    | {
        letter: macro + "{}"
        for letter, macro in _macros(
            "\\^~ßæÆœŒøØłŁı€£¥¢‰§©®†–—‘’“”¿¡",
            """textbackslash textasciicircum textasciitilde ss ae AE oe OE o O l L i texteuro
            pounds textyen textcent textperthousand S copyright textregistered dag textendash
            textemdash textquoteleft textquoteright textquotedblleft textquotedblright
            textquestiondown textexclamdown""",
        ).items()
    }
    # Braces keep these from joining into dashes, quotes, ¡ and ¿.
    | {"`": "{`}", "'": "{'}", "-": "{-}"}
)
_ACCENTS = _macros(
    "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0326\u0327\u0328",
    "` ' ^ ~ = u . \" r H v d textcommabelow c k",
)
# These exist only in the font encoding T1, which LaTeX has ready but does not start in.
_ONLY_IN_T1 = _macros(
    'þÞðÐđĐŋ«»„"', "th TH dh DH dj DJ ng guillemotleft guillemotright quotedblbase textquotedbl"
)
_SCRIPTS = {"<sub>": "_", "<super>": "^"}
_LETTER = re.compile(".[\u0300-\u036f]*")


def typeset(text: str) -> str | None:
    """Text for math mode, or None if it has a character that LaTeX's own fonts lack."""
    spaced = re.sub(r"\s+", " ", text)
    try:
        pieces = [piece for letter in _LETTER.findall(spaced) for piece in _pieces(letter)]
    except KeyError:
        return None
    parts = []
    for mode, run in groupby(pieces, key=lambda piece: piece[0]):
        joined = "".join(code for _, code in run)
        parts.append(rf"{mode}{{{joined}}}" if mode else joined)
    return (
        "".join(parts) if len(parts) < 2 and "^" not in "".join(parts) else f"{{{''.join(parts)}}}"
    )


def _pieces(letter: str) -> list[tuple[str, str]]:
    """For one letter with its accents: the command to set it under, and its code."""
    if letter in _MATH:
        return [("", f"{{{_MATH[letter]}}}")]
    if letter in _ONLY_IN_T1:
        return [(r"\text", _in_t1(_ONLY_IN_T1[letter]))]
    if letter in _TEXT or (letter.isascii() and letter.isprintable()):
        return [(r"\text", _TEXT.get(letter, letter))]
    simple = unicodedata.normalize("NFKD", letter)
    if script := _SCRIPTS.get(unicodedata.decomposition(letter[0]).partition(" ")[0]):
        return [("{}" + script, typeset(simple) or _MATH[letter])]
    if simple != letter:
        return [piece for part in _LETTER.findall(simple) for piece in _pieces(part)]
    code, accents = letter[0], letter[1:]
    if not (accents and code.isascii() and code.isalpha()):
        raise KeyError(letter)
    for accent in accents:
        code = f"{_ACCENTS[accent]}{{{code}}}"
    return [(r"\text", _in_t1(code) if r"\k" in code else code)]


def _in_t1(code: str) -> str:
    return rf"{{\fontencoding{{T1}}\selectfont{code}}}"


class Latex(PlainText):
    minus, times = "-", r" \cdot "
    comma, where = "", r"\text{, where }"
    relations: ClassVar = {"==": "=", "!=": r"\ne", "<=": r"\le", ">=": r"\ge"}

    def statement(self, terms: list[EquationTerm]) -> str:
        """Comments come first, where they cannot swallow the closing $."""
        legend = (f"% {new} stands for {printable(old)}\n" for old, new in self.renamed.items())
        return "".join(legend) + super().statement(terms)

    def subject(self, response: Node) -> str:
        return rf"\widehat{{{self.write(response)}}}"

    def name(self, name: str) -> str:
        return name if re.fullmatch("[A-Za-z]", name) else self._or_symbol(name, "v")

    def level(self, level: str) -> str:
        return self._or_symbol(level, r"\ell")

    def _or_symbol(self, text: str, letter: str) -> str:
        if (code := typeset(text)) is not None:
            return code
        number = 1 + sum(f"{{{letter}_" in symbol for symbol in self.renamed.values())
        return self.renamed.setdefault(text, f"{{{letter}_{{{number}}}}}")

    def words(self, text: str) -> str:
        return rf"\text{{{text}}}"

    def lowered(self, number: int) -> str:
        return f"_{{{number}}}"

    def bracket(self, text: str) -> str:
        return rf"\left({text}\right)"

    def scientific(self, digits: str, exponent: int) -> str:
        return rf"{digits} \times 10^{{{exponent}}}"

    def quotient(self, left: Node, right: Node) -> Phrase:
        return rf"\frac{{{self.write(left)}}}{{{self.write(right)}}}", PRODUCT

    def power(self, base: Node, exponent: Node) -> Phrase:
        return f"{self.write(base, ATOM)}^{{{self.write(exponent)}}}", POWER

    def call(self, function: str, argument: Node) -> Phrase:
        if function == "sqrt":
            return rf"\sqrt{{{self.write(argument)}}}", ATOM
        return rf"\operatorname{{{function}}}{self.bracket(self.write(argument))}", ATOM

    def logarithm(self, argument: Node, base: Node) -> Phrase:
        return rf"\log_{{{self.write(base)}}}{self.bracket(self.write(argument))}", ATOM
