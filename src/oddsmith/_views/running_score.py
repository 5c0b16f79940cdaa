"""The score between two people who play one game after another, and may swap roles between games."""

import json
import math
import zlib
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from oddsmith._questions.evaluation import evaluate
from oddsmith._study.engine import Engine
from oddsmith._values import Results, as_float
from oddsmith._views.histograms import is_number

_FORMAT, _MOST_GAMES = 1, 10**6


def points_of(engine: Engine, results: Results) -> tuple[float, float] | None:
    """What the first player and the second score from one game, or None if the game has no way to tell.

    The `winner` scores 1. Failing that, the goal or `win` decides: a yes or no scores 1 for the player who wanted it,
    and a number scores its size for the player whose way it went.
    """
    first, second = engine.setup.players
    goal = engine.setup.goal
    if isinstance(winner := results.get("winner"), str) and (winner in (first, second, "nobody") or goal is None):
        return float(winner == first), float(winner == second)
    value, sign = (evaluate(engine.goal(), results), goal.sign) if goal else (results.get("win"), 1)
    if isinstance(value, bool):
        return (1, 0) if value == (sign > 0) else (0, 1)
    if goal is None or not is_number(value):
        return None
    lead = as_float(value) * sign
    return max(lead, 0), max(-lead, 0)


class RunningScore(NamedTuple):
    """The points of two partners. The first of them has the first player's role, unless they are `swapped`.

    It travels in Play's address as the JSON `[1, key, swapped, games, points, points]`. Its `key` stands for the
    rules, so that games are never counted towards another game's score.
    """

    key: int
    swapped: bool = False
    games: int = 0
    first: float = 0
    second: float = 0

    @staticmethod
    def read(text: str, about: str) -> "RunningScore":
        """The score in an address. One that is damaged, or is `about` something else, starts afresh."""
        key = zlib.crc32(about.encode())
        with suppress(ValueError, RecursionError, OverflowError):
            match json.loads(text):
                case [1, int(found), bool(swapped), int(games), int(one) | float(one), int(two) | float(two)]:
                    if found == key and 0 <= games < _MOST_GAMES and math.isfinite(one + two):
                        return RunningScore(key, swapped, games, one, two)
        return RunningScore(key)

    def written(self) -> str | None:
        """As `read` reads it, unless there is nothing to say."""
        return json.dumps([_FORMAT, *self], separators=(",", ":")) if self.games or self.swapped else None

    def after(self, points: tuple[float, float] | None) -> "RunningScore":
        """With one more game, in which the first player and the second scored these points."""
        one, two = points or (0, 0)
        if self.swapped:
            one, two = two, one
        return self._replace(games=self.games + 1, first=self.first + one, second=self.second + two)

    def with_roles_swapped(self) -> "RunningScore":
        """Each partner keeps their points."""
        return self._replace(swapped=not self.swapped)

    def roles(self, players: Sequence[str]) -> list[str]:
        """The role of the first partner, and of the second."""
        return list(reversed(players) if self.swapped else players)
