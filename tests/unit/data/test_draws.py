import numpy as np
import pytest

from squarely import InputError
from squarely.data.draws import LARGEST_SEED, shuffled, uniforms


def splitmix(state):
    """Steele, Lea and Flood's generator, in plain integers."""
    while True:
        state = (state + 0x9E3779B97F4A7C15) % 2**64
        word = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        word = (word ^ word >> 27) * 0x94D049BB133111EB % 2**64
        yield word ^ word >> 31


def first(count, words):
    return [next(words) for _ in range(count)]


def reference_words(seed, stream, n):
    stream_key = first(stream + 1, splitmix(next(splitmix(seed))))[-1]
    return first(n, splitmix(stream_key))


def test_the_reference_is_splitmix64():
    assert first(2, splitmix(0)) == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


@pytest.mark.parametrize("seed", [0, 1, 2**32 + 5, LARGEST_SEED])
@pytest.mark.parametrize("stream", [0, 1, 40])
def test_uniforms_equal_plain_integer_arithmetic(seed, stream):
    expected = [((word >> 12) + 0.5) / 2**52 for word in reference_words(seed, stream, 50)]
    assert uniforms(seed, stream, 50).tolist() == expected


def test_a_shuffle_sorts_the_first_stream():
    words = reference_words(9, 0, 100)
    assert shuffled(9, 100).tolist() == sorted(range(100), key=words.__getitem__)


def test_draws_are_pinned():
    assert uniforms(1, 1, 3).tolist() == [0.620543106714356, 0.490454187837427, 0.4644077649833719]
    assert shuffled(1, 8).tolist() == [7, 4, 2, 0, 3, 6, 5, 1]


def test_more_draws_keep_the_earlier_ones():
    assert np.array_equal(uniforms(3, 2, 1000)[:10], uniforms(3, 2, 10))


def test_neighbouring_seeds_and_streams_are_uniform_and_unrelated():
    n = 20_000
    draws = np.array([uniforms(seed, stream, n) for seed in range(3) for stream in range(3)])
    assert np.abs(np.corrcoef(draws) - np.eye(9)).max() < 4 / n**0.5
    assert np.abs(np.sort(draws) - np.arange(n) / n).max() < 2 / n**0.5
    assert np.unique(draws).size == draws.size


@pytest.mark.parametrize("seed", [-1, 1.5, "1", None, LARGEST_SEED + 1])
def test_bad_seeds_are_refused(seed):
    with pytest.raises(InputError, match="seed"):
        uniforms(seed, 0, 1)
