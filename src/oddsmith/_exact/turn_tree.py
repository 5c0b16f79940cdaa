"""Lists a turn's tree of chances and decisions. It runs the turn once for each path, like an odometer.

Each table call on the current path is a wheel. A run of the turn is given the wheels' present values in order, and a
call beyond the last wheel adds one, set to its first outcome. After each run the last wheel moves on to its next
outcome; one that has no more is dropped, and the wheel before it moves. Two dice go (1, 1), (1, 2), ... (6, 6).

The invariant: each path is run exactly once, and its chance is the last wheel's top / bottom, where

    top = the product of the weights of the outcomes taken,     bottom = the product of the calls' totals.

A decision counts as 1 / 1. This holds only if the same values always lead the turn to the same calls, so every run
checks that they do.
"""

import math
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise, repeat
from typing import Any, NamedTuple, TypeVar

from oddsmith._budget import Budget
from oddsmith._exact.own_items import outcome_again, over_copies
from oddsmith._exact.probe import refuse_if_vast
from oddsmith._exact.refusals import (
    endless_recursion,
    sum_too_large,
    too_heavy,
    too_many_calls,
    too_many_outcomes,
    too_many_paths,
)
from oddsmith._progress import report
from oddsmith._rules.cautions import Cautions, with_caution, with_open_choices
from oddsmith._rules.chances import Chance, Outcomes
from oddsmith._rules.faults import Fault, Recursion, here, unrepeatable
from oddsmith._rules.identity import is_fixed, likeness
from oddsmith._rules.knowledge import Asked, Knowledge
from oddsmith._rules.leaks import leak_between
from oddsmith._rules.referee import run_turn
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Decision, Seat, recall
from oddsmith._rules.table import Arguments, Dealer, MakeChance
from oddsmith._rules.turns import End, Event, Outcome, Position, Stage, Turn, state_of
from oddsmith._rules.weights import Weights, needs_fraction
from oddsmith._values import Number

Branch = dict[tuple["int | Fork", int, int], int]
"""What chance may lead to before the next decision: (node or Fork, gain, denominator) to the path's numerator."""
_DecisionParts = tuple[object, str, tuple[object, ...], str, tuple[object, ...], Position, Asked, bool]
"""The fields of a Decision, in order."""
_REPORT_EVERY, _CALLS_OF_A_RECURSION = 2_000, 50
_PATHS_BEFORE_A_PROBE, _CALLS_OF_A_SLOW_PATH = 20_000, 30
"""A turn is probed for its size after so many paths, or at the first report if its paths are slow."""
_Item = TypeVar("_Item")


class Fork:
    """A decision within a turn, with a branch for each option.

    Paths share one if they look the same to all the players who have no seat, taken together.
    """

    __slots__ = ("_parts", "branches", "player")

    def __init__(self, player: str, options: Sequence[object], parts: _DecisionParts) -> None:
        self._parts, self.player = parts, player
        self.branches: list[Branch] = [{} for _ in options]

    @property
    def decision(self) -> Decision:
        """Made only when wanted, which most never are."""
        return Decision(*self._parts)

    def blank(self) -> "Fork":
        """The same decision, with nothing hung on it."""
        return Fork(self.player, self.branches, self._parts)


class _Stopped(BaseException):
    """Carries a NoTheory out through the rules, past any `except Exception` in them."""


class _Wheel:
    """One table call on the current path: one wheel of the odometer. The path's chance so far is top / bottom."""

    __slots__ = (
        *("arguments", "asked", "base", "bottom", "branch", "chance", "concealed", "fork"),
        *("hidden", "index", "make", "rest", "seer", "top", "value"),
    )
    make: MakeChance | str | None
    """What makes the chance call from its `arguments`; or "choose" or "show" for a call that is not chance."""
    arguments: Arguments
    chance: Chance | None
    rest: Outcomes
    """The outcomes that are still to come, after the present `value`, which is number `index`."""
    value: Any
    index: int
    hidden: bool
    """Whether no player sees the value."""
    seer: str | None
    """The player who alone sees it, if one does."""
    concealed: bool
    """Whether this value, or any before it in the turn, is kept from anyone."""
    asked: Asked
    base: int
    """The top of the wheel before."""
    top: int
    bottom: int
    branch: Branch
    """Where the path is now in the tree. At a `fork` it is the branch for the present option."""
    fork: Fork | None

    def event(self) -> Event:
        """The call and its present value, as a record."""
        if self.chance:
            return Event(self.chance.call, self.value, self.hidden)
        seen_by = () if self.seer is None else (self.seer,)
        if self.make == "show":
            return Event("show", self.value, bool(seen_by), seen_by=seen_by)
        return Event("choose", self.value, bool(seen_by), str(self.arguments[0]), seen_by=seen_by)

    def stopped(self) -> "_Wheel":
        """A copy with just enough to run the path again."""
        copy = _Wheel()
        copy.make, copy.arguments, copy.value = self.make, self.arguments, self.value
        copy.chance, copy.index, copy.hidden, copy.seer = self.chance, self.index, self.hidden, self.seer
        return copy


