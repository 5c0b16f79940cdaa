"""One game, with a record of each turn. It is played from a seed and inputs, so undoing is dropping an input."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from oddsmith._rules.cautions import Cautions, with_caution, with_open_choices
from oddsmith._rules.chances import Chance, Dice, Source
from oddsmith._rules.code_search import line_naming
from oddsmith._rules.faults import Fault, Unrepeatable, Unsteady
from oddsmith._rules.game import View
from oddsmith._rules.picks import Draw, FromItems
from oddsmith._rules.purity import line_that, name_suspects, returned_at
from oddsmith._rules.random_dealers import CutOff, RandomDealer
from oddsmith._rules.referee import run_turn
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Decision, Seat
from oddsmith._rules.sums import Count, Sum, Total
from oddsmith._rules.table import Arguments, MakeChance
from oddsmith._rules.turns import START, End, Event, Outcome, Position, Stage, Turn, state_of
from oddsmith._values import ATOMS, Number, tidy
from oddsmith._words import turn_mistakes
from oddsmith._words.apparatus import Pool

_REMEMBERED, _MOST_IN_A_POOL = 100, 200
_Item = TypeVar("_Item")
Prompter = Callable[[Decision | Chance, Turn, int], Any]
"""Gives each input when it is needed, knowing the turn so far and its number; or raises Waiting."""


@dataclass(frozen=True)
class Play:
    """The turns so far, of which the last may be unfinished, and what the game is `waiting` for, if anything."""

    setup: Setup
    turns: tuple[Turn, ...]
    waiting: Decision | Chance | None = None
    cautions: Cautions = ()

    @property
    def view(self) -> View:
        """What the player who must decide sees now, or else an onlooker."""
        decision = self.waiting if isinstance(self.waiting, Decision) else None
        return view_after(self.setup, self.turns, decision, decision.player if decision else None)


class Waiting(BaseException):
    """The inputs have run out; `args[0]` is the decision or chance that needs one."""


def pool_of(chance: Chance) -> Pool:
    """What a call chooses from, as plain data."""
    if isinstance(chance, Dice):
        return Pool(chance.sides, chance.number)
    if isinstance(chance, Total):
        return pool_of(chance.dice)
    if isinstance(chance, Count):
        return pool_of(chance.coin)._replace(taken=chance.number)
    assert isinstance(chance, FromItems)
    items, taken = chance.items, chance.number if isinstance(chance, Draw) else 1
    if isinstance(items, range) or (len(items) <= _MOST_IN_A_POOL and ATOMS.issuperset(map(type, items))):
        return Pool(len(items), taken, items, tuple([weight * chance.reduced_by for weight in chance.weights or ()]))
    return Pool(len(items), taken)


class _ScriptedDealer(RandomDealer):
    """Writes down each event. It takes from `inputs` the moves of players who have no seat, with `typed` the visible
    outcomes too, and with no `source` everything.
    """

    def __init__(
        self,
        setup: Setup,
        seats: Mapping[str, Seat],
        source: Source | None,
        inputs: Iterable[object] | Prompter,
        typed: bool,
    ) -> None:
        super().__init__(setup.players, seats, source, setup.budget.turns, setup.preserved)  # type: ignore[arg-type]
        self._setup = setup
        self._inputs = inputs if callable(inputs) else iter(inputs)
        self._typed = typed
        self.turn_number = 0
        self.cautions: Cautions = ()

    def begin(self, position: Position) -> None:
        super().begin(position)
        self.events: list[Event] = []

    def turn_so_far(self) -> Turn:
        """The turn that is being played, without its tallies."""
        return Turn(self.position, tuple(self.events), {})

    def _input(self, needed: Decision | Chance) -> Any:
        if callable(self._inputs):
            return self._inputs(needed, self.turn_so_far(), self.turn_number)
        try:
            return self.preserved(next(self._inputs))  # A copy, since the inputs will be played again.
        except StopIteration:
            raise Waiting(needed) from None

    def show(self, value: object, to: str | None) -> None:
        super().show(value, to)
        seen_by = () if to is None else (to,)
        words = str(self._setup.game.describe_secret(self.seen[-1])) if seen_by else None
        self.events.append(Event("show", self.seen[-1], bool(seen_by), None, words, seen_by=seen_by))

    def chance(self, make: MakeChance, arguments: Arguments, hidden: bool, prompt: str) -> Any:
        chance = make(*arguments)
        if chance.weights:
            self.cautions = with_caution(self.cautions, chance.weights)
        # What follows a secret is not typed in: being asked, or the list of outcomes, could give the secret away.
        is_open = not (hidden or self.secrets)
        if self.source is None or (self._typed and is_open and chance.total > 1):
            value = self._input(chance.prompted(str(prompt)) if prompt else chance)
        else:
            value = chance.throw(self.source)
        singles: tuple[int, ...] = ()
        if isinstance(chance, Sum):
            singles = chance.example(value) if isinstance(value, int) else tuple(value)
            value = sum(singles)
        pool = pool_of(chance) if is_open else None
        words = str(prompt) or None
        self.events.append(Event(chance.call, self.preserved(value), hidden, None, words, pool, singles=singles))
        return self.happened(value, hidden)

    def move(self, player: str, options: tuple[_Item, ...], prompt: str) -> _Item:
        decision = self.decision(player, options, prompt)
        if len(self.events) == 1 and self.events[0].player is not None and not self.secrets:
            self.cautions = with_open_choices(self.cautions, self._setup, self.asked[0], player, options)
        move: _Item = super().move(player, options, prompt) if player in self.seats else self._input(decision)
        words = str(self._setup.game.describe_move(decision, move))
        seen_by = (player,) if decision.hidden else ()
        self.events.append(Event("choose", self.preserved(move), decision.hidden, player, words, seen_by=seen_by))
        return move


def play(
    setup: Setup,
    seats: Mapping[str, Seat],
    source: Source | None,
    inputs: Iterable[object] | Prompter = (),
    *,
    typed: bool = False,
    turns: int | None = None,
    in_full: bool = True,
) -> Play:
    """Play until the game ends, needs an input that has not been given, or is cut off after `turns`."""
    dealer = _ScriptedDealer(setup, seats, source, inputs, typed)
    played: list[Turn] = []
    tallied: set[str] = set()  # A turn that adds 0 to a tally mentions it only if no earlier turn has.
    position: Position = START
    waiting, mark, own_attributes = None, setup.check_state(START), set(vars(dealer.table))
    while len(played) <= (setup.budget.turns if turns is None else turns):
        dealer.turn_number, dealer.tallies = len(played), {}
        outcome: Outcome = Stage.UNFINISHED
        try:
            outcome = run_turn(setup, position, dealer, in_full)
            if setup.check_state(position) != mark:
                raise changed_state(setup, dealer.turn_so_far())
            if added := vars(dealer.table).keys() - own_attributes:
                name = min(added)
                raise Unsteady(*turn_mistakes.kept_on_the_table(name), line_naming(setup.memory.functions, name))
            if isinstance(outcome, End):
                setup.check_end(outcome)
            else:
                mark = setup.check_state(outcome)
        except Waiting as pause:
            waiting = pause.args[0]
        except CutOff:
            pass
        except Fault as fault:
            raise placed(fault, setup, (*played, dealer.turn_so_far())) from None
        # To the players a turn begins with its first roll, so nothing is counted before that is made.
        has_begun = dealer.events or not isinstance(waiting, Chance)
        could_tell = dealer.secrets and waiting is not None  # What has been counted so far may depend on a secret.
        tallies = {name: amount for name, amount in dealer.tallies.items() if amount or name not in tallied}
        tallied.update(tallies)
        played.append(Turn(position, tuple(dealer.events), tallies if has_begun and not could_tell else {}, outcome))
        if isinstance(outcome, End | Stage):
            break
        position = outcome
    return Play(setup, tuple(played), waiting, dealer.cautions)


def scripted(setup: Setup, inputs: Iterable[object]) -> tuple[Turn, ...]:
    """The turns that these outcomes and moves give, in the order that the table asks for them."""
    return play(setup, {}, None, inputs).turns


def views_of(setup: Setup, turns: Iterable[Turn], viewer: str | None = None) -> Iterator[View]:
    """What a player, or else an onlooker, sees after each turn."""
    tallies: dict[str, Number] = {}
    earlier: tuple[tuple[object, ...], ...] = ()
    prompted: tuple[tuple[str, object], ...] = ()
    for turn in turns:
        prompted = with_prompted(prompted, turn.events)
        tallies = tallies | {name: tidy(tallies.get(name, 0) + amount) for name, amount in turn.tallies.items()}
        seen = tuple(event.value for event in turn.events if event.is_seen_by(viewer))
        if isinstance(turn.outcome, End | Stage):
            results = setup.row(turn.outcome.results, tallies) if isinstance(turn.outcome, End) else None
            yield View(state_of(turn.position), seen, tallies, None, results, earlier, prompted, viewer)
        else:
            earlier = () if turn.position is START else (*earlier[1 - _REMEMBERED :], seen)
            yield View(state_of(turn.outcome), (), tallies, earlier=earlier, prompted=prompted, viewer=viewer)


def with_prompted(before: tuple[tuple[str, object], ...], events: Iterable[Event]) -> tuple[tuple[str, object], ...]:
    """A view's `prompted`, once these events have happened too."""
    more = [(event.words, event.value) for event in events if event.words and not (event.hidden or event.player)]
    return (*before, *more)[-_REMEMBERED:]


