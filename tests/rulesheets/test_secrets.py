"""Secrets in rule sheets: how they are typed, what they are worth, and who sees them.

Set ODDSMITH_SHEETS=500 to try that many random sheets.
"""

import os
from fractions import Fraction
from pathlib import Path

import pytest
from plain_secrets import WatchedGame, plain_value, random_secret_sheet
from plain_sheets import _Needs, _Scripted

from oddsmith import ask, simulate
from oddsmith._errors import SheetMistake
from oddsmith._rules.game_files import games_in
from oddsmith._rules.hooks import how_to_play
from oddsmith._rules.plays import play, view_after
from oddsmith._rulesheets.games import game_of
from oddsmith._rulesheets.python.module import python_of
from oddsmith._rulesheets.templates import templates
from oddsmith._rulesheets.text.outlines import outline_of
from oddsmith._rulesheets.text.reader import read_sheet
from oddsmith._rulesheets.text.writer import Writer
from oddsmith._rulesheets.turning_over import with_turning_over
from oddsmith._study.engine import Engine

SHEETS = {path.stem: path.read_text(encoding="utf-8") for path in Path(__file__).with_name("secrets").iterdir()}
HEADS = "Bag pack: 1, 2, 3\nPlayers: red, blue\n"
TWO_SECRETS = "Red secretly draws from pack as x\nBlue secretly rolls die as y\n"
BOTH = "Red secretly chooses from 1, 2 as x\nBlue secretly chooses from 1, 2 as y\n"
WAYS = {
    "Red secretly chooses from 1, 2 as x": [
        "Red chooses secretly from 1, 2 as x",
        "Red chooses from 1, 2 as x in secret",
        "Red chooses from 1, 2 as x secretly",
        "Red chooses from 1, 2 as x, without showing Blue",
        "In secret, Red picks from 1, 2 as x",
        "Red privately chooses between 1 and 2 as x",
        "Red chooses a secret number from 1, 2 as x",
    ],
    "Red secretly draws from pack as x": [
        "Red secretly draws a card from the pack and calls it x",
        "Red draws a card face down from pack as x",
        "Draw from pack as x, which only Red sees",
        "Draw from pack as x (only Red can see it)",
        "Draw from pack as x and show it only to Red",
        "Deal a card face down to Red from pack as x",
        "Secretly deal Red a card from pack as x",
    ],
    "Secretly roll die as x": ["Roll die in secret as x", "Roll die as x, which nobody sees", "Roll die as x hidden"],
    "Show x and y": ["Reveal x, y", "Turn over x and y", "Turn x and y over", "Both players show x and y"],
    "Show x to Blue": ["Red shows her x to Blue", "Blue looks at x", "Only Blue sees x", "Show Blue the x"],
}


def around(line):
    return f"{HEADS}{'' if ' as ' in line or 'calls' in line else TWO_SECRETS}{line}\nIf x is x: Red wins\n"


def lines_of(sheet):
    return [line.text for line in Writer(sheet).steps(sheet.steps)]


def as_python(text):
    (kind,) = games_in(python_of(read_sheet(text)), Path("game.py"))
    return kind()


def view_of(game, inputs, viewer):
    """Hidden outcomes are among the inputs too."""
    setup = Engine.of(game, dict.fromkeys(game.players, "random")).setup
    played = play(setup, {}, None, inputs)
    is_viewers = viewer is not None and getattr(played.waiting, "player", None) == viewer
    return view_after(setup, played.turns, played.waiting if is_viewers else None, viewer)


@pytest.mark.parametrize("usual", WAYS)
def test_ways_to_type_a_secret(usual):
    for line in (usual, *WAYS[usual]):
        assert lines_of(read_sheet(around(line)))[-2] == usual, line


