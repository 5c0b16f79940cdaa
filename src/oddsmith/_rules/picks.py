"""The chance calls that choose among a game's own items: `pick`, `flip` and `draw`.

Sampling fixes which game a seed gives, so it is a stored format: see "Seeds" in docs/architecture.md.
"""

import copy
import math
import re
from bisect import insort
from collections import Counter
from collections.abc import Callable, Container, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import accumulate, chain, combinations, repeat
from typing import Any, NamedTuple, Self

from oddsmith._rules.chances import MOST_AT_ONCE, Chance, Outcomes, Source, digits, typed_words, whole_number
from oddsmith._rules.faults import Fault
from oddsmith._rules.identity import UNMISTAKABLE, likeness
from oddsmith._rules.weights import doubtful, playable, whole_weights
from oddsmith._values import order, written
from oddsmith._words import rule_mistakes, typed_outcomes
from oddsmith._words.apparatus import asks

Key = Callable[[object], Hashable]
_Hand = tuple[Any, ...]
_YES, _NO = ("y", "yes", "true"), ("n", "no", "false")
_HEADS, _TAILS = ("h", "heads", "1"), ("t", "tails", "0")


def listed(options: object, call: str) -> Sequence[Any]:
    """A collection as a sequence. A set is sorted, so that hash order never changes a seeded game."""
    if isinstance(options, tuple | range):
        return options
    if type(options) is list:
        return tuple(options)
    if isinstance(options, set | frozenset):
        are_rows = {tuple}.issuperset(map(type, options))
        are_numbers = {int}.issuperset(map(type, chain.from_iterable(options) if are_rows else options))
        return tuple(sorted(options, key=None if are_numbers else order))  # The same order, found much sooner.
    if not isinstance(options, Iterable):
        raise Fault(*rule_mistakes.not_a_collection(call, options))
    return tuple(options)


class _Kinds(NamedTuple):
    """The different items of a call, and the total weight of each."""

    items: Sequence[object]
    weights: list[int]


def _merged(items: Sequence[object], weights: Iterable[int], key: Key) -> _Kinds:
    firsts: dict[Hashable, object] = {}
    totals: dict[Hashable, int] = {}
    for item, weight in zip(items, weights, strict=False):
        if weight:
            kind = item if type(item) in UNMISTAKABLE else key(item)
            firsts.setdefault(kind, item)
            totals[kind] = totals.get(kind, 0) + weight
    return _Kinds(list(firsts.values()), list(totals.values()))


def _spelling(text: str, items: Sequence[object], taken: Container[int] = ()) -> int | None:
    """The index of the first item not yet taken that some typed text names."""
    wanted = typed_words(text.casefold())
    if isinstance(items, range):  # It may be far too long to search.
        if len(wanted) != 1 or not re.fullmatch(r"-?[0-9]{1,100}", wanted[0]) or int(wanted[0]) not in items:
            return None
        index = items.index(int(wanted[0]))
        return None if index in taken else index
    free = (index for index in range(min(len(items), MOST_AT_ONCE)) if index not in taken)
    return next((index for index in free if typed_words(written(items[index]).casefold()) == wanted), None)


class FromItems(Chance):
    """A call whose outcomes are the game's own items.

    If the rules could change those items, or tell them apart with `is`, each run of a turn must be handed
    the ones that it made itself.
    """

    items: Sequence[object]
    _key: Key = staticmethod(likeness)

    def preserved(self, copied: Callable[[Sequence[object]], Sequence[object]], key: Key) -> Self:
        """The same call over copies of the items, whose outcomes stay as they are whatever the rules do.

        Items are one outcome only if they have the same `key`.
        """
        twin = copy.copy(self)
        twin.items, twin._key = copied(self.items), key
        vars(twin).pop("_different", None)
        return twin

    def counterpart(self, earlier: "FromItems", outcome: Any) -> object:
        """This call's own items for an outcome of the same call in an earlier run."""
        taken: Counter[int] = Counter()  # A hand lists like items as one item several times, so each takes the next.
        hand = []
        for item in outcome if self.call == "draw" else [outcome]:
            hand.append(self.items[earlier._places[id(item)][taken[id(item)]]])
            taken[id(item)] += 1
        return tuple(hand) if self.call == "draw" else hand[0]

    @cached_property
    def _places(self) -> dict[int, list[int]]:
        """By an item's id: its index, and then those of the later items that are just like it."""
        alike: dict[Hashable, list[int]] = {}
        for index, item in enumerate(self.items):
            alike.setdefault(self._key(item), []).append(index)
        places: dict[int, list[int]] = {}
        for indexes in alike.values():
            for at, index in enumerate(indexes):
                if id(self.items[index]) not in places:
                    places[id(self.items[index])] = indexes[at:]
        return places


