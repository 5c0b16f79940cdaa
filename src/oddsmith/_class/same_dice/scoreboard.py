"""A class's game as its pages show it, in plain data: what is to be rolled, and who is ahead."""

from collections.abc import Mapping
from typing import NamedTuple

from oddsmith._class.fingerprints import fingerprint
from oddsmith._class.same_dice.class_game import ClassGame, Roll, next_chance, rehearsed
from oddsmith._class.same_dice.hands import Hand, Status, hands_of
from oddsmith._class.same_dice.luck import Form
from oddsmith._rules.hooks import how_to_play
from oddsmith._rules.plays import pool_of
from oddsmith._study.engine import Engine
from oddsmith._values import Number, harmless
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
    sign: int
    """1 if more points are better, and -1 if fewer are."""
    rounds: int | None
    rules: list[str]
    fingerprint: str
    coming: Roll | None = None
    request: str = ""

    @property
    def verb(self) -> str:
        """The words on the button that rolls."""
        roll = self.coming or next((rolls[-1] for rolls in reversed(self.game.rounds) if rolls), None)
        return verb(roll.apparatus, roll.pool.taken) if roll else "Go on"

    def has_won(self, hand: Hand) -> bool:
        """Whether a hand has reached the target of a race."""
        return self.is_race and hand.status is Status.FINISHED

    def _rank(self, hand: Hand) -> tuple[int, Number]:
        return (0, len(hand.rounds)) if self.has_won(hand) else (1, -self.sign * hand.points)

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
    sign = 1 if is_race else hands.goal.sign
    board = Scoreboard(game, is_race, sign, rounds, rules, fingerprint(type(engine.game)).hex())
    if not game.is_rolling:
        return board
    chance = next_chance(hands, game)
    coming = Roll("", (), apparatus_of(chance.call, chance.prompt, pool_of(chance)), pool_of(chance))
    return board._replace(coming=coming, request=harmless(chance.request()))
