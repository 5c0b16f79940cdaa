"""What a sheet's names and bags hold part of the way through a turn, found by playing the turn again.

Only what one viewer has seen goes into that, so nothing that comes out of it can give a secret away.
"""

from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, cast

from oddsmith import Table, View
from oddsmith._rulesheets.play.bags import Bag
from oddsmith._rulesheets.play.machine import Call, Machine, Turn
from oddsmith._rulesheets.play.needs import Names, reads, writes
from oddsmith._rulesheets.play.play_mistakes import BadStep
from oddsmith._rulesheets.play.program import Check, Jump, Order, Stop
from oddsmith._rulesheets.play.shown import Shown
from oddsmith._rulesheets.play.states import State
from oddsmith._rulesheets.play.translation import bag_names
from oddsmith._rulesheets.syntax import Choose, Draw, Roll, Show, Step, walk
from oddsmith._values import Number


class Moment(NamedTuple):
    """One point in a game. Its steps are the sheet's own."""

    names: Mapping[str, Any]
    """Each name that this turn has set or that is still needed, and each tally."""
    bags: Mapping[str, Bag]
    """Each bag that this turn has used or that is still needed."""
    waiting: Step | None
    """The step that calls the table next, if the turn is not over."""
    state: State
    """Where the turn began."""
    unknown: Names = frozenset()
    """The names and bags that depend on a secret which the viewer has not seen. Such a bag is as it was before that."""
    fresh: Names = frozenset()
    """In a game with secrets, the names that this turn has set."""


class _Unseen(Exception):
    """The turn has got as far as what has been seen."""


class _Replay:
    """Stands in for the table, and gives what was seen."""

    def __init__(self, seen: Sequence[object]) -> None:
        self.to_come = deque(seen)

    def _next(self, *_: object, **__: object) -> object:
        if not self.to_come:
            raise _Unseen
        return self.to_come.popleft()

    roll = dice = flip = pick = draw = choose = _next

    def tally(self, name: str, amount: Number) -> None:
        """A view has the tallies already."""

    def show(self, value: object, to: str | None) -> None:
        """A view has what was shown already."""


class _PartlySeen:
    """Plays a turn with secrets again, an order at a time. It passes over whatever depends on one that was not seen."""

    def __init__(self, machine: Machine, turn: Turn, replay: _Replay, view: View) -> None:
        self._machine, self._turn, self._to_come, self._view = machine, turn, replay.to_come, view
        self._orders = machine.program.orders
        self.unknown: set[str] = set()
        self.fresh: set[str] = set()

    def play(self) -> bool:
        """Go as far as the view does, and say whether a step is then waiting for the table."""
        turn, view = self._turn, self._view
        while not isinstance(order := self._orders[turn.place], Stop):
            is_viewers = isinstance(order, Choose) and view.decision and view.decision.player == order.player
            has_gone_on = self._to_come or view.results is not None or (view.decision and not is_viewers)
            if isinstance(order, Roll | Draw | Choose) and not has_gone_on:
                return True
            try:
                self._play_one(order)
            except (_Unseen, BadStep):
                self._lose_track()
                break
        return False

    def _play_one(self, order: Order) -> None:
        turn, viewer = self._turn, self._view.viewer
        place, is_unclear = turn.place, not self.unknown.isdisjoint(reads(order))
        if isinstance(order, Check) and is_unclear:
            self._pass_over(order)
            return
        self.fresh |= writes(order)
        turn.place += 1
        if isinstance(order, Show):
            for name in order.names if order.player in (None, viewer) else ():
                self._learn(name)
        elif isinstance(order, Roll | Draw | Choose) and order.is_secret:
            self.unknown |= writes(order)
            if viewer is not None and order.player == viewer:
                self._learn(order.name)
        elif isinstance(order, Choose):
            self._learn(order.name)
        elif is_unclear and isinstance(order, Draw) and not (order.count and order.back == "each"):
            self.unknown |= writes(order)
            self._learn(order.name)
        elif is_unclear and isinstance(order, Roll | Draw):  # It is not known how many of the values seen are its own.
            raise _Unseen
        elif is_unclear:
            self.unknown |= writes(order)
        else:
            turn.place = place
            self._machine.play_one(turn)
            self.unknown -= writes(order)

    def _learn(self, name: str) -> None:
        """Give a name the next value that was seen."""
        if not self._to_come:
            raise _Unseen
        seen: Any = self._to_come.popleft()
        if isinstance(seen, tuple) and len(seen) == 1:  # One item that was drawn.
            (seen,) = seen
        self._turn.values[name] = seen.value if isinstance(seen, Shown) else seen
        self.unknown.discard(name)

    def _pass_over(self, check: Check) -> None:
        """Go on after an If whose test is unknown, so long as that makes no difference to what is seen next."""
        inside = [self._orders[place] for place in range(self._turn.place, check.guards.stop)]
        for order in inside:
            jumps_out = isinstance(order, Jump) and not self._turn.place < order.to <= check.guards.stop
            may_have_ended = isinstance(order, Stop) and self._view.results is not None
            if jumps_out or may_have_ended or isinstance(order, Roll | Draw | Choose | Show):
                raise _Unseen
        self.unknown.update(*map(writes, inside))
        self._turn.place = check.guards.stop

    def _lose_track(self) -> None:
        """Any later step may have been played. What was shown is still known, as it comes with its name."""
        self.unknown.update(*map(writes, self._orders[self._turn.place :]))
        for seen in self._to_come:
            if isinstance(seen, Shown):
                self._turn.values[seen.name] = seen.value
                self.unknown.discard(seen.name)
                self.fresh.add(seen.name)


def moment_of(machine: Machine, view: View) -> Moment:
    """The point that a view shows. One with no state shows the start."""
    replay, program = _Replay(view.seen), machine.program
    table = cast(Table, replay)
    state = machine.play(machine.first_turn(table)) if view.state is None else view.state
    turn = machine.turn_at(state, table) if isinstance(state, State) else machine.first_turn(table)
    is_waiting, partly_seen = True, _PartlySeen(machine, turn, replay, view)
    if machine.has_secrets:
        is_waiting = partly_seen.play()
    else:
        with suppress(_Unseen):
            machine.play(turn)
            is_waiting = False
    calls: list[Call] = [step for step in walk(program.sheet.steps) if isinstance(step, Roll | Draw | Choose)]
    steps = {step.line: step for step in calls}
    unknown = frozenset(partly_seen.unknown)
    names = {name: turn.values[name] for name in program.sheet.names if name in turn.values and name not in unknown}
    for name in program.tallies.intersection(program.sheet.names):
        # A counter that is lowered has the rest of its total in the state, until the game ends.
        names[name] = view.tallies.get(name, 0) + (names.get(name, 0) if view.results is None else 0)
    return Moment(
        names,
        {bag: turn.values[name] for bag, name in bag_names(program.sheet).items() if name in turn.values},
        steps[program.orders[turn.place].line] if is_waiting else None,
        state if isinstance(state, State) else State(),
        unknown,
        frozenset(partly_seen.fresh),
    )
