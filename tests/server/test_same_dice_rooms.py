"""A room with the same dice for everyone, as its devices use it."""

import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from browsing import Server
from devices import Device, started

from oddsmith._rulesheets.links import pack
from oddsmith._web.lab import Source

SHEETS = Path(__file__).parents[1] / "class" / "push_your_luck"
SHORT = {"mode": "shared", "set.rounds": 2}


class Lesson:
    """A teacher and some pupils."""

    def __init__(self, server, pupils=3, game="skunk", **query):
        self.teacher = Device(server)
        self.code = self.teacher.opens(game, **(query or SHORT))
        self.pupils = [Device(server).joins(self.code) for _ in range(pupils)]

    def projector(self):
        assert self.teacher.send("GET", f"/room/{self.code}/live") == 200
        return self.teacher.words()

    def device(self, number):
        assert self.pupils[number].send("GET", f"/class/{self.code}/live") == 200
        return self.pupils[number].words()

    @property
    def place(self):
        self.projector()
        return {name: re.search(rf'name="{name}" value="(\d+)', self.teacher.text)[1] for name in ("game", "at")}

    def control(self, step, **more):
        return self.teacher.send("POST", f"/room/{self.code}/control", **{"step": step, **self.place, **more})

    def choose(self, number, choice, **more):
        query = {"choice": choice, "times": 1, **self.place, **more}
        return self.pupils[number].send("POST", f"/class/{self.code}/move", **query)

    def roll(self, typed, going=None):
        """Real dice, after any choice."""
        if going is not None:
            assert [self.choose(number, "go") for number in going] == [200] * len(going)
            assert self.control("close") == 200
        assert not typed or self.control("roll", typed=typed) == 200, self.teacher.text


def test_scores_keep_themselves_through_a_game_with_a_sleeper_and_a_late_arrival(server):
    lesson = Lesson(server)
    lesson.roll("3 4")
    lesson.roll("6 6", going=[0, 1])
    assert "You have stopped, with 7 for the round" in lesson.device(2)
    lesson.pupils.append(Device(server).joins(lesson.code))
    lesson.roll("1 5", going=[1])
    assert "That roll ended your round, with 0 for the round" in lesson.device(1)
    lesson.roll("2 3")
    lesson.roll("4 4", going=[3])
    lesson.roll("", going=[])
    shown = lesson.projector()
    assert f"First place: {lesson.pupils[0].name}" in shown and "Round 1 3, 4 6, 6 1, 5" in shown
    assert "Stop at the first chance 12 " in shown and "Perfect player" in shown
    scores = {row["pupil"]: row["score"] for row in lesson.teacher.exported(lesson.code)}
    assert [scores[pupil.name] for pupil in lesson.pupils] == ["24", "5", "12", "20"]

    lesson.pupils.append(Device(server).joins(lesson.code))
    assert "You will be in the next game" in lesson.device(4)
    place = lesson.place
    assert [lesson.control("again", **place) for _ in range(2)] == [200, 200]
    assert lesson.place == {"game": "2", "at": "0"} and "You are in." in lesson.device(4)


def test_repeated_and_late_requests_change_nothing(server):
    lesson = Lesson(server)
    start = lesson.place
    with ThreadPoolExecutor(4) as pool:
        twins = [Device(server, lesson.teacher.client.cookies) for _ in range(4)]
        rolling = {"step": "roll", "typed": "3 4", **start}
        assert set(pool.map(lambda twin: twin.send("POST", f"/room/{lesson.code}/control", **rolling), twins)) == {200}
    first = lesson.place
    assert first["at"] == "1"
    for choice, times in (("stop", 1), ("go", 1), ("go", 2), ("stop", 1)):
        lesson.choose(0, choice, times=times)
    lesson.roll("2 2", going=[])
    before = lesson.projector()
    assert [lesson.choose(1, "go", **first), lesson.control("roll", **first), lesson.control("end", **start)] == [
        200
    ] * 3
    assert lesson.projector() == before and "0 of 1 have chosen" in before and "In your pot 11" in lesson.device(0)


def test_a_choice_that_races_the_close_counts_wholly_or_not_at_all(server):
    lesson = Lesson(server, pupils=8)
    lesson.roll("3 4")
    move = {"choice": "go", "times": 1, **lesson.place}
    with ThreadPoolExecutor(9) as pool:
        sent = [pool.submit(pupil.send, "POST", f"/class/{lesson.code}/move", **move) for pupil in lesson.pupils]
        assert lesson.control("close") == 200 and {each.result() for each in sent} == {200}
    with closing(sqlite3.connect(server.folder / "data" / "rooms.sqlite")) as db:
        ours = "JOIN rooms ON rooms.id = room WHERE code = ?"
        chose = [str(pupil) for (pupil,) in db.execute(f"SELECT pupil FROM choices {ours} ORDER BY 1", [lesson.code])]
        steps = [step for (step,) in db.execute(f"SELECT step FROM steps {ours} ORDER BY place", [lesson.code])]
    assert steps == ["r3 4", "c" + " ".join(chose)]


