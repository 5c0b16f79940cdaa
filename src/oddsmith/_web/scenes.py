"""A match laid out for one viewer: its film, its log and how it ended. `templates/scene.html` shows these."""

from collections.abc import Sequence
from typing import NamedTuple

from oddsmith._rules.chances import Chance
from oddsmith._rules.plays import pool_of
from oddsmith._show.document import Badge, Block, Paragraph
from oddsmith._study.sights import Place, Sight
from oddsmith._values import harmless
from oddsmith._views.running_tally import ResultTold, results_told
from oddsmith._web.boards import Board
from oddsmith._web.films import Film, latest_step
from oddsmith._words.apparatus import Prompt, apparatus_of
from oddsmith._words.play import NEXT_MOVE, YOU, Reader, slip_told, turn_told, verb

_MOST_SLIPS = 8


class Slip(NamedTuple):
    """A move or a card of this turn, which lies on the table of a game that has secrets and no picture."""

    heading: str
    value: str
    is_secret: bool


class Scene(NamedTuple):
    """`key` and `follows` tell the script when to play the film. The `log` has the latest turn first."""

    film: Film
    key: str
    follows: str | None
    log: Sequence[str]
    verb: str
    """The words on the button that takes the next step, when that is nobody's decision."""
    ending: str
    results: Sequence[ResultTold]
    slips: Sequence[Slip]

    @property
    def board(self) -> Board:
        """The position as it now stands."""
        return self.film.frames[-1].board

    def blocks(self) -> list[Block]:
        """The game so far, for a report."""
        said = (f"{each.heading}: {each.words}." if each.words else f"{each.heading}." for each in self.results)
        outcome = [Paragraph(" ".join(said))] if self.results else []
        return [*self.film.blocks(self.log[::-1]), *outcome]


def scene_of(sight: Sight, badges: Sequence[Badge] = (), called: str = YOU) -> Scene:
    """`badges` go on the moves in the picture. A picture shows the start and a player's own cards by itself.

    Where players have secrets of their own, the viewer is `called` something other than their player's name. In any
    other game, several people may be reading the same words.
    """
    viewer = sight.view.viewer
    reader = Reader(viewer, called) if viewer and sight.has_own_secrets else None
    film = latest_step(sight, badges, reader)
    is_pictured = bool(film.frames[-1].board.picture)
    turns = reversed(sight.turns[1:] if is_pictured else sight.turns)
    log = [
        turn_told(turn.events, secrets=sight.tells_secrets, pictured=film.pictured, reader=reader)
        for turn in turns
        if turn.events
    ]
    now = _key(sight, Place(len(sight.turns) - 1, len(sight.turns[-1].events)))
    return Scene(
        film=film,
        key=now if sight.view.results is None else f"{now}-over",
        follows=_key(sight, sight.resumed) if sight.resumed else None,
        log=log,
        verb=_verb_for(sight.chance, film),
        ending=harmless(sight.ending() or "") if is_pictured else "",  # With no picture, the board says it.
        results=results_told(sight.engine, sight.view.results or {}),
        slips=_slips(sight) if sight.has_own_secrets and not is_pictured else [],
    )


def _slips(sight: Sight) -> list[Slip]:
    viewer = sight.view.viewer
    events = [each for each in sight.turns[-1].events if each.call in ("choose", "show") and each.is_seen_by(viewer)]
    return [Slip(*slip_told(event, viewer), event.hidden) for event in events[-_MOST_SLIPS:]]


def _verb_for(chance: Chance | None, film: Film) -> str:
    if chance is None:
        return NEXT_MOVE
    if isinstance(chance.prompt, Prompt):
        return chance.prompt
    pool = pool_of(chance)
    return verb(apparatus_of(chance.call, chance.prompt, pool, film.pictured), pool.taken)


def _key(sight: Sight, place: Place) -> str:
    """A name for a point in the game, which is the same for every viewer."""
    events = sight.turns[place.turn].events[: place.events]
    return f"{place.turn}-{sum(not event.hidden for event in events)}"
