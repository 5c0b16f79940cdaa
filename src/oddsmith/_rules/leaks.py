"""Finds a hidden outcome that has got into the state, in a game that may have far too many paths to list."""

import copy
from bisect import bisect_right
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from random import Random

from oddsmith._rules.chances import Source
from oddsmith._rules.faults import Fault
from oddsmith._rules.identity import likeness
from oddsmith._rules.random_dealers import CutOff, RandomDealer
from oddsmith._rules.referee import run_turn
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Seat
from oddsmith._rules.table import Arguments, MakeChance
from oddsmith._rules.turns import START, End, Position
from oddsmith._words import turn_mistakes

_OTHER_SECRETS = 8


def leak() -> Fault:
    """The fault of keeping a secret where everyone can read it."""
    return Fault(*turn_mistakes.LEAK)


class _Secrets:
    """A source of random numbers for the search alone."""

    def __init__(self) -> None:
        self._random = Random(0)

    def below(self, total: int, /) -> int:
        return self._random.randrange(total)

    def among(self, running: Sequence[int], /) -> int:
        return bisect_right(running, self.below(running[-1]))


class _SwappingDealer(RandomDealer):
    """Uses its source just as any dealer does, but given `secrets`, swaps each hidden outcome for one from there."""

    def __init__(self, setup: Setup, seats: Mapping[str, Seat], source: Source, secrets: Source | None = None) -> None:
        super().__init__(setup.players, seats, source, setup.budget.turns, setup.preserved)
        self._swaps = secrets

    def chance(self, make: MakeChance, arguments: Arguments, hidden: bool, prompt: str) -> object:
        chance = make(*arguments)
        value = chance.sample(self.source)
        return self.happened(chance.sample(self._swaps) if hidden and self._swaps else value, hidden)

    def appearance(self) -> Hashable:
        """All that the players have seen of this turn."""
        return likeness(tuple(self.seen)), self.asked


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
                    looks_the_same = not isinstance(other, End) and again.appearance() == dealer.appearance()
                    if looks_the_same and setup.check_state(other) != setup.check_state(following):
                        return number
            position = following
    return None
