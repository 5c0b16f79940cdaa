"""The SQLite file that rooms are kept in: opening it with care, and saying why when it cannot be used.

The file is only ever read until there is something to save, and it is checked before that. So a file that is damaged,
read-only or another program's is left byte for byte as it was. Each request tries again, so a file that has been put
right needs no restart.

A file in an older format is read as it stands, and brought up to date by the first change.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from oddsmith._server.rooms.drives import is_on_shared_drive, sqlite_uri
from oddsmith._values import unpacked

_APPLICATION = 0x4F646473
_FORMAT_1 = f"""
CREATE TABLE rooms (
    id INTEGER PRIMARY KEY AUTOINCREMENT, code TEXT NOT NULL UNIQUE, secret TEXT NOT NULL UNIQUE, opened TEXT NOT NULL,
    game TEXT NOT NULL, title TEXT NOT NULL, settings TEXT NOT NULL, seed TEXT NOT NULL, result TEXT NOT NULL,
    calling INTEGER NOT NULL, paused INTEGER NOT NULL DEFAULT 0, round INTEGER NOT NULL DEFAULT 1,
    calls INTEGER NOT NULL DEFAULT 0, version INTEGER NOT NULL DEFAULT 1, stage INTEGER NOT NULL DEFAULT 1);
CREATE TABLE pupils (
    room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE, number INTEGER NOT NULL, device TEXT NOT NULL,
    name TEXT NOT NULL, removed INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (room, number), UNIQUE (room, device));
CREATE TABLE entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT, room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    pupil INTEGER NOT NULL, key TEXT NOT NULL, source TEXT NOT NULL, removed INTEGER NOT NULL DEFAULT 0,
    UNIQUE (room, pupil, key));
CREATE INDEX latest ON entries (room, removed, id);
CREATE TABLE results (
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE, room INTEGER NOT NULL, pupil INTEGER NOT NULL,
    name TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (entry, name));
CREATE INDEX counting ON results (room, name, value, pupil);
PRAGMA application_id = {_APPLICATION};
"""
"""A removed entry keeps its key, so that a late retry cannot bring it back, but loses its results."""
_FORMAT_2 = """
ALTER TABLE rooms ADD COLUMN sheet TEXT;
ALTER TABLE rooms ADD COLUMN mystery TEXT;
ALTER TABLE rooms ADD COLUMN most_games INTEGER;
ALTER TABLE pupils ADD COLUMN guess TEXT;
"""
_FORMAT_3 = """
ALTER TABLE rooms ADD COLUMN mode TEXT;
ALTER TABLE rooms ADD COLUMN is_paired_by_teacher INTEGER;
ALTER TABLE pupils ADD COLUMN game INTEGER;
CREATE TABLE games (
    room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE, number INTEGER NOT NULL, terms TEXT NOT NULL,
    ending TEXT, PRIMARY KEY (room, number));
CREATE TABLE steps (
    room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE, game INTEGER NOT NULL, place INTEGER NOT NULL,
    step TEXT NOT NULL, PRIMARY KEY (room, game, place)) WITHOUT ROWID;
CREATE TABLE choices (
    room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE, game INTEGER NOT NULL, place INTEGER NOT NULL,
    pupil INTEGER NOT NULL, choice TEXT NOT NULL, times INTEGER NOT NULL, PRIMARY KEY (room, game, place, pupil))
    WITHOUT ROWID;
