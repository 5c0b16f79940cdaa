"""Refuses best play for three or more players who have secrets, and shows where the first secret is."""

from collections.abc import Sequence

from oddsmith._budget import Budget
from oddsmith._rules.faults import Fault
from oddsmith._rules.game import Game
from oddsmith._rules.knowledge import has_a_secret
from oddsmith._rules.plays import play
from oddsmith._rules.setup import Setup
from oddsmith._rules.strategies import Decision
from oddsmith._sampling.stream import Stream
from oddsmith._words import secrets as words

_GAMES, _TURNS = 20, 100


def refuse_three_with_secrets(game: Game, budget: Budget) -> None:
    """Raise a Fault, with its line and a play, if a few random games meet a secret. Best play is refused either way."""

    def at_random(decision: Decision) -> Sequence[int]:
        if has_a_secret(decision._asked):
            raise Fault(*words.three_with_secrets(len(game.players)))
        return [1] * len(decision.options)

    setup = Setup.of(game, None, budget)
    for number in range(_GAMES if len(setup.players) > 2 else 0):
        play(setup, dict.fromkeys(setup.players, at_random), Stream(0, number), turns=_TURNS)
