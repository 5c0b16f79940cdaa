"""The random numbers of game i, which depend on the seed and i alone. "Seeds" in docs/architecture.md defines them."""

import os
from bisect import bisect_right
from collections.abc import Sequence
from numbers import Integral

from oddsmith._errors import OddsmithError
from oddsmith._rules.chances import ONE_WORD

GAMMA = 0x9E3779B97F4A7C15
MULTIPLIERS = 0xBF58476D1CE4E5B9, 0x94D049BB133111EB
_MASK = 2**64 - 1


def mix(word: int) -> int:
    """SplitMix64's output function (Steele, Lea and Flood, 2014, with Stafford's constants)."""
    word = (word ^ word >> 30) * MULTIPLIERS[0] & _MASK
    word = (word ^ word >> 27) * MULTIPLIERS[1] & _MASK
    return word ^ word >> 31


def chosen_seed(seed: int | None) -> int:
    """The seed given, checked; or a fresh one that is short enough to copy from a screen."""
    if seed is None:
        return int.from_bytes(os.urandom(8)) % 10**9
    if not isinstance(seed, Integral) or not 0 <= seed <= _MASK:
        raise OddsmithError(f"A seed is a whole number from 0 to {_MASK}, not {seed!r}.")
    return int(seed)


class Stream:
    """A source of random numbers that can be set to the beginning of any game."""

    __slots__ = ("counter", "key")

    def __init__(self, seed: int, game: int = 0) -> None:
        self.key = mix(seed + GAMMA & _MASK)
        self.start(game)

    def start(self, game: int) -> None:
        """Go to the first number of a game."""
        self.counter = mix(self.key + (game + 1) * GAMMA & _MASK)

    def below(self, total: int, /) -> int:
        """One of `range(total)`. A choice among one uses no word, and one among more than 2**32 uses several."""
        if total <= ONE_WORD:
            if total == 1:
                return 0
            self.counter = counter = self.counter + GAMMA & _MASK
            return mix(counter) * total >> 64
        number, words = 0, (total.bit_length() + 95) // 64
        for _ in range(words):
            self.counter = self.counter + GAMMA & _MASK
            number = number << 64 | mix(self.counter)
        return number * total >> 64 * words

    def among(self, running: Sequence[int], /) -> int:
        """An index, with the weights whose running totals these are."""
        return bisect_right(running, self.below(running[-1]))
