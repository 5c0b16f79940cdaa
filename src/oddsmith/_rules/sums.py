"""The chance calls that add up several dice or coins: `total` and `count`.

A game that is played throws the single dice or coins, from the same random numbers as `dice` or as so many calls of
`flip`, and the rules are given their sum. Theory lists only the sums.
"""

import re
from collections import deque
from collections.abc import Hashable, Iterator
from functools import cached_property, lru_cache
from itertools import product
from math import prod

from oddsmith._errors import OddsmithError
from oddsmith._rules.chances import MOST_AT_ONCE, Chance, Dice, Outcomes, Source, typed_words, whole_number
from oddsmith._rules.picks import Flip
from oddsmith._words import typed_outcomes
from oddsmith._words.apparatus import asks

Singles = tuple[int, ...]
"""Each die's face, or each coin's True or False."""


class Sum(Chance):
    """A call whose outcome is the sum of `number` singles. An input for it may be the singles, or just their sum."""

    number: int

    def throw(self, source: Source) -> Singles:
        """The singles, at random."""
        raise NotImplementedError

    def throws(self) -> Iterator[tuple[Singles, int]]:
        """Each way in which the singles can fall, with its weight."""
        raise NotImplementedError

    def example(self, outcome: int) -> Singles:
        """Some singles with this sum."""
        raise NotImplementedError

    def sample(self, source: Source) -> int:
        return sum(self.throw(source))


class Total(Sum):
    """`table.total`."""

    call = "total"

    def __init__(self, number: object, sides: object) -> None:
        self.dice = Dice(whole_number(number, "The number of dice", 0, MOST_AT_ONCE), sides, False)
        self.number, self.sides, self.total = self.dice.number, self.dice.sides, self.dice.total

    def count(self) -> int:
        return self.number * (self.sides - 1) + 1

    def outcomes(self) -> Iterator[tuple[int, int]]:
        """With n dice of s sides, the ways a[k] to make n + k are the coefficients of f = ((1 - x^s) / (1 - x))^n.

        Matching the coefficients in (1 - x)(1 - x^s) f' = n (1 - s x^(s-1) + (s - 1) x^s) f gives

            (k + 1) a[k + 1] = (k + n) a[k] + (k + 1 - s - n s) a[k + 1 - s] + (n s - n + s - k) a[k - s].
        """
        number, sides = self.number, self.sides
        latest = deque([1], maxlen=sides + 1)
        for k in range(self.count()):
            yield number + k, latest[-1]
            following = (k + number) * latest[-1]
            if k + 1 >= sides:
                following += (k + 1 - sides - number * sides) * latest[-sides]
            if k >= sides:
                following += (number * sides - number + sides - k) * latest[0]
            latest.append(following // (k + 1))

    def throw(self, source: Source) -> Singles:
        faces = self.dice.sample(source)
        assert isinstance(faces, tuple)
        return faces

    def throws(self) -> Iterator[tuple[Singles, int]]:
        return ((faces, 1) for faces in product(range(1, self.sides + 1), repeat=self.number))

    def example(self, outcome: int) -> Singles:
        return tuple([(outcome + die) // self.number for die in range(self.number)])

    def _wanted(self) -> str:
        return typed_outcomes.dice(self.number, self.sides)

    def read(self, text: str) -> object:
        return self.dice.read(text)

    def read_afresh(self, text: str) -> object:
        return self.dice.read_afresh(text)

    def shape(self) -> Hashable:
        return (self.call, self.number, self.sides)


class Count(Sum):
    """`table.count`."""

    call = "count"

    def __init__(self, number: object, chance: object) -> None:
        self.number = whole_number(number, "The number of tries", 0, MOST_AT_ONCE)
        self.coin = Flip(chance)
        assert self.coin.weights is not None
        self.weights = self.coin.weights
        self._yes, self._no = self.coin.weights

    @cached_property
    def total(self) -> int:  # type: ignore[override]
        total: int = self.coin.total**self.number
        return total

    def count(self) -> int:
        return self.number + 1 if self._yes and self._no else 1

    def outcomes(self) -> Outcomes:
        """The weight of k successes is C(n, k) × yes^k × no^(n - k)."""
        if not (self._yes and self._no):
            yield self.number * self._yes, 1
            return
        weight = self._no**self.number
        for successes in range(self.number + 1):
            yield successes, weight
            weight = weight * (self.number - successes) * self._yes // ((successes + 1) * self._no)

    def throw(self, source: Source) -> Singles:
        running = [self._yes, self.coin.total]
        return tuple([not source.among(running) for _ in range(self.number)])

    def throws(self) -> Iterator[tuple[Singles, int]]:
        sides = {bool(side): weight for side, weight in self.coin.outcomes()}
        return ((coins, prod(sides[coin] for coin in coins)) for coins in product(sides, repeat=self.number))

    def example(self, outcome: int) -> Singles:
        return tuple([coin < outcome for coin in range(self.number)])

    def _wanted(self) -> str:
        return typed_outcomes.tries(self.number, are_coins=not asks(self.prompt))

    def read(self, text: str) -> object:
        return self._each(text, afresh=False)

    def read_afresh(self, text: str) -> object:
        return self._each(text, afresh=True)

    def _each(self, text: str, *, afresh: bool) -> Singles:
        words, coin = typed_words(text), self.coin.prompted(self.prompt)
        if len(words) == 1 and re.fullmatch("[ht]+|[yn]+", words[0].lower()):  # Such as HHT.
            words = list(words[0])
        if len(words) != self.number:
            raise self._mistyped(text)
        try:
            return tuple([bool(coin.read_afresh(word) if afresh else coin.read(word)) for word in words])
        except OddsmithError:
            raise self._mistyped(text) from None

    def shape(self) -> Hashable:
        return (self.call, self.number, self._yes, self._no)


total = lru_cache(maxsize=256, typed=True)(Total)
count = lru_cache(maxsize=256, typed=True)(Count)
