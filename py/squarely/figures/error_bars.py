"""Error bars: one standard uncertainty to either side of each point."""

from dataclasses import dataclass

import numpy as np

from squarely.arrays import Floats, Indices
from squarely.figures.figure import Segments

# More would hide the points that they belong to.
_MOST_BARS = 1000
_LABEL = "± standard uncertainty"


@dataclass(frozen=True, eq=False)
class ErrorBars:
    """The ends of the bars, (2 × rows) along each axis, and (2 × 0) where there are none."""

    across: Floats
    up: Floats

    def marks(self, x: Floats, y: Floats, groups: Indices | None) -> list[Segments]:
        strokes = []
        if self.across.size:
            strokes.append(np.stack([self.across[0], y, self.across[1], y]))
        if self.up.size:
            strokes.append(np.stack([x, self.up[0], x, self.up[1]]))
        marks = []
        for ends in strokes:
            for group in [None] if groups is None else np.unique(groups).tolist():
                has_length = (ends[0] != ends[2]) | (ends[1] != ends[3])
                x1, y1, x2, y2 = ends[:, has_length & (groups == group)]
                marks.append(Segments(x1, y1, x2, y2, True, role="data", group=group, label=_LABEL))
        return marks


def bar_ends(values: Floats, uncertainty: Floats | None) -> Floats:
    if uncertainty is None or len(values) > _MOST_BARS:
        return np.zeros((2, 0))
    return np.stack([values - uncertainty, values + uncertainty])
