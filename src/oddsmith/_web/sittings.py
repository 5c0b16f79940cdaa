"""A sitting is the games that are played one after another. Play's address carries what they add up to."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from oddsmith._errors import OddsmithError
from oddsmith._study.match import Match
from oddsmith._study.seats import PERSON
from oddsmith._views.past_games import PastGame, PastGames
from oddsmith._views.running_score import RunningScore, points_of
from oddsmith._views.running_tally import Finding, Tally, finding
from oddsmith._web.settings import Setting
from oddsmith._words.secret_play import PARTNERS, partner_as

CARRIED = ("tally", "score", "past")
"""The parts of an address that go from one game to the next."""


class Sitting(NamedTuple):
    """There is a `tally` if the game has results, and a `score` if two partners are playing each other."""

    tally: Tally | None
    score: RunningScore | None
    past: PastGames

    @staticmethod
    def read(setting: Setting, seats: Mapping[str, str]) -> "Sitting":
        """The games before the one in the address."""
        visit, rules = setting.visit, [setting.changed, setting.at]
        tally = score = None
        if setting.engine.schema.names:
            tally = Tally.read(visit.get("tally"), json.dumps([setting.measure.question, *rules]))
        are_all_people = len(setting.engine.setup.players) == 2 and set(seats.values()) <= {PERSON}
        if are_all_people and (len(seats) == 2 or visit.get("pair") == "1"):
            score = RunningScore.read(visit.get("score"), json.dumps(rules))
        return Sitting(tally, score, PastGames.read(visit.get("past"), json.dumps([*rules, seats])))

    def after(self, setting: Setting, match: Match, moves: str) -> "Sitting":
        """With a match added, if it is over. `moves` is how an address holds its steps."""
        tally, score, past = self
        if (results := match.view.results) is None:
            return self
        if tally and (found := finding_of(setting, match)):
            tally = tally.after(found)
        if match.keeps_secrets:
            past = past.after(PastGame(match.terms.seed, self.is_swapped, moves))
        return Sitting(tally, score.after(points_of(setting.engine, results)) if score else None, past)

    @property
    def is_swapped(self) -> bool:
        """Whether two partners have each other's first roles."""
        return self.score is not None and self.score.swapped

    def names(self, setting: Setting) -> dict[str, str]:
        """What each player is called: `red`, or with a partner `Sun (red)`."""
        players = setting.engine.setup.players
        if self.score is None:
            return dict(zip(players, players, strict=True))
        return {role: partner_as(name, role) for name, role in zip(PARTNERS, self.score.roles(players), strict=True)}

    def query(self) -> dict[str, str | None]:
        """As `read` reads it."""
        return {name: part.written() if part else None for name, part in zip(CARRIED, self, strict=True)}


def finding_of(setting: Setting, match: Match) -> Finding | None:
    """There is none until the game is over, or if the question means nothing for it, as when it divides by zero."""
    if results := match.view.results:
        with suppress(OddsmithError):
            return finding(setting.measure, results)
    return None
