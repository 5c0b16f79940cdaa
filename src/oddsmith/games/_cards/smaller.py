"""A hand of cards with only what a question asks about, for when there are too many hands to list.

Any place in a hand is as good as any other, so the cards that are asked for by their place are drawn first. The rest
of the pack is sorted into piles whose cards are alike for the question, and each turn finds how many come from a pile.
"""

from collections import Counter
from fractions import Fraction
from functools import cached_property
from math import comb
from typing import NamedTuple

from oddsmith import End, Game, Table
from oddsmith.games._cards.rules import SUITS

_COUNTS = (*SUITS, "aces", "faces")


class Pile(NamedTuple):
    """Cards that add to the same counts. They are all of one `rank`, if that matters."""

    rank: str
    counts: tuple[str, ...]


class Hand(NamedTuple):
    named: tuple[str, ...]
    left: int
    counts: tuple[int, ...]
    pile: int = 0
    of_this_rank: int = 0
    alike: int = 0


class Piles(Game):
    """`wanted` has the names of the results that it gives."""

    pack: tuple[str, ...] = ()
    draws: int = 0
    replace: bool = False
    wanted: tuple[str, ...] = ()

    def start(self, table: Table) -> Hand:
        if self.replace:
            named = tuple(table.pick(self.pack) for _ in self._places)
        else:
            named = table.draw(self.pack, len(self._places))
        return Hand(named, self.draws - len(named), (0,) * len(self._counted))

    def turn(self, hand: Hand, table: Table) -> Hand | End:
        pile, *later = self._piles[hand.pile :]
        named = Counter(map(self._pile_of, hand.named))
        sizes = self._sizes if self.replace else self._sizes - named
        taken = self._taken(table, pile, sizes[pile], sum(sizes[each] for each in later), hand.left)
        held = taken + named[pile]
        counts = tuple(
            count + held * (name in pile.counts) for name, count in zip(self._counted, hand.counts, strict=True)
        )
        of_this_rank = hand.of_this_rank + held if "alike" in self.wanted else 0
        alike = max(hand.alike, of_this_rank)
        if later:
            carried = of_this_rank if later[0].rank == pile.rank else 0
            return Hand(hand.named, hand.left - taken, counts, hand.pile + 1, carried, alike)
        results = {**dict(zip(self._places, hand.named, strict=True)), **dict(zip(self._counted, counts, strict=True))}
        return End(**results, alike=alike) if "alike" in self.wanted else End(**results)

    def _taken(self, table: Table, pile: Pile, size: int, others: int, left: int) -> int:
        """How many of the cards still to be drawn come from a pile, and not from the others."""
        if not (left and size and others):
            return left if size else 0
        question = f"How many {' and '.join(filter(None, (pile.rank and f'of rank {pile.rank}', *pile.counts)))}?"
        if self.replace:
            return table.count(left, Fraction(size, size + others), prompt=question)
        hands = {taken: comb(size, taken) * comb(others, left - taken) for taken in range(min(size, left) + 1)}
        return table.pick(hands, prompt=question)

    @cached_property
    def _places(self) -> list[str]:
        return [name for name in self.wanted if name.startswith("card")]

    @cached_property
    def _counted(self) -> list[str]:
        return [name for name in _COUNTS if name in self.wanted]

    def _pile_of(self, card: str) -> Pile:
        rank, suit = card[:-1], card[-1]
        is_one_of = {"aces": rank == "A", "faces": rank in "JQK"} | {name: suit == each for name, each in SUITS.items()}
        return Pile(rank if "alike" in self.wanted else "", tuple(name for name in self._counted if is_one_of[name]))

    @cached_property
    def _sizes(self) -> Counter[Pile]:
        return Counter(map(self._pile_of, self.pack))

    @cached_property
    def _piles(self) -> list[Pile]:
        """A rank at a time. The cards that count for nothing come last, and take whatever is left."""
        return sorted(self._sizes, key=lambda pile: (pile.rank, not pile.counts, pile.counts))
