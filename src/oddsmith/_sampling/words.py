"""The stream of `stream.py` in machine words, for kernels. It never changes, so kernels in any file may share it."""

from typing import TypeVar

from numpy import uint64
from numpy.typing import NDArray

from oddsmith._sampling import stream

Words = NDArray[uint64]
_Word = TypeVar("_Word", uint64, Words)
GAMMA = uint64(stream.GAMMA)
_FIRST, _SECOND = map(uint64, stream.MULTIPLIERS)
ONE, HALF, LOW_HALF = uint64(1), uint64(32), uint64(2**32 - 1)


def mix(word: _Word) -> _Word:
    """SplitMix64's output function."""
    word = (word ^ word >> uint64(30)) * _FIRST
    word = (word ^ word >> uint64(27)) * _SECOND
    return word ^ word >> uint64(31)


def below(word: _Word, last: uint64) -> _Word:
    """The choice that a word makes from 0 to `last`, which is under 2**32.

    That is word × (last + 1) >> 64. It is worked out from halves, whose products a processor can do in bulk.
    """
    high, low = word >> HALF, word & LOW_HALF
    last &= LOW_HALF
    choice: _Word = (high * last + high + (low * last + low >> HALF)) >> HALF
    return choice


def roughly(counter: _Word, last: uint64) -> tuple[_Word, _Word]:
    """`below(mix(counter), last)` from the word's top 31 bits, which the last step of `mix` leaves alone.

    The second number is 0 unless the lower bits might have carried, which is rare.
    """
    word = (counter ^ counter >> uint64(30)) * _FIRST
    top = (word ^ word >> uint64(27)) * _SECOND >> uint64(33)
    product = top * (last & LOW_HALF) + top
    return product >> uint64(31), (product + last ^ product) >> uint64(31)
