"""Categories that were typed in more than one letter case."""

from collections import Counter, defaultdict

from squarely.data.reading.cells import Cells
from squarely.data.reading.report import Log, quoted
from squarely.notes import listed

# A column with more values than this holds names or IDs, not categories.
_MOST_LEVELS = 1000


def usual_spellings(name: str, cells: Cells, absent: set[str], log: Log) -> dict[str, str]:
    """For "Male", "male" and "MALE", the commonest of them."""
    if log.options.keep_case or len(cells.texts) > _MOST_LEVELS:
        return {}
    groups: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for text, count in zip(cells.texts, cells.counts.tolist(), strict=True):
        if text not in absent:
            groups[text.lower()][text] += count
    clashes = [group for group in groups.values() if len(group) > 1]
    words = [group for group in clashes if all(map(is_word, group))]
    if codes := [text for group in clashes if group not in words for text in group]:
        message = f"In {quoted(name)}, {listed([*map(quoted, codes)])} are separate categories."
        log.guess(
            "keep_case", f"{message} They differ only in letter case.", {}, name, notable=True
        )
    if not words:
        return {}
    message = f"In {quoted(name)}, {listed([*map(quoted, words[0])])} are read as one category."
    log.guess("keep_case", message, {"Keep letter case apart": True}, notable=True)
    if set(groups) == {"true", "false"}:
        return {text: text.upper() for group in groups.values() for text in group}
    return {text: group.most_common(1)[0][0] for group in words for text in group}


def is_word(text: str) -> bool:
    """Case has meaning in codes, such as the genotypes "AA" and "Aa" or the unit "mM"."""
    lower = text.lower()
    is_long = lower == "no" or (len(lower) > 2 and lower[0] != lower[1])
    return is_long and text in (lower, text.upper(), text.capitalize(), text.title())
