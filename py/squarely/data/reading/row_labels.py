"""The labels that set a row apart from the data around it, as a summary's label does."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import dropwhile, groupby, pairwise, repeat

import numpy as np

from squarely.arrays import Column, Indices, Mask
from squarely.data.reading.columns import ParsedColumn
from squarely.data.reading.vocabulary import form_of, kind_of

LAST_ROWS = 16
_MOST_LEVELS = 2000
# The forms of "K", "NW" and "Mg", which stand together in lists of symbols.
_SYMBOLS = {"S", "SS", "Sw"}
_NO_DIGITS = str.maketrans("", "", "0123456789.,")
# A word is only a hint, which lets less evidence do. Summaries in other words are found too.
_WORDS = {
    "sum": r"(?:sub-? ?|zwischen|gesamt)?(?:total[est]?|totaal|sum(?:m?[ae])?|som(?:m[ae])?)"
    r"|(?:ins)?gesamt|all|overall|razem|итого|всего|σ|合计|总计|小计|合計|小計|합계",
    "mean": r"means?|average|avg|overall|all|mittel(?:wert)?|mw|durchschnitt|moyenne|m[eé]dia"
    r"|promedio|gemiddelde?|medel(?:värde)?|średnia|среднее|ø|平均值?|평균",
    "median": r"m[eé]dia+n[ae]?",
    # "Std 1" and "Std low" are a calibration's standards.
    "sd": r"sd|s\.d|std?\.? ?dev|std\W*$|stabw|standard ?(?:deviation|abweichung)|écart.type|σ",
    "variance": r"var(?:ian(?:ce|z))?",
    "sem": r"sem?|s\.e|stderr|(?:std\.?|standard) ?(?:err(?:or)?|fehler)",
    "rsd": r"rsd|cv|vk",
    "count": r"^n$|count|anzahl",
    "min": r"min(?:imum)?",
    "max": r"max(?:imum)?",
    "range": r"range|spannweite",
    "quartile": r"iqr|quartile?|[27]5%",
    "other": r"ci|confidence(?: interval)?|skew(?:ness)?|kurtosis|mode|geomean",
}
_WHOLE_WORD = r"(?i)(?<![^\W\d_])(?:{})(?![^\W\d_])"
_ANY_WORD = _WHOLE_WORD.format("|".join(_WORDS.values()))


@dataclass(frozen=True, eq=False)
class Label:
    """A stray label stands among numbers. An odd one does, or has a form that no other has."""

    text: str = ""
    is_odd: bool = False
    is_stray: bool = False
    # The statistics that its words name.
    names: frozenset[str] = frozenset()
    # It has the form of those around it, as "SE" among countries and "Average" among ratings do.
    could_be_data: bool = False

    @property
    def is_telling(self) -> bool:
        return self.is_odd or bool(self.names)

    @property
    def could_be_a_code(self) -> bool:
        """As "N", "SE" and "Max" could, whose letters alone say little."""
        return self.could_be_data and len(self.text) <= 3

    @property
    def is_only_a_name(self) -> bool:
        """As "Total" and "95% CI" are, and "Total recall" is not."""
        return bool(self.names) and not re.search(r"[^\W\d_]{3}", re.sub(_ANY_WORD, "", self.text))


class RowLabels:
    """The rows that could be summaries, each with its most telling label."""

    def __init__(self, columns: Collection[ParsedColumn], count: int) -> None:
        found: list[tuple[Label, Indices]] = []
        for column in columns:
            is_text = column.convention.type == "text"
            found += _among_texts(column.values) if is_text else _among_values(column.strays)
        found.sort(key=lambda pair: (bool(pair[0].names), pair[0].is_odd))
        self._labels = [Label(), *(label for label, _ in found)]
        self._codes = np.zeros(count, dtype=np.intp)
        for code, (_, rows) in enumerate(found, 1):
            self._codes[rows] = code
        own = (
            (label, rows[self._codes[rows] == code]) for code, (label, rows) in enumerate(found, 1)
        )
        # In order of first appearance.
        self.rows = dict(
            sorted((pair for pair in own if len(pair[1])), key=lambda pair: pair[1][0])
        )
        self.is_telling: Mask = np.array([label.is_telling for label in self._labels])[self._codes]

    def __getitem__(self, row: int) -> Label:
        return self._labels[int(self._codes[row])]

    def uses(self, row: int) -> int:
        """How many rows have the label of this one; 0 if it has none."""
        return len(self.rows.get(self[row], ()))


def _among_values(strays: Mapping[int, str]) -> list[tuple[Label, Indices]]:
    rows: defaultdict[str, list[int]] = defaultdict(list)
    for row, text in strays.items():
        rows[text].append(row)
    words = [text for text in rows if kind_of(text) == "word"]
    return [(Label(w, True, True, _statistics_named(w)), np.array(rows[w])) for w in words]


def _among_texts(column: Column) -> list[tuple[Label, Indices]]:
    texts = column.tolist()
    uses, last = Counter(texts), texts[-LAST_ROWS:]
    levels = list(uses if len(uses) <= _MOST_LEVELS else dict.fromkeys([*texts[:200], *last]))
    pairs = [(text, below) for text, below in pairwise(texts[:_MOST_LEVELS]) if text and below]
    # "SD 1" above "SD 2" counts samples, whatever its letters could stand for.
    series = {_stem(a) for a, b in pairs[:100] if a != b and _stem(a) == _stem(b)} - {"%"}

    def named(text: str) -> frozenset[str]:
        names = _statistics_named(text)
        return frozenset() if names and _stem(text) in series else names

    # A summary needs rows above it, so the first labels are those of data.
    opening = [text for text in texts[:3] if not named(text or "")][:2]
    usual = {form_of(text or "") for text in opening}
    # Names come in many forms, among which none stands out; codes and numbers do not.
    are_codes = all("9" in form or not re.search("ww|SS|字字", form) for form in usual)
    usual |= _SYMBOLS if usual & _SYMBOLS else set()
    # A label that stands in two rows running is a group's.
    running = {text for text, below in pairwise(texts[:_MOST_LEVELS]) if text == below}
    # Below a label that stands out, "s" is no longer one more of "a", "b" and "c".
    last = list(dropwhile(lambda text: are_codes and form_of(text or "") in usual, last))
    stretches = sum(1 for _ in groupby(text for text in texts[:_MOST_LEVELS] if text in running))
    are_groups = bool(opening) and running.issuperset(opening) and stretches == len(running)
    # "A Snitt" below the rows of "A" and "B Snitt" below those of "B" are one label.
    keys = {b: b.replace(a, "", 1) for a, b in pairs if a in running and a != b and a in b.split()}
    labels: dict[str, Label] = {}
    places: dict[str, int] = {}
    order: dict[str, int] = {}
    for text in levels:
        if text is None or text in opening or 2 * uses[text] >= max(len(texts), 3):
            continue
        names, is_serial = named(text), are_codes and form_of(text) in usual
        is_odd = not is_serial and (are_codes or (are_groups and len(texts) <= _MOST_LEVELS))
        # Whatever else sums up the groups of a table also sums up the last.
        if names or (text not in running and (is_odd or text in last or text in keys)):
            key = text if names else keys.get(text, text)
            could_be_data = form_of(text) in usual and "sum" not in names
            labels.setdefault(key, Label(text, is_odd, False, names, could_be_data))
            places[text] = order.setdefault(key, len(order))
    if not labels:
        return []
    codes = np.fromiter(map(places.get, texts, repeat(-1)), np.int16, len(texts))
    rows = np.argsort(codes, kind="stable")
    groups = np.split(rows, np.searchsorted(codes[rows], range(len(labels))))[1:]
    return list(zip(labels.values(), groups, strict=True))


def _stem(label: str) -> str:
    return label.translate(_NO_DIGITS)


def _statistics_named(label: str) -> frozenset[str]:
    if len(label) > 60 or not re.search(_ANY_WORD, label):
        return frozenset()
    return frozenset(name for name in _WORDS if re.search(_WHOLE_WORD.format(_WORDS[name]), label))
