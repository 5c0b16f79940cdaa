"""The dealers that draw their outcomes from a source of random numbers."""

from collections.abc import Mapping
from copy import deepcopy
from itertools import accumulate
from typing import Any, Protocol, TypeVar

from oddsmith._rules import chances
from oddsmith._rules.chances import Source
from oddsmith._rules.knowledge import Asked, Knowledge
from oddsmith._rules.strategies import Decision, Seat
from oddsmith._rules.table import Arguments, Dealer, MakeChance
from oddsmith._rules.turns import Position, state_of
from oddsmith._values import ATOMS

_Item = TypeVar("_Item")


class Preserver(Protocol):
    """Gives a value as it is now, out of the reach of later changes."""

    def __call__(self, value: _Item, /) -> _Item: ...


class CutOff(BaseException):
    """A turn has gone on too long. Not an Exception, so that the rules' own `except` cannot swallow it."""


class RandomDealer(Dealer):
    """Draws each outcome from `source`, and asks each player's seat for their moves."""

    def __init__(
        self,
        players: tuple[str, ...],
        seats: Mapping[str, Seat],
        source: Source,
        most_calls: int,
        preserved: Preserver = deepcopy,
    ) -> None:
        super().__init__(players)
        self.seats, self.source, self.most_calls, self.preserved = seats, source, most_calls, preserved
        self.begin(None)

    def begin(self, position: Position) -> None:
        self.position = position
        self.seen: list[object] = []
        """What any player has seen in this turn."""
        self.asked: Asked = ()
        self.private: dict[int, str] = {}
        """As in `Knowledge`."""
        self.secrets = 0
        """How many outcomes, moves and showings have been hidden from anyone in this turn."""

    @property
    def knowledge(self) -> Knowledge:
        """All that anyone has seen or been asked in this turn."""
        return Knowledge(self.seen, self.asked, self.private)

    def _keep_private(self, player: str) -> None:
        """What is seen next is for one player alone."""
        self.private[len(self.seen)] = player
        self.secrets += 1

    def show(self, value: object, to: str | None) -> None:
        if to is not None:
            self._keep_private(to)
        self.seen.append(self.preserved(value))

    def chance(self, make: MakeChance, arguments: Arguments, hidden: bool, prompt: str) -> Any:
        return self.happened(make(*arguments).sample(self.source), hidden)

    def happened(self, value: _Item, hidden: bool) -> _Item:
        """Take note of an outcome or a move, and pass it on."""
        if hidden:
            self.secrets += 1
        else:
            self.seen.append(value if type(value) in ATOMS else self.preserved(value))
        if len(self.seen) + self.secrets > self.most_calls:
            raise CutOff
        return value

    def decide(self, player: str, options: tuple[_Item, ...], prompt: str, hidden: bool) -> _Item:
        options, key = self.offer(player, options, self.secrets > 0)
        if hidden:
            self._keep_private(player)
        self.asked += ((len(self.seen), player, key, prompt),)
        return self.happened(self.move(player, options, prompt), False)

    def move(self, player: str, options: tuple[_Item, ...], prompt: str) -> _Item:
        """The move that a player's seat makes."""
        seat = self.seats[player]
        if seat is None:
            return options[self.source.below(len(options))]
        weights = seat(self.decision(player, options, prompt))
        return options[self.source.among(list(accumulate(weights)))]

    def decision(self, player: str, options: tuple[_Item, ...], prompt: str) -> Decision:
        """A choice, with all that the player has seen."""
        seen, asked = self.knowledge.of([player]) if self.secrets else (tuple(self.seen), self.asked)
        position, is_hidden = self.position, len(self.seen) in self.private
        return Decision(state_of(position), player, options, prompt, self.preserved(seen), position, asked, is_hidden)


class _UnwatchedDealer(RandomDealer):
    """The same outcomes in fewer steps, for when no strategy will ask what has happened: calls are only counted."""

    def begin(self, position: Position) -> None:
        self._calls = self.secrets = 0

    def show(self, value: object, to: str | None) -> None:
        self._calls += 1
        if to is not None:
            self.secrets += 1

    def chance(self, make: MakeChance, arguments: Arguments, hidden: bool, prompt: str) -> Any:
        # One ordinary die is by far the commonest call, and needs no Chance to be made.
        if make is chances.dice and arguments[0] is None and type(sides := arguments[1]) is int and 0 < sides < 1000:
            value = self.source.below(sides) + 1
        else:
            value = make(*arguments).sample(self.source)
        self._calls += 1
        if self._calls > self.most_calls:
            raise CutOff
        if hidden:
            self.secrets += 1
        return value

    def decide(self, player: str, options: tuple[_Item, ...], prompt: str, hidden: bool) -> _Item:
        if options is not self.plain_options or self.secrets or player not in self.players:
            options, _ = self.offer(player, options, self.secrets > 0)
        self._calls += 1
        if self._calls > self.most_calls:
            raise CutOff
        if hidden:
            self.secrets += 1
        return options[self.source.below(len(options))]


def quickest_dealer(
    players: tuple[str, ...], seats: Mapping[str, Seat], source: Source, most_calls: int, preserved: Preserver
) -> RandomDealer:
    """The quickest dealer for simulating with these seats."""
    kind = _UnwatchedDealer if all(seats[player] is None for player in players) else RandomDealer
    return kind(players, seats, source, most_calls, preserved)
