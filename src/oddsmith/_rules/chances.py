"""Each kind of chance call: its outcomes with whole-number weights, how to sample one, and how to read a typed one.

Sampling fixes which game a seed gives, so it is a stored format: see "Seeds" in docs/architecture.md.
"""

import math
import re
from bisect import insort
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import accumulate, combinations_with_replacement, product, repeat
from typing import Any, Protocol

from oddsmith._errors import OddsmithError
from oddsmith._rules.faults import Fault
from oddsmith._values import UNMISTAKABLE, Changeable, Number, as_number, identity, order, shortened, written

ONE_WORD = 2**32
"""The most outcomes that one number of a stream decides."""
MOST_AT_ONCE = 1_000_000
"""The most dice, or items drawn, in one call."""
Outcomes = Iterator[tuple[Any, int]]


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
    changeable = False
    """Whether the outcomes are objects that the rules could change, so that each replay needs its own."""

    def count(self) -> int:
        """How many outcomes there are, or at least 2**64, found without listing them."""
        raise NotImplementedError

    def outcomes(self) -> Outcomes:
        """Each different outcome with its weight."""
        raise NotImplementedError

    def sample(self, source: Source) -> Any:
        """One outcome, at random."""
        raise NotImplementedError

    def request(self) -> str:
        """What a person should type for a real outcome."""
        raise NotImplementedError

    def read(self, text: str) -> Any:
        """The outcome that a person typed."""
        raise NotImplementedError

    def shape(self) -> Hashable:
        """Equal for calls that have the same outcomes and weights."""
        raise NotImplementedError

    def _mistyped(self, text: str) -> OddsmithError:
        return OddsmithError(f"{shortened(text)!r} cannot come up here. Type {self.request()}.")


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


def _whole(value: object, what: str, least: int, most: float = math.inf) -> int:
    number = value if type(value) is int else as_number(value)
    if not isinstance(number, int) or not least <= number <= most:
        span = f"{least} or more" if most == math.inf else f"from {least} to {most:,}"
        raise Fault(f"{what} is {shortened(repr(value))}.", f"It must be a whole number, {span}.")
    return number


def exactly(value: object, what: str) -> Number:
    """A chance or weight as an exact number."""
    number = as_number(value)
    if number is None or number < 0:
        raise Fault(f"{what} is {shortened(repr(value))}.", "It must be a number, 0 or more.")
    if isinstance(number, float):
        raise Fault(
            f"{what} is {value!r}, which is neither a short decimal nor a simple fraction, so it is not exact.",
            "Write it with Fraction: `from fractions import Fraction`, then for example `Fraction(1, 3) ** 10`.",
        )
    return number


