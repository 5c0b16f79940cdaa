"""The dealer that runs a turn with some outcomes and moves, and stops it at the next table call."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from oddsmith._exact.outlooks.looks import WHOLE, Reading
from oddsmith._exact.outlooks.marks import Marks, OutlookKey
from oddsmith._exact.probe import Luck
from oddsmith._exact.surroundings import Surroundings
from oddsmith._frontier.doubt import Doubt
from oddsmith._rules.chances import Chance
from oddsmith._rules.faults import Place, here
from oddsmith._rules.random_dealers import RandomDealer
from oddsmith._rules.referee import run_turn
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Seat
from oddsmith._rules.table import Arguments, MakeChance
from oddsmith._rules.turns import START, End, Event, Outcome, Position, Turn
from oddsmith._values import Number

_Item = TypeVar("_Item")


class Throw(NamedTuple):
    """A chance call."""

    make: MakeChance
    arguments: Arguments

    def made(self) -> Chance:
        return self.make(*self.arguments)


class Choice(NamedTuple):
    """A decision. Each option has a weight, unless the player has no seat."""

    player: str
    options: tuple[Any, ...]
    weights: Sequence[int] | None


class Stop(NamedTuple):
    """A table call at which a run has stopped. Stops with one `key` go on in the same way, unless it is None."""

    call: Throw | Choice
    key: OutlookKey | None
    reading: Reading
    is_several: bool = False
    """Whether the `call` is for dice that the rules roll one at a time, so that each is an input."""

    @property
    def size(self) -> int:
        """How many items or options the call was given."""
        given = self.call.options if isinstance(self.call, Choice) else self.call.arguments[0]
        return len(given) if isinstance(given, tuple | list) else 0

    def inputs_for(self, outcome: Any) -> tuple[object, ...]:
        """What to give the rules for an outcome or a move."""
        return tuple(outcome) if self.is_several else (outcome,)


class Way(NamedTuple):
    """A stop, with a position and the outcomes and moves that lead to it from there."""

    position: Position
    inputs: tuple[object, ...]
    stop: Stop


class _Stopping(BaseException):
    """Leaves the rules, past any `except Exception` in them."""


class Runner(RandomDealer):
    """It raises Doubt at whatever needs to know how a turn got somewhere: a secret, or a strategy that has seen dice.

    Without `marks`, no stop has a key, and then a strategy may see what it likes.
    """

    def __init__(self, setup: Setup, seats: Mapping[str, Seat], marks: Marks | None) -> None:
        self._setup, self._marks = setup, marks
        self.surroundings = Surroundings(setup.memory.reach_now())
        """Outlooks leave these out, so they must be the same at every stop."""
        if not self.surroundings.can_be_watched:
            raise Doubt("the rules could keep something out of sight")
        self._is_watched = any(seats.values())
        """Whether a strategy may ask what has been seen."""
        super().__init__(setup.players, seats, Luck(), setup.budget.turns, setup.preserved)
        self._inputs: Sequence[object] = ()
        self._stop: Stop | Doubt | None = None
        self._earlier: dict[str, Number] = {}
        """What was tallied before the last input. Only what came after it is in `tallies`."""
        self._at_the_stop: dict[str, Number] = {}
        self._shows_are_inputs = self._notes_place = False
        self._place: Place | None = None

    def begin(self, position: Position) -> None:
        if self._is_watched:
            super().begin(position)
        self._depth, self._is_concealed = 0, False

    def run(self, position: Position, inputs: Sequence[object], shows_are_inputs: bool = False) -> Outcome | Stop:
        """The turn's outcome, or the call at which it wants more than these inputs."""
        self._inputs, self._stop, self.tallies, self._earlier = inputs, None, {}, {}
        self._shows_are_inputs = shows_are_inputs
        if self._marks is not None:
            self._marks.held.clear()
        try:
            outcome = run_turn(self._setup, position, self)
        except _Stopping:
            self.tallies = self._at_the_stop
            if isinstance(self._stop, Doubt):
                raise self._stop from None
            if position is START and self._setup.at and (self.tallies or self._earlier):
                raise Doubt("these tallies will be thrown away") from None
            return self._stop
        if self._stop or self._depth < len(inputs) or (self._is_concealed and type(outcome) is not End):
            raise Doubt("the turn has a secret, or does not repeat")
        return outcome

    def all_tallies(self) -> dict[str, Number]:
        """What the latest run tallied from its start."""
        return {name: self._earlier.get(name, 0) + self.tallies.get(name, 0) for name in self._earlier | self.tallies}

    def place_of(self, way: Way) -> Place | None:
        """The line at which a way stops."""
        self._notes_place = True
        try:
            self.run(way.position, way.inputs)
        finally:
            self._notes_place = False
        return self._place

    def told(self, position: Position, inputs: Sequence[object]) -> Turn:
        """Some inputs as the record of a turn, even if the last of them leads to a fault."""
        events = []
        for at, value in enumerate(inputs):
            stop = self.run(position, inputs[:at])
            assert isinstance(stop, Stop)
            if isinstance(stop.call, Choice):
                events.append(Event("choose", value, player=stop.call.player))
            else:
                events.append(Event(stop.call.made().call, value))
        return Turn(position, tuple(events), {})

    def _next_input(self) -> Any:
        self._depth = depth = self._depth + 1
        if depth == len(self._inputs):
            self._earlier, self.tallies = self.tallies, {}
        return self._inputs[depth - 1]

    def _stopping(self, stop: Stop | Doubt) -> _Stopping:
        if self._stop or not self.surroundings.are_unchanged():
            stop = Doubt("the rules have caught a stop, or changed something outside the turn")
        self._stop = stop
        self._at_the_stop, self.tallies = self.tallies, {}  # A `finally` in the rules may go on tallying.
        if self._notes_place:
            self._place = here()
        return _Stopping()

    def _stop_at(self, call: Throw | Choice, asked: tuple[object, ...]) -> _Stopping:
        outlook = self._marks.outlook((self._is_concealed, *asked)) if self._marks else None
        if outlook is None:
            return self._stopping(Stop(call, None, WHOLE))
        if outlook.rolls > 1 and isinstance(call, Throw):
            _, sides, sort = call.arguments
            call = Throw(call.make, (outlook.rolls, sides, sort))
        return self._stopping(Stop(call, outlook.key, outlook.reading, outlook.rolls > 1))

    def show(self, value: object, to: str | None) -> None:
        if to is not None:
            raise self._stopping(Doubt("a secret"))
        if self._shows_are_inputs and self._depth < len(self._inputs):
            self._next_input()
        if self._is_watched:
            super().show(value, to)

    def chance(self, make: MakeChance, arguments: Arguments, hidden: bool, prompt: str) -> Any:
        if hidden:
            self._is_concealed = True
        if self._depth == len(self._inputs):
            raise self._stop_at(Throw(make, arguments), (id(make), *arguments))
        return self.happened(self._next_input(), hidden) if self._is_watched else self._next_input()

    def decide(self, player: str, options: tuple[_Item, ...], prompt: str, hidden: bool) -> _Item:
        if hidden or self._is_concealed:
            raise self._stopping(Doubt("a secret"))
        if self._is_watched:
            return super().decide(player, options, prompt, hidden)
        if self._depth == len(self._inputs):
            options, _ = self.offer(player, options, False)
        return self.move(player, options, prompt)

    def move(self, player: str, options: tuple[_Item, ...], prompt: str) -> _Item:
        if self._depth < len(self._inputs):
            move: _Item = self._next_input()
            return move
        if seat := self.seats.get(player):
            if self._marks and self._depth:
                raise self._stopping(Doubt("a strategy has seen part of the turn"))
            choice = Choice(player, options, seat(self.decision(player, options, prompt)))
            raise self._stopping(Stop(choice, None, WHOLE))
        weights = [1] * len(options) if player in self.seats else None
        raise self._stop_at(Choice(player, options, weights), (player, options))