@pytest.mark.parametrize(
    ("line", "cure"),
    [
        ("Red secretely chooses from 1, 2 as x", "Red secretly chooses from 1, 2 as x"),
        ("Red secretly chooses 1 or 2 as x", "Red secretly chooses from 1 or 2 as x"),
        ("Red and Blue secretly choose from 1, 2 as x and y", BOTH.strip()),
        ("Red draws from pack as x", "Red secretly draws from pack as x"),
        ("Red secretly picks a card from pack as x", "Red secretly draws a card from pack as x"),
        ("Red secretly draws from pakc as x", "Red secretly draws from pack as x"),
        ("Reveal the choices", "Show x and y"),
        ("Show Blue x", "Show x to Blue"),
        ("Show x to Bleu", "Show x to Blue"),
    ],
)
def test_a_slip_has_its_cure(line, cure):
    with pytest.raises(SheetMistake) as caught:
        read_sheet(around(line))
    assert caught.value.suggestion == cure


@pytest.mark.parametrize(
    ("text", "names", "players"),
    [
        ("Deck pack\nDraw from pack as card face down", ("card_face_down",), ()),
        ("Roll die as hidden\nSet show to hidden\nShow wins", ("hidden", "show"), ("show",)),
        ("Players: red secretly\nRed secretly chooses from 1, 2 as x", ("x",), ("red_secretly",)),
    ],
)
def test_a_sheet_from_before_secrets_keeps_its_meaning(text, names, players):
    sheet = read_sheet(text)
    assert (sheet.names, sheet.players) == (names, players)
    assert not any(getattr(step, "is_secret", False) for step in sheet.steps)


def test_a_secret_makes_another_game_for_result_codes():
    texts = [SHEETS["kuhn"], SHEETS["kuhn"].replace("Blue secretly draws", "Draw")]
    assert len({outline_of(read_sheet(text), text) for text in texts}) == 2


@pytest.mark.parametrize(
    ("name", "question", "value"),
    [
        ("rock-paper-scissors", "P(winner is red)", Fraction(1, 3)),
        # A kick scores with chance 1/3, since the kicker goes left two times in three. It takes 3 goals out of 5.
        ("best-of-five", "P(winner is kicker)", Fraction(10 * 2**2 + 5 * 2 + 1, 3**5)),
        ("kuhn", "E(gain)", Fraction(-1, 18)),
        ("le-her", "P(winner is paul)", Fraction(11327, 22100)),
        ("monty-hall", "P(win)", Fraction(2, 3)),
    ],
)
def test_known_values(name, question, value):
    assert ask(game_of(SHEETS[name])(), question, trials=0).fraction == value


def test_a_duel_with_ammunition():
    value = ask(game_of(SHEETS["duel"])(), "E(red_result)", trials=0).fraction
    assert 1 > value == pytest.approx(plain_value(read_sheet(SHEETS["duel"])))
    assert ask(as_python(SHEETS["duel"]), "E(red_result)", trials=0).fraction == value


@pytest.mark.parametrize(
    ("steps", "before"),
    [
        ("If x is y: Add 1 to score\nRed chooses from 1, 2 as z", "If x is y: Add 1 to score"),
        ("Set n to x + y\nRed chooses from 2 to 4 as z\nIf z is n: Red wins", "If z is n: Red wins"),
        ("If x is y: Add 1 to score\nRed chooses from 1, 2 as z\nShow x and y\nEnd", "End"),
    ],
)
def test_when_choices_are_turned_over(steps, before):
    lines = lines_of(with_turning_over(read_sheet(BOTH + steps)))
    assert [lines[at + 1] for at, line in enumerate(lines) if line == "Show x and y"] == [before]


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        (
            "Red secretly chooses from 1, 2 as x\nRepeat 2 times:\n Blue chooses from 1, 2 as y\n If x is y: Blue wins",
            "X would still be a secret when the Repeat on line 4 begins.*“Show x” before the Repeat",
        ),
        (
            "Repeat 2 times:\n Red secretly draws from pack as x\n Red chooses from 1, 2 as y\n If x is y: Red wins",
            "What is left in pack would give x away when the Repeat on line 3 goes round again.*“Refill pack”",
        ),
        (
            "Repeat 3 times:\n Red secretly chooses from 1, 2 as x\n Add x to spot\n Blue chooses from 1 to 6 as y\n"
            " If y is spot: Blue wins",
            "Spot depends on x, which is still a secret.*“Show spot” at the end of the round",
        ),
        (
            "Secretly roll die as x\nIf x is 1:\n Repeat 2 times: Red chooses from 1, 2 as y\n"
            "Repeat 2 times: Blue chooses from 1, 2 as z\nResults: y, z",
            "X is still a secret when it decides whether",
        ),
        ("Draw from pack as x\nOnly Red sees x", "Everyone has seen x already.*'secretly' in line 3"),
    ],
)
def test_a_secret_that_cannot_be_kept_is_refused(steps, words):
    with pytest.raises(SheetMistake, match=words):
        read_sheet(HEADS + steps)


