"""Which work on an equation waits to be asked for, as it would hold up the next plot.

Profiles and cross-validation refit it many times, and a refit with no clear minimum is a long one.
"""

from dataclasses import dataclass

from squarely.stats.capabilities import HasJacobian
from squarely.stats.fit import Fit

# Of rows × parameters³. Either is about a second in the page.
_MOST_WORK, _MOST_WORK_IF_FAILED = 5_000_000, 40_000
_MOST_ROWS_IF_DOUBTFUL = 50
_FAILED = ("unfinished", "runaway", "undetermined")


@dataclass(frozen=True)
class Patience:
    however_long: bool = False


UNASKED = Patience()


def profiles_slowly(fit: HasJacobian) -> bool:
    return _work(fit) > (_MOST_WORK_IF_FAILED if _has(fit, *_FAILED) else _MOST_WORK)


def validates_slowly(fit: Fit) -> bool:
    doubtful = fit.n > _MOST_ROWS_IF_DOUBTFUL and _has(fit, *_FAILED, "poorly_determined")
    return isinstance(fit, HasJacobian) and (doubtful or _work(fit) > _MOST_WORK)


def compares_slowly(fit: Fit) -> bool:
    """A comparison refits once for each fold, and never for each row."""
    most = _MOST_WORK // 5 if _has(fit, *_FAILED, "poorly_determined") else _MOST_WORK * 5
    return isinstance(fit, HasJacobian) and _work(fit) > most


def _work(fit: Fit) -> int:
    return fit.n * len(fit.names) ** 3


def _has(fit: Fit, *kinds: str) -> bool:
    return any(note.kind in kinds for note in fit.cautions)
