"""One measured line of the table."""

from dataclasses import dataclass

HEADER = "| Work | Squarely | Beside | Ratio | Target |\n|---|---|---|---|---|"


@dataclass(frozen=True)
class Result:
    """`ours` and `theirs` share a unit, and less is better. `most` bounds their ratio."""

    work: str
    ours: float
    peer: str
    theirs: float
    unit: str = "ms"
    most: float | None = None

    def __str__(self):
        ratio = self.ours / self.theirs
        target = ""
        if self.most is not None:
            target = f"≤ {self.most:.2f}, {'met' if ratio <= self.most else '**missed**'}"
        ours, theirs = (f"{figure(value)} {self.unit}" for value in (self.ours, self.theirs))
        return f"| {self.work} | {ours} | {self.peer}, {theirs} | {ratio:.2f} | {target} |"


def figure(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