class Pick(FromItems):
    """`table.pick`: one item, evenly or by weight."""

    call = "pick"

    def __init__(self, options: object) -> None:
        self.items = listed(options, self.call)
        if not self.items:
            raise Fault(*rule_mistakes.NOTHING_TO_PICK)
        if not isinstance(options, Mapping):
            self._running: list[int] = []
            self.total = len(self.items)
            return
        self.weights = whole_weights(options.values())
        self._running = list(accumulate(self.weights))
        self.total = self._running[-1]
        if type(given := sum(options.values())) is int and not given % self.total:
            self.reduced_by = given // self.total

    @cached_property
    def _different(self) -> _Kinds:
        if isinstance(self.items, range):  # It may be far too long to give each item its weight of 1.
            return _Kinds(self.items, [])
        return _merged(self.items, self.weights or repeat(1), self._key)

    def count(self) -> int:
        return len(self._different.items)

    def outcomes(self) -> Outcomes:
        items, weights = self._different
        return zip(items, weights or repeat(1), strict=False)

    def sample(self, source: Source) -> object:
        return self.items[source.among(self._running) if self.weights else source.below(self.total)]

    def _wanted(self) -> str:
        items = self._different.items
        if not isinstance(items, range) and all(type(item) is int for item in items):
            items = sorted(items, key=order)
        return typed_outcomes.one_of(items)

    def read(self, text: str) -> object:
        items = self._different.items
        if (index := _spelling(text, items)) is None:
            raise self._mistyped(text)
        return items[index]

    def shape(self) -> Hashable:
        return (self.call, likeness(self.items), tuple(self._running))


class Flip(Pick):
    """`table.flip`."""

    call = "flip"

    def __init__(self, chance: object) -> None:
        exact = Fraction(playable(chance, "The chance of a flip"))
        if exact > 1:
            raise Fault(*rule_mistakes.chance_above_one(chance))
        super().__init__({True: exact, False: 1 - exact})
        assert self.weights is not None
        self.weights.inexact = doubtful(chance)

    def _wanted(self) -> str:
        return typed_outcomes.YES_OR_NO if asks(self.prompt) else typed_outcomes.HEADS_OR_TAILS

    def read_afresh(self, text: str) -> object:
        if asks(self.prompt) and text.strip().lower() not in (*_YES, *_NO):
            raise self._mistyped(text)  # It is no coin, so a 1 or an H may have meant anything.
        return self.read(text)

    def read(self, text: str) -> object:
        word = text.strip().lower()
        if word in (*_YES, *_HEADS):
            text = "true"
        elif word in (*_NO, *_TAILS):
            text = "false"
        return super().read(text)


class Draw(FromItems):
    """`table.draw`: items without replacement. A mapping gives how many there are of each."""

    call = "draw"

    def __init__(self, items: object, number: object, sort: bool) -> None:
        if isinstance(items, Mapping):
            counts = [whole_number(count, f"The number of {item!r}", 0, MOST_AT_ONCE) for item, count in items.items()]
            items = [item for item, count in zip(items, counts, strict=True) for _ in range(count)]
        self.items = listed(items, self.call)
        self.number = whole_number(number, "The number to draw", 0, MOST_AT_ONCE)
        self.sort = sort
        if self.number > len(self.items):
            raise Fault(*rule_mistakes.too_few_to_draw(self.number, len(self.items)))

    @cached_property
    def total(self) -> int:  # type: ignore[override]
        size = len(self.items)
        return math.comb(size, self.number) if self.sort else math.perm(size, self.number)

    @cached_property
    def _different(self) -> _Kinds:
        items = sorted(self.items, key=order) if self.sort else self.items
        return _merged(items, repeat(1), self._key)

    def count(self) -> int:
        counts = () if isinstance(self.items, range) else self._different.weights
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

    def _sequences(self, kinds: Sequence[object], counts: list[int]) -> Outcomes:
        """Each order of kinds. Its weight is the product of how many of each were left when it was drawn."""
        pending: list[tuple[tuple[int, ...], int]] = [((), 1)]
        while pending:
            taken, weight = pending.pop()
            if len(taken) == self.number:
                yield tuple([kinds[kind] for kind in taken]), weight
                continue
            for kind in reversed(range(len(kinds))):
                if left := counts[kind] - taken.count(kind):
                    pending.append(((*taken, kind), weight * left))

    def _hands(self, kinds: Sequence[object], counts: list[int]) -> Outcomes:
        """Each sorted hand. Its weight is the product of C(count, taken) over the kinds."""
        if len(kinds) == len(self.items):
            return zip(combinations(kinds, self.number), repeat(1))
        return self._hands_with_repeats(kinds, counts)

    def _hands_with_repeats(self, kinds: Sequence[object], counts: list[int]) -> Outcomes:
        later = [len(self.items) - passed for passed in accumulate(counts)]  # How many items the later kinds have.
        pending: list[tuple[int, _Hand, int]] = [(0, (), 1)]
        while pending:
            kind, hand, weight = pending.pop()
            wanted = self.number - len(hand)
            if not wanted:
                yield hand, weight
                continue
            for taken in range(max(0, wanted - later[kind]), min(counts[kind], wanted) + 1):
                pending.append((kind + 1, hand + (kinds[kind],) * taken, weight * math.comb(counts[kind], taken)))

    def sample(self, source: Source) -> _Hand:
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
                    if earlier <= index:
                        index += 1
                insort(gone, index)
                hand.append(self.items[index])
        return tuple(sorted(hand, key=order) if self.sort else hand)

    def _wanted(self) -> str:
        return typed_outcomes.drawn_from(self.number, self.items)

    def read(self, text: str) -> _Hand:
        taken: set[int] = set()
        hand = []
        separator = "," if "," in text or self.number == 1 else None  # One item's name may have spaces in it.
        for word in text.split(separator):
            if (index := _spelling(word, self.items, taken)) is None:
                raise self._mistyped(text)
            taken.add(index)
            hand.append(self.items[index])
        if len(hand) != self.number:
            raise self._mistyped(text)
        return tuple(sorted(hand, key=order) if self.sort else hand)

    def shape(self) -> Hashable:
        return (self.call, likeness(self.items), self.number, self.sort)


flip = lru_cache(maxsize=4096, typed=True)(Flip)
