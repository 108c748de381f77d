"""Names for the kinds of array that cross module borders."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
# Numbers, text (objects, None for missing), datetime64 or timedelta64.
Column = NDArray[Any]
