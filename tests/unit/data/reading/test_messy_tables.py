"""Seeded tables with summaries, spaced labels, flags and mixed times.

Each gives the fit of the clean table, or a note that names the rows at fault.
"""

import random
import statistics

import numpy as np
import pytest

import squarely as sq

STATISTICS = {
    ("Mean", "Keskiarvo", "Μέσος όρος"): statistics.mean,
    ("Std dev", "Hajonta", "Απόκλιση"): statistics.stdev,
    ("SEM", "Keskivirhe", "Σφάλμα"): lambda v: statistics.stdev(v) / len(v) ** 0.5,
    ("%RSD", "Variaatio", "Μεταβλητότητα"): lambda v: (
        100 * statistics.stdev(v) / statistics.mean(v)
    ),
    ("Range", "Vaihteluväli", "Εύρος"): lambda v: max(v) - min(v),
    ("Total", "Yhteensä", "Σύνολο"): sum,
    ("n", "Lukumäärä", "Πλήθος"): len,
}
PLACES = [f"{a} {b}" for a in ("Upper", "Lower", "Old", "New") for b in ("field", "mill", "pond")]
LABELS = [
    lambda group, row: f"Week {row + 1}",
    lambda group, row: f"Plot {'ABC'[group]}",
    lambda group, row: PLACES[row],
    lambda group, row: str(row + 1),
]


def clock(seconds):
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"


def messy_table(chance):
    """The file, its clean columns, and the numbers of its summary rows."""
    separator, mark = chance.choice([(",", "."), (";", ","), ("\t", "."), ("\t", ",")])
    label, language = chance.choice(LABELS), chance.randrange(3)
    flags = chance.choice([[], [], ["*", "**"], [" b"], [" e", " p"], [" Provisional"]])
    chosen = chance.sample(list(STATISTICS), chance.randint(0, 4))
    groups, places = chance.choice([1, 1, 3]), chance.randint(1, 2)

    def number(value):
        return f"{value:.{places}f}".replace(".", mark)

    lines, clean, summaries = [["Site name", "x", "y", "Lap time"]], [], []
    for group in range(groups):
        block = []
        for _ in range(chance.randint(3, 4) if groups > 1 else chance.randint(5, 12)):
            x = round(chance.uniform(10, 90), places)
            y, seconds = round(200 - x + chance.gauss(0, 9), places), chance.randint(900, 3500)
            seconds += 3600 * (len(clean) % 3 == 1)
            flag = chance.choice(flags) if flags and len(clean) % 3 == 2 else ""
            lines.append([label(group, len(clean)), number(x), number(y) + flag, clock(seconds)])
            clean.append((x, y, seconds))
            block.append((x, y))
        for words in chosen:
            values = (STATISTICS[words](column) for column in zip(*block, strict=True))
            summaries.append(len(lines))
            lines.append([words[language], *map(number, values), ""])
    return "\n".join(map(separator.join, lines)).encode(), np.array(clean), summaries


@pytest.mark.parametrize("seed", range(10))
def test_a_messy_table_gives_the_clean_fit_or_names_the_cause(seed):
    chance, exact = random.Random(seed), 0
    for _ in range(30):
        content, clean, summaries = messy_table(chance)
        table = sq.read_table(content)
        timed = sq.fit("`Lap time` ~ x", table).coefficients
        assert timed == pytest.approx(np.polyfit(clean[:, 0], clean[:, 2], 1)[::-1]), content
        fit = sq.fit("y ~ x", table)
        if doubtful := set(summaries).intersection(fit.rows + 1):
            named = {row for note in fit.notes if "summar" in note.message for row in note.rows}
            assert doubtful <= named, content
            fit = sq.fit("y ~ x", sq.read_table(content, skip_likely_totals=True))
        exact += not doubtful
        assert fit.coefficients == pytest.approx(np.polyfit(*clean.T[:2], 1)[::-1]), content
    assert exact >= 27
