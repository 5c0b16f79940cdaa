"""A room keeps its rule sheet, in format 2 of the rooms file."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from devices import started

from oddsmith._rulesheets.links import pack
from oddsmith._server.rooms import database
from oddsmith._server.rooms.settings import RoomSettings
from oddsmith._server.rooms.store import Opening, Store
from oddsmith._web.lab import Source

JAR = """\
Game: Jar & lid
Rule extra: 0
Bag jar: 1 (3), 2  # A private remark
Results: score
Draw from jar as token
Set score to token + extra
"""
TESTS = Path(__file__).parents[1]
FORMAT_1 = [TESTS / "server" / "rooms_format_1.sql", *sorted(TESTS.glob("released/keepsakes/*.sql"))]


@pytest.mark.parametrize("game", ["sheet", "jar"], ids=["from a link", "from a file"])
def test_a_room_opens_whole_with_no_file_and_no_link(tmp_path, game):
    with started(tmp_path, Source("jar.odds", JAR)) as device:
        code = device.opens(game, **{"set.extra": 10}, **({"sheet": pack(JAR)} if game == "sheet" else {}))
        assert device.joins(code).send("POST", f"/class/{code}/enter", key="a", value=12) == 200
        cookies = device.client.cookies
    with started(tmp_path) as device:
        device.client.cookies = cookies
        assert device.send("POST", f"/class/{code}/play", game=1, moves="e") == 200, device.text
        assert device.send("GET", f"/room/{code}/live", theory=1) == 200
        assert "11.25" in device.words() and 'id="edited"' not in device.text
        assert f'href="/games/sheet/class?sheet={pack(JAR)}&set.extra=10&' in device.text
        assert "2 games" in device.verdict(code)
        assert [(row["source"], row["rule: extra"]) for row in device.exported(code)] == [
            ("real", "10"),
            ("device", "10"),
        ]
        assert "''jar-lid-20" in device.client.get(f"/room/{code}/results.csv").headers["content-disposition"]


def test_rooms_of_two_sheets_do_not_share_their_theory(tmp_path):
    with started(tmp_path) as device:
        for text, mean in ((JAR, "1.25"), (JAR.replace("(3)", "(4)"), "1.2")):
            device.send("GET", f"/room/{device.opens('sheet', sheet=pack(text))}/live", theory=1)
            assert mean in device.words().split()


@pytest.mark.parametrize("has_mistake", [False, True])
def test_nothing_that_a_pupil_is_sent_holds_the_sheet(tmp_path, has_mistake):
    text = JAR + ("Draw 9 from jar as more  # A private remark\n" if has_mistake else "")
    with closing(Store(tmp_path)) as store:
        code = store.open(Opening("sheet", "Jar", RoomSettings(()), "score", calling=False, sheet=text)).code
    with started(tmp_path) as device:
        home = f"/class/{code}"
        sent = [device.client.get(home).text, device.joins(code).text]
        for method, part, query in (
            ("GET", "/live", {}),
            ("GET", "/play", {}),
            ("GET", "/play", {"moves": "e"}),
            ("GET", "/play", {"moves": "nonsense"}),
            ("POST", "/play", {"moves": "e"}),
            ("POST", "/enter", {"key": "a", "value": 7}),
            ("GET", "/live", {}),
        ):
            device.send(method, home + part, **query)
            sent.append(f"{device.reply} {device.text}")
    assert ("has a mistake" in sent[-1]) == has_mistake
    for secret in (pack(text)[:20], "sheet=", "private remark", "Bag jar", "from jar as"):
        assert secret not in "".join(sent)


def made_from(script, folder):
    with closing(sqlite3.connect(folder / "rooms.sqlite")) as db:
        db.executescript(script.read_text(encoding="utf-8"))
    return contents(folder)


def contents(folder):
    """The file's format, and the rows of each table."""
    with closing(sqlite3.connect(folder / "rooms.sqlite")) as db:
        tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()]
        rows = {name: db.execute(f"SELECT * FROM {name}").fetchall() for name in tables}
        return db.execute("PRAGMA user_version").fetchone()[0], rows


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("script", FORMAT_1, ids=lambda path: path.stem)
def test_an_older_format_is_read_as_it_stands_and_migrated_by_the_first_change(tmp_path, script, version):
    made_from(script, tmp_path)
    if version == 2:
        with closing(sqlite3.connect(tmp_path / "rooms.sqlite")) as db:
            db.executescript(f"{database._FORMAT_2} UPDATE rooms SET most_games = 5; PRAGMA user_version = 2;")
    _, before = contents(tmp_path)
    with closing(Store(tmp_path)) as store:
        rooms = store.rooms()
        assert rooms and contents(tmp_path) == (version, before)
        with store.database.changing():
            pass
    added = {"rooms": 5, "pupils": 2} if version == 1 else {"rooms": 2, "pupils": 1}
    longer = {table: [(*row, *[None] * columns) for row in before[table]] for table, columns in added.items()}
    assert contents(tmp_path) == (3, before | longer | {"games": [], "steps": [], "choices": []})
    with closing(Store(tmp_path)) as store:
        opened = store.open(Opening("sheet", "Jar", RoomSettings(()), "score", calling=False, sheet=JAR))
        assert store.rooms() == [opened, *rooms] and opened.sheet == JAR


