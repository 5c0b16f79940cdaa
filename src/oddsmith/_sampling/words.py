"""The stream of `stream.py` in machine words, for kernels. It never changes, so kernels in any file may share it."""

from typing import TypeVar

from numpy import integer, uint32, uint64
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


def high_half(counter: _Word) -> _Word:
    """`mix(counter) >> 32`, except that its lowest bit may be wrong, which saves some of the work."""
    word = (counter ^ counter >> uint64(30)) * _FIRST
    word = word ^ word >> uint64(27)
    high, low = word >> HALF, word & LOW_HALF
    crossed = high * (_SECOND & LOW_HALF) + low * (_SECOND >> HALF)
    half: _Word = (low * (_SECOND & LOW_HALF) >> HALF) + crossed & LOW_HALF
    return half


def choose_for_all(keys: Words, ahead: uint64, total: int, halves: NDArray[uint32], choices: NDArray[integer]) -> None:
    """Set each game's choice to `below(mix(key + ahead), total - 1)`, in bulk. `halves` is working space.

    A small total is multiplied by just the top 21 bits of each word, so that the product fits in 32. If the lower bits
    might have carried into some choice, they are all made again from whole words.
    """
    if total <= 2**11:
        for lane in range(len(keys)):
            halves[lane] = high_half(keys[lane] + ahead)
        factor, doubt = uint32(total), uint32(0)
        for lane in range(len(keys)):
            product = uint32(uint32(halves[lane] >> 11) * factor)
            choices[lane] = product >> 21
            doubt = uint32(doubt | uint32(product + factor) ^ product)
        if not doubt >> 21:
            return
    for lane in range(len(keys)):
        choices[lane] = below(mix(keys[lane] + ahead), uint64(total - 1))


def games_with(keys: Words, seed_key: uint64) -> Words:
    """The numbers of the games that have these keys. Every step of `mix` can be undone."""
    first, second, gamma = (uint64(pow(int(factor), -1, 2**64)) for factor in (_FIRST, _SECOND, GAMMA))
    words = _unshifted(_unshifted(_unshifted(keys, 31) * second, 27) * first, 30)
    games: Words = (words - seed_key) * gamma - ONE
    return games


def _unshifted(words: Words, bits: int) -> Words:
    """Undo `word ^ word >> bits`, for 22 bits or more."""
    before: Words = words ^ words >> uint64(bits) ^ words >> uint64(2 * bits)
    return before
