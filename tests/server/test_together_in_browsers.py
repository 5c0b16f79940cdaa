"""A teacher and several pupils play together, each in a browser."""

from browsing import Server

PHONE = {"viewport": {"width": 390, "height": 844}}


def joined(tabs, server, teacher, count):
    return [
        tabs(f"{server.address}/rooms", **PHONE).type("#code", teacher.text("#code")).click("#join")
        for _ in range(count)
    ]


def sees(tab, text):
    tab.page.wait_for_selector(f"main >> text={text} >> visible=true")
    return True


def chooses(tab, words):
    tab.click(f".move:text-is('{words}')")


def test_partners_play_through_a_reload_a_lost_network_and_a_killed_server(tmp_path, tabs):
    with Server(tmp_path) as server:
        teacher = tabs(f"{server.address}/games/rps/class?set.rounds=2").click("#open-pairs")
        red, blue, odd = joined(tabs, server, teacher, 3)
        assert sees(red, f"{blue.text('#name')} plays") and sees(odd, "The computer plays")
        chooses(blue, "rock")
        assert sees(blue, "You chose rock") and sees(blue.go(blue.page.url), "You chose rock")
        red.page.context.set_offline(True)
        chooses(red, "paper")
        assert sees(red, "Not saved yet: 1")
        red.page.context.set_offline(False)
        chooses(blue, "scissors")
        assert sees(blue, "You chose scissors") and sees(red, "Your move")
        server.process.kill()
    chooses(red, "rock")
    with Server(tmp_path, port=server.address.rpartition(":")[2]):
        assert sees(red, "You win 2 points!") and sees(blue, f"{red.text('#name')} wins")
        assert sees(teacher, "1 game from the class") and sees(teacher, "2 to 0")
        blue.click("#swap")
        assert sees(red, "In the next game you play blue") and sees(red.click("#again"), "Your move")
        assert (teacher.violations(), red.violations(), red.overflows()) == ([], [], False)

        teacher.click("#partner-1", "#partner-3", "#pair")
        assert sees(odd, f"{red.text('#name')} plays") and sees(blue, "The computer plays")
        teacher.page.wait_for_selector("#pairs:not(:has(:checked))")
        assert sees(teacher.click("#show-expected"), "exact")
        assert sees(teacher.click("#replay-2"), "Showed rock and scissors") and teacher.violations() == []
        for tab in (teacher, red, blue, odd):
            tab.page.close()
            tab.errors = [error for error in tab.errors if "net::ERR_" not in error]


def test_the_projector_follows_a_game_that_is_played_on_the_board(server, tabs):
    teacher = tabs(f"{server.address}/games/spies/class").click("#open-pairs")
    spy, guards = joined(tabs, server, teacher, 2)
    guards.page.route("**/events", lambda route: route.fulfill(status=204))
    teacher.click("#watch-2")
    assert sees(guards.go(guards.page.url), "Waiting for") and sees(spy, f"{guards.text('#name')} plays")
    spy.click(".frame:not([hidden]) [data-move]")
    guards.click("#go")
    assert sees(spy, "Step 2 of 3") and sees(teacher, "Rolled")


def test_the_class_votes_through_a_tie_real_dice_and_a_killed_server(tmp_path, tabs):
    with Server(tmp_path) as server:
        teacher = tabs(f"{server.address}/games/spies/class?set.steps=2").click("#open-vote", "#real")
        first, second = joined(tabs, server, teacher, 2)
        assert sees(teacher, "2 pupils")
        teacher.click("#start-0")
        first.click("#move-0")
        second.page.context.set_offline(True)
        assert sees(second.click("#move-1", "#move-0", "#move-2"), "Not saved yet: 3")
        second.page.context.set_offline(False)
        second.page.wait_for_selector("#move-2[aria-pressed=true]")
        assert sees(teacher, "2 of 2") and (teacher.violations(), first.violations()) == ([], [])
        server.process.kill()
    with Server(tmp_path, port=server.address.rpartition(":")[2]) as server:
        assert sees(first.go(first.page.url), "Your vote is in")
        assert sees(teacher.click("#close"), "It is a tie") and sees(second, "The teacher decides")
        teacher.click("#move-2").type("#typed", "3 3 9")
        teacher.page.wait_for_selector("#trouble:visible")
        teacher.type("#typed", "3 1 3").click("#hands-too summary")
        teacher.page.locator("#closing input[type=number]").first.fill("7")
        (late,) = joined(tabs, server, teacher, 1)
        assert sees(teacher, "0 of 3") and not late.overflows()
        late.click("#move-0")
        assert sees(teacher, "1 of 3")
        teacher.click("#close").page.wait_for_selector("#last-vote b:text-is('8')")
        assert teacher.page.input_value("#typed") == ""
        assert sees(teacher.click("#go", "#review"), "Vote 2") and "exact" in teacher.text("#votes")
        assert teacher.violations() == [] and sees(late, "Game over")
        for tab in (teacher, first, second, late):
            tab.page.close()
            tab.errors = [error for error in tab.errors if "net::ERR_" not in error]


def test_news_that_could_not_be_fetched_is_asked_for_again_at_the_next_tick(server, tabs):
    teacher = tabs(f"{server.address}/games/spies/class").click("#open-vote")
    (pupil,) = joined(tabs, server, teacher, 1)
    pupil.page.wait_for_timeout(500)
    pupil.page.evaluate("() => { const now = Date.now(); Date.now = () => now; }")  # The slow poll is never due.
    pupil.page.route("**/live?*", lambda route: route.abort(), times=1)
    teacher.click("#start-0")
    assert sees(pupil, "Vote for a move")
    pupil.errors = [error for error in pupil.errors if "net::ERR_" not in error]
