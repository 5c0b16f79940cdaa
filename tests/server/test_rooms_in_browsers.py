"""A room never loses, doubles or misjudges what is entered in a browser."""

import re

import pytest
from devices import Device

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
PAST_A_DOUBLE_TAP_MS = 700


def sees(tab, text):
    tab.page.wait_for_selector(f"main >> text={text}")
    return True


def middle(tab, selector):
    """It is found and measured in one step, since the page may be drawn afresh at any moment."""
    measure = """selector => {
        const found = document.querySelector(selector);
        found.scrollIntoView({ block: "nearest" });
        const box = found.getBoundingClientRect();
        return [box.x + box.width / 2, box.y + box.height / 2];
    }"""
    return tab.page.evaluate(measure, selector)


def all_sent(tab):
    tab.page.wait_for_function("() => localStorage.getItem('outbox') === '[]'")


class Lesson:
    """A room whose teacher is a plain Device, unless the test opens the `projector`."""

    def __init__(self, server, tabs, game="craps", **query):
        self.server, self.tabs, self.teacher = server, tabs, Device(server)
        self.code = self.teacher.opens(game, **query)

    def projector(self):
        return self.tabs(f"{self.server.address}/teach/{self.teacher.client.cookies['room']}")

    def pupil(self, **options):
        return self.tabs(f"{self.server.address}/class/{self.code}", **options).click("#join")

    def control(self, **fields):
        assert self.teacher.send("POST", f"/room/{self.code}/control", **fields) == 200

    def column(self, name):
        return [row[name] for row in self.teacher.exported(self.code)]


@pytest.fixture
def lesson(server, tabs):
    return Lesson(server, tabs, result="rolls")


def test_a_double_click_counts_once_and_the_same_result_can_still_come_twice(lesson):
    pupil = lesson.pupil()
    pupil.page.dblclick("#value-2")
    assert sees(pupil, "That was a double tap") and sees(pupil, "You: 1 game")
    pupil.page.wait_for_timeout(PAST_A_DOUBLE_TAP_MS)
    pupil.click("#value-2", "#value-3")
    assert sees(pupil, "your game 3") and lesson.column("rolls") == ["3", "3", "4"]

    # The second click of a double click comes after the page has been drawn afresh, with another result to take back.
    pupil.page.mouse.click(*middle(pupil, "#take-back"))
    assert sees(pupil, "your game 2")
    pupil.page.mouse.down(click_count=2)
    pupil.page.mouse.up(click_count=2)
    assert sees(pupil.click("#value-0"), "Saved: 1") and lesson.column("rolls") == ["3", "3", "1"]


def test_a_double_tap_counts_once(lesson):
    pupil = lesson.pupil(**PHONE)
    x, y = middle(pupil, "#value-0")
    touch = pupil.page.context.new_cdp_session(pupil.page)
    now = pupil.page.evaluate("Date.now()") / 1000
    for at, kind in enumerate(["touchStart", "touchEnd"] * 2):  # Stated times, so that a busy machine does not matter.
        points = [{"x": x, "y": y}] if kind == "touchStart" else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": now + at * 0.06})
    assert sees(pupil, "That was a double tap")
    all_sent(pupil)
    assert lesson.column("rolls") == ["1"]


def test_a_result_whose_answer_is_lost_is_sent_again_and_counts_once(lesson):
    pupil = lesson.pupil()
    pupil.page.route("**/enter?*", lambda route: (route.fetch(), route.fulfill(body="")))
    before = middle(pupil, "#value-0")
    assert sees(pupil.click("#value-0"), "Not saved yet: 1") and middle(pupil, "#value-0") == before
    pupil.page.unroute_all(behavior="wait")
    all_sent(pupil)
    assert lesson.column("rolls") == ["1"]


def test_two_tabs_keep_each_others_waiting_results_and_a_refusal_stays_in_sight(lesson):
    first = lesson.pupil()
    second = first.page.context.new_page()
    second.goto(first.page.url)
    second.wait_for_selector("#value-0")
    first.page.context.route("**/enter?*", lambda route: route.fulfill(body=""))
    first.type("#value", "0").click("#value-0")
    second.click("#value-1")
    second.wait_for_selector("text=Not saved yet: 3")
    second.close()
    first.page.context.unroute("**/enter?*")
    assert sees(first.go(first.page.url), "You: 2 games")
    assert lesson.column("rolls") == ["1", "2"]
    first.page.context.route("**/enter?*", lambda route: route.fulfill(body=""))
    first.type("#value", "-3").click("#value-4").page.context.unroute("**/enter?*")
    assert sees(first, "You: 3 games") and "“-3” was not saved" in first.text("#refused")


