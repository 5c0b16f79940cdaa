"""A rooms file that cannot be used is named as the cause, and is left as it was."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from browsing import Server
from devices import Device

from oddsmith._server.rooms.database import Unusable
from oddsmith._server.rooms.settings import RoomSettings
from oddsmith._server.rooms.store import Opening, Store


def filled(folder):
    """A store whose room has one pupil with 40 results."""
    store = Store(folder)
    room = store.open(Opening("craps", "Craps", RoomSettings((("set.sides", "8"),)), "rolls", False))
    store.admit(room, "device", 1, "Calm Yak")
    pupil = store.pupil(room, "device")
    for key in range(40):
        store.enter(room, pupil, f"real {key}", "real", {"rolls": 1 + key % 5})
    return store, room, pupil


def files_in(folder):
    return {file.name: (file.read_bytes(), file.stat().st_mtime_ns) for file in folder.iterdir()}


def sql(statement):
    def spoil(path):
        with closing(sqlite3.connect(path)) as db, db:
            db.execute(statement)

    return spoil


def rewritten(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


SPOILED = {
    "cut short": (rewritten(lambda data: data[: len(data) // 2]), "is damaged"),
    "no database": (rewritten(lambda data: b"Dear diary" * 999), "is damaged"),
    "a page of noise": (rewritten(lambda data: data[:-4096] + b"\xa5" * 4096), "is damaged"),
    "all but the first page": (rewritten(lambda data: data[:4096].ljust(len(data), b"\0")), "is damaged"),
    "one digit of one result": (rewritten(lambda data: data.replace(b"rolls3", b"rolls4", 1)), "is damaged"),
    "text that is not UTF-8": (rewritten(lambda data: data.replace(b"set.sides", b"set.\xffides")), "is damaged"),
    "a table gone": (sql("DROP TABLE pupils"), "is damaged"),
    "a value that is not JSON": (sql("UPDATE results SET value = '{' WHERE entry = 1"), "is damaged"),
    "newer": (sql("PRAGMA user_version = 4"), "a newer version"),
    "another program's": (sql("PRAGMA application_id = 7"), "another program"),
}


@pytest.mark.parametrize(("spoil", "cause"), SPOILED.values(), ids=SPOILED)
def test_a_spoiled_file_is_refused_untouched_and_a_good_copy_needs_no_restart(tmp_path, spoil, cause):
    first, room, pupil = filled(tmp_path)
    first.close()
    good = first.path.read_bytes()
    spoil(first.path)
    before, store = files_in(tmp_path), Store(tmp_path)
    assert cause in store.database.trouble()
    for attempt in (store.rooms, lambda: store.change(room, paused=1), lambda: store.delete(room)):
        with pytest.raises(Unusable, match=cause):
            attempt()
    store.close()
    assert files_in(tmp_path) == before
    store.path.write_bytes(good)
    store.enter(room, pupil, "one more", "real", {"rolls": 9})
    assert len(store.entries(room)) == 41
    store.close()


@pytest.mark.parametrize("what", ["rooms.sqlite", "."])
@pytest.mark.parametrize("was_killed", [False, True])
def test_a_read_only_file_or_folder_can_be_read_whole_but_not_changed(tmp_path, what, was_killed):
    first, room, pupil = filled(tmp_path / "first")
    if not was_killed:  # Otherwise its results are still in the log.
        first.close()
    folder = Path(shutil.copytree(tmp_path / "first", tmp_path / "copy"))
    first.close()
    (folder / what).chmod(0o555)
    before, store = files_in(folder), Store(folder)
    assert len(store.entries(room)) == 40
    with pytest.raises(Unusable, match="read-only"):
        store.enter(room, pupil, "one more", "real", {"rolls": 9})
    after = files_in(folder)
    assert after.keys() == before.keys() and all(after[name] == before[name] for name in after if "-shm" not in name)
    (folder / what).chmod(0o700)
    store.enter(room, pupil, "one more", "real", {"rolls": 9})
    assert len(store.entries(room)) == 41
    store.close()


def test_a_full_disk_saves_no_half_of_a_result(tmp_path):
    store, room, pupil = filled(tmp_path)
    with store.database.changing() as db:
        db.execute("PRAGMA max_page_count = 1")  # SQLite then fails just as it does on a full disk.
    with pytest.raises(Unusable, match="is full"):
        store.enter(room, pupil, "long", "real", {"word": "x" * 50_000})
    assert not store.has(room, pupil, "long") and len(store.entries(room)) == 40
    store.close()


def test_a_file_that_is_deleted_in_a_lesson_takes_no_more_results_but_can_be_exported(tmp_path):
    store, room, pupil = filled(tmp_path / "data")
    shutil.rmtree(tmp_path / "data")
    with pytest.raises(Unusable, match="moved or deleted"):
        store.enter(room, pupil, "one more", "real", {"rolls": 9})
    assert len(store.entries(room)) == 40
    store.close()


def test_the_log_is_not_folded_into_a_file_that_is_damaged_in_a_lesson(tmp_path):
    store, room, _ = filled(tmp_path)
    store.database.empty_log()
    store.change(room, paused=1)
    rewritten(lambda data: data[:8192].ljust(len(data), b"\xa5"))(store.path)
    before = store.path.read_bytes()
    store.database.rows("PRAGMA shrink_memory")
    with pytest.raises(Unusable, match="is damaged"):
        store.counts(room, "rolls")
    with pytest.raises(Unusable, match="is damaged"):
        store.change(room, paused=0)
    store.close()
    assert store.path.read_bytes() == before


def test_the_lab_names_the_cause_goes_on_working_and_recovers(tmp_path, tabs):
    store, room, _ = filled(tmp_path / "data")
    store.close()
    good = store.path.read_bytes()
    SPOILED["a page of noise"][0](store.path)
    before = files_in(tmp_path / "data")
    with Server(tmp_path) as server:
        teacher = tabs(f"{server.address}/games/craps/class").click("#open-room")
        assert "The rooms file is damaged" in teacher.text("#trouble") and "rooms.sqlite" in teacher.text("#trouble")
        assert teacher.violations() == []
        device = Device(server, {"device": "device"})
        for path in (f"/class/{room.code}", f"/class/{room.code}/events", f"/teach/{room.secret}"):
            reply = device.client.get(path)
            assert reply.status_code == 503 and "is damaged" in reply.text
        assert files_in(tmp_path / "data") == before

        store.path.write_bytes(good)
        pupil = tabs(f"{server.address}/class/{room.code}").click("#join")
        with closing(sqlite3.connect(store.path)) as other_program:
            other_program.execute("BEGIN IMMEDIATE")
            pupil.click("#value-0").page.wait_for_selector("#outbox >> text=locked by another program")
        pupil.page.wait_for_selector("text=The class: 41 games")
        pupil.page.close()
