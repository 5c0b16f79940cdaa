"""The moves of the games that a room plays together.

A room numbers its games, and a game is a row of steps. Before a step is taken, pupils may each make a choice about it,
such as a vote. Every request names the `place` in that row which its page showed, and counts only while the game
stands there. So one that is repeated or late changes nothing.

A handler first has a worker check the move, and then calls `take` or `choose`. Those look at the game again and commit,
with nothing awaited in between, so of two requests for one place only the first counts.
"""

from collections.abc import Sequence
from typing import NamedTuple

from oddsmith._server.rooms.store import Room, Store

TEACHERS = 0
"""A choice of the teacher's own is kept under this number, which no pupil has."""


class Place(NamedTuple):
    """The moment in one of a room's games at which so many `steps` had been taken."""

    game: int
    steps: int


class Choice(NamedTuple):
    """What a pupil has chosen at one place, and how many times they have chosen there."""

    text: str
    times: int


class Moves:
    """Only a file of format 3 has these tables, as does any file in which a room has a `mode`."""

    def __init__(self, store: Store) -> None:
        self._store, self._rows = store, store.database.rows

    def steps(self, room: Room, game: int) -> list[str]:
        """A game's steps so far."""
        query = "SELECT step FROM steps WHERE room = ? AND game = ? ORDER BY place"
        return [step for (step,) in self._rows(query, room.id, game)]

    def is_at(self, room: Room, place: Place) -> bool:
        """Whether a game still stands at this place."""
        query = "SELECT count(*) FROM steps WHERE room = ? AND game = ?"
        return self._rows(query, room.id, place.game) == [(place.steps,)]

    def take(self, room: Room, place: Place, steps: Sequence[str], *, is_for_all: bool = True) -> bool:
        """Take some steps from a place, and say whether that was in time. A step for all is news on every page."""
        if not self.is_at(room, place):
            return False
        with self._store.changing(room if is_for_all else None, stage=True) as db:
            rows = [(room.id, place.game, at, step) for at, step in enumerate(steps, place.steps)]
            db.executemany("INSERT INTO steps VALUES (?, ?, ?, ?)", rows)
        return True

    def choices(self, room: Room, place: Place) -> dict[int, Choice]:
        """The choice at a place of each pupil who made one and is still in the room, by their number."""
        query = """
            SELECT pupil, choice, times FROM choices LEFT JOIN pupils ON pupils.room = choices.room AND number = pupil
            WHERE choices.room = ? AND choices.game = ? AND place = ? AND removed IS NOT 1 ORDER BY pupil"""
        return {pupil: Choice(text, times) for pupil, text, times in self._rows(query, room.id, *place)}

    def choose(self, room: Room, place: Place, pupil: int, choice: Choice, *, is_news: bool = True) -> bool:
        """Keep a pupil's choice, and say whether it was in time. If it is news, it is on the projector alone.

        A device gives each choice a greater `times` than the last. So a pupil can change their mind, even before the
        room has heard of their first choice, and an old request that turns up afterwards cannot change it back.
        """
        query = "SELECT times FROM choices WHERE room = ? AND game = ? AND place = ? AND pupil = ?"
        times = sum(times for (times,) in self._rows(query, room.id, *place, pupil))
        if choice.times <= times or not self.is_at(room, place):
            return False
        with self._store.changing(room if is_news else None) as db:
            db.execute("REPLACE INTO choices VALUES (?, ?, ?, ?, ?, ?)", (room.id, *place, pupil, *choice))
        return True
