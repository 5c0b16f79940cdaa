"""What a rule sheet's game shows: its words, its picture, its films and its lesson."""

import html
import re
from urllib.parse import parse_qs, urlsplit

import pytest

from oddsmith import check, simulate
from oddsmith._lessons.versions import versions
from oddsmith._rules.hooks import how_to_play
from oddsmith._rules.plays import views_of
from oddsmith._rulesheets.games import game_of, is_a_simple_sheet
from oddsmith._rulesheets.links import pack, unpack
from oddsmith._rulesheets.templates import templates
from oddsmith._show.pictures import Drawing
from oddsmith._study.engine import Engine
from oddsmith._study.sentences import sentence
from oddsmith._web.films import film, trial_verb

FAIR = """
Game: Everything
Die weather: sun, sun, rain
Coin cap: up (3/5), down (rest)
Spinner left: 1, 1, 2
Spinner right: 1, 1, 2
Bag box: milk (2), dark
Deck pack
Results: sky
Roll weather as sky
Flip cap as way
Spin left as first
Spin right as second
Draw from box as sweet
Draw from pack as card
"""
POINT = """
Roll die as point
If point is more than 2: Win
Repeat:
    Roll die as face
    If face is 6: Lose
Until face is point
Win
"""


def template(name, **rules):
    return game_of(templates()[name])(**rules)


def played(game, seed=1):
    sample = simulate(game, 1, seed=seed, strategies=dict.fromkeys(game.players, "random"))
    turns = sample.replay(0).turns
    return list(zip(turns, views_of(sample._engine.setup, turns), strict=True))


def test_how_to_play_has_the_present_rules():
    assert how_to_play(template("carnival", cost=4, jackpot=20)) == [
        "Pay to spin the wheel, and win the points that it stops on. Is it worth playing?",
        "The wheel has 10 equal sections: 0, 0, 0, 0, 2, 2, 2, 5, 5 and 20.",
        "Spin the wheel (call this the prize).",
        "The profit is the prize minus 4 (the cost).",
    ]
    assert "If the toy is not in the shelf, put the toy in the shelf." in how_to_play(template("cereal-boxes"))[-1]


@pytest.mark.parametrize(
    ("name", "question", "said"),
    [
        ("marbles", "P(first is red)", "The chance that the first draw is red"),
        ("first-to", "chance that blue wins", "The chance that Blue wins"),
        ("first-to", "E(rounds)", "The average number of rounds"),
    ],
)
def test_questions_read_well(name, question, said):
    assert sentence(Engine.of(template(name)), question) == said


def test_a_sheet_with_no_questions_is_asked_about_what_it_works_out():
    game = game_of("Roll die as a\nRoll die as b\nSet gap to a - b\nIf gap is 0: Win")()
    assert game.questions[:3] == ["P(win)", "Dist(gap)", "E(gap)"]


def test_each_outcome_moves_the_piece_of_its_own_thing():
    game = game_of(FAIR)()
    turns = played(game)
    events = [event for turn, _ in turns for event in turn.events]
    made = film(game, turns)
    thrown = [
        (name, kind)
        for frame in made.frames
        for name, part in re.findall(r'data-name="(\w+)"(.*?)(?=data-name|$)', frame.board.picture)
        for kind in re.findall(r'data-piece="(\w+)" data-face="[^"]*" data-thrown', part)
    ]
    spun = [(name, kind) for name in ("left", "right") for kind in ("spinner", "marble")]
    assert thrown == [("weather", "die"), ("cap", "coin"), *spun, ("box", "marble"), ("pack", "card")]
    assert not any(frame.tray for frame in made.frames)
    assert [event.words.split()[0] for event in events] == ["Roll", "Flip", "Spin", "Spin", "Draw", "Draw"]
    left = {"milk": "one each of milk and dark", "dark": "2 milk"}[events[4].value[0]]
    assert f"In the box: {left}." in made.frames[-1].board.text


