"""What a sheet's game records, its seeded rows, its rules and positions, and the mistakes that show in play."""

import pickle
from fractions import Fraction

import cloudpickle
import pytest

from oddsmith import Budget, OddsmithError, ask, simulate, solve
from oddsmith._errors import SheetMistake
from oddsmith._rules.game import own_sheet, rule_fields
from oddsmith._rulesheets.games import game_of
from oddsmith._rulesheets.play import play_mistakes
from oddsmith._study.diagrams import diagrams
from oddsmith._study.engine import Engine

EVERY_CALL = """\
Die odd: 9, 2, 9, 4
Coin bent: hit (70%), miss (rest)
Spinner wheel: 1 to 5
Bag urn: red, blue (2), red
Deck pack
Results: face, dice, odds, sides, shot, spins, ball, balls, again, hand, move, urn

Roll die as face
Roll die 3 times as dice
Roll odd 2 times as odds
Flip coin 3 times as sides
Flip bent as shot
Spin wheel 2 times as spins
Roll die as unused
Put green in urn
Put face in urn
Draw from urn as ball
Draw 2 from urn as balls and put them back
Draw 2 from urn as again, putting each back
Draw 2 from pack as hand
You choose from left, right, middle as move
"""
WAIT = (
    "Rule cost: 5\nResults: profit\nRepeat:\n Roll die as face\n Add 1 to rolls\n"
    "Until face is 6\nSet profit to rolls - cost"
)


def game(text, **rules):
    return game_of(text)(**rules)


def test_seeded_rows_never_change():
    """They are stored in links, rooms and result codes."""
    assert [tuple(row.values()) for row in simulate(game(EVERY_CALL), 2, seed=17).rows()] == [
        (
            1,
            (1, 5, 4),
            (9, 4),
            ("heads", "tails", "tails"),
            "hit",
            (3, 4),
            "blue",
            ("green", 1),
            ("green", "green"),
            ("5D", "4H"),
            "left",
            ("red", "red", "blue", 1, "green"),
        ),
        (
            3,
            (2, 2, 4),
            (4, 2),
            ("tails", "tails", "tails"),
            "hit",
            (2, 3),
            "red",
            ("blue", 3),
            ("red", "green"),
            ("5H", "3C"),
            "left",
            ("red", "blue", "blue", 3, "green"),
        ),
    ]
    assert simulate(game(WAIT), 8, seed=17).columns() == {"profit": [8, -2, -4, -1, -2, 7, -2, -4]}


@pytest.mark.parametrize(
    ("text", "results"),
    [
        ("Roll die as a\nRoll die as b\nSet sum to a + b", ["a", "b", "sum"]),
        ("Repeat:\n Roll die as face\n Add 1 to rolls\nUntil face is 6", ["rolls"]),
        ("Ask: E(face)\nRepeat:\n Roll die as face\nUntil face > 3\nWin", ["win", "face"]),
        ("Roll die 5 times as dice\nIf total of dice > 20: Win", ["win"]),
        ("Roll die 5 times as dice", ["dice"]),
        ("Roll die 3 times as dice\nFlip coin as side", ["dice", "side"]),
        ("Results: face\nRoll die as face\nIf face is 1: Red wins\nBlue wins", ["winner", "face"]),
    ],
)
def test_what_is_recorded(text, results):
    assert list(next(simulate(game(text), 1, seed=1).rows())) == results


def test_a_game_that_just_ends_is_won_only_if_the_sheet_says_only_how_to_lose():
    sheets = [f"Roll die as face\nIf face is 1: {ending}" for ending in ("Win", "Lose")]
    assert [ask(game(text), "P(win)").fraction for text in sheets] == [Fraction(1, 6), Fraction(5, 6)]


def test_each_of_two_players_would_rather_win_than_tie():
    text = (
        "Players: red, blue\nBlue chooses from tie, take, give as move\n"
        "If move is take: Blue wins\nIf move is give: Red wins"
    )
    assert ask(game(text), "P(winner is blue)").fraction == 1


def test_the_second_player_wants_the_opposite_of_the_goal():
    text = (
        "Players: red, blue\nGoal: low sum\nRed chooses from 1 to 3 as a\n"
        "Blue chooses from 4 to 6 as b\nSet sum to a + b"
    )
    assert solve(game(text)).theory.fraction == 7


def test_rules_are_counts_chances_or_numbers_and_may_have_any_name():
    kind = game_of(
        "Rule skill: 70%\nRule turn: 3\nRule pass: 2\nCoin shot: hit (skill), miss (rest)\n"
        "Flip shot turn times as try\nIf count of hit in try is at least pass: Win"
    )
    wanted = [field.wanted for field in rule_fields(kind).values()]
    assert wanted == ["a number, from 0 to 1", "a whole number, 0 or more", "a number"]
    assert ask(kind(skill="80%", Turn=2), "P(win)").fraction == Fraction(16, 25)


def test_a_game_can_be_sent_to_a_worker_after_it_has_been_played():
    played = game(WAIT, cost=2)
    rows = list(simulate(played, 3, seed=1).rows())
    sent = pickle.loads(cloudpickle.dumps(played))
    assert (own_sheet(type(sent)), list(simulate(sent, 3, seed=1).rows())) == (WAIT, rows)


def test_a_position_is_set_by_the_sheets_own_names():
    text = (
        "Bag jar: red (2), blue\nResults: reds\nRepeat 2 times:\n Draw from jar as ball\n If ball is red: Add 1 to reds"
    )
    assert ask(game(text), "E(reds)", at={"jar": "red, blue (3)", "rounds_left": 1}).fraction == Fraction(1, 4)
    with pytest.raises(OddsmithError, match="a turn can begin only at line 3 or 4"):
        ask(game(text), "E(reds)", at={"line": 1})


