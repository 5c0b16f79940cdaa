"""The table calls on one path through a turn, and the dealer who answers them for a whole batch."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from oddsmith._frontier.doubt import Doubt
from oddsmith._frontier.forms import without_stand_ins
from oddsmith._rules.cautions import Cautions, with_caution, with_open_choices
from oddsmith._rules.chances import Chance
from oddsmith._rules.identity import is_fixed
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Decision, Seat
from oddsmith._rules.table import Arguments, Dealer, MakeChance
from oddsmith._rules.turns import Position, state_of
from oddsmith._rules.weights import Weights

_Item = TypeVar("_Item")
_MOST_CALLS, _MOST_OUTCOMES = 40, 2_000
"""A turn with more is better left to the plain listing, which can cut a loop short or take many faces together."""


class Call(NamedTuple):
    """A chance call or a decision. Each outcome is a value with its weight, out of `total`."""

    asked: tuple[object, ...]
    """All that the call depends on, which must be the same whenever its path is run."""
    outcomes: Sequence[tuple[Any, int]]
    total: int
    chance: Chance | None = None
    player: str | None = None
    options: tuple[Any, ...] = ()
    weights: Sequence[int] | None = None
    """What a strategy gave each option, even those that it never takes."""
    is_free: bool = False
    """Whether the player has no seat. Each option then counts as 1 out of 1."""


class Step(NamedTuple):
    """A call, and which of its outcomes a path takes."""

    call: Call
    index: int  # type: ignore[assignment]


Steps = tuple[Step, ...]


class BatchDealer(Dealer):
    """Follows some steps. Beyond them it takes each call's first outcome, and hands the others to `put_off`."""

    def __init__(self, setup: Setup, seats: Mapping[str, Seat], put_off: Callable[[Steps], None]) -> None:
        super().__init__(setup.players)
        self._setup, self._seats, self._put_off = setup, seats, put_off
        self._most_calls = min(_MOST_CALLS, setup.budget.turn_calls, setup.budget.turns)
        self._is_watched = any(seats.values())
        self.steps: Steps = ()
        self.cautions: Cautions = ()
        self.begin(None)

    def begin(self, position: Position) -> None:
        self.position, self.tallies = position, {}
        self.depth = 0
        """How many of the steps have been taken."""
        self._seen: list[object] = []

    def chance(self, make: MakeChance, arguments: Arguments, hidden: bool, prompt: str) -> Any:
        if hidden:
            raise Doubt("An outcome is hidden.")
        arguments = without_stand_ins(arguments)
        return self._take((make, arguments), lambda: self._chance_call(make, arguments))

    def decide(self, player: str, options: tuple[_Item, ...], prompt: str, hidden: bool) -> Any:
        if hidden:
            raise Doubt("A move is hidden.")
        options, _ = self.offer(player, without_stand_ins(options), False)
        weights = None
        if seat := self._seats.get(player):
            weights = seat(Decision(state_of(self.position), player, options, prompt, tuple(self._seen), self.position))
        return self._take((player, options, weights), lambda: self._decision(player, options, weights))

    def show(self, value: object, to: str | None) -> None:
        if to is not None:
            raise Doubt("Something is shown to one player.")
        self._see(without_stand_ins(value) if self._is_watched else None)

    def _see(self, value: object) -> None:
        self._seen.append(value)
        if len(self._seen) > self._most_calls:
            raise Doubt("A turn makes too many calls.")

    def _vet(self, weights: Sequence[int] | None) -> None:
        if isinstance(weights, Weights):
            if weights.inexact is not None:
                raise Doubt("A chance is a float with no exact meaning.")
            self.cautions = with_caution(self.cautions, weights)

    def _chance_call(self, make: MakeChance, arguments: Arguments) -> Call:
        chance = make(*arguments)
        self._vet(chance.weights)
        if chance.count() > _MOST_OUTCOMES:
            raise Doubt("A call has too many outcomes.")
        outcomes = list(chance.outcomes())
        if not all(is_fixed(value) for value, _ in outcomes):  # The rules would be handed a copy of their own list.
            raise Doubt("An outcome could be changed.")
        return Call((make, arguments), outcomes, chance.total, chance)

    def _decision(self, player: str, options: tuple[object, ...], weights: Sequence[int] | None) -> Call:
        self._vet(weights)
        if len(self._seen) == 1 and self.steps and (first := self.steps[0].call).player:
            self.cautions = with_open_choices(
                self.cautions, self._setup, (0, first.player, first.options, ""), player, options
            )
        shares = weights or [1] * len(options)
        moves = [(option, share) for option, share in zip(options, shares, strict=True) if share]
        is_free = player not in self._seats
        total = 1 if is_free else sum(shares)
        return Call((player, options, weights), moves, total, None, player, options, weights, is_free)

    def _take(self, asked: tuple[object, ...], make_call: Callable[[], Call]) -> Any:
        if self.depth == len(self.steps):
            call = make_call()
            for index in range(1, len(call.outcomes)):
                self._put_off((*self.steps, Step(call, index)))
            self.steps += (Step(call, 0),)
        call, index = self.steps[self.depth]
        if call.asked != asked:
            raise Doubt("A path made another call when it was run again.")
        self.depth += 1
        value, _ = call.outcomes[index]
        self._see(value)
        return value
