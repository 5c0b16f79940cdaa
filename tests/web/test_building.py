"""The builder's editing, and its pages, with no browser."""

import html
import random
import re
from fractions import Fraction

import pytest

from oddsmith import ask
from oddsmith._rulesheets.games import game_of
from oddsmith._rulesheets.links import pack
from oddsmith._rulesheets.templates import templates
from oddsmith._web.builder.controls import Button, Menu, Refusal
from oddsmith._web.builder.desk import Desk
from oddsmith._web.pages.build import NOTHING

RACE = """\
Game: Race
# Two of each.
Rule goal: 4
Bag jar: red (2), blue (2) # no green
Results: steps
Ask: P(steps is more than 2)

repeat:
    # One at a time.
    draw from jar as ball and put it back
    Add 1 to steps
    If ball is red: Add 2 ^ steps to far
Until far is at least goal
"""


def after(text, *edits):
    """An edit is a button's id, a menu's id with a choice, or a control's id with a list of what is typed."""
    desk = Desk(text)
    for edit in edits:
        id, value = (edit, "") if isinstance(edit, str) else edit
        desk, _ = desk.edited(id, value[0], is_typed=True) if isinstance(value, list) else desk.edited(id, value)
    return desk


def pressing(desk, block, words):
    (id,) = (id for id, each in desk.controls.items() if id.startswith(f"{block}-add-") and each.face == words)
    return desk.edited(id)[0]


def offered(desk, id):
    return [choice.words for choice in desk.controls[id].choices]


def any_edit(desk, chance):
    """Each role, and each heading in a menu, is as likely as any other, so that the numbers do not swamp the rest."""
    controls = [each for each in desk.controls.values() if getattr(each, "edit", None) or getattr(each, "choices", ())]
    role = chance.choice(sorted({each.role for each in controls}))
    control = chance.choice([each for each in controls if each.role == role])
    if isinstance(control, Button):
        return control, ""
    group = chance.choice(sorted({each.group for each in control.choices}))
    return control, chance.choice([each.words for each in control.choices if each.group == group])


@pytest.mark.parametrize("seed", range(4 + len(templates())))
def test_whatever_is_offered_gives_a_sheet_that_reads(seed):
    chance = random.Random(seed)
    desk = Desk([NOTHING, NOTHING, NOTHING, RACE, *templates().values()][seed])
    for _ in range(7):
        control, value = any_edit(desk, chance)
        try:
            desk, _ = desk.edited(control.id, value)
        except Refusal as refusal:
            assert not isinstance(control, Menu)
            assert re.search("is still in use|before it has been set", str(refusal))
        # The order of the steps can still be wrong, as it must be on the way to a new one.
        on_the_way = "no steps yet|can reach this step|never ends|must stay secret|one round only|Everyone has seen"
        assert not desk.mistake or re.search(on_the_way, desk.mistake.problem)


def test_a_game_for_two_from_menus_alone():
    desk = after(NOTHING, "new-die1", "new-die1", "players-add1", "thing-1-tools-spread1")
    desk = after(desk.text, ("thing-1-item-0-value1", "7"))
    desk = pressing(desk, "step", "Red wins if …, otherwise blue wins")
    desk = after(desk.text, ("step-2-branch-0-verb1", "is more than"), ("step-2-branch-0-value1", "face"))
    assert desk.text.endswith("as second_face\nIf second_face is more than face: Red wins\nBlue wins\n")
    wins = sum(mine > yours for mine in (7, 2, 3, 4, 5, 6) for yours in range(1, 7))
    assert ask(game_of(desk.text)(), "P(winner is red)").fraction == Fraction(wins, 36)


@pytest.mark.parametrize(
    ("thing", "count", "words", "chance"),
    [
        ("bag", "2", "picks are all the same", Fraction(2, 5)),
        ("die", "3 times", "faces are all different", Fraction(5, 9)),
        ("deck", "one", "card is a face card", Fraction(3, 13)),
        ("deck", "one", "card is red", Fraction(1, 2)),
    ],
)
def test_common_conditions_have_plain_words(thing, count, words, chance):
    desk = pressing(after(NOTHING, f"new-{thing}1", ("step-0-words-count1", count)), "step", "Win if …, otherwise lose")
    desk = after(desk.text, ("step-1-branch-0-name1", words))
    assert desk.controls["step-1-branch-0-name1"].shown == words
    assert ask(game_of(desk.text)(), "P(win)", trials=0).fraction == chance


def test_menus_offer_only_what_fits():
    desk = Desk(RACE)
    assert offered(desk, "step-0-0-2-branch-0-verb1") == ["is", "is not"]
    assert offered(desk, "step-0-0-2-branch-0-value1") == ["ball", "red", "blue"]
    assert "is a multiple of" in offered(desk, "step-0-until-verb1")
    assert "ball" not in offered(desk, "step-0-0-1-words-value1")
    assert "5" not in offered(desk, "thing-0-item-0-value1")
    assert not any(getattr(each, "face", "") == "If …" for each in Desk(NOTHING).controls.values())


def test_an_edit_changes_only_its_own_line():
    assert after(RACE, "thing-0-item-0-another1").text == RACE.replace("red (2)", "red (3)")
    assert Desk(RACE).controls["step-0-0-2-0-0-words-formula1"].text == "2 ^ steps"
    assert after(RACE, ("step-0-0-2-0-0-words-formula1", ["3^steps"])).text == RACE.replace("2 ^", "3 ^")


