"""Seeded random draws that are the same on every platform and in every release.

Draw i of a stream is SplitMix64's hash of a counter, so it depends on nothing but the seed, the
stream and i: asking for more draws keeps the earlier ones. Saved links rely on these exact
numbers, so nothing here may ever change its output.
"""

from numbers import Integral

import numpy as np
from numpy.typing import NDArray

from squarely.arrays import Floats, Indices
from squarely.errors import InputError

# The largest whole number that survives a trip through JSON.
LARGEST_SEED = 2**53 - 1

_GOLDEN_GAMMA = np.uint64(0x9E3779B97F4A7C15)
_SHUFFLE_STREAM = 0


def uniforms(seed: int, stream: int, n: int) -> Floats:
    """The first n draws of a stream, uniform and strictly between 0 and 1."""
    # Fifty-two bits fit a signed integer, which converts faster, and leave room for the half.
    return ((_random_bits(seed, stream, n) >> np.uint64(12)).view(np.int64) + 0.5) * 2.0**-52


def shuffled(seed: int, n: int) -> Indices:
    """The numbers 0 to n − 1 in random order."""
    # The hash is one-to-one, so there are no ties and every sorting method agrees.
    return np.argsort(_random_bits(seed, _SHUFFLE_STREAM, n))


def split(n: int, share: float = 0.2, seed: int | None = 1) -> tuple[Indices, Indices]:
    """Rows to fit and to test on, each in file order. With no seed, the last are held out."""
    if not 0 < share < 1:
        raise InputError("The test share must lie between 0 and 1, as in 0.2.", field="share")
    if n < 2:
        raise InputError("Holding out a test set needs at least two rows.", field="share")
    held = min(max(int(n * share + 0.5), 1), n - 1)
    order = np.arange(n) if seed is None else shuffled(seed, n)
    return np.sort(order[:-held]), np.sort(order[-held:])


def _random_bits(seed: int, stream: int, n: int) -> NDArray[np.uint64]:
    if not isinstance(seed, Integral) or not 0 <= seed <= LARGEST_SEED:
        raise InputError(
            f"The seed must be a whole number from 0 to {LARGEST_SEED:,}.", field="seed"
        )
    seed_key = _mixed(np.array([seed], dtype=np.uint64) + _GOLDEN_GAMMA)
    stream_key = _mixed(seed_key + np.array([stream + 1], dtype=np.uint64) * _GOLDEN_GAMMA)
    return _mixed(stream_key + np.arange(1, n + 1, dtype=np.uint64) * _GOLDEN_GAMMA)


def _mixed(words: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """SplitMix64's mixing function, in place. Products wrap around at 2⁶⁴."""
    words ^= words >> np.uint64(30)
    words *= np.uint64(0xBF58476D1CE4E5B9)
    words ^= words >> np.uint64(27)
    words *= np.uint64(0x94D049BB133111EB)
    words ^= words >> np.uint64(31)
    return words