def view_after(
    setup: Setup, turns: Iterable[Turn], decision: Decision | None = None, viewer: str | None = None
) -> View:
    """What a player, or else an onlooker, sees once these turns have been played."""
    (view,) = deque(views_of(setup, turns, viewer), maxlen=1)
    return replace(view, decision=decision)


def replay(setup: Setup, turn: Turn) -> Turn:
    """Play a recorded turn again with the same outcomes and moves. It is left unfinished if it now asks for more."""
    inputs = [event.singles or event.value for event in turn.events if event.call != "show"]
    dealer = _ScriptedDealer(setup, {}, None, inputs, True)
    outcome: Outcome = Stage.UNFINISHED
    with suppress(Waiting, CutOff):
        outcome = run_turn(setup, turn.position, dealer)
    return Turn(turn.position, tuple(dealer.events), dealer.tallies, outcome)


def changed_state(setup: Setup, turn: Turn) -> Fault:
    """The fault of a turn that has changed the state it was given."""
    mark = setup.check_state(turn.position)
    place = line_that(lambda: setup.check_state(turn.position) != mark, lambda: replay(setup, turn))
    return Unsteady(*turn_mistakes.CHANGED_STATE, place)


def placed(fault: Fault, setup: Setup, turns: tuple[Turn, ...]) -> Fault:
    """A fault with the play that reaches it. One that has no line yet gets the line at which the turn returned."""
    if isinstance(fault, Unrepeatable):
        name_suspects(fault, setup.memory)
    fault.play = turns
    if turns and not fault.place:
        fault.place = returned_at(lambda: replay(setup, turns[-1]))
    fault.place = fault.place or setup.defined
    return fault
