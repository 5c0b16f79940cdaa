"""A match as one player, or an onlooker, sees it.

Whatever shows a match is made from a `Sight`, and never from the `Match`, so it cannot give away a secret: two matches
that differ only in what the viewer may not see have equal sights.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, NoReturn

from oddsmith._rules.chances import Chance
from oddsmith._rules.faults import Fault, calling
from oddsmith._rules.game import Game, View
from oddsmith._rules.plays import views_of
from oddsmith._rules.strategies import Decision
from oddsmith._rules.turns import Event, Turn, state_of
from oddsmith._study.engine import Engine
from oddsmith._study.match import Match
from oddsmith._values import written


class Place(NamedTuple):
    """A point in a sight: in the turn with this number, after so many of its events."""

    turn: int
    events: int


@dataclass(frozen=True)
class Sight:
    """In a game with secrets, `turns` has only the events that the viewer saw. Make one with `sight_of`."""

    engine: Engine
    turns: tuple[Turn, ...]
    view: View
    chance: Chance | None
    """The roll, flip or draw that the match is waiting for."""
    resumed: Place | None
    """Where the match stood before the latest thing that a person did, if anyone has done anything."""
    tells_secrets: bool
    """Whether the hidden events that are in `turns` may be told."""
    has_own_secrets: bool
    """Whether players have secret moves or cards of their own."""

    def views(self) -> list[View]:
        """What the viewer saw after each turn. The last is what they see now."""
        return [*views_of(self.engine.setup, self.turns[:-1], self.view.viewer), self.view]

    def options(self, most: int) -> list[str]:
        """The first so many options of a person's decision, in the game's words, if the viewer may see them."""
        if (decision := self.view.decision) is None:
            return []
        return [str(calling(self.engine.game.describe_move, decision, move)) for move in decision.options[:most]]

    def ending(self) -> str | None:
        """How the game says that it ended: the last line of its description, if only a finished game has that line."""
        game = self.engine.game
        if self.view.results is None or self.view.state is None or type(game).describe is Game.describe:
            return None
        lines = str(calling(game.describe, self.view)).splitlines()
        with suppress(Fault):  # The rules need not be able to describe a game that is over but has no results.
            unfinished = str(calling(game.describe, replace(self.view, results=None))).splitlines()
            if lines and lines[-1] not in unfinished:
                return lines[-1]
        return None


def sight_of(match: Match, viewer: str | None) -> Sight:
    """What a player may see of a match; or with None, an onlooker.

    An outcome that is hidden from everyone is told once the game is over, unless players have secrets of their own:
    then it may be somebody's card. Where only computers play, their secrets are told as they happen.
    """
    engine, view = match.terms.engine, match.view_for(viewer)
    chance = match.waiting if isinstance(match.waiting, Chance) else None
    resumed = Place(match.resumed.turn, match.resumed.events) if match.resumed else None
    is_over = view.results is not None
    if not match.keeps_secrets or (is_over and not match.has_own_secrets):
        return Sight(
            engine, match.turns, view, chance, resumed, is_over or match.has_own_secrets, match.has_own_secrets
        )
    if resumed:
        before = match.turns[resumed.turn].events[: resumed.events]
        resumed = resumed._replace(events=sum(event.is_seen_by(viewer) for event in before))
    turns = tuple(_as_seen(engine.game, turn, viewer) for turn in match.turns)
    return Sight(engine, turns, view, chance, resumed, tells_secrets=True, has_own_secrets=match.has_own_secrets)


def viewer_at_one_screen(match: Match, holder: str | None) -> str | None:
    """Whose sight is shown where all the people share a screen, and `holder` has said that only they are looking."""
    people, decision = match.terms.people, match.decision
    if not match.keeps_secrets:
        return decision.player if decision else None
    if len(people) == 1:
        return people[0]
    return holder if decision and decision.player == holder and match.is_decision_private else None


def _as_seen(game: Game, turn: Turn, viewer: str | None) -> Turn:
    events, follows_a_secret = [], False
    for event in turn.events:
        if not event.is_seen_by(viewer):
            pass
        elif follows_a_secret and event.player not in (None, viewer):
            events.append(event._replace(words=_public_words(game, turn, event)))
        else:
            events.append(event)
        follows_a_secret = follows_a_secret or event.hidden
    return turn._replace(events=tuple(events))


class _Withheld:
    """Stands in for a part of a decision that only its player knows. Any use of it raises an error."""

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError("this is known only to the player who decides")

    __bool__ = __eq__ = __repr__ = _refuse
    __hash__ = None  # type: ignore[assignment]


def _public_words(game: Game, turn: Turn, event: Event) -> str:
    """An open move in the game's words, unless they draw on what its maker knew, as "raise with the king" does."""
    assert event.player is not None
    withheld: Any = _Withheld()
    decision = Decision(state_of(turn.position), event.player, withheld, withheld, withheld)
    try:
        return str(calling(game.describe_move, decision, event.value))
    except Fault:
        return written(event.value)
