"""Which rows are held out to test on."""

import numpy as np

from squarely.arrays import Indices
from squarely.data.draws import shuffled
from squarely.errors import InputError


def split(n: int, share: float = 0.2, seed: int | None = 1) -> tuple[Indices, Indices]:
    """Rows to fit and to test on, each in file order. With no seed, the last are held out."""
    if not 0 < share < 1:
        raise InputError("The test share must lie between 0 and 1, as in 0.2.", field="share")
    if n < 2:
        raise InputError("Holding out a test set needs at least two rows.", field="share")
    held = min(max(int(n * share + 0.5), 1), n - 1)
    order = np.arange(n) if seed is None else shuffled(seed, n)
    return np.sort(order[:-held]), np.sort(order[-held:])
