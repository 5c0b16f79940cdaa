"""A teacher and several pupils, each in a browser."""

PHONE = {"viewport": {"width": 390, "height": 844}}


def joined(tabs, server, teacher):
    pupil = tabs(f"{server.address}/rooms", **PHONE).type("#code", teacher.text("#code"))
    return pupil.click("#join")


def sees(tab, text):
    tab.page.wait_for_selector(f"main >> text={text}")
    return True


def test_a_class_pools_its_results(server, tabs):
    teacher = tabs(f"{server.address}/games/craps/class?of=rolls")
    teacher.click("#open-room")
    tapping, playing, cut_off = (joined(tabs, server, teacher) for _ in range(3))
    tapping.click("#value-0").type("#value", "40")
    playing.click("#tab-device", "#finish")
    assert sees(teacher, "3 games from the class") and sees(tapping, "You: 2 games")

    cut_off.page.context.set_offline(True)
    cut_off.click("#value-1")
    assert sees(cut_off, "Not saved yet: 1")
    name = cut_off.text("#name")
    cut_off.page.context.set_offline(False)
    assert sees(teacher, "4 games from the class")
    assert cut_off.go(cut_off.page.url).text("#name") == name
    cut_off.errors.clear()

    assert "557" not in teacher.text() and "557 165" in teacher.click("#theory", "#simulation").text()
    assert "chi-squared" in teacher.click("#judge", "#test-1 summary").text("#verdict")
    assert (teacher.violations(), tapping.violations(), playing.violations()) == ([], [], [])
    assert not tapping.overflows()
    teacher.click("#pause")
    assert sees(tapping, "has paused the room")


def test_polling_takes_over_where_streams_are_blocked(server, tabs):
    teacher = tabs(f"{server.address}/games/craps/class")
    teacher.page.route("**/events", lambda route: route.fulfill(status=204))
    joined(tabs, server, teacher.click("#open-room")).click("#value-1")
    assert sees(teacher, "1 game from the class")


def test_bingo_is_called_claimed_and_set_against_theory(server, tabs):
    teacher = tabs(f"{server.address}/games/bingo/class?set.size=3&set.per_column=3").click("#open-calling")
    first, second = (joined(tabs, server, teacher) for _ in range(2))
    assert first.text(".squares") != second.text(".squares")
    first.click(".squares button", "#claim")
    first.page.wait_for_selector("#trouble >> text=Not yet")
    for calls in range(1, 10):
        teacher.click("#call")
        assert sees(teacher, "1 call so far" if calls == 1 else f"{calls} calls so far")
    assert first.has(".squares td:first-child [aria-pressed=true]")
    first.click("#claim")
    assert sees(first, "You have a Bingo") and sees(second, f"Bingo for {first.text('#name')}")
    assert sees(teacher, "With 2 cards, the mean number of calls") and "exact" in teacher.settled().text()
    assert (teacher.violations(), first.violations()) == ([], [])


def test_results_are_pasted_or_uploaded(server, tabs, tmp_path):
    tab = tabs(f"{server.address}/games/craps/class")
    tab.page.fill("#pasted", "Win?\tRolls\nW\t1\nL\t0")
    assert "cannot give rolls = 0 (line 3)" in tab.click("#compare").text("#compared")
    assert tab.violations() == []
    assert tab.type("#set-sides", "8").page.input_value("#pasted").startswith("Win?")
    (tmp_path / "class.csv").write_text("rolls;count\n1;5\n2;4\n", encoding="utf-16")
    tab.page.set_input_files("#upload", tmp_path / "class.csv")
    assert sees(tab, "9 games")