def test_no_page_shows_a_choice_early_or_the_seed(server):
    lesson = Lesson(server)
    lesson.roll("3 4")
    other = lesson.device(1)
    lesson.choose(0, "go")
    going = lesson.projector()
    lesson.choose(0, "stop", times=2)
    assert (lesson.device(1), lesson.projector()) == (other, going) and "You chose Stop" in lesson.device(0)
    with closing(sqlite3.connect(server.folder / "data" / "rooms.sqlite")) as db:
        ((seed,),) = db.execute("SELECT seed FROM rooms WHERE code = ?", [lesson.code])
    for text in (lesson.pupils[0].text, lesson.teacher.text):
        assert seed not in text and "seed" not in text and not re.search(r"(?<![\d.])\d{12}", text)


def test_a_device_cannot_roll_choose_out_of_turn_or_enter_a_score(server):
    lesson = Lesson(server)
    pupil, place = lesson.pupils[0], lesson.place
    assert pupil.send("POST", f"/room/{lesson.code}/control", step="roll", typed="6 6", **place) == 403
    assert lesson.choose(0, "go") == lesson.choose(0, "r6 6") == 400
    assert pupil.send("POST", f"/class/{lesson.code}/enter", key="a", value=500) == 400
    assert lesson.place == place
    lesson.roll("3 4")
    lesson.roll("2 2", going=[1])
    assert lesson.choose(0, "go") == 400 and "nothing to choose" in pupil.text


def test_real_dice_are_checked_and_come_only_after_the_choices_close(server):
    lesson = Lesson(server)
    for typed, cause in (
        ("7 1", "cannot come up"),
        ("11", "could be a total"),
        (" ", "Type what"),
        ("1" * 999, "up to"),
    ):
        assert lesson.control("roll", typed=typed) == 400 and cause in lesson.teacher.text
    lesson.roll("3 4")
    assert lesson.control("roll", typed="2 2") == 400 and "Close the choices" in lesson.teacher.text
    assert lesson.place["at"] == "1"


def test_the_pages_say_in_words_who_is_still_to_choose_and_what_was_lost(server):
    lesson = Lesson(server, 1, **SHORT | {"set.rounds": 3})
    lesson.roll("3 4")
    assert "0 of 1 have chosen. The rest will stop." in lesson.projector()
    lesson.choose(0, "stop")
    assert "1 of 1 has chosen." in lesson.projector() and "The rest" not in lesson.projector()
    lesson.roll("1 1", going=[])
    assert "That roll ended your round, and you lost 7 from your score." in lesson.device(0)


def test_a_mistyped_roll_can_be_taken_back_once(server):
    lesson = Lesson(server)
    lesson.roll("3 4")
    lesson.roll("1 4", going=[0])
    assert [lesson.control("back") for _ in range(2)] == [200, 200]
    lesson.roll("4 4")
    assert "In your pot 15" in lesson.device(0) and "Round 1 3, 4 4, 4 " in lesson.projector()


def test_a_paused_room_takes_no_roll_and_a_device_tries_again(server):
    lesson = Lesson(server)
    lesson.roll("3 4")
    lesson.control("", paused=1)
    assert (lesson.control("roll"), lesson.choose(0, "go"), lesson.place["at"]) == (400, 409, "1")


def test_a_race_ends_when_everyone_has_finished(server):
    lesson = Lesson(server, 2, "pig", **{"mode": "shared", "set.target": 8})
    lesson.roll("5")
    lesson.roll("4", going=[0])
    assert "You have finished" in lesson.device(0)
    lesson.roll("3")
    assert "The game is over" in lesson.projector()
    assert [row["rounds"] for row in lesson.teacher.exported(lesson.code)] == ["1", "2"]


def test_a_rule_sheet_plays_to_its_end_on_the_labs_dice_with_nobody_answering(server):
    sheet = (SHEETS / "while.odds").read_text(encoding="utf-8")
    lesson = Lesson(server, 1, "sheet", mode="shared", sheet=pack(sheet))
    assert [lesson.control("roll") for _ in range(6)] == [200] * 6
    assert "The game is over" in lesson.projector() and "You are in place 1 of 1" in lesson.device(0)


