"""Finds out, before a sheet is played, that no game of it ends or that its games take far too long.

A game that only sometimes goes on for ever is not a mistake: its answers come with the chance that it ends.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple, cast

from oddsmith import End, Table
from oddsmith._errors import SheetMistake
from oddsmith._rulesheets.play import play_mistakes as slips
from oddsmith._rulesheets.play.machine import Machine, Turn
from oddsmith._rulesheets.play.program import Head
from oddsmith._rulesheets.play.states import State
from oddsmith._rulesheets.syntax import Repeat, walk
from oddsmith._values import Number

_GLANCES, _STEPS_IN_A_GLANCE, _STEPS_IN_A_QUICK_TURN, _STEPS_IN_A_SEARCH = 8, 2_000, 100, 100_000


class _AtRandom:
    """Stands in for the table. Its numbers are the same every time, and have nothing to do with any seed."""

    def __init__(self) -> None:
        self._random = Random(0)

    def pick(self, options: Sequence[Any] | Mapping[Any, Number], **_: object) -> Any:
        if isinstance(options, Mapping):
            return self._random.choices(list(options), [float(weight) for weight in options.values()])[0]
        return self._random.choice(options)

    def draw(self, items: Sequence[Any], number: int, **_: object) -> Sequence[Any]:
        return self._random.sample(items, number)

    def roll(self, sides: int, **_: object) -> Any:
        return self.pick(range(1, sides + 1))

    def dice(self, number: int, sides: int, **_: object) -> Sequence[Any]:
        return [self.roll(sides) for _ in range(number)]

    def flip(self, **_: object) -> Any:
        return self.pick((True, False))

    def choose(self, player: str, options: Sequence[Any], **_: object) -> Any:
        return self.pick(options)

    def show(self, value: object, to: str | None) -> None:
        """Nobody is watching."""

    def tally(self, name: str, amount: Number) -> None:
        """Only the end matters."""


class _EveryWay(_AtRandom):
    """Takes each path through a turn in order, like an odometer."""

    def __init__(self) -> None:
        self._wheels: list[list[int]] = []
        self._depth = 0

    def pick(self, options: Sequence[Any] | Mapping[Any, Number], **_: object) -> Any:
        if self._depth == len(self._wheels):
            self._wheels.append([0, len(options)])
        self._depth += 1
        return (list(options) if isinstance(options, Mapping) else options)[self._wheels[self._depth - 1][0]]

    def draw(self, items: Sequence[Any], number: int, **_: object) -> Sequence[Any]:
        left = list(items)
        return [left.pop(left.index(self.pick(dict.fromkeys(left, 1)))) for _ in range(number)]

    def move_on(self) -> bool:
        """Go to the next path, if there is one."""
        while self._wheels and self._wheels[-1][0] + 1 == self._wheels[-1][1]:
            self._wheels.pop()
        if self._wheels:
            self._wheels[-1][0] += 1
        self._depth = 0
        return bool(self._wheels)


def need_an_end(played: Machine, smallest: Callable[[], Machine]) -> None:
    """Raise a mistake unless some game ends within the limit. `smallest` gives the game with no results at all."""
    table = cast(Table, _AtRandom())
    for _ in range(_GLANCES):
        if (glance := _random_game(played, table, _STEPS_IN_A_GLANCE)).has_ended:
            return
    can_end = _can_end(smallest)
    if can_end is False:
        raise played.mistake(_line_of_loop(played, glance.place), slips.NEVER_ENDS)
    if can_end and glance.turns * _STEPS_IN_A_QUICK_TURN >= _STEPS_IN_A_GLANCE:
        return  # It waits for something rare, such as a lottery win. Theory can say how long for.
    if not (game := _random_game(played, table, slips.MOST_STEPS_IN_A_GAME)).has_ended:
        raise played.mistake(_line_of_loop(played, game.place), slips.TOO_LONG)


class _Progress(NamedTuple):
    """How far a game has got."""

    has_ended: bool
    place: int
    turns: int


def _random_game(machine: Machine, table: Table, most_steps: int) -> _Progress:
    turn, turns, steps = machine.first_turn(table), 0, 0
    while isinstance(state := machine.play(turn), State) and (steps := steps + turn.steps + 1) <= most_steps:
        turn, turns = machine.turn_at(state, table), turns + 1
    return _Progress(isinstance(state, End), turn.place, turns)


def random_positions(machine: Machine, games: int, most_steps: int) -> Iterator[list[Mapping[str, Any]]]:
    """For each of some random games, the values with which its turns began. A mistake only ends that game."""
    table = cast(Table, _AtRandom())
    for _ in range(games):
        turn, steps = machine.first_turn(table), 0
        positions: list[Mapping[str, Any]] = []
        with suppress(SheetMistake):
            while isinstance(state := machine.play(turn), State) and (steps := steps + turn.steps + 1) <= most_steps:
                turn = machine.turn_at(state, table)
                positions.append(dict(turn.values))
        yield positions


def _can_end(smallest: Callable[[], Machine]) -> bool | None:
    """Lists the positions nearest the start. Gives None if those do not settle it."""
    with suppress(SheetMistake):
        machine, steps = smallest(), 0
        states = [machine.play(machine.first_turn(cast(Table, _EveryWay())))]
        met = set(states)
        for state in states:  # The list grows as new positions are reached.
            if isinstance(state, End):
                return True
            for turn, outcome in _paths(machine, state):
                steps += turn.steps + 1
                if steps > _STEPS_IN_A_SEARCH:
                    return None
                if outcome not in met:
                    met.add(outcome)
                    states.append(outcome)
        return False
    return None


def _paths(machine: Machine, state: State) -> Iterator[tuple[Turn, State | End]]:
    table, is_left = _EveryWay(), True
    while is_left:
        turn = machine.turn_at(state, cast(Table, table))
        yield turn, machine.play(turn)
        is_left = table.move_on()


def _line_of_loop(machine: Machine, place: int) -> int:
    """The line that should stop the outermost loop around a place, with no count if there is such a loop."""
    heads = [order for order in machine.program.orders if isinstance(order, Head) and place in order.body]
    if not heads:
        return machine.program.orders[place].line
    line = min(heads, key=lambda head: head.is_counted).line
    loops = (step for step in walk(machine.program.sheet.steps) if isinstance(step, Repeat) and step.line == line)
    return next(loops).closing.line or line
