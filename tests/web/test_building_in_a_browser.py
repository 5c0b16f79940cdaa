"""The builder in a real browser."""

import json


def choose(tab, menu, words):
    tab.page.select_option(menu, label=words)
    tab.settled()


def drag(tab, selector, x, y):
    tab.page.hover(selector)
    tab.page.mouse.down()
    tab.page.mouse.move(x, y, steps=2)
    tab.page.mouse.up()
    tab.settled()


def add(tab, block, words):
    tab.click(f"#{block}-add summary", f"#{block}-add button:text-is('{words}')")


def text_of(tab):
    return tab.page.input_value("#sheet-text")


def stored(tab):
    entries = tab.page.evaluate("() => Object.entries(localStorage)")
    return [json.loads(value) for key, value in entries if key.startswith("oddsmith-1 game ")]


def test_a_game_is_built_by_mouse_alone_and_kept(server, tabs):
    tab = tabs(f"{server.address}/build", viewport={"width": 1366, "height": 1000})
    tab.click("#from-nothing", "#new-spinner1")
    wheel = tab.page.locator(".handles").bounding_box()
    drag(tab, "#thing-0-tools-edge1", wheel["x"] + wheel["width"], wheel["y"] + wheel["height"] / 2)
    add(tab, "step", "Repeat the steps above until …")
    first = tab.page.locator("#step-0-0-0").bounding_box()
    drag(tab, "#step-0-0-1-tools-grip1", first["x"], first["y"])
    choose(tab, "#step-0-0-0-words-label1", "rolls")
    built = text_of(tab)
    assert built == (
        "Game: My game\nSpinner spinner: red (1/4), blue (5/12), green (rest)\n\n"
        "Repeat:\n    Add 1 to rolls\n    Spin spinner as spin\nUntil spin is red\n"
    )
    assert tab.text("#glance .answer").startswith("4")
    assert not tab.violations()

    tab.click("#step-0-0-1-tools-remove1")
    assert "“spin” is still in use" in tab.text("#step-0-0-1")
    tab.click("#undo")
    assert "Add 1 to turns" in text_of(tab)
    tab.click("#redo")
    assert text_of(tab) == built

    # This is format 1 of My games, which every later version must open.
    (kept,) = stored(tab)
    assert (kept["title"], kept["text"], sorted(kept)) == ("My game", built, ["text", "time", "title"])
    old = json.dumps({"title": "<i>Old</i>", "text": "Roll die as face\n", "time": 5})
    tab.page.evaluate("old => localStorage.setItem('oddsmith-1 game 1-2', old)", old)

    # Another tab changes the same game, and this one then changes the text that it still shows.
    other = tab.page.context.new_page()
    other.goto(tab.page.url)
    other.click("#step-0-tools-remove1")
    other.wait_for_selector("#step-0", state="detached")
    other.close()
    choose(tab, "#step-0-until-value1", "blue")
    assert len(stored(tab)) == 3

    tab.click("#is-kept", "#my-games li:last-child .sign-only")
    assert len(stored(tab)) == 2
    tab.click("#my-games button:text-is('Undo')", "#my-games button:has-text('<i>Old</i>')")
    assert text_of(tab) == "Roll die as face\n"


def test_edits_are_still_taken_after_undo_is_pressed_while_a_thing_is_being_added(server, tabs):
    tab = tabs(f"{server.address}/build").click("#from-nothing", "#new-die1")
    tab.page.evaluate("() => ['new-bag1', 'undo'].forEach((id) => document.getElementById(id).click())")
    tab.settled()
    tab.click("#new-spinner1")
    assert "Spinner" in text_of(tab) and "Bag" not in text_of(tab)


def test_a_game_with_secrets_is_built_by_mouse(server, tabs):
    tab = tabs(f"{server.address}/build")
    tab.click("#from-nothing")
    add(tab, "step", "Both choose at the same time")
    add(tab, "step", "Red wins if …, otherwise blue wins")
    choose(tab, "#step-2-branch-0-value1", "red move")
    assert "Red secretly chooses from 1, 2 as red_move\nBlue secretly" in text_of(tab)
    assert "0.5" in tab.text("#glance .answer")
    choose(tab, "#step-1-words-verb1", "chooses from")
    choose(tab, "#step-0-words-verb1", "chooses from")
    assert "secretly" not in text_of(tab) and "secretly chooses" in tab.text("#glance")
