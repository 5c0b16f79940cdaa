"""What only a browser can show about the cover: its history, and what lingers while a film plays."""

from devices import Device

PARTNERS = "/games/bluff/play?as.first=person&as.second=person"


def test_back_and_a_reload_come_to_the_cover(server, tabs):
    tab = tabs(server.address + PARTNERS, viewport={"width": 390, "height": 800})
    assert "Only you saw" in tab.click("#uncover").text()
    assert not tab.click("#move-0").violations() and not tab.overflows()
    tab.page.go_back()
    tab.page.wait_for_selector("text=Pass the device to Sun")
    assert "Only you saw" not in tab.page.content()
    tab.settled().click("#uncover").page.reload()
    assert tab.settled().has("#cover") and "Only you saw" not in tab.page.content()


def test_no_copy_of_a_private_page_stands_in_while_a_film_plays(server, tabs):
    tab = tabs(server.address + PARTNERS, reduced_motion="no-preference").click("#uncover")
    tab.page.keyboard.press("Escape")
    tab.page.evaluate("() => { Animation.prototype.__defineGetter__('finished', () => new Promise(() => {})) }")
    tab.click("#move-0")
    assert tab.has(".held") and "Only you saw" not in tab.page.content()


def test_a_room_takes_a_game_with_secrets_and_its_links_hold_only_the_pupils_moves(server):
    teacher = Device(server)
    code = teacher.opens("rps", **{"set.rounds": 2})
    pupil = Device(server).joins(code)
    assert pupil.send("GET", f"/class/{code}/play", game=1, moves="p0") == 200
    assert pupil.reply["address"].endswith("moves=p0")
    assert pupil.send("POST", f"/class/{code}/play", game=1, moves="p0.p1") == 200
    assert len(teacher.exported(code)) == 1
