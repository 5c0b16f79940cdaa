"""A user's own game can have pieces to print, and a class activity that is not Bingo."""

import re
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from browsing import Server
from devices import Device
from pypdf import PdfReader
from starlette.testclient import TestClient

from oddsmith._server.rooms.door import Door
from oddsmith._server.rooms.routes import room_routes
from oddsmith._server.rooms.store import Store
from oddsmith._web.app import Here, application
from oddsmith._web.lab import Lab, Source

SAFARI = '''
from oddsmith import End, Game, hook
from oddsmith.lessons import ClassActivity, Piece

ANIMALS = {"Land": ["lion", "zebra", "elephant"], "Water": ["otter", "<b>eel</b>", "crab"]}
EVERY = [animal for row in ANIMALS.values() for animal in row]
WHEEL = '<svg viewBox="0 0 90 90"><circle cx="45" cy="45" r="40" fill="gold"/><text x="20" y="50">Spin me</text></svg>'


class Safari(Game):
    """Animals are seen in a random order, until some jeep has seen all three on its list."""

    jeeps: int = 1

    def turn(self, state, table):
        lists = [set(table.draw(EVERY, 3, sort=True)) for _ in range(self.jeeps)]
        return End(sightings=min(max(map(EVERY.index, wanted)) for wanted in lists) + 1)

    @hook
    def printable_pieces(self):
        return {
            "spinner": Piece("Spinner", text="Cut it out.", pictures=[WHEEL]),
            "score-sheet": Piece("Score sheet", table=[["Trip", "Sightings"], [1, ""], [2, ""]]),
            "lists": Piece("Lists", cards=self.jeeps),
        }

    @hook
    def class_activity(self):
        return ClassActivity(
            calls=ANIMALS,
            cards=lambda table: [*table.draw(EVERY, 3, sort=True), None],
            columns=["See", "them", "all", "!"],
            lines=[range(4)],
            aim="See every animal on your list.",
            win="full jeep",
            thing="animal",
            spoken=str.upper,
            result="sightings",
            rule="jeeps",
        )
'''


@contextmanager
def lab_with(folder, *texts):
    """A lab whose pages are made in this process, with a game file for each text."""
    runner, store = Here(Lab([Source("safari.py", text) for text in texts])), Store(folder)
    with closing(store), TestClient(application(runner, room_routes(store, runner, Door(False, "")))) as client:
        yield client


@pytest.fixture
def safari(tmp_path):
    """A real server, whose workers must send it the cards."""
    (tmp_path / "safari.py").write_text(SAFARI, encoding="utf-8")
    with Server(tmp_path, "safari.py") as running:
        yield running


@pytest.fixture
def printing(oddsmith, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(piece, *flags, source=SAFARI):
        Path("safari.py").write_text(source, encoding="utf-8")
        done = oddsmith("print", piece, "safari.py", "--seed", 1, "--out", "out.pdf", *flags)
        if done.code:
            return done.err
        return " ".join(" ".join(page.extract_text() for page in PdfReader("out.pdf").pages).split())

    return run


def test_a_games_own_pieces_are_printed(printing):
    assert "Spinner Cut it out. Spin me" in printing("spinner")
    assert "Score sheet Trip Sightings 1 2" in printing("score-sheet")
    assert "score-sheet" in printing("cards")


def test_its_cards_are_all_different_and_its_call_sheet_names_the_first_winner(printing):
    text = printing("lists", "--set", "jeeps=20", "--caller", "--per-page", 6)
    cards = [set(card.split()) for card in re.findall(r"See them all ! (.*?) FREE Card", text)]
    assert len(set(map(frozenset, cards))) == 20
    calls = [animal.lower() for animal in re.findall(r"\d (LION|ZEBRA|ELEPHANT|OTTER|<B>EEL</B>|CRAB)", text)]
    assert f"The first full jeep comes on call 3, for card {cards.index(set(calls[:3])) + 1}." in text
    assert "Bingo" not in text and "umber" not in text
    assert "only 20 different cards, not 21" in printing("lists", "--set", "jeeps=21")


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('"spinner":', '"key":', "cannot be called 'key'"),
        ("pictures=[WHEEL]", "pictures=WHEEL", "pictures as a list"),
        ('[2, ""]', "[2]", "as long as its header"),
        ("calls=ANIMALS", "calls=EVERY", "rows of calls"),
        ("calls=ANIMALS", 'calls={**ANIMALS, "Air": ["lion"]}', "each only once"),
        ("sort=True), None]", 'sort=True), "yeti"]', "'yeti' on it, which is never called"),
        ("sort=True), None]", "sort=True)]", "do not fill rows of 4"),
        ("lines=[range(4)]", "lines=[range(5)]", "from 0 to 3"),
        ('rule="jeeps"', 'rule="vans"', "not one of the game's rules"),
        ("spoken=str.upper", "spoken=lambda animal: 1 / 0", "safari.py, line"),
    ],
)
def test_a_mistake_in_a_hook_is_explained(printing, old, new, complaint):
    assert SAFARI.count(old) == 1
    assert complaint in printing("lists", source=SAFARI.replace(old, new))


