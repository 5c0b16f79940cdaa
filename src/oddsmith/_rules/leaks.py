"""Finds a secret that has got into the state, in a game that may have far too many paths to list."""

import copy
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import accumulate
from random import Random
from typing import TypeVar

from oddsmith._rules.chances import Source
from oddsmith._rules.faults import Fault
from oddsmith._rules.identity import likeness
from oddsmith._rules.random_dealers import CutOff, RandomDealer
from oddsmith._rules.referee import run_turn
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Seat
from oddsmith._rules.table import Arguments, MakeChance
from oddsmith._rules.turns import START, End, Position, Turn, state_of
from oddsmith._words import turn_mistakes

_OTHER_SECRETS = 8
_Item = TypeVar("_Item")


def leak(*, is_a_players: bool) -> Fault:
    """The fault of keeping a secret, which may be a player's own, where everyone can read it."""
    return Fault(*(turn_mistakes.SECRET_LEAK if is_a_players else turn_mistakes.LEAK))


def leak_between(setup: Setup, one: Position, other: Position, *, is_a_players: bool) -> Fault:
    """That fault, for two positions that only a secret tells apart. They may differ only in the goal's tallies."""
    if setup.carried and likeness(state_of(one)) == likeness(state_of(other)):
        return Fault(*turn_mistakes.secret_tally(setup.carried))
    return leak(is_a_players=is_a_players)


def leak_in(turn: Turn) -> Fault:
    """That fault, for a turn that `first_leak` has found."""
    return leak(is_a_players=any(event.seen_by for event in turn.events))


class _Secrets:
    """A source of random numbers for the search alone."""

    def __init__(self) -> None:
        self._random = Random(0)

    def below(self, total: int, /) -> int:
        return self._random.randrange(total)

    def among(self, running: Sequence[int], /) -> int:
        return bisect_right(running, self.below(running[-1]))


class _SwappingDealer(RandomDealer):
    """Uses its source just as any dealer does, but given `secrets`, swaps each hidden outcome or move for another."""

    def __init__(self, setup: Setup, seats: Mapping[str, Seat], source: Source, secrets: Source | None = None) -> None:
        super().__init__(setup.players, seats, source, setup.budget.turns, setup.preserved)
        self._swaps = secrets

    def chance(self, make: MakeChance, arguments: Arguments, hidden: bool, prompt: str) -> object:
        chance = make(*arguments)
        value = chance.sample(self.source)
        return self.happened(chance.sample(self._swaps) if hidden and self._swaps else value, hidden)

    def move(self, player: str, options: tuple[_Item, ...], prompt: str) -> _Item:
        move = super().move(player, options, prompt)
        if not self._swaps or len(self.seen) not in self.private:
            return move
        seat = self.seats[player]  # Only a move that the strategy might make, so that theory would meet it too.
        weights = seat(self.decision(player, options, prompt)) if seat else [1] * len(options)
        return options[self._swaps.among(list(accumulate(weights)))]

    def looks_like(self, other: "_SwappingDealer") -> bool:
        """Whether some player could not tell this turn from the other's."""
        return not set(self.knowledge.looks(self.players)).isdisjoint(other.knowledge.looks(self.players))


def first_leak(setup: Setup, seats: Mapping[str, Seat], source: Source, most_turns: int) -> int | None:
    """The number of the first turn of a game that, with other secrets, would look the same but give another state."""
    dealer, secrets = _SwappingDealer(setup, seats, source), _Secrets()
    position: Position = START
    with suppress(CutOff, Fault):  # Any other fault will be met, with its play, in its own right.
        for number in range(most_turns):
            at_first = copy.copy(source)
            following = run_turn(setup, position, dealer)
            if isinstance(following, End):
                break
            if dealer.secrets:
                for _ in range(_OTHER_SECRETS):
                    again = _SwappingDealer(setup, seats, copy.copy(at_first), secrets)
                    other = run_turn(setup, position, again)
                    looks_the_same = not isinstance(other, End) and again.looks_like(dealer)
                    if looks_the_same and setup.check_state(other) != setup.check_state(following):
                        return number
            position = following
    return None
