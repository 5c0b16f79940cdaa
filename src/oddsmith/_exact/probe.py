"""Finds out quickly that a turn has far too many paths, and says where they come from."""

import math
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import TypeVar

from oddsmith._exact.refusals import too_many_paths
from oddsmith._rules.chances import Chance
from oddsmith._rules.faults import Place, here
from oddsmith._rules.random_dealers import CutOff, RandomDealer
from oddsmith._rules.referee import run_turn
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Seat
from oddsmith._rules.table import Arguments, MakeChance
from oddsmith._rules.turns import Position

_Item = TypeVar("_Item")
_PROBES, _ENOUGH, _MARGIN, _SLIGHT_MARGIN = 20, 8, 100, 3
_FURTHEST_WALK = 10_000


class _Probe(RandomDealer):
    """Follows one path, taking every call's outcomes as equally likely, and multiplies their counts."""

    def __init__(self, setup: Setup, seats: Mapping[str, Seat]) -> None:
        everyone = dict.fromkeys(setup.players) | dict(seats)
        super().__init__(setup.players, everyone, self, setup.budget.turn_calls, setup.preserved)
        self.calls: list[Chance] = []
        self._random = Random(0)
        self._vast = setup.budget.turn_paths * _MARGIN
        self.product = 1
        self.last_place: Place | None = None
        self.places: list[Place | None] = []
        """For each probe that found the turn vast, the line that it had reached."""

    def below(self, total: int, /) -> int:
        return self._random.randrange(total)

    def among(self, running: Sequence[int], /) -> int:
        possible = sorted(set(running) - {0})
        return bisect_right(running, possible[self._spread(len(possible))] - 1)

    def _spread(self, count: int) -> int:
        self.product *= count
        self.last_place = here()
        if self.product > self._vast:
            self.places.append(self.last_place)
            raise CutOff
        return self.below(count)

    def chance(self, make: MakeChance, arguments: Arguments, hidden: bool, prompt: str) -> object:
        chance = make(*arguments)
        self.calls.append(chance)
        skipped = self._spread(chance.count())
        if skipped > _FURTHEST_WALK:  # With so many outcomes, any one will stand for the rest.
            skipped %= _FURTHEST_WALK
        outcomes = chance.outcomes()
        for _ in range(skipped):
            next(outcomes)
        value, _ = next(outcomes)
        return self.happened(value, hidden)

    def move(self, player: str, options: tuple[_Item, ...], prompt: str) -> _Item:
        if self.seats[player] is None:
            return options[self._spread(len(options))]
        return super().move(player, options, prompt)


def refuse_if_vast(setup: Setup, seats: Mapping[str, Seat], position: Position) -> None:
    """Stop at once on a turn that would only run into the limit later.

    The product of the counts along a random path has the number of paths as its mean (Knuth's estimate). So if the
    turn is within the limit, a probe exceeds a hundred times the limit with chance at most 1/100, and 8 of 20 probes
    do, or all of them exceed three times the limit, with chance below 1e-9.
    """
    probe = _Probe(setup, seats)
    least = math.inf
    for _ in range(_PROBES):
        probe.product = 1
        with suppress(CutOff):
            run_turn(setup, position, probe)
        least = min(least, probe.product)
    if len(probe.places) >= _ENOUGH or least > setup.budget.turn_paths * _SLIGHT_MARGIN:
        raise too_many_paths(setup, setup.budget.turn_paths, probe.calls, next(iter(probe.places), probe.last_place))