def test_a_small_sheet_has_its_own_grid_and_a_large_one_its_smaller_games_tree():
    small = Engine.of(game("Roll die as a\nRoll die as b\nIf a is more than b: Win"))
    assert len(diagrams(small, small.bind("P(win)")).grid.figure.cells) == 6
    large = Engine.of(game("Deck pack\nDraw 5 from pack as hand\nIf kinds in suits of hand is 1: Win"))
    assert diagrams(large, large.bind("P(win)")).all


def test_a_game_that_only_sometimes_ends_has_its_chances_but_no_average():
    overshoots = game("Results: sum\nRepeat:\n Roll die as face\n Add face to sum\nUntil sum is 2")
    assert ask(overshoots, "P(ends)", trials=0).fraction == Fraction(7, 36)
    assert "never end" in ask(overshoots, ["E(sum)"], trials=0)[0].reason
    assert ask(overshoots, "E(sum given that ends)", trials=0).fraction == 2


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("Bag box: a, b\nRepeat 3 times:\n Draw from box as x", 3, "draw from box when it is empty"),
        ("Deck pack\nDraw 50 from pack as a\nDraw 3 from pack as b", 3, "only 2 left"),
        ("Repeat:\n Roll die as face\n Add 1 to rolls\nUntil face is 7", 4, "never ends"),
        ("Repeat:\n Roll die as face\n Add face to sum\nUntil sum is 0", 4, "never ends"),
        ("Repeat:\n Add 1 to x\nUntil x is 0", 1, "no roll, draw or choice"),
        ("Spinner s: 1, red\nSpin s as x\nAdd x to sum", 3, "needs a number, but x can be “red”"),
        ("Roll die as x\nSet y to 6 / (x - 1)", 2, "divide by 0"),
        ("Roll die 5 times as dice\nSet x to item 7 of dice", 2, "no item 7 in a list of 5"),
        ("Roll die as x\nRoll die (x - 2) times as dice", 2, "whole number, 0 or more, but it can be -1"),
        ("Set x to 2\nRepeat 99 times:\n Set x to x * x", 3, "100 digits"),
        ("Roll die as x\nSet y to 9 ^ (x * 99999999)", 2, "100 digits"),
        ("Roll die 99999999 times as dice", 1, "at most 10,000 rolls"),
        ("Bag b: x\nRepeat 99 times:\n Put 900000 of x in b\nDraw from b as y", 3, "1,000,000 items in a bag"),
        ("You choose from 1 to 5000 as x", 1, "1,000 options"),
    ],
)
def test_a_mistake_in_play_comes_at_its_line(text, line, words):
    with pytest.raises(SheetMistake, match=words) as caught:
        ask(game(text))
    assert (caught.value.line, caught.value.text) == (line, text.split("\n")[line - 1])


def test_a_game_that_takes_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(play_mistakes, "MOST_STEPS_IN_A_GAME", 20_000)
    with pytest.raises(SheetMistake, match=r"Line 1: .*takes too long"):
        ask(game("Repeat 9999 times:\n Repeat 9999 times:\n  Roll die 99 times as dice\nWin"))


def test_the_mean_of_a_walk_with_no_edge_is_left_to_simulation():
    text = (
        "Die step: -1, 1\nResults: steps\nRepeat:\n Roll step as move\n"
        " Add move to place\n Add 1 to steps\nUntil place is 0"
    )
    assert "place seems to have no limit" in ask(game(text), "E(steps)", trials=0).reason


@pytest.mark.parametrize(
    "flips",
    [
        "Flip coin n times as f\nSet k to count of heads in f",
        "Repeat n times:\n Flip coin as f\n If f is heads: Add 1 to k",
    ],
)
def test_so_is_a_number_of_flips_with_no_limit(flips):
    text = f"Results: k\nRepeat:\n Roll die as face\n Add 1 to n\nUntil face is 6\n{flips}"
    assert "n seems to have no limit" in ask(game(text), "E(k)", trials=0, budget=Budget(states=2_000)).reason


@pytest.mark.parametrize(
    "steps",
    [
        "Flip coin as side\n If side is heads: Add 1 to run\n Otherwise: Set run to 0\n"
        " If run > k: Set k to run\n Flip coin as again\nUntil again is tails",
        "Draw from urn as ball\n Put ball in urn\n Put ball in urn\n Add 1 to k\nUntil ball is blue",
    ],
    ids=["a record", "a bag"],
)
def test_so_is_anything_else_that_only_grows(steps):
    text = f"Bag urn: red, blue\nResults: k\nRepeat:\n {steps}"
    assert "seems to have no limit" in ask(game(text), "E(k)", trials=0, budget=Budget(states=5_000)).reason


def test_a_long_list_is_asked_about_only_through_a_summary():
    assert list(game("Roll die 9 times as dice").questions) == ["Dist(total of dice)", "E(total of dice)"]


def test_weights_of_1_or_more_need_not_be_whole():
    assert ask(game("Spinner s: a (1.5), b, c (0)\nSpin s as x"), "P(x is a)").fraction == Fraction(3, 5)


def test_a_rule_that_makes_a_chance_negative_is_refused_at_once():
    with pytest.raises(SheetMistake, match=r"Line 2: .*0 or more"):
        game("Rule p: 20%\nCoin bent: a (1 - 2 * p), b (rest)\nFlip bent as side", p="60%")
