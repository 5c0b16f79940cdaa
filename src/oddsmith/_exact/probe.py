"""Finds out quickly that a turn has far too many paths or an endless one, and says where they come from."""

import math
from bisect import bisect_right
from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any, TypeVar

from oddsmith._exact.refusals import endless_recursion, too_many_calls, too_many_paths
from oddsmith._rules.chances import Chance
from oddsmith._rules.faults import Fault, Place, Recursion, here
from oddsmith._rules.random_dealers import CutOff, RandomDealer
from oddsmith._rules.referee import run_turn
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Seat
from oddsmith._rules.table import Arguments, MakeChance
from oddsmith._rules.turns import Position

_Item = TypeVar("_Item")
_PROBES, _MOST_PROBES, _MARGIN, _SURE = 20, 200, 100, 1e9
_FURTHEST_WALK, _LONGEST_PATTERN, _CALLS_OF_A_RECURSION = 10_000, 6, 50


class Luck(Random):
    """Random outcomes for a search, which are the same every time."""

    def __init__(self) -> None:
        super().__init__(0)

    def below(self, total: int, /) -> int:
        return self.randrange(total)

    def among(self, running: Sequence[int], /) -> int:
        return bisect_right(running, self.randrange(running[-1]))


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
    turn is within the limit, it is at best a fair bet to stake half of a purse on each probe, to be paid at
    product / limit, and the purse ever grows to 1e9 with chance at most 1e-9 (Ville's inequality). All of the first
    20 probes exceed the limit with chance below 1e-6, unless the turn has half as many paths.
    """
    probe, limit = _Probe(setup, seats), setup.budget.turn_paths
    least, purse = math.inf, 1.0
    for done in range(1, _MOST_PROBES + 1):
        probe.product = 1
        with suppress(CutOff):
            run_turn(setup, position, probe)
        least = min(least, probe.product)
        purse *= (1 + min(probe.product, limit * _MARGIN) / limit) / 2
        if done >= _PROBES and (least > limit or not 1 < purse < _SURE):
            break
    if purse >= _SURE or least > limit:
        raise too_many_paths(setup, setup.budget.turn_paths, probe.calls, next(iter(probe.places), probe.last_place))


class _Repeater(RandomDealer):
    """Follows some inputs, and then repeats the last few for as long as the same calls come round again."""

    def __init__(self, setup: Setup, inputs: Sequence[object], period: int) -> None:
        super().__init__(setup.players, {}, Luck(), setup.budget.turn_calls + setup.budget.turns, setup.preserved)
        self._inputs, self._period, self._most = list(inputs), period, setup.budget.turn_calls
        self.calls: list[Hashable] = []
        self.place: Place | None = None

    def _answer(self, call: Hashable) -> Any:
        at = len(self.calls)
        if at == len(self._inputs):
            if call != self.calls[-self._period]:
                raise CutOff
            self._inputs.append(self._inputs[-self._period])
        self.calls.append(call)
        if at == self._most:
            self.place = here()
            raise CutOff
        return self._inputs[at]

    def chance(self, make: MakeChance, arguments: Arguments, hidden: bool, prompt: str) -> Any:
        return self._answer((make, *arguments))

    def move(self, player: str, options: tuple[_Item, ...], prompt: str) -> Any:
        return self._answer(options)


def refuse_if_endless(setup: Setup, position: Position, inputs: Sequence[object]) -> None:
    """Stop at once if a long path, by going on as it has lately, passes the limit on calls."""
    for period in range(1, _LONGEST_PATTERN + 1):
        repeater = _Repeater(setup, inputs, period)
        with suppress(CutOff, Fault):
            try:
                run_turn(setup, position, repeater)
            except Recursion as fault:
                if len(repeater.calls) > _CALLS_OF_A_RECURSION:
                    raise endless_recursion(fault) from None
        if len(repeater.calls) > setup.budget.turn_calls:
            raise too_many_calls(setup, repeater.place)