def test_the_big_button_has_the_right_verb():
    assert [trial_verb(Engine.of(template(name))) for name in ("marbles", "two-spinners")] == ["Draw", "Spin"]


def test_only_a_sheet_with_no_loop_and_no_choice_is_simple():
    looping = {name for name, text in templates().items() if not is_a_simple_sheet(game_of(text))}
    assert looping == {"cereal-boxes", "first-to", "push-your-luck", "secret-fingers", "bluff"}


@pytest.mark.parametrize(
    "thing",
    [
        "Spinner x: 1 to 450",
        "Spinner x: only",
        'Spinner x: "<b>&</b>", "#[bold] *so* long that it could never fit on a spinner"',
        "Die x: 1 to 200",
        "Coin x: edge (1%), top (rest), 3/7 (0)",
        "Bag x: 1 to 49",
        'Bag x: "</svg><script>" (900), red (0), QH',
    ],
)
def test_any_contents_give_a_sound_picture_of_a_steady_size(thing):
    name = "a_name_that_is_as_long_as_any_may_be_now"
    step = f"Draw 3 from {name}" if thing.startswith("Bag") else f"Roll {name} 3 times"
    game = game_of(f"{thing.replace(' x:', f' {name}:')}\n{step} as got\nSet different to kinds in got")()
    drawn = [game.picture(view) for _, view in played(game)]
    assert all(map(Drawing, drawn))
    assert len({re.search(r'viewBox="[^"]*"', each)[0] for each in drawn}) == 1
    assert not re.search("<b>|<script", drawn[-1])
    assert len(drawn[-1]) < 60_000


def test_the_hooks_and_pictures_pass_the_checker():
    assert not check(template("first-to", target=2)).findings


def test_a_lesson_pools_the_class_and_sweeps_a_rule_and_never_speaks_of_lines():
    (lesson,) = versions(Engine.of(template("push-your-luck")), 1, 1)
    assert "1 bag of counters" in lesson.materials
    assert lesson.tasks["Pool the class"][0].form[0] == ["Whose games", "Games", "All added up", "Average"]
    assert lesson.tasks["Change a rule"][0].vary == {"bombs": [1, 2, 3, 4, 5]}
    assert "Suppose that “points” is" in lesson.tasks["Work it out"][-1].text


def test_diagrams_use_the_sheets_names(lab):
    tree = lab.get(f"/games/sheet/chosen?sheet={pack(templates()['marbles'])}").text
    assert "First draw" in tree
    assert "Second draw" in tree
    states = lab.get(f"/games/sheet/chosen?sheet={pack(POINT)}").text
    assert "Point 2" in states
    assert "line" not in re.sub(r"<[^>]*>", "", states).lower()


def test_a_game_with_a_sheet_links_to_the_builder_with_its_present_rules(lab):
    def link(path):
        found = re.search(r'id="change-game" href="([^"]*)">.*?</span> ([^<]*)', lab.get(path).text)
        return found and (found[2], unpack(parse_qs(urlsplit(html.unescape(found[1])).query)["sheet"][0]))

    words, text = link("/games/dice/simple?set.sides=8")
    assert (words, "Rule sides: 8" in text) == ("Change this game", True)
    words, text = link(f"/games/sheet/whatif?sheet={pack(templates()['carnival'])}&set.cost=9")
    assert (words, "Rule cost: 9" in text) == ("Edit this game", True)
    assert link("/games/craps/play") is None


@pytest.mark.parametrize(
    ("steps", "told"),
    [
        ("Draw from urn as ball\nPut ball in urn", "In the urn: 2 red and 2 blue."),
        ("Draw 2 from urn as balls\nRefill urn", "In the urn: 2 red and 2 blue."),
        ("Roll die as face\nRemove red from urn", "In the urn: 1 red and 2 blue."),
    ],
)
def test_a_change_to_a_bag_is_shown_though_no_later_step_looks_inside(steps, told):
    game = game_of(f"Bag urn: red (2), blue (2)\n{steps}\n")()
    _, last = played(game)[-1]
    assert told in game.describe(last)
