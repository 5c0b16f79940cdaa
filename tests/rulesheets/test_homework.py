"""Sheets of the size that homework has, against calculations that share nothing with Oddsmith."""

from collections import Counter
from fractions import Fraction
from math import comb
from pathlib import Path

import pytest

from oddsmith import ask, simulate
from oddsmith._rules.game_files import games_in
from oddsmith._rulesheets.games import game_of
from oddsmith._rulesheets.python.module import python_of
from oddsmith._rulesheets.text.reader import read_sheet

BIG = "Die big: 1 to 20\n"
TICKET = "Bag balls: 1 to 49\nBag ticket: 3, 7, 12, 25, 31, 44\n"
FIVE_AND_FIVE = f"{BIG}Roll big 5 times as a\nRoll big 5 times as b\nWin if total of a > total of b"


def five_beat_five():
    totals = Counter([0])
    for _ in range(5):
        totals = sum(
            (Counter({total + face: ways for total, ways in totals.items()}) for face in range(1, 21)), Counter()
        )
    return (1 - Fraction(sum(ways**2 for ways in totals.values()), 20**10)) / 2


@pytest.mark.parametrize(
    ("text", "chance"),
    [
        (FIVE_AND_FIVE, five_beat_five()),
        (
            f"{BIG}Repeat 5 times:\n Roll big as a\n Add a to m\n Roll big as b\n Add b to y\nWin if m > y",
            five_beat_five(),
        ),
        (
            f"{TICKET}Repeat 6 times:\n Draw from balls as ball\n If ball is in ticket: Add 1 to n\nWin if n is 3",
            Fraction(comb(6, 3) * comb(43, 3), comb(49, 6)),
        ),
        (
            "Deck pack\nDraw 13 from pack as hand\nWin if count of A in ranks of hand is 2",
            Fraction(comb(4, 2) * comb(48, 11), comb(52, 13)),
        ),
        (
            "Die ten: 1 to 10\nRepeat 8 times:\n Roll ten as face\n If face >= 8: Add 1 to hits\nWin if hits is 3",
            Fraction(comb(8, 3) * 3**3 * 7**5, 10**8),
        ),
    ],
)
def test_it_is_exact(text, chance):
    assert ask(game_of(text)(), "P(win)", trials=0).fraction == chance


def test_a_list_whose_every_item_matters_is_refused_before_it_is_counted():
    text = f"{TICKET}Draw 6 from balls as mine\nDraw from ticket as lucky\nWin if lucky is in mine"
    assert "too many different ways" in str(ask(game_of(text)(), "P(win)", trials=0))


def test_a_bag_that_can_be_left_in_millions_of_ways_is_refused_and_simulated():
    text = "Rule size: 30\nBag a: 1 to size\nRepeat size times:\n Add 1 to n\n Draw from a as card\n Win if card is n"
    answer = ask(game_of(text)(), "P(win)", trials=20, seed=1)
    assert "Line 5: What is left in a can come out in too many" in " ".join(str(answer).split())
    assert answer.theory is None and "20 games" in str(answer)
    assert ask(game_of(text)(size=4), "P(win)", trials=0).fraction == Fraction(15, 24)


@pytest.mark.parametrize(
    ("text", "rules", "call"),
    [
        (FIVE_AND_FIVE, {}, "table.total(5, 20)"),
        (
            "Rule n: 9\nRule s: 4\nDie d: 1 to s\nRoll d n times as a\nWin if total of a is odd",
            {"n": 1, "s": 5},
            "total",
        ),
        ("Flip coin 30 times as a\nWin if count of heads in a > 16", {}, "table.count(30)"),
        ("Spinner s: x (2), y (3)\nSpin s 12 times as a\nWin if count of y in a > 7", {}, "12 - table.count(12, Fr"),
        (
            "Rule p: 0.7\nCoin c: x (p), y (rest)\nFlip c 9 times as a\nWin if count of x in a > 5",
            {"p": 0.6},
            "self.p)",
        ),
    ],
)
def test_the_python_rolls_a_total_or_a_count_at_once(text, rules, call):
    code = python_of(read_sheet(text))
    (kind,) = games_in(code, Path("game.py"))
    games = kind(**rules), game_of(text)(**rules)
    mine, theirs = ((list(simulate(game, 20, seed=3).rows()), ask(game, "P(win)", trials=0).fraction) for game in games)
    assert call in code
    assert mine == theirs
