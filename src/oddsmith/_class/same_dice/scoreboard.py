"""A class's game as its pages show it, in plain data: what is to be rolled, and who is ahead."""

from collections.abc import Mapping
from typing import NamedTuple

from oddsmith._class.same_dice.class_game import ClassGame, Roll, next_chance, rehearsed
from oddsmith._class.same_dice.hands import Hand, hands_of
from oddsmith._class.same_dice.luck import Form
from oddsmith._rules.hooks import how_to_play
from oddsmith._rules.plays import pool_of
from oddsmith._study.engine import Engine
from oddsmith._values import Number, harmless, written
from oddsmith._words import same_dice as words
from oddsmith._words.apparatus import apparatus_of
from oddsmith._words.play import verb


class Line(NamedTuple):
    """One pupil on the scoreboard. Those who are level share a `place`."""

    place: int
    pupil: int
    name: str
    hand: Hand


class Scoreboard(NamedTuple):
    """`coming` is the next roll, with no outcomes yet, and `request` says how a real one is typed."""

    game: ClassGame
    is_race: bool
    is_won_or_lost: bool
    sign: int
    """1 if a higher score at the end is better, and -1 if a lower one is."""
    rounds: int | None
    rules: list[str]
    coming: Roll | None = None
    request: str = ""
    trouble: str = ""
    """Why the game could not go on, if it was cut short."""

    @property
    def verb(self) -> str:
        """The words on the button that rolls."""
        roll = self.coming or next((rolls[-1] for rolls in reversed(self.game.rounds) if rolls), None)
        return verb(roll.apparatus, roll.pool.taken) if roll else "Go on"

    def score(self, hand: Hand) -> str:
        """A hand's points, or its result once it has one."""
        if hand.result is None:
            return written(hand.points)
        if self.is_won_or_lost:
            return words.WON if bool(hand.result) == (self.sign > 0) else words.LOST
        return words.finished_in(len(hand.rounds)) if self.is_race else written(hand.result)

    def _rank(self, hand: Hand) -> tuple[int, Number]:
        if hand.result is not None:
            return 0, -self.sign * hand.result
        return 1, -hand.points if self.is_race else -self.sign * hand.points

    def lines(self, names: Mapping[int, str]) -> list[Line]:
        """These pupils, with the leader first. One who joined after the end was not in the game."""
        game = self.game
        hands = {pupil: game.hand(pupil) for pupil in names if game.players is None or pupil <= game.players}
        places: dict[tuple[int, Number], int] = {}
        lines = []
        for place, pupil in enumerate(sorted(hands, key=lambda pupil: self._rank(hands[pupil])), 1):
            lines.append(Line(places.setdefault(self._rank(hands[pupil]), place), pupil, names[pupil], hands[pupil]))
        return lines


def scoreboard_of(engine: Engine, game: ClassGame) -> Scoreboard:
    """How a game stands."""
    hands, rounds = hands_of(engine), rehearsed(engine)
    is_race = hands.luck.form is Form.RACE
    rules = list(how_to_play(engine.game))
    if is_race:
        rules.append(words.RACING)
    elif hands.luck.form is Form.ONE_ROUND:
        rules.append(words.each_round_is_a_game(rounds))
    is_won_or_lost = hands.is_yes_or_no and not hands.ends_in_points
    board = Scoreboard(game, is_race, is_won_or_lost, hands.goal.sign, rounds, rules)
    if not game.is_rolling:
        return board
    chance = next_chance(hands, game)
    coming = Roll("", (), apparatus_of(chance.call, chance.prompt, pool_of(chance)), pool_of(chance))
    return board._replace(coming=coming, request=harmless(chance.request()))
