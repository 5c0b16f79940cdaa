"""One round of a class activity: numbered cards, all different, and one order of calls.

Printed cards and rooms hold their seed, so this must never change. The cards are dealt one after another from game 0 of
the seed, passing over any that has been dealt before. The calls are one draw of all that can be called, from game 1.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice

from oddsmith._errors import OddsmithError
from oddsmith._rules.checked_pieces import words_of
from oddsmith._rules.faults import Fault, calling
from oddsmith._rules.picks import Draw
from oddsmith._rules.pieces import Call, Card, ClassActivity
from oddsmith._rules.random_dealers import CutOff, RandomDealer
from oddsmith._rules.table import Table
from oddsmith._sampling.stream import Stream
from oddsmith._values import shortened
from oddsmith._words.calls import CallWords

_MOST_CALLS_IN_A_DEAL = 10**6
_REPEATS, _REPEATS_FOR_EACH_CARD = 1_000, 25
"""Dealing stops after so many repeats in a row. If one of n equally likely cards were still to come, 25n repeats would
have a chance of under e⁻²⁵."""


@dataclass(frozen=True)
class DealtCard:
    """A card's rows, in which None is a free square, and how many calls it takes to win."""

    rows: tuple[tuple[Call | None, ...], ...]
    wins_at: int


@dataclass(frozen=True)
class Round:
    """A `ClassActivity`, dealt. It holds none of the game's code, so a worker can send it to the server."""

    calls: tuple[Call, ...]
    """In the order in which they are called."""
    spoken: Mapping[Call, str]
    cards: Mapping[int, DealtCard]
    """By their numbers, from 1."""
    board: Mapping[str, tuple[Call, ...]]
    needed: frozenset[int]
    """The squares to shade on a card: those of the line that wins, if there is only one."""
    columns: tuple[str, ...]
    aim: str
    picture: str
    words: CallWords
    result: str
    rule: str

    def card(self, number: int) -> DealtCard:
        """The card with this number."""
        if number not in self.cards:
            raise OddsmithError(f"These rules have only {len(self.cards):,} different cards, not {number:,}.")
        return self.cards[number]

    def winners(self) -> dict[int, list[int]]:
        """For each call that gives some cards their first win, those cards' numbers."""
        found: dict[int, list[int]] = {}
        for number, card in self.cards.items():
            found.setdefault(card.wins_at, []).append(number)
        return found

    def first_win(self, cards: Iterable[int]) -> int:
        """How many calls it takes for one of the cards with these numbers to win."""
        return min(self.card(number).wins_at for number in cards)

    def questions(self, first_win: int, cards: int) -> dict[str, str]:
        """What to ask of theory once a round with so many cards has been won, and each question in words.

        A game with no rule for the number of cards cannot be asked about that many, so its words do not claim to be.
        """
        in_play = cards if self.rule else None
        return {
            f"E({self.result})": self.words.mean_calls(in_play),
            f"P({self.result} <= {first_win})": self.words.chance_by(first_win, in_play),
            f"Dist({self.result})": self.words.chance_of_each(in_play),
        }


def deal(activity: ClassActivity, seed: int, cards: int) -> Round:
    """A round with so many cards, or with all the different cards that there are, if those are fewer."""
    return calling(_deal, activity, seed, cards)


def _deal(activity: ClassActivity, seed: int, count: int) -> Round:
    board = {str(heading): tuple(row) for heading, row in activity.calls.items()}
    everything = [call for row in board.values() for call in row]
    calls = Draw(everything, len(everything), False).sample(Stream(seed, 1))
    times = {None: 0} | {call: time for time, call in enumerate(calls, 1)}
    cards = _different_cards(activity.cards, seed) if callable(activity.cards) else activity.cards
    return Round(
        calls=calls,
        spoken={call: str(activity.spoken(call)) for call in calls},
        cards={number: _scored(card, activity, times) for number, card in enumerate(islice(cards, count), 1)},
        board=board,
        needed=frozenset(activity.lines[0] if len(activity.lines) == 1 else ()),
        columns=tuple(map(str, activity.columns)),
        aim=str(activity.aim),
        picture=str(activity.picture),
        words=words_of(activity),
        result=activity.result,
        rule=activity.rule,
    )


def _different_cards(deal_one: Callable[[Table], Card], seed: int) -> Iterator[Card]:
    stream, repeats = Stream(seed), 0
    dealt: set[Card] = set()
    while repeats < _REPEATS + _REPEATS_FOR_EACH_CARD * len(dealt):
        try:
            card = tuple(deal_one(RandomDealer((), {}, stream, _MOST_CALLS_IN_A_DEAL).table))
        except CutOff:
            raise Fault("Dealing a card never ends.", "Look for a loop that cannot finish.") from None
        if card in dealt:
            repeats += 1
        else:
            repeats = 0
            dealt.add(card)
            yield card


def _scored(card: Card, activity: ClassActivity, times: Mapping[Call | None, int]) -> DealtCard:
    """A line is complete when the last of its squares is called, and a card wins with its first complete line."""
    width = len(activity.columns)
    _check(card, width, activity.lines, times)
    rows = tuple(tuple(card[first : first + width]) for first in range(0, len(card), width))
    marked_at = [times[square] for square in card]
    return DealtCard(rows, min(max([marked_at[square] for square in line], default=0) for line in activity.lines))


def _check(card: Card, width: int, lines: Iterable[Collection[int]], squares: Collection[Call | None]) -> None:
    if not card or len(card) % width:
        raise Fault(
            f"A card has {len(card)} squares, which do not fill rows of {width}.",
            "List all of its squares in reading order, with None for a free one.",
        )
    for square in card:
        if square not in squares:
            raise Fault(
                f"A card has {shortened(repr(square))} on it, which is never called.",
                "Add it to the activity's `calls`, or use None for a free square.",
            )
    if not set(range(len(card))).issuperset(chain(*lines)):
        raise Fault(
            "One of the class activity's `lines` has a square that is not on the card.",
            f"Squares count from 0 to {len(card) - 1} in reading order.",
        )
