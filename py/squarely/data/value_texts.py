"""Values as the shortest text that gives them back."""

import numpy as np

from squarely.arrays import Column, Floats


def value_texts(values: Column) -> list[str]:
    """With a decimal point and ISO dates; empty where a value is missing."""
    if values.dtype == object:
        return [text or "" for text in values.tolist()]
    if values.dtype.kind == "M":
        texts = [text.replace("T", " ") for text in _moments(values)]
    elif values.dtype.kind == "m":
        texts = [_clock(seconds) for seconds in (values / np.timedelta64(1, "s")).tolist()]
    else:
        texts = _numbers(values)
    for row in np.flatnonzero(np.isnan(values)).tolist():
        texts[row] = ""
    return texts


def _numbers(values: Floats) -> list[str]:
    """The shortest text is slow to find, and data repeat."""
    numbers = values.tolist()
    if 2 * len(distinct := set(numbers)) > len(numbers):
        return (",".join(map(repr, numbers)) + ",").replace(".0,", ",").split(",")[:-1]
    texts = {number: repr(number).removesuffix(".0") for number in distinct}
    return list(map(texts.__getitem__, numbers))


def _moments(values: Column) -> list[str]:
    for unit in ("D", "s"):
        if not (values > values.astype(f"M8[{unit}]")).any():
            values = values.astype(f"M8[{unit}]")
            break
    return list(np.datetime_as_string(values).tolist())


def _clock(seconds: float) -> str:
    minutes, rest = divmod(abs(seconds), 60)
    clock = f"{minutes // 60:02.0f}:{minutes % 60:02.0f}:{rest:09.6f}".rstrip("0").rstrip(".")
    return f"-{clock}" if seconds < 0 else clock
