"""Which rows, columns or terms are shown, when there are too many to show them all."""

from itertools import pairwise

# The indices that are shown, in order, with None wherever some are passed over.
Selection = tuple[int | None, ...]


def select(count: int, whole: int, first: int, *others: int) -> Selection:
    """Everything if `count` is at most `whole`; else the `first` few, the `others` and the last."""
    if count <= whole:
        return tuple(range(count))
    chosen: list[int | None] = [0]
    for before, index in pairwise(sorted({*range(first), *others, count - 1})):
        chosen += [index] if index == before + 1 else [None, index]
    return tuple(chosen)


def indices(selection: Selection) -> list[int]:
    return [index for index in selection if index is not None]
