"""A moment at which the rules wait, with the numbers that they hold there, and what would follow from it."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

from oddsmith._errors import OddsmithError
from oddsmith._rules.chances import Chance
from oddsmith._rules.game import View
from oddsmith._rules.plays import Waiting
from oddsmith._rules.referee import run_turn
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Decision
from oddsmith._rules.table import Arguments, Dealer, MakeChance
from oddsmith._rules.turns import End, Position, state_of
from oddsmith._values import Number, Results
from oddsmith._views.histograms import is_number

_Item = TypeVar("_Item")
_MOST_TURNS = 2_000


class Spot(NamedTuple):
    """So far in a turn that began at a `position`. With no more given, it is where that turn begins."""

    setup: Setup
    position: Position
    seen: tuple[Any, ...] = ()
    earlier: Mapping[str, Number] = {}
    """The tallies of the turns before this one."""
    tallies: Mapping[str, Number] = {}
    """The same, with what this turn has added."""
    waiting: Chance | Decision | None = None
    results: Results | None = None

    def after(self, *inputs: object) -> "Spot":
        """Where the rules next wait or end, once they have been given some more outcomes and moves."""
        setup, position, earlier = self.setup, self.position, self.earlier
        dealer = _Retelling(setup.players, self.seen, inputs)
        for _ in range(_MOST_TURNS):
            dealer.tallies = dict(earlier)
            try:
                outcome = run_turn(setup, position, dealer)
            except Waiting as pause:
                return Spot(setup, position, tuple(dealer.seen), earlier, dealer.tallies, pause.args[0])
            if isinstance(outcome, End):
                results = setup.row(outcome.results, dealer.tallies)
                return Spot(setup, position, tuple(dealer.seen), earlier, dealer.tallies, None, results)
            position, earlier = outcome, dealer.tallies
        raise OddsmithError("This game goes on and on, with no roll and no choice.")

    @property
    def numbers(self) -> dict[str, Any]:
        """Each part of the position, tally and result that is a number, by its name."""
        view = View(state_of(self.position), self.seen, self.tallies, results=self.results)
        named = {**self.setup.game._named_values(view), **(self.results or {})}
        return dict(pair for name, value in named.items() for pair in _numbers_in(name, value))


def _numbers_in(name: str, value: object) -> Iterator[tuple[str, object]]:
    """Those in a tuple are named by their places, as in `scores[0]`."""
    if is_number(value):
        yield name, value
    elif isinstance(value, tuple):
        for place, part in enumerate(value):
            yield from _numbers_in(f"{name}[{place}]", part)


def spot_of(setup: Setup, decision: Decision) -> Spot:
    """A decision as a strategy knows it, which is without the tallies of earlier turns."""
    return Spot(setup, decision.state, decision.seen).after()


class _Retelling(Dealer):
    """Gives the rules what they have seen already, then some inputs, and then waits."""

    def __init__(self, players: tuple[str, ...], seen: Iterable[object], inputs: Iterable[object]) -> None:
        super().__init__(players)
        self._again, self._inputs = deque(seen), deque(inputs)
        self.seen: list[object] = []

    def begin(self, position: Position) -> None:
        super().begin(position)
        self.seen = []

    def _next(self) -> Any:
        self.seen.append((self._again or self._inputs).popleft())
        return self.seen[-1]

    def chance(self, make: MakeChance, arguments: Arguments, hidden: bool, prompt: str) -> Any:
        chance = make(*arguments)
        if self._again or (self._inputs and chance.total > 1):
            return self._next()
        if chance.total > 1:
            raise Waiting(chance.prompted(prompt))
        self.seen.append(next(chance.outcomes())[0])  # As in a match, nobody is asked for what is certain.
        return self.seen[-1]

    def decide(self, player: str, options: tuple[_Item, ...], prompt: str, hidden: bool) -> _Item:
        options, _ = self.offer(player, options, False)
        if self._again or (self._inputs and len(options) > 1):
            move: _Item = self._next()
            return move
        if len(options) > 1:
            raise Waiting(Decision(state_of(self.position), player, options, prompt, tuple(self.seen)))
        self.seen.append(options[0])
        return options[0]

    def show(self, value: object, to: str | None) -> None:
        self.seen.append(self._again.popleft() if self._again else value)
