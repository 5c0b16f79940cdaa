"""One game, played move by move. It is replayed from its seed and inputs, so undoing is dropping an input."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from oddsmith._rules.chances import Chance, Source
from oddsmith._rules.faults import Fault, Unrepeatable, Unsteady
from oddsmith._rules.game import View
from oddsmith._rules.purity import line_that, name_suspects, returned_at
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Decision, Seat
from oddsmith._rules.table import CutOff, Sampling
from oddsmith._rules.turns import START, End, Event, Stage, Turn, state_of
from oddsmith._values import tidy

_REMEMBERED = 100
Prompter = Callable[[Decision | Chance, Turn, int], Any]
"""Gives each input when it is needed, knowing the turn so far and its number; or raises Waiting."""


@dataclass(frozen=True)
class Play:
    """The turns so far, of which the last may be unfinished, and what the game is `waiting` for, if anything."""

    setup: Setup
    turns: tuple[Turn, ...]
    waiting: Decision | Chance | None = None

    @property
    def view(self) -> View:
        """What the players see now."""
        return view_after(self.setup, self.turns, self.waiting if isinstance(self.waiting, Decision) else None)


class Waiting(BaseException):
    """The inputs have run out; `args[0]` is the decision or chance that needs one."""


class _Scripted(Sampling):
    """Takes from `inputs` the moves of players who have no seat, and with `typed` the visible outcomes too."""

    def __init__(
        self,
        setup: Setup,
        seats: Mapping[str, Seat],
        source: Source | None,
        inputs: Iterable[Any] | Prompter,
        typed: bool,
    ) -> None:
        super().__init__(setup.players, seats, source, setup.budget.turns, setup.preserved)  # type: ignore[arg-type]
        self._setup = setup
        self._inputs = inputs if callable(inputs) else iter(inputs)
        self._typed = typed
        self._events: list[Event] = []
        self._number = 0

    def _input(self, needed: Decision | Chance) -> Any:
        if callable(self._inputs):
            return self._inputs(needed, Turn(self._position, tuple(self._events), {}), self._number)
        for value in self._inputs:
            return self._preserved(value)  # The inputs will be played again.
        raise Waiting(needed)

    def show(self, value: object) -> None:
        super().show(value)
        self._events.append(Event("show", self._seen[-1]))

    def _chance(self, make: Callable[..., Chance], arguments: tuple[Any, ...], hidden: bool, prompt: str) -> Any:
        chance = make(*arguments)
        if chance.weights and chance.weights.caution:
            self._setup.note_caution(chance.weights)
        # What follows a secret is not typed in: being asked, or the list of outcomes, could give the secret away.
        is_open = not (hidden or self._concealed)
        if self._source is None or (self._typed and is_open and chance.total > 1):
            value = self._input(chance.prompted(str(prompt)) if prompt else chance)
        else:
            value = chance.sample(self._source)
        self._events.append(Event(chance.call, self._preserved(value), hidden, words=str(prompt) or None))
        return self._happened(value, hidden)

    def _move(self, player: str, options: tuple[Any, ...], prompt: str) -> Any:
        decision = self._decision(player, options, prompt)
        move = super()._move(player, options, prompt) if player in self._seats else self._input(decision)
        words = str(self._setup.game.describe_move(decision, move))
        self._events.append(Event("choose", self._preserved(move), player=player, words=words))
        return move


def play(
    setup: Setup,
    seats: Mapping[str, Seat],
    source: Source | None,
    inputs: Iterable[Any] | Prompter = (),
    *,
    typed: bool = False,
    turns: int | None = None,
) -> Play:
    """Play until the game ends, needs an input that has not been given, or is cut off after `turns`."""
    table = _Scripted(setup, seats, source, inputs, typed)
    played: list[Turn] = []
    position: Any = START
    waiting, mark, own_attributes = None, setup.check_state(START), set(vars(table))
    while len(played) <= (setup.budget.turns if turns is None else turns):
        table._begin(position)
        table._events, table._number = [], len(played)
        before = dict(table._tallies)
        outcome: Any = Stage.UNFINISHED
        try:
            outcome = setup.step(position, table, in_full=True)
            if setup.check_state(position) != mark:
                raise changed_state(setup, Turn(position, tuple(table._events), {}))
            if len(vars(table)) != len(own_attributes):
                raise _kept_on_the_table(setup, min(vars(table).keys() - own_attributes))
            if isinstance(outcome, End):
                setup.check_end(outcome)
            else:
                mark = setup.check_state(outcome)
        except Waiting as pause:
            waiting = pause.args[0]
        except CutOff:
            pass
        except Fault as fault:
            raise placed(fault, setup, (*played, Turn(position, tuple(table._events), {}))) from None
        added = {
            name: total - before.get(name, 0) for name, total in table._tallies.items() if total != before.get(name)
        }
        if isinstance(waiting, Chance) and not table._events:
            added = {}  # To the players a turn begins with its first roll, so nothing is counted before that is made.
        played.append(Turn(position, tuple(table._events), added, outcome))
        if isinstance(outcome, End | Stage):
            break
        position = outcome
    return Play(setup, tuple(played), waiting)


def _kept_on_the_table(setup: Setup, name: str) -> Fault:
    return Unsteady(
        f"The rules keep something in `table.{name}`, but one table serves many turns and games.",
        "Put it in the state that the turn returns, or count it with `table.tally`.",
        setup.memory.line_naming(name),
    )


def scripted(setup: Setup, inputs: Iterable[Any]) -> tuple[Turn, ...]:
    """The turns that these outcomes and moves give, in the order that the table asks for them."""
    return play(setup, {}, None, inputs).turns


def views_of(setup: Setup, turns: Iterable[Turn]) -> Iterator[View]:
    """What the players see after each turn."""
    tallies: dict[str, Any] = {}
    earlier: tuple[tuple[Any, ...], ...] = ()
    for turn in turns:
        tallies = tallies | {name: tidy(tallies.get(name, 0) + amount) for name, amount in turn.tallies.items()}
        seen = tuple(event.value for event in turn.events if not event.hidden)
        if isinstance(turn.outcome, End | Stage):
            results = setup.row(turn.outcome.results, tallies) if isinstance(turn.outcome, End) else None
            yield View(state_of(turn.position), seen, tallies, None, results, earlier)
        else:
            earlier = () if turn.position is START else (*earlier[1 - _REMEMBERED :], seen)
            yield View(state_of(turn.outcome), (), tallies, earlier=earlier)


def view_after(setup: Setup, turns: Iterable[Turn], decision: Decision | None = None) -> View:
    """What the players see once these turns have been played."""
    (view,) = deque(views_of(setup, turns), maxlen=1)
    return replace(view, decision=decision)


def replay(setup: Setup, turn: Turn) -> Turn:
    """Play a recorded turn again with the same outcomes and moves. It is left unfinished if it now asks for more."""
    table = _Scripted(setup, {}, None, [event.value for event in turn.events if event.call != "show"], True)
    table._begin(turn.position)
    outcome = Stage.UNFINISHED
    with suppress(Waiting, CutOff):
        outcome = setup.step(turn.position, table)
    return Turn(turn.position, tuple(table._events), table._tallies, outcome)


def changed_state(setup: Setup, turn: Turn) -> Fault:
    """The fault of a turn that has changed the state it was given."""
    mark = setup.check_state(turn.position)
    return Unsteady(
        "The turn changes the state that it was given, which other games share.",
        "Make the state a NamedTuple, and return a new one, as in `return state._replace(score=1)`. For a value "
        "that is worked out only once, use `functools.cached_property`.",
        line_that(lambda: setup.check_state(turn.position) != mark, lambda: replay(setup, turn)),
    )


def placed(fault: Fault, setup: Setup, turns: tuple[Turn, ...]) -> Fault:
    """A fault with the play that reaches it. One that has no line yet gets the line at which the turn returned."""
    if isinstance(fault, Unrepeatable):
        name_suspects(fault, setup.memory)
    fault.play = turns
    if turns and not fault.place:
        fault.place = returned_at(lambda: replay(setup, turns[-1]))
    fault.place = fault.place or setup.defined
    return fault
