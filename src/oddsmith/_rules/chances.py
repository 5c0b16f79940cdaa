"""What every chance call has: outcomes with whole-number weights, a way to sample one, and a way to read a typed one.

Dice are here too. `picks.py` has the calls that choose among a game's own items.

Sampling fixes which game a seed gives, so it is a stored format: see "Seeds" in docs/architecture.md.
"""

import copy
import math
import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, product, repeat
from typing import Any, Protocol, Self

from oddsmith._errors import OddsmithError
from oddsmith._rules.faults import Fault
from oddsmith._rules.weights import Weights
from oddsmith._values import as_number, shortened
from oddsmith._words import rule_mistakes, typed_outcomes

ONE_WORD = 2**32
"""The most outcomes that one number of a stream decides."""
MOST_AT_ONCE = 1_000_000
"""The most dice, or items drawn, in one call."""
Outcomes = Iterator[tuple[object, int]]
"""Each different outcome of a call, with its weight."""
_Faces = int | tuple[int, ...]
_MOST_READY_MADE = 6**4


class Source(Protocol):
    """Where sampled outcomes come from."""

    def below(self, total: int, /) -> int:
        """One of `range(total)`, all equally likely."""

    def among(self, running: Sequence[int], /) -> int:
        """An index, with the weights whose running totals these are."""


class Chance:
    """One chance call with its arguments. An outcome's chance is its weight over `total`."""

    call: str
    total: int
    reduced_by = 1
    """What the weights given had in common: 2 of 4 marbles is listed as 1 of 2, but written as 2/4."""
    weights: Weights | None = None
    """The weights given, if the call takes any."""
    prompt = ""
    """What the game says that this call is for."""

    def prompted(self, prompt: str) -> Self:
        """The same call, with the game's words for it."""
        twin = copy.copy(self)
        twin.prompt = prompt
        return twin

    def count(self) -> int:
        """How many outcomes there are, or at least 2**64, found without listing them."""
        raise NotImplementedError

    def outcomes(self) -> Outcomes:
        """Each different outcome with its weight."""
        raise NotImplementedError

    def sample(self, source: Source) -> Any:
        """One outcome, at random."""
        raise NotImplementedError

    def throw(self, source: Source) -> Any:
        """As `sample`, but in the form in which it would be typed in: for a sum, that is the single dice or coins."""
        return self.sample(source)

    def request(self) -> str:
        """What a person should type for a real outcome."""
        return f"{self._wanted()}. {self.prompt}" if self.prompt else self._wanted()

    def _wanted(self) -> str:
        raise NotImplementedError

    def read(self, text: str) -> Any:
        """The outcome that some typed text stands for. Links hold such text, so a meaning must never change."""
        raise NotImplementedError

    def read_afresh(self, text: str) -> Any:
        """As `read`, for text that has only just been typed. It refuses any that may have meant something else."""
        return self.read(text)

    def shape(self) -> Hashable:
        """Equal for calls that have the same outcomes and weights."""
        raise NotImplementedError

    def _mistyped(self, text: str) -> OddsmithError:
        return OddsmithError(f"{shortened(text)!r} cannot come up here. Type {self._wanted()}.")


def word_groups(radices: Sequence[int]) -> Iterator[tuple[int, Sequence[int]]]:
    """Radices in runs of as many as fit in one word of the stream, each with its product."""
    first = 0
    while first < len(radices):
        last, total = first + 1, radices[first]
        while last < len(radices) and total * radices[last] <= ONE_WORD:
            total *= radices[last]
            last += 1
        yield total, radices[first:last]
        first = last


def digits(source: Source, radices: Sequence[int]) -> list[int]:
    """A number below each radix."""
    found: list[int] = []
    for total, group in word_groups(radices):
        index = source.below(total)
        for radix in group:
            total //= radix
            digit, index = divmod(index, total)
            found.append(digit)
    return found


def whole_number(value: object, what: str, least: int, most: int | None = None) -> int:
    """An argument of a call, which must be a whole number within these limits."""
    number = value if type(value) is int else as_number(value)
    if not isinstance(number, int) or number < least or (most is not None and number > most):
        raise Fault(*rule_mistakes.not_a_whole_number(what, value, least, most))
    return number


def typed_words(text: str) -> list[str]:
    """The parts of a typed outcome, however they were separated."""
    return re.findall(r"[^\s,;+()]+", text)


class Dice(Chance):
    """`table.dice`, and `table.roll` when `number` is None."""

    def __init__(self, number: object, sides: object, sort: bool) -> None:
        self.call = "roll" if number is None else "dice"
        self.number = 1 if number is None else whole_number(number, "The number of dice", 0, MOST_AT_ONCE)
        self.sides = whole_number(sides, "The number of sides", 1)
        self.sort = sort
        self.total = self.sides**self.number
        self._faces: list[_Faces] | None = None
        """Every roll in the order of its number in the stream, if there are few enough to keep."""
        if self.total <= _MOST_READY_MADE and self.number < _MOST_READY_MADE:
            self._faces = [self._value(faces) for faces in self._rolls()]

    def _rolls(self) -> Iterator[tuple[int, ...]]:
        return product(range(1, self.sides + 1), repeat=self.number)

    def _value(self, faces: Sequence[int]) -> _Faces:
        if self.call == "roll":
            return faces[0]
        return tuple(sorted(faces) if self.sort else faces)

    def count(self) -> int:
        if not self.sort:
            return self.total
        # The number of multisets. Choosing 64 already gives over 2**64, and choosing more could take very long.
        return math.comb(self.number + self.sides - 1, min(self.number, self.sides - 1, 64))

    def outcomes(self) -> Outcomes:
        if not self.sort:
            return zip(self._faces or map(self._value, self._rolls()), repeat(1))
        orders = math.factorial(self.number)  # A sorted roll weighs as much as it has different orders.
        return (
            (faces, orders // math.prod(map(math.factorial, Counter(faces).values())))
            for faces in combinations_with_replacement(range(1, self.sides + 1), self.number)
        )

    def sample(self, source: Source) -> _Faces:
        if self._faces is not None:
            return self._faces[source.below(self.total)]
        return self._value([digit + 1 for digit in digits(source, [self.sides] * self.number)])

    def _wanted(self) -> str:
        return typed_outcomes.dice(self.number, self.sides)

    def read(self, text: str) -> _Faces:
        words = typed_words(text)
        if len(words) == 1 and self.number > 1 and self.sides < 10:  # Such as 35, for a 3 and a 5.
            words = list(words[0])
        faces = [int(word) if word.isdecimal() and len(word) < 100 else 0 for word in words]
        if len(faces) != self.number or not all(1 <= face <= self.sides for face in faces):
            raise self._mistyped(text)
        return self._value(faces)

    def read_afresh(self, text: str) -> _Faces:
        faces, word = self.read(text), text.strip()
        if self.number > 1 and word.isdecimal() and int(word) <= self.number * self.sides:
            apart = " ".join(word)
            raise OddsmithError(f"{word} could be a total. Type each die, with spaces between, as in {apart}.")
        return faces

    def shape(self) -> Hashable:
        return (self.call, self.number, self.sides, self.sort)


dice = lru_cache(maxsize=256)(Dice)