class KeptPath(NamedTuple):
    """A path as it was first listed."""

    turn: Turn
    wheels: list[_Wheel]


class Unproved(list[int]):
    """A seat's weights that come from best play in floats, which cannot prove that two moves are equally good."""


class Listing(Dealer):
    """Lists the paths through turns. A player with a seat is followed as chance is; any other makes a Fork."""

    def __init__(
        self, setup: Setup, seats: Mapping[str, Seat], budget: Budget | None = None, *, needs_fractions: bool = True
    ) -> None:
        """A search for mistakes, unlike theory, does not need fractions: it can go on past an inexact chance."""
        super().__init__(setup.players)
        self.setup = setup
        self._budget, self._needs_fractions = budget or setup.budget, needs_fractions
        self.seats = seats
        self.paths_listed, self.decisions_met = 0, 0
        self.cautions: Cautions = ()
        self.rests_on_floats = False
        """Whether any seat's moves were `Unproved`."""
        self.forks: list[Fork] = []
        """The decisions in the turn last listed."""
        self.on_fault: Callable[[Fault], int] | None = None
        """If set, a faulty path is handed to this, which gives it a node, and listing goes on."""
        self.kept: list[KeptPath] = []
        """Some of the paths listed, to be run again: at first all, then ever fewer."""
        self.thoroughness = 100 if not setup.memory else 2_000
        self._until_kept, self._rerunning = 0, False
        self._origin = origin = _Wheel()
        origin.top = origin.bottom = 1
        origin.concealed, origin.asked = False, ()
        self._wheels = [origin]
        self._depth = 0
        self._shared: dict[Hashable, Fork] = {}
        self._free = [player for player in setup.players if player not in seats]

    def begin(self, position: Position) -> None:
        self.position, self.tallies, self._depth = position, {}, 0

    def paths(self, position: Position) -> Iterator[Outcome]:
        """The outcome of each path through the turn at a position."""
        self._origin.branch = {}
        self._wheels = wheels = [self._origin]
        self.forks, self._shared = [], {}
        setup, listed = self.setup, 0
        checkpoint = min(_REPORT_EVERY, self._budget.turn_paths + 1)
        while True:
            try:
                outcome = run_turn(setup, position, self)
                if self._depth + 1 != len(wheels):
                    raise unrepeatable()
            except _Stopped as stopped:
                raise stopped.args[0] from None
            except Fault as fault:
                if isinstance(fault, Recursion) and len(wheels) > _CALLS_OF_A_RECURSION:
                    raise endless_recursion(fault) from None  # Only a very unlikely path goes so deep.
                if self.on_fault is None:
                    raise
                outcome = fault
                self._depth = min(self._depth, len(wheels) - 1)
                del wheels[self._depth + 1 :]
            yield outcome
            listed += 1
            if listed == checkpoint:
                checkpoint = self._check_length(listed)
            while len(wheels) > 1:  # Move the odometer on. Wheel 0 is the origin, which stands for no call.
                wheel = wheels[-1]
                following = next(wheel.rest, None)
                if following is not None:
                    wheel.value, weight = following
                    wheel.top = wheel.base * weight
                    wheel.index += 1
                    if wheel.fork:
                        wheel.branch = wheel.fork.branches[wheel.index]
                    break
                wheels.pop()
            else:
                self.paths_listed += listed
                return

    def _check_length(self, listed: int) -> int:
        most = self._budget.turn_paths
        if listed > most:
            raise too_many_paths(self.setup, most, [wheel.chance for wheel in self._wheels[1:] if wheel.chance])
        if listed == _PATHS_BEFORE_A_PROBE or (listed == _REPORT_EVERY and len(self._wheels) > _CALLS_OF_A_SLOW_PATH):
            refuse_if_vast(self.setup, self.seats, self.position)
        report("Listing the paths through a turn", listed)
        return min(listed + _REPORT_EVERY, most + 1)

    def tree(
        self, position: Position, place: Callable[[Outcome], int], gain: Callable[[Mapping[str, Number]], int]
    ) -> Branch:
        """The turn at a position, as chance and decisions. `place` numbers an outcome, and `gain` a path's tallies."""
        followers: dict[Hashable, tuple[int, Position]] = {}
        for outcome in self.paths(position):
            wheel = self._wheels[-1]
            try:
                if isinstance(outcome, Fault):
                    raise outcome
                node = place(outcome)
                if wheel.concealed and type(outcome) is not End:
                    self._check_leak(followers, node, outcome)
                self._until_kept -= 1
                if self._until_kept < 0:
                    # The gaps grow so fast that the number kept goes as the logarithm of the number listed.
                    self._until_kept = int(math.exp(len(self.kept) / self.thoroughness)) - 1
                    self.kept.append(KeptPath(self.turn(outcome), [each.stopped() for each in self._wheels[1:]]))
            except Fault as fault:
                if self.on_fault is None:
                    raise
                node = self.on_fault(fault)
            key = node, gain(self.tallies) if self.tallies else 0, wheel.bottom
            branch = wheel.branch
            branch[key] = branch.get(key, 0) + wheel.top
        return self._origin.branch

    def _check_leak(self, followers: dict[Hashable, tuple[int, Position]], node: int, position: Position) -> None:
        """Paths that look the same to a player must lead to the same position, which everyone can see."""
        knowledge = self._knowledge(self._wheels[-1].asked)
        for look in knowledge.looks(self.players, is_solved=bool(self._free and self.setup.goal)):
            if (first := followers.setdefault(look, (node, position)))[0] != node:
                raise leak_between(self.setup, first[1], position, is_a_players=bool(knowledge.private))

    def rerun(self, path: KeptPath) -> None:
        """Run a kept path again, and raise a Fault unless it asks for the same things and gives the same result."""
        self._wheels, self._rerunning = [self._origin, *path.wheels], True
        try:
            outcome = run_turn(self.setup, path.turn.position, self)
        finally:
            self._rerunning = False
        then, now = likeness(path.turn.outcome), likeness(outcome)
        if (self._depth, self.tallies, now) != (len(path.wheels), path.turn.tallies, then):
            raise unrepeatable()

    def turn(self, outcome: Outcome = Stage.UNFINISHED) -> Turn:
        """The path being listed, as a record."""
        events = tuple([wheel.event() for wheel in self._wheels[1 : self._depth + 1]])
        return Turn(self.position, events, dict(self.tallies), outcome)

    def odds(self) -> list[tuple[int, int]]:
        """The chance of each event on the path being listed, as a weight and the total that it is out of."""
        odds = []
        for before, wheel in pairwise(self._wheels):
            scale = wheel.chance.reduced_by if wheel.chance else 1
            odds.append((wheel.top // wheel.base * scale, wheel.bottom // before.bottom * scale))
        return odds

    def moves(self) -> tuple[list[tuple[Fork, int]], int, int]:
        """Each Fork on the path being listed, with the option taken; and the top and bottom of the path's chance."""
        last = self._wheels[-1]
        return [(wheel.fork, wheel.index) for wheel in self._wheels[1:] if wheel.fork], last.top, last.bottom

    def _seen(self) -> tuple[object, ...]:
        return tuple([wheel.value for wheel in self._wheels[1:] if not wheel.hidden])

    def _knowledge(self, asked: Asked, *coming: str | None) -> Knowledge:
        """`coming` is the seer of a move that is about to be made."""
        seers = [*(wheel.seer for wheel in self._wheels[1:] if not wheel.hidden), *coming]
        return Knowledge(self._seen(), asked, {at: seer for at, seer in enumerate(seers) if seer is not None})

    def has_secrets(self, position: Position) -> bool:
        """Whether a turn has just been listed in which a player cannot tell apart two Forks that others could."""
        if not self._shared or len(self._free) < 2 or position is not self.position:
            return False
        return len({recall(fork.decision) for fork in self._shared.values()}) < len(self._shared)

    def _add(
        self, make: MakeChance | str | None, arguments: Arguments, outcomes: Outcomes, total: int, hidden: bool
    ) -> _Wheel:
        wheels = self._wheels
        if len(wheels) > self._budget.turn_calls:
            raise _Stopped(too_many_calls(self.setup, here()))
        last, wheel = wheels[-1], _Wheel()
        wheel.make, wheel.arguments, wheel.rest, wheel.hidden = make, arguments, outcomes, hidden
        wheel.value, weight = next(outcomes)
        wheel.index, wheel.chance, wheel.fork, wheel.seer = 0, None, None, None
        wheel.base, wheel.top, wheel.bottom = last.top, last.top * weight, last.bottom * total
        wheel.concealed, wheel.asked, wheel.branch = hidden or last.concealed, last.asked, last.branch
        wheels.append(wheel)
        return wheel

    def _vet(self, weights: Weights) -> None:
        if weights.inexact is not None and self._needs_fractions:
            raise _Stopped(needs_fraction(weights, here()))
        self.cautions = with_caution(self.cautions, weights)

    def chance(self, make: MakeChance, arguments: Arguments, hidden: bool, prompt: str) -> object:
        self._depth = depth = self._depth + 1
        if depth < len(self._wheels):
            wheel = self._wheels[depth]
            if wheel.make is make and wheel.arguments == arguments:
                return wheel.value
            return outcome_again(make(*arguments), wheel.chance, wheel.value, wheel.make is None)
        if self._rerunning:
            raise unrepeatable()
        chance = make(*arguments)
        if chance.weights:
            self._vet(chance.weights)
        if too_heavy(chance, self._budget):
            raise _Stopped(sum_too_large(chance, here()))
        # The wheel may turn through copies. Then it has no `make`, so every run takes the slow way to its own objects.
        listed = over_copies(chance, self.setup) or chance
        if listed.count() > self._budget.turn_paths:
            raise _Stopped(too_many_outcomes(self.setup, self._budget.turn_paths, listed, here()))
        wheel = self._add(make if listed is chance else None, arguments, listed.outcomes(), listed.total, hidden)
        wheel.chance = listed
        return wheel.value if listed is chance else outcome_again(chance, listed, wheel.value, True)

    def show(self, value: object, to: str | None) -> None:
        self._depth += 1
        if self._depth == len(self._wheels) and not self._rerunning:
            wheel = self._add("show", (), iter([(self.setup.preserved(value), 1)]), 1, False)
            if to is not None:
                wheel.seer, wheel.concealed = to, True

    def decide(self, player: str, options: tuple[_Item, ...], prompt: str, hidden: bool) -> Any:
        self._depth = depth = self._depth + 1
        arguments = player, options, prompt, hidden
        if depth < len(self._wheels):
            wheel = self._wheels[depth]
            if wheel.arguments != arguments:
                raise unrepeatable()
            return wheel.value
        if self._rerunning:
            raise unrepeatable()
        last = self._wheels[-1]
        options, key = self.offer(player, options, last.concealed)
        seen = self._seen() if depth > 1 else ()
        asked = (*last.asked, (len(seen), player, key, prompt))
        if depth == 2 and last.make == "choose" and not (hidden or last.concealed):
            self.cautions = with_open_choices(self.cautions, self.setup, last.asked[0], player, options)
        seer = player if hidden else None
        knowledge = self._knowledge(asked, seer) if hidden or last.concealed else None
        seen, own = knowledge.of([player]) if knowledge else (seen, asked)
        parts = state_of(self.position), player, options, prompt, seen, self.position, own, hidden
        if player in self.seats:
            seat = self.seats[player]
            weights = seat(self._own_decision(Decision(*parts))) if seat else [1] * len(options)
            if isinstance(weights, Weights):
                self._vet(weights)
            elif isinstance(weights, Unproved):
                self.rests_on_floats = True
            moves = [(option, weight) for option, weight in zip(options, weights, strict=True) if weight]
            wheel = self._add("choose", arguments, iter(moves), sum(weights), False)
        else:
            fork = self._fork(Fork(player, options, parts), last, knowledge)
            wheel = self._add("choose", arguments, zip(options, repeat(1)), 1, False)
            wheel.fork, wheel.branch = fork, fork.branches[0]
        wheel.asked, wheel.seer, wheel.concealed = asked, seer, knowledge is not None
        self.decisions_met += 1
        return wheel.value

    def _own_decision(self, decision: Decision) -> Decision:
        """What was seen serves many paths, so a strategy gets a copy of anything in it that it could change."""
        return decision if is_fixed(decision.seen) else replace(decision, seen=self.setup.preserved(decision.seen))

    def _fork(self, fresh: Fork, last: _Wheel, knowledge: Knowledge | None) -> Fork:
        """Hang a decision on the tree. After anything hidden, other paths may have reached the same one already."""
        fork = fresh
        if knowledge:
            seen, asked = knowledge.of(self._free)
            fork = self._shared.setdefault((likeness(seen), asked), fresh)
        if fork is fresh:
            self.forks.append(fork)
        key = fork, 0, last.bottom
        last.branch[key] = last.branch.get(key, 0) + last.top
        return fork
