"""Random numbers that are the same on every platform, in compiled code and in Python.

The generator is SplitMix64. Its whole state is one number, kept in a *stream*: an array of one
`uint64` that compiled code and `Random` can share.
"""

from collections.abc import MutableSequence, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from automata.jit.compiled import inlined
from automata.jit.intrinsics import as_int64, count_bits, high_product, lowest_bit, unsigned
from automata.support.errors import Stuck

Item = TypeVar("Item")
Stream = NDArray[np.uint64]

_INCREMENT = 0x9E3779B97F4A7C15
_FIRST_MULTIPLIER = 0xBF58476D1CE4E5B9
_SECOND_MULTIPLIER = 0x94D049BB133111EB
_WORD_MASK = 2**64 - 1
_FRACTION_STEP = 2.0**-53

# By mask: the positions of its set bits, and after them the others.
_SET_BITS = np.argsort(~np.arange(1 << 12)[:, None] >> np.arange(12) & 1, stable=True).astype("u1")


@inlined
def random_bits(stream: Stream) -> np.uint64:
    stream[0] += np.uint64(_INCREMENT)
    bits: np.uint64 = stream[0]
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(_FIRST_MULTIPLIER)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(_SECOND_MULTIPLIER)
    return bits ^ bits >> np.uint64(31)


@inlined
def random_below(stream: Stream, bound: int) -> int:
    number: int = high_product(random_bits(stream), bound)
    return number


@inlined
def random_bit(stream: Stream, mask: int) -> int:
    """The position of one of the set bits of a mask."""
    nth = random_below(stream, count_bits(mask))
    if mask < len(_SET_BITS):
        return as_int64(_SET_BITS[unsigned(mask), unsigned(nth)])
    for _ in range(nth):
        mask &= mask - 1
    return as_int64(lowest_bit(mask))


@inlined
def random_fraction(stream: Stream) -> float:
    return float(random_bits(stream) >> np.uint64(11)) * _FRACTION_STEP


@inlined
def seed_stream(stream: Stream, seed: int) -> None:
    """Scrambling the seed keeps the streams of neighbouring seeds far apart."""
    stream[0] = seed
    stream[0] = random_bits(stream)


class Random:
    """The same numbers from Python, under the names that the `random` module uses."""

    def __init__(self, stream: Stream) -> None:
        self.stream = stream

    @classmethod
    def seeded(cls, seed: int) -> "Random":
        random = cls(np.zeros(1, np.uint64))
        random.seed(seed)
        return random

    def seed(self, seed: int) -> None:
        self.stream[0] = seed
        self.stream[0] = self._bits()

    def random(self) -> float:
        """A number from 0 up to, but not including, 1."""
        return (self._bits() >> 11) * _FRACTION_STEP

    def randrange(self, bound: int) -> int:
        """A whole number from 0 up to, but not including, `bound`, which may be of any size."""
        if bound < 1:
            raise Stuck("There is nothing to choose from.")
        # At least 32 spare bits keep the bias of rounding out of sight.
        words = (int(bound).bit_length() + 95) // 64
        bits = sum(self._bits() << 64 * word for word in range(words))
        return bits * int(bound) >> 64 * words

    def randint(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + self.randrange(high - low + 1)

    def choice(self, items: Sequence[Item]) -> Item:
        """One of the items. With none to choose from, a strategy's run ends as `stuck`."""
        return items[self.randrange(len(items))]

    def shuffle(self, items: MutableSequence[Any]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.randrange(last + 1)
            items[last], items[other] = items[other], items[last]

    def sample(self, items: Sequence[Item], count: int) -> list[Item]:
        """`count` different items, or all of them if there are fewer."""
        shuffled = list(items)
        self.shuffle(shuffled)
        return shuffled[:count]

    def _bits(self) -> int:
        bits = self.stream[0] = (self.stream.item() + _INCREMENT) & _WORD_MASK
        bits = (bits ^ bits >> 30) * _FIRST_MULTIPLIER & _WORD_MASK
        bits = (bits ^ bits >> 27) * _SECOND_MULTIPLIER & _WORD_MASK
        return bits ^ bits >> 31
