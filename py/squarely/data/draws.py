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

_STEP = np.uint64(0x9E3779B97F4A7C15)
_SHUFFLE_STREAM = 0


def uniforms(seed: int, stream: int, n: int) -> Floats:
    """The first n draws of a stream, uniform and strictly between 0 and 1."""
    # Fifty-two bits fit a signed integer, which converts faster, and leave room for the half.
    return ((_words(seed, stream, n) >> np.uint64(12)).view(np.int64) + 0.5) * 2.0**-52


def shuffled(seed: int, n: int) -> Indices:
    """The numbers 0 to n − 1 in random order."""
    # The hash is one-to-one, so there are no ties and every sorting method agrees.
    return np.argsort(_words(seed, _SHUFFLE_STREAM, n))


def _words(seed: int, stream: int, n: int) -> NDArray[np.uint64]:
    if not isinstance(seed, Integral) or not 0 <= seed <= LARGEST_SEED:
        raise InputError(
            f"The seed must be a whole number from 0 to {LARGEST_SEED:,}.", field="seed"
        )
    seed_key = _hashed(np.array([seed], dtype=np.uint64) + _STEP)
    stream_key = _hashed(seed_key + np.array([stream + 1], dtype=np.uint64) * _STEP)
    return _hashed(stream_key + np.arange(1, n + 1, dtype=np.uint64) * _STEP)


def _hashed(words: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """Scramble in place. Products wrap around at 2⁶⁴."""
    words ^= words >> np.uint64(30)
    words *= np.uint64(0xBF58476D1CE4E5B9)
    words ^= words >> np.uint64(27)
    words *= np.uint64(0x94D049BB133111EB)
    words ^= words >> np.uint64(31)
    return words