def whole_weights(weights: Iterable[object]) -> list[int]:
    """Weights as the smallest whole numbers in the same proportions."""
    exact = [each if type(each) is int and each >= 0 else exactly(each, "A weight") for each in weights]
    bottom = math.lcm(*[each.denominator for each in exact])
    whole = [each.numerator * (bottom // each.denominator) for each in exact]
    shared = math.gcd(*whole)
    if not shared:
        raise Fault("Every weight is 0, so nothing can come up.", "Give at least one option a weight above 0.")
    return [each // shared for each in whole]


def listed(options: Any, call: str) -> Sequence[Any]:
    """A collection as a sequence. A set is sorted, so that hash order never changes a seeded game."""
    if isinstance(options, tuple | range):
        return options
    if isinstance(options, set | frozenset):
        return tuple(sorted(options, key=order))
    if not isinstance(options, Iterable):
        raise Fault(f"table.{call} was given {shortened(repr(options))}.", "Give it a collection, such as [1, 2, 3].")
    return tuple(options)


def _merged(items: Iterable[Any], weights: Iterable[int]) -> tuple[list[Any], list[int], bool]:
    """Different items with their total weights, and whether any could be changed (those are never merged)."""
    merged: dict[Any, list[Any]] = {}
    changeable = False
    for item, weight in zip(items, weights, strict=False):
        try:
            key = identity(item, bare=UNMISTAKABLE)
        except Changeable:
            key, changeable = object(), True
        if weight:
            merged.setdefault(key, [item, 0])[1] += weight
    return [item for item, _ in merged.values()], [weight for _, weight in merged.values()], changeable


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;+()]+", text)


def _spelling(text: str, items: Iterable[Any]) -> int | None:
    wanted = _words(text.casefold())
    return next((index for index, item in enumerate(items) if _words(written(item).casefold()) == wanted), None)


class Dice(Chance):
    """`table.dice`, and `table.roll` when `number` is None."""

    def __init__(self, number: object, sides: object, sort: bool) -> None:
        self.call = "roll" if number is None else "dice"
        self.number = 1 if number is None else _whole(number, "The number of dice", 0, MOST_AT_ONCE)
        self.sides = _whole(sides, "The number of sides", 1)
        self.sort = sort
        self.total = self.sides**self.number
        self._faces = [self._value(faces) for faces in self._rolls()] if self.total <= 1296 > self.number else None

    def _rolls(self) -> Iterator[tuple[int, ...]]:
        return product(range(1, self.sides + 1), repeat=self.number)

    def _value(self, faces: Sequence[int]) -> Any:
        return faces[0] if self.call == "roll" else tuple(sorted(faces) if self.sort else faces)

    def count(self) -> int:
        if not self.sort:
            return self.total
        return math.comb(self.number + self.sides - 1, min(self.number, self.sides - 1, 64))

    def outcomes(self) -> Outcomes:
        if not self.sort:
            return zip(self._faces or map(self._value, self._rolls()), repeat(1))
        orders = math.factorial(self.number)
        return (
            (faces, orders // math.prod(map(math.factorial, Counter(faces).values())))
            for faces in combinations_with_replacement(range(1, self.sides + 1), self.number)
        )

    def sample(self, source: Source) -> Any:
        if self._faces is not None:
            return self._faces[source.below(self.total)]
        return self._value([digit + 1 for digit in digits(source, [self.sides] * self.number)])

    def request(self) -> str:
        what = "the die" if self.number == 1 else f"the {self.number} dice, with spaces between"
        return f"{what} (1 to {self.sides})"

    def read(self, text: str) -> Any:
        words = _words(text)
        if len(words) == 1 < self.number and self.sides < 10:
            words = list(words[0])
        faces = [int(word) if word.isdecimal() and len(word) < 100 else 0 for word in words]
        if len(faces) != self.number or not all(1 <= face <= self.sides for face in faces):
            raise self._mistyped(text)
        return self._value(faces)

    def shape(self) -> Hashable:
        return (self.call, self.number, self.sides, self.sort)


class Pick(Chance):
    """`table.pick`: one item, evenly or by weight."""

    call = "pick"

    def __init__(self, options: Any) -> None:
        self.items = listed(options, self.call)
        if not self.items:
            raise Fault("table.pick was given no options.", "End the game, or skip the pick, when there are none.")
        self.weights = whole_weights(options.values()) if isinstance(options, Mapping) else None
        self._running = list(accumulate(self.weights or ()))
        self.total = self._running[-1] if self.weights else len(self.items)
        if self.weights and type(given := sum(options.values())) is int and not given % self.total:
            self.reduced_by = given // self.total

    @cached_property
    def _different(self) -> tuple[Sequence[Any], Sequence[int] | None]:
        if isinstance(self.items, range):
            return self.items, None
        items, weights, self.changeable = _merged(self.items, self.weights or [1] * self.total)
        return items, weights

    def count(self) -> int:
        return len(self._different[0])

    def outcomes(self) -> Outcomes:
        items, weights = self._different
        return zip(items, weights, strict=True) if weights else ((item, 1) for item in items)

    def sample(self, source: Source) -> Any:
        return self.items[source.among(self._running) if self.weights else source.below(self.total)]

    def request(self) -> str:
        return "one of: " + shortened(", ".join(map(written, self._different[0][:60])), 160)

    def read(self, text: str) -> Any:
        items = self._different[0]
        if (index := _spelling(text, items[:MOST_AT_ONCE])) is None:
            raise self._mistyped(text)
        return items[index]

    def shape(self) -> Hashable:
        return (self.call, identity(self.items, loose=True), tuple(self._running))


class Flip(Pick):
    """`table.flip`."""

    call = "flip"

    def __init__(self, chance: object) -> None:
        exact = Fraction(exactly(chance, "The chance of a flip"))
        if exact > 1:
            raise Fault(f"The chance of a flip is {chance}.", "It must be from 0 to 1: write 30% as 0.3.")
        super().__init__({True: exact, False: 1 - exact})

    def request(self) -> str:
        return "yes (heads) or no (tails)"

    def read(self, text: str) -> Any:
        meanings = {"true": ("y", "yes", "h", "heads", "1"), "false": ("n", "no", "t", "tails", "0")}
        return super().read(next((key for key, words in meanings.items() if text.strip().lower() in words), text))


class Draw(Chance):
    """`table.draw`: items without replacement. A mapping gives how many there are of each."""

    call = "draw"

    def __init__(self, items: Any, number: object, sort: bool) -> None:
        if isinstance(items, Mapping):
            counts = [_whole(count, f"The number of {item!r}", 0, MOST_AT_ONCE) for item, count in items.items()]
            items = [item for item, count in zip(items, counts, strict=True) for _ in range(count)]
        self.items = listed(items, self.call)
        self.number = _whole(number, "The number to draw", 0, MOST_AT_ONCE)
        self.sort = sort
        if self.number > len(self.items):
            raise Fault(
                f"table.draw was asked for {self.number} items, out of only {len(self.items)}.",
                "Draw no more than there are, or end the game when they run out.",
            )

    @cached_property
    def total(self) -> int:  # type: ignore[override]
        return (math.comb if self.sort else math.perm)(len(self.items), self.number)

    @cached_property
    def _different(self) -> tuple[list[Any], list[int]]:
        items = sorted(self.items, key=order) if self.sort else self.items
        kinds, counts, self.changeable = _merged(items, [1] * len(items))
        return kinds, counts

    def count(self) -> int:
        counts = () if isinstance(self.items, range) else self._different[1]
        if max(counts, default=1) == 1:
            return self.total
        # ways[size] counts the hands of that size from the kinds so far. More kinds never give fewer hands.
        ways, left = {0: 1}, len(self.items)
        for count in counts:
            left -= count
            grown: Counter[int] = Counter()
            for size, hands in ways.items():
                for taken in range(max(0, self.number - size - left), min(count, self.number - size) + 1):
                    grown[size + taken] += hands * (1 if self.sort else math.comb(size + taken, taken))
                    if grown[size + taken] > 2**64:
                        return 2**64
            ways = grown
        return ways[self.number]

    def outcomes(self) -> Outcomes:
        kinds, counts = self._different
        if self.sort:
            return self._hands(kinds, counts)
        return self._sequences(kinds, counts)

    def _sequences(self, kinds: list[Any], counts: list[int]) -> Outcomes:
        pending: list[tuple[tuple[int, ...], int]] = [((), 1)]
        while pending:
            taken, weight = pending.pop()
            if len(taken) == self.number:
                yield tuple([kinds[kind] for kind in taken]), weight
                continue
            for kind in reversed(range(len(kinds))):
                if left := counts[kind] - taken.count(kind):
                    pending.append(((*taken, kind), weight * left))

    def _hands(self, kinds: list[Any], counts: list[int]) -> Outcomes:
        later = [len(self.items) - passed for passed in accumulate(counts)]
        pending: list[tuple[int, tuple[Any, ...], int]] = [(0, (), 1)]
        while pending:
            kind, hand, weight = pending.pop()
            wanted = self.number - len(hand)
            if not wanted:
                yield hand, weight
                continue
            for taken in range(max(0, wanted - later[kind]), min(counts[kind], wanted) + 1):
                pending.append((kind + 1, hand + (kinds[kind],) * taken, weight * math.comb(counts[kind], taken)))

    def sample(self, source: Source) -> Any:
        size = len(self.items)
        ranks = digits(source, range(size, size - self.number, -1))
        if size <= max(1_000, self.number**2):
            left = list(self.items)
            hand = [left.pop(rank) for rank in ranks]
        else:  # The same hand, without copying a long range.
            gone: list[int] = []
            hand = []
            for index in ranks:
                for earlier in gone:
                    index += earlier <= index
                insort(gone, index)
                hand.append(self.items[index])
        return tuple(sorted(hand, key=order) if self.sort else hand)

    def request(self) -> str:
        among = shortened(", ".join(map(written, self.items[:60])), 120)
        return f"the {self.number} drawn, with commas between, from: {among}"

    def read(self, text: str) -> Any:
        left, hand = list(self.items[:MOST_AT_ONCE]), []
        for word in text.split(",") if "," in text or self.number == 1 else text.split():
            if (index := _spelling(word, left)) is None:
                raise self._mistyped(text)
            hand.append(left.pop(index))
        if len(hand) != self.number:
            raise self._mistyped(text)
        return tuple(sorted(hand, key=order) if self.sort else hand)

    def shape(self) -> Hashable:
        return (self.call, identity(self.items, loose=True), self.number, self.sort)


dice = lru_cache(maxsize=256)(Dice)
flip = lru_cache(maxsize=4096, typed=True)(Flip)