def test_a_migration_that_is_cut_off_loses_nothing(tmp_path, monkeypatch):
    """The files are copied just before each statement, which is what a killed process would leave behind."""
    before, moments = made_from(FORMAT_1[0], tmp_path), []
    migrate = database._bring_up_to_date

    def watched(db):
        db.execute("PRAGMA cache_spill = 1")
        db.set_trace_callback(lambda _: moments.append({file.name: file.read_bytes() for file in tmp_path.iterdir()}))
        migrate(db)
        db.set_trace_callback(None)

    with monkeypatch.context() as patch, closing(Store(tmp_path)) as store:
        patch.setattr(database, "_bring_up_to_date", watched)
        store.change(store.rooms()[0], paused=1)
    after = contents(tmp_path)
    assert len(moments) >= 4
    for number, files in enumerate(moments):
        (folder := tmp_path / str(number)).mkdir()
        for name, data in files.items():
            (folder / name).write_bytes(data)
        with closing(Store(folder)) as store:
            assert store.database.trouble() is None and contents(folder) == before
            store.change(store.rooms()[0], paused=1)
        assert contents(folder) == after


def test_a_migration_that_fails_half_way_is_undone(tmp_path, monkeypatch):
    before = made_from(FORMAT_1[0], tmp_path)
    monkeypatch.setattr(database, "_STEPS", (*database._STEPS[:2], f"{database._FORMAT_3} DROP TABLE missing;"))
    with closing(Store(tmp_path)) as store, pytest.raises(database.Unusable):
        store.change(store.rooms()[0], paused=1)
    assert contents(tmp_path) == before


def test_a_room_of_format_2_always_opens(tmp_path):
    """Do not change this: stored rooms are a promise."""
    made_from(FORMAT_1[0], tmp_path)
    with closing(sqlite3.connect(tmp_path / "rooms.sqlite")) as db:
        db.executescript("""
            ALTER TABLE rooms ADD COLUMN sheet TEXT;
            ALTER TABLE rooms ADD COLUMN mystery TEXT;
            ALTER TABLE rooms ADD COLUMN most_games INTEGER;
            ALTER TABLE pupils ADD COLUMN guess TEXT;
            UPDATE rooms SET game = 'sheet', settings = '[]', result = 'face', sheet = 'Roll die as face';
            PRAGMA user_version = 2;""")
    with started(tmp_path) as device:
        assert device.joins("ABCD2345").send("POST", "/class/ABCD2345/enter", key="new", value=7) == 400
        assert "cannot give face = 7" in device.text