def test_the_lesson_and_class_tabs_offer_what_the_game_has(tmp_path):
    with lab_with(tmp_path, SAFARI) as client:
        lesson = client.get("/games/safari/lesson").text
        assert re.findall(r'id="print-([\w-]+)', lesson)[-3:] == ["spinner", "score-sheet", "lists"]
        assert "per_page" in lesson and "per_page" not in client.get("/games/craps/lesson").text
        assert client.get("/games/safari/score-sheet.pdf").content.startswith(b"%PDF")
        assert "call the animals" in client.get("/games/safari/class").text
        assert "open-calling" not in client.get("/games/craps/class").text


def test_a_room_calls_a_games_own_activity_in_its_own_words(safari):
    teacher = Device(safari)
    code = teacher.opens("safari", calling=1, **{"set.jeeps": 2})
    pupils, lists = [Device(safari).joins(code) for _ in range(2)], []
    for pupil in pupils:
        pupil.send("GET", f"/class/{code}/live")
        lists.append(set(re.findall(r'aria-pressed="false" *>(.*?)</button>', pupil.text)))
        assert "Tap each animal" in pupil.text and "Full jeep!" in pupil.text
    assert "<b>eel" not in pupil.client.get(f"/class/{code}/live").text
    seen = set()
    while not any(wanted <= seen for wanted in lists):
        assert pupil.send("POST", f"/class/{code}/claim", round=1) == 400 and "do not make a full jeep" in pupil.text
        teacher.send("POST", f"/room/{code}/control", calls=len(seen) + 1)
        teacher.send("GET", f"/room/{code}/live")
        seen.add(re.search(r'id="ball"[^>]*>(.*?)</p>', teacher.text)[1].lower())
    winner = next(pupil for pupil, wanted in zip(pupils, lists, strict=True) if wanted <= seen)
    assert winner.send("POST", f"/class/{code}/claim", round=1) == 200
    teacher.send("GET", f"/room/{code}/live")
    assert f"Full jeep for {winner.name}, on call {len(seen)}" in teacher.text and "Call an animal" in teacher.text
    assert "/games/safari/answer?set.jeeps=2&q=E%28sightings%29" in teacher.text and "Bingo" not in teacher.text
    assert [(row["sightings"], row["rule: jeeps"]) for row in teacher.exported(code)] == [(str(len(seen)), "2")]


def test_a_room_is_full_when_there_are_no_more_different_cards(tmp_path):
    with lab_with(tmp_path, SAFARI) as client:
        device = Device(client=client)
        code, statuses = device.opens("safari", calling=1), []
        for number in range(21):
            client.cookies = {"device": f"device-{number}"}
            statuses.append(device.send("POST", f"/class/{code}/join"))
        assert statuses == [200] * 20 + [400] and "full" in device.text


def test_a_called_room_says_when_its_file_is_edited_and_is_exported_without_it(tmp_path):
    plain = SAFARI.replace('result="sightings",', "").replace('rule="jeeps",', "")
    with lab_with(tmp_path, plain) as client:
        device = Device(client=client)
        device.joins(code := device.opens("safari", calling=1))
        for calls in range(1, 7):
            device.send("POST", f"/room/{code}/control", calls=calls)
        assert device.send("POST", f"/class/{code}/claim", round=1) == 200
        assert device.send("GET", f"/room/{code}/live") == 200
        assert "/answer" not in device.text and "has been edited" not in device.text
        cookies = client.cookies
    with lab_with(tmp_path, plain.replace("crab", "prawn")) as client:
        client.cookies = cookies
        assert "has been edited" in client.get(f"/room/{code}/live").text
    with lab_with(tmp_path) as client:
        client.cookies = cookies
        assert [(row["claimed on"], row["cards"]) for row in Device(client=client).exported(code)] == [("6", "1")]
