"""Rooms in SQLite. A change is committed before it is acknowledged, so it outlasts a killed process."""

import hashlib
import os
import secrets
import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from oddsmith._class.entries import CUT_OFF, Entry
from oddsmith._errors import OddsmithError
from oddsmith._server.rooms.database import Database
from oddsmith._server.rooms.settings import RoomSettings
from oddsmith._sheets.games import ABSENT
from oddsmith._values import Result, Results, packed, unpacked

MOST_ROOMS, MOST_PUPILS, MOST_ENTRIES_EACH = 500, 500, 2_000
CODE_LETTERS, CODE_LENGTH = "ABCDEFGHJKMNPQRSTUVWXYZ23456789", 8
HIDDEN, REVEALED = "hidden", "revealed"
Values = tuple[Result, ...]


class Opening(NamedTuple):
    """What a new room is about, under the names of its columns."""

    game: str
    title: str
    settings: RoomSettings
    result: str
    calling: bool
    sheet: str | None = None
    mystery: str | None = None
    most_games: int | None = None
    mode: str | None = None


@dataclass(frozen=True)
class Room:
    """`version` counts every change, and `stage` those that pupils' pages must show at once."""

    id: int
    code: str
    secret: str
    opened: str
    game: str
    title: str
    stored_settings: str
    seed: str
    result: str
    """What the room follows: a result's name, or a question as it was asked."""
    calling: bool
    paused: bool
    round: int
    calls: int
    version: int
    stage: int
    sheet: str | None = None
    """The text of the game's rule sheet, if it has one. It is never sent to a pupil. Format 1 has no such column."""
    mystery: str | None = None
    """HIDDEN or REVEALED, if the sheet has a mystery."""
    most_games: int | None = None
    """The teacher's limit on each pupil's games of a mystery."""
    mode: str | None = None
    """How the class plays together, if it does: one of the names in `kinds.py`."""
    is_paired_by_teacher: bool | None = None

    @cached_property
    def settings(self) -> RoomSettings:
        """The room's scenario."""
        return RoomSettings.read(self.stored_settings)

    def seed_for(self, *parts: int) -> int:
        """The seed of one pupil's game, or of one round. Rooms are stored, so this must never change."""
        return int.from_bytes(hashlib.sha256(" ".join(map(str, (self.seed, *parts))).encode()).digest()[:8])


@dataclass(frozen=True)
class Pupil:
    number: int
    name: str
    removed: bool


def _hashed(device: str) -> str:
    return hashlib.sha256(device.encode()).hexdigest()