def test_a_picture_has_only_what_its_viewer_saw():
    game = game_of(SHEETS["kuhn"])()

    def told(red, blue, viewer):
        view = view_of(game, [(red,), (blue,), "raise"], viewer)
        return game.describe(view), game.picture(view)

    assert told(2, 1, "red") == told(2, 3, "red") != told(1, 3, "red")
    assert told(1, 2, "blue") == told(3, 2, "blue")
    assert told(1, 2, None) == told(3, 1, None)
    assert told(1, 2, "blue")[0].split("\n") == [
        "Red’s card: a secret.",
        "Blue’s card: 2.",
        "In the pack, before the secret: one each of 1, 2 and 3.",
    ]


def test_a_score_from_a_secret_waits_for_the_end_of_the_round():
    red, blue = BOTH.splitlines()
    game = game_of(f"Results: n\nRepeat 2 times:\n {red}\n Add x to n\n {blue}")()
    assert view_of(game, [1], "blue") == view_of(game, [2], "blue")
    assert game.describe(view_of(game, [2, 1], "red")) == "N: 2.\nX, last round: 2.\nY, last round: 1."


def test_how_to_play_says_who_sees_what():
    assert how_to_play(game_of(templates()["secret-fingers"])())[2:4] == [
        "Blue secretly chooses Blue’s number: 1 to 2 (the number of fingers).",
        "Show Red’s number and Blue’s number to everyone.",
    ]
    assert "Draw one from the pack so that only Paul can see" in " ".join(how_to_play(game_of(SHEETS["le-her"])()))


def need_true_pictures(game, sheet, turns):
    """Whatever a viewer is told of a name before each choice is what that name holds."""
    events = [event for turn in turns for event in turn.events if event.call != "show"]
    for at in (at for at, event in enumerate(events) if event.player):
        inputs, truth = [event.value for event in events[:at]], WatchedGame(sheet)
        with pytest.raises(_Needs):
            truth.play(_Scripted(value[0] if isinstance(value, tuple) else value for value in inputs))
        view = view_of(game, inputs, events[at].player)
        known = {name: value for name, value in game._moment(view).names.items() if name not in view.tallies}
        assert known.items() - {("gain", 0)} <= truth.values.items()
        assert game.picture(view)


@pytest.mark.parametrize("part", range(2))
def test_random_sheets(part):
    seeds, solved = range(part, int(os.environ.get("ODDSMITH_SHEETS", "12")), 2), 0
    for seed in seeds:
        text = random_secret_sheet(seed)
        try:
            sheet = read_sheet(text)
        except SheetMistake:
            continue
        if "chooses" not in text:
            continue
        game, python = game_of(text)(), as_python(text)
        value = ask(game, "E(gain)", trials=0).fraction
        assert value == pytest.approx(plain_value(sheet), abs=1e-7), text
        assert ask(python, "E(gain)", trials=0).fraction == value, text
        at_random = {"strategies": dict.fromkeys(sheet.players, "random"), "seed": seed}
        sample = simulate(game, 8, **at_random)
        assert list(sample.rows()) == list(simulate(python, 8, **at_random).rows()), text
        need_true_pictures(game, sheet, sample.replay(0).turns)
        solved += 1
    assert solved >= len(seeds) / 3