def test_the_perfect_player_of_a_pot_that_can_grow_for_ever_names_its_limit(server):
    sheet = (SHEETS / "rounds.odds").read_text(encoding="utf-8").replace(" or pot is at least 30", "")
    lesson = Lesson(server, 1, "sheet", mode="shared", sheet=pack(sheet.replace("3 times", "2 times")))
    lesson.roll("4")
    lesson.roll("", going=[])
    assert "Everyone stopped, which ends round 1. Everyone is back in." in lesson.projector()
    assert "You are back in." in lesson.device(0) and "Your points in each round: 4" in lesson.device(0)
    lesson.roll("1")
    assert "Perfect player, for pots up to 40 " in lesson.projector() and "16.2836" in lesson.projector()


def test_a_mistake_that_only_a_lucky_pupil_reaches_ends_the_game_and_not_the_room(server):
    sheet = (SHEETS / "rounds.odds").read_text(encoding="utf-8").replace("Roll die", "Roll big").replace("30", "3000")
    sheet = "Die big: 1 (100), 2 (300), 3 (300), 999\n" + sheet + "    Add 0 / (pot - 1998) to score\n"
    lesson = Lesson(server, 2, "sheet", mode="shared", sheet=pack(sheet))
    lesson.roll("999")
    lesson.choose(0, "go")
    lesson.control("close")
    assert lesson.control("roll", typed="999") == 400 and lesson.control("end") == 200
    assert lesson.control("again") == 200 and "Round 1" in lesson.device(0)


def test_a_game_whose_file_no_longer_fits_its_rolls_can_be_started_again(tmp_path):
    source = "from oddsmith.games import Skunk\nclass Mine(Skunk):\n    rounds = 2\n    sides = {}\n"
    with started(tmp_path, Source("mine.py", source.format(6))) as teacher:
        code = teacher.opens("mine", mode="shared")
        teacher.send("POST", f"/room/{code}/control", step="roll", typed="6 6", game=1, at=0)
        cookies = teacher.client.cookies
    with started(tmp_path, Source("mine.py", source.format(3))) as teacher:
        teacher.client.cookies = cookies
        assert teacher.send("GET", f"/room/{code}/live") == 200 and "could not go on" in teacher.text
        teacher.send("POST", f"/room/{code}/control", step="again", game=1, at=1)
        assert teacher.send("GET", f"/room/{code}/live") == 200 and "Round 1 of 2" in teacher.text


@pytest.mark.parametrize(("game", "cause"), [("craps", "nothing to choose"), ("spies", "other choices")])
def test_an_unsuitable_game_is_not_offered_and_is_refused(server, game, cause):
    teacher = Device(server)
    assert teacher.send("GET", f"/games/{game}/class") == 200 and "open-shared" not in teacher.text
    assert teacher.send("POST", f"/games/{game}/rooms", mode="shared") == 400 and cause in teacher.text


def test_three_browsers_play_through_a_reload_a_lost_network_and_a_killed_server(tmp_path, tabs):
    with Server(tmp_path) as first:
        teacher = tabs(f"{first.address}/games/skunk/class?set.rounds=2", viewport={"width": 1280, "height": 720})
        code = teacher.click("#open-shared").text("#code").replace(" ", "")
        phone = {"viewport": {"width": 390, "height": 740}}
        bold, sleepy = (tabs(f"{first.address}/class/{code}", **phone).click("#join") for _ in range(2))

        def sees(tab, selector, text):
            tab.page.wait_for_selector(f"{selector}:has-text('{text}')")

        def roll(typed):
            teacher.page.wait_for_selector("#enter-roll")
            teacher.type("#real-dice input[name=typed]", typed)

        teacher.click("#real-dice summary")
        roll("3 4")
        sees(sleepy, "#my-pot", "7")
        sleepy.page.context.set_offline(True)
        sleepy.page.click("#choose-go")
        bold.click("#choose-go")
        sees(bold, "#standing", "You chose Roll")
        assert not bold.violations() and not bold.overflows() and not teacher.violations()
        first.process.kill()

    with Server(tmp_path, port=first.address.rpartition(":")[2]):
        sees(bold.go(bold.page.url), "#standing", "You chose Roll")
        sees(teacher, "#standing", "1 of 2")
        teacher.click("#close-choices")
        roll("5 6")
        sees(bold, "#my-pot", "18")
        sleepy.page.context.set_offline(False)
        sees(sleepy, "#standing", "You have stopped, with 7")
        bold.click("#choose-stop")
        sees(teacher, "#standing", "1 of 1")
        teacher.click("#roll")
        sees(teacher, "#round-title", "Round 2 of 2")
        roll("1 4")
        sees(teacher, "#rivals", "Perfect player")
        assert teacher.text("#scoreboard") == f"1 {bold.text('#name')} 18 2 {sleepy.text('#name')} 7"
        sees(sleepy, "#standing", "place 2 of 2")
        assert not teacher.violations()
        for tab in (teacher, bold, sleepy):
            tab.page.close()
            tab.errors[:] = [error for error in tab.errors if "net::ERR" not in error]