class Store:
    """The file is made when the first room is opened. Every method may raise `database.Unusable`."""

    def __init__(self, folder: Path) -> None:
        if os.path.isfile(folder):  # Unlike Path.is_file, this raises nothing for a folder that may not be read.
            raise OddsmithError(f"Rooms cannot be kept in {folder}: it is a file, not a folder.")
        self.path = folder / "rooms.sqlite"
        self.database = Database(self.path)
        self._rows = self.database.rows

    def close(self) -> None:
        self.database.close()

    @contextmanager
    def changing(self, room: Room | None, *, stage: bool = False) -> Iterator[sqlite3.Connection]:
        """One transaction, which counts as a change to any `room`. Nothing may be awaited inside it."""
        with self.database.changing() as db:
            if room:
                db.execute("UPDATE rooms SET version = version + 1, stage = stage + ? WHERE id = ?", (stage, room.id))
            yield db

    def _count(self, query: str, *values: int | str) -> int:
        """The one number that a query finds. It is 0 while there is no file."""
        return sum(int(count) for (count,) in self._rows(query, *values))

    def rooms(self) -> list[Room]:
        """The latest first."""
        return [Room(*row) for row in self._rows("SELECT * FROM rooms ORDER BY id DESC")]

    def room(self, code: str = "", secret: str = "") -> Room | None:
        """The one with this code, or this secret."""
        rows = self._rows("SELECT * FROM rooms WHERE code = ? OR secret = ?", code, secret)
        return Room(*rows[0]) if rows else None

    def open(self, opening: Opening) -> Room:
        """A new room."""
        if len(self.rooms()) >= MOST_ROOMS:
            raise OddsmithError(f"There are already {MOST_ROOMS} rooms, which is the limit. Delete some.")
        code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        columns = opening._asdict() | {
            "settings": opening.settings.stored(),
            "code": code,
            "secret": secrets.token_urlsafe(24),
            "opened": str(date.today()),
            "seed": secrets.token_hex(16),
        }
        with self.changing(None) as db:
            places = ", ".join(f":{name}" for name in columns)
            db.execute(f"INSERT INTO rooms ({', '.join(columns)}) VALUES ({places})", columns)
        room = self.room(code)
        assert room is not None
        return room

    def change(self, room: Room, **columns: int | str) -> None:
        """Set some of a room's own columns."""
        with self.changing(room, stage=True) as db:
            for column, value in columns.items():
                db.execute(f"UPDATE rooms SET {column} = ? WHERE id = ?", (value, room.id))

    def delete(self, room: Room) -> None:
        """The room and all that was in it, leaving nothing in the file or its log."""
        with self.changing(None) as db:
            db.execute("DELETE FROM rooms WHERE id = ?", (room.id,))
        self.database.empty_log()

    def pupils(self, room: Room) -> list[Pupil]:
        """In order of joining, with those who were removed."""
        return [
            Pupil(*row)
            for row in self._rows("SELECT number, name, removed FROM pupils WHERE room = ? ORDER BY 1", room.id)
        ]

    def pupil(self, room: Room, device: str) -> Pupil | None:
        """The one who uses a device."""
        rows = self._rows(
            "SELECT number, name, removed FROM pupils WHERE room = ? AND device = ?", room.id, _hashed(device)
        )
        return Pupil(*rows[0]) if rows else None

    def names(self, room: Room, numbers: Sequence[int]) -> dict[int, str]:
        """Those of a few pupils, by their numbers."""
        query = f"SELECT number, name FROM pupils WHERE room = ? AND number IN ({', '.join('?' * len(numbers))})"
        return dict(self._rows(query, room.id, *numbers))

    def admit(self, room: Room, device: str, number: int, name: str) -> None:
        with self.changing(room) as db:
            db.execute(
                "INSERT INTO pupils (room, number, device, name) VALUES (?, ?, ?, ?)",
                (room.id, number, _hashed(device), name),
            )

    def guesses(self, room: Room) -> dict[int, str]:
        """The guess at the mystery of each pupil who has one, by their number."""
        query = "SELECT number, guess FROM pupils WHERE room = ? AND guess NOT NULL ORDER BY 1"
        return dict(self._rows(query, room.id))

    def guess(self, room: Room, pupil: Pupil, guess: str | None) -> None:
        with self.changing(room) as db:
            db.execute("UPDATE pupils SET guess = ? WHERE room = ? AND number = ?", (guess, room.id, pupil.number))

    def has(self, room: Room, pupil: Pupil, key: str) -> bool:
        """Whether an entry has ever been made with this key."""
        return bool(
            self._rows("SELECT 1 FROM entries WHERE room = ? AND pupil = ? AND key = ?", room.id, pupil.number, key)
        )

    def made(self, room: Room, pupil: Pupil, source: str = "%") -> int:
        """How many entries a pupil has ever made."""
        query = "SELECT count(*) FROM entries WHERE room = ? AND pupil = ? AND source LIKE ?"
        return self._count(query, room.id, pupil.number, source)

    def enter(self, room: Room, pupil: Pupil, key: str, source: str, results: Results) -> None:
        """One game. The same key again changes nothing."""
        if self.has(room, pupil, key):
            return
        if self.made(room, pupil) >= MOST_ENTRIES_EACH:
            raise OddsmithError(f"You have entered {MOST_ENTRIES_EACH:,} games, which is the limit.")
        with self.changing(room, stage=room.calling) as db:
            values = room.id, pupil.number, key, source
            entry = db.execute("INSERT INTO entries (room, pupil, key, source) VALUES (?, ?, ?, ?)", values).lastrowid
            rows = [(entry, room.id, pupil.number, name, packed(value)) for name, value in results.items()]
            db.executemany("INSERT INTO results VALUES (?, ?, ?, ?, ?)", rows)

    def remove(self, room: Room, *, entry: int = 0, pupil: int = 0) -> None:
        """One entry, or a pupil with all of theirs."""
        with self.changing(room, stage=bool(pupil) or room.calling) as db:
            db.execute("UPDATE pupils SET removed = 1, guess = NULL WHERE room = ? AND number = ?", (room.id, pupil))
            db.execute(
                "UPDATE entries SET removed = 1 WHERE room = ? AND (id = ? OR pupil = ?)", (room.id, entry, pupil)
            )
            db.execute("DELETE FROM results WHERE room = ? AND (entry = ? OR pupil = ?)", (room.id, entry, pupil))

    def counts(self, room: Room, name: str, pupil: Pupil | None = None) -> Counter[Result]:
        """How often each value of a result came up, in the class or for one pupil."""
        query = "SELECT value, count(*) FROM results WHERE room = ?1 AND name = ?2 AND ?3 IN (0, pupil) GROUP BY 1"
        counts: Counter[Result] = Counter()
        for value, count in self._rows(query, room.id, name, pupil.number if pupil else 0):
            counts[unpacked(value)] += count
        # As in `Entry.result`, a tally that a game on a device does not have is 0.
        query = """
            SELECT count(*) FROM entries WHERE room = ?1 AND removed = 0 AND source = 'device' AND ?3 IN (0, pupil)
            AND NOT EXISTS (
                SELECT 1 FROM results WHERE entry = entries.id AND (name = ?2 OR (name = 'ends' AND value = 'false'))
            )"""
        if zeros := self._count(query, room.id, name, pupil.number if pupil else 0):
            counts[0] += zeros
        return counts

    def counts_together(self, room: Room, names: Sequence[str], pupil: Pupil | None = None) -> Counter[Values]:
        """How often each combination of some results came up, in the games that have them all."""
        wanted = [*names, *CUT_OFF]
        columns = ", ".join("(SELECT value FROM results WHERE entry = entries.id AND name = ?)" for _ in wanted)
        places = ", ".join(str(place) for place in range(1, len(wanted) + 2))
        query = f"""
            SELECT {columns}, source, count(*) FROM entries WHERE room = ? AND removed = 0 AND ? IN (0, pupil)
            GROUP BY {places}"""
        counts: Counter[Values] = Counter()
        for *cells, source, count in self._rows(query, *wanted, room.id, pupil.number if pupil else 0):
            results = {name: unpacked(cell) for name, cell in zip(wanted, cells, strict=True) if cell is not None}
            game = Entry(0, 0, "", source, results)
            values = tuple(value for value in map(game.result, names) if value is not ABSENT)
            if len(values) == len(names):
                counts[values] += count
        return counts

    def changes_to_entries(self, room: Room) -> int:
        """A number that grows whenever an entry is made or removed."""
        return self._count("SELECT count(*) + total(removed) FROM entries WHERE room = ?", room.id)

    def totals(self, room: Room) -> dict[int, int]:
        """How many entries each pupil has."""
        return dict(
            self._rows("SELECT pupil, count(*) FROM entries WHERE room = ? AND NOT removed GROUP BY pupil", room.id)
        )

    def entries(self, room: Room, latest: int = -1, pupil: int = 0) -> list[Entry]:
        """All of them, or so many of the latest; for the class, or for one pupil. The earliest comes first."""
        query = """
            SELECT some.id, some.pupil, pupils.name, some.source, results.name, results.value FROM (
                SELECT * FROM entries WHERE room = ?1 AND removed = 0 AND ?3 IN (0, pupil) ORDER BY id DESC LIMIT ?2
            ) AS some JOIN pupils ON pupils.room = some.room AND number = some.pupil JOIN results ON entry = some.id
            ORDER BY some.id, results.rowid"""
        heads: dict[int, tuple[int, str, str]] = {}
        results: dict[int, dict[str, Result]] = {}
        for entry, number, pupils_name, source, name, value in self._rows(query, room.id, latest, pupil):
            heads[entry] = number, pupils_name, source
            results.setdefault(entry, {})[name] = unpacked(value)
        return [Entry(entry, *head, results[entry]) for entry, head in heads.items()]