def test_the_verdict_follows_the_results(server, lesson):
    teacher, pupil = lesson.projector(), Device(server).joins(lesson.code)
    assert "no results yet" in teacher.click("#judge").text("#verdict")
    pupil.send("POST", f"/class/{lesson.code}/enter", key="first", value=3)
    teacher.page.wait_for_selector("#verdict >> text=1 game")
    for key in range(29):
        pupil.send("POST", f"/class/{lesson.code}/enter", key=key, value=20)
    teacher.page.wait_for_selector("#verdict >> text=30 games")
    assert "more than chance explains" in teacher.click("#theory").text("#verdict")
    teacher.click("td button")
    teacher.page.wait_for_selector("#verdict >> text=29 games")


def test_a_paused_room_lets_a_pupil_in_and_keeps_what_is_half_typed(lesson):
    lesson.control(paused=1)
    pupil = lesson.pupil()
    assert sees(pupil, "has paused the room") and pupil.page.is_disabled("#value-0")
    lesson.control(paused=0)
    pupil.page.fill("#value", "25")
    lesson.control(paused=1)
    assert sees(pupil, "has paused the room")
    lesson.control(paused=0)
    assert sees(pupil.click("text=Enter"), "Saved: 25")


def test_a_game_that_is_finished_is_never_offered_again(lesson):
    pupil = lesson.pupil().click("#tab-device")
    first_game = pupil.page.url
    lesson.control(paused=1)
    assert sees(pupil.click("#finish"), "Not saved yet: 1. The teacher has paused")
    with pupil.page.expect_request(re.compile(r"play\?game=1&moves")):
        pupil.click("#again")
    pupil.page.wait_for_selector("[data-enter]")
    lesson.control(paused=0)
    assert sees(pupil, "You: 1 game")
    assert "game=2" in pupil.go(first_game).page.url


def test_the_devices_of_a_deleted_room_say_so_and_stop_asking(lesson):
    pupil, teacher = lesson.pupil(), lesson.projector()
    pupil.page.route("**/enter?*", lambda route: route.fulfill(body=""))
    assert sees(pupil.click("#value-4"), "Not saved yet")
    lesson.teacher.send("POST", f"/room/{lesson.code}/delete")
    assert sees(pupil, "The teacher has deleted this room") and sees(teacher, "the room has been deleted")
    pupil.page.unroute("**/enter?*")
    assert sees(pupil, "“5” was not saved")
    asked = []
    for tab in (pupil, teacher):
        tab.page.on("request", lambda request: asked.append(request.url))
    pupil.page.wait_for_timeout(2500)  # Longer than it waits between tries.
    assert asked == [] and pupil.violations() == []


def test_bingo_shows_its_pattern_and_never_puts_new_game_under_the_callers_pointer(server, tabs):
    lesson = Lesson(server, tabs, "bingo", calling=1, **{"set.size": 3, "set.per_column": 3, "set.pattern": "corners"})
    teacher, pupil = lesson.projector(), lesson.pupil(**PHONE)
    assert "Cover every yellow square" in teacher.text("#aim") and "yellow" in pupil.text("#aim")
    shaded = pupil.page.eval_on_selector_all(".squares button", "all => all.map(each => each.matches('.needed'))")
    assert [square for square, is_shaded in enumerate(shaded) if is_shaded] == [0, 2, 6, 8]
    pupil.page.dblclick(".squares button")
    assert pupil.has(".squares td:first-child [aria-pressed=true]")

    for calls in range(1, 10):
        lesson.control(calls=calls)
    assert sees(teacher, "9 calls so far")
    pointer = middle(teacher, "#call")
    assert sees(pupil.click("#claim"), "You have a Bingo") and sees(teacher, "Bingo for")
    assert teacher.page.evaluate("([x, y]) => document.elementFromPoint(x, y).id", pointer) == "call"

    teacher.click("td button").page.wait_for_selector("text=Bingo for", state="detached")
    pupil.page.wait_for_selector("text=You have a Bingo", state="detached")
    assert sees(pupil.click("#claim"), "You have a Bingo")
    assert not pupil.overflows()


def test_new_results_do_not_push_another_under_the_pointer_that_is_removing_one(server, lesson):
    teacher, pupil = lesson.projector(), Device(server).joins(lesson.code)
    pupil.send("POST", f"/class/{lesson.code}/enter", key="wrong", value=99)
    assert sees(teacher, "rolls: 99")
    x, y = middle(teacher.settled(), "td button")
    teacher.page.clock.set_fixed_time(0)  # The page cannot tell how long the pointer has been there.
    teacher.page.mouse.move(x, y)
    with teacher.page.expect_response("**/live?*"):
        pupil.send("POST", f"/class/{lesson.code}/enter", key="right", value=2)
    teacher.page.wait_for_timeout(300)
    teacher.page.mouse.click(x, y)
    assert sees(teacher, "rolls: 2")
    teacher.page.wait_for_selector("text=rolls: 99", state="detached")
    assert lesson.column("rolls") == ["2"]
