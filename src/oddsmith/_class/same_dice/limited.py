"""A game in which the player must stop once the pot reaches a limit, and which is otherwise the same.

A pot that can grow for ever gives a game too many positions to solve. With a limit it has few, and best play in it is a
plan for the real game too, with exactly the same results.
"""

from typing import Any, TypeVar

from oddsmith._class.same_dice.hands import Hands
from oddsmith._class.same_dice.spots import Spot
from oddsmith._rules.game import Game
from oddsmith._rules.referee import run_turn
from oddsmith._rules.table import Arguments, Dealer, MakeChance, Table
from oddsmith._rules.turns import START
from oddsmith._values import Number

_Item = TypeVar("_Item")


def must_stop(pot: Number | None, limit: Number | None) -> bool:
    return pot is not None and limit is not None and pot >= limit


def limited_game(hands: Hands, limit: Number) -> Game:
    """It has the states and decisions of the game that these hands play."""
    game = hands.setup.game

    class Limited(Game):
        players, goal, derived = game.players, game.goal, game.derived

        def start(self, table: Table) -> Any:
            return self.turn(START, table)

        def turn(self, state: Any, table: Table) -> Any:
            dealer = _Stopping(hands, limit, table)
            outcome = run_turn(hands.setup, state, dealer)
            for name, amount in dealer.tallies.items():
                table.tally(name, amount)
            return outcome

    return Limited()


class _Stopping(Dealer):
    """Passes every call on to the limited game's own table, with no way to go on from a full pot."""

    def __init__(self, hands: Hands, limit: Number, table: Table) -> None:
        super().__init__(hands.setup.players)
        self._hands, self._limit, self._outer = hands, limit, table._dealer
        self._seen: list[Any] = []

    def chance(self, make: MakeChance, arguments: Arguments, hidden: bool, prompt: str) -> Any:
        self._seen.append(outcome := self._outer.chance(make, arguments, hidden, prompt))
        return outcome

    def decide(self, player: str, options: tuple[_Item, ...], prompt: str, hidden: bool) -> _Item:
        hands = self._hands
        if len(options) > 1:
            pot = hands.pot_at(Spot(hands.setup, self.position, tuple(self._seen)).after())
            options = (hands.luck.stop,) if must_stop(pot, self._limit) else options
        self._seen.append(move := self._outer.decide(player, options, prompt, hidden))
        return move

    def show(self, value: object, to: str | None) -> None:
        self._seen.append(value)
        self._outer.show(value, to)
