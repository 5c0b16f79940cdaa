"""The numbered games of a room that plays together: what each was begun with, and how it ended.

Each kind of room says for itself what its terms and endings hold. Both are stored as JSON.
"""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from oddsmith._server.rooms.store import Room, Store


class StoredGame(NamedTuple):
    """`ending` is None until the game is over."""

    number: int
    terms: dict[str, Any]
    ending: dict[str, Any] | None

    @staticmethod
    def read(number: int, terms: str, ending: str | None) -> "StoredGame":
        return StoredGame(number, json.loads(terms), None if ending is None else json.loads(ending))


class Games:
    """Only a file of format 3 has this table, as does any file in which a room has a `mode`."""

    def __init__(self, store: Store) -> None:
        self._store, self._rows = store, store.database.rows

    def where(self, room: Room, condition: str = "1", *values: int) -> list[StoredGame]:
        """A room's games that meet a condition in SQL, the earliest first. In that, ?1 is the room."""
        query = f"SELECT number, terms, ending FROM games WHERE room = ?1 AND {condition} ORDER BY number"
        return [StoredGame.read(*row) for row in self._rows(query, room.id, *values)]

    def numbered(self, room: Room, number: int) -> StoredGame | None:
        return next(iter(self.where(room, "number = ?2", number)), None)

    def last_number(self, room: Room) -> int:
        """It is 0 until a game has been begun."""
        ((number,),) = self._rows("SELECT coalesce(max(number), 0) FROM games WHERE room = ?", room.id)
        return int(number)

    def begin(self, room: Room, terms: Mapping[str, object]) -> int:
        """A new game, and its number."""
        with self._store.changing(room) as db:
            number = self.last_number(room) + 1
            db.execute("INSERT INTO games VALUES (?, ?, ?, NULL)", (room.id, number, json.dumps(terms)))
        return number

    def change_terms(self, room: Room, number: int, terms: Mapping[str, object]) -> None:
        with self._store.changing(room) as db:
            db.execute("UPDATE games SET terms = ? WHERE room = ? AND number = ?", (json.dumps(terms), room.id, number))

    def end(self, room: Room, number: int, ending: Mapping[str, object] | None) -> None:
        """Say how a game ended; or with None, that it has been taken back to before its end."""
        with self._store.changing(room) as db:
            text = None if ending is None else json.dumps(ending)
            db.execute("UPDATE games SET ending = ? WHERE room = ? AND number = ?", (text, room.id, number))
