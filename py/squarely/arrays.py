"""The kinds of array that cross module borders."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
# Numbers, text (objects, None for missing), datetime64 or timedelta64.
Column = NDArray[Any]


def read_only(array: Column) -> Column:
    """A view that cannot be changed in place, for arrays that later results are made from."""
    view = np.asarray(array).view()
    view.flags.writeable = False
    return view