def test_renaming_follows_through():
    desk = after(RACE, ("step-0-0-1-words-label1", ["My Hops"]), ("thing-0-name1", "hat"), ("rule-0-label1", "target"))
    desk = after(desk.text, ("thing-0-item-0-value1", "green"))
    assert not desk.mistake
    assert not re.search(r"steps|jar|goal|\bred", desk.text)
    assert "Ask: P(my_hops is more than 2)" in desk.text


def test_one_item_becomes_a_list_and_back():
    one = "Roll die as face\nIf face is 6: Win\n"
    several = after(one, ("step-0-words-count1", "2 times"))
    assert several.text == "Roll die 2 times as faces\nIf total of faces is 6: Win\n"
    assert after(several.text, ("step-0-words-count1", "once")).text == one


@pytest.mark.parametrize(
    ("button", "user"),
    [
        ("rule-0-remove1", "Until far is at least goal"),
        ("thing-0-remove1", "draw from jar as ball"),
        ("step-0-0-0-tools-remove1", "If ball is red"),
    ],
)
def test_what_is_in_use_cannot_be_removed(button, user):
    with pytest.raises(Refusal, match=f"still in use.*{user}"):
        after(RACE, button)


def test_steps_move_into_blocks_and_out_with_their_comments():
    moved = after(RACE, "step-0-0-0-tools-up1")
    assert "\n\n# One at a time.\ndraw from jar as ball and put it back\nrepeat:\n" in moved.text
    assert after(moved.text, "step-0-tools-down1").text == RACE
    dropped = after(RACE, ("step-0-0-1-tools-grip1", ["step-0-0-2-0-1"]))
    assert "If ball is red:\n        Add 2 ^ steps to far\n        Add 1 to steps\n" in dropped.text
    with pytest.raises(Refusal, match="“ball” would be used before"):
        after(RACE, ("step-0-0-0-tools-grip1", ["step-1"]))
    with pytest.raises(Refusal, match="cannot go there"):
        after(RACE, ("step-0-tools-grip1", ["step-0-0-1"]))


@pytest.mark.parametrize(
    ("edits", "items"),
    [
        ([("thing-0-tools-edge1", ["60/120"])], "red (1/2), blue (1/6), green (rest)"),
        ([("thing-0-item-0-weight1", "70%")], "red (70%), blue (15%), green (rest)"),
        ([("thing-0-item-2-weight1", ["1/2"]), "thing-0-tools-parts1"], "red, blue, green (2)"),
        ([("thing-0-item-0-weight1", "70%"), "thing-0-item-2-remove1"], "red (70%), blue (rest)"),
        ([("thing-0-item-0-value1", ["1 to 3, big prize"])], "1 to 3, big prize, blue, green"),
    ],
)
def test_a_spinners_chances_always_add_up(edits, items):
    desk = after(NOTHING, "new-spinner1", *edits)
    assert f"Spinner spinner: {items}\n" in desk.text
    assert not desk.mistake


def test_a_number_becomes_a_rule():
    desk = after("Flip coin 10 times as sides\n", ("step-0-words-count1", "Make it a rule, for What if"))
    assert desk.text == "Rule tries: 10\n\nFlip coin tries times as sides\n"


def box_in(page):
    return html.unescape(re.search(r'<textarea id="sheet-text"[^>]*>\n(.*?)</textarea>', page.text, re.DOTALL)[1])


def test_text_with_a_mistake_is_kept_as_typed_until_it_is_mended(lab):
    typed = "Game: <b>Mine</b>\n\nRol   die as face\n"
    page = lab.post("/build", content=typed)
    assert box_in(page) == typed
    assert 'data-faulty-line="3"' in page.text
    assert "<b>Mine" not in page.text
    mended = lab.post("/build", params={"edit": "mend"}, content=typed)
    assert Desk(box_in(mended)).mistake is None
    assert "<b>Mine" not in mended.text
    assert box_in(lab.post("/build", content="#" * 70_000)) == "#" * 70_000


def test_a_very_large_game_is_edited_as_text(lab):
    large = "".join(f"Roll die 2 times as dice{number}\n" for number in range(60))
    page = lab.post("/build", params={"edit": "game-title1", "value": "Big", "typed": 1}, content=large)
    assert box_in(page) == f"Game: Big\n\n{large}"
    assert "too large to show as blocks" in page.text
    assert "<select" not in page.text


def test_the_sentences_that_it_lists_make_a_game(lab):
    listed = re.findall("<pre>(.*?)</pre>", lab.post("/build?view=text", content=NOTHING).text, re.DOTALL)
    desk = Desk("\n".join(listed))
    assert (len(desk.sheet.things), desk.mistake) == (5, None)


def test_the_answer_beside_it(lab, monkeypatch):
    def part(name, text, **more):
        return lab.get(f"/build/{name}", params={"sheet": pack(text), "seed": 1, **more}).text

    assert "<dt>7</dt><dd>1/6</dd>" in part(
        "glance", "Roll die 2 times as dice\nSet sum to total of dice", of="Dist(sum)"
    )
    assert "as soon as the game has a step" in part("glance", NOTHING)
    assert 'data-faulty-line="3"' in part("trial", "Bag jar: red\nDraw from jar as one\nDraw from jar as two")
    assert 'data-faulty-line="3"' in part("glance", "Repeat:\n  Roll die as face\nUntil face is 7")
    monkeypatch.setattr("oddsmith._web.pages.glance.SECONDS", (-1, -1, 60))
    long = "Repeat 40 times:\n  Roll die as face\n  If face is more than best: Set best to face\n  Add best to all\n"
    assert "Work it out" in part("glance", long, of="P(all is even)")
    assert "exact" in part("glance", long, of="P(best is 6)", patience=2)
