"""A race to a target, as a game for one player whose result is the number of rounds that it takes.

A pupil's rivals are the rest of the class. So any other player in the rules loses every round on its first throw, or
stops before it, and never scores. Their turns are played inside the turn that ends the pupil's round, so the race has
the very states and decisions of the game itself, and the game's strategies work in it.
"""

from dataclasses import replace
from itertools import cycle
from typing import Any, TypeVar

from oddsmith._class.same_dice.luck import Luck, Unsuitable, is_no_choice
from oddsmith._class.same_dice.spots import Spot
from oddsmith._rules.game import Game, View
from oddsmith._rules.referee import run_turn
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Decision, minimize
from oddsmith._rules.table import Arguments, Dealer, MakeChance, Table
from oddsmith._rules.turns import START, End, Position
from oddsmith._words import same_dice as words

ROUNDS = "rounds_taken"
_Item = TypeVar("_Item")


def race_of(setup: Setup, luck: Luck, others: int) -> Game:
    """The race for the pupils' player, in a game that has so many other players."""
    game, setup = setup.game, replace(setup, carried={})

    class Race(Game):
        players = (luck.player,)
        goal = minimize(ROUNDS)

        def start(self, table: Table) -> Any:
            table.tally(ROUNDS)
            return run_turn(setup, START, _Alone(setup, luck, others, table))

        def turn(self, state: Any, table: Table) -> Any:
            dealer = _Alone(setup, luck, others, table)
            outcome = run_turn(setup, state, dealer)
            while dealer.calls_for_others and not isinstance(outcome, End):
                outcome = run_turn(setup, outcome, dealer)
            if isinstance(outcome, End) or dealer.is_about_to_end(outcome):
                return End()
            if luck.kept_in in dealer.tallies:
                table.tally(luck.kept_in, dealer.tallies[luck.kept_in])
            table.tally(ROUNDS, dealer.rounds_ended)
            return outcome

        def describe_move(self, decision: Decision, move: Any) -> str:
            return game.describe_move(decision, move)

        def _named_values(self, view: View) -> dict[str, Any]:
            return game._named_values(view)

    return Race()


class _Alone(Dealer):
    """Passes the pupil's calls on to the race's own table, and answers the other players' calls itself.

    A round ends on a stop or a bust. If the rules end one in some other way, another player is soon asked to move,
    which is refused. With no other player nothing would show it, so the dealer then looks ahead.
    """

    def __init__(self, setup: Setup, luck: Luck, others: int, table: Table) -> None:
        super().__init__(setup.players)
        self._setup, self._luck, self._others, self._outer = setup, luck, others, table._dealer
        self._seen: list[object] = []
        self._throw: list[object] = []
        self._awaits_a_choice = False
        self._bust = cycle(luck.busts[0])
        self.calls_for_others = self.rounds_ended = 0

    def _end_round(self) -> None:
        self.rounds_ended += 1
        self._awaits_a_choice = False
        self.calls_for_others = self._others * (1 if self._luck.opens_with_a_choice else self._luck.calls)

    def is_about_to_end(self, position: Position) -> bool:
        """Whether the game ends with no more calls. If only the round does, that is counted."""
        if self._others:
            return False
        spot = Spot(self._setup, position).after()
        if self._awaits_a_choice and not self._luck.is_mid_round(spot):
            self._end_round()
        return spot.waiting is None

    def chance(self, make: MakeChance, arguments: Arguments, hidden: bool, prompt: str) -> Any:
        if self._awaits_a_choice:
            self._end_round()
        if self.calls_for_others:
            self.calls_for_others -= 1
            return next(self._bust)
        outcome = self._outer.chance(make, arguments, hidden, prompt)
        self._seen.append(outcome)
        self._throw.append(outcome)
        if len(self._throw) == self._luck.calls:
            self._awaits_a_choice = True
            if tuple(self._throw) in self._luck.busts:
                self._end_round()
            self._throw = []
        return outcome

    def decide(self, player: str, options: tuple[_Item, ...], prompt: str, hidden: bool) -> _Item:
        luck = self._luck
        if player != luck.player and self.calls_for_others and luck.opens_with_a_choice:
            self.calls_for_others -= 1
            return options[options.index(luck.stop)]
        if player != luck.player or self.calls_for_others:
            raise Unsuitable(words.OUT_OF_STEP)
        is_stopped = not self._others and is_no_choice(Spot(self._setup, self.position, tuple(self._seen)).after())
        move = self._outer.decide(player, options, prompt, hidden)
        self._seen.append(move)
        self._awaits_a_choice = False
        if is_stopped or move == luck.stop:
            self._end_round()
        return move

    def show(self, value: object, to: str | None) -> None:
        if not self.calls_for_others:
            self._seen.append(value)
            self._outer.show(value, None)