"""
_STEPS = (_FORMAT_1, _FORMAT_2, _FORMAT_3)
"""Each step turns the format before it into the next, starting from an empty file. None may ever change."""
FORMAT = len(_STEPS)
_COLUMNS = """
    SELECT tables.name, columns.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
    WHERE tables.name IN ('rooms', 'pupils', 'entries', 'results', 'games', 'steps', 'choices')
    ORDER BY tables.name, columns.cid"""
_SECONDS_FOR_A_LOCK = 0.05
"""The whole lab waits with us, so this is only enough for another Oddsmith to finish one change."""

_DAMAGED = (
    "The rooms file is damaged, and has been left as it is. Put back a copy of it, or move it away to start afresh."
)
_READ_ONLY = "The rooms file or its folder is read-only, so nothing can be saved. Allow changes to it."
_NEWER = "The rooms file was made by a newer version of Oddsmith, and has been left as it is. Upgrade to open it."
_FOREIGN = "The rooms file was made by another program, and has been left as it is. Move it away to start afresh."
_MOVED = (
    "The rooms file has been moved or deleted, so nothing more can be saved. Export your rooms, and start Oddsmith "
    "again."
)
_CAUSES = {
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_BUSY: "The rooms file is locked by another program. Close that program.",
    sqlite3.SQLITE_FULL: "The disk with the rooms file is full, so nothing can be saved. Make some space on it.",
    sqlite3.SQLITE_IOERR: "The disk with the rooms file is full or failing. Make some space on it, or use another.",
    sqlite3.SQLITE_CANTOPEN: "The rooms file cannot be opened. Check that you may read it and change its folder.",
}


class Unusable(Exception):
    """The file cannot be read or changed just now. The message says why, and what to do."""


def _cause(error: sqlite3.Error | OSError) -> str:
    if isinstance(error, OSError):
        return f"The rooms file cannot be used: {error.strerror or error}."
    if not hasattr(error, "sqlite_errorcode"):  # Python itself has refused what it read, as with broken text.
        return _DAMAGED
    primary_code = error.sqlite_errorcode & 0xFF
    return _CAUSES.get(primary_code, f"The rooms file cannot be used: {error}.")


def _is_read_only(path: Path) -> bool:
    """The system lets an administrator change anything, but a file marked read-only is meant to stay as it is."""
    return path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222)


def _fault_in(db: sqlite3.Connection) -> str | None:
    """Why a file that SQLite can open must not be used."""
    marks = "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    application, version, tables = db.execute(marks).fetchone()
    if (tables or version) and application != _APPLICATION:
        return _FOREIGN
    if version > FORMAT:
        return _NEWER
    if not (tables or version):
        return None
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript("".join(_STEPS[:version]))
        if version < 1 or db.execute(_COLUMNS).fetchall() != model.execute(_COLUMNS).fetchall():
            return _DAMAGED
    if db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        return _DAMAGED
    try:
        for (text,) in db.execute("SELECT value FROM results UNION SELECT settings FROM rooms"):
            unpacked(text)
    except (ValueError, KeyError, TypeError, ZeroDivisionError):
        return _DAMAGED
    return None


class Database:
    """The file is made by the first change. Reading and changing both raise Unusable, and no error of SQLite's."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._writer: sqlite3.Connection | None = None
        self._is_changing = False
        self._written_file: os.stat_result | None = None
        self._checked: tuple[int, ...] = ()
        """The file's identity, size and time when it was last checked. `_fault` is what was found then."""
        self._fault: str | None = None

    def trouble(self) -> str | None:
        """Why nothing could be saved now, as far as can be told without writing."""
        try:
            with self._explained():
                self._check_for_writing()
        except Unusable as cause:
            return str(cause)
        return None

    def rows(self, query: str, *values: object) -> list[Any]:
        """What a query finds. There is nothing in a file that has not been made yet."""
        with self._explained():
            if self._writer:
                return self._writer.execute(query, values).fetchall()
            if not self.path.exists():
                return []
            self._check()
            with closing(self._reader()) as db:
                return db.execute(query, values).fetchall() if _has_tables(db) else []

    @contextmanager
    def changing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, committed when the block ends. A block inside another is part of the outer one."""
        if self._writer and self._is_changing:
            yield self._writer
            return
        with self._explained():
            self._check_for_writing()
            self._writer = self._writer or self._opened_for_writing()
            self._is_changing = True
            try:
                with self._writer as db:
                    yield db
            finally:
                self._is_changing = False

    def empty_log(self) -> None:
        """Leave nothing of what was deleted in the log beside the file."""
        with self._explained():
            if self._writer:
                self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        """Fold the log into the file."""
        if self._writer:
            self._writer.close()
            self._writer = None

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            if (cause := _cause(error)) == _DAMAGED:
                self._abandon_writer()
            raise Unusable(cause) from None

    def _abandon_writer(self) -> None:
        """The last connection to close folds the log into the file, unless it is a reader. So a reader closes last."""
        if self._writer:
            self._checked = ()
            with suppress(sqlite3.Error), closing(self._reader()) as reader:
                with suppress(sqlite3.Error):
                    _has_tables(reader)
                self.close()
            self.close()

    def _reader(self) -> sqlite3.Connection:
        """With no log beside the file, `immutable` keeps SQLite from making one."""
        if not Path(f"{self.path}-wal").exists():
            return self._connect("immutable=1")
        # The lock that a shared drive needs cannot be had on a file that is open only for reading.
        return self._connect("mode=rw" if self._is_on_shared_drive else "mode=ro")

    @cached_property
    def _is_on_shared_drive(self) -> bool:
        return is_on_shared_drive(self.path.resolve())

    def _connect(self, mode: str) -> sqlite3.Connection:
        """Connections share the log through memory, which a network's drive cannot give. So there, one has it alone.

        See "Use of WAL Without Shared-Memory" in SQLite's documentation.
        """
        uri = f"{sqlite_uri(self.path.resolve())}?{mode}"
        db = sqlite3.connect(uri, _SECONDS_FOR_A_LOCK, check_same_thread=False, uri=True)
        if self._is_on_shared_drive:
            db.execute("PRAGMA locking_mode=EXCLUSIVE")
        return db

    def _check(self) -> None:
        """Read the whole file through, unless it is unchanged since the last time."""
        file = self.path.stat()
        if self._checked != (file.st_ino, file.st_size, file.st_mtime_ns):
            with closing(self._reader()) as db:
                self._fault = _fault_in(db)
            self._checked = file.st_ino, file.st_size, file.st_mtime_ns
        if self._fault:
            raise Unusable(self._fault)

    def _check_for_writing(self) -> None:
        if self._writer and self._written_file:
            # SQLite would go on writing to a file that no longer has a name, and all of that would be lost.
            if not (self.path.exists() and os.path.samestat(self._written_file, self.path.stat())):
                raise Unusable(_MOVED)
        elif self.path.exists():
            self._check()
        if _is_read_only(self.path) or _is_read_only(self.path.parent):
            raise Unusable(_READ_ONLY)

    def _opened_for_writing(self) -> sqlite3.Connection:
        if not self.path.exists():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.touch(0o600)
        db = self._connect("mode=rw")
        try:
            db.executescript(
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA foreign_keys=1; PRAGMA secure_delete=1"
            )
            _bring_up_to_date(db)
        except sqlite3.Error:
            db.close()
            raise
        self._written_file = self.path.stat()
        return db


def _format_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _has_tables(db: sqlite3.Connection) -> bool:
    return _format_of(db) > 0


def _bring_up_to_date(db: sqlite3.Connection) -> None:
    """It is one transaction, so a file is wholly in its old format or its new one, wherever the work is cut off."""
    if _format_of(db) >= FORMAT:
        return
    with db:
        db.execute("BEGIN IMMEDIATE")  # Another Oddsmith may have got there first, so the format is read again.
        for version in range(_format_of(db), FORMAT):
            for statement in _STEPS[version].split(";"):
                db.execute(statement)
            db.execute(f"PRAGMA user_version = {version + 1}")
